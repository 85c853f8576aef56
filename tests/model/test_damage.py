"""Seeded damage to every file that a user can hand over. Only InputError may come out, and nothing may crash or hang.

The cases run in a child process with caps on time and memory. For a longer run:

    PYTHONPATH=tests/support python tests/model/test_damage.py FOLDER KIND FIRST_SEED LAST_SEED
"""

import contextlib
import gzip
import json
import os
import random
import re
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import tiny

from simplify_smt import InputError, Model, Simplifier
from simplify_smt.corpora.pairs import read_pairs
from simplify_smt.decoder.levels import UNCALIBRATED
from simplify_smt.engines.explaining import explain
from simplify_smt.model.building import build_model
from simplify_smt.tuner import read_settings

resource = pytest.importorskip("resource")

PACK = (
    tiny.ppdb("commence", "start", "p(e|f)=0.5 LogCount=3 AGigaSim=NA")
    + tiny.ppdb("prior to", "before", "FromPairs=1 LogRate=-1")
    + tiny.ppdb("the [X,1] of [NP,2]", "[NP,2] 's [X,1]")
    + tiny.ppdb("[X,1] today", "now [X,1]")
    + tiny.ppdb("very", "")
    + tiny.ppdb("said", "said that")
    + tiny.ppdb("very big", "huge", "FromReferences=1")
)
RULES = """$pet = cat dog
[light: shorter]
prior to -> before | ahead of
    if _ MODS noon|$pet|NOUN
    unless near radio
[strong]
, which -> . it
take [X,1] into account -> consider [X,1]
    if !START _ ... ANY*
residence/n -> NHS home | (nothing)
    forms singular
big cat -> (keep)
"""
TEXT = "She said a very big cat, which we take too into account, will commence prior to noon at the residence of Ann."
PIECES = [*'|[],=#$_!?*/."\t\n\r \0\x0c\x1f\xa0\u0301İ😀', "|||", "->", "[X,1]", "[X,2]", "</s>", "<s>", "/v", "/n"]
NUMBERS = ["nan", "inf", "-inf", "1e30", "-1e30", "1e11", "1e999", "9" * 400, "-1", "0", ""]
VALUES = [None, True, -1, 0, 2**70, 1e300, 10**400, float("nan"), "", "x", "\0", "\ud800", "..", [], [[]], {}, {"x": 1}]
CASES = {"pack": 40, "rules": 40, "text": 100, "json": 150, "index": 400}
SECONDS_A_CASE = 20
BYTES = 4 << 30


def damage_bytes(data, chance):
    data = bytearray(data)
    if chance.random() < 0.15:
        return bytes(data[: chance.randint(0, len(data))])
    for _ in range(chance.choice([1, 1, 3, 10])):
        data[chance.randrange(len(data))] = chance.choice([0, 1, 2, 0x7F, 0xFF, chance.randrange(256)])
    return bytes(data)


def damage_text(text, chance):
    if chance.random() < 0.15:
        return damage_bytes(chance.choice([bytes, gzip.compress])(text.encode()), chance)
    parts = re.findall(r"-?[\d.]+|\w+|\s+|.", text)
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(parts))
        new = chance.choice(NUMBERS if parts[at][-1:].isdigit() else chance.choice([PIECES, parts, [""]]))
        parts[at] = chance.choice([new, new, parts[at] + new])
    return "".join(parts)


def damage_value(value, chance):
    if not value or not isinstance(value, dict | list) or chance.random() < 0.1:
        return chance.choice(VALUES)
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if chance.random() < 0.15:
        del value[key]
    else:
        value[key] = damage_value(value[key], chance)
    return value


