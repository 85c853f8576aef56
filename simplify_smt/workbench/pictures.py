"""Draws tuning curves, weights, and systems' scores. It needs the plots extra."""

import io
import json
import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from simplify_smt.model import Model
from simplify_smt.system.errors import InputError, ModelError
from simplify_smt.system.extras import require
from simplify_smt.workbench.comparison import System

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.text import Text
    from matplotlib.transforms import Bbox

# Without their dates, the same picture is the same file.
_METADATA: dict[str, dict[str, None]] = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}
FILE_TYPES = tuple(_METADATA)
_BLUE, _ORANGE, _GREY = "#0072b2", "#d55e00", "#555555"
_OBJECTIVES = {"sari": "SARI (3/4 corpus, 1/4 sentence)", "bleu": "BLEU", "fkbleu": "FKBLEU"}
_LABEL_PLACES = [(6, -3), (-6, -3), (0, 6), (0, -12), (5, 5), (-5, 5), (5, -11), (-5, -11), (0, 16), (0, -22)]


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
    """Systems and a model's levels are points, and its sweep of biases is a line."""
    figure, axes = _figure("SARI against BLEU", "BLEU", "SARI, corpus", 5.5)
    series = [
        (systems, "D", _GREY, "systems"),
        (levels, "s", _ORANGE, "simplify, by level"),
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
    """Puts each name inside the frame, where it is clear of other points, of earlier names and of lines."""
    figure.draw_without_rendering()
    box = require("plots", "matplotlib.transforms").Bbox
    marks = [box([axes.transData.transform(_point(system))] * 2).padded(9) for system, _ in points]
    lines = [axes.transData.transform_path(line.get_path()) for line in axes.lines if line.get_linestyle() == "-"]
    names: list[Bbox] = []
    for at, (system, colour) in enumerate(points):
        label = axes.annotate(_short(system.name), _point(system), (0, 0), textcoords="offset points", color=colour)
        label.set(fontsize=8, in_layout=False, parse_math=False)
        costs = {}
        for place in _LABEL_PLACES:
            extent = _place(label, place)
            costs[place] = (
                not all(axes.bbox.contains(*corner) for corner in extent.corners()),
                extent.count_overlaps([*marks[:at], *marks[at + 1 :], *names]),
                any(line.intersects_bbox(extent, filled=False) for line in lines),
            )
        names.append(_place(label, min(costs, key=costs.__getitem__)))


def _place(label: "Text", offset: tuple[int, int]) -> "Bbox":
    label.set(position=offset, horizontalalignment="left" if offset[0] > 0 else "right" if offset[0] else "center")
    return label.get_window_extent()
