"""Each file takes the settings that are nearest to it, whatever else is named."""

import pytest

from commands import model, run, tree, write  # isort: skip

__all__ = ["model", "run"]
TEXT = "We utilize it prior to noon.\n"


@pytest.fixture(autouse=True)
def projects(run):
    write("p/a/simplify-smt.toml", 'keep = ["utilize"]\nexclude = ["old.txt", "vendor/*"]\nmax-words = 3')
    write("p/a/inner/pyproject.toml", '[tool.simplify-smt]\nkeep-files = "terms"\ncolumns = ["text"]')
    write("p/a/inner/terms", "prior to")
    write("p/a/vendor/simplify-smt.toml", "")
    for name in ("a/a.txt", "a/inner/b.txt", "a/old.txt", "a/vendor/v.txt", "a/z.txt", "b/old.txt"):
        write(f"p/{name}", TEXT)
    for name in ("a/t.csv", "a/inner/t.csv"):
        write(f"p/{name}", f"text\n{TEXT}")


def test_check_says_of_many_files_what_it_says_of_each(run):
    names = ["p/a/a.txt", "p/b/old.txt", "p/a/inner/t.csv", "p/a/z.txt"]
    alone = [run("check", name, status=1)[0] for name in names]
    assert [found.count(b"\n") for found in alone] == [2, 2, 1, 2]
    assert run("check p/a/old.txt", *names, status=1)[0] == b"".join(alone)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_folder_takes_the_settings_of_each_part(run, jobs):
    for name in ("a/z.txt", "b/old.txt"):
        write(f"p/{name}", f"{TEXT}\n" * 3000)
    run(f"simplify p -o out --jobs {jobs}")
    assert tree("out") == {
        "a/a.txt": b"We utilize it before noon.\n",
        "a/inner/b.txt": b"We use it prior to noon.\n",
        "a/inner/t.csv": b"text\nWe use it prior to noon.\n",
        "a/z.txt": b"We utilize it before noon.\n\n" * 3000,
        "b/old.txt": b"We use it before noon.\n\n" * 3000,
    }


@pytest.mark.parametrize(
    ("option", "expected"),
    [
        ("--no-settings", b"We use it before noon.\n"),
        ("--settings p/a/inner/pyproject.toml", b"We use it prior to noon.\n"),
    ],
)
def test_an_argument_chooses_the_settings_for_all(run, option, expected):
    assert run(f"simplify p/a/a.txt p/b/old.txt {option}")[0] == expected * 2


def test_nothing_is_written_over_a_projects_files_or_with_bad_settings(run):
    write("p/b/simplify-smt.toml", "level = 1")
    before = tree()
    assert "is also an input" in run("simplify p/a --format json -o p/a/inner/terms", status=2)[1]
    assert "b/simplify-smt.toml" in run("simplify p --in-place", status=2)[1]
    assert tree() == before
