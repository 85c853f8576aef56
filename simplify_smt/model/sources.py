"""Finds the rules files that the built-in model is made from."""

import atexit
import functools
import json
import lzma
import shutil
import tempfile
from pathlib import Path

from simplify_smt.grammar.rules_file import SUFFIX
from simplify_smt.model.building import describe
from simplify_smt.model.folder import STARTER, Model

PACKED_RULES = "files.json.xz"


def grammar_folder() -> Path:
    """A checkout has it beside the package, and an installed package has a compressed copy."""
    checkout = STARTER.parents[1] / "rules"
    is_checkout = checkout.with_name("setup.cfg").is_file() and checkout.is_dir()
    return checkout if is_checkout else unpacked_rules(STARTER / "rules" / PACKED_RULES)


def pack_rules(folder: Path, packed: Path) -> None:
    """Each file comes back byte for byte, since the manifest has its hash."""
    files = {path.name: path.read_bytes().decode() for path in sorted(folder.glob(f"*{SUFFIX}"))}
    packed.write_bytes(lzma.compress(json.dumps(files).encode()))


@functools.cache
def unpacked_rules(packed: Path) -> Path:
    """A folder that lasts as long as the process."""
    folder = Path(tempfile.mkdtemp(prefix="simplify-smt-rules-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    for name, text in json.loads(lzma.decompress(packed.read_bytes())).items():
        (folder / name).write_bytes(text.encode())
    return folder


def built_from(model: Model, path: Path) -> bool:
    """Whether the file went into the model just as it now stands."""
    return path.is_file() and describe(path) in model.manifest["sources"]
