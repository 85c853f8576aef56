"""Finds the rewrite in what a chat model said."""

import functools
import re
from pathlib import Path
from typing import NamedTuple

from simplify_smt.english.stems import stem
from simplify_smt.english.wordlists import read_lists, words
from simplify_smt.guards.replies import Refused

WHOLE, CUT_OFF, DECLINED = "whole", "cut off", "declined"
TURNED_DOWN = "turned down"
"""The server did not ask the model, and the text is its reason."""
_THOUGHT = r"think|thinking|thought|reasoning"
_OPENS_THOUGHT = re.compile(rf"<(?:{_THOUGHT})>|\[THINK\]", re.IGNORECASE)
_CLOSES_THOUGHT = re.compile(rf"</(?:{_THOUGHT})>|\[/THINK\]", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]{4,}")
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_LABEL = re.compile(r"([^:\n]{1,120}):\**\s+(?=\S)")
_WRAPPED = re.compile(r'"([^"]+)"|“([^“”]+)”|\*\*([^*]+)\*\*|> (.+)')
_LEADS_ON = re.compile(r"(?::|(?<=[;,]) (?:and/or|and|or))\Z")
_LIST_ITEM = re.compile(r"(?:[-*•+]|\d{1,2}[.)])\s")


class Reply(NamedTuple):
    text: str
    ending: str = WHOLE


@functools.cache
def _phrases(name: str, pattern: str = "{}") -> re.Pattern[str]:
    lines = read_lists(Path(__file__).with_name("replies.txt"))[name]
    any_of = "|".join(re.escape(it.strip()).replace("'", "['’]") for line in lines for it in line.split(","))
    return re.compile(pattern.format(rf"(?<!\w)(?:{any_of})(?!\w)"), re.IGNORECASE)


def without_reasoning(text: str) -> str:
    """Some templates open the block in the prompt, and a reply that is cut off never closes it."""
    return _OPENS_THOUGHT.split(_CLOSES_THOUGHT.split(text)[-1])[0]


def _subjects(text: str) -> set[str]:
    return {stem(word) for word in _WORD.findall(text.lower()) if word not in words("function words")}


def _is_preamble(label: str, source: str) -> bool:
    """It speaks of the rewriting, and of nothing that the source does."""
    signs = _phrases("preambles")
    is_new = any(sign.lower() not in source.lower() for sign in signs.findall(label))
    return is_new and _subjects(signs.sub("", label)).isdisjoint(_subjects(source))


def _without_preamble(text: str, source: str) -> str:
    greeting = _phrases("greetings", r"{}[!.,]\s+")
    if not greeting.match(source) and (found := greeting.match(text)):
        text = text[found.end() :]
    label, first, rest = _LABEL.match(text), *text.partition("\n")[::2]
    if label and _is_preamble(label[1], source):
        return text[label.end() :]
    announces = first.rstrip("* ").endswith(":") and _phrases("preambles").search(first) and ":" not in source
    return rest if rest and announces else text


def _without_afterword(text: str, source: str) -> list[str]:
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    for number, line in enumerate(lines[1:], 1):
        found = _phrases("afterwords").match(line.lstrip("(*_ "))
        if found and found[0].lower() not in source.lower():
            return lines[:number]
    return lines


def rewrite_in(reply: Reply, source: str) -> str:
    """As one line of plain text. Raises `Refused` if there is none."""
    if reply.ending == CUT_OFF:
        raise Refused("cut off", "the reply was too long, and was cut off")
    if reply.ending == TURNED_DOWN:
        raise Refused("declined", f"the server turned it down: {reply.text}")
    said, refusals = _FENCE.sub("", reply.text).strip(), _phrases("refusals")
    if reply.ending == DECLINED or (refusals.match(said) and not re.search(r"\bI\b|(?i:sorry|regret|apolog)", source)):
        raise Refused("declined", "the model declined to rewrite it")
    lines = _without_afterword(_without_preamble(said, source), source)
    if any(map(_LIST_ITEM.match, lines[bool(_LIST_ITEM.match(source)) :])):
        raise Refused("markup", "the reply is a list, and only running text can stand here")
    text = " ".join(lines)
    if wrapped := _WRAPPED.fullmatch(text):
        text = "".join(wrapped.groups("")).strip()
    if not any(map(str.isalnum, text)):
        raise Refused("empty", "the reply was empty")
    if (ending := _LEADS_ON.search(source)) and not text.endswith(ending[0]):
        raise Refused("ending", f'it must end with "{ending[0].strip()}", which leads on to what follows')
    return text
