"""Finds a clause's opening, subject and verb by counting: each word that opens an inner clause uses up one verb."""

import re
from typing import NamedTuple

from simplify_smt.engines.structure.lexicon import listed, phrases
from simplify_smt.engines.structure.words import FINITE, NOUNS, Words
from simplify_smt.text import tags
from simplify_smt.text._tagger import load_tagger

_OPENS_WITH_CLAUSE = re.compile("[^,]*?[BZTX][^,]*,")
_NOUN_PHRASE = re.compile(r"D*(?:R*[JEG#]|[NSM]'?|(?<=J)C(?=J))*[NSM]#?|P|D|#")
_COUNTED = re.compile("[shWBZTXV]|(?<=[NS])[PD]")
_SUBJECT_START = "DNSMPJ#GE"
_NOT_ONLY_A_VERB = tags.NOUN | tags.mask("ADJ")


class Clause(NamedTuple):
    """Places among a sentence's words. Its opening runs from `start` to `subject`, which a command has at its verb."""

    start: int
    subject: int
    verb: int
    end: int
    inner: list[int]
    """After the verb, each word that opens an inner clause, and each verb that nothing explains."""
    joined: list[int]
    """The later verbs that follow a conjunction."""

    @property
    def is_command(self) -> bool:
        return self.subject == self.verb


def find_clause(words: Words, start: int, end: int) -> Clause | None:
    """None unless these words could stand as a sentence."""
    if (start, end) not in words.clauses:
        words.clauses[start, end] = _counted(words, start, end)
    return words.clauses[start, end]


def _counted(words: Words, start: int, end: int) -> Clause | None:
    letters = words.tags
    subordinate = _opens_with_clause(words, start, end)
    waiting, verb, last, inner, joined = int(subordinate), -1, -1, [], []
    for found in _COUNTED.finditer(letters, start + subordinate, end):
        at, letter = found.start(), found[0]
        if letter in "shW" or (letter in "PD" and at > start and _starts_bare_relative(words, at)):
            waiting += 1
            if verb >= 0:
                inner.append(at)
        elif letter in FINITE or (letter == "V" and verb < 0 and not waiting and _is_command(words, start, at)):
            if last >= 0 and letters[start:at].rstrip("R").endswith("C"):
                joined += [at] * (verb >= 0)
            elif waiting:
                waiting -= 1
            elif verb >= 0:
                inner.append(at)
            elif not subordinate or ((comma := letters.rfind(",", last, at)) > 0 and letters[comma + 1] != "C"):
                verb = at
            last = at
    # At the end of a sentence, an inner clause with no verb has one that the tagger missed.
    is_cut_short = letters[end : end + 1] not in ".;" and (waiting or letters[end - 1] in "DICtsh,")
    if verb < 0 or is_cut_short:
        return None
    subject = _subject(words, start, verb)
    return None if subject is None else Clause(start, subject, verb, end, inner, joined)


def _opens_with_clause(words: Words, start: int, end: int) -> bool:
    return words.tags[start] == "s" or (
        words.words[start] in listed("prepositions or subordinators")
        and bool(_OPENS_WITH_CLAUSE.match(words.tags, start, end))
    )


def _starts_bare_relative(words: Words, at: int) -> bool:
    """As in "the form you signed"."""
    is_subject = words.words[at] in listed("subject pronouns") or words.tags[at : at + 2] in ("DZ", "DB", "DX", "PZ")
    return words.tags[at - 1] in "NS" and is_subject and words.words[at] != "that"


def _is_command(words: Words, start: int, at: int) -> bool:
    before = words.tags[start:at].rstrip("RO")
    has_no_partner = "V" not in before[2:] or words.words[at - 1] == "please"
    return not before or (before.endswith(",") and words.tags[start] in "sItR" and has_no_partner)


