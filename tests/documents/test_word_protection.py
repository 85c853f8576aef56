"""What a Word file says about changing it is respected, and its user hears of what was not done."""

from pathlib import Path

import pytest
from docx_files import PACKAGE, attribute, docx, elements, paragraph, simplified, style, unzipped, words, zipped

from simplify_smt import Simplifier
from simplify_smt.system.errors import InputError, InputWarning

from commands import model, run, tree, write  # isort: skip

__all__ = ["model", "run"]
HARD, EASY = paragraph("We utilize it."), "We use it."


def protected(edit, enforcement="1"):
    return docx(HARD, settings=f'<w:documentProtection w:edit="{edit}" w:enforcement="{enforcement}"/>')


def signed():
    parts = unzipped(docx(HARD))
    origin = f'<Relationship Id="s" Type="{PACKAGE}/relationships/digital-signature/origin" Target="s/origin.sigs"/></'
    return zipped({**parts, "_rels/.rels": parts["_rels/.rels"].replace(b"</", origin.encode()), "s/origin.sigs": ""})


REFUSED = {
    "signed": signed(),
    "signature": zipped({**unzipped(docx(HARD)), "_xmlsignatures/sig1.xml": "<Signature/>"}),
    "read only": protected("readOnly"),
    "comments only": protected("comments", "true"),
    "forms only": protected("forms", "on"),
    "password to modify": docx(HARD, settings='<w:writeProtection w:recommended="1" w:hashValue="AA=="/>'),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_signed_or_protected_file_is_checked_but_not_changed(run, model, cause):
    write("a.docx", REFUSED[cause])
    for options in ("--in-place", "-o b.docx --track-changes"):
        messages = run(f"simplify a.docx {options}", status=2)[1]
        assert "a.docx" in messages and cause in messages
    with pytest.raises(InputError, match=cause):
        Simplifier.load(model).simplify_file("a.docx").save("b.docx", track_changes=True)
    assert tree() == {"a.docx": REFUSED[cause]}
    assert b"utilize" in run("check a.docx", status=1)[0]
    assert EASY.encode() in run("simplify a.docx --format json")[0]


def test_protection_that_asks_for_tracked_changes_gets_them(run, model):
    write("a.docx", protected("trackedChanges"))
    assert "--track-changes" in run("simplify a.docx --comments -o b.docx", status=2)[1]
    revision = Simplifier.load(model).simplify_file("a.docx")
    with pytest.raises(InputError, match="tracked"):
        revision.save("b.docx")
    revision.save("b.docx", track_changes=True)
    assert run("simplify a.docx --track-changes")[0] == tree()["b.docx"]
    assert (words(tree()["b.docx"]), words(tree()["b.docx"], reject=True)) == (EASY, "We utilize it.")


@pytest.mark.parametrize(
    "source",
    [protected("readOnly", "0"), protected("none"), docx(HARD, settings='<w:writeProtection w:recommended="1"/>')],
)
def test_protection_that_is_not_in_force_stops_nothing(source):
    assert words(simplified(source)) == EASY


@pytest.mark.parametrize("kind", ["numbering", "styles", "glossaryDocument", "footer"])
def test_new_ids_are_unique_against_every_part(kind):
    theirs = '<w:pPrChange w:id="1" w:author="Reviewer"/><w:rPrChange w:id="03" w:author="Reviewer"/>'
    result = simplified(docx(HARD, **{kind: theirs}), track_changes=True, comments=True)
    ours = [attribute(found, "id") for name in ("ins", "del", "commentReference") for found in elements(result, name)]
    assert sorted(ours) == ["2", "4", "5"]


@pytest.mark.parametrize(
    ("suffix", "kind"),
    [
        ("docm", "ms-word.document.macroEnabled"),
        ("DOTM", "ms-word.template.macroEnabledTemplate"),
        ("dotx", "openxmlformats-officedocument.wordprocessingml.template"),
    ],
)
def test_macros_and_templates_keep_their_type(run, model, suffix, kind):
    parts = unzipped(docx(HARD)) | {"word/vbaProject.bin": b"\xd0\xcf macros"}
    ordinary = b"openxmlformats-officedocument.wordprocessingml.document"
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace(ordinary, kind.encode())
    source = write(f"in/a.{suffix}", zipped(parts))
    run("simplify in -o out --track-changes --comments")
    result = tree("out")[source.name]
    assert words(result) == EASY and unzipped(result)["word/vbaProject.bin"] == parts["word/vbaProject.bin"]
    assert f"{kind}.main+xml".encode() in unzipped(result)["[Content_Types].xml"]
    run(f"simplify {source} -o b.{suffix.lower()}")
    assert f".{suffix.lower()}" in run(f"simplify {source} -o b.docx", status=2)[1]
    with pytest.raises(InputError, match="extension"):
        Simplifier.load(model).simplify_file(source).save("b.docx")
    assert not Path("b.docx").exists()


def test_a_style_to_skip_gets_a_warning_only_if_no_file_has_it(run, model):
    write("in/a.docx", docx(HARD, styles='<w:latentStyles><w:lsdException w:name="caption"/></w:latentStyles>'))
    write("in/b.docx", docx(HARD + paragraph("Yes", style="Undefined"), styles=style("a1", "Side Note")))
    write("in/c.docx", docx(HARD))
    options = [f"--skip-style={name}" for name in ("side note", "Caption", "Undefined", "Sidenoet")]
    (warning,) = [line for line in run("check in", *options, status=1)[1].splitlines() if "warning" in line]
    assert '"Sidenoet"' in warning
    with pytest.warns(InputWarning, match="Side Note"):
        Simplifier.load(model).simplify_file("in/a.docx", skip_styles=["Side Note"])


def test_the_command_passes_on_quotes_and_notices(run):
    german = '<w:r><w:rPr><w:lang w:val="de-DE"/></w:rPr><w:t>We utilize it.</w:t></w:r>'
    write("a.docx", docx(paragraph(german) + paragraph("We utilize it.", style="Quote")))
    output, messages = run("simplify a.docx --edit-quotes")
    assert words(output) == f"We utilize it.\n{EASY}"
    assert "warning: a.docx" in messages and "de-DE" in messages
