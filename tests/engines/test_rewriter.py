"""What the rewriter sends, and what it makes of the replies."""

import json
import math
import pickle
from pathlib import Path

import docx_files as word
import pytest

from simplify_smt import InputError, InputWarning, Simplifier
from simplify_smt.engines.rewriter.difficulty import is_easier
from simplify_smt.engines.rewriter.replies import Reply, rewrite_in

from chat_server import own_cache, server  # isort: skip
from commands import model, run, write  # isort: skip

__all__ = ["model", "own_cache", "run", "server"]
HARD = "Applicants must submit 2 photographs prior to the interview, and the committee will subsequently examine them."
EASY = "Applicants must send 2 photographs before the interview. The committee will then examine them."
WRONG = EASY.replace("2", "3")
BY_RULES = HARD.replace("prior to", "before")


@pytest.fixture
def load(model, server):
    return lambda **options: Simplifier.load(model, rewriter=server.url, **options)


def notes(request):
    return request["messages"][1]["content"]


def test_a_rewrite_is_one_finding_of_small_edits(load, server):
    server.replies[HARD] = [EASY]
    text = "We meet prior to noon. " + HARD.replace(" photographs", "\nphotographs")
    simplifier = pickle.loads(pickle.dumps(load()))
    result = simplifier.simplify(text)
    assert result.text == "We meet before noon. " + EASY.replace(" photographs", "\nphotographs")
    assert [(it.kind, it.applied) for it in result.findings] == [("edit", True), ("rewrite", True)]
    assert [it.original for it in result.findings[1].fixes[0].edits][:2] == ["submit", "prior to"]
    (request,) = server.requests
    assert [it["role"] for it in request["messages"]] == ["system", "user", "assistant", "user"]
    assert server.sentences == [HARD]
    assert f"We meet prior to noon. {HARD}" in notes(request)
    assert str(simplifier.rewriter.engine.usage) == "1 sentence sent, 1 accepted, 0 refused; 100 tokens used"


def test_the_second_request_says_what_was_wrong(load, server):
    server.replies[HARD] = [WRONG, EASY]
    assert load().simplify(HARD).text == EASY
    assert server.sentences == [HARD, HARD]
    assert WRONG in notes(server.requests[1])
    assert '"2" became "3"' in notes(server.requests[1])


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (WRONG, "number"),
        (HARD, "not easier"),
        (HARD.replace("examine", "investigate"), "not easier"),
        (EASY.replace("send", "**send**"), "markup"),
        ("- " + EASY.replace(". ", ".\n- "), "markup"),
        (f"{EASY} See https://example.invalid/form.", "link"),
    ],
)
def test_a_refusal_keeps_the_rules_edits_and_offers_no_fix(run, server, reply, cause):
    server.replies[HARD] = [reply]
    _, messages = run("simplify --format json -o result.json --rewriter", server.url, stdin=HARD.encode())
    record = json.loads(Path("result.json").read_text())
    assert record["text"] == BY_RULES
    refused = record["findings"][0]
    assert [refused[key] for key in ("kind", "applied", "fixes", "original")] == ["rewrite", False, [], HARD]
    assert f"1 refused ({cause} 1); 200 tokens used; no --verifier" in messages


def test_check_lists_rewrites_and_refusals(run, server):
    other = HARD.replace("2", "4")
    server.replies = {HARD: [EASY], other: [WRONG]}
    output, _ = run("check --rewriter", server.url, stdin=f"{HARD}\n\n{other}".encode(), status=1)
    first, second, _ = output.decode().splitlines()
    assert f'-> "{EASY}" (rewritten by plain)' in first
    assert "its rewrite was refused (the number" in second


def test_only_hard_prose_that_may_be_edited_is_sent(load, server, tmp_path):
    other = "Administrative reorganisation necessitates considerable additional expenditure"
    blocks = [
        f"# {other} everywhere",
        "[See above](#administrative-reorganisation-necessitates-considerable-additional-expenditure-everywhere).",
        "## Eligibility and Administrative Considerations",
        "- Supplementary documentation requirements",
        f"> {other}.",
        f"```\n{other}.\n```",
        f'She said: "{other}. {other}. {other}."',
        "Les candidats doivent présenter deux photographies avant la réunion de la commission administrative.",
        "The cat sat on the mat.",
        "Nevertheless, we utilize it prior to that.",
        HARD,
    ]
    load().simplify_file(write(tmp_path / "a.md", "\n\n".join(blocks)))
    assert set(server.sentences) == {HARD}


def test_the_target_grade_chooses_the_sentences(load, server):
    assert load(target_grade=20).simplify(HARD).text == BY_RULES
    assert not server.headers
    load(target_grade=0).simplify("The children are waiting in the garden.")
    assert server.sentences


def test_a_quotation_must_come_back_unchanged(load, server):
    hard, easy = (text.replace("2 photographs", 'a "recent likeness"') for text in (HARD, EASY))
    server.replies[hard] = [easy.replace("recent", "new"), easy]
    assert load().simplify(hard).text == easy
    assert 'changes the quotation "recent likeness"' in notes(server.requests[1])


@pytest.mark.parametrize("ending", [":", "; or"])
def test_a_sentence_that_leads_on_must_still_do_so(load, server, ending):
    hard, easy = HARD[:-1] + ending, EASY[:-1] + ending
    server.replies[hard] = [EASY, easy]
    assert load().simplify(hard).text == easy
    assert "leads on to what follows" in notes(server.requests[1])


