import warnings

from simplify_smt.cli import check
from simplify_smt.cli.main import main
from simplify_smt.system.errors import InputWarning


def test_a_warning_is_one_line_said_once(monkeypatch, capsys):
    def run(options):
        for message in ("a.txt:\nodd", "b.txt: odd", "a.txt:\nodd"):
            warnings.warn(message, InputWarning, stacklevel=1)

    monkeypatch.setattr(check, "run", run)
    assert main(["check"]) == 0
    assert capsys.readouterr().err == "warning: a.txt: odd\nwarning: b.txt: odd\n"
