"""Gives its own sentence to the clause that opens one."""

from collections.abc import Iterator

from simplify_smt.engines.structure.changes import Change, cut, doubting, move, starting
from simplify_smt.engines.structure.clauses import (
    Clause,
    find_clause,
    has_stray_verb,
    is_auxiliary,
    is_past,
    is_surely_verb,
    sure_clause,
)
from simplify_smt.engines.structure.lexicon import Trust, listed, phrases
from simplify_smt.engines.structure.words import Words

_LONG_PHRASE, _LONG_AIM, _LONG_CONDITION, _LONG_MAIN_CLAUSE = 5, 7, 8, 5


def _opening_halves(words: Words, start: int) -> tuple[Clause, Clause] | None:
    """The opening clause that starts here and the main one, if only one comma can be the one between them."""
    found = []
    for comma in (at for at in range(start + 3, len(words) - 3) if words.tags[at] == ","):
        main_start = comma + 1 + (words.words[comma + 1] == "then")
        main = words.tags[main_start] in "DPNSMJ#GVBRO" and sure_clause(words, main_start, len(words) - 1)
        if main and words.words[main_start] == "otherwise":
            return None
        if main and "IW" in words.tags[main_start : main.verb]:
            return None  # In ", the size of which …", the comma is not the main clause's.
        if main and ",s" in words.tags[start:comma]:
            return None  # In "While A, if B, C", the condition is the main clause's.
        if main and (first := find_clause(words, start, comma)):
            found.append((first, main))
    if len(found) > 1:
        found = [it for it in found if it[1].start > it[0].end + 1] or _clearest(words, found)
    return found[0] if len(found) == 1 and not found[0][0].is_command and words.tags[start] not in ",I" else None


def _clearest(words: Words, found: list[tuple[Clause, Clause]]) -> list[tuple[Clause, Clause]]:
    """In "If it has A, B, or C, you must", a subject with part of the series in it gives way to one without."""
    found = [it for it in found if not has_stray_verb(words, it[1])]
    if found and words.tags[found[-1][1].start] in "DP" and "C" in words.tags[found[0][0].end : found[-1][0].end]:
        return found[-1:] if "," not in words.tags[found[-1][1].start : found[-1][1].verb] else found
    return found


def concessions_and_causes(words: Words) -> Iterator[Change]:
    """As in "Although …," and "Because …,"."""
    if not (link := words.link_at(0, "opening links")) or not (halves := _opening_halves(words, len(link.words))):
        return
    (first, main), start = halves, len(link.words)
    if not (new_start := starting(words, start)) or words.has_brackets(0, start) or words.tags[start] == "E":
        return
    if words.has("contrasts", first.end, main.verb) or not is_surely_verb(words, first.verb):
        return
    is_state = is_auxiliary(words, first.verb) and words.tags[words.past_adverbs(first.verb + 1)] != "G"
    if link.opening == "But" and words.tags[first.verb + 1] == "E" and words.words[first.verb] in listed("be"):
        is_state = False
    is_state = is_state or words.words[first.verb] in listed("states")
    may_be_time = words.has("links of time too", 0, 1) and (
        not is_state or words.words[start] in ("you", "they", "he", "she") or main.is_command
    )
    if link.opening == "So" and words.is_negative(first.verb, first.verb + 2):
        may_be_time = False
    elif link.words == ["as"] and words.words[first.verb] not in ("is", "are"):
        return  # "As we have seen, …" gives no reason.
    elif link.words == ["as"] and words.tags[words.past_adverbs(first.verb + 1)] not in "DJ":
        return
    points_ahead = words.has("pronouns that need a noun", start, first.verb) and words.tags[main.subject] != "P"
    trust = doubting(
        link.trust,
        doubtful=may_be_time
        or points_ahead
        or has_stray_verb(words, first)
        or (has_stray_verb(words, main) and "," in words.tags[main.start :]),
    )
    dropped = words.starts[0], words.ends[start], new_start
    yield from cut(words, "split.opening", trust, first.end, main.start, link.opening, dropped)


def _before_a_command(words: Words, start: int) -> tuple[Clause, Clause] | None:
    """The two halves, where the command's verb is tagged as if it had a subject."""
    whole = find_clause(words, 0, len(words) - 1)
    if whole and whole.is_command and words.tags[whole.verb - 1] == ",":
        first = find_clause(words, start, whole.verb - 1)
        return (first, whole._replace(start=whole.verb)) if first and not first.is_command else None
    return None


