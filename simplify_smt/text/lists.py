"""How edits to prose ask for a list. Each replaces the space before an item, or after the last one, with a break."""

from collections.abc import Iterable

from simplify_smt.text.edits import Edit

FIRST_ITEM, NEXT_ITEM, LIST_END = "\n\n- ", "\n- ", "\n\n"


def list_break(edit: Edit) -> str:
    """Which break an edit makes, or "" for any other edit. Only a colon can come before it."""
    if "\n" not in edit.replacement or edit.original.strip():
        return ""
    kind = edit.replacement.removeprefix(":")
    return kind if kind in (FIRST_ITEM, NEXT_ITEM, LIST_END) else ""


def lists_among(edits: Iterable[Edit]) -> list[list[Edit]]:
    """The breaks of each list."""
    lists: list[list[Edit]] = []
    for edit in edits:
        if (kind := list_break(edit)) == FIRST_ITEM:
            lists.append([edit])
        elif kind and lists:
            lists[-1].append(edit)
    return lists