def test_terms_to_keep_and_defined_terms_are_named_and_enforced(load, server):
    server.replies[HARD] = [EASY.replace("photographs", "photos"), EASY]
    result = load(keep=["photograph", "elsewhere"]).simplify(f'"Committee" means the board.\n\n{HARD}')
    assert result.text.endswith(EASY)
    assert 'word for word: "photographs"; "committee".' in notes(server.requests[0])


def test_house_rules_and_spelling_are_asked_for_and_applied(load, server, tmp_path):
    rules = write(tmp_path / "house.rules", "committee -> panel\nfee -> charge\n")
    server.replies[HARD] = [EASY.replace("examine", "analyze")]
    text = load(rules=rules, spelling="uk").simplify(HARD).text
    assert text == EASY.replace("committee", "panel").replace("examine", "analyse")
    assert 'House style: write "panel" for "committee".\n\nUse British spelling.' in notes(server.requests[0])


def test_code_is_not_sent_and_stays_in_its_place(load, server, tmp_path):
    hard, easy = (text.replace("2 photographs", "{}") for text in (HARD, EASY))
    server.replies[hard.format("⟦1⟧")] = [easy.format("it"), easy.format("⟦1⟧")]
    assert load().simplify_file(write(tmp_path / "a.md", hard.format("`id.png`"))).text == easy.format("`id.png`")
    assert "id.png" not in json.dumps(server.requests)


def test_word_gets_tracked_changes_that_can_be_rejected(run, server):
    server.replies[HARD] = [EASY]
    before, _, after = HARD.partition("2 photographs")
    source = word.docx(word.paragraph(before, word.run("2 photographs", "<w:b/>"), after))
    Path("a.docx").write_bytes(source)
    run("simplify a.docx -o b.docx --track-changes --rewriter", server.url)
    result = Path("b.docx").read_bytes()
    assert word.words(result) == EASY
    assert word.content(result, reject=True) == word.content(source)


def test_one_sentence_is_rewritten_on_request(load, server, tmp_path):
    server.replies[HARD] = [EASY]
    simplifier = load(target_grade=math.inf)
    revision = simplifier.simplify_file(write(tmp_path / "a.md", f"# Fees\n\n{HARD}\n\n{HARD}\n"))
    assert not server.headers
    rewritten = simplifier.rewrite_sentence(revision, revision.findings[1].start)
    assert rewritten.text == f"# Fees\n\n{BY_RULES}\n\n{EASY}\n"
    assert rewritten.only(rewritten.findings[1:]).text == f"# Fees\n\n{HARD}\n\n{EASY}\n"
    with pytest.raises(InputError, match="no sentence to rewrite"):
        simplifier.rewrite_sentence(revision, 3)


def test_a_weak_model_is_warned_of(load, run, server):
    texts = [HARD.replace("2", number) for number in "456"]
    with pytest.warns(InputWarning, match="too weak"):
        assert [it.text for it in load().simplify_many(texts)] == [it.replace("prior to", "before") for it in texts]
    assert "too weak" in run("simplify -q --lines --rewriter", server.url, stdin="\n".join(texts).encode())[1]


def test_options_that_do_nothing_or_make_no_sense_are_named(run, load):
    assert "do nothing without --rewriter" in run("simplify --rewriter-model m")[1]
    assert "expected a school grade" in run("simplify --target-grade nan", status=2)[1]
    write("simplify-smt.toml", 'target-grade = "6"')
    assert "target-grade must be a number" in run("simplify", status=2)[1]
    with pytest.raises(InputError, match="target grade"):
        load(target_grade="6")


@pytest.mark.parametrize(
    ("source", "rewrite", "expected"),
    [
        (
            "In the event that it is the case that you are ill, tell your supervisor.",
            "If ill, tell your supervisor.",
            1,
        ),
        ("The lessee shall remit the sum forthwith.", "The tenant must pay the money at once.", 1),
        ("The tenant must pay the money at once.", "The lessee shall remit the sum forthwith.", 0),
        ("On Monday the committee will examine them.", "The committee will examine them on Monday.", 0),
    ],
)
def test_easier_is_more_than_the_grade(source, rewrite, expected):
    assert is_easier(rewrite, source, source) == expected


@pytest.mark.parametrize(
    ("source", "reply"),
    [
        ("The revised schedule is as follows: Monday.", "The revised plan is this: Monday."),
        ("Note: remuneration is discretionary.", "Note: pay is not promised."),
        ("I am unable to authorise it.", "I cannot allow it."),
        ("Certainly, it is advantageous.", "Certainly, it helps."),
        ("The following is a summary of the charges: 5 pounds.", "Here is a summary of the fees: 5 pounds."),
        ("The court imposed a penalty comprising 2 years.", "The court gave this sentence: 2 years."),
        ('"Rent" is defined as "all sums"', '"Rent" means "all sums"'),
    ],
)
def test_a_rewrites_own_words_are_no_preamble(source, reply):
    assert rewrite_in(Reply(reply), source) == reply


def test_a_rewrite_keeps_its_explanation_and_stands_beside_a_list(server, tmp_path):
    hard = "Patients with atrial fibrillation are ordinarily offered medication for the prevention of complications."
    server.replies[hard] = ["Patients with atrial fibrillation are usually offered medicine to prevent complications."]
    series = "The work includes clearing the old drains, laying a new water pipe, and painting the long iron fence."
    path = write(tmp_path / "a.md", f"{hard} {series}\n")
    text = Simplifier.load(level="thorough", rewriter=server.url).simplify_file(path).text
    assert text.startswith("Patients with atrial fibrillation (")
    assert "to prevent complications. The work includes:\n\n- clearing" in text
