"""Writes a rewrite's steps into a source that is text: it moves markup, escapes new words and wraps lines."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from simplify_smt.documents.carrying import Cell, Plan, Role, Step
from simplify_smt.documents.passage import Passage
from simplify_smt.documents.placing import Placed
from simplify_smt.english.differences import tokens
from simplify_smt.text.edits import LINE_END, Edit

# At the start of a line, these could begin a list, a heading, a quotation or some other block.
_BLOCK_START = re.compile(r"(?:[-+*•◦▪‣–]+|\(?(?:[\d.]+|[a-z]|[ivx]+)[.)])(?:\s|\Z)|[#>=|:<~%!?{]|```|\[[\^!]|\Z")
_SHORT_LINE = 40
"""In plain text, a shorter line before a capital ends its paragraph."""
_REACH = 400
_SPACE = "\0"
"""Stands for a space at which a line may break."""


def placed(passage: Passage, source: str, plan: Plan) -> list[Placed]:
    return list(_Writer(passage, source, plan).placed())


def _with_markup(cells: Sequence[Cell]) -> list[Cell]:
    """A mark's opening reaches to the first thing in it, and its closing from the last."""
    cells = list(cells)
    for at, cell in enumerate(cells):
        if cell.role is Role.OPEN:
            cells[at] = cell._replace(end=cells[at + 1].start)
        elif cell.role is Role.CLOSE:
            cells[at] = cell._replace(start=cells[at - 1].end)
    return cells


class _Writer:
    def __init__(self, passage: Passage, source: str, plan: Plan) -> None:
        self._source, self._escape, self._edits = source, passage.escape, plan.edits
        self._cells = cells = _with_markup(plan.cells)
        self._markup = {was: self._text(it) for was, it in zip(plan.cells, cells, strict=True) if it.mark}
        # A word that moves is spelt as it was, with its entities and no more escapes than it had.
        letters = "".join(" " if cell.mark else cell.prose for cell in cells)
        spans = ((token.start, token.end) for token in tokens(letters, 0, len(letters)))
        self._spelt = {letters[start:end]: "".join(map(self._text, cells[start:end])) for start, end in spans}
        wraps = [self._text(cell) for cell in cells if self._is_space(cell) and cell.prose == "\n"]
        self._taken = -1
        self._wrap = wraps[0].lstrip(" \t") if wraps else ""
        self._width = max(map(len, LINE_END.split(self._lines(cells[0].start, cells[-1].end)))) if wraps else 0

    def _text(self, cell: Cell) -> str:
        return self._source[cell.start : cell.end]

    def _is_space(self, cell: Cell) -> bool:
        return cell.role is Role.CHARACTER and cell.prose in " \n" and self._text(cell)[0].isspace()

    def _lines(self, start: int, end: int) -> str:
        """The source from the start of one's line to the end of the other's."""
        before, after = self._source[max(start - _REACH, 0) : start], self._source[end : end + _REACH]
        return LINE_END.split(before)[-1] + self._source[start:end] + LINE_END.split(after)[0]

    def placed(self) -> Iterator[Placed]:
        spans = [self._written(self._widened(steps) if self._wrap else steps) for _, steps in self._edits]
        source, line, done = self._source, "", max(self._cells[0].start - _REACH, 0)
        for number, ((edit, _), (start, end, text)) in enumerate(zip(self._edits, spans, strict=True)):
            if self._wrap:
                line = LINE_END.split(line + source[done:start])[-1]
                stop = spans[number + 1][0] if number + 1 < len(spans) else end + _REACH
                text = self._wrapped(len(line), text, source[start:end], LINE_END.split(source[end:stop])[0])
                line, done = line + text, end
                start, end, text = self._narrowed(start, end, text)
            yield Placed(edit, Edit(start, end, source[start:end], text.replace(_SPACE, " "), *edit[4:6]))

    def _widened(self, steps: Sequence[Step]) -> list[Step]:
        """With the space on either side, where a line may have to break."""
        steps, cells, space = list(steps), self._cells, Cell(Role.CHARACTER, " ")
        start, end, new = steps[0]
        if start - 1 > self._taken and self._is_space(cells[start - 1]):
            steps[0] = Step(start - 1, end, [space, *new])
        start, end, new = steps[-1]
        if end < len(cells) and self._is_space(cells[end]):
            steps[-1] = Step(start, end + 1, [*new, space])
        self._taken = steps[-1].end - 1
        return steps

    def _written(self, steps: Sequence[Step]) -> tuple[int, int, str]:
        """What lies between cells, such as a comment, is no part of the sentence, and stays."""
        cells, texts = self._cells, list[str]()
        first = done = self._offset(steps[0])
        for step in steps:
            texts += self._source[done : self._offset(step)], self._new(step.new)
            done = self._offset(step)
            for cell in cells[step.start : step.end]:
                texts.append(self._source[done : cell.start])
                done = cell.end
        return first, done, "".join(texts)

    def _offset(self, step: Step) -> int:
        at_a_cell = step.start < step.end or not step.start
        return self._cells[step.start].start if at_a_cell else self._cells[step.start - 1].end

    def _new(self, cells: Sequence[Cell]) -> str:
        texts: list[str] = []
        for is_markup, run in groupby(cells, lambda cell: cell.mark is not None):
            if is_markup:
                texts += map(self._markup.__getitem__, run)
                continue
            prose, done = "".join(cell.prose for cell in run), 0
            for _, start, end in tokens(prose, 0, len(prose)):
                word = prose[start:end]
                texts += self._spaces(prose[done:start]), self._spelt.get(word) or self._escape(word)
                done = end
            texts.append(self._spaces(prose[done:]))
        return "".join(texts)

    def _spaces(self, text: str) -> str:
        return self._escape(text).replace(" ", _SPACE)

    def _wrapped(self, column: int, text: str, old: str, rest: str) -> str:
        """Fills each line, up to the width that the lines had. `rest` is what follows on the last one."""
        first, *words = text.split(_SPACE)
        ended_a_line = old.endswith(self._wrap)
        text, column = first, column + len(first)
        for number, word in enumerate(words, 1):
            ahead = word + rest * (number == len(words))
            is_as_it_was = ended_a_line and number == len(words) and not word
            is_safe = is_as_it_was or not _BLOCK_START.match(ahead)
            if is_safe and column + 1 + len(ahead) > self._width and self._may_end_at(column, ahead):
                text, column = text + self._wrap + word, len(LINE_END.split(self._wrap)[-1]) + len(word)
            else:
                text, column = f"{text} {word}", column + 1 + len(word)
        return text

    def _may_end_at(self, column: int, ahead: str) -> bool:
        return column >= min(_SHORT_LINE, self._width // 2 + 1) or ahead[:1].islower()

    def _narrowed(self, start: int, end: int, text: str) -> tuple[int, int, str]:
        """Gives back the spaces that stay as they were."""
        for space in (self._wrap, " "):
            if self._source.startswith(space, start, end) and text.startswith(space):
                start, text = start + len(space), text[len(space) :]
            if self._source.endswith(space, start, end) and text.endswith(space):
                end, text = end - len(space), text[: -len(space)]
        return start, end, text
