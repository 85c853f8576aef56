"""JSON Lines, of which only the named fields of each object are prose."""

import io
import json
import re
from collections.abc import Collection, Iterator, Sequence
from functools import partial

from simplify_smt.documents.document import Document
from simplify_smt.documents.parts import Part, numbered, whole_lines
from simplify_smt.documents.passage import Passage, PassageBuilder
from simplify_smt.system.errors import InputError
from simplify_smt.system.files import TextReader

# Numbers are only passed over, and Python refuses to convert very long ones.
_DECODER = json.JSONDecoder(parse_int=len)
_PUNCTUATION = re.compile(r"\s*[{:,]\s*")
_ESCAPE = re.compile(r"\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\.")


def _strings(line: str, place: str) -> Iterator[tuple[str, str, int, int]]:
    """The name and value of each field that holds text, with the offsets inside the value's quotes."""
    try:
        record = _DECODER.decode(line)
    except json.JSONDecodeError as error:
        raise InputError(f"{place}: this is not JSON ({error.msg}); each line must hold one whole object") from None
    except RecursionError:
        raise InputError(f"{place}: this is nested too deeply; flatten it") from None
    if not isinstance(record, dict):
        raise InputError(f"{place}: this is not a JSON object; each line must hold one")
    items, end = [], 0
    while record and (punctuation := _PUNCTUATION.match(line, end)):
        item, end = _DECODER.raw_decode(line, punctuation.end())
        items.append((item, punctuation.end() + 1, end - 1))
    for (name, _, _), (value, start, end) in zip(items[::2], items[1::2], strict=True):
        if isinstance(value, str):
            yield name, value, start, end


def _fields(source: str, file: str, first_line: int) -> Iterator[tuple[str, str, int, int]]:
    offset = 0
    for number, line in enumerate(io.StringIO(source, newline=""), first_line):
        for name, value, start, end in _strings(line, f"{file}, line {number}") if line.strip() else ():
            yield name, value, offset + start, offset + end
        offset += len(line)


class JsonLinesDocument(Document):
    def __init__(self, source: str, names: Collection[str], file: str, first_line: int) -> None:
        self.source = source
        fields = [field for field in _fields(source, file, first_line) if field[0] in names and field[1]]
        self.paragraphs = [value for _, value, _, _ in fields]
        self._spans = [(start, end) for _, _, start, end in fields]

    def passage(self, index: int) -> Passage:
        start, end = self._spans[index]
        builder, only_ascii = PassageBuilder(self.source), self.source[start:end].isascii()
        for escape in _ESCAPE.finditer(self.source, start, end):
            builder.text(start, escape.start())
            builder.fixed(*escape.span(), json.loads(f'"{escape[0]}"'))
            start = escape.end()
        builder.text(start, end)
        return builder.take(lambda text: json.dumps(text, ensure_ascii=only_ascii)[1:-1])


def parts(reader: TextReader, names: Sequence[str]) -> Iterator[Part]:
    """A field may be missing from some objects. That it is missing from all is known only at the end."""
    seen: dict[str, None] = {}
    is_empty = True
    for line, text in numbered(whole_lines(reader.blocks())):
        is_empty = is_empty and not text.strip()
        if not names or not seen.keys() >= set(names):
            seen |= dict.fromkeys(field[0] for field in _fields(text, reader.name, line))
        if not names and not is_empty:
            break
        yield Part(partial(JsonLinesDocument, text, names, reader.name, line), len(text), line)
    missing = [name for name in names if name not in seen]
    if not is_empty and (missing or not names):
        problem = (
            f'has no text in a field "{missing[0]}"' if names else "needs --column NAME, to say which field is prose"
        )
        listed = ", ".join(f'"{name[:40]}"' for name in list(seen)[:20]) or "none"
        raise InputError(f"{reader.name} {problem}; its fields with text are {listed}")
