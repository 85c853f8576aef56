"""Undoes what a chat window adds to a rewrite: Markdown's marks, bullets, a preamble and a sign-off."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from simplify_smt.documents.plain import PlainDocument
from simplify_smt.english import wordlists
from simplify_smt.english.differences import is_content, plainly_typed
from simplify_smt.text import tags
from simplify_smt.text._tagger import load_tagger
from simplify_smt.text._tokens import Sentence
from simplify_smt.verification.aligning import words_of
from simplify_smt.verification.sentences import Parts, Said

# Each with a sign that the source has such marks as text of its own. One may open and close in different sentences.
_MARKS = [
    ("](", re.compile(r"!?\[([^\[\]]{0,500})\]\([^()\s]{0,999}(?: \"[^\"]{0,200}\")?\)")),
    ("[^", re.compile(r"\[\^\w{1,40}\]():?")),
    ("<http", re.compile(r"<(https?://[^<>\s]{1,999})>")),
    ("`", re.compile(r"`+()")),
    ("**", re.compile(r"\*{2,3}()")),
    ("*", re.compile(r"(?<![\w\\*])\*(?=\S)()|(?<=[^\s\\*])\*(?!\w)")),
    (" _", re.compile(r"(?<![\w\\])_{1,3}(?=[^\W_])()|(?<=[^\s_\\])_{1,3}(?!\w)")),
    ("\\", re.compile(r"\\([^\w\s])")),
]
_FENCE = re.compile(r"```[\w-]*")
_ITEM_END = re.compile(r"[,;]?\s+(and|or)\Z|[.,;]?\Z")
_OPENING_PARAGRAPHS, _CLOSING_PARAGRAPHS = 2, 15


def without_fences(rewrite: Parts, source: Parts) -> Parts:
    """A whole reply may come in a block of code, which is then no code."""
    if any("```" in document.source for document, _ in source):
        return rewrite
    return [
        (PlainDocument(_FENCE.sub("", it.source), edit_quotes=True) if "```" in it.source else it, place)
        for it, place in rewrite
    ]


def without_marks(rewrite: Iterable[Said], source: str) -> Iterator[Said]:
    """For Markdown that was saved as plain text. A row of a table gives its cells."""
    patterns = [pattern for sign, pattern in _MARKS if sign not in source]
    has_bars = "|" in source
    for said in rewrite:
        text = said.text
        for pattern in patterns:
            text = pattern.sub(lambda found: found[1] or "", text)
        is_row = not has_bars and (text.startswith("|") or text.endswith("|"))
        for cell in text.split("|") if is_row else [text]:
            if any(map(str.isalnum, cell)):
                yield said._replace(text=cell.strip(), is_alone=said.is_alone and not is_row)


def _has_phrase(text: str, phrases: Iterable[str]) -> bool:
    """A phrase that starts with ^ must open the text."""
    words = f" ^{' '.join(words_of(text))} "
    return any(f" {phrase} " in words or f" ^{phrase} " in words for phrase in phrases)


def chatter(rewrite: Sequence[Said], source: str) -> set[int]:
    """The sentences in which the writer seems to speak of the rewrite, before it or after it."""
    paragraphs = [list(run) for _, run in groupby(range(len(rewrite)), lambda at: rewrite[at][1:3])]
    its_own = " ".join(plainly_typed(source).lower().split())
    openings, closings = (
        [phrase for phrase in phrases if phrase.startswith("^") or phrase not in its_own]
        for phrases in (wordlists.phrases("chat openings"), wordlists.phrases("chat closings"))
    )
    found: set[int] = set()
    for paragraph in paragraphs[:_OPENING_PARAGRAPHS]:
        found.update(at for at in paragraph if _has_phrase(rewrite[at].text, openings))
    for paragraph in paragraphs[-_CLOSING_PARAGRAPHS:]:
        for at in paragraph:
            if at and _has_phrase(rewrite[at].text, closings):
                heads_a_list = rewrite[at].text.endswith(":") or rewrite[at].is_heading
                found.update(range(at, len(rewrite) if heads_a_list else paragraph[-1] + 1))
    return found


def as_prose(rewrite: Sequence[Said], source: Sequence[Said]) -> str:
    """The sentences on one line. Bullets that were made from a sentence become a sentence again."""
    was_listed, text = any(it.is_listed for it in source), ""
    for is_item, run in groupby(rewrite, lambda it: it.is_listed and it.is_alone and not was_listed):
        texts = [it.text for it in run]
        are_sentences = all(it[0].isupper() and it.endswith(".") for it in texts) and _ends_a_clause(text)
        if is_item and text.endswith(":") and not are_sentences:
            text = _with_items(text, texts, " ".join(it.text for it in source))
        else:
            stops = (f"{it}." if is_item and it[-1].isalnum() else it for it in texts)
            text = " ".join([text, *stops]).strip()
    needs_stop = source and source[-1].text.endswith(".") and rewrite and rewrite[-1].is_listed
    return f"{text}." if needs_stop and text[-1].isalnum() else text


def _ends_a_clause(lead: str) -> bool:
    """As "Bring these papers:" does, and "You must bring:" does not."""
    words = words_of(lead)
    if not words or words[-1] in wordlists.words("before a list"):
        return True
    last = load_tagger().tags(Sentence(lead.removesuffix(":")))[-1]
    return is_content(words[-1]) and not tags.BITS[last] & tags.VERB


def _with_items(lead: str, items: Sequence[str], source: str) -> str:
    ends = [found for item in items if (found := _ITEM_END.search(item))]
    # Bullets that do not say whether one or all are meant must not be made to say what the source does not.
    lacks_or = words_of(source).count("or") > words_of(" ".join([lead, *items])).count("or")
    is_choice = _has_phrase(lead, wordlists.phrases("before a choice")) or lacks_or
    link = next((found[1] for found in ends if found[1]), "or" if is_choice else "and")
    *others, last = (_in_a_sentence(found.string[: found.start()], source) for found in ends)
    separator = "; " if any(", " in item for item in (*others, last)) else ", "
    if others and not last.startswith(("and ", "or ")):
        last = f"{link} {last}"
    has_last_mark = separator == "; " or (len(others) > 1 and f", {link} " in source)
    listed = f"{separator.join(others)}{separator if has_last_mark else ' '}{last}".lstrip("; ")
    return f"{lead if _ends_a_clause(lead) else lead[:-1]} {listed}."


def _in_a_sentence(item: str, source: str) -> str:
    """Without the capital that it had only as a bullet."""
    first = item.split()[0].rstrip(",:") if item else ""
    is_name = first == "I" or first[1:] != first[1:].lower() or re.search(rf"[^.!?] {re.escape(first)}\b", source)
    return item if is_name else item[:1].lower() + item[1:]
