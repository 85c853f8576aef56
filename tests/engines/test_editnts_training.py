"""Training, resuming, checkpoints and the two commands, on a toy edit task."""

import json
import random
import re
import shutil

import pytest

pytest.importorskip("torch")
pytest.importorskip("safetensors")

from simplify_smt import Simplifier
from simplify_smt.cli.main import main
from simplify_smt.engines.editnts import training
from simplify_smt.engines.editnts.checkpoint import load_checkpoint
from simplify_smt.engines.editnts.decoding import propose
from simplify_smt.engines.editnts.loss import inverse_frequencies, weighted_loss
from simplify_smt.engines.editnts.programs import Action
from simplify_smt.engines.editnts.settings import ByAction, Hyperparameters, Sizes
from simplify_smt.text._tokens import Sentence

NOUNS = "house boat horse table garden chair window bridge".split()
VERBS = {"purchase": "buy", "observe": "see", "require": "need", "construct": "build"}
SMALL = ["--word-size", "16", "--tag-size", "4", "--hidden-size", "24", "--batch", "16", "--learning-rate", "0.02"]

pytestmark = pytest.mark.usefixtures("one_thread")


@pytest.fixture(scope="module")
def one_thread():
    import torch

    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)


def toy_pair(chance, noun):
    """Hard verbs are replaced, and "really" goes only where it comes before a verb."""
    subject, verb = chance.choice(["We", "They", "You", "The people"]), chance.choice(list(VERBS))
    rest = f"the {chance.choice(['', 'old ', 'really big '])}{noun}{chance.choice(['', ' now'])}."
    return f"{subject} {chance.choice(['', 'really '])}{verb} {rest}", f"{subject} {VERBS[verb]} {rest}"


@pytest.fixture(scope="module")
def pairs(tmp_path_factory):
    chance, path = random.Random(1), tmp_path_factory.mktemp("toy") / "pairs.tsv"
    nouns = [chance.choice([*NOUNS, "".join(chance.sample("abcdefgklmnop", 7))]) for _ in range(600)]
    path.write_text("".join("\t".join(toy_pair(chance, noun)) + "\n" for noun in nouns))
    return path


@pytest.fixture(scope="module")
def toy(pairs, one_thread):
    folder = pairs.parent / "checkpoint"
    assert main(["editnts", "train", str(pairs), "-o", str(folder), *SMALL, "--epochs", "6", "--dropout", "0.1"]) == 0
    return folder


def decode(folder, lines, tmp_path, *options):
    source, output = tmp_path / "source.txt", tmp_path / "output.txt"
    source.write_text("".join(f"{line}\n" for line in lines))
    assert main(["editnts", "decode", str(source), "--model", str(folder), "-o", str(output), *options]) == 0
    return output.read_text().splitlines()


def test_training_learns_a_toy_edit_task_and_copies_words_that_it_has_never_seen(toy, tmp_path):
    chance = random.Random(2)
    sources, wanted = zip(*(toy_pair(chance, "zeppelin") for _ in range(100)), strict=True)
    assert sum(map(str.__eq__, decode(toy, sources, tmp_path), wanted)) >= 95


def test_a_checkpoint_folder_serves_as_the_engines_model(toy):
    simplifier = Simplifier.load(toy, engine="editnts", level="strong")
    assert simplifier.simplify("They purchase the house.").text == "They buy the house."


def test_biases_move_length_copying_and_new_words(toy, tmp_path, capsys):
    lines = ["We purchase the old house.", "", "They observe the boat now."]

    def measures(*biases):
        assert len(decode(toy, lines, tmp_path, "--biases", *map(str, biases))) == len(lines)
        length, _, copied, new = map(float, re.findall(r"\d+\.\d", capsys.readouterr().err))
        return length, copied, new

    assert measures(0, 100, 0) == (4.0, 100.0, 0.0)
    assert measures(0, 0, 100)[0] < 4.0
    assert measures(100, 0, 0)[2] > measures(0, 0, 0)[2] > 0


def test_a_sentence_gets_the_same_changes_whatever_it_is_batched_with(toy):
    checkpoint, short = load_checkpoint(toy), Sentence("We purchase the boat.")
    [alone] = propose(checkpoint, [short], None)[0]
    [together] = propose(checkpoint, [Sentence("They observe the old table now, " * 9), short], None)[1]
    assert together == alone == (1, 2, ("buy",))


