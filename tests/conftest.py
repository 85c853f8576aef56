import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    """The folder of public data. Where REQUIRE_DATA is set, its absence is a failure."""
    folder = os.environ.get("SIMPLIFY_SMT_DATA")
    if not folder or not Path(folder, "turkcorpus").is_dir():
        (pytest.fail if os.environ.get("REQUIRE_DATA") else pytest.skip)("SIMPLIFY_SMT_DATA names no data folder")
    return Path(folder)
