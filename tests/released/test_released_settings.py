"""Each key of a project's settings, and of the tuner's, still has its effect."""

from dataclasses import asdict
from pathlib import Path

import docx_files
import pytest
import tiny

from simplify_smt.tuner import read_settings

TEXT = "We commence on a vessel."


@pytest.fixture
def settings(run, small_model):
    def write(text, name="simplify-smt.toml", heading=""):
        tiny.write(Path("project", name), f"{heading}model = '{small_model}'\n{text}\n")

    tiny.write(Path("project/a.txt"), TEXT)
    tiny.write(Path("project/terms.txt"), "vessel\n")
    tiny.write(Path("project/house.rules"), "vessel -> ship\n")
    return write


@pytest.mark.parametrize(
    ("setting", "options", "expected"),
    [
        ("", "", "We start on a boat."),
        ('level = "light"', "", "We start on a vessel."),
        ('level = "light"', "--level standard", "We start on a boat."),
        ('keep = ["commence"]', "", "We commence on a boat."),
        ('keep = "commence"', "--keep project/terms.txt", TEXT),
        ('keep = ["commence"]', "--no-settings --model MODEL", "We start on a boat."),
        ('keep-files = ["terms.txt"]', "", "We start on a vessel."),
        ('Keep_Files = ["terms.txt"]', "", "We start on a vessel."),
        ('rules = ["house.rules"]', "", "We start on a ship."),
        ('objective = "untuned"', "", "We start on a boat."),
    ],
)
def test_a_setting_chooses_edits(run, settings, setting, options, expected):
    settings(setting)
    assert run(f"simplify project/a.txt {options}") == expected


@pytest.mark.parametrize(
    ("name", "heading", "options"),
    [
        (".simplify-smt.toml", "", ""),
        ("pyproject.toml", "[tool.simplify-smt]\n", ""),
        ("other.toml", "", "--settings project/other.toml"),
    ],
)
def test_settings_are_found_under_each_name(run, settings, name, heading, options):
    settings('rules = ["house.rules"]', name, heading)
    assert run(f"simplify project/a.txt {options}") == "We start on a ship."


@pytest.mark.parametrize(
    ("setting", "name", "without", "with_it"),
    [
        ('objective = "bleu"', "a.txt", 1, 2),
        ('columns = ["text"]', "a.csv", 2, 1),
        ('skip-styles = ["Aside"]', "a.docx", 1, 0),
        ("max-words = 2", "plain.txt", 0, 1),
        ('exclude = ["a.*"]', "a.txt", 1, 0),
    ],
)
def test_a_setting_changes_what_check_finds(run, settings, setting, name, without, with_it):
    tiny.write(Path("project/a.csv"), f"text\n{TEXT}\n")
    tiny.write(Path("project/plain.txt"), "We go home now.")
    tiny.write(Path("project/a.docx"), docx_files.docx(docx_files.paragraph(docx_files.run(TEXT), style="Aside")))
    for text, status in (("", without), (setting, with_it)):
        settings(text)
        run(f"check project/{name}", status=status)


def test_the_tuners_settings_file_keeps_its_keys(tmp_path):
    values = {"iterations": 2, "nbest": 3, "samples": 4, "pairs": 5, "seed": 6}
    values |= {"threshold": 0.1, "interpolation": 0.2, "regularisation": 0.3, "held_out": 0.4}
    path = tiny.write(tmp_path / "pro.toml", "".join(f"{key} = {value}\n" for key, value in values.items()))
    assert asdict(read_settings(path)).items() >= values.items()
