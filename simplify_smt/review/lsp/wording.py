"""How findings and fixes read in an editor's menus and messages."""

from simplify_smt.text.edits import OPAQUE, apply_edits, moved
from simplify_smt.text.findings import Finding, Fix, all_fixes

_LONGEST_QUOTATION = 60


def quoted(text: str, longest: int = _LONGEST_QUOTATION) -> str:
    text = " ".join(text.replace(OPAQUE, "…").split())
    return f'"{text if len(text) <= longest else text[: longest - 1] + "…"}"'


def before_and_after(finding: Finding, fix: Fix) -> tuple[str, str] | None:
    """The finding's words and what the fix makes of them, unless it reaches beyond them."""
    if not fix.edits or fix.edits[0].start < finding.start or finding.end < fix.edits[-1].end:
        return None
    return finding.original, apply_edits(finding.original, [moved(edit, -finding.start) for edit in fix.edits])


def title(finding: Finding, fix: Fix) -> str:
    whole = before_and_after(finding, fix) if len(fix.edits) > 1 else None
    old, new = whole or (" … ".join(it.original for it in fix.edits), " … ".join(it.replacement for it in fix.edits))
    if not new.strip():
        return f"Delete {quoted(old)}"
    if len(old) > _LONGEST_QUOTATION:
        return f"Rewrite as {quoted(new, 4 * _LONGEST_QUOTATION)}"
    return f"Change {quoted(old)} to {quoted(new, 2 * _LONGEST_QUOTATION)}" if old.strip() else f"Add {quoted(new)}"


def message(finding: Finding) -> str:
    return f"{title(finding, finding.fixes[0])}: {finding.message}" if finding.applied else finding.message


def wordings(finding: Finding) -> list[tuple[str, str]]:
    """The finding's words with each thing that they could become."""
    return list(filter(None, (before_and_after(finding, fix) for fix in all_fixes(finding))))
