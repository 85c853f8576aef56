"""Advice in `check`, JSON, annotations, the page and Word's comments, and the summary that leads them."""

import json
from pathlib import Path

import lxml.html
import pytest
from docx_files import attribute, docx, elements, link, paragraph, text_of, words
from docx_files import run as word_run

from simplify_smt import Simplifier
from simplify_smt.batch import sharing

from commands import model, run, write  # isort: skip

__all__ = ["model", "run"]
TEXT = "We commence today. The lesion was seen by the DWP. It is a small lesion.\n"
EASY = "We commence at ten. You can come too.\n"
HARD = "International organisations generally encourage governmental representatives to consider alternative "
HARD += "educational opportunities immediately afterwards.\n"


def records(output):
    return [json.loads(line) for line in output.splitlines()]


def test_check_lists_advice_only_when_asked_and_sums_up_against_the_target(run):
    write("a.txt", TEXT)
    output, messages = run("check a.txt", status=1)
    assert (len(output.splitlines()), messages) == (1, "1 file checked, 1 suggestion\n")
    output, messages = run("check a.txt --advice all --target-grade 6", status=1)
    assert [line.split(" is ")[0] for line in output.decode().splitlines()[1:]] == [
        'a.txt:1:24: "lesion"',
        'a.txt:1:31: "was seen"',
        'a.txt:1:47: "DWP"',
    ]
    lead, *tips, _ = messages.splitlines()
    assert lead.startswith("a.txt: reading grade") and lead.endswith("within the target of 6")
    assert tips[1] == '  2. replace or explain 1 hard word: "lesion" (2 times)'


def test_settings_choose_advice_and_an_argument_wins(run):
    write("a.txt", TEXT)
    write("simplify-smt.toml", 'advice = ["hard-word"]')
    (record,) = records(run("simplify a.txt --format json")[0])
    assert [(it["kind"], it.get("count")) for it in record["findings"]] == [("edit", None), ("hard-word", 2)]
    assert len(run("check a.txt --advice none", status=1)[0].splitlines()) == 1
    write("simplify-smt.toml", 'advice = "jargon"')
    assert 'simplify-smt.toml: there is no kind of advice "jargon"' in run("check a.txt", status=2)[1]


@pytest.mark.parametrize("shared", [False, True])
def test_a_long_document_is_judged_whole(run, model, monkeypatch, shared):
    monkeypatch.setattr(sharing, "_LARGE", 1000 if shared else 10**9)
    filler = f"{'Wait' * 500}.\n\n" * 70
    text = f"A lesion hurts.\n\nGive your body mass index (BMI).\n\n{filler}Your BMI and the lesion matter.\n"
    write("a.txt", text)
    found = records(run(f"check a.txt --advice all --format json --jobs {1 + shared}", status=1)[0])
    assert [(it["original"], it["count"]) for it in found] == [("lesion", 2)]
    assert [(it.original, it.uses) for it in Simplifier.load(model, advice="all").simplify(text).findings] == [
        ("lesion", 2)
    ]


def test_lines_stand_alone(run):
    found = records(run("check --lines --advice all --format json", stdin=b"A lesion.\nA lesion.\n", status=1)[0])
    assert [(it["line"], it["count"]) for it in found] == [(1, 1), (2, 1)]


def test_with_a_limit_the_grade_alone_fails_a_check(run):
    write("easy.txt", EASY), write("hard.txt", HARD), write("empty.txt", "")
    run("check hard.txt")
    assert run("check easy.txt empty.txt --max-grade 8")[0]
    _, messages = run("check easy.txt hard.txt --max-grade 8 --quiet", status=1)
    assert messages.startswith("hard.txt: reading grade ") and messages.endswith(" is above the limit of 8\n")
    run(f"check hard.txt --max-grade {messages.split()[3]}")
    write("simplify-smt.toml", "max-grade = 8.5")
    assert run("check hard.txt --format github", status=1)[0].startswith(b"::error file=hard.txt,title=max-grade::")


def test_annotations_are_escaped_as_workflow_commands(run):
    write("a,b%.txt", "Go.\n\nWe commence on the way\nforward.\n")
    write("a.rules", "way forward -> (warn: 100%0A::error::x)")
    output, _ = run("check --format github --advice all --rules a.rules", str(Path("a,b%.txt").absolute()), status=1)
    assert output.decode().splitlines() == [
        "::warning file=a%2Cb%25.txt,line=3,endLine=3,col=4,endColumn=11,title=commence.start::"
        '"commence" -> "start" (a plainer way to say it)',
        '::warning file=a%2Cb%25.txt,line=3,endLine=4,title=way-forward.warn::100%250A::error::x: "way forward"',
    ]


def test_the_page_leads_with_the_grade_marks_advice_and_shades_hard_sentences(run):
    write("a.txt", f"{TEXT.strip()} {HARD}")
    write("a.rules", "small -> (warn: <script>)")
    page = lxml.html.fromstring(run("simplify a.txt --advice all --rules a.rules --format html")[0])
    _, source, result, why = page.iter("td")
    assert "above the target of 8" in page.find_class("lead")[0].text and len(page.find(".//ol")) == 3
    assert [mark.text for mark in source.iter("mark")] == ["lesion", "was seen", "DWP", "small"]
    assert result.text_content() == f"{TEXT.strip()} {HARD.strip()}".replace("commence", "start")
    assert [(span.get("class"), span.text) for span in result.iter("span")] == [("very-hard", HARD.strip())]
    assert len(why.find_class("advice")) == 4 and page.find(".//script") is None


def commented(data):
    """The text that each comment is on."""
    spans, is_open = {}, set()
    for element in elements(data, "body")[0].iter():
        name = element.tag.rpartition("}")[2]
        if name.startswith("commentRange"):
            (is_open.add if name.endswith("Start") else is_open.remove)(attribute(element, "id"))
        for number in is_open if name == "t" else ():
            spans[number] = spans.get(number, "") + element.text
    return {text_of(it): spans[attribute(it, "id")] for it in elements(data, "comment", "word/comments.xml")}


@pytest.mark.parametrize("tracking", ["", "--track-changes"])
def test_advice_becomes_comments_that_may_overlap_and_change_no_text(run, tracking):
    rest = (
        " by the staff who work in the big new room at the back of the old town hall prior to noon each day of the week"
    )
    body = paragraph("Lesions ", word_run("were ", "<w:b/>"), link(word_run("seen")), rest)
    source = write("a.docx", docx(body)).read_bytes()
    run(f"simplify a.docx -o b.docx --advice all --comments {tracking}")
    result, sentence = Path("b.docx").read_bytes(), f"Lesions were seen{rest}".replace("prior to", "before")
    assert sorted(commented(result).values()) == sorted([sentence, "Lesions", "were seen", "before"])
    assert not tracking or words(result, reject=True) == words(source)
    run(f"simplify a.docx -o c.docx --advice all {tracking}")
    assert not elements(Path("c.docx").read_bytes(), "commentReference")


def test_a_word_file_gets_no_advice_unasked(run):
    source = write("a.docx", docx(paragraph("We saw the cat and " * 9))).read_bytes()
    assert run("simplify a.docx --comments")[0] == source
