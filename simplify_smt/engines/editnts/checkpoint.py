"""A trained network as a folder: a versioned manifest, a list of words, and weights as safetensors."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

from safetensors import SafetensorError
from safetensors.torch import load_file, save

from simplify_smt.engines.editnts.network import Network
from simplify_smt.engines.editnts.settings import ByAction, Sizes
from simplify_smt.engines.editnts.vocabulary import Vocabulary
from simplify_smt.system.errors import InputError, ModelError
from simplify_smt.system.files import atomic_write, write_data

SHIPPED = Path(__file__).parent / "checkpoint"
KIND, FORMAT_VERSION = "simplify-smt editnts", 1
MANIFEST, WORDS, WEIGHTS = "manifest.json", "words.txt", "weights.safetensors"
UNFINISHED = "unfinished.safetensors"


@dataclass(frozen=True)
class Checkpoint:
    network: Network
    vocabulary: Vocabulary
    loss_weights: ByAction


def save_checkpoint(folder: Path, checkpoint: Checkpoint, training: Mapping[str, object]) -> None:
    manifest = {
        "kind": KIND,
        "format_version": FORMAT_VERSION,
        "sizes": asdict(checkpoint.network.sizes),
        "addable": checkpoint.vocabulary.addable,
        "loss_weights": checkpoint.loss_weights._asdict(),
        "training": training,
    }
    with atomic_write(folder / WEIGHTS) as stream:
        stream.write(save({name: values.half() for name, values in checkpoint.network.state_dict().items()}))
    with write_data(folder / WORDS) as text:
        text.writelines(f"{word}\n" for word in checkpoint.vocabulary.words)
    with write_data(folder / MANIFEST) as text:
        text.write(json.dumps(manifest, indent=2) + "\n")


def check_replaceable(folder: Path) -> None:
    """Only a checkpoint's files may be written over."""
    if (folder / MANIFEST).exists():
        ours = json.dumps(KIND).encode() in (folder / MANIFEST).read_bytes()
    else:
        ours = (folder / UNFINISHED).exists() or not any((folder / name).exists() for name in (WORDS, WEIGHTS))
    if not ours or folder.is_file():
        raise InputError(f"{folder} holds something other than an EditNTS checkpoint; name another folder")


def load_checkpoint(folder: Path | None) -> Checkpoint:
    """None is the checkpoint that ships."""
    folder = folder or SHIPPED
    if not (folder / MANIFEST).is_file():
        raise ModelError(f"{folder} has no {MANIFEST}; name a folder that `simplify-smt editnts train` made")
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest.get("kind") != KIND:
            raise ModelError(f"{folder} is not an EditNTS checkpoint; make one with `simplify-smt editnts train`")
        if (version := manifest["format_version"]) > FORMAT_VERSION:
            raise ModelError(
                f"{folder} has format version {version} and this release reads up to {FORMAT_VERSION}; "
                "upgrade simplify-smt"
            )
        vocabulary = Vocabulary((folder / WORDS).read_text("utf-8-sig").split(), manifest["addable"])
        network = Network(Sizes(**manifest["sizes"]), vocabulary)
        network.load_state_dict(load_file(folder / WEIGHTS))
        return Checkpoint(network.eval(), vocabulary, ByAction(**manifest["loss_weights"]))
    except ModelError:
        raise
    except (OSError, ValueError, KeyError, TypeError, AttributeError, RuntimeError, SafetensorError) as error:
        cause = str(error).partition("\n")[0].rstrip(":")
        raise ModelError(f"the checkpoint in {folder} is damaged ({cause}); copy or train it again") from None
