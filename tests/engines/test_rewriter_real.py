"""The rewriter with a real server, a real chat model and a real verifier."""

import json
import os
import socket
import subprocess
import sys
import time
from importlib.util import find_spec

import pytest
import requests

from simplify_smt import Simplifier, verify

from chat_server import own_cache, server  # isort: skip
from commands import model, run  # isort: skip

__all__ = ["model", "own_cache", "run", "server"]
WRITER, VERIFIER = "HuggingFaceTB/SmolLM2-135M-Instruct", "cross-encoder/nli-deberta-v3-small"
HARD = "Applicants must furnish 2 photographs prior to the interview."


def real(name, *modules):
    """CI sets REQUIRE_MODELS. Elsewhere the tests download nothing, and use a model only if it is cached."""
    is_required = os.environ.get("REQUIRE_MODELS")
    if not all(map(find_spec, ("torch", "transformers", *modules))):
        (pytest.fail if is_required else pytest.skip)("needs the verifier and test-server extras")
    from huggingface_hub import try_to_load_from_cache

    if not is_required and not try_to_load_from_cache(name, "model.safetensors"):
        pytest.skip(f"{name} has not been downloaded; set REQUIRE_MODELS=1 to fetch it")
    return name


def is_up(address):
    with requests.Session() as session:
        session.trust_env = False
        try:
            return session.get(f"{address}/health", timeout=5).ok
        except requests.RequestException:
            return False


@pytest.fixture
def real_server(tmp_path):
    real(VERIFIER)
    real(WRITER, "accelerate", "fastapi", "openai", "uvicorn")
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    # This is the command `transformers`, without its look for a newer release.
    program = [sys.executable, "-c", "from transformers.cli.transformers import app; app()"]
    options = f"serve {WRITER} --host 127.0.0.1 --port {port} --device cpu --dtype float32".split()
    log, address, due = tmp_path / "server.log", f"http://127.0.0.1:{port}", time.monotonic() + 300
    with log.open("wb") as stream, subprocess.Popen([*program, *options], stdout=stream, stderr=stream) as process:
        try:
            while not is_up(address):
                assert process.poll() is None and time.monotonic() < due, log.read_text()
                time.sleep(0.5)
            yield f"{address}/v1"
        finally:
            process.kill()


def test_a_real_model_is_asked_and_only_a_verified_reply_is_used(real_server, run, own_cache):
    command = f"simplify --format json --rewriter {real_server} --rewriter-model {WRITER} --verifier {VERIFIER}"
    output, messages = run(command, stdin=HARD.encode())
    record = json.loads(output)
    (finding,) = (it for it in record["findings"] if it["kind"] == "rewrite")
    if finding["applied"]:
        assert record["text"] != HARD and verify(HARD, record["text"], verifier=VERIFIER)
    else:
        assert (record["text"], finding["fixes"]) == (HARD.replace("prior to", "before"), [])
    assert all(json.loads(path.read_text())["text"] for path in own_cache.iterdir())
    assert "1 sentence sent" in messages
    assert "; 0 tokens used" not in messages and "no --verifier" not in messages
    again, messages = run(command, stdin=HARD.encode())
    assert again == output
    assert "; 0 tokens used" in messages


def test_the_real_verifier_refuses_a_change_of_sense(server, model):
    source = "The defendant was subsequently acquitted by the jury."
    changed, sound = "The defendant was later convicted by the jury.", "The defendant was later cleared by the jury."
    server.replies[source] = [changed, sound]
    assert Simplifier.load(model, rewriter=server.url, verifier=real(VERIFIER)).simplify(source).text == sound
    assert "the rewrite may" in server.requests[1]["messages"][1]["content"]
