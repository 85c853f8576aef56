"""Draws tuning curves, weights, and systems' scores. It needs the plots extra."""

import io
import json
import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from simplify_smt.errors import InputError, ModelError
from simplify_smt.extras import require
from simplify_smt.model import Model
from simplify_smt.workbench.comparison import System

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.transforms import Bbox

# Without their dates, the same picture is the same file.
_METADATA: dict[str, dict[str, None]] = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}
FILE_TYPES = tuple(_METADATA)
_BLUE, _ORANGE, _GREY = "#0072b2", "#d55e00", "#555555"
_OBJECTIVES = {"sari": "SARI (mean of sentence and corpus)", "bleu": "BLEU", "fkbleu": "FKBLEU"}
_LABEL_PLACES = [(6, 3), (6, -9), (-6, 3), (-6, -9), (6, 13), (-6, 13), (6, -19), (-6, -19)]


def read_curve(model: Model, objective: str) -> list[float]:
    """The objective's score on the tuning set after each iteration."""
    path = model.path / "levels" / f"{objective}.json"
    if not path.is_file():
        raise InputError(f"{model.path} has no tuning curve; tune it with `simplify-smt tune` first")
    try:
        curve = [float(score) for score in json.loads(path.read_bytes())["curve"]]
    except (ValueError, KeyError, TypeError, RecursionError, OverflowError):
        curve = []
    if not curve or not all(map(math.isfinite, curve)):
        raise ModelError(f"{path} has no usable tuning curve; tune the model again")
    return curve


def tuning_curve(curve: Sequence[float], objective: str) -> "Figure":
    figure, axes = _figure("Tuning curve", "iteration (0 is untuned)", _OBJECTIVES.get(objective, objective))
    best = max(range(len(curve)), key=curve.__getitem__)
    axes.plot(curve, "o-", color=_BLUE, label="on the tuning set")
    axes.plot(best, curve[best], "*", color=_ORANGE, markersize=15, label=f"kept: {curve[best]:.2f}")
    axes.locator_params(axis="x", integer=True)
    axes.legend(loc="lower right")
    return figure


def learned_weights(weights: Mapping[str, float], objective: str) -> "Figure":
    names = sorted((name for name in weights if weights[name]), key=weights.__getitem__)
    figure, axes = _figure(f"Weights: {objective}", "weight, on each feature's own scale", "", 1.5 + 0.18 * len(names))
    bars = axes.barh(names, [weights[n] for n in names], color=[_BLUE if weights[n] > 0 else _ORANGE for n in names])
    axes.bar_label(bars, fmt="%.2g", padding=3, fontsize=7)
    axes.tick_params(axis="y", labelsize=8, length=0)
    axes.grid(False, axis="y")
    axes.margins(x=0.12, y=0.01)
    return figure


def sari_against_bleu(
    systems: Sequence[System], sweep: Sequence[System] = (), levels: Sequence[System] = ()
) -> "Figure":
    """Other systems are points. A model's sweep of biases and its levels are lines."""
    figure, axes = _figure("SARI against BLEU", "BLEU", "SARI, corpus", 5.5)
    series = [
        (systems, "D", _GREY, "systems"),
        (levels, "s--", _ORANGE, "simplify, by level"),
        (sweep, "o-", _BLUE, "decode, by bias on Edits"),
    ]
    for group, style, colour, label in series:
        if group:
            axes.plot(*zip(*map(_point, group), strict=True), style, color=colour, markersize=5, label=label)
    axes.margins(0.12)
    if sweep or levels:
        axes.legend(loc="lower left")
    _label_points(figure, axes, [(system, colour) for group, _, colour, _ in series for system in group])
    return figure


def sari_intervals(systems: Sequence[System]) -> "Figure":
    figure, axes = _figure("Corpus SARI with 95% intervals", "SARI, corpus", "", 1.5 + 0.3 * len(systems))
    for row, system in enumerate(systems):
        axes.plot(system.intervals["sari_corpus"], [row, row], color=_BLUE)
        axes.plot(system.scores["sari_corpus"], row, "o", color=_BLUE)
    axes.set_yticks(range(len(systems)), [_short(system.name) for system in systems], parse_math=False)
    axes.set_ylim(len(systems) - 0.5, -0.5)
    return figure


def render(figure: "Figure", file_type: str) -> bytes:
    stream = io.BytesIO()
    with require("plots", "matplotlib").rc_context({"svg.hashsalt": "simplify-smt"}):
        figure.savefig(stream, format=file_type, dpi=150, metadata=_METADATA[file_type])
    return stream.getvalue()


def _figure(title: str, x_label: str, y_label: str, height: float = 4.5) -> tuple["Figure", "Axes"]:
    figure: Figure = require("plots", "matplotlib.figure").Figure(figsize=(7.5, height), layout="constrained")
    axes = figure.add_subplot(title=title, xlabel=x_label, ylabel=y_label, axisbelow=True)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color="#e5e5e5")
    return figure, axes


def _point(system: System) -> tuple[float, float]:
    return system.scores["bleu"], system.scores["sari_corpus"]


def _short(name: str) -> str:
    return name if len(name) <= 30 else f"…{name[-29:]}"


def _label_points(figure: "Figure", axes: "Axes", points: Sequence[tuple[System, str]]) -> None:
    """Puts each name where it covers the fewest points and earlier names."""
    figure.draw_without_rendering()
    box = require("plots", "matplotlib.transforms").Bbox
    taken: list[Bbox] = [box([axes.transData.transform(_point(system))] * 2).padded(4) for system, _ in points]
    for system, colour in points:
        label = axes.annotate(
            _short(system.name), _point(system), (0, 0), textcoords="offset points", color=colour, parse_math=False
        )
        label.set(fontsize=8, in_layout=False)
        overlaps = {}
        for place in _LABEL_PLACES:
            label.set(position=place, horizontalalignment="left" if place[0] > 0 else "right")
            overlaps[place] = label.get_window_extent().count_overlaps(taken)
        best = min(overlaps, key=overlaps.__getitem__)
        label.set(position=best, horizontalalignment="left" if best[0] > 0 else "right")
        taken.append(label.get_window_extent())
