"""Runs a rule's `yes` and `no` lines."""

from collections.abc import Iterator, Sequence

from simplify_smt.decoder._options import Options, Verdict
from simplify_smt.decoder.guarded import GuardedDecoder
from simplify_smt.decoder.reasons import name_of
from simplify_smt.decoder.writing import write_edits
from simplify_smt.engines.explaining import why_not
from simplify_smt.english.inflection import SLOTS, all_forms
from simplify_smt.grammar.entries import Entry, Example
from simplify_smt.grammar.rule import Kind
from simplify_smt.lint.faults import Fault
from simplify_smt.text._tokens import Sentence
from simplify_smt.text.edits import apply_edits

_STOPPED_ITSELF = Verdict.CONDITION, Verdict.PART_OF_SPEECH


def failed_examples(entry: Entry, decoders: Sequence[GuardedDecoder], *, own: bool) -> Iterator[Fault]:
    """An example must pass with one of the decoders."""
    for example in entry.examples:
        problems = (_problem(entry, example, decoder, own) for decoder in decoders)
        if (first := next(problems)) and all(problems):
            yield Fault.of(entry, first, example.line)


def _problem(entry: Entry, example: Example, decoder: GuardedDecoder, own: bool) -> str | None:
    options = decoder.options(Sentence(example.sentence))
    labels = [label for label in range(len(options)) if entry.made(options.match(label)[3])]
    if not labels and (example.applies or not _has_other_form(entry, options.sentence)):
        return "does not match its example: the source is not in it"
    if example.applies:
        return _against_yes(entry, example, decoder, options, labels)
    if any(options.verdict(label) in (Verdict.ALLOWED, Verdict.KEPT) for label in labels):
        return "applies to its no example"
    if not own and any(options.verdict(label) not in _STOPPED_ITSELF for label in labels):
        return "needs a no example that its own conditions stop, not a guard"
    return None


def _has_other_form(entry: Entry, sentence: Sentence) -> bool:
    """Whether the sentence may show a form that the rule leaves out."""
    source = entry.source
    return source.part in SLOTS and not all_forms(source.words[source.head], source.part).isdisjoint(sentence.words())


def _against_yes(
    entry: Entry, example: Example, decoder: GuardedDecoder, options: Options, labels: list[int]
) -> str | None:
    passed = [label for label in labels if options.verdict(label) in (Verdict.ALLOWED, Verdict.KEPT)]
    if not passed:
        furthest = min(labels, key=lambda label: options.verdict(label) in _STOPPED_ITSELF)
        return f"does not apply to its yes example: {why_not(options, furthest, options.match(furthest)[3])}"
    chosen = decoder.choose(options)
    # Whether a strong rule wins is up to the tuned weights, so it need only be allowed.
    if entry.kind == Kind.STRONG and not entry.keeps:
        outcomes = [[label] for label in passed]
    else:
        # Another rule may win a tie with the very same change.
        changes = [options.match(label)[:3] for label in passed]
        mine = [
            label
            for label in chosen
            if options.match(label)[:3] in changes or name_of(options.match(label)[3]) == entry.name
        ]
        if not mine and not entry.keeps:
            winners = ", ".join(name_of(options.match(label)[3]) for label in chosen)
            return f"loses in its yes example; what applies there: {winners or 'nothing, as the source fits better'}"
        outcomes = [chosen, mine]
    if example.result is None:
        return None
    results = [apply_edits(example.sentence, write_edits(options, path, repairs=True)) for path in outcomes]
    return None if example.result in results else f'gives "{results[0]}", not "{example.result}"'
