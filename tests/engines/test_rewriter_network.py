"""The rewriter's client, against a stub server with each fault."""

import os
import re
import signal
import stat
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from simplify_smt import InputError, RewriterError, Simplifier
from simplify_smt.engines.rewriter.settings import Address

from chat_server import HANG_UP, Raw, completion, error, other_server, own_cache, server  # isort: skip
from commands import model, run, tree, write  # isort: skip

__all__ = ["model", "other_server", "own_cache", "run", "server"]
HARD = "The committee will commence the inspection of the building, and the residents must subsequently leave it."
EASY = "The committee will start to inspect the building. The residents must then leave it."
BY_RULES = HARD.replace("commence", "start")
KEY = "sk-a-very-secret-key"


def numbered(number, text=HARD):
    return text.replace("the building", f"building {number}")


@pytest.fixture
def ask(run, server):
    def ask(*more, text=HARD, status=0):
        output, messages = run("simplify --rewriter", server.url, *more, stdin=text.encode(), status=status)
        return output.decode(), messages

    return ask


@pytest.mark.parametrize(
    "fault",
    [
        error(429, "slow down"),
        error(500, "oops"),
        error(503, "loading", ("Retry-After", "soon")),
        error(503, "loading", ("Retry-After", "Wed, 21 Oct 2015 07:28:00 GMT")),
        HANG_UP,
        Raw(200, b'{"choi', [("Content-Length", 500)]),
    ],
)
def test_a_fault_that_passes_is_waited_out(ask, server, fault):
    server.replies[HARD] = [fault, fault, EASY]
    assert ask()[0] == EASY


def test_retry_after_is_honoured(ask, server):
    times = []

    def at(reply):
        return lambda _: times.append(time.monotonic()) or reply

    server.replies[HARD] = [at(error(429, "slow down", ("Retry-After", "0.3"))), at(EASY)]
    assert ask()[0] == EASY
    assert times[1] - times[0] >= 0.3


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        (error(401, f"bad key {KEY[:12]}"), "check the key in SIMPLIFY_SMT_API_KEY"),
        (error(404, "no such model"), 'check the model "other": .*has plain'),
        (error(500, f"died of {KEY}\x1b[2J"), r"answered 500 \(died of \[key\]\[2J\)"),
        (error(429, "quota", ("Retry-After", "3600")), "a wait of 3,600 seconds"),
        (Raw(200, b"<html>Welcome</html>"), "does not answer as an OpenAI-compatible API"),
        (Raw(200, {"choices": []}), "does not answer as an OpenAI-compatible API"),
        (HANG_UP, "the connection to .* failed"),
    ],
)
def test_a_lasting_fault_is_an_error_before_any_file_is_written(run, server, monkeypatch, fault, said):
    monkeypatch.setenv("SIMPLIFY_SMT_API_KEY", KEY)
    server.replies[HARD] = [fault]
    write("a.txt", "We commence at noon.")
    write("b.txt", HARD)
    before = tree()
    _, messages = run("simplify a.txt b.txt --in-place --rewriter-model other --rewriter", server.url, status=2)
    assert re.search(said, messages), messages
    assert KEY[:12] not in messages
    assert tree() == before


def test_a_wrong_path_or_a_stopped_server_is_named(run, server, model):
    assert "usually ends in /v1" in run("simplify --rewriter", server.url[:-3], stdin=HARD.encode(), status=2)[1]
    server.stop()
    with pytest.raises(RewriterError, match=r"Connection refused.*that the server runs"):
        Simplifier.load(model, rewriter=server.url).simplify(HARD)


def test_a_silent_server_times_out(ask, server, monkeypatch):
    monkeypatch.setenv("SIMPLIFY_SMT_REWRITER_TIMEOUT", "0.1")
    over = threading.Event()
    server.replies[HARD] = [lambda _: over.wait(30) and EASY]
    assert "timed out" in ask("--rewriter-model", "plain", status=2)[1]
    over.set()


def test_the_only_model_is_used_and_several_are_listed(ask, server):
    ask()
    assert server.requests[0]["model"] == "plain"
    server.models = ["small", "large"]
    assert f"name a model with --rewriter-model; {server.url} has large, small" in ask(status=2)[1]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ("", "empty"),
        (completion(None), "empty"),
        (completion(EASY, "length"), "cut off"),
        (completion("word " * 5000), "cut off"),
        (Raw(200, b" " * (5 << 20)), "cut off"),
        (completion(None, refusal="No."), "declined"),
        (completion("", "content_filter"), "declined"),
        (error(400, "This exceeds the model's context length"), "declined"),
        ("I'm sorry, but I can't help with that.", "declined"),
    ],
    ids=range(9),
)
def test_a_useless_reply_is_asked_for_once_more_and_leaves_the_rules_edits(ask, server, reply, cause):
    server.replies[HARD] = [reply]
    output, messages = ask()
    assert (output, server.sentences) == (BY_RULES, [HARD, HARD])
    assert f"1 sentence sent, 0 accepted, 1 refused ({cause} 1)" in messages


