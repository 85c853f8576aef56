"""Builds the parts of the starter model that come from rules/. Installing runs this; nothing else writes there."""

import gc
import shutil
import sys
import tempfile
from pathlib import Path

from simplify_smt.model.building import build_model
from simplify_smt.model.folder import MANIFEST, STARTER, UNTUNED
from simplify_smt.model.sources import PACKED_RULES, pack_rules
from simplify_smt.system.errors import InputError


def build_starter(rules: Path, folder: Path = STARTER) -> None:
    """Leaves the language model and the tuned weights alone, and changes nothing if a rule is faulty."""
    with tempfile.TemporaryDirectory() as scratch:
        built = build_model([rules], Path(scratch, "model"), folder / "lm.bin").path
        (built / "rules").mkdir()
        pack_rules(rules, built / "rules" / PACKED_RULES)
        # The manifest goes first and comes back last, so a build that is cut short counts as none.
        (folder / MANIFEST).unlink(missing_ok=True)
        for name in ("index", "rules"):
            shutil.rmtree(folder / name, ignore_errors=True)
            shutil.copytree(built / name, folder / name)
        for name in (f"weights/{UNTUNED}.txt", MANIFEST):
            shutil.copyfile(built / name, folder / name)


if __name__ == "__main__":
    # The rules are many small objects that all last to the end, so looking for garbage among them is wasted.
    gc.disable()
    try:
        build_starter(Path(sys.argv[1]))
    except InputError as error:
        sys.exit(f"error: {error}")
