"""A rewrite keeps each link, emphasis, piece of code, note mark and field on its own words, or is refused."""

import csv
import io
import json
import random
import re
import textwrap
from collections import Counter

import docx_files as word
import lxml.html
import pytest
import structure
from markdown_it import MarkdownIt

from simplify_smt.documents.formats import Reading, format_of, read_parts
from simplify_smt.documents.revised_part import RevisedPart
from simplify_smt.documents.revision import Revision
from simplify_smt.engines.rewrites import Stretch
from simplify_smt.review.excerpts import excerpts
from simplify_smt.text.edits import Edit, apply_edits
from simplify_smt.text.findings import Paragraph, edit_finding
from simplify_smt.text.sentences import sentence_spans

BOLD, ITALIC = "<w:b/>", "<w:i/>"
NOTE = '<w:r><w:footnoteReference w:id="1"/></w:r>'


@pytest.fixture
def carry(tmp_path):
    """Rewrites a sentence of the last part's first paragraph. Gives the revision, and why it was refused."""

    def carry(suffix, source, reply, sentence=0, also=(), encoding="utf-8"):
        path = tmp_path / f"a.{suffix}"
        path.write_bytes(source if isinstance(source, bytes) else source.encode(encoding))
        reading = Reading(columns=("text",))
        *parts, last = (
            RevisedPart.of(document, place, [Paragraph(it, sentence_spans(it), []) for it in document.paragraphs])
            for part, place in read_parts(path, format_of(path, reading), reading)
            for document in [part.read()]
        )
        first = last.paragraphs[0]
        span = (0, len(first.text)) if sentence is None else first.sentences[sentence]
        findings = [Stretch(first.text, *span).rewritten(reply, "test", "Plainer")]
        for old, new in also:
            start = first.text.index(old)
            findings.append(edit_finding("word", Edit(start, start + len(old), old, new)))
        last = last.with_paragraphs({0: first._replace(findings=sorted(findings, key=lambda it: it.start))})
        revision = Revision([*parts, last])
        if suffix != "docx":
            assert apply_edits(source, revision.edits) == revision.text
        assert revision.only(revision.findings).text == revision.text
        return revision, "; ".join(str(it.why) for it in last.refused)

    return carry


def saved(revision, folder, **marks):
    revision.save(folder / "b.docx", **marks)
    return (folder / "b.docx").read_bytes()


MOVES = [
    ("The form is signed by [the tenant](t).", "The tenant signs the form.", "[The tenant](t) signs the form."),
    ("**The form** is signed by [the tenant](t).", "The tenant signs the form.", "[The tenant](t) signs **the form**."),
    ("`a()` is called by `b_c`.", "⟦2⟧ calls ⟦1⟧.", "`b_c` calls `a()`."),
    ("We need an **additional** room.", "We need the extra room.", "We need the **extra** room."),
    ("Bring **sufficient** funds today.", "Bring enough money today.", "Bring **enough** money today."),
    ("Pay *prior to noon* if able.", "If you can, pay before noon.", "If you can, pay *before noon*."),
    ("A car can be **purchased** by staff.", "Staff can buy a car.", "Staff can **buy** a car."),
    ("Dogs are **not** permitted here.", "We do not allow dogs here.", "We do **not** allow dogs here."),
    ("You must [submit the form](f) soon.", "You must send the form soon.", "You must [send the form](f) soon."),
    (
        "The mill, in [western parts](w), is old.",
        "The mill in the west. It is old.",
        "The mill in the [west](w). It is old.",
    ),
    ("**Fees are charged by us.**", "We charge fees.", "**We charge fees.**"),
    ("Fees are set by [the **local** board](b).", "The local board sets fees.", "[The **local** board](b) sets fees."),
    ("**Read** on, as it helps.", "Please read on. It helps.", "Please **read** on. It helps."),
    ("H<sub>2</sub>O is needed by plants.", "Plants need H2O.", "Plants need H<sub>2</sub>O."),
    ("R&amp;D is paid by caf&eacute;s.", "Cafés pay for R&D.", "Cafés pay for R&amp;D."),
    ("It costs five dollars.", "It costs $5.", r"It costs \$5."),
    ("Fees are on <https://a.example/b_c>.", "https://a.example/b_c has fees.", "<https://a.example/b_c> has fees."),
    ("All fees due are on www.a.example/b_c.", "www.a.example/b_c lists all fees due.", None),
    ("Fees <!-- x --> are charged by us.", "We charge fees.", "We charge fees<!-- x -->."),
    ("Fees are charged by us,  \nas agreed.", "We charge fees, as agreed.", "We charge fees,  \nas agreed."),
]
NOTES = [
    ("The rule was upheld by Smith.[^1]", "Smith upheld the rule.", "Smith upheld the rule.[^1]"),
    ("The rule was upheld by Smith[^1].", "Smith upheld the rule.", "Smith upheld the rule[^1]."),
    ("The rule[^1] was upheld by Smith.", "Smith upheld the rule in full.", "Smith upheld the rule[^1] in full."),
    ("If rent is late,[^1] we charge.", "We charge if rent is late.", "We charge if rent is late.[^1]"),
    ("Ann[^1] is cited by Bob[^2] often.", "Bob often cites Ann.", "Bob[^2] often cites Ann[^1]."),
]


