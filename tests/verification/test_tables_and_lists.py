"""The figures in a table's cells are facts, and a list's short items are no additions."""

import docx_files as word
import pytest

from simplify_smt import verify_files

ROWS = [("Item", "Cost"), ("Bus fare", "£2"), ("Taxi fare", "£12")]
TABLES = {
    "md": lambda rows: "\n".join(f"| {one} | {other} |" for one, other in [rows[0], ("-", "-"), *rows[1:]]),
    "txt": lambda rows: "\n".join(map("\t".join, rows)),
    "html": lambda rows: "<table>" + "".join(f"<tr><td>{one}<td>{other}" for one, other in rows) + "</table>",
    "docx": lambda rows: word.docx("".join(word.table(word.paragraph(cell)) for row in rows for cell in row)),
}


@pytest.fixture
def failures(tmp_path):
    def compare(*files):
        paths = [tmp_path / f"{number}.{suffix}" for number, (suffix, _) in enumerate(files)]
        for path, (_, content) in zip(paths, files, strict=True):
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        comparison = verify_files(*paths)
        assert comparison.left_out == {}
        return [(group.source, group.rewrite.rstrip(".")) for group in comparison.groups if not group.passed]

    return compare


@pytest.mark.parametrize(("source", "rewrite"), [("md", "md"), ("html", "txt"), ("docx", "md"), ("docx", "txt")])
@pytest.mark.parametrize(
    ("rows", "failed"),
    [
        (ROWS, []),
        ([ROWS[0], ROWS[2], ROWS[1]], []),
        ([*ROWS[:2], ("Taxi fare", "£21")], [("£12", "£21")]),
        ([ROWS[0], ("Bus fare", "£12"), ("Taxi fare", "£2")], [("£2", "£12"), ("£12", "£2")]),
    ],
)
def test_each_figure_is_checked_in_its_row(failures, source, rewrite, rows, failed):
    assert failures((source, TABLES[source](ROWS)), (rewrite, TABLES[rewrite](rows))) == failed


def test_an_item_that_is_like_another_stays_in_its_list(failures):
    source = "md", "It may give you a dry or stuffy nose, sore skin on your face, dry mouth, and headaches."
    items = "It may give you:\n\n- A dry or stuffy nose\n- Sore skin on your face\n- {}\n- Headaches\n"
    assert failures(source, ("txt", items.format("Dry mouth"))) == []
    assert failures(source, ("txt", items.format("Dry mouth\n- Liver damage")))