@pytest.mark.parametrize(
    "reply",
    [
        f"Sure! Here is a simpler version:\n\n{EASY}",
        f'**Rewritten sentence:** "{EASY}"',
        f"{EASY}\n\n(Note: I split it in two.)",
        f"```text\n{EASY}\n```",
        f"<think>\nIt has 2 parts: so split.\n</think>\n\n{EASY}",
        f"It has 2 parts.</think>{EASY}",
        EASY.replace(". ", ".\n"),
        completion(EASY, reasoning_content="It has 2 parts."),
        completion([{"type": "thinking", "text": "Hm."}, {"type": "text", "text": EASY}]),
    ],
    ids=range(9),
)
def test_the_rewrite_is_found_among_what_else_a_model_says(ask, server, reply):
    server.replies[HARD] = [reply]
    assert (ask()[0], server.sentences) == (EASY, [HARD])


def test_a_request_that_was_too_long_is_tried_afresh_in_the_next_run(ask, server):
    server.replies[HARD] = [*[error(400, "the request exceeds the available context size")] * 2, EASY]
    assert "exceeds the available context size" in ask("--format", "json")[0]
    assert ask()[0] == EASY


def test_a_model_that_reasons_is_given_room(ask, server):
    server.replies[HARD] = [lambda it: EASY if it["max_tokens"] > 4000 else completion("<think>First,", "length")]
    assert ask()[0] == EASY


def test_options_that_a_model_rejects_are_left_out(ask, server):
    def strict(request):
        unknown = [name for name in ("max_tokens", "temperature") if name in request]
        return error(400, f"Unsupported parameter: '{unknown[0]}'") if unknown else EASY

    server.replies[HARD] = [strict]
    assert ask()[0] == EASY
    assert "max_completion_tokens" in server.requests[-1]


@pytest.mark.parametrize("jobs", ["1", "8"])
def test_requests_for_many_files_run_together_within_the_bound(run, server, monkeypatch, jobs):
    monkeypatch.setenv("SIMPLIFY_SMT_REWRITER_REQUESTS", "3")
    three, under_way, peaks = threading.Barrier(3, timeout=30), set(), []

    def reply(number):
        under_way.add(number)
        peaks.append(len(under_way))
        three.wait()
        under_way.remove(number)
        return numbered(number, EASY)

    for number in range(9):
        server.replies[numbered(number)] = [lambda _, number=number: reply(number)]
        write(f"in/{number}.txt", numbered(number))
    run("simplify in -o out --jobs", jobs, "--rewriter", server.url)
    assert max(peaks) == 3
    assert tree("out") == {f"{number}.txt": numbered(number, EASY).encode() for number in range(9)}


def test_a_repeated_run_is_free_and_the_same_and_stores_no_key(ask, server, own_cache, monkeypatch):
    monkeypatch.setenv("SIMPLIFY_SMT_API_KEY", f"{KEY}\n")
    server.replies[HARD] = [f"Your key is {KEY}", EASY, "Something else."]
    text = f"{HARD}\n\n{HARD}"
    first, messages = ask("--rewriter-model", "plain", text=text)
    assert (first, len(server.requests)) == (f"{EASY}\n\n{EASY}", 2)
    assert "200 tokens used" in messages
    assert server.headers[-1]["Authorization"] == f"Bearer {KEY}"
    server.stop()
    second, messages = ask("--rewriter-model", "plain", text=text)
    assert second == first
    assert "0 tokens used; 4 replies from the cache" in messages
    assert {stat.S_IMODE(path.stat().st_mode) for path in (own_cache, *own_cache.iterdir())} == {0o700, 0o600}
    assert KEY.encode() not in b"".join(tree(own_cache).values())


def test_a_cache_that_is_damaged_unwritable_or_off_costs_only_requests(ask, server, own_cache, monkeypatch):
    server.replies[HARD] = [EASY]
    ask()
    (stored,) = own_cache.iterdir()
    stored.write_text('{"format": 1, "te')
    assert ask()[0] == EASY
    monkeypatch.setenv("SIMPLIFY_SMT_CACHE", str(stored))
    assert "warning: replies cannot be kept" in ask()[1]
    monkeypatch.setenv("SIMPLIFY_SMT_CACHE", "off")
    assert (ask()[0], len(server.requests), tree()) == (EASY, 4, {})


def test_a_run_resumes_after_the_server_dies(run, server, monkeypatch):
    monkeypatch.setenv("SIMPLIFY_SMT_REWRITER_REQUESTS", "1")
    server.replies = {numbered(number): [numbered(number, EASY)] for number in range(3)}
    server.replies[numbered(2)][:0] = [HANG_UP] * 3
    write("a.txt", "\n\n".join(map(numbered, range(3))))
    assert "the same command will resume" in run("simplify a.txt -o b.txt --rewriter", server.url, status=2)[1]
    assert list(tree()) == ["a.txt"]
    server.requests.clear()
    run("simplify a.txt -o b.txt --rewriter", server.url)
    assert server.sentences == [numbered(2)]
    assert Path("b.txt").read_text() == "\n\n".join(numbered(number, EASY) for number in range(3))