@pytest.mark.parametrize(("source", "reply", "wanted"), MOVES + NOTES)
def test_markdown_follows_the_words(carry, source, reply, wanted):
    rest = "\n\n[^1]: One.\n\n[^2]: Two.\n"
    revision, refusal = carry("md", source + rest, reply)
    assert (revision.text, refusal) == ((wanted or reply) + rest, "")
    assert [(it.kind, it.applied) for it in revision.findings] == [("rewrite", True)]


def test_html_follows_the_words(carry):
    source = '<p>Hi. <b>Tom &amp; Jo</b> are paid by <a href="x">the <i>old</i> firm</a> <img src="y">.</p>'
    wanted = '<p>Hi. <a href="x">The <i>old</i> firm</a> <img src="y"> pays <b>Tom &amp; Jo</b>.</p>'
    assert carry("html", source, "The old firm ⟦1⟧ pays Tom & Jo.", 1)[0].text == wanted


@pytest.mark.parametrize(
    ("source", "reply", "why"),
    [
        ("See [the guide](g) and pay the fee.", "Pay the fee.", '"the guide" has no place'),
        ("Pay [rent and tax](r) at the town hall.", "Pay rent at the town hall, with tax.", '"rent and tax" has no'),
        ("Click **Submit Form** to finish.", "Click Send Form to finish.", 'label or title "Submit Form"'),
        ("See [the annex] for fees.", "See [the extra part] for fees.", 'label "[the annex]"'),
        ("We **charge fees. They** are set by law.", "Law sets them, so they stay.", '"They" has no place'),
        ("It is **(mostly)** free.", "It is all(mostly) free.", "Markdown would read"),
    ],
)
def test_a_rewrite_that_the_markup_cannot_follow_is_refused_whole(carry, source, reply, why):
    revision, refusal = carry("md", source, reply, -1)
    assert (revision.text, revision.findings) == (source, [])
    assert why in refusal


def test_an_edit_within_a_rewrite_joins_it_and_outlives_its_refusal(carry):
    source, also = "[Fees](f) are set by us prior to May.", [("prior to", "before")]
    revision, _ = carry("md", source, "We set fees prior to May.", also=also)
    assert (revision.text, [it.rule for it in revision.findings]) == ("We set [fees](f) before May.", ["test+word"])
    assert carry("md", source, "We decide prior to May.", also=also)[0].text == "[Fees](f) are set by us before May."


def test_a_character_that_the_encoding_lacks_is_refused(carry):
    assert "lacks" in carry("txt", "The café costs ten rupees.", "The café costs ₹10.", encoding="cp1252")[1]


