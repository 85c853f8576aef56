"""Chooses and formats the columns of a comparison."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from simplify_smt.metrics.sari import OPERATIONS
from simplify_smt.system.errors import InputError
from simplify_smt.workbench.comparison import Comparison, System
from simplify_smt.workbench.description import DESCRIPTIVE
from simplify_smt.workbench.tables import Table

HEADINGS = {
    "sari_corpus": "SARI corpus",
    **{f"sari_corpus_{name}": f"{name} corpus" for name in OPERATIONS},
    "p_value": "p",
    "sari": "SARI sentence",
    **{f"sari_{name}": f"{name} sentence" for name in OPERATIONS},
    "bleu": "BLEU",
    "bleu_sentence": "BLEU sentence",
    "ibleu": "iBLEU",
    "fkbleu": "FKBLEU",
    "fkgl": "FKGL",
    "tokens": "tokens",
    "characters": "characters",
    "edit_distance": "edit distance",
    "copied": "copied %",
    "split": "split %",
}
COLUMNS = ("sari_corpus", "p_value", "sari", "bleu", "fkbleu", "fkgl")
PAPER_COLUMNS = ("fkgl", "bleu_sentence", "ibleu", "fkbleu", "sari")
SIGNIFICANCE = 0.05
FEW_SENTENCES = 30


def score_table(systems: Iterable[System], columns: Sequence[str] = COLUMNS, *, intervals: bool = False) -> Table:
    """A row for each system. They may come from several comparisons, if `intervals` and p are not asked for."""
    if unknown := [column for column in columns if column not in HEADINGS]:
        raise InputError(f'there is no column "{unknown[0]}"; choose from {", ".join(HEADINGS)}')
    rows = [[system.name, *(_cell(system, column, intervals) for column in columns)] for system in systems]
    return Table(["system", *(HEADINGS[column] for column in columns)], rows)


def comparison_tables(comparison: Comparison, columns: Sequence[str] | None = None) -> list[Table]:
    """The scores with their intervals and then the descriptive figures, or one table of the columns given."""
    systems, size = comparison.systems, len(comparison.corpus.sources)
    usual = [column for column in COLUMNS if column != "p_value" or systems[-1].p_values]
    notes = [f"Sentences: {size:,}."]
    if systems[0].intervals:
        notes.append("± is half of the 95% interval.")
    if systems[-1].p_values:
        notes.append(f"† differs from the first row at p < {SIGNIFICANCE} (paired bootstrap); p is for corpus SARI.")
    if systems[0].intervals and size < FEW_SENTENCES:
        notes.append(f"With under {FEW_SENTENCES} sentences, the bootstrap overstates its certainty.")
    scores = replace(score_table(systems, columns or usual, intervals=True), note=" ".join(notes))
    return [scores] if columns else [scores, score_table(systems, DESCRIPTIVE)]


def _cell(system: System, column: str, intervals: bool) -> str:
    if column == "p_value":
        return f"{max(system.p_values['sari_corpus'], 0.001):.3f}" if system.p_values else ""
    score = f"{system.scores[column]:.{1 if column in DESCRIPTIVE else 2}f}"
    if not intervals or column not in system.intervals:
        return score
    low, high = system.intervals[column]
    return f"{score} ±{(high - low) / 2:.2f}{'†' if system.p_values.get(column, 1) < SIGNIFICANCE else ' '}"
