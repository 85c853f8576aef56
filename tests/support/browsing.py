"""Uses the review page in Chromium, by the names and keys that an editor would."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

# The browser's own services must not look for their hosts.
FLAGS = ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
expect.set_options(timeout=30_000)


def missing(what):
    (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)(f"{what} is not installed")


def chromium():
    names = "chromium", "chromium-browser", "google-chrome"
    return next(filter(None, map(shutil.which, names)), None) or missing("Chromium")


# Playwright holds the thread's event loop, which other files' tests need.
@pytest.fixture(scope="module")
def browser():
    path = chromium()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


class Editor:
    """Each step waits until the page has done all that it was asked."""

    def __init__(self, page, command):
        self.page, self.command = page, command

    def wait(self):
        self.page.wait_for_selector("body[data-state=ready]", state="attached")

    def open(self, *arguments):
        self.page.goto(self.command.start(*arguments))
        self.wait()

    def reload(self):
        self.page.reload()
        self.wait()

    def wait_for(self, title):
        expect(self.page.locator("#title")).to_have_text(title)
        self.wait()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def click(self, *names):
        for name in names:
            self.button(name).click()
            self.wait()

    def choose(self, words):
        self.page.locator("#text").get_by_text(words).first.click()
        self.wait()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.wait()

    def type(self, text):
        """In place of all that the field has."""
        self.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(text)
        self.press("Enter")

    def paste(self, text, kind="Plain text"):
        self.page.get_by_label("Paste your text").fill(text)
        self.page.get_by_label("Format of the text").select_option(label=kind)
        self.click("Review this text")
        expect(self.page.locator("#text")).to_be_visible()
        self.wait()

    def drop(self, name, data):
        script = """([name, data]) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([new Uint8Array(data)], name));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
        }"""
        self.page.evaluate(script, [name, list(data)])

    def download(self):
        with self.page.expect_download() as started:
            self.click("Download")
        return started.value.suggested_filename, Path(started.value.path()).read_bytes()

    def read(self, selector):
        return self.page.locator(selector).inner_text()

    def all(self, selector):
        return self.page.locator(selector).all_inner_texts()


@pytest.fixture(scope="module")
def tab(browser):
    """One for a whole file's tests, since starting it costs more than most of them."""
    return browser.new_page(viewport={"width": 1280, "height": 900})


@pytest.fixture
def editor(tab, command):
    errors = []

    def note(error):
        errors.append(error)

    tab.on("pageerror", note)
    yield Editor(tab, command)
    tab.goto("about:blank")
    tab.remove_listener("pageerror", note)
    assert not errors
