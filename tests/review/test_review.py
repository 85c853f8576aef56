"""The patch, the word diff and the page."""

import html
import json
import shutil
import subprocess
import sys

import lxml.html
import pytest

from browsing import chromium  # isort: skip
from commands import model, run, tree, write  # isort: skip

__all__ = ["model", "run"]
MARKUP = """</td><script>document.title = 'x'</script><img src=x onerror="x()"> &amp;"""
# The page runs no script of its own, so it is measured from a frame around it.
FRAME = """<iframe src="page.html" width="1200" height="800" onload="
    const page = this.contentDocument, all = selector => [...page.querySelectorAll(selector)];
    const shown = () => all('tbody tr').filter(row => row.offsetHeight).length;
    const cells = all('.changed td'), before = shown();
    page.querySelector('label').click();
    document.querySelector('pre').textContent = JSON.stringify({
        texts: cells.map(cell => cell.innerText), boxes: cells.map(cell => cell.getBoundingClientRect()),
        heading: all('h2')[0].innerText, figures: all('section p')[0].innerText, rows: [before, shown()],
        colours: all('del, ins').map(mark => getComputedStyle(mark).backgroundColor),
        foreign: all('script, img, link').length, overflows: page.documentElement.scrollWidth > 1200,
    })"></iframe><pre></pre>"""


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_a_patch_gives_the_same_files_as_simplifying_them(run):
    far = "We wait.\n" * 9
    files = {
        "a b.txt": f"We utilize it.\n{far}Wait here in\norder to\npay.\n\nWe utilize it.\n{far}We utilize it",
        "crlf.md": "\ufeffUtilize é\r\n\r\nIt should be\r\nnoted that\r\nwe go.\r\n",
        'd/"é".txt': "Café\n\f\nWe utilize it.\n".encode("cp1252"),
        "long.txt": f"{far * 40}\nWe utilize it.\n\n" * 45,
        "same.txt": "We wait.\n",
    }
    for name, content in files.items():
        write(f"in/{name}", content)
    run("simplify in -o out")
    assert tree("in") != tree("out")
    subprocess.run(["git", "apply"], input=run("simplify in --format diff")[0], check=True, capture_output=True)
    assert tree("in") == tree("out")


@pytest.mark.parametrize(
    ("no_colour", "expected"),
    [
        ("", "\x1b[1ma.md\x1b[0m:3\nWe \x1b[9;31mutilize\x1b[0m\x1b[4;32muse\x1b[0m `it` \ufffd[2J now.\n\n"),
        ("1", "a.md:3\nWe [-utilize-]{+use+} `it` \ufffd[2J now.\n\n"),
    ],
)
def test_a_terminal_gets_a_word_diff_with_none_of_the_documents_control_codes(run, monkeypatch, no_colour, expected):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("NO_COLOR", no_colour)
    write("a.md", "We wait.\n\nWe *utilize* `it` \x1b[2J\nnow.\n")
    assert run("simplify a.md --format diff")[0].decode() == expected


def test_one_page_holds_every_file_and_links_to_each(run):
    write("d/a.txt", "We utilize it.")
    write("d/b.html", "<p>We wait.")
    page = lxml.html.fromstring(run("simplify d --format html")[0])
    links = {link.text: page.get_element_by_id(link.get("href")[1:]) for link in page.iter("a")}
    assert {name: section.findtext("h2") for name, section in links.items()} == {n: n for n in ("d/a.txt", "d/b.html")}


def test_a_browser_shows_the_two_sides_with_reasons_and_users_text_as_text(run, tmp_path):
    write("<img>.txt", f"We commence now. {MARKUP}\n\n{'x' * 500}\n")
    write("own.rules", '[light: "><img src=x>]\ncommence -> start | begin\n')
    run("simplify <img>.txt --rules own.rules --format html -o page.html")
    flags = ["--headless", "--no-sandbox", "--disable-gpu", "--allow-file-access-from-files", "--dump-dom"]
    flags += [
        "--disable-background-networking",
        "--host-resolver-rules=MAP * ~NOTFOUND",
        f"--user-data-dir={tmp_path}/b",
    ]
    command = [chromium(), *flags, write(tmp_path / "frame.html", FRAME).as_uri()]
    dom = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, check=True).stdout
    seen = json.loads(html.unescape(dom.rpartition("<pre>")[2].partition("</pre>")[0]))
    assert seen["texts"][:3] == ["1", f"We commence now. {MARKUP}", f"We start now. {MARKUP}"]
    assert seen["texts"][3] == 'commence → start · "><img src=x> · or: begin'
    _, source, result, _ = seen["boxes"]
    assert source["top"] == result["top"] and source["right"] <= result["left"] + 1
    assert (seen["heading"], seen["rows"], seen["foreign"], seen["overflows"]) == ("<img>.txt", [2, 1], 0, False)
    assert "reading grade" in seen["figures"] and len(set(seen["colours"])) == 2
