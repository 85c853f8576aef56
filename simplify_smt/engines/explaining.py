"""Says which rules match a phrase or a sentence, and what became of each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from simplify_smt.decoder._options import Options, Verdict
from simplify_smt.decoder.guarded import GuardedDecoder
from simplify_smt.decoder.reasons import name_of, origin_of, reason_for
from simplify_smt.decoder.writing import write_edits
from simplify_smt.engines.finder import ParagraphFinder
from simplify_smt.engines.setup import Setup, load_decoder
from simplify_smt.engines.structure.lexicon import reasons
from simplify_smt.english import glossary
from simplify_smt.grammar._conditions import Conditions
from simplify_smt.grammar.index import Index
from simplify_smt.grammar.rule import Kind, Rule
from simplify_smt.grammar.rules_file import examples_below
from simplify_smt.guards.objections import Objection
from simplify_smt.model import Model
from simplify_smt.model.sources import built_from, grammar_folder
from simplify_smt.system.files import read_lines
from simplify_smt.text import tags
from simplify_smt.text._tagger import load_tagger
from simplify_smt.text._tokens import Sentence
from simplify_smt.text.edits import apply_edits
from simplify_smt.text.sentences import sentence_spans

_NAME = re.compile(r"[\w-]+\.[\w-]+")
_WHY_NOT = {
    Verdict.ALLOWED: "another wording scored higher here",
    Verdict.KEPT: Objection.KEPT.explanation,
    Verdict.OUTRANKED: "a longer rule, or one of your own, covers these words",
}


def _headline(rule: Rule) -> str:
    target = "(keep)" if rule.target == rule.source else " ".join(rule.target) or "(nothing)"
    return f"{' '.join(rule.source)} -> {target}   [{rule.kind.name.lower()}; {origin_of(rule)}]   {name_of(rule)}"


def _tag_names(mask: int) -> str:
    return " or ".join(name for name, bit in tags.BITS.items() if mask & bit)


def _details(rule: Rule) -> Iterator[str]:
    yield f"reason: {reason_for(rule)}"
    if rule.tags != tags.ALL:
        yield f'only where "{rule.source[rule.head]}" is {_tag_names(rule.tags)}'
    if rule.note:
        yield from (clause.text for clause in rule.note.clauses)
    else:
        yield " ".join(f"{name}={value:.6g}" for name, value in rule.features.items())


def why_not(options: Options, label: int, rule: Rule) -> str:
    verdict, (start, end) = options.verdict(label), options.span(label)
    if verdict == Verdict.PART_OF_SPEECH:
        tag = load_tagger().tags(options.sentence)[start + rule.head]
        return f"it needs {_tag_names(rule.tags)}, and " + (
            "the tagger is unsure" if tags.BITS[tag] & rule.tags else f"this is {tag}"
        )
    if verdict == Verdict.CONDITION and rule.note:
        clause = rule.note.clauses[Conditions(rule.note.clauses).failed_clause(options.sentence, start, end)]
        return f"{'stopped by' if clause.veto else 'it needs'}: {clause.text}"
    objection = options.objection(label)
    return objection.explanation if objection else _WHY_NOT[verdict]


def _examples(rule: Rule, files: Sequence[Path]) -> Iterator[str]:
    """No index holds examples, so they are read from the rule's own line on."""
    name, _, line = origin_of(rule).rpartition(":")
    if path := next((path for path in files if path.name == name), None):
        for example in examples_below(list(read_lines(path)), int(line)):
            pinned = f" => {example.result}" if example.result else ""
            yield f"{'yes' if example.applies else 'no'}: {example.sentence}{pinned}"


def _listed(index: Index, text: str) -> list[Rule]:
    name = text.strip().lower()
    numbers = index.find(Sentence(text).words()) or (index.named(name) if _NAME.fullmatch(name) else ())
    return [rule for rule in map(index.rule, numbers) if "ReferenceUses" not in rule.features]