@pytest.mark.parametrize(("suffix", "first", "later"), [("txt", "", ""), ("md", "- ", "  "), ("txt", "1. ", "   ")])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_hard_wrapped_block_stays_one(carry, suffix, first, later, line_end):
    text = (
        "In the event that the tenant is unable to make payment of the rent by the date that is specified in section "
        "4. a notification must be provided to the Housing Office by the tenant without any delay whatsoever."
    )
    reply = (
        "Tell the Housing Office at once, by letter or by phone or in some other way that suits you, if you cannot pay "
        "the rent by the date in section 4. Do not wait."
    )
    source = line_end.join(textwrap.wrap(text, 60, initial_indent=first, subsequent_indent=later))
    top, *lines = carry(suffix, source, reply, None)[0].text.split(line_end)
    assert " ".join([top, *map(str.strip, lines)]) == first + reply
    assert max(map(len, [top, *lines])) <= 60
    assert all(re.match(rf"{later}[a-zA-Z]", line) for line in lines)


def test_tables_keep_their_rows(carry):
    revision, _ = carry("csv", "id,text\n1,Fees are charged if late\n", "If late, we charge fees")
    assert list(csv.reader(io.StringIO(revision.text)))[1] == ["1", "If late, we charge fees"]
    revision, _ = carry("jsonl", json.dumps({"text": 'The "é" is read by us.'}), 'We read the "é".')
    assert json.loads(revision.text) == {"text": 'We read the "é".'}
    assert "formula" in carry("csv", "id,text\n1,Totals use = signs\n", "= signs mark totals")[1]


def looks(data):
    """The accepted text, with the bold, italics, links, fields and note marks shown."""
    shown = {"<hyperlink": "[", "</hyperlink": "]", "<footnoteReference": "^", "<fldChar": "|"}
    text = ""
    for item in word.content(data):
        if isinstance(item, tuple):
            mark = "*" * (":b " in item[1]) + "_" * (":i " in item[1])
            text += mark + item[0] + mark
        else:
            text += shown.get(re.match(r"</?\w+", item)[0], "")
    return text.replace("**", "").replace("__", "")


@pytest.mark.parametrize("marks", [{}, {"track_changes": True}, {"track_changes": True, "comments": True}])
@pytest.mark.parametrize(
    ("content", "reply", "wanted"),
    [
        (
            ["It is signed by ", word.link(word.run("the tenant")), "."],
            "The tenant signs it.",
            "[The tenant] signs it.",
        ),
        (
            [word.run("The form", BOLD), " is signed by ", word.run("the tenant", ITALIC), "."],
            "The tenant signs the form.",
            "_The tenant_ signs *the form*.",
        ),
        (
            [word.link(word.run("Fees")), " are set by ", word.run("the board", BOLD), ".", NOTE],
            "The board sets fees.",
            "*The board* sets [fees].^",
        ),
        ([word.run("Read", BOLD), " on."], "Please read on.", "Please *read* on."),
        ([word.field("REF a", "Part 2"), " is read by us."], "We read ⟦1⟧.", "We read ||Part 2|."),
        (["The rule", NOTE, " was upheld by Smith."], "Smith upheld the rule.", "Smith upheld the rule^."),
        (["Fees are set by ", word.revision("ins", "the board"), "."], "Only the board sets fees.", None),
    ],
)
def test_word_follows_the_words(carry, tmp_path, content, reply, wanted, marks):
    source = word.docx(word.paragraph(*content))
    revision, refusal = carry("docx", source, reply)
    result = saved(revision, tmp_path, **marks)
    assert (looks(result), refusal) == (wanted or reply, "")
    if marks.get("comments"):
        assert list(map(word.text_of, word.elements(result, "comment", "word/comments.xml"))) == ["Reason: Plainer"]
    elif marks:
        assert word.content(result, reject=True) == word.content(source)


def test_word_refuses_to_swap_two_links(carry):
    source = word.docx(word.paragraph(word.link(word.run("Fees")), " are set by ", word.link(word.run("staff")), "."))
    assert "order of links" in carry("docx", source, "Staff set fees.")[1]


NOUNS = "apple brick cloud drum eagle fork grape horse island jacket kettle lemon".split()
FILLERS = ["and", "with the", "of", "near a", "quickly beside", "or,"]


