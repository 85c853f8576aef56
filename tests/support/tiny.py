"""Small packs, language models and model folders for tests."""

from pathlib import Path

from simplify_smt.language_model.arpa import write_arpa
from simplify_smt.language_model.kneser_ney import estimate
from simplify_smt.model.building import build_model

SAMPLE = Path(__file__).parents[2] / "tuning" / "sample"
TEXT = ["we will start before noon .", "we will buy a house .", "they will help us .", "the cat sat on the mat ."]


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def ppdb(source, target, features="p(e|f)=1", label="X"):
    return f"[{label}] ||| {source} ||| {target} ||| {features} ||| 0-0\n"


def language_model(path, lines=TEXT, order=3):
    with path.open("w", encoding="utf-8") as stream:
        write_arpa(estimate([line.split() for line in lines], order, []), stream)
    return path


def model(folder, pack, lm=None, name="pack", **options):
    """Builds folder/model from the text of one pack, or of a rules file if `name` ends in .rules."""
    path = write(folder / name, pack)
    return build_model([path], folder / "model", lm or language_model(folder / "lm.arpa"), **options)


def sample_model(folder):
    """The sample pack, with a language model of the sample's own references."""
    lines = [line for path in sorted(SAMPLE.glob("tune.ref.*")) for line in path.read_text().splitlines()]
    lm = language_model(folder / "lm.arpa", [line.lower().replace(".", " .").replace(",", " ,") for line in lines])
    return build_model([SAMPLE / "sample.ppdb"], folder / "model", lm)


def rules_of(index):
    return [index.rule(number) for number in range(len(index))]
