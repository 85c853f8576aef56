"""Puts together the engine that a user's settings describe."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from simplify_smt.decisions.homes import with_chosen_wordings
from simplify_smt.decisions.refusals import Decisions, read_decisions
from simplify_smt.decoder.guarded import GuardedDecoder
from simplify_smt.decoder.levels import DEFAULT_LEVEL, LEVELS
from simplify_smt.engines.disabling import known_names
from simplify_smt.english.glossary import Entry
from simplify_smt.english.spelling import AUTO, SPELLINGS
from simplify_smt.grammar.house_style import HouseStyle
from simplify_smt.grammar.index import Index
from simplify_smt.grammar.rule import Rule
from simplify_smt.model import Model
from simplify_smt.system.errors import InputError, InputWarning
from simplify_smt.system.extras import require
from simplify_smt.system.files import PathLike
from simplify_smt.text._tokens import Sentence
from simplify_smt.text.findings import ADVICE_KINDS, Finding

if TYPE_CHECKING:
    from simplify_smt.engines.rewriter.settings import Rewriting

DEFAULT_TARGET_GRADE = 8.0
EXPLAINING_LEVEL = "thorough"
_NO_STYLE, _NO_DECISIONS = HouseStyle(), Decisions()
Engine = Callable[[Iterable[Sentence]], Iterator[list[Finding]]]
"""Yields the findings for each sentence. It may read ahead, to work in batches."""


@dataclass(frozen=True)
class Setup:
    """All that another process needs in order to simplify the same way.

    Each default is a plain value, not a factory, so that an older pickle finds on the class the fields that it lacks.
    """

    model: Path | None = None
    level: str = DEFAULT_LEVEL
    objective: str | None = None
    own_rules: tuple[Rule, ...] = ()
    """The user's rules, and one for each term to keep."""
    context_model: str | None = None
    engine: str = "smt"
    max_words: int | None = None
    """A sentence of more words gets advice. With 0 none does."""
    disable: tuple[str, ...] = ()
    """The names of rules to turn off, in lower case."""
    spelling: str = AUTO
    rewriting: "Rewriting | None" = None
    advice: tuple[str, ...] = ()
    """The kinds that were asked for."""
    house_style: HouseStyle = _NO_STYLE
    target_grade: float = DEFAULT_TARGET_GRADE
    max_grade: float | None = None
    """A document above it fails a check."""
    decisions: Decisions = _NO_DECISIONS
    glossary: tuple[Entry, ...] = ()
    """The user's own entries."""

    @property
    def reads_whole(self) -> bool:
        """Whether a long text must be seen all at once."""
        return bool(self.advice) or self.decisions.name_places

    @cached_property
    def kept_terms(self) -> dict[str, list[tuple[int, tuple[str, ...]]]]:
        """For each word of the terms that the user keeps, those terms and its place in each."""
        found: dict[str, list[tuple[int, tuple[str, ...]]]] = {}
        for rule in self.own_rules:
            for place, word in enumerate(rule.source) if rule.source == rule.target else ():
                found.setdefault(word, []).append((place, rule.source))
        return found

    @classmethod
    def of(
        cls,
        model: PathLike | None,
        level: str,
        objective: str | None,
        keep: Iterable[str],
        rules: PathLike | Iterable[PathLike],
        context_model: PathLike | None = None,
        engine: str = "smt",
        *,
        max_words: int | None = None,
        disable: Iterable[str] = (),
        spelling: str = AUTO,
        rewriting: "Rewriting | None" = None,
        advice: Iterable[str] | None = None,
        decisions: PathLike | None = None,
        glossary: PathLike | Iterable[PathLike] | None = None,
    ) -> "Setup":
        named = ("level", level, LEVELS), ("engine", engine, ENGINES), ("spelling", spelling, SPELLINGS)
        for what, value, choices in named:
            if value not in choices:
                raise InputError(f'there is no {what} "{value}"; choose from {", ".join(choices)}')
        if context_model is not None and (level == "light" or engine != "smt"):
            raise InputError("the context check works with the smt engine, at standard, thorough or strong")
        if isinstance(keep, os.PathLike):
            raise InputError(
                f"keep takes the terms themselves, such as Path({os.fspath(keep)!r}).read_text().splitlines()"
            )
        terms = [keep] if isinstance(keep, str) else list(keep)
        files = [rules] if isinstance(rules, str | os.PathLike) else list(rules)
        if not isinstance(decisions, str | os.PathLike | None):
            raise InputError("decisions takes the path of a file")
        decided = read_decisions(Path(decisions)) if decisions else Decisions()
        files = [*with_chosen_wordings(map(Path, files), Path(decisions))] if decisions else files
        own, style = tuple[Rule, ...](), HouseStyle()
        if terms or files:
            from simplify_smt.engines.dead_rules import read_own_rules
            from simplify_smt.grammar.rules_file import keep_rules

            written, style = read_own_rules([Path(file) for file in files])
            own = (*keep_rules(terms), *written)
        context = None if context_model is None else os.fspath(context_model)
        folder = None if model is None else Path(model)
        entries = _own_entries(glossary) if glossary else ()
        names = known_names(disable, folder if engine == "smt" else None, (*own, *style.rules), entries)
        kinds = advice_kinds(() if advice is None else advice)
        if entries and level != EXPLAINING_LEVEL and "hard-word" not in kinds:
            message = f"the glossary does nothing at {level}: terms are explained at the level {EXPLAINING_LEVEL}"
            warnings.warn(message, InputWarning, stacklevel=3)
        setup = cls(folder, level, objective, own, context, engine, max_words, names, spelling, rewriting, kinds, style)
        return replace(setup, decisions=decided, glossary=entries)