def shuffled_phrases(chance):
    """Phrases, each with a kind of markup, and a rewrite that has them in another order with other words between."""
    nouns = iter(chance.sample(NOUNS, len(NOUNS)))
    kinds = chance.choices(["", "", "b", "i", "a", "code"], k=chance.randint(2, 5))
    phrases = [(kind, " ".join(next(nouns) for _ in range(chance.randint(1, 2)))) for kind in kinds]
    codes = [text for kind, text in phrases if kind == "code"]
    shown = [f"⟦{codes.index(text) + 1}⟧" if kind == "code" else text for kind, text in phrases]
    said = [f"{text} {chance.choice(FILLERS)}" for text in chance.sample(shown, len(shown))]
    reply = f"{chance.choice(['', 'so '])}{' '.join(said)} go."
    return phrases, reply, re.sub(r"⟦(\d)⟧", lambda found: codes[int(found[1]) - 1], reply)


@pytest.mark.parametrize("suffix", ["md", "html"])
def test_any_order_of_phrases_keeps_a_pages_structure(carry, suffix):
    chance = random.Random(12)
    forms = {"b": "**{}**", "i": "*{}*", "a": "[{}](u)", "code": "`{}`"}
    if suffix == "html":
        forms = {kind: f"<{kind}>{{}}</{kind}>" for kind in forms}
    read, render = (structure.of_html, str) if suffix == "html" else (structure.of_markdown, MarkdownIt().render)
    for _ in range(80):
        phrases, reply, wanted = shuffled_phrases(chance)
        marked = [forms.get(kind, "{}").format(text) for kind, text in phrases]
        source = marked[0] + "".join(chance.choice([" by ", "\nto ", " in\n"]) + it for it in marked[1:]) + "."
        revision, refusal = carry(suffix, source, reply)
        pages = [lxml.html.fromstring(f"<div>{render(text)}</div>") for text in (source, revision.text)]
        before, after = (
            Counter((it.tag, *it.text.split()) for it in page.iter() if it.tag not in "div p") for page in pages
        )
        assert (after, refusal) == (before, ""), (source, reply)
        assert pages[1].text_content().split() == wanted.split()
        assert sorted(re.findall(r"\w+", repr(read(revision.text)))) == sorted(re.findall(r"\w+", repr(read(source))))


def test_any_order_of_phrases_in_word_can_be_rejected(carry, tmp_path):
    chance, refused = random.Random(12), 0
    forms = {"b": "*{}*", "i": "_{}_", "a": "[{}]", "code": "||{}|", "": "{}"}
    makers = {
        "b": lambda text: word.run(text[:2], BOLD) + word.run(text[2:], BOLD),
        "i": lambda text: word.run(text, ITALIC),
        "a": lambda text: word.link(word.run(text)),
        "code": lambda text: word.field("REF a", text),
        "": word.run,
    }
    for _ in range(60):
        phrases, reply, wanted = shuffled_phrases(chance)
        source = word.docx(word.paragraph(word.run(" by ").join(makers[kind](it) for kind, it in phrases), ".", NOTE))
        revision, refusal = carry("docx", source, reply)
        anchored = [wanted.index(text) for kind, text in phrases if kind in ("a", "code")]
        assert bool(refusal) == (anchored != sorted(anchored)), (phrases, reply)
        refused += bool(refusal)
        tracked = saved(revision, tmp_path, track_changes=True)
        assert word.content(tracked, reject=True) == word.content(source)
        for kind, text in phrases:
            wanted = wanted.replace(text, forms[kind].format(text))
        assert refusal or looks(tracked) == looks(saved(revision, tmp_path)) == f"{wanted}^"
    assert 0 < refused < 30


def test_a_view_shows_code_that_has_moved(carry):
    revision, _ = carry("md", "`a` is called by `b`. So is `c`.", "⟦2⟧ calls ⟦1⟧.")
    ((_, stretches, edits),) = excerpts(revision.parts[0], only_changed=True)
    after = "".join(stretch + edit.replacement for stretch, edit in zip(stretches, edits, strict=False))
    assert after + stretches[-1] == "`b` calls `a`. So is `c`."
