"""Opens a KenLM file, ARPA or binary."""

import os
import re
from pathlib import Path

from simplify_smt.language_model._scorer import Scorer
from simplify_smt.language_model.library import import_kenlm
from simplify_smt.system.errors import ModelError


def load_scorer(path: Path) -> Scorer:
    if not path.is_file():
        raise ModelError(f"there is no language model at {path}")
    kenlm = import_kenlm()
    config = kenlm.Config()
    config.show_progress = False
    config.arpa_complain = kenlm.ARPALoadComplain.NONE
    config.load_method = kenlm.LoadMethod.LAZY
    try:
        return Scorer(kenlm.Model(os.fsencode(path), config))
    except (OSError, UnicodeError, MemoryError) as error:
        cause = re.sub(r".* threw \w+(?: because `.*?')?\. ?", "", str(error)).rstrip(") ")
        cause = cause[:200] if cause.isprintable() and isinstance(error, OSError) else "unknown format"
        raise ModelError(f"{path} is not a language model that KenLM can read: {cause}") from None