def conditions(words: Words) -> Iterator[Change]:
    """A long "If …," becomes "Suppose …. In that case,"."""
    comma = words.tags.find(",")
    at = comma + 1 if " ".join(words.words[:comma]) in phrases("before a supposition") else 0
    link = words.link_at(at, "opening conditions")
    start = at + len(link.words) if link else 0
    if not link or not (halves := _opening_halves(words, start) or _before_a_command(words, start)):
        return
    first, main = halves
    if first.end - start < _LONG_CONDITION or words.has_brackets(0, start):
        return
    # "When you arrive" is sure to happen, and "when a tenant leaves" is a case.
    is_case = words.words[start] in ("a", "an") and not is_past(words, first)
    if words.words[at] in ("when", "where") and words.words[main.verb] not in listed("rules") and not is_case:
        return
    # A second condition, or "any", reads badly as something supposed.
    condition, subject = words.words[start : first.end], words.words[start : first.verb + 2]
    again = [at for at in range(start, first.end) if words.words[at - 1 : at + 1] in (["or", "if"], ["and", "if"])]
    reads_badly = condition.count("if") > len(again) or "unless" in condition or {"any", "either"} & set(subject)
    doubtful = reads_badly or (has_stray_verb(words, main) and "," in words.tags[main.start :])
    # "Suppose …. In that case, please call us" is longer than it is plain.
    doubtful = doubtful or main.end - main.start < _LONG_MAIN_CLAUSE or "please" in words.words
    supposed = words.starts[at], words.ends[start - 1], "suppose" if at else "Suppose"
    dropped = [(words.ends[second - 1], words.ends[second], "") for second in again]
    trust = doubting(link.trust, doubtful=doubtful or words.words[first.verb] in listed("never supposed"))
    yield from cut(words, "split.condition", trust, first.end, main.start, link.opening, supposed, *dropped)


def exceptions(words: Words) -> Iterator[Change]:
    """An opening "Unless …," goes after the rule that it limits."""
    link = words.link_at(0, "opening exceptions")
    if not link or not (halves := _opening_halves(words, len(link.words))):
        return
    (first, main), start = halves, len(link.words)
    if (
        (new_start := starting(words, main.start))
        and not words.has_brackets(0, start)
        and not words.has_brackets(first.end, main.start)
    ):
        is_ban = "not" in link.opening and words.is_negative(main.start, main.end)
        leans = words.has("pointers", main.start, main.verb) or words.has("conditions", main.start, main.end)
        taken, part = (
            (words.starts[0], words.ends[main.start], new_start),
            (words.starts[start], words.end_before(first.end)),
        )
        yield from move(
            words, "split.exception", doubting(link.trust, doubtful=is_ban or leans), taken, part, link.opening
        )


def long_phrases(words: Words) -> Iterator[Change]:
    """A long opening such as "Despite …," or "Subject to …," goes after the main clause."""
    link, comma = words.link_at(0, "phrase links"), words.tags.find(",")
    if (
        not link
        or link.words[0] in ("following", "followed", "up", "compared")
        or comma - len(link.words) < _LONG_PHRASE
        or words.tags[comma + 1] not in "DP"
    ):
        return
    start, main = len(link.words), sure_clause(words, comma + 1, len(words) - 1)
    if not main or words.has_tag(",", main.start, main.verb) or not (new_start := starting(words, main.start)):
        return
    if not words.has_brackets(0, start) and not words.has_brackets(comma, main.start):
        leans = words.has("pointers", main.start, main.end) or main.inner or words.is_negative(main.start, main.end)
        taken, part = (
            (words.starts[0], words.ends[main.start], new_start),
            (words.starts[start], words.end_before(comma)),
        )
        lead = link.past_opening if is_past(words, main) else link.opening
        yield from move(words, "split.phrase", doubting(Trust.THOROUGH, doubtful=leans), taken, part, lead)


def aims(words: Words) -> Iterator[Change]:
    """A long "To help …," goes after what is done, unless that is what someone has to do to get there."""
    comma = words.tags.find(",")
    if words.words[0] != "to" or comma <= _LONG_AIM or not words.phrase_at(1, phrases("verbs of purpose")):
        return
    main = words.tags[comma + 1] in "DPNSM" and sure_clause(words, comma + 1, len(words) - 1)
    if not main or words.has_tag(",C", main.start, main.verb) or not (new_start := starting(words, main.start)):
        return
    if not words.has_brackets(comma, main.start):
        is_needed = words.has("duties", main.verb, main.verb + 2) and words.words[main.verb] != "will"
        leans = words.has("pointers", main.start, main.end) or words.is_negative(main.start, main.end)
        taken, part = (words.starts[0], words.ends[main.start], new_start), (words.starts[1], words.end_before(comma))
        lead = "The aim was to" if is_past(words, main) else "The aim is to"
        yield from move(
            words, "split.purpose", doubting(Trust.THOROUGH, doubtful=is_needed or leans), taken, part, lead
        )


def things_done(words: Words) -> Iterator[Change]:
    """ "Having read your letter, we …" becomes "We have read your letter. We …"."""
    comma = words.tags.find(",")
    if words.words[0] == "having" and words.tags[words.past_adverbs(1)] == "E" and comma > 0:
        main = words.words[comma + 1] in ("we", "i") and sure_clause(words, comma + 1, len(words) - 1)
        if main and not is_past(words, main):
            done = words.starts[0], words.ends[0], f"{words.words[comma + 1].capitalize()} have"
            yield from cut(words, "split.opening", Trust.THOROUGH, comma, comma + 1, "", done)
