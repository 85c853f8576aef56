"""Headings in Title Case are simplified, and names in them are not."""

import pytest
from support import docx_files as word

from simplify_smt import Simplifier

OLD, NEW = "Prior to Purchasing a Home", "Before Buying a Home"


@pytest.fixture(scope="module")
def simplified(tmp_path_factory):
    simplifier, folder = Simplifier.load(), tmp_path_factory.mktemp("titles")

    def simplified(name, content):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return simplifier.simplify_file(folder / name).text

    return simplified


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("a.md", "## {}\n\nRead this.\n"),
        ("a.md", "{}\n===\n"),
        ("a.html", "<h2>{}</h2><p>Read this.</p>"),
        ("a.txt", "Read this.\n\n{}\n\nRead that.\n"),
        ("a.txt", "2. {}\r\n-----\r\nRead this.\r\n"),
    ],
)
def test_a_heading_keeps_its_case(simplified, name, form):
    assert simplified(name, form.format(OLD)) == form.format(NEW)


def test_a_word_heading_is_known_by_its_style(simplified):
    styled = '<w:p><w:pPr><w:pStyle w:val="{}"/></w:pPr><w:r><w:t>{}</w:t></w:r></w:p>'
    body = styled.format("Heading1", OLD) + styled.format("Normal", "Additional Information")
    assert simplified("a.docx", word.docx(body)) == f"{NEW}\nAdditional Information\n"


@pytest.mark.parametrize(
    "text",
    [
        "# The Financial Assistance Act 1990\n",
        "# Department of Additional Resources\n",
        "# Zorbex Additional Information\n",
        "# Additional Charges\n\nYou must pay the Additional Charges.\n",
        f"# {OLD}\n\nSee [above](#prior-to-purchasing-a-home).\n",
        "- Buying Additional Rooms\n",
    ],
)
def test_names_terms_and_linked_headings_stay(simplified, text):
    assert simplified("a.md", text) == text


def test_a_name_stays_while_the_rest_changes(simplified):
    assert simplified("a.md", "# Prior to Visiting Leeds\n") == "# Before Visiting Leeds\n"