def test_ctrl_c_does_not_wait_for_the_server(server, model, tmp_path):
    asked, over = threading.Event(), threading.Event()
    server.replies[HARD] = [lambda _: asked.set() or (over.wait(120) and EASY)]
    source = write(tmp_path / "a.txt", HARD)
    command = [sys.executable, "-m", "simplify_smt", "simplify", "-q", "--model", model, "--rewriter", server.url]
    with subprocess.Popen(
        [*command, source, "--in-place"],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert asked.wait(60)
        process.send_signal(signal.SIGINT)
        try:
            assert (process.communicate(timeout=30)[1], process.returncode) == (b"", 130)
        finally:
            over.set()
    assert tree(tmp_path) == {"a.txt": HARD.encode()}


def test_neither_a_redirect_nor_a_proxy_gets_the_text(ask, server, other_server, monkeypatch):
    for name in ("http_proxy", "HTTP_PROXY", "all_proxy"):
        monkeypatch.setenv(name, other_server.url.removesuffix("/v1"))
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    server.replies[HARD] = [Raw(307, b"", [("Location", f"{other_server.url}/chat/completions")])]
    assert "redirects are not followed" in ask(status=2)[1]
    assert (server.sentences, other_server.headers) == ([HARD], [])


@pytest.mark.parametrize(
    ("url", "is_local"),
    [
        ("http://LOCALHOST:11434/v1/", True),
        ("http://127.0.0.2/v1", True),
        ("http://[::1]:8080/v1", True),
        ("http://localhost.example.invalid/v1", False),
        ("http://127.0.0.1.example.invalid/v1", False),
        ("http://example.invalid#localhost", False),
        ("http://192.0.2.1/v1", False),
    ],
)
def test_which_addresses_are_this_machine(url, is_local):
    assert Address.parse(url).is_local == is_local


@pytest.mark.parametrize(
    "url", ["localhost:11434", "file:///v1", "http://localhost:secret", "http://secret\\@localhost", "http://[::1"]
)
def test_a_bad_address_is_refused_and_not_repeated(url):
    with pytest.raises(InputError, match="the rewriter's address") as raised:
        Address.parse(url)
    assert "secret" not in str(raised.value)


def test_a_settings_file_may_name_this_machine_but_gets_no_key(run, server, monkeypatch):
    monkeypatch.setenv("SIMPLIFY_SMT_API_KEY", KEY)
    server.replies[HARD] = [EASY]
    write("simplify-smt.toml", f'rewriter = "{server.url}"\nrewriter-model = "mine"\ntarget-grade = 6.5')
    assert run("simplify", stdin=HARD.encode())[0].decode() == EASY
    assert (server.requests[0]["model"], server.headers[0]["Authorization"]) == ("mine", None)
    assert run("simplify --rewriter off", stdin=HARD.encode())[0].decode() == BY_RULES


def test_only_the_user_can_send_text_elsewhere_and_is_told(run, server, monkeypatch):
    write("simplify-smt.toml", f'rewriter = "{server.url}"\nrewriter-model = "large-cloud"')
    assert "cannot send text to another machine" in run("check", stdin=HARD.encode(), status=2)[1]
    monkeypatch.setattr(Address, "is_local", False)
    write("simplify-smt.toml", f'rewriter = "{server.url}"')
    assert "cannot send text to another machine" in run("check", stdin=HARD.encode(), status=2)[1]
    assert not server.headers
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setenv("SIMPLIFY_SMT_REWRITER", server.url)
    assert f"to {server.url}, on another machine" in run("simplify -q", stdin=HARD.encode())[1]
    assert HARD in server.sentences


def test_with_no_rewriter_none_of_it_is_imported_and_no_socket_is_opened(model, tmp_path):
    program = (
        "import sys; sys.addaudithook(lambda event, _: event.startswith('socket.') and print(event, file=sys.stderr))\n"
        "from simplify_smt.cli.main import main; main(sys.argv[1:])\n"
        "print([it for it in sys.modules if it.startswith(('simplify_smt.engines.rewriter', 'requests', 'urllib3'))])"
    )
    command = [sys.executable, "-c", program, "simplify", "-q", "--no-settings", "--model", model]
    clean = {name: value for name, value in os.environ.items() if name != "SIMPLIFY_SMT_REWRITER"}
    done = subprocess.run(command, input=HARD, capture_output=True, text=True, env=clean, check=True)
    assert (done.stdout, done.stderr) == (f"{BY_RULES}[]\n", "")
