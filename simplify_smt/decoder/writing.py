"""Writes the options that the search chose as edits to the original characters, with the repairs that they need."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass

from simplify_smt.decoder._options import Options
from simplify_smt.decoder.reasons import origin_of, reason_for
from simplify_smt.grammar.rule import GAP, Rule
from simplify_smt.text._tokens import Sentence, Shape
from simplify_smt.text.articles import takes_an
from simplify_smt.text.edits import Edit, apply_edits

MAX_ALTERNATIVES = 5
_CLOSING = frozenset([*",.;:!?)]}%", "'s", "’s", "n't", "'re", "'ve", "'ll", "'d", "'m"])
_OPENING = frozenset("([{$£€")
_ENDING = frozenset(".!?")
_QUOTES = frozenset("\"'")
_CAPITAL, _UPPER, _MARK, _ATTACHED = int(Shape.CAPITAL), int(Shape.UPPER), int(Shape.MARK), int(Shape.ATTACHED)


@dataclass(slots=True)
class _Change:
    """Tokens start to end become `words`, which are cased as they will be written."""

    start: int
    end: int
    words: list[str]
    rules: list[Rule]


def _capitalised(word: str) -> str:
    return word[:1].upper() + word[1:]


class _Writer:
    def __init__(self, options: Options, repairs: bool) -> None:
        self._options, self._repairs = options, repairs
        self._sentence: Sentence = options.sentence
        self._length = len(options.sentence)

    def _word(self, index: int) -> str:
        return self._sentence.word(index) if 0 <= index < self._length else ""

    def changes(self, labels: Sequence[int]) -> list[tuple[int, _Change]]:
        """A label that follows a rule with gaps, and lies within it, is a change inside a gap."""
        found, place = [], 0
        while place < len(labels):
            label = labels[place]
            start, end, words, rule, gaps = self._options.match(label)
            place += 1
            change = _Change(start, end, self._cased(words, start, end, rule, gaps), [rule])
            if gaps:
                first = place
                while place < len(labels) and self._options.span(labels[place])[0] < end:
                    place += 1
                self._fill_gaps(change, gaps, sorted(labels[first:place]))
            found.append((label, change))
        return found

    def _cased(
        self, words: Sequence[str], start: int, end: int, rule: Rule, gaps: Sequence[tuple[int, int]]
    ) -> list[str]:
        sentence, cased = self._sentence, list(words)
        shape = sentence.shape(start) if start < end else 0
        if sentence.shouted or (shape & _UPPER and end - start == 1 and len(sentence.word(start)) > 4):
            return [word if word.startswith("[") else word.upper() for word in words]
        written = rule.note.spellings if rule.note else ()
        if written or "i" in words or end - start > 1:
            known = (*(sentence.written(at) for at in range(start, end) if at != sentence.first_word), *written, "I")
            spelling = {word.lower(): word for word in known}
            cased = [spelling.get(word, word) for word in words]
        takes_capital = (
            shape & _CAPITAL and not (gaps and gaps[0][0] == start) and sentence.written(start) not in (*written, "I")
        )
        if takes_capital and cased and cased[0].islower():
            cased[0] = _capitalised(cased[0])
            if end - start > 1 and all(sentence.shape(at) & _CAPITAL for at in range(start, end)):
                cased = [_capitalised(word) for word in cased]
        return cased

    def _fill_gaps(self, change: _Change, gaps: Sequence[tuple[int, int]], labels: Sequence[int]) -> None:
        sentence, inner = self._sentence, [(self._options.span(label), part) for label, part in self.changes(labels)]
        numbers = [gap[2] for word in change.rules[0].source if (gap := GAP.fullmatch(word))]
        words = []
        for word in change.words:
            if not (gap := GAP.fullmatch(word)):
                words.append(word)
                continue
            start, end = gaps[numbers.index(gap[2])]
            filling = [sentence.written(at) for at in range(start, end)]
            for part in reversed([part for span, part in inner if start <= span[0] < end]):
                filling[part.start - start : part.end - start] = part.words
                change.rules += part.rules
            if filling and start == sentence.first_word and words and _is_plain_opener(sentence):
                filling[0] = filling[0].lower()
            words += filling
        change.words = words

    def joined(self, changes: list[tuple[int, _Change]]) -> list[tuple[int, _Change]]:
        """Makes one change of those that touch, where either could affect the other's spaces or capitals."""
        joined = changes[:1]
        for label, change in changes[1:]:
            last = joined[-1][1]
            if last.end == change.start and not (
                self._is_swap(last) and self._is_swap(change) and last.words[-1].lower() not in ("a", "an")
            ):
                joined[-1] = -1, _Change(last.start, change.end, last.words + change.words, last.rules + change.rules)
            else:
                joined.append((label, change))
        return joined

    def _is_swap(self, change: _Change) -> bool:
        """Whether words replace words at both ends."""
        return bool(
            change.words
            and change.start < change.end
            and change.words[0][0].isalnum()
            and change.words[-1][0].isalnum()
            and self._sentence.text[self._sentence.start(change.start)].isalnum()
            and not self._sentence.shape(change.end - 1) & _MARK
        )

    def mend(self, change: _Change, lowest: int, highest: int) -> None:
        """Widens a change, within these tokens, over what must change with it."""
        if self._repairs and not change.words:
            self._mend_commas(change, lowest, highest)
        self._mend_capitals(change, highest)
        if self._repairs:
            self._mend_articles(change, lowest)

    def _mend_commas(self, change: _Change, lowest: int, highest: int) -> None:
        before, after = self._word(change.start - 1), self._word(change.end)
        if after == "," and change.end < highest and before in ("", ",", ";", ":", "(", '"'):
            change.end += 1
            if before == "," and change.start > lowest and self._word(change.start - 2) in _RUNS_ON:
                change.start -= 1
        elif before == "," and change.start > lowest and after in ("", ".", "!", "?", ";", ":", ")"):
            change.start -= 1

    def _mend_capitals(self, change: _Change, highest: int) -> None:
        sentence, words = self._sentence, change.words
        first = sentence.first_word
        opens = change.start <= first <= change.end and first >= 0 and bool(sentence.shape(first) & _CAPITAL)
        if opens and first == change.end:
            opens = any(word[0].isalnum() for word in words)
            if opens and change.end < highest and _is_plain_opener(sentence):
                words.append(sentence.word(first))
                change.end += 1
        splits = "." in words and all(self._word(at) != "." for at in range(change.start, change.end))
        if not opens and not splits:
            return
        for place, word in enumerate(words):
            if opens and word[0].isalnum():
                words[place], opens = _capitalised(word) if word.islower() else word, False
            opens = opens or (splits and word == ".")
        if opens and change.end < highest and sentence.written(change.end).islower():
            words.append(_capitalised(sentence.written(change.end)))
            change.end += 1

    def _mend_articles(self, change: _Change, lowest: int) -> None:
        sentence, words = self._sentence, change.words
        after = sentence.written(change.end) if change.end < self._length else ""
        if change.start > lowest and self._word(change.start - 1) in ("a", "an"):
            written = sentence.written(change.start - 1)
            is_article = written.islower() or change.start - 1 == sentence.first_word or sentence.shouted
            if is_article and self._article(written, words[0] if words else after) != written:
                words.insert(0, written)
                change.start -= 1
        for place, word in enumerate(words):
            if word.lower() in ("a", "an") and (place == 0 or word.islower() or sentence.shouted):
                words[place] = self._article(word, words[place + 1] if place + 1 < len(words) else after)

    def _article(self, written: str, following: str) -> str:
        if not following[:1].isalnum():
            return written
        if self._sentence.shouted:
            return "AN" if takes_an(following.lower()) else "A"
        return written[0] + "n" * takes_an(following)

    def characters(self, change: _Change) -> tuple[int, int, str]:
        sentence, words = self._sentence, change.words
        text = sentence.text
        if len(words) == 1 and self._is_swap(change) and words[0].isalpha():
            return sentence.start(change.start), sentence.end(change.end - 1), words[0]
        # Tokenised text has a space before its last mark, and gets spaces around every new one.
        spaced = self._word(self._length - 1) in _ENDING and not sentence.shape(self._length - 1) & _ATTACHED
        spaced = spaced and not self._repairs
        replacement = "".join(
            word if not place or not (spaced or _space_between(words[place - 1], word)) else f" {word}"
            for place, word in enumerate(words)
        )
        if "'" in replacement and "’" in text[sentence.start(0) : sentence.end(self._length - 1)]:
            replacement = replacement.replace("'", "’")
        if self._is_swap(change):
            return sentence.start(change.start), sentence.end(change.end - 1), replacement
        return self._with_spaces(change, replacement, spaced)

    def _with_spaces(self, change: _Change, replacement: str, spaced: bool) -> tuple[int, int, str]:
        """Rewrites all from the token before to the token after, then leaves out the spaces that stay."""
        sentence, words, text = self._sentence, change.words, self._sentence.text
        before, after = self._word(change.start - 1), self._word(change.end)
        start = sentence.end(change.start - 1) if before else sentence.start(0)
        end = sentence.start(change.end) if after else sentence.end(self._length - 1)
        left = text[start : sentence.start(change.start)] if change.start < self._length else ""
        right = text[sentence.end(change.end - 1) : end] if change.end else ""
        # A quotation mark, a dash or an emoji keeps the side that it had a space on.
        hugs_left = not before[:1].isalnum() and before not in _CLOSING and not left
        hugs_right = not after[:1].isalnum() and after not in _OPENING and not right

        def space(one: str, other: str, hugs: bool) -> bool:
            return bool(one and other) and (spaced or (_space_between(one, other) and not hugs))

        if words:
            if words[0] == "." and before.endswith("."):
                replacement, hugs_left = replacement[1:], True
            new = (left or " ") * space(before, words[0], hugs_left) + replacement
            new += (right or " ") * space(words[-1], after, hugs_right)
        else:
            new = (left or right or " ") * space(before, after, hugs_left or hugs_right)
        if left and new.startswith(left):
            start, new = start + len(left), new[len(left) :]
        if right and new.endswith(right) and end - len(right) >= start:
            end, new = end - len(right), new[: -len(right)]
        return start, end, new


