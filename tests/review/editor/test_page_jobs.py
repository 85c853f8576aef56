"""Whole jobs in Chromium, from opening the page to the bytes of the file."""

import threading
from pathlib import Path

import docx_files as word
from playwright.sync_api import expect

from browsing import browser, editor, tab  # isort: skip
from chat_server import other_server, own_cache, server  # isort: skip
from commands import model, run, tree, write  # isort: skip
from reviewing import command, folder  # isort: skip

__all__ = ["browser", "command", "editor", "folder", "model", "other_server", "own_cache", "run", "server", "tab"]
NOTE = "We commence prior to noon. We utilize a van.\n"
HARD = "Applicants must submit 2 photographs prior to the interview, and the committee will subsequently examine them."
EASY = "Applicants must send 2 photographs before the interview. The committee will then examine them."
REPORT = word.docx(
    word.paragraph("The plan", style="Heading1")
    + word.paragraph("We ", word.run("commence", "<w:b/>"), " prior to noon.")
    + word.table(word.paragraph("We utilize a van.")),
    styles=word.style("Heading1", "heading 1"),
)


def saved(editor, path):
    editor.click("Save")
    return path.read_bytes()


def test_plain_text_keeps_its_encoding_and_gets_only_what_was_accepted(editor, folder):
    source = "We commence at the café\r\nprior to noon.\r\n\r\nWe utilize a van in order to move.\r\n"
    path = write("a.txt", source.encode("cp1252"))
    editor.open("a.txt", "--target-grade", "5")
    assert editor.read("#destination") == f"Saves to {folder / 'a.txt'}"
    assert [editor.read(it) for it in ("#left", "#target")] == ["4", "5"]
    assert (editor.all("#change del"), editor.all("#change ins")) == (["commence"], ["start"])
    assert editor.read("#reason") == "A plainer way to say it."
    before = float(editor.read("#grade"))
    editor.click("Use “begin”", "Reject", "Accept")
    assert editor.read("#left") == "1" and float(editor.read("#grade")) < before
    assert editor.read("#destination").startswith("Not saved yet.")
    assert path.read_bytes() == source.encode("cp1252")
    assert saved(editor, path) == source.replace("commence", "begin").replace("utilize", "use").encode("cp1252")
    assert editor.read("#destination").startswith("Saves to")


def test_markdown_from_the_keyboard_alone(editor):
    source = (
        "# The plan\n\nWe **commence** prior to noon. We utilize `a van`.\n\n"
        "- We utilize [a bus](bus.md).\n- We go in order to help.\n\n```\nWe commence.\n```\n\nThat is `all` for now.\n"
    )
    path = write("a.md", source)
    editor.open("a.md")
    assert (editor.all("#text h2"), len(editor.all("#text ul > li"))) == (["The plan"], 2)
    assert (editor.all("#text .bold"), editor.all("#text pre")) == (["commence"], ["```\nWe commence.\n```"])
    editor.press("2", "e")
    editor.type("ahead of *")
    editor.press("Shift+A", "r", "]")
    assert editor.read("#kind") == "Sentence"
    editor.press("[", "w")
    editor.type("For now, that is all.")
    assert "it must keep ⟦all⟧" in editor.read("#refusal")
    editor.type("For now, that is ⟦all⟧.")
    editor.press("ControlOrMeta+s")
    for old, new in [("**commence** prior to", r"**begin** ahead of \*"), ("utilize", "use")]:
        source = source.replace(old, new)
    assert path.read_bytes() == source.replace("That is `all` for now.", "For now, that is `all`.").encode()


def test_a_decided_mark_is_reached_with_tab_and_taken_back(editor):
    editor.open(write("a.txt", NOTE))
    editor.press("a", "Escape", "Shift+Tab", "Enter")
    assert editor.read("#kind") == "Change: accepted"
    editor.press("Tab", "Tab", "Tab", "Tab", "Enter")
    assert (editor.read("#kind"), editor.read("#text").strip()) == ("Change", NOTE.strip())