def _subject(words: Words, start: int, verb: int) -> int | None:
    letters = words.tags
    if letters[verb] == "V" or (
        letters[verb - 1 : verb + 1] == ",B" and letters[start] == "s" and letters.count(",", start, verb) == 1
    ):
        return verb
    subject = start + (letters[start] == "C")
    before = start + len(letters[start:verb].rstrip("R"))
    comma = letters.rfind(",", start, before - 1)
    if comma > 0 and letters[subject] in "sIRtEG":
        # An aside may stand between the subject and its verb.
        subject = (letters.find(",", start) if letters[before - 1] == "," else comma) + 1
        if letters[subject] == "C":
            subject = letters.find(",", start) + 1
    if words.words[verb] in ("do", "don't") and subject >= before:
        return verb
    if words.words[subject] not in listed("limits"):
        subject = words.past_adverbs(subject)
    if letters[before - 1] in "It" or (
        letters[subject] == "I" and words.has("prepositions or subordinators", subject + 1, verb)
    ):
        return None  # The verb is that of a clause such as "than is usual" or "before the work is done".
    if subject >= before or letters[subject] not in _SUBJECT_START + "IR":
        return None
    return subject if words.has_tag("NSMP#DG", subject, before) or words.has("quantifiers", subject, before) else None


def is_auxiliary(words: Words, at: int) -> bool:
    word = words.words[at]
    return words.tags[at] == "X" or word[0] == "'" or word in listed("be", "have", "do")


def is_surely_verb(words: Words, at: int) -> bool:
    """Whether a word that is tagged as a verb with a tense cannot well be a noun or a participle."""
    if is_auxiliary(words, at) or words.words[at - 1] in listed("subject pronouns"):
        return True
    following, possible = words.tags[at + 1 : at + 2], load_tagger().possible_tags(words.words[at])
    if words.tags[at] == "T":
        return following in "DhP#JS" or not possible & tags.mask("PARTICIPLE")
    return following in "DPJ" or words.tags[at - 1 : at + 1] == "SB" or not possible & _NOT_ONLY_A_VERB


def sure_clause(words: Words, start: int, end: int) -> Clause | None:
    clause = find_clause(words, start, end)
    return clause if clause and (clause.is_command or is_surely_verb(words, clause.verb)) else None


def is_past(words: Words, clause: Clause) -> bool:
    return words.tags[clause.verb] == "T"


def is_framed(words: Words, clause: Clause) -> bool:
    """Whether its opening may limit what comes after it, as "In children," does and "However," does not."""
    opening = " ".join(word for word in words.words[clause.start : clause.subject] if word not in (",", "but", "and"))
    opening = opening.removesuffix("please").strip()
    return words.tags[clause.subject] == "I" or (bool(opening) and opening not in phrases("connectives"))


def is_conditional(words: Words, clause: Clause) -> bool:
    start, end = clause.start, clause.subject
    return words.has("conditions", start, end) or words.has_tag("s", start, end) or "case" in words.words[start:end]


def has_open_clause(words: Words, clause: Clause) -> bool:
    """Whether it ends in an inner clause that a further clause could belong to. "Who left" is not one."""
    return any(
        words.tags[at] not in "Wh" or words.tags[words.past_adverbs(at + 1)] not in FINITE for at in clause.inner
    )


def ends_in_report(words: Words, clause: Clause) -> bool:
    """Whether it has an inner clause that is said, thought or asked, and so may not be true."""
    return any(
        words.tags[at] in FINITE
        or words.words[at] == "whether"
        or (words.tags[at] == "h" and (words.tags[at - 1] not in NOUNS or words.has("reporting", clause.verb, at)))
        for at in clause.inner
    )


def ends_in_condition(words: Words, clause: Clause) -> bool:
    return any(words.words[at] in listed("conditions") - {"whether"} for at in clause.inner)


def is_writers_own(words: Words, clause: Clause) -> bool:
    """Whether what it reports is the writer's own word, as after "We regret that" or "Please note that"."""
    return (
        words.words[clause.subject] in listed("the writer") or clause.is_command or words.words[clause.verb] == "must"
    )


def may_report(words: Words, start: int, end: int) -> bool:
    """Whether a clause with no "that" may start among these words."""
    return any(words.words[at] in listed("reporting") and words.tags[at] not in NOUNS for at in range(start, end))


