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


def required_beside(row, rows):
    return [word for other in rows if other["use"] == "required" and other is not row for word in spellings(other)[0]]


each_command = pytest.mark.parametrize("command", dict.fromkeys(row["command"] for row in ROWS))


@each_command
def test_a_command_takes_its_arguments_and_keeps_their_defaults(command):
    parser, rows = parser_of(command), [row for row in ROWS if row["command"] == command]
    actions = {name: action for action in parser._actions for name in action.option_strings}
    for row in rows:
        others = required_beside(row, rows)
        for words in spellings(row):
            once = parser.parse_args(others + words)
            if row["use"] == "repeats":
                assert parser.parse_args(others + words * 2) != once, words
        if row["default"] != "-":
            assert repr(actions[row["names"].split()[0]].default) == row["default"], row["names"]


@each_command
def test_every_abbreviation_that_the_release_took_means_the_same(command, capsys):
    parser, rows = parser_of(command), [row for row in ROWS if row["command"] == command]
    rows.append({"names": "--help", "use": "optional", "values": "-"})
    flags = {name: row for row in rows for name in row["names"].split() if name.startswith("--")}

    def meaning(flag, row):
        try:
            return parser.parse_args([*required_beside(row, rows), flag, *spellings(row)[0][1:]])
        except SystemExit as stop:
            return stop.code, capsys.readouterr()

    spoilt = []
    for flag, row in flags.items():
        prefixes = (flag[:length] for length in range(len("--a"), len(flag)))
        taken = [short for short in prefixes if sum(other.startswith(short) for other in flags) == 1]
        spoilt += [short for short in taken if meaning(short, row) != meaning(flag, row)]
    assert not spoilt
