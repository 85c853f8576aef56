import subprocess
import sys

import pytest

PROGRAM = "import sys; from simplify_smt.cli.main import main; main(); print(*sys.modules, file=sys.stderr)"


@pytest.mark.parametrize("command", ["decode", "simplify", "check"])
def test_plain_text_needs_no_heavy_import(command):
    text = "We will commence prior to noon.\n"
    done = subprocess.run([sys.executable, "-c", PROGRAM, command], input=text, capture_output=True, text=True)
    assert "before" in done.stdout
    assert not {"numpy", "pyphen", "multiprocessing"} & set(done.stderr.split())
