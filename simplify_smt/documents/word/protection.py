"""Refuses to change a Word file that is signed, or that its owner has protected."""

from simplify_smt.documents.word.names import is_on, local_name
from simplify_smt.documents.word.package import Package
from simplify_smt.system.errors import InputError

_LIFT = "stop the protection in Word (Review, Restrict Editing)"
_RESTRICTIONS = {
    "readOnly": f"is protected against editing (read only); {_LIFT}",
    "comments": f"is protected against editing (comments only); {_LIFT}",
    "forms": f"is protected against editing (filling in forms only); {_LIFT}",
    "trackedChanges": f"is protected so that every change must be tracked; add --track-changes, or {_LIFT}",
}
_SIGNED = "is digitally signed, and any change would break the signature; simplify an unsigned copy"
_PASSWORD = "is protected by a password to modify; remove that in Word (Save As, Tools, General Options)"


def check_changeable(package: Package, track_changes: bool) -> None:
    if cause := _SIGNED if package.is_signed else _restriction(package, track_changes):
        raise InputError(f"{package.archive.name} {cause}. To see the edits with no file changed, use check")


def _restriction(package: Package, track_changes: bool) -> str | None:
    w = package.names
    for settings in map(package.archive.tree, package.related("settings")):
        for setting in settings:
            name = local_name(setting)
            # "Read-only recommended" alone is advice, which Word too lets anyone decline.
            if name == "writeProtection" and set(setting.attrib) != {w("recommended")}:
                return _PASSWORD
            if name == "documentProtection" and is_on(setting.get(w("enforcement"))):
                allowed = setting.get(w("edit"), "")
                if allowed in _RESTRICTIONS and not (allowed == "trackedChanges" and track_changes):
                    return _RESTRICTIONS[allowed]
    return None
