import random

import pytest

from simplify_smt.documents.html import HtmlDocument
from simplify_smt.documents.markdown import MarkdownDocument
from simplify_smt.documents.plain import PlainDocument
from simplify_smt.documents.retyping import retyped

SOURCE = """# A title here

Some *words* go on for a good long while, and
then a [link](#a-title-her) and `code`. More &amp; more

- An item
  - Inside it

> Note: a callout

A short line
Another one
<!-- simplify off passive -->
<p>In <b>a block</b> of < HTML</p>
<div translate="no">
<p>Not this</p>
</div>

| a cell | and one |
|---|---|
| more | text |

Last of all.
"""


def described(document):
    passages = map(document.passage, range(len(document.paragraphs)))
    found = [(it.prose, it.pieces, list(it.marks), it.emphasised, it.listed, it.heading) for it in passages]
    return document.source, found, list(document.switches), getattr(document, "_extents", None)


@pytest.mark.parametrize("read", [MarkdownDocument, HtmlDocument, PlainDocument])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_it_reads_as_the_whole_source_would(read, line_end):
    chance, followed = random.Random(0), 0
    for _ in range(40):
        document = read(SOURCE.replace("\n", line_end))
        at = chance.randrange(len(document.source))
        for _ in range(8):
            typed = chance.choice(["", "", "a", "b", " ", " ", ".", "1", "é", "(", "*", "many more words than before "])
            at -= not typed
            source = document.source[:at] + typed + document.source[at + (not typed) :]
            quick, document, at = retyped(document, source, read), read(source), at + len(typed)
            if quick:
                followed += 1
                assert described(quick) == described(document)
    assert followed > 40
