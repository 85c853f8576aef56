"""Opens a model folder, and stores the results of tuning in it."""

import json
import math
import os
import re
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from simplify_smt.decoder.decoder import Decoder, Weights
from simplify_smt.decoder.guarded import GuardedDecoder
from simplify_smt.decoder.levels import TUNED_LEVELS, UNCALIBRATED, Level, with_thorough
from simplify_smt.grammar.index import Index
from simplify_smt.grammar.rule import Kind
from simplify_smt.language_model._scorer import Scorer
from simplify_smt.language_model.scoring import load_scorer
from simplify_smt.model.weights import read_weights, write_weights
from simplify_smt.system.errors import InputError, ModelError
from simplify_smt.system.files import write_data

STARTER = Path(__file__).parent.parent / "starter"
MANIFEST = "manifest.json"
KIND = "simplify-smt model"
FORMAT_VERSION = 2
UNTUNED = "untuned"
_DAMAGE = (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError, OverflowError)


def _read_manifest(path: Path) -> dict[str, Any]:
    if path == STARTER and not ((path / MANIFEST).is_file() and (path / "index").is_dir()):
        raise ModelError(
            f"the built-in model in {path} has no rule index; "
            "in the project's folder, run `make starter TUNE=no`, or `pip install .` again"
        )
    if not (path / MANIFEST).is_file():
        cause = f"it has no {MANIFEST}" if path.exists() else "it does not exist"
        raise ModelError(f"{path} is not a model folder: {cause}; make one with `simplify-smt model build`")
    try:
        manifest: dict[str, Any] = json.loads((path / MANIFEST).read_bytes())
        kind, version = manifest["kind"], manifest["format_version"]
        if kind == KIND and version <= FORMAT_VERSION:
            counts, lm = manifest["counts"], manifest["language_model"]
            manifest["features"] = {name: float(value) for name, value in manifest["features"].items()}
            manifest["counts"] = {name: int(counts[name]) for name in ("rules", "unreviewed", *counts)}
            manifest["sources"] = [{**source, "name": str(source["name"])} for source in manifest["sources"]]
            manifest["language_model"] = {**lm, "file": Path(lm["file"]).name, "bytes": int(lm["bytes"])}
            if not all(map(math.isfinite, manifest["features"].values())):
                raise ValueError("a feature's neutral value is not a number")
    except _DAMAGE as error:
        raise ModelError(f"{path / MANIFEST} is damaged ({error}); build the model again") from None
    if kind != KIND:
        raise ModelError(f"{path} holds a {kind}, not a {KIND}")
    if version > FORMAT_VERSION:
        raise ModelError(
            f"{path} has format version {version} and this release reads up to {FORMAT_VERSION}; upgrade simplify-smt"
        )
    return manifest


def tuned_objectives(folder: Path) -> list[str]:
    return sorted(path.stem for path in (folder / "weights").glob("*.txt") if path.stem != UNTUNED)


class Model:
    """A model folder, or the built-in starter model. Its large parts are mapped when they are first used."""

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.path = STARTER if path is None else Path(path)
        self._named = path is not None
        self.manifest = _read_manifest(self.path)

    @cached_property
    def index(self) -> Index:
        return Index(
            self.path / "index",
            self.manifest["features"],
            reference_counts=bool(self.manifest["counts"].get("FromReferences")),
        )

    @property
    def language_model(self) -> Path:
        name: str = self.manifest["language_model"]["file"]
        return self.path / name

    @cached_property
    def scorer(self) -> Scorer:
        path = self.language_model
        if path.is_file() and path.stat().st_size != self.manifest["language_model"]["bytes"]:
            raise ModelError(f"{path} is not the file that the model was built with; build the model again")
        return load_scorer(path)

    @property
    def objectives(self) -> list[str]:
        """The objectives that the model has been tuned to."""
        return tuned_objectives(self.path)

    def resolve_objective(self, objective: str | None) -> str:
        """By default SARI, else whatever the model has been tuned to, else its untuned weights."""
        tuned = self.objectives
        if objective is None:
            return "sari" if "sari" in tuned else [*tuned, UNTUNED][0]
        if objective not in (*tuned, UNTUNED):
            raise ModelError(
                f'{self.path} has no weights for "{objective}" (it has: {", ".join([*tuned, UNTUNED])}); '
                "tune it to that objective first"
            )
        return objective

    def weights(self, objective: str | None = None) -> dict[str, float]:
        path = self.path / "weights" / f"{self.resolve_objective(objective)}.txt"
        if not path.is_file():
            raise ModelError(f"{path} is missing; build the model again")
        return read_weights(path)

    def levels(self, objective: str | None = None) -> dict[str, Level]:
        path = self.path / "levels" / f"{self.resolve_objective(objective)}.json"
        if not path.exists():
            return dict(UNCALIBRATED)
        try:
            stored = json.loads(path.read_bytes())
            levels = {
                name: Level(
                    frozenset(Kind[kind.upper()] for kind in stored[name]["kinds"]), float(stored[name]["bias"])
                )
                for name in TUNED_LEVELS
            }
            if not all(abs(level.bias) < 1e12 for level in levels.values()):
                raise ValueError("a bias is not a number")
        except _DAMAGE as error:
            raise ModelError(f"{path} is damaged ({error}); tune the model again") from None
        return with_thorough(levels)

    def forecast_path(self, objective: str | None = None) -> Path:
        """Where an objective's forecast is, if it has one. It lies beside the weights, and goes where they go."""
        return self._forecast_path(self.resolve_objective(objective))

    def _forecast_path(self, objective: str) -> Path:
        return self.path / "weights" / f"{objective}.forecast.npz"

    def check_writable(self, objective: str) -> None:
        if not re.fullmatch(r"[\w-]+", objective) or objective == UNTUNED:
            raise InputError(f'"{objective}" cannot name an objective; use letters, digits and hyphens')
        if not self._named or not os.access(self.path, os.W_OK):
            raise InputError(f"{self.path} is built in or read-only; copy it and tune the copy")

    def save_tuning(self, objective: str, weights: Weights, levels: Mapping[str, Level], curve: list[float]) -> None:
        self.check_writable(objective)
        stored: dict[str, Any] = {
            name: {"kinds": [kind.name.lower() for kind in sorted(level.kinds - {Kind.THOROUGH})], "bias": level.bias}
            for name, level in levels.items()
            if name in TUNED_LEVELS
        }
        with write_data(self.path / "levels" / f"{objective}.json") as stream:
            print(json.dumps({**stored, "curve": [round(score, 3) for score in curve]}, indent=1), file=stream)
            write_weights(self.path / "weights" / f"{objective}.txt", weights)
        self._forecast_path(objective).unlink(missing_ok=True)

    def decoder(
        self, objective: str | None = None, *, weights: Weights | None = None, beam: int | None = None
    ) -> Decoder:
        """The paper's unguarded system, with an objective's weights or with those given."""
        return Decoder(self.index, self.scorer, self.weights(objective) if weights is None else weights, beam)

    @cached_property
    def _starters_index(self) -> Index:
        """Calibration makes dozens of decoders, and each would otherwise parse the same rules again."""
        return Model().index

    def guarded_decoder(
        self, weights: Weights, levels: Mapping[str, Level], level: str, users: Index | None = None, **options: Any
    ) -> GuardedDecoder:
        """A model that was built from packs alone borrows the starter's reviewed rules."""
        counts = self.manifest["counts"]
        indexes = [self.index] if counts["rules"] > counts["unreviewed"] else [self.index, self._starters_index]
        return GuardedDecoder(indexes, self.scorer, weights, levels, level, users, **options)
