"""Quotations, names in capitals, missing spaces, letters, broken words and capitals, on model-written sentences."""

import pytest
import tiny

from simplify_smt import Simplifier
from simplify_smt.guards.quotations import quotations
from simplify_smt.text.sentences import sentence_spans

RULES = """commence/v -> start
additional -> extra
frequently -> often
enhance/v -> improve
assist/v -> help
subsequently -> later
it should be noted that -> (nothing)
needless to say -> (nothing)
, and so -> .
; [NP,1] follows -> . [NP,1] follows
"""


@pytest.fixture(scope="module")
def simplify(tmp_path_factory):
    simplifier = Simplifier.load(tiny.model(tmp_path_factory.mktemp("model"), RULES, name="own.rules").path)
    return lambda text: simplifier.simplify(text).text


@pytest.mark.parametrize("curly", [False, True])
@pytest.mark.parametrize(
    "marked",
    [
        "She said <the tenants' group will commence work>.",
        "She said <the tenants' group will commence work> and left the owners' hall.",
        "<We can't wait. It's the boys' turn. We commence today,> he said.",
        "<I was goin' home in the '90s for rock 'n' roll>, she said.",
        "They call <the tenants' groups> old. The owners' group is new.",
        "The <terms> of the tenants' lease are <fair>.",
        "Read <10 ways to commence> first.",
        "<We will commence. It goes on in the next paragraph.",
        "The tenants' group and the owners' group won't meet in the '90s, 'tis true.",
    ],
)
def test_a_single_quotation_may_hold_apostrophes(marked, curly):
    marks = str.maketrans("<>'", "‘’’" if curly else "'''")
    pieces = [f"<{piece[: piece.find('>') + 1 or None]}" for piece in marked.split("<")[1:]]
    text = marked.translate(marks)
    assert [text[start:end] for start, end in quotations(text)] == [piece.translate(marks) for piece in pieces]


@pytest.mark.parametrize(
    "marked",
    [
        "'The tenants' group will commence work', so we <commence|start> too.",
        "He said: ‘We agree. We commence today. It is time.’ We <commence|start> too.",
        'He said: "We agree. We commence today. It is time." We <commence|start> too.',
        "We will <commence|start>. He said: “We agree. We commence today. It is time.",
        "We agree. We commence today. It is time,” he said. We <commence|start> too.",
        "The 12\" pipes will <commence|start> here. The tenants' rooms will <commence|start> there.",
        "YOU WILL WORK FOR ADDITIONAL ASSISTANCE LTD AND WILL <COMMENCE|START> TODAY.",
        "YOU MUST PAY AN <ADDITIONAL|EXTRA> FEE TO ADDITIONAL HOMES, INC. TODAY.",
        "PLEASE WRITE TO THE OFFICE OF ADDITIONAL LEARNING FOR <ADDITIONAL|EXTRA> FORMS.",
        "It failed.<Subsequently|Later> we left.",
        "We saw the report.<Subsequently|Later> we left.",
        "We will <commence|start>.Then you can go.",
        "Did it fail?<Subsequently|Later> we left.",
        "Open the file commence.Docx and read additional.txt or System.Commence today.",
        "Call job.Commence to begin, or write to additional.Help@example.org today.",
        "Vitamin A <enhances|improves> sight.",
        "The new plan A <enhances|improves> the work.",
        "IT IS VITAMIN A THAT <ENHANCES|IMPROVES> SIGHT.",
        "WE THINK THAT PART A <ENHANCES|IMPROVES> THE PLAN.",
        "The buses run in-\nfrequently.",
        "The buses run in\u00ad\nfrequently.",
        "The buses run in- frequently.",
        "The buses run -\n<frequently|often>.",
        "<It should be noted that |>npm is fast.",
        "<It should be noted that |>mg is the unit.",
        "<Needless to say, |>pH is low.",
        "<It should be noted that |>iPhone sales fell.",
        "<It should be noted that |>x86 is old.",
        "<It should be noted that tenants|Tenants> pay.",
        "It should be noted that zorblib is fast.",
        "We tried it<, and so|.> npm is in use.",
        "We tried it<, and so dogs|. Dogs> are in use.",
    ],
)
def test_only_the_marked_words_change(simplify, marked):
    source = expected = marked
    while "<" in source:
        change = source[source.index("<") : source.index(">") + 1]
        old, new = change[1:-1].split("|")
        source, expected = source.replace(change, old), expected.replace(change, new)
    assert simplify(source) == expected


@pytest.mark.parametrize(
    "text",
    ["Use errors.As to check it.", "Set config.Enabled to true.", "See report.Final.docx now.", "Ask J.Smith today."],
)
def test_a_dotted_name_ends_no_sentence(text):
    assert sentence_spans(text) == [(0, len(text))]


@pytest.mark.parametrize("text", ["Vitamin {} enhances sight.", "Team {} assists us.", "Use plan {} prior to noon."])
def test_the_built_in_model_treats_the_letter_a_as_any_other(text):
    simplifier = Simplifier.load()
    first, second = (simplifier.simplify(text.format(letter)).text for letter in "AB")
    assert first == second.replace(" B ", " A ") != text.format("A")
