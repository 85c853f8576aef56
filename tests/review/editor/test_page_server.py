"""The command, and what its server takes and refuses."""

import http.client
import json
import queue
import signal
import socket
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote, urlsplit

import pytest

from commands import model, run, write  # isort: skip
from reviewing import command, folder  # isort: skip

__all__ = ["command", "folder", "model", "run"]
NOTE = "We commence prior to noon.\n"


def ask(address, path, body=None, **headers):
    """The path goes as it is, after the token unless it starts with a slash."""
    parts = urlsplit(address)
    connection = http.client.HTTPConnection(parts.netloc, timeout=60)
    data = json.dumps(body) if isinstance(body, dict) else body
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    connection.request("GET" if body is None else "POST", path if path[:1] == "/" else parts.path + path, data, named)
    with connection.getresponse() as response:
        response.text = response.read().decode()
    connection.close()
    return response


def answer(address, path, body=None):
    response = ask(address, path, body)
    assert response.status == 200, response.text
    return json.loads(response.text)


def first_file(address):
    return f"api/files/{answer(address, 'api/files')['files'][0]['id']}"


def test_the_command_prints_its_address_and_a_kill_loses_no_decision(model, folder):
    path, addresses = write("a.txt", NOTE), set()
    for verb, ending, status in ("accept-all", signal.SIGKILL, -signal.SIGKILL), ("save", signal.SIGINT, 0):
        words = [sys.executable, "-m", "simplify_smt", "review", "a.txt", "--no-browser", "-q", "--model", model]
        with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
            try:
                address = process.stdout.readline().strip()
                addresses.add(urlsplit(address).path)
                assert urlsplit(address).hostname == "127.0.0.1"
                answer(address, f"{first_file(address)}/{verb}", {})
            finally:
                process.send_signal(ending)
            assert (process.communicate(), process.returncode) == (("", ""), status)
    assert (path.read_text(), len(addresses)) == ("We start before noon.\n", 2)


def test_the_command_opens_its_address_in_the_browser(run, folder, monkeypatch):
    opened = queue.Queue()
    monkeypatch.setattr("webbrowser.open", opened.put)
    monkeypatch.setattr("uvicorn.Server.run", lambda *_: None)
    assert run("review")[0].decode() == opened.get(timeout=60) + "\n"


def test_other_commands_load_none_of_the_server():
    script = "import sys, simplify_smt.cli.simplify, simplify_smt.cli.check; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"starlette", "uvicorn", "simplify_smt.review.editor"} & set(loaded)


def test_the_command_names_what_it_cannot_use(run, folder):
    Path("empty").mkdir()
    write("a.docx", "not Word")
    for arguments, cause in ("gone.txt", "gone.txt"), ("empty", "no document"), ("a.docx", "a.docx"), ("-", "paste"):
        assert cause in run(f"review --no-browser {arguments}", status=2)[1]
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} cannot be used" in run(f"review --no-browser --port {port}", status=2)[1]
        Path("simplify-smt.toml").write_text(f"port = {port}\nno-browser = true\n")
        assert f"port {port} cannot be used" in run("review", status=2)[1]


def test_the_token_the_host_and_the_origin_must_all_be_right(command):
    address = command.start(path := write("a.txt", NOTE))
    _, host, token, *_ = urlsplit(address)
    file = first_file(address)
    answer(address, f"{file}/accept-all", {})
    for start in "/", token[:-2] + "/", token[:-1] + "x/", "/%C3%A9/", "//":
        assert ask(address, start).status == ask(address, f"{start}{file}/save", {}).status == 403
    for name in "example.test", host.replace("127.0.0.1", "example.test"), "127.0.0.1":
        assert ask(address, f"{file}/text", Host=name).status == 403
    for origin in "http://example.test", "null", "http://127.0.0.1", f"https://{host}":
        assert ask(address, f"{file}/save", {}, Origin=origin).status == 403
    assert ask(address, f"{file}/save").status == 404
    assert path.read_text() == NOTE
    assert ask(address, f"{file}/save", {}, Origin=f"http://{host}").status == 200
    assert path.read_text() != NOTE
    page = ask(address, "", Host=host.replace("127.0.0.1", "localhost"))
    assert page.status == 200 and page.headers["Content-Security-Policy"].startswith("default-src 'none'")


