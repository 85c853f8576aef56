"""Builds a model folder from packs, rules files and a language model."""

import hashlib
import json
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path

from simplify_smt.grammar import features, rules_file
from simplify_smt.grammar.builder import IndexBuilder
from simplify_smt.language_model.scoring import load_scorer
from simplify_smt.model.folder import FORMAT_VERSION, KIND, MANIFEST, UNTUNED, Model, tuned_objectives
from simplify_smt.model.weights import write_weights
from simplify_smt.system.errors import InputError
from simplify_smt.system.files import PathLike, atomic_folder, read_lines
from simplify_smt.system.progress import Report, silent
from simplify_smt.system.version import VERSION

RETIRED = "old-weights"
_OWN_NAMES = {MANIFEST, RETIRED, "index", "weights", "levels", "lm.bin", "lm.arpa", "NOTICE"}


def describe(path: Path) -> dict[str, str]:
    if not path.is_file():
        return {"name": path.name}
    with path.open("rb") as stream:
        return {"name": path.name, "sha256": hashlib.file_digest(stream, "sha256").hexdigest()}


def _files(packs: Iterable[Path]) -> list[Path]:
    """A folder stands for the rules files and gzipped packs in it."""
    files = []
    for pack in packs:
        if not pack.exists():
            raise InputError(f"there is no pack at {pack}")
        found = (
            sorted(path for path in pack.iterdir() if path.suffix.lower() in (rules_file.SUFFIX, ".gz"))
            if pack.is_dir()
            else [pack]
        )
        if not found:
            raise InputError(f"{pack} has no {rules_file.SUFFIX} or .gz files in it")
        files += found
    return list(dict.fromkeys(files))


def _check_replaceable(folder: Path) -> None:
    if not folder.exists():
        return
    names = {path.name for path in folder.iterdir()} if folder.is_dir() else {folder.name}
    if names - _OWN_NAMES or (names and MANIFEST not in names):
        stranger = min(names - _OWN_NAMES or names)
        raise InputError(
            f"building into {folder} would delete {stranger}; name a new folder, or one with only a model in it"
        )


def _untuned_weights(neutral: dict[str, float], counts: dict[str, int]) -> dict[str, float]:
    """Judges a rule by how it differs from the usual one of the model's most trusted origin."""
    offset = sum(weight * neutral.get(name, 0) for name, weight in features.UNTUNED_WEIGHTS.items())
    offset += max((features.UNTUNED_WEIGHTS.get(name, 0) for name in features.ORIGINS if counts[name]), default=0)
    return {**features.UNTUNED_WEIGHTS, "Edits": features.UNTUNED_WEIGHTS["Edits"] - offset}


def build_model(
    packs: Sequence[PathLike],
    folder: PathLike,
    language_model: PathLike | None = None,
    *,
    best: int | None = None,
    only_for: Sequence[PathLike] = (),
    keep_weights: bool = False,
    report: Report = silent,
) -> Model:
    """Keeps the `best` unreviewed rules a source, and those that match the text in `only_for`, if these are given."""
    files, folder = _files(map(Path, packs)), Path(folder)
    _check_replaceable(folder)
    language_model = Path(language_model or Model().language_model)
    order = load_scorer(language_model).order
    with atomic_folder(folder) as fresh:
        (fresh / "index").mkdir()
        builder, shelf = IndexBuilder(fresh / "index", report), rules_file.Shelf()
        for text in only_for:
            builder.keep_only_matches(read_lines(Path(text)))
        for path in files:
            if path.suffix.lower() == rules_file.SUFFIX:
                builder.add_rules(shelf.read(path).rules())
            else:
                builder.add_pack(path)
        index = builder.finish(best)
        with language_model.open("rb") as stream:
            copy = fresh / ("lm.bin" if stream.read(7) == b"mmap lm" else "lm.arpa")
        shutil.copyfile(language_model, copy)
        for name in (RETIRED, "weights", "levels") if keep_weights else (RETIRED,):
            if (folder / name).is_dir():
                shutil.copytree(folder / name, fresh / name)
        if tuned_objectives(folder) and not keep_weights:
            shutil.copytree(folder / "weights", fresh / RETIRED, dirs_exist_ok=True)
        for notice in (language_model.with_name("NOTICE"), folder / "NOTICE"):
            if notice.is_file():
                shutil.copyfile(notice, fresh / "NOTICE")
        write_weights(fresh / "weights" / f"{UNTUNED}.txt", _untuned_weights(index["features"], index["counts"]))
        manifest = {
            "kind": KIND,
            "format_version": FORMAT_VERSION,
            "written_by": VERSION,
            "sources": [describe(path) for path in files],
            "language_model": {
                **describe(language_model),
                "file": copy.name,
                "order": order,
                "bytes": copy.stat().st_size,
            },
            **index,
        }
        (fresh / MANIFEST).write_text(json.dumps(manifest, indent=1) + "\n", encoding="utf-8")
    return Model(folder)
