"""Has spaCy tag sentences from standard input, as examples for the built-in tagger to learn from.

Each output line is a JSON pair: the sentence, and each token's offset and Penn Treebank tag. Docstrings from Python's
standard library are added to the input, because an encyclopedia has almost no imperatives.
"""

import ast
import json
import re
import sys
import sysconfig
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import spacy

PLAIN_SENTENCE = re.compile(r"(?:^|(?<=\. ))[A-Z][a-z]+(?: [A-Za-z,'-]+){5,40}\.")


def docstring_sentences() -> Iterator[str]:
    library = Path(sysconfig.get_path("stdlib"))
    for path in sorted([*library.glob("*.py"), *library.glob("*/*.py")]):
        if "test" not in path.parent.name:
            for node in ast.walk(ast.parse(path.read_bytes())):
                if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
                    yield from PLAIN_SENTENCE.findall(" ".join((ast.get_docstring(node) or "").split()))


if __name__ == "__main__":
    teacher = spacy.load("en_core_web_sm", enable=["tok2vec", "tagger"])
    sentences = chain(dict.fromkeys(docstring_sentences()), map(str.strip, sys.stdin))
    for document in teacher.pipe(sentences):
        print(json.dumps([document.text, [(token.idx, token.tag_) for token in document]]))
