"""Says which rules match a phrase or a sentence, and what became of each."""

from collections.abc import Iterator
from dataclasses import replace

from simplify_smt.decoder._options import Options, Verdict
from simplify_smt.decoder.guarded import GuardedDecoder
from simplify_smt.decoder.reasons import origin_of, reason_for
from simplify_smt.decoder.writing import write_edits
from simplify_smt.engines.setup import Setup, load_decoder
from simplify_smt.grammar._conditions import Conditions
from simplify_smt.grammar.rule import Kind, Rule
from simplify_smt.guards.objections import Objection
from simplify_smt.text import tags
from simplify_smt.text._tagger import load_tagger
from simplify_smt.text._tokens import Sentence
from simplify_smt.text.edits import apply_edits
from simplify_smt.text.sentences import sentence_spans

_WHY_NOT = {
    Verdict.ALLOWED: "another wording scored higher here",
    Verdict.KEPT: Objection.KEPT.explanation,
    Verdict.OUTRANKED: "a longer rule, or one of your own, covers these words",
}


def _headline(rule: Rule) -> str:
    target = "(keep)" if rule.target == rule.source else " ".join(rule.target) or "(nothing)"
    return f"{' '.join(rule.source)} -> {target}   [{rule.kind.name.lower()}; {origin_of(rule)}]"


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


def _why_not(options: Options, label: int, rule: Rule) -> str:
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


def explain(text: str, setup: Setup) -> Iterator[str]:
    """Lists the rules whose source is the text, if there are any. Otherwise explains each of its sentences."""
    decoder = load_decoder(setup, explains=True)
    rules = [index.rule(number) for index in decoder.indexes for number in index.find(Sentence(text).words())]
    rules = [rule for rule in rules if "ReferenceUses" not in rule.features]
    for rule in sorted(
        rules, key=lambda rule: (rule.kind, rule.features.get("p(e|f)", -rule.features.get("LogRate", 0)))
    ):
        yield _headline(rule)
        yield from (f"    {line}" for line in _details(rule))
    if not rules:
        strong = load_decoder(replace(setup, level="strong"), explains=True)
        for start, end in sentence_spans(text):
            yield from _explain_sentence(text[start:end].strip(), setup.level, decoder, strong)


def _explain_sentence(text: str, level: str, decoder: GuardedDecoder, strong: GuardedDecoder) -> Iterator[str]:
    sentence = Sentence(text)
    options = decoder.options(sentence)
    chosen = decoder.choose(options)
    yield f"at {level}: {apply_edits(text, write_edits(options, chosen, repairs=True))}"
    for label in range(len(options)):
        rule = options.match(label)[3]
        yield _headline(rule)
        yield f"    used: {reason_for(rule)}" if label in chosen else f"    not used: {_why_not(options, label, rule)}"
    wider = strong.options(sentence)
    beyond = [rule for label in range(len(wider)) if (rule := wider.match(label)[3]).kind not in decoder.kinds]
    for rule in beyond:
        if rule.kind != Kind.UNREVIEWED:
            yield f"{_headline(rule)}\n    not used: it needs --level {rule.kind.name.lower()}"
    if unreviewed := sum(rule.kind == Kind.UNREVIEWED for rule in beyond):
        yield f"{unreviewed} unreviewed rules also match; they need --level strong or the context check"
    if not len(options) and not beyond:
        yield f'no rule matches "{text}"'