def test_only_the_given_files_can_be_reached(command, folder):
    write("docs/a.txt", NOTE)
    other = write(folder / "other.txt", "Private.")
    address = command.start("docs")
    assert [it["name"] for it in answer(address, "api/files")["files"]] == ["a.txt"]
    for path in (
        "../server.py",
        "%2e%2e/server.py",
        "api/files/other.txt/text",
        f"api/files/{quote(str(other), '')}/text",
    ):
        assert ask(address, path).status == 404
    key = answer(address, f"api/files?name={quote(str(other))}", NOTE)["id"]
    answer(address, f"api/files/{key}/accept-all", {})
    assert ask(address, f"api/files/{key}/save", {}).status == 400
    assert ask(address, f"{first_file(address)}/remove", {}).status == 400
    assert other.read_text() == "Private."


@pytest.mark.parametrize(("name", "megabytes"), [("a.md", 50), ("a.txt", 50), ("a.DOCX", 500)])
def test_an_upload_past_the_limit_is_refused_before_it_is_sent(command, name, megabytes):
    response = ask(command.start(), f"api/files?name={name}", b"", Content_Length=str(megabytes * 10**6 + 1))
    assert response.status == 413 and f"{name} is over {megabytes} MB" in response.text


def test_an_upload_that_states_no_length_is_held_to_the_limit(command, monkeypatch):
    monkeypatch.setattr("simplify_smt.review.editor.desk.MAX_MARKUP_CHARACTERS", 100)
    assert ask(command.start(), "api/files?name=a.md", iter([b"x" * 60] * 2)).status == 413


def test_an_upload_is_kept_until_it_is_removed_and_a_bad_one_not_at_all(command, monkeypatch, folder):
    monkeypatch.setenv("SIMPLIFY_SMT_STATE", "state")
    address = command.start()
    refusal = ask(address, "api/files?name=a.docx", b"not Word")
    assert refusal.status == 400 and json.loads(refusal.text)["error"].startswith("a.docx")
    key = answer(address, "api/files?name=a.txt", NOTE)["id"]
    (kept,) = Path("state/review/uploads").iterdir()
    assert {it.stat().st_mode & 0o077 for it in (kept, *kept.iterdir())} == {0}
    assert answer(address, f"api/files/{key}/remove", {})["files"] == []
    assert not kept.exists()


def test_a_bad_request_gets_its_reason(command):
    address = command.start(write("a.txt", NOTE))
    file = first_file(address)
    mark = answer(address, f"{file}/document")["paragraphs"][0]["marks"][0]["id"]
    for verb, body, status, reason in [
        ("decide", "[", 400, "JSON object"),
        ("decide", {"id": 1, "choice": "accept"}, 400, "must be like"),
        ("decide", {"id": mark, "choice": "shrug"}, 400, "one of accept"),
        ("decide", {"id": mark, "choice": "accept", "fix": 9}, 400, "no such fix"),
        ("decide", {"id": mark, "choice": "reword", "text": "\ud800"}, 400, "control character"),
        ("decide", {"id": mark, "choice": "reject", "scope": "everywhere"}, 400, "cannot be remembered"),
        ("decide", {"id": "7-0", "choice": "accept"}, 410, "no longer there"),
        ("ask-rewriter", {"id": mark}, 400, "--rewriter"),
        ("level", {"level": "extreme"}, 400, "no level"),
    ]:
        response = ask(address, f"{file}/{verb}", body)
        assert (response.status, reason in response.text) == (status, True), response.text
    assert answer(address, f"{file}/text")["text"] == NOTE


def test_a_tab_that_has_fallen_behind_gets_the_whole_document(command):
    address = command.start(write("a.txt", f"{NOTE}\n{NOTE}"))
    file = first_file(address)
    document = answer(address, f"{file}/document")
    asked = {"choice": "accept", "version": document["figures"]["version"]}
    one, other = (
        answer(address, f"{file}/decide", {**asked, "id": it["marks"][0]["id"]}) for it in document["paragraphs"]
    )
    assert (one["document"], len(one["paragraphs"])) == (None, 1)
    assert [it["marks"][0]["state"] for it in other["document"]["paragraphs"]] == ["accepted"] * 2
