"""What the project's decisions and a document's own comments rule out in it."""

from collections.abc import Iterator
from functools import lru_cache

from simplify_smt.decisions.matching import ProjectRefusals, is_refused_at, spots
from simplify_smt.decisions.refusals import Decisions
from simplify_smt.decisions.switches import SwitchedOff
from simplify_smt.documents.document import Document
from simplify_smt.documents.parts import Place
from simplify_smt.documents.remarks import Remarks
from simplify_smt.engines.disabling import known_names
from simplify_smt.engines.setup import Setup
from simplify_smt.system.errors import InputError
from simplify_smt.text.edits import Lines
from simplify_smt.text.findings import KINDS, Finding


@lru_cache(8)
def _in_project(decisions: Decisions) -> ProjectRefusals:
    return ProjectRefusals(it for it in decisions.refusals if not it.file)


class Vetoes:
    def __init__(self, document: Document, place: Place, decisions: Decisions) -> None:
        self._document, self._project = document, _in_project(decisions)
        name = decisions.name_of(place.path) if decisions.name_places else None
        self._spots = spots((it for it in decisions.refusals if it.file == name), document.paragraphs)
        self._off = SwitchedOff(document.switches, len(document.paragraphs), lambda it: document.passage(it).offset(0))

    def forbid(self, index: int, finding: Finding) -> bool:
        text = self._document.paragraphs[index]
        if finding in self._project or any(is_refused_at(it, text, finding) for it in self._spots.get(index, ())):
            return True
        return self.is_switched_off(index, finding)

    def is_switched_off(self, index: int, finding: Finding) -> bool:
        if not self._document.switches:
            return False
        return self._off.covers(index, self._document.passage(index).offset(finding.start), finding)

    def state(self, index: int) -> object:
        """Under the same decisions, a paragraph is judged as before if its source and this are the same."""
        pieces = self._document.passage(index).pieces
        return tuple(self._spots.get(index, ())), self._off.state(index, pieces[0].start, pieces[-1].end)


def unknown_switches(document: Document, setup: Setup) -> Iterator[tuple[int, str]]:
    """The offset of each comment that names no rule or kind, with a message."""
    unknown = {name for name in {name for it in document.switches for name in it.names} if not _is_known(name, setup)}
    for switch in document.switches:
        for name in filter(unknown.__contains__, switch.names):
            yield switch.offset, f'there is no rule or kind "{name}" to switch {"on" if switch.on else "off"}'


@lru_cache(256)
def _is_known(name: str, setup: Setup) -> bool:
    if name in (*KINDS, "rewriter", "rewriter.refused"):
        return True
    try:
        rules = *setup.own_rules, *setup.house_style.rules
        return bool(known_names(name, setup.model if setup.engine == "smt" else None, rules, setup.glossary))
    except InputError:
        return False


def vetoes_of(document: Document, place: Place, setup: Setup) -> Vetoes | None:
    return Vetoes(document, place, setup.decisions) if setup.decisions.refusals or document.switches else None


def remarks_on_switches(document: Document, place: Place, setup: Setup) -> Remarks | None:
    if not (unknown := list(unknown_switches(document, setup))):
        return None
    position = Lines(document.source, place.first_line).position
    return Remarks([f"{place.name}, line {position(offset)[0]}: {message}" for offset, message in unknown], {})
