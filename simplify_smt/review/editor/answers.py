"""What the page asks of the desk, and the JSON that it gets back. static/api.js has the same shapes."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from simplify_smt.decoder.levels import LEVELS
from simplify_smt.documents.document import Marks
from simplify_smt.documents.formats import FORMATS, TABLES
from simplify_smt.review.editor import choices
from simplify_smt.review.editor.cards import card
from simplify_smt.review.editor.desk import Desk, grade_of, upload_limit
from simplify_smt.review.editor.display import shown
from simplify_smt.review.editor.session import Outcome, Session
from simplify_smt.review.excerpts import printable
from simplify_smt.system.errors import InputError

T = TypeVar("T")
Json = dict[str, Any]
Asked = Mapping[str, object]


def _field(asked: Asked, name: str, default: T) -> T:
    if not isinstance(value := asked.get(name, default), type(default)):
        raise InputError(f'"{name}" must be like {default!r}')
    return value


def files(desk: Desk) -> Json:
    return {
        "files": [
            {
                "id": entry.id,
                "name": printable(entry.name),
                "upload": bool(entry.upload),
                "grade": now,
                "left": left,
                "saved": saved,
                "problem": printable(problem),
            }
            for entry, _, now, left, saved, problem in desk.listing()
        ],
        "limits": {suffix: upload_limit(f"a{suffix}") for suffixes in FORMATS.values() for suffix in suffixes},
        "tables": [suffix for name in TABLES for suffix in FORMATS[name]],
    }


def _figures(session: Session) -> Json:
    back, forth = (session.history.next_step(back=it) for it in (True, False))
    return {
        "version": session.version,
        "grade": grade_of(session.counts),
        "before": grade_of(session.original_counts),
        "target": session.setup.target_grade,
        "saved": session.is_saved,
        "undo": back and back.label,
        "redo": forth and forth.label,
    }


def _document(session: Session) -> Json:
    entry, blocks = session.entry, []
    for number, (outline, sheets) in enumerate(zip(session.outlines, session.parts, strict=True)):
        for role, within, index, text, _ in outline:
            containers = [[it.name, f"{number}-{it.serial}", it.number, it.marker] for it in within]
            blocks.append([role, containers, text if index is None else sheets[index].number])
    return {
        "id": entry.id,
        "name": printable(entry.name),
        "format": entry.format,
        "path": None if entry.upload else printable(str(entry.path)),
        "download": printable(download_name(session)),
        "level": session.level,
        "levels": list(LEVELS),
        "rewriter": session.setup.rewriting is not None,
        "trackChanges": session.tracks_changes,
        "projectFolder": printable(str(session.decider.path.parent)),
        "resumeAt": last.at if (last := session.history.next_step(back=True)) else "",
        "notices": list(map(printable, session.notices)),
        "blocks": blocks,
        "paragraphs": [shown(it, session.emphases.get(it.number, ())) for it in session.sheets],
        "figures": _figures(session),
    }


def _updating(act: Callable[[Session, Asked], Outcome]) -> Callable[[Desk, str, Asked], Json]:
    """The answer has the paragraphs that changed, or the whole document if the page had fallen behind."""

    def answer(desk: Desk, key: str, asked: Asked) -> Json:
        session = desk.session(key)
        is_behind = asked.get("version", session.version) != session.version
        sheets, message, at = act(session, asked)
        return {
            "document": _document(session) if is_behind else None,
            "paragraphs": [] if is_behind else [shown(it, session.emphases.get(it.number, ())) for it in sheets],
            "figures": _figures(session),
            "message": printable(message),
            "at": at,
        }

    return answer


def document(desk: Desk, key: str, asked: Asked) -> Json:
    return _document(desk.opened(key))


def finding(desk: Desk, key: str, asked: Asked) -> Json:
    return card(desk.session(key), _field(asked, "id", ""))


def level(desk: Desk, key: str, asked: Asked) -> Json:
    return _document(desk.set_level(key, _field(asked, "level", "")))


@_updating
def decide(session: Session, asked: Asked) -> Outcome:
    text = _field(asked, "text", "")
    named: dict[str, choices.Choice] = {
        "accept": choices.Accept(_field(asked, "fix", 0)),
        "reject": choices.Reject(),
        "reopen": choices.Reopen(),
        "reword": choices.Reword(text),
        "rewrite": choices.Rewrite(text),
    }
    if not (choice := named.get(_field(asked, "choice", ""))):
        raise InputError(f'"choice" must be one of {", ".join(named)}')
    all_like_it, scope = _field(asked, "all", False), _field(asked, "scope", "")
    return session.decide(_field(asked, "id", ""), choice, all_like_it=all_like_it, scope=scope)


@_updating
def accept_all(session: Session, asked: Asked) -> Outcome:
    return session.accept_all(map(str, _field(asked, "hidden", list[object]())))


@_updating
def ask_rewriter(session: Session, asked: Asked) -> Outcome:
    return session.ask_rewriter(_field(asked, "id", ""))


@_updating
def travel(session: Session, asked: Asked) -> Outcome:
    return session.travel(back=_field(asked, "back", True))


def marks_for(session: Session, asked: Asked) -> Marks:
    is_word = session.entry.format == "docx"
    return Marks(is_word and _field(asked, "trackChanges", False), is_word and session.entry.reading.comments)


@_updating
def save(session: Session, asked: Asked) -> Outcome:
    if session.entry.upload:
        raise InputError("what was pasted or dropped has no file to save to; download it")
    session.save(marks_for(session, asked))
    return Outcome([], f"Saved {session.entry.name}.", "")


def text(desk: Desk, key: str, asked: Asked) -> Json:
    return {"text": desk.session(key).revision().text}


def remove(desk: Desk, key: str, asked: Asked) -> Json:
    desk.remove(key)
    return files(desk)


def download_name(session: Session) -> str:
    name = Path(session.entry.name)
    return f"{name.stem}-plain{name.suffix}"


QUESTIONS = {"document": document, "finding": finding, "text": text}
ACTIONS = {
    "decide": decide,
    "accept-all": accept_all,
    "ask-rewriter": ask_rewriter,
    "travel": travel,
    "level": level,
    "save": save,
    "remove": remove,
}
