"""Turns round a main clause in the passive that names its agent."""

import re

from simplify_smt.engines.structure.changes import Change, capitalised, change, doubting, following, starting
from simplify_smt.engines.structure.clauses import as_inside, find_clause, is_person, is_plural, noun_phrase_end
from simplify_smt.engines.structure.lexicon import Trust, listed, rows
from simplify_smt.engines.structure.words import Words
from simplify_smt.english.inflection import lemma_of, spellings
from simplify_smt.text._scanning import count_words

_VERBS = re.compile("([BZTX])(R?)([VE]{0,2}?)(R?)EI")
_LONGEST_PHRASE = 10


def _agent_end(words: Words, start: int) -> int | None:
    end = noun_phrase_end(words, start)
    while end and words.words[end] in ("of", "and", "or"):
        end = noun_phrase_end(words, end + 1)
    return end


def _active_verbs(words: Words, first: int, participle: int, plural: bool | None) -> str | None:
    """The verbs from `first` to the participle, in the active voice."""
    auxiliaries = [words.words[at] for at in range(first, participle) if words.tags[at] != "R"]
    adverbs = [words.words[at] for at in range(first, participle) if words.tags[at] == "R"]
    if not (lemma := lemma_of(words.words[participle])) or ("not" in adverbs and len(adverbs) > 1):
        return None
    match auxiliaries:
        case [modal, "be"] if words.tags[first] == "X":
            verbs = [modal, *adverbs, lemma]
        case ["had", "been"]:
            verbs = ["had", *adverbs, words.words[participle]]
        case ["has" | "have", "been"] if plural is not None:
            verbs = ["have" if plural else "has", *adverbs, words.words[participle]]
        case ["was" | "were"]:
            verbs = ["did not", lemma] if adverbs == ["not"] else [*adverbs, spellings(lemma, "VBD")[0]]
        case ["is" | "are"] if plural is not None and adverbs == ["not"]:
            verbs = ["do not" if plural else "does not", lemma]
        case ["is" | "are"] if plural is not None:
            verbs = [*adverbs, lemma if plural else spellings(lemma, "VBZ")[0]]
        case _:
            return None
    return " ".join(verbs)


def _is_actor(word: str) -> bool:
    return is_person(word.removesuffix("s")) or word in listed("bodies")


def _can_act(words: Words, participle: int, start: int, end: int) -> bool:
    if words.words[participle] in listed("verbs with things as agents"):
        return True
    head = (noun_phrase_end(words, start) or end) - 1
    is_named = words.tags[head] == "M" and not words.has_tag("#", start, end)
    is_actor = is_named or words.tags[head] == "P" or _is_actor(words.words[head])
    return is_actor and words.words[participle] in listed("verbs with agents")


def active(words: Words) -> Change | None:
    clause = find_clause(words, 0, len(words) - 1) if "by" in words.words else None
    if not clause or not (verbs := _VERBS.match(words.tags, clause.verb)) or words.words[verbs.end() - 1] != "by":
        return None
    subject, participle, start = clause.subject, verbs.end() - 2, verbs.end()
    end = _agent_end(words, start)
    if (
        not end
        or words.tags[subject] not in "DNSMPJ#"
        or words.has("not agents", start, end)
        or words.tags[start] == "G"
    ):
        return None
    if (
        words.has_tag(",;:-", subject, clause.verb)
        or words.has_brackets(clause.verb, start)
        or words.tags[start:end] == "#"
    ):
        return None
    objects = dict(rows("object forms", None))
    subjects = {object_form: form for form, object_form in objects.items()}
    agent = words.text[words.starts[start] : words.end_before(end)]
    agent = {**subjects, "me": "I"}.get(agent, agent)
    plural = agent.lower() in listed("plural words") or is_plural(words, start, end)
    if not (verb := _active_verbs(words, clause.verb, participle, plural)):
        return None
    if words.text[words.starts[subject]].isupper() and subject == 0:
        if not starting(words, start):
            return None
        agent = capitalised(agent)
    patient = (
        as_inside(words, subject, clause.verb) + words.text[words.ends[clause.verb - 1] : words.end_before(clause.verb)]
    )
    is_whole = words.tags[end] == "." or words.words[end + (words.tags[end] == ",")] in listed("after an agent")
    # Nothing need be added to say which is meant by "the lender".
    is_known = (
        words.tags[start : end + 1] == "DNI"
        and words.words[start] in ("the", "your")
        and _is_actor(words.words[end - 1])
    )
    is_whole = is_whole or is_known
    can_act = _can_act(words, participle, start, end)
    if not is_whole and (words.tags[end] != "I" or clause.joined or not _is_actor(words.words[end - 1])):
        return None  # What follows may be more of the agent.
    doubtful = (
        not is_whole
        or clause.joined
        or not can_act
        or following(words).startswith(("this ", "these ", "they ", "examples ", "it "))
        or (subject == 0 and words.tags[:2] in ("MB", "MZ", "MT", "MX") and words.written(0, 1).istitle())
        or max(end - start, clause.verb - subject) > _LONGEST_PHRASE
        or words.is_negative(subject, end)
        or words.has_brackets(start, end)
        or words.has_tag("WhBZTXR", subject, clause.verb)
        or (
            words.has_tag("R", clause.verb, participle)
            and not words.has("adverbs of frequency", clause.verb, participle)
        )
        or words.has("pronouns that need a noun", subject, end)
        or words.has("unrepeatable", subject, clause.verb)
        or words.has_tag("G", 0, subject)
        or (words.words[start] in ("a", "an", "one") and words.words[subject] in ("each", "every", "all"))
    )
    step = words.starts[subject], words.end_before(end), f"{agent} {verb} {objects.get(patient.lower(), patient)}"
    size = count_words(words.text, words.starts[0], words.end)
    return change(words, "passive.active", doubting(Trust.THOROUGH, doubtful=doubtful), [step], size)
