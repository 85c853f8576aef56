"""`rules lint`, on users' files and on the built-in grammar."""

import shutil

import pytest

from simplify_smt.cli.main import main
from simplify_smt.lint import checks
from simplify_smt.model.sources import grammar_folder


@pytest.fixture
def faults(tmp_path):
    def faults(text):
        (tmp_path / "my.rules").write_text(text)
        return [f"{fault.line}: {fault.message}" for fault in checks.lint([tmp_path / "my.rules"]).faults]

    return faults


@pytest.mark.parametrize(
    "text",
    [
        "",
        "wagon/n -> cart\n unless red _\n yes Two wagons left. => Two carts left.\n no The red wagon left.",
        "wagon -> cart\n yes The wagon left prior to noon. => The cart left before noon.",
        "wagon -> cart\n yes The wagon left prior to noon. => The cart left prior to noon.",
        'wagon -> cart\n no She said "the wagon left" to me.',
        "wagon/n -> cart\n forms singular\n no The wagons left.",
        "wagon -> cart [strong: shorter]\n yes The wagon left. => The cart left.",
        "prior to -> (keep)\n unless _ noon\n yes Go prior to dusk.\n no Go prior to noon.",
        "wagon -> cart\n if red _\nwagon -> cart\n if blue _",
        "wagon -> cart\n if red _\nwagon -> cart [standard: shorter]",
        "wagon -> cart\n feeds cart.van\ncart -> van",
        "wagon -> horse cart\nhorse cart -> (keep)\ncart -> van",
        "NHS -> health service",
        "wagon -> cart\n if red _\nwagon/n -> cart\n unless blue _\n yes The red wagon left.",
        "wagon -> cart\n yes A red wagon left.\nred wagon -> van [standard: shorter]",
        "$red = red\n$hue = $red blue\nwagon -> cart\n if $hue _",
        "$red = red",
    ],
)
def test_sound_files_pass(faults, text):
    assert faults(text) == []


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("wagon -> cart\n yes The van left.", "2: wagon.cart does not match its example"),
        ("wagon/n -> cart\n no The van left.", "2: wagon-n.cart does not match its example"),
        ("wagon -> cart\n unless red _\n yes A red wagon left.", "3: wagon.cart does not apply to its yes example: st"),
        ("wagon -> cart\n yes We ate at the Wagon Inn.", "2: wagon.cart does not apply to its yes example: it is"),
        ("wagon -> cart\n no The wagon left.", "2: wagon.cart applies to its no example"),
        ("wagon -> (keep)\n no The wagon left.", "2: wagon.keep applies to its no example"),
        ("wagon -> cart\n yes The wagon left. => The van left.", '2: wagon.cart gives "The cart left.", not'),
        ("wagon -> zzyzx\n yes The wagon left.\nwagon -> cart\n if the _", "2: wagon.zzyzx loses"),
        ("wagon -> cart\nwagon -> cart", "2: wagon.cart adds nothing to my.rules:1"),
        ("wagons -> carts\n if red _\nwagons -> carts", "1: wagons.carts adds nothing to my.rules:3"),
        ("wagon -> cart\nwagon -> van", "2: wagon.van has the source of my.rules:1"),
        ("wagon -> (keep)\nred wagon -> cart", '2: red-wagon.cart can never apply: my.rules:1 keeps "wagon"'),
        ("nhs -> health service", '1: nhs.health-service can never apply: "nhs" looks like an acronym'),
        ("wagon -> cart\ncart -> van", '1: wagon.cart writes "cart", which cart.van (my.rules:2) changes again'),
        ("wagon -> cart\n yes A red wagon left.\ncart -> van\n if red _", '1: wagon.cart writes "cart"'),
        ("wagon -> cart\ncart -> wagon\n feeds wagon.cart", "1: wagon.cart is undone by cart.wagon"),
        ("wagon -> cart\n feeds cart.van", "2: wagon.cart does not feed cart.van"),
        ("rich -> wealthier", '1: rich.wealthier writes "wealthier", which wealthier.richer (w.rules:'),
        ("$red = red\nwagon -> cart", "1: $red is never used"),
        ("$red = red\nwagon -> cart\n if $red _\n$red = pink", "4: $red is already defined on line 1"),
    ],
)
def test_each_fault_is_found_once_on_its_line(faults, text, fault):
    (found,) = faults(text)
    assert found.startswith(fault)


def test_shared_classes_are_judged_by_all_the_files_of_a_folder(tmp_path):
    (tmp_path / "shared.rules").write_text("$red = red\n$blue = blue")
    (tmp_path / "my.rules").write_text("use shared.rules\nwagon -> cart\n if $red _")
    assert list(map(str, checks.lint([tmp_path]).faults)) == [f"{tmp_path / 'shared.rules'}:2: $blue is never used"]


def test_the_command_lists_faults_and_sets_its_status(tmp_path, capsys):
    path = tmp_path / "my.rules"
    path.write_text("wagon -> cart\n no The wagon left.")
    assert main(["rules", "lint", str(path)]) == 1
    assert capsys.readouterr() == (f"{path}:2: wagon.cart applies to its no example\n", "1 rule, 1 example, 1 fault\n")
    path.write_text("wagon -> cart")
    assert main(["rules", "lint", str(path)]) == 0
    path.write_text("wagon cart")
    assert main(["rules", "lint", str(path)]) == main(["rules", "lint", str(tmp_path / "absent.rules")]) == 2


@pytest.fixture
def built_in(tmp_path, monkeypatch):
    """Lints one file of the built-in grammar, edited since it was indexed."""
    shutil.copy(grammar_folder() / "classes.rules", tmp_path)
    monkeypatch.setattr(checks, "grammar_folder", lambda: tmp_path)

    def built_in(name, text):
        (tmp_path / name).write_text(text)
        return [f"{fault.line}: {fault.message}" for fault in checks.lint([tmp_path / name]).faults]

    return built_in


def test_an_edited_file_replaces_its_indexed_rules_and_no_others(built_in):
    text = "prior -> earlier\n yes Call prior to noon if more affluent. => Call earlier to noon if richer."
    assert built_in("p.rules", text) == []


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("lorry -> truck", "1: lorry.truck belongs in l.rules"),
        (", wagon -> cart", "1: comma-wagon.cart belongs in marks.rules"),
        ("wain -> cart\n[NP,1] wagon -> [NP,1] cart", "2: np-wagon.np-cart is out of alphabetical order"),
        ("wagon -> cart\n if red _\n yes A red wagon left.", "1: wagon.cart has conditions, so it needs a no example"),
        ("wagon -> cart\n if red _\n no A wagon left.", "1: wagon.cart has conditions, so it needs a yes example"),
        ("wagon -> cart\n no We ate at the Wagon Inn.", "2: wagon.cart needs a no example that its own conditions"),
        ("$red = red\nwagon -> cart [strong: shorter]\n if $red _", "1: $red belongs in classes.rules"),
        ("with two wheels -> wheeled", "1: with-two-wheels.wheeled can never apply: it is a number"),
        ("with actual malice -> meanly", "1: with-actual-malice.meanly can never apply: a.rules:"),
    ],
)
def test_built_in_rules_are_held_to_more(built_in, text, fault):
    (found,) = built_in("w.rules", text)
    assert found.startswith(fault)