def test_html_keeps_its_markup_and_none_of_it_runs_or_loads(editor, other_server):
    url = other_server.url
    source = (
        f'<link rel=stylesheet href="{url}/a.css"><style>body {{ display: none }}</style><script src="{url}/a.js">'
        f'</script><script>document.title = "ran"</script><h1>The plan</h1><img src="{url}/a.png" onerror="x()">\n'
        f'<iframe src="{url}/a"></iframe><P class=x>We <a href="javascript:x()">commence</a> prior to noon.\n'
        "<p>Type &lt;img src=x onerror=x()&gt; &amp; we utilize it.\n"
    )
    path = write("<img src=x>.html", source)
    editor.open(path)
    editor.click("Accept")
    editor.page.get_by_label("Your own wording").fill("<b>by</b>")
    editor.click("Use mine")
    assert editor.all("#text p")[-2:] == ["We start <b>by</b> noon.", "Type <img src=x onerror=x()> & we utilize it."]
    assert editor.page.title() == "<img src=x>.html – simplify-smt"
    assert not editor.page.locator("body :is(img, iframe, script, style, link, b), #text a").count()
    assert saved(editor, path) == (
        source.replace("commence", "start").replace("prior to", "&lt;b&gt;by&lt;/b&gt;").encode()
    )
    assert not other_server.headers


def test_word_with_and_without_tracked_changes(editor, run):
    path = write("a.docx", REPORT)
    run("simplify a.docx --level thorough -o whole.docx")
    editor.open("a.docx")
    assert (editor.all("#text h2"), editor.all("#text td")) == (["The plan"], ["We utilize a van."])
    editor.click("Make all 3 changes")
    assert saved(editor, path) == Path("whole.docx").read_bytes()
    editor.choose("before")
    editor.click("Reject")
    editor.page.get_by_label("As tracked changes").check()
    data = saved(editor, path)
    assert word.words(data) == "The plan\nWe start prior to noon.\nWe use a van."
    assert [word.text_of(it) for it in word.elements(data, "ins")] == ["start", "use"]
    assert word.content(data, reject=True) == word.content(REPORT)
    editor.open("a.docx")
    assert word.elements(saved(editor, path), "ins")


def test_pasted_text_comes_back_as_text_and_as_a_download(editor, folder):
    editor.open()
    editor.paste("We *commence* prior to noon. 🙂 We utilize it.", "Markdown")
    editor.click("Accept", "Reject", "Accept", "Copy text")
    result = "We *start* prior to noon. 🙂 We use it."
    assert editor.page.get_by_role("textbox", name="Your text").input_value() == result
    editor.press("Escape")
    assert editor.download() == ("We commence prior to noon-plain.md", result.encode())
    editor.open()
    editor.page.get_by_role("link", name="We commence prior to noon.md").click()
    editor.wait_for("We commence prior to noon.md")
    assert editor.download()[1] == result.encode()
    assert not tree(folder)


def test_a_dropped_or_chosen_file_comes_back_in_its_format(editor):
    editor.open()
    editor.drop("scan.pdf", b"%PDF")
    expect(editor.page.get_by_role("alert")).to_contain_text("scan.pdf: .pdf files cannot be read")
    editor.drop("Café report.docx", REPORT)
    editor.wait_for("Café report.docx")
    editor.click("Accept")
    name, data = editor.download()
    assert (name, word.words(data)) == (
        "Café report-plain.docx",
        "The plan\nWe start prior to noon.\nWe utilize a van.",
    )
    editor.page.get_by_role("link", name="Open…").click()
    editor.wait_for("simplify-smt")
    editor.page.get_by_label("Or drop a file here").set_input_files(write("a.csv", "id;text\n1;We commence now.\n"))
    editor.page.get_by_label("Its name").fill("text")
    editor.page.keyboard.press("Enter")
    editor.wait_for("a.csv")
    editor.click("Accept")
    assert editor.download() == ("a-plain.csv", b"id;text\n1;We start now.\n")


def test_undo_and_redo_outlast_a_reload_a_save_and_a_restart(editor):
    editor.open(path := write("a.txt", NOTE))
    editor.click("Accept", "Reject", "Accept", "Undo")
    editor.reload()
    assert (editor.read("#left"), editor.all("#change del")) == ("1", ["utilize"])
    assert saved(editor, path) == NOTE.replace("commence", "start").encode()
    editor.command.stop()
    editor.click("Accept")
    assert "has stopped. Your decisions are kept" in editor.read("#problem")
    editor.open(path)
    assert (editor.all("#text .accepted"), editor.all("#text .rejected")) == (["start"], ["prior to"])
    editor.press("ControlOrMeta+Shift+Z")
    assert saved(editor, path) == b"We start prior to noon. We use a van.\n"
    editor.press("u", "u", "ControlOrMeta+z")
    assert saved(editor, path) == NOTE.encode()


