import random

import pytest

from simplify_smt.verification import aligning

RENT = "Rent is payable monthly in advance, and arrears will incur interest."
PETS = "Pets are not permitted in the building."
KEYS = "Replacement keys may be obtained from the caretaker."


def align(source, rewrite, doubtful=()):
    return aligning.align(source, rewrite, lambda *_: True, doubtful)


@pytest.mark.parametrize(
    ("source", "rewrite", "groups"),
    [
        (
            [RENT, PETS],
            ["Pay rent monthly in advance.", "We add interest to arrears.", PETS],
            [([0], [0, 1]), ([1], [2])],
        ),
        ([PETS, "Smoking is also prohibited."], ["No pets or smoking in the building."], [([0, 1], [0])]),
        (
            [RENT, PETS, KEYS],
            ["The caretaker has spare keys.", "No pets in the building.", RENT],
            [([0], [2]), ([1], [1]), ([2], [0])],
        ),
        ([RENT, PETS, KEYS], [RENT, KEYS], [([0], [0]), ([1], []), ([2], [1])]),
        ([PETS], ["No pets in the building.", "Parking costs ten pounds."], [([0], [0]), ([], [1])]),
        ([RENT, "Remittance", KEYS], [RENT, "What to do", KEYS], [([0], [0]), ([1], [1]), ([2], [2])]),
        ([RENT, PETS], [RENT, "Coffee costs ten pounds."], [([0], [0]), ([1], []), ([], [1])]),
        ([PETS, KEYS, PETS], [PETS, KEYS], [([0], [0]), ([1], [1]), ([2], [])]),
        (
            ["Bring your passport and two recent photographs.", "Sign the declaration in ink."],
            ["Bring your passport.", "Sign the declaration in ink, and attach two recent photographs."],
            [([0, 1], [0, 1])],
        ),
    ],
)
def test_sentences_are_grouped(source, rewrite, groups):
    assert align(source, rewrite) == groups


def test_a_doubtful_sentence_needs_sure_evidence():
    assert align([PETS], ["Here are the rules for the building.", "No pets."], {0}) == [([0], [1]), ([], [0])]


def test_a_long_shuffled_document_takes_few_comparisons(monkeypatch):
    chance, compared, likeness = random.Random(3), [], aligning.likeness
    monkeypatch.setattr(aligning, "likeness", lambda *words: compared.append(words) or likeness(*words))
    words = [["".join(chance.choices("bcdfghklmnp", k=7)) for _ in range(6)] for _ in range(400)]
    order = chance.sample(range(400), 400)
    groups = align([" ".join(it) for it in words], [" ".join(words[at][:4]) for at in order])
    assert groups == [([at], [order.index(at)]) for at in range(400)]
    assert len(compared) < 10 * 400
