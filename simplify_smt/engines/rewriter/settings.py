"""Says which server rewrites, and who may choose it."""

import ipaddress
import math
import os
import re
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import urlsplit

from simplify_smt.engines.setup import DEFAULT_TARGET_GRADE
from simplify_smt.system.errors import InputError
from simplify_smt.system.files import PathLike

_EXAMPLE = "such as http://localhost:11434/v1"
_HOST = re.compile(r"[\w.:-]+")


class Address(NamedTuple):
    """It is put together again from its parts, so the host that was checked is the one that is called."""

    scheme: str
    host: str
    port: int | None
    path: str
    query: str

    @classmethod
    def parse(cls, url: str) -> "Address":
        """No message repeats the address, which may hold a secret."""
        try:
            parts = urlsplit(url.strip())
            host, port = parts.hostname or "", parts.port
        except ValueError:
            raise InputError(f"the rewriter's address has a bad host or port; give one {_EXAMPLE}") from None
        if parts.scheme not in ("http", "https") or not _HOST.fullmatch(host):
            raise InputError(f"the rewriter's address must be http:// or https:// and a host, {_EXAMPLE}")
        if "@" in parts.netloc:
            raise InputError("the rewriter's address cannot hold a password; put the key in SIMPLIFY_SMT_API_KEY")
        return cls(parts.scheme, host, port, parts.path.rstrip("/").removesuffix("/chat/completions"), parts.query)

    @property
    def is_local(self) -> bool:
        """No name is looked up, since what a name stands for can change."""
        try:
            number = ipaddress.ip_address(self.host)
        except ValueError:
            return self.host == "localhost"
        return number.is_loopback or number.is_unspecified

    def url(self, endpoint: str) -> str:
        return f"{self}/{endpoint}" + f"?{self.query}" * bool(self.query)

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{self.scheme}://{host}{'' if self.port is None else f':{self.port}'}{self.path}"


@dataclass(frozen=True)
class Rewriting:
    address: Address
    model: str | None = None
    verifier: str | None = None
    target_grade: float = DEFAULT_TARGET_GRADE
    sends_key: bool = True
    """False for an address that the user did not choose."""

    @classmethod
    def of(
        cls, url: str, model: str | None, verifier: PathLike | None, grade: float | None, *, sends_key: bool = True
    ) -> "Rewriting":
        if not isinstance(url, str) or not isinstance(model, str | None):
            raise InputError(f"the rewriter is an address as a string, {_EXAMPLE}, and its model is a name")
        grade = DEFAULT_TARGET_GRADE if grade is None else grade
        if isinstance(grade, bool) or not isinstance(grade, int | float) or not grade >= 0:
            raise InputError(f"the target grade must be a number of 0 or more, not {grade!r}")
        return cls(Address.parse(url), model or None, os.fspath(verifier) if verifier else None, grade, sends_key)


def check_stays_here(address: Address, model: str | None) -> None:
    """For what a settings file chose, since it may have come with someone else's repository."""
    if not address.is_local:
        raise InputError(
            f"a settings file cannot send text to another machine, and this one names {address.host}; "
            "to send it there, give the address with --rewriter or in SIMPLIFY_SMT_REWRITER"
        )
    # Ollama on this machine passes these models' requests on to its makers' servers.
    if model is not None and model.lower().strip().endswith((":cloud", "-cloud")):
        raise InputError(
            f'a settings file cannot send text to another machine, where the model "{model}" runs; '
            "to use it, name it with --rewriter-model"
        )


def number_from_environment(name: str, default: float, limit: float) -> float:
    try:
        number = float(os.environ.get(name) or default)
    except ValueError:
        number = math.nan
    if not 0 < number <= limit:
        raise InputError(f'{name} must be a number above 0 and up to {limit:g}, not "{os.environ[name]}"')
    return number