def test_the_level_and_the_kinds_change_and_decisions_stay(editor):
    write("own.rules", "[thorough: a commoner word]\nvan -> car\n")
    editor.open(path := write("a.txt", NOTE + "\nThe door was opened.\n"), "--rules", "own.rules")
    level = editor.page.get_by_label("Level", exact=True)
    assert (level.input_value(), editor.read("#left")) == ("thorough", "5")
    editor.click("Accept", "Reject")
    editor.choose("van")
    editor.click("Accept")
    level.select_option("light")
    editor.wait()
    assert (editor.all("#text .accepted"), editor.all("#text .rejected")) == (["start", "car"], ["prior to"])
    assert editor.all("#text .open") == ["utilize", "was opened"]
    editor.page.get_by_role("checkbox", name="Change").uncheck()
    editor.wait()
    assert (editor.all("#text .open"), editor.read("#kind")) == (["was opened"], "Passive")
    editor.click("Dismiss")
    assert editor.read("#nothing") == "The filter hides 1 more."
    assert saved(editor, path) == b"We start prior to noon. We utilize a car.\n\nThe door was opened.\n"


def test_a_sentence_that_is_rewritten_by_hand_is_looked_at_again(editor):
    editor.open(path := write("a.txt", "The door was opened at noon.\n"))
    editor.click("Rewrite by hand")
    editor.type("We opened the door prior to noon.")
    assert (editor.all("#change del"), editor.read("#left")) == (["prior to"], "1")
    editor.click("Accept")
    assert editor.read("#kind") == "All decided"
    assert saved(editor, path) == b"We opened the door before noon.\n"


def test_a_file_that_changed_on_disk_is_never_overwritten(editor):
    editor.open(path := write("a.txt", NOTE))
    editor.click("Accept", "Reject")
    write(path, theirs := f"Read this first.\n\n{NOTE}")
    assert saved(editor, path) == theirs.encode()
    assert "changed on disk" in editor.read("#problem")
    assert editor.download()[1] == NOTE.replace("commence", "start").encode()
    editor.click("Open the new version")
    assert editor.read("#left") == "1"
    assert saved(editor, path) == theirs.replace("commence", "start").encode()


def test_a_folder_starts_with_its_hardest_file_and_decisions_last(editor, run):
    write("docs/easy.txt", "We commence now. We utilize it. We go.\n")
    write("docs/deep/hard.md", "Tomorrow everybody can utilize another computer, and commence another activity.\n")
    editor.open("docs", "--advice", "passive")
    assert [it.split()[0] for it in editor.all("#file-list a")] == ["deep/hard.md", "easy.txt"]
    editor.page.get_by_text("Remember for good").click()
    editor.click("Never in this project")
    editor.page.get_by_label("Your own wording").fill("open")
    editor.click("Always this wording")
    assert run("simplify docs/easy.txt")[0] == b"We open now. We utilize it. We go.\n"
    editor.page.get_by_role("link", name="easy.txt").click()
    editor.wait_for("easy.txt")
    assert (editor.read("#left"), editor.all("#change ins")) == ("1", ["open"])
    assert [it.endswith("not saved") for it in editor.all("#file-list a")] == [True, False]
    editor.click("Never here")
    assert run("simplify docs/easy.txt")[0] == Path("docs/easy.txt").read_bytes()
    editor.click("Undo")
    assert run("simplify docs/easy.txt")[0].startswith(b"We open")


def test_the_rewriter_is_asked_only_on_request_and_only_a_safe_reply_is_offered(editor, server):
    other, may_reply = HARD.replace("2", "4"), threading.Event()
    server.replies = {HARD: [lambda _: may_reply.wait(60) and EASY], other: [EASY]}
    editor.open(path := write("a.md", f"{other}\n\n{HARD}\n"), "--rewriter", server.url)
    assert not server.requests
    editor.click("Ask the rewriter")
    assert "no safe rewrite" in editor.read("#refusal") and editor.read("#kind") != "Rewrite"
    editor.page.locator("#text p").last.get_by_text("Applicants").click()
    editor.wait()
    editor.button("Ask the rewriter").click()
    expect(editor.page.get_by_role("status")).to_have_text("Asking the rewriter…")
    editor.page.keyboard.press("a")
    may_reply.set()
    editor.wait()
    assert editor.read("#kind") == "Rewrite" and "not its meaning" in editor.read("#reason")
    editor.click("Accept")
    assert saved(editor, path) == f"{other}\n\n{EASY}\n".encode()