def has_stray_verb(words: Words, clause: Clause) -> bool:
    return any(words.tags[at] in FINITE for at in clause.inner)


def noun_phrase_end(words: Words, start: int) -> int | None:
    """The end of the noun phrase that starts here, without the phrases and clauses that follow its head."""
    found = _NOUN_PHRASE.match(words.tags, start)
    return found.end() if found else None


def noun_phrase_start(words: Words, end: int) -> int:
    """The start of the noun phrase that ends here."""
    start = len(words.tags[:end].rstrip("NSMJ#'"))
    return start - (words.tags[start - 1 : start] == "D")


def is_plural(words: Words, start: int, end: int) -> bool | None:
    """Of the noun phrase that fills these places, or None where its words do not show it."""
    if (head_end := noun_phrase_end(words, start)) is None:
        return False if words.tags[start] == "G" else None
    head_end = min(head_end, end)
    head, letter = words.words[head_end - 1], words.tags[head_end - 1]
    if head_end < end and words.words[head_end] == "and":
        return True
    if words.has_tag("C", head_end, end) and letter != "S":
        return None
    if head in listed("amounts") and words.words[start] == "a" and words.words[head_end] == "of":
        return True
    if head in listed("singular words") or head in listed("plural words"):
        return head in listed("plural words")
    if letter == "M" and head.endswith("s"):
        return None
    return letter == "S" if letter in NOUNS else None


def verb_is_plural(words: Words, at: int) -> bool | None:
    if words.tags[at] == "Z" or words.words[at] in listed("singular verbs"):
        return False
    return True if words.tags[at] == "B" or words.words[at] in listed("plural verbs") else None


def is_person(word: str) -> bool:
    """Whether a singular noun may well be one."""
    return word in listed("people") or (
        word.endswith(tuple(listed("endings of people"))) and word not in listed("things")
    )


def subject_again(words: Words, start: int, end: int, verb: int) -> str | None:
    """The words that stand for a subject in a second sentence, in lower case unless they are a name."""
    head_end = noun_phrase_end(words, start)
    if head_end is None or words.has("unrepeatable", start, min(head_end + 1, end)):
        return "it" if words.tags[start] == "G" and verb_is_plural(words, verb) is not True else None
    first, head, letters = words.words[start], words.words[head_end - 1], words.tags[start:end]
    if letters in ("P", "D") and first in listed("subject pronouns", "pointers"):
        return "I" if first == "i" else {"this": "it", "these": "they"}.get(first, first)
    if re.fullmatch("D?M{1,3}", letters) and first not in ("a", "an", "each", "every"):
        return as_inside(words, start, end)
    plural, shown = is_plural(words, start, end), verb_is_plural(words, verb)
    if plural is None or shown not in (None, plural):
        return None
    if plural:
        # "The statement and consent form" may be one thing.
        return None if shown is None and re.match("DJ*N+CJ*N", letters) else "they"
    # "It" is for what is surely a thing. Any other noun is said again.
    is_thing = head in listed("things") or head.endswith(tuple(listed("endings of things")))
    may_be_person = not is_thing and words.tags[start] == "D" and words.words[head_end] != "of"
    if words.tags[head_end - 1] == "M" or is_person(head) or may_be_person:
        determiner = first if first in ("your", "our", "their", "this") else "the"
        if words.tags[start] != "D" or words.has_tag("'", start, head_end):
            return None
        if first == determiner and head_end - start <= 3:
            return as_inside(words, start, head_end)
        name = start + len(words.tags[start:head_end].rstrip("M" if words.tags[head_end - 1] == "M" else "N"))
        return f"{determiner} {words.written(name, head_end)}"
    return "it" if words.tags[head_end - 1] == "N" else None


def as_inside(words: Words, start: int, end: int) -> str:
    """Words that may start a sentence, as they are written inside one."""
    written, first = words.written(start, end), words.written(start, start + 1)
    keeps_capital = words.tags[start] == "M" or first == "I" or first[1:] != first[1:].lower()
    return written if keeps_capital else written[0].lower() + written[1:]