def _named_elsewhere(name: str, setup: Setup) -> list[str]:
    """Findings also carry the names of changes of structure and of explanations, which are in no index."""
    if name in reasons():
        lines = [f"a change to a sentence's structure   {name}", f"    reason: {reasons()[name]}"]
    else:
        entries = glossary.load_glossary(setup.glossary).entries if name.startswith(f"{glossary.NAME}.") else []
        named = [it for it in entries if it.name == name]
        lines = [f"{it.spellings[0]} ({it.explanation})   [thorough; {it.origin}]   {name}" for it in named[-1:]]
    return lines + ["    disabled"] * (bool(lines) and name in setup.disable)


def explain(text: str, setup: Setup, own_files: Sequence[Path] = ()) -> Iterator[str]:
    """Lists the rules whose source or name is the text, if there are any. Otherwise explains each of its sentences."""
    if lines := _named_elsewhere(text.strip().lower(), setup):
        yield from lines
        return
    decoder = load_decoder(setup, explains=True)
    rules = [rule for index in decoder.indexes for rule in _listed(index, text)]
    if not rules:
        strong = load_decoder(replace(setup, level="strong", disable=()), explains=True)
        finder = ParagraphFinder(setup)
        for start, end in sentence_spans(text):
            yield from _explain_sentence(text[start:end].strip(), setup, finder, decoder, strong)
        return
    model = Model(setup.model)
    makers = model if model.manifest["counts"]["rules"] > model.manifest["counts"]["unreviewed"] else Model()
    homes = {grammar_folder() / rule.note.origin.rpartition(":")[0] for rule in rules if rule.note}
    built_in = [path for path in homes if built_from(makers, path)]
    own_notes = {rule.note for rule in setup.own_rules}
    shown: set[str] = set()
    for rule in sorted(
        rules, key=lambda rule: (rule.kind.risk, rule.features.get("p(e|f)", -rule.features.get("LogRate", 0)))
    ):
        yield _headline(rule)
        details = [*(["disabled"] if name_of(rule) in setup.disable else []), *_details(rule)]
        if rule.note and rule.note.origin not in shown:
            shown.add(rule.note.origin)
            details += _examples(rule, own_files if rule.note in own_notes else built_in)
        yield from (f"    {line}" for line in details)


def _explain_sentence(
    text: str, setup: Setup, finder: ParagraphFinder, decoder: GuardedDecoder, strong: GuardedDecoder
) -> Iterator[str]:
    sentence = Sentence(text)
    options = decoder.options(sentence)
    chosen = decoder.choose(options)
    [final] = finder.find([text], [None])
    result, first = apply_edits(text, final.edits), apply_edits(text, write_edits(options, chosen, repairs=True))
    yield f"at {setup.level}: {result}"
    if first != result:
        yield f"the rules below give this, before terms, spelling and further rounds: {first}"
    for label in range(len(options)):
        rule = options.match(label)[3]
        yield _headline(rule)
        yield f"    used: {reason_for(rule)}" if label in chosen else f"    not used: {why_not(options, label, rule)}"
    wider = strong.options(sentence)
    matching = [wider.match(label)[3] for label in range(len(wider))]
    disabled = [rule for rule in matching if name_of(rule) in setup.disable]
    beyond = [rule for rule in matching if rule.kind not in decoder.kinds and name_of(rule) not in setup.disable]
    yield from (f"{_headline(rule)}\n    not used: it is disabled" for rule in disabled)
    for rule in beyond:
        if rule.kind != Kind.UNREVIEWED:
            yield f"{_headline(rule)}\n    not used: it needs --level {rule.kind.name.lower()}"
    if unreviewed := sum(rule.kind == Kind.UNREVIEWED for rule in beyond):
        yield f"{unreviewed} unreviewed rules also match; they need --level strong or the context check"
    if not len(options) and not beyond and not disabled:
        yield f'no rule matches "{text}"'