_RUNS_ON = frozenset("is are was were has have had will would can could may might must should and but that".split())
_PLAIN_OPENERS = frozenset(
    "the a an this that these those it he she they we you there his her its their our in on at by for with as some "
    "many most one each all".split()
)


def _is_plain_opener(sentence: Sentence) -> bool:
    """Whether the first word has a capital only because it comes first."""
    return sentence.word(sentence.first_word) in _PLAIN_OPENERS and not sentence.shouted


def _space_between(one: str, other: str) -> bool:
    return one not in _OPENING and other.lower() not in _CLOSING


def write_edits(options: Options, labels: Sequence[int], *, repairs: bool) -> list[Edit]:
    """Without `repairs`, the words are exactly those that the search scored, and no reasons are given."""
    if not labels:
        return []
    writer, text = _Writer(options, repairs), options.sentence.text
    changes = writer.joined(writer.changes(labels))
    edits: list[Edit] = []
    lowest = 0
    for place, (label, change) in enumerate(changes):
        highest = changes[place + 1][1].start if place + 1 < len(changes) else len(options.sentence)
        writer.mend(change, lowest, highest)
        start, end, replacement = writer.characters(change)
        if edits and start < edits[-1].end:
            start, replacement = edits[-1].end, replacement.lstrip()
        if text[start:end] != replacement and not repairs:
            edits.append(Edit(start, end, text[start:end], replacement))
        elif text[start:end] != replacement:
            alternatives = []
            for _, rival in writer.changes(options.rivals(label)) if label >= 0 else ():
                writer.mend(rival, lowest, highest)
                alternatives.append(_over_span(text, writer.characters(rival), start, end))
            edits.append(
                Edit(
                    start,
                    end,
                    text[start:end],
                    replacement,
                    "; ".join(dict.fromkeys(map(reason_for, change.rules))),
                    "; ".join(dict.fromkeys(map(origin_of, change.rules))),
                    tuple(dict.fromkeys(other for other in alternatives if other not in (None, replacement)))[
                        :MAX_ALTERNATIVES
                    ],
                )
            )
        lowest = change.end
    return edits


def _over_span(text: str, rival: tuple[int, int, str], start: int, end: int) -> str | None:
    """A rival edit as a replacement for text[start:end], unless it reaches beyond that."""
    return text[start : rival[0]] + rival[2] + text[rival[1] : end] if start <= rival[0] <= rival[1] <= end else None


def write_text(options: Options, labels: Sequence[int]) -> str:
    return apply_edits(options.sentence.text, write_edits(options, labels, repairs=False))


def write_texts(options: Options, paths: Sequence[Sequence[int]]) -> list[str]:
    """As `write_text` for each path. Paths share most of their edits, so each cluster of close ones is written once."""
    span = functools.cache(options.span)
    edits_of = functools.cache(lambda labels: write_edits(options, labels, repairs=False))
    texts = []
    for labels in paths:
        edits: list[Edit] = []
        first = reach = 0
        for place, label in enumerate(labels):
            start, end = span(label)
            if place and start > reach + 1:
                edits += edits_of(tuple(labels[first:place]))
                first = place
            reach = max(reach, end)
        texts.append(apply_edits(options.sentence.text, edits + edits_of(tuple(labels[first:]))))
    return texts