def test_the_loss_weights_each_kind_of_edit(pairs, toy, tmp_path):
    examples = training.Trainer(pairs, tmp_path, Hyperparameters(Sizes(4, 4, 4))).training
    actions = [step.action for example in examples for step in example.program]
    weights = inverse_frequencies(examples)
    assert weights.add * actions.count(Action.ADD) == pytest.approx(actions.count(Action.KEEP), rel=0.01)
    checkpoint = load_checkpoint(toy)
    checkpoint.network.actions.bias.data[Action.DELETE] = -30

    def loss(*weights):
        return weighted_loss(checkpoint.network, checkpoint.vocabulary, examples[:50], ByAction(*weights)).item()

    assert loss(1, 1, 10) > 2 * loss(1, 1, 1) > 4 * loss(1, 10, 1)


def test_batches_hold_every_example_once_and_are_of_like_length(pairs, tmp_path):
    trainer = training.Trainer(pairs, tmp_path, Hyperparameters(Sizes(4, 4, 4)))
    batches = training.length_batches(trainer.training, 8, "seed")
    assert sorted(id(one) for batch in batches for one in batch) == sorted(map(id, trainer.training))
    assert all(max(lengths := [len(one.program) for one in batch]) - min(lengths) <= 2 for batch in batches)
    assert {one.words for one in trainer.training}.isdisjoint(one.words for one in trainer.validation)


def test_an_interrupted_run_resumes_to_the_same_weights(pairs, tmp_path, monkeypatch, capsys):
    def train(name, *options):
        command = ["editnts", "train", str(pairs), "-o", str(tmp_path / name), *SMALL, "--max-pairs", "64"]
        return main([*command, "--epochs", "2", *options])

    def interrupted(self, batch):
        if self.step == 6:
            raise KeyboardInterrupt
        learn(self, batch)

    learn = training.Trainer._learn
    assert train("whole") == train("other", "--seed", "2") == 0
    with monkeypatch.context() as patch:
        patch.setattr(training, "SAVE_SECONDS", 0)
        patch.setattr(training.Trainer, "_learn", interrupted)
        assert train("broken") == 130
    assert train("broken", "--seed", "2") == 2
    assert train("broken") == 0
    messages = capsys.readouterr().err
    assert "other pairs or settings" in messages and "resuming after batch 6" in messages
    whole, broken, other = (
        {file.name: file.read_bytes() for file in (tmp_path / name).iterdir()} for name in ("whole", "broken", "other")
    )
    assert whole == broken
    assert whole["weights.safetensors"] != other["weights.safetensors"]
    assert set(whole) == {"manifest.json", "words.txt", "weights.safetensors"}


def test_pairs_that_teach_nothing_are_refused(tmp_path, capsys):
    (tmp_path / "same.tsv").write_text("We go.\tWe go.\n")
    assert main(["editnts", "train", str(tmp_path / "same.tsv"), "-o", str(tmp_path / "out")]) == 2
    assert "too few usable pairs" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_training_leaves_a_folder_of_other_things_alone(pairs, tmp_path, capsys):
    (tmp_path / "manifest.json").write_text('{"kind": "simplify-smt model"}')
    assert main(["editnts", "train", str(pairs), "-o", str(tmp_path)]) == 2
    assert "name another folder" in capsys.readouterr().err
    assert [file.name for file in tmp_path.iterdir()] == ["manifest.json"]


@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        ("weights.safetensors", lambda data: data[:-10], "is damaged"),
        ("words.txt", lambda data: data + b"extra\n", "is damaged"),
        ("manifest.json", lambda data: b"[]", "is damaged"),
        ("manifest.json", lambda data: json.dumps({**json.loads(data), "format_version": 99}).encode(), "version 99"),
        ("manifest.json", lambda data: b'{"kind": "simplify-smt model"}', "not an EditNTS checkpoint"),
    ],
)
def test_a_checkpoint_that_cannot_be_used_is_named(toy, tmp_path, capsys, name, damage, message):
    folder = shutil.copytree(toy, tmp_path / "copy")
    (folder / name).write_bytes(damage((folder / name).read_bytes()))
    assert main(["editnts", "decode", str(folder / "words.txt"), "--model", str(folder)]) == 2
    error = capsys.readouterr().err
    assert message in error and error.count(str(folder)) == 1
