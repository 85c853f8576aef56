"""Rules that warn and change nothing."""

import json

import pytest

from simplify_smt import InputError, Simplifier
from simplify_smt.lint.checks import lint

from commands import model, run, write  # isort: skip

__all__ = ["model", "run"]
STYLE = """
going forward -> (warn: Say when (or leave it out).)
    unless is|are _
    yes Going forward, we pay.
    no The plan is going forward.
chairman/n -> (warn: Use a neutral word.) officer | chair
    yes A chairman spoke. => An officer spoke.
[light: Name the team.]
IT -> (warn)
"""
TEXT = "Going forward, a chairman asks IT. The plan is going forward, and it pleases the chairmen.\n"


def test_a_warning_has_its_own_message_and_changes_nothing(run, model):
    result = Simplifier.load(model, rules=write("a.rules", STYLE), advice="house-style").simplify(TEXT)
    assert result.text == TEXT
    assert [
        (it.rule, it.original, it.message, [f.edits[0].replacement for f in it.fixes]) for it in result.findings
    ] == [
        ("going-forward.warn", "Going forward", "Say when (or leave it out).", []),
        ("chairman-n.warn", "chairman", "Use a neutral word.", ["an officer", "chair"]),
        ("it.warn", "IT", "Name the team.", []),
        ("chairman-n.warn", "chairmen", "Use a neutral word.", ["officers", "chairs"]),
    ]


def test_a_warning_is_given_only_when_asked_for_and_can_be_turned_off(run):
    write("a.rules", STYLE)
    output, messages = run("check --rules a.rules", stdin=TEXT.encode())
    assert not output and "--advice house-style" in messages
    command = "check --rules a.rules --advice house-style --disable chairman-n.warn --format json"
    output, _ = run(command, stdin=TEXT.encode(), status=1)
    assert [json.loads(line)["rule"] for line in output.splitlines()] == ["going-forward.warn", "it.warn"]


def test_lint_runs_a_warnings_examples(run):
    assert lint([write("a.rules", STYLE)]) == ([], 3, 3)
    wrong = "deliver/v -> (warn: Only parcels.) send\n  yes We sent it.\n  no We delivered it.\n  no We go.\n"
    faults = lint([write("b.rules", f"{wrong}  yes We deliver it. => We give it.\ndeliver/v -> (warn)\n")]).faults
    assert [(it.line, it.message.removeprefix("deliver-v.warn ")) for it in faults] == [
        (2, "does not warn of its yes example"),
        (3, "warns of its no example"),
        (4, "does not match its example: the source is not in it"),
        (5, 'offers "We send it.", not "We give it."'),
        (6, "warns of the same words as b.rules:1"),
    ]


@pytest.mark.parametrize("line", ["a b -> (warn: unclosed", "a b -> (warn no colon)", "take [NP,1] off -> (warn)"])
def test_a_malformed_warning_names_its_line(run, model, line):
    with pytest.raises(InputError, match="line 1: a warning"):
        Simplifier.load(model, rules=write("a.rules", line))
