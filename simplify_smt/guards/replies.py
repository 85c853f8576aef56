"""A rewrite is text. It adds no markup, link or formula, whoever wrote it, and it leaves quotations as they are."""

import re
import unicodedata
from collections import Counter

from simplify_smt.english.differences import plainly_typed
from simplify_smt.guards.quotations import quotations_over
from simplify_smt.system.patterns import deferred

_MARKUP = deferred(r"\{[{%#]|[<%]%|\$\$|&#?\w+;|(?<!\w):[a-z_+-]+:|[`*_\[\]<>{}|\\#~^=⟦⟧\ufffc]")
# Mail programs, Word and most Markdown sites make a link of any of these.
_ADDRESS = deferred(r"://|@|\b(?:mailto|tel|data|javascript):\S|\w\.[^\W\d_]{2}", re.IGNORECASE)
_BLOCK_START = deferred(r"^[ \t]*+(?:[-+•◦▪‣–:]\s|\(?(?:\d{1,9}|[a-z]|[ivx]{2,4})[.)]\s|[-+]|!!!|\?\?\?|:::)", re.M)
_AROUND_WORDS = "\"'`«»„.,;:!?()[]<> "
_UNSEEN = frozenset({"Cc", "Cf", "Cs", "Co", "Cn"})


class Refused(Exception):
    """A rewrite cannot go into its document. `cause` is a word to count by, and the message can be shown to anyone."""

    def __init__(self, cause: str, message: str) -> None:
        super().__init__(cause, message)
        self.cause, self.message = cause, message

    def __str__(self) -> str:
        return self.message


def _addresses(text: str) -> Counter[str]:
    return Counter(word.strip(_AROUND_WORDS) for word in plainly_typed(text).split() if _ADDRESS.search(word))


def check_is_text(source: str, rewrite: str) -> None:
    if added := set(_addresses(rewrite)) - set(_addresses(source)):
        raise Refused("link", f'it adds the address "{min(added)[:80]}"')
    if marks := Counter(_MARKUP.findall(rewrite)) - Counter(_MARKUP.findall(source)):
        raise Refused("markup", f'it adds the mark "{next(iter(marks))}", and must be plain text')
    if len(_BLOCK_START.findall(rewrite)) > bool(_BLOCK_START.match(source)):
        raise Refused("markup", "it starts a list, and must be plain sentences")
    for character in sorted(set(rewrite) - set(source) - set("\t\r\n")):
        if unicodedata.category(character) in _UNSEEN:
            raise Refused("markup", f"it adds the unseen character U+{ord(character):04X}")


def check_quotations(paragraph: str, start: int, end: int, rewrite: str) -> None:
    """What paragraph[start:end] quotes must be quoted word for word. A stop may move across the closing mark."""
    new = " ".join(plainly_typed(rewrite).split())
    for low, high in quotations_over(paragraph, start, end):
        quoted = " ".join(plainly_typed(paragraph[max(low, start) : min(high, end)]).split())
        words = quoted.strip(_AROUND_WORDS)
        opening = r"[\"'`«„]\W{0,4}" if low >= start and quoted[:1] in "\"'`«„" else r"\A\W*"
        closing = r"\W{0,4}[\"'`»]" if high <= end and quoted[-1:] in "\"'`»" else r"\W*\Z"
        if words and not re.search(opening + re.escape(words) + closing, new):
            raise Refused("quotation", f'it changes the quotation "{words[:80]}"')
