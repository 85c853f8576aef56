"""Checks the names of the rules that a user turns off."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from simplify_smt.decoder.reasons import name_of
from simplify_smt.engines.structure.lexicon import reasons
from simplify_smt.english import glossary
from simplify_smt.grammar.rule import Rule
from simplify_smt.model import Model
from simplify_smt.system.errors import InputError

NETWORK_NAMES = "editnts.deletion", "editnts.rewording"
"""The network's own changes are in no index, so they share these names."""


def known_names(
    names: Iterable[str], model: Path | None, own_rules: Sequence[Rule], own_entries: tuple[glossary.Entry, ...] = ()
) -> tuple[str, ...]:
    """The names in lower case. The built-in ones always count, so that one settings file serves every model."""
    given = [names] if isinstance(names, str) else list(names)
    if not given:
        return ()
    if not all(isinstance(name, str) for name in given):
        raise InputError('disable takes the names of rules, such as "prior-to.before"')
    known = {*NETWORK_NAMES, *reasons(), *map(name_of, own_rules)}
    if any(glossary.NAME in name.lower() for name in given):
        known |= {glossary.NAME, *(entry.name for entry in glossary.load_glossary(own_entries).entries)}
    indexes = [Model(path).index for path in dict.fromkeys([model, None])]
    # A finding that several rules made together has their names joined by "+".
    parts = [part.strip() for name in given for part in name.split("+")]
    for name in parts:
        if name.lower() not in known and not any(index.named(name.lower()) for index in indexes):
            raise InputError(
                f'there is no rule "{name}" to disable; `simplify-smt rules lookup PHRASE` shows the names of '
                "a phrase's rules, such as prior-to.before"
            )
    return tuple(sorted(set(map(str.lower, parts))))
