"""Keeps replies on disk, for their user's eyes alone."""

import hashlib
import json
import os
import tempfile
import warnings
from contextlib import suppress
from pathlib import Path

import platformdirs

from simplify_smt.engines.rewriter.replies import Reply
from simplify_smt.system.errors import InputWarning

_FORMAT = 1


def name_of(*request: object) -> str:
    return hashlib.sha256(json.dumps(request).encode()).hexdigest()


class ReplyCache:
    """One file a reply, so that runs can share it and a crash spoils nothing. A damaged file counts as none."""

    def __init__(self) -> None:
        chosen = os.environ.get("SIMPLIFY_SMT_CACHE")
        home = Path(chosen).expanduser() if chosen else platformdirs.user_cache_path("simplify-smt", appauthor=False)
        self.folder = None if chosen and chosen.lower() == "off" else home / "replies"

    def get(self, name: str) -> Reply | None:
        if self.folder:
            with suppress(OSError, ValueError):
                match json.loads((self.folder / f"{name}.json").read_bytes()):
                    case {"format": version, "text": str(text), "ending": str(ending)} if version == _FORMAT:
                        return Reply(text, ending)
        return None

    def put(self, name: str, reply: Reply) -> None:
        if not (folder := self.folder):
            return
        try:
            folder.parent.mkdir(0o700, parents=True, exist_ok=True)
            folder.mkdir(0o700, exist_ok=True)
            # Only its owner can read a temporary file.
            with tempfile.NamedTemporaryFile("w", encoding="ascii", dir=folder, delete=False) as stream:
                json.dump({"format": _FORMAT, "text": reply.text, "ending": reply.ending}, stream)
            os.replace(stream.name, folder / f"{name}.json")
        except OSError as error:
            message = f"replies cannot be kept in {folder} ({error.strerror}); name a folder in SIMPLIFY_SMT_CACHE"
            warnings.warn(message, InputWarning, stacklevel=1)
