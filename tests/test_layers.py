"""import-linter cannot see compiled modules, so imports in them and of them are checked here, by the same layers."""

import configparser
import re
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_imports_in_and_of_compiled_modules_run_one_way():
    settings = configparser.ConfigParser()
    settings.read(ROOT / "setup.cfg")
    layers = settings["importlinter:contract:layers"]["layers"].strip().splitlines()
    depth = {name.strip(): number for number, layer in enumerate(layers) for name in layer.split("|")}
    found = {
        (path.relative_to(ROOT).parts[1].removesuffix(".py"), package)
        for path in (ROOT / "simplify_smt").rglob("*.p[yx]*")
        if path.suffix != ".pyc"
        for package, compiled in re.findall(r"from simplify_smt\.(\w+)(\._)?", path.read_text(encoding="utf-8"))
        if compiled or path.suffix != ".py"
    }
    assert ("decoder", "text") in found
    assert {(one, other) for one, other in found if one != other and depth[one] >= depth[other]} == set()
