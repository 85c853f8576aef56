"""Puts a comparison's tables, pictures and sentence diffs on one page that needs no other file."""

import base64
import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from html import escape
from typing import TYPE_CHECKING

from simplify_smt.model import Model
from simplify_smt.workbench import pictures, strength
from simplify_smt.workbench.comparison import Comparison
from simplify_smt.workbench.tables import Table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_WORD = re.compile(r"(?:\w+|\S)\s*")
_HEAD = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Systems compared</title>
<style>
body { font: 15px/1.5 system-ui, sans-serif; color: #222; background: #fff; max-width: 66em; margin: 2em auto; }
table { border-collapse: collapse; margin: 1em 0; font-variant-numeric: tabular-nums; }
caption { caption-side: bottom; text-align: left; color: #555; padding-top: .5em; }
th, td { padding: .2em .7em; border-bottom: 1px solid #ddd; text-align: right; vertical-align: top; white-space: pre; }
th:first-child, .sentence td:last-child, .sentence th:last-child { text-align: left; }
.sentence td:last-child { white-space: normal; width: 100%; }
img { max-width: 100%; margin: 1em 0; display: block; }
code { overflow-wrap: anywhere; }
del { background: #fdd; color: #822; }
ins { background: #dfd; color: #141; }
</style>
</head>
<body>
<h1>Systems compared</h1>"""


def figures(
    comparison: Comparison, model: Model | None = None, objective: str | None = None, tokenize: str = "13a"
) -> list["Figure"]:
    """The systems' scores, and with a model also its strengths, its weights and its tuning curve."""
    systems, corpus = comparison.systems, comparison.corpus
    intervals = [pictures.sari_intervals(systems)] if systems[0].intervals else []
    if model is None:
        return [*intervals, pictures.sari_against_bleu(systems)]
    name = model.resolve_objective(objective)
    sweep, levels = (
        strength.sweep(model, corpus, name, tokenize=tokenize),
        strength.levels(model, corpus, name, tokenize),
    )
    return [
        *intervals,
        pictures.sari_against_bleu(systems, sweep, levels),
        *([pictures.tuning_curve(pictures.read_curve(model, name), name)] if name in model.objectives else []),
        pictures.learned_weights(model.weights(name), name),
    ]


def page(comparison: Comparison, tables: Sequence[Table], drawn: Sequence["Figure"] = ()) -> str:
    parts = [
        _HEAD,
        *(table.html() for table in tables),
        f"<p>Signature: <code>{escape(comparison.signature)}</code></p>",
        *map(_image, drawn),
        "<h2>Sentences</h2>",
        *(_sentence(comparison, number) for number in range(len(comparison.corpus.sources))),
        "</body>\n</html>",
    ]
    return "\n".join(parts)


def _image(figure: "Figure") -> str:
    data = base64.b64encode(pictures.render(figure, "svg")).decode()
    return f'<img alt="{escape(figure.axes[0].get_title())}" src="data:image/svg+xml;base64,{data}">'


def _sentence(comparison: Comparison, number: int) -> str:
    source = comparison.corpus.sources[number]
    rows = "\n".join(
        f'<tr><th scope="row">{escape(system.name)}</th><td>{system.sentences[number]["sari"]:.1f}</td>'
        f"<td>{''.join(_diff(source, system.outputs[number]))}</td></tr>"
        for system in comparison.systems
    )
    references = "".join(f"<li>{escape(text)}</li>" for text in comparison.corpus.references_of(number))
    return (
        f'<h3 id="s{number + 1}">{number + 1}. {escape(source)}</h3>\n<table class="sentence">'
        f"<tr><th>system</th><th>SARI</th><th>changes</th></tr>\n{rows}</table>\n"
        f"<details><summary>References</summary><ul>{references}</ul></details>"
    )


def _diff(source: str, output: str) -> Iterator[str]:
    """Case and the spaces round punctuation are not changes, since many systems write lower-cased tokens."""
    before, after = _WORD.findall(source), _WORD.findall(output)
    old_keys, new_keys = ([word.strip().lower() for word in words] for words in (before, after))
    matcher = SequenceMatcher(None, old_keys, new_keys)
    for kind, start, end, new_start, new_end in matcher.get_opcodes():
        old, new = escape("".join(before[start:end])), escape("".join(after[new_start:new_end]))
        if kind == "equal":
            yield new
        else:
            yield (f"<del>{old}</del>" if old else "") + (f"<ins>{new}</ins>" if new else "")
