"""The decoder against exhaustive search, with KenLM's own scoring of whole sentences."""

import functools
import random

import kenlm
import pytest
import tiny

from simplify_smt import InputError, Model

WORDS = "red cat dog sat ran big old".split()
UNKNOWN = ["zorb", "quux"]
GAPS = ["[X,1]", "[X,2]"]
LONGEST_GAP = 6
CLOSE = 2e-3


@pytest.fixture(scope="module")
def language_models(tmp_path_factory):
    folder, chance = tmp_path_factory.mktemp("lm"), random.Random(0)
    lines = [" ".join(chance.choices(WORDS, range(1, 8), k=chance.randint(1, 8))) for _ in range(150)]
    arpa = {order: tiny.language_model(folder / f"{order}.arpa", lines, order) for order in (2, 3, 4, 5)}
    return {**arpa, "binary": Model().language_model}


def phrase(chance, shortest, longest):
    return tuple(chance.choices(WORDS + UNKNOWN, k=chance.randint(shortest, longest)))


def random_grammar(chance, sentence, plain, with_gaps):
    """Costs by source and target. Every source matches the sentence somewhere."""
    rules = {}
    for _ in range(plain):
        start = chance.randrange(len(sentence))
        source = sentence[start : start + chance.randint(1, 3)]
        target = chance.choice([phrase(chance, 0, 3), source + phrase(chance, 1, 1), phrase(chance, 1, 1) + source])
        rules[source, target] = round(chance.uniform(-2, 2), 3)
    for _ in range(with_gaps):
        start = chance.randrange(len(sentence) - 2)
        source, gaps = list(sentence[start : start + chance.randint(3, 4)]), chance.sample(GAPS, chance.randint(1, 2))
        for gap, place in zip(gaps, chance.sample(range(len(source)), len(gaps)), strict=True):
            source[place] = gap
        target = [*gaps[chance.random() < 0.15 :], *phrase(chance, 0, 2)]
        chance.shuffle(target)
        rules[tuple(source), tuple(target)] = round(chance.uniform(-2, 2), 3)
    return {(source, target): cost for (source, target), cost in rules.items() if source != target}


def matches(source, words):
    """Each way for a source to match the start of the words: what its gaps hold, and the words left over."""
    if not source:
        yield {}, words
    elif source[0] in GAPS:
        for length in range(1, min(LONGEST_GAP, len(words)) + 1):
            for held, rest in matches(source[1:], words[length:]):
                yield {source[0]: words[:length], **held}, rest
    elif words[:1] == source[:1]:
        yield from matches(source[1:], words[1:])


def exhaustive(sentence, rules, weights, lm):
    """The best score of every possible output."""

    def size(side):
        return sum(word not in GAPS for word in side)

    @functools.cache
    def outputs(words, in_gap):
        if not words:
            return {(): 0.0}
        steps = [({words[:1]: 0.0}, words[1:])]
        for (source, target), cost in rules.items():
            score = weights["p(e|f)"] * cost + weights["Edits"] + weights["LengthDiff"] * (size(target) - size(source))
            for held, rest in matches(source, words):
                if not (held and in_gap):
                    parts = [outputs(held[word], True) if word in held else {(word,): 0.0} for word in target]
                    steps.append((functools.reduce(product, parts, {(): score}), rest))
        found = {}
        for heads, rest in steps:
            for output, score in product(heads, outputs(rest, in_gap)).items():
                found[output] = max(score, found.get(output, score))
        return found

    def product(heads, tails):
        found = {}
        for head, one in heads.items():
            for tail, other in tails.items():
                found[head + tail] = max(one + other, found.get(head + tail, one + other))
        return found

    texts = {" ".join(output): score for output, score in outputs(sentence, False).items()}
    return {text: score + weights["LanguageModel"] * lm.score(text) for text, score in texts.items()}


def build(folder, rules, lm):
    pack = "".join(tiny.ppdb(" ".join(one), " ".join(other), f"p(e|f)={cost}") for (one, other), cost in rules.items())
    return tiny.model(folder, pack, lm)


def check(folder, lm_path, chance, length, plain, with_gaps):
    sentence = phrase(chance, *length)
    rules = random_grammar(chance, sentence, plain, with_gaps) or {(("cat",), ("dog",)): 1.0}
    model, lm, text = build(folder, rules, lm_path), kenlm.Model(str(lm_path)), " ".join(sentence)
    for lm_weight in (1.0, 0.3, 0.0, -0.7):
        weights = {name: chance.uniform(-1, 1) for name in ("p(e|f)", "Edits", "LengthDiff")}
        weights["LanguageModel"] = lm_weight
        expected, decoder = exhaustive(sentence, rules, weights, lm), model.decoder(weights=weights, beam=5000)
        ranked = sorted(expected.values(), reverse=True)
        assert expected[decoder.decode(text)] == pytest.approx(ranked[0], abs=CLOSE)
        found = decoder.nbest(text, 60)
        assert [one.score for one in found] == pytest.approx(ranked[:60], abs=CLOSE)
        assert len({one.text for one in found}) == len(found)
        for one in found:
            assert one.score == pytest.approx(expected.get(one.text), abs=CLOSE), (text, one.text, rules)
            assert one.features["LanguageModel"] == pytest.approx(lm.score(one.text), abs=CLOSE)
            weighted = sum(weights.get(name, 0) * value for name, value in one.features.items())
            assert one.score == pytest.approx(weighted, abs=CLOSE)


