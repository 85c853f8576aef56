"""Expert programs and the filter on pairs, neither of which needs PyTorch."""

import functools
import subprocess
import sys
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simplify_smt.engines.editnts.examples import examples_of
from simplify_smt.engines.editnts.programs import DELETE, KEEP, STOP, Action, Step, expert_program, run_program

WORDS = st.lists(st.sampled_from("a b c d , é".split()), max_size=14)


def distance(source, target):
    @functools.cache
    def rest(one, other):
        if one == len(source) or other == len(target):
            return len(source) - one + len(target) - other
        edited = 1 + min(rest(one + 1, other), rest(one, other + 1))
        return min(edited, rest(one + 1, other + 1)) if source[one] == target[other] else edited

    return rest(0, 0)


@given(st.lists(st.text(min_size=1, max_size=1), max_size=90) | WORDS, WORDS | st.lists(st.text(min_size=1)))
def test_running_the_expert_program_gives_the_simple_side(source, target):
    assert run_program(source, expert_program(source, target)) == target


@given(WORDS, WORDS)
def test_the_expert_program_is_shortest_and_adds_before_it_deletes(source, target):
    actions = [step.action for step in expert_program(source, target)]
    assert actions.count(Action.ADD) + actions.count(Action.DELETE) == distance(source, target)
    assert (Action.DELETE, Action.ADD) not in pairwise(actions)
    assert actions.index(Action.STOP) == len(actions) - 1


def test_a_replacement_is_an_add_and_then_a_delete():
    program = expert_program(["we", "commence", "now"], ["we", "start", "now"])
    assert program == [KEEP, Step(Action.ADD, "start"), DELETE, KEEP, STOP]


def test_stop_copies_what_is_left():
    assert run_program(["a", "b", "c"], [DELETE, STOP, DELETE]) == ["b", "c"]


SOURCE = "The council will commence the work on the old bridge in the spring."


def targets(simple_sides, filters=True):
    examples = examples_of([(SOURCE, simple) for simple in simple_sides], filters=filters)
    return [" ".join(run_program(example.words, example.program)) for example in examples]


@pytest.mark.parametrize(
    "simple",
    [
        "The council will start the work on the old bridge in 1987.",
        "The council will start the work on the old bridge in London.",
        "The council will start the work on the old stone bridge in the spring.",
        "The old council will start the work on the bridge in the spring.",
        "The council will start the work on the old bridge in what many people hope is a warm spring.",
    ],
)
def test_the_filter_undoes_rewrites_that_the_source_does_not_support(simple):
    assert targets([simple]) == ["the council will start the work on the old bridge in the spring ."]
    assert targets([simple], filters=False) == [simple.lower().replace(".", " .")]


def test_identical_unrelated_repeated_and_very_long_pairs_are_dropped():
    simple = SOURCE.replace("commence", "start")
    assert len(targets([SOURCE.upper(), "Cats like fish.", simple, simple])) == 1
    assert targets([simple * 10], filters=False) == []


def test_programs_examples_and_the_command_line_import_without_torch():
    modules = "simplify_smt.engines.editnts.examples, simplify_smt.cli.editnts, simplify_smt.engines.setup"
    subprocess.run([sys.executable, "-c", f"import sys; sys.modules['torch'] = None; import {modules}"], check=True)