def _own_entries(given: PathLike | Iterable[PathLike]) -> tuple[Entry, ...]:
    from simplify_smt.engines.glossary.reading import read_glossary

    files = [given] if isinstance(given, str | os.PathLike) or not isinstance(given, Iterable) else list(given)
    if not all(isinstance(file, str | os.PathLike) for file in files) or isinstance(given, dict):
        raise InputError("glossary takes the path of a CSV or TSV file, or a list of them")
    return tuple(entry for file in files for entry in read_glossary(Path(file)))


def advice_kinds(names: Iterable[str]) -> tuple[str, ...]:
    """Takes "all", "none" or kinds, in one text with commas or in several."""
    texts = list(names) if isinstance(names, Iterable) and not isinstance(names, str) else [names]
    if not all(isinstance(text, str) for text in texts):
        raise InputError('advice takes "all" or the names of kinds, such as "passive"')
    asked = set()
    for name in ",".join(texts).replace(",", " ").split():
        kind = name.lower().replace("_", "-").removesuffix("s")
        if kind not in ("all", "none", *ADVICE_KINDS):
            raise InputError(f'there is no kind of advice "{name}"; choose from all, {", ".join(ADVICE_KINDS)}')
        asked.add(kind)
    return tuple(kind for kind in ADVICE_KINDS if asked & {kind, "all"})


def load_decoder(setup: Setup, *, explains: bool = False) -> GuardedDecoder:
    model = Model(setup.model)
    return model.guarded_decoder(
        model.weights(setup.objective),
        model.levels(setup.objective),
        setup.level,
        Index.of_rules(setup.own_rules) if setup.own_rules else None,
        explains=explains,
        disabled=setup.disable,
        checks_context=setup.context_model is not None,
    )


def _smt(setup: Setup) -> Engine:
    decoder = load_decoder(setup)
    if setup.context_model is not None:
        for module in ("torch", "transformers"):
            require("context", module)
        from simplify_smt.engines.context.check import ContextCheck

        return ContextCheck(decoder, setup.context_model)
    return decoder.all_findings


def _editnts(setup: Setup) -> Engine:
    require("editnts", "torch")
    from simplify_smt.engines.editnts.engine import load_editnts

    return load_editnts(setup.model, setup.level, setup.own_rules, setup.disable)


_LOADERS = {"smt": _smt, "editnts": _editnts}
ENGINES = tuple(_LOADERS)


def load_engine(setup: Setup) -> Engine:
    return _LOADERS[setup.engine](setup)