@pytest.mark.parametrize("order", [2, 3, 4, 5])
@pytest.mark.parametrize("seed", range(6))
def test_best_and_nbest_equal_exhaustive_search(tmp_path, language_models, order, seed):
    check(tmp_path, language_models[order], random.Random(f"{order} {seed}"), (1, 7), 7, 0)


@pytest.mark.parametrize("order", [2, 3, 4, 5])
@pytest.mark.parametrize("seed", range(4))
def test_long_stretches_with_no_choice_do_not_change_the_result(tmp_path, language_models, order, seed):
    check(tmp_path, language_models[order], random.Random(f"{order} {seed}"), (15, 25), 2, 0)


@pytest.mark.parametrize("order", [2, 3, 4, 5])
@pytest.mark.parametrize("seed", range(10))
def test_rules_with_gaps_equal_exhaustive_search(tmp_path, language_models, order, seed):
    check(tmp_path, language_models[order], random.Random(f"{order} {seed}"), (3, 6), 4, 2)


@pytest.mark.parametrize("seed", range(3))
def test_a_binary_language_model_is_searched_exactly_too(tmp_path, language_models, seed):
    check(tmp_path, language_models["binary"], random.Random(seed), (4, 7), 5, 1)


def test_gaps_are_reordered_and_rewritten_inside(tmp_path):
    pack = tiny.ppdb("the [X,1] of [X,2] closed", "[X,2] 's [X,1] shut") + tiny.ppdb("residence", "home")
    decoder = tiny.model(tmp_path, pack).decoder(weights={"Edits": 1})
    assert decoder.decode("Today the old residence of Ann Lee closed.") == "Today Ann Lee's old home shut."


def test_a_word_added_at_the_edge_of_a_gap_moves_with_its_own_gap(tmp_path):
    pack = tiny.ppdb("x [X,1] [X,2] y", "[X,2] [X,1]") + tiny.ppdb("cat", "cat food")
    assert tiny.model(tmp_path, pack).decoder(weights={"Edits": 1}).decode("x cat dog y") == "dog cat food"


def test_a_gap_does_not_cross_punctuation(tmp_path):
    decoder = tiny.model(tmp_path, tiny.ppdb("take [X,1] into account", "consider [X,1]")).decoder(weights={"Edits": 1})
    assert decoder.decode("take it all into account") == "consider it all"
    assert decoder.decode("take it, all into account") == "take it, all into account"


def test_outputs_that_read_the_same_are_listed_once(tmp_path):
    pack = tiny.ppdb("a fiver", "£5") + tiny.ppdb("a fiver", "£ 5") + tiny.ppdb("pay", "give")
    texts = [one.text for one in tiny.model(tmp_path, pack).decoder(weights={"Edits": 1}).nbest("pay a fiver", 4)]
    assert sorted(texts) == ["give a fiver", "give £5", "pay a fiver", "pay £5"]


def test_a_sentence_of_2000_tokens_is_decoded_whole(tmp_path):
    pack = tiny.ppdb("commence", "start", "p(e|f)=1") + tiny.ppdb("commence", "begin", "p(e|f)=2")
    decoder = tiny.model(tmp_path, pack).decoder(weights={"Edits": 5, "p(e|f)": -1, "LanguageModel": 0.1})
    source, best = (" ".join([f"we will {verb} today"] * 500) for verb in ("commence", "start"))
    assert decoder.decode(source) == best
    found = decoder.nbest(source, 20)
    assert found[0].text == best
    assert [one.text.count("begin") for one in found] == [0] + [1] * 19
    assert len({one.text for one in found}) == 20


def test_an_nbest_list_ends_even_when_every_path_ties(tmp_path):
    decoder = tiny.model(tmp_path, tiny.ppdb("cat", "cat cat") + tiny.ppdb("cat", "")).decoder(weights={"Edits": 0})
    assert len({one.text for one in decoder.nbest("cat " * 100, 50)}) == 50


@pytest.mark.parametrize("text", ["", "  ", "unknown words pass through"])
def test_a_line_that_no_rule_matches_is_its_own_only_output(tmp_path, text):
    decoder = tiny.model(tmp_path, tiny.ppdb("cat", "dog")).decoder()
    assert decoder.decode(text) == text
    assert [one.text for one in decoder.nbest(text, 5)] == [text]


def test_results_do_not_depend_on_what_was_decoded_before(tmp_path):
    model = tiny.model(tmp_path, (tiny.SAMPLE / "sample.ppdb").read_text(), Model().language_model)
    lines = (tiny.SAMPLE / "tune.source").read_text().splitlines()
    decoder = model.decoder()
    first = [decoder.nbest(line, 5) for line in lines]
    words, chance = " ".join(lines).split(), random.Random(0)
    # Enough new contexts to make the scorer forget its states.
    for _ in range(30):
        decoder.nbest(" ".join(chance.choices(words, k=2000)), 1)
    assert [decoder.nbest(line, 5) for line in lines] == first


def test_a_beam_of_nothing_is_refused(tmp_path):
    with pytest.raises(InputError, match="beam"):
        tiny.model(tmp_path, tiny.ppdb("cat", "dog")).decoder(beam=0)
