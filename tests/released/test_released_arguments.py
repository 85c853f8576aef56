"""Today's parsers accept every argument in arguments.tsv, the release's own table, and keep its defaults."""

import argparse
import csv
from importlib import import_module
from pathlib import Path

import pytest

ROWS = list(csv.DictReader(Path(__file__).with_name("arguments.tsv").read_text().splitlines(), delimiter="\t"))


def parser_of(command):
    name, *below = command.split()
    parser = argparse.ArgumentParser(command)
    import_module(f"simplify_smt.cli.{name}").configure(parser)
    for word in below:
        [commands] = (action for action in parser._actions if isinstance(action, argparse._SubParsersAction))
        parser = commands.choices[word]
    return parser


def spellings(row):
    """Each of the argument's names with each of its choices."""
    names = [[name] if name.startswith("-") else [] for name in row["names"].split()]
    values = [[]] if row["values"] == "-" else [choice.split() for choice in row["values"].split("|")]
    return [name + value for name in names for value in values]


@pytest.mark.parametrize("command", dict.fromkeys(row["command"] for row in ROWS))
def test_a_command_takes_its_arguments_and_keeps_their_defaults(command):
    parser, rows = parser_of(command), [row for row in ROWS if row["command"] == command]
    required = [row for row in rows if row["use"] == "required"]
    actions = {name: action for action in parser._actions for name in action.option_strings}
    for row in rows:
        others = [word for other in required if other is not row for word in spellings(other)[0]]
        for words in spellings(row):
            once = parser.parse_args(others + words)
            if row["use"] == "repeats":
                assert parser.parse_args(others + words * 2) != once, words
        if row["default"] != "-":
            assert repr(actions[row["names"].split()[0]].default) == row["default"], row["names"]


@pytest.mark.parametrize(
    ("command", "short", "full"),
    [("simplify", "--t", "--track-changes"), ("simplify", "--re a", "--report a"), ("check", "--r a", "--rules a")],
)
def test_the_rewriters_arguments_spoil_no_abbreviation(command, short, full):
    parser = parser_of(command)
    assert parser.parse_args(short.split()) == parser.parse_args(full.split())