def damage_array(path, chance):
    array = np.load(path)
    if path.stem == "note_text" and chance.random() < 0.6:
        ends = np.load(path.with_name("note_ends.npy"))
        notes = [part.tobytes() for part in np.split(array, ends[:-1].astype(int))]
        at = chance.randrange(len(notes))
        notes[at] = json.dumps(damage_value(json.loads(notes[at]), chance)).encode()
        np.save(path.with_name("note_ends.npy"), np.cumsum(list(map(len, notes)), dtype=np.uint64))
        array = np.frombuffer(b"".join(notes), np.uint8)
    elif chance.random() < 0.1:
        array = chance.choice([array[:0], array[1:], array[:-1], array[::-1], array[None], np.zeros_like(array)])
    else:
        column = array[chance.choice(array.dtype.names)] if array.dtype.names else array
        for _ in range(chance.choice([1, 2, 6])):
            at, top = chance.randrange(len(column)), int(np.iinfo(column.dtype).max)
            near = int(column[at]) + chance.choice([-1, 1])
            column[at] = chance.choice([0, 1, 2, 20, top, top // 2, near % top, *chance.choices(column, k=4)])
    np.save(path, array)


def use(folder, **options):
    def decode():
        decoder = Model(folder).decoder()
        decoder.decode(TEXT)
        assert all(np.isfinite(found.score) for found in decoder.nbest(TEXT, 30))

    def simplify():
        simplifier = Simplifier.load(folder, level="strong", **options)
        simplifier.simplify(TEXT)
        list(explain(TEXT, simplifier.setup))

    for action in (decode, simplify):
        with contextlib.suppress(InputError):
            action()


def run_case(folder, kind, chance):
    model = folder / "model"
    if kind == "pack":
        text = chance.choice([PACK, PACK, "very big ||| &apos;s ||| 0.5 0.5 0.5 0.5\n" * 2, "0.5\nvery\nso\n" * 2])
        pack = tiny.write(folder / "damaged", damage_text(text, chance))
        use(build_model([pack, folder / "small.rules"], folder / "built", folder / "lm.arpa", best=2).path)
    elif kind == "rules":
        use(model, rules=tiny.write(folder / "damaged", damage_text(RULES, chance)))
    elif kind == "text" and (reader := chance.choice([read_pairs, read_settings, None, None])):
        text = 'source,simple\n"a, b",c\n' if reader is read_pairs else "nbest = 10\nthreshold = 0.5\n"
        found = reader(tiny.write(folder / chance.choice(["damaged", "damaged.csv"]), damage_text(text, chance)))
        list(found if reader is read_pairs else ())
    elif kind == "text":
        tiny.write(model / "weights" / "sari.txt", damage_text("Edits 3\nLanguageModel 0.5\np(e|f) -1\n", chance))
        use(model)
    elif kind == "json":
        path = model / chance.choice(["manifest.json", "manifest.json", "levels/sari.json"])
        value = json.dumps(damage_value(json.loads(path.read_text()), chance))
        tiny.write(path, value if chance.random() < 0.8 else damage_text(path.read_text(), chance))
        use(model)
    else:
        path = chance.choice(sorted((model / "index").iterdir()) + [model / "index" / "rules.npy"] * 2)
        if chance.random() < 0.25:
            tiny.write(path, damage_bytes(path.read_bytes(), chance))
        else:
            damage_array(path, chance)
        use(model)


def run_cases(folder, kind, seeds):
    resource.setrlimit(resource.RLIMIT_DATA, (BYTES, BYTES))
    tiny.write(folder / "small.rules", "noon -> midday\n")
    sources = [tiny.write(folder / "pack", PACK), tiny.write(folder / "my.rules", RULES)]
    model = build_model(sources, folder / "model", tiny.language_model(folder / "lm.arpa"))
    model.save_tuning("sari", {"Edits": 9, "LanguageModel": 0.5, "p(e|f)": -1}, UNCALIBRATED, [])
    whole = {path: path.read_bytes() for path in model.path.rglob("*") if path.is_file()}
    for seed in seeds:
        print(kind, seed, flush=True)
        signal.alarm(SECONDS_A_CASE)
        with contextlib.suppress(InputError):
            run_case(folder, kind, random.Random(seed))
        for path, content in whole.items():
            if path.read_bytes() != content:
                path.write_bytes(content)


def test_damaged_files_raise_only_input_errors_and_never_crash_or_hang(tmp_path):
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1", "PYTHONPATH": os.path.dirname(tiny.__file__)}
    done = subprocess.run([sys.executable, __file__, tmp_path], capture_output=True, text=True, env=environment)
    assert done.returncode == 0, f"case {done.stdout.splitlines()[-1:]}: {done.stderr[-2000:]}"


if __name__ == "__main__":
    where, *chosen = sys.argv[1:]
    for name, first, last in [chosen] if chosen else [(name, 1, count) for name, count in CASES.items()]:
        run_cases(Path(where), name, range(int(first), int(last) + 1))
