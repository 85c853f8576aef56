"""Tokens, sentences, and the edits that write a rule's words into the original characters."""

from itertools import pairwise

import pytest
import tiny
from hypothesis import given
from hypothesis import strategies as st

from simplify_smt.english.articles import takes_an
from simplify_smt.text._tokens import Sentence
from simplify_smt.text.edits import Edit, apply_edits, locate
from simplify_smt.text.sentences import sentence_spans

PIECES = [*"ab A1.,:/-'’\"`?!@&()\n\t\xa0é\u0301İ😀", "'s", "www", "://", "-LRB-", "U.S.", ". The "]
TEXTS = st.lists(st.integers(0, 0x1FFFF).map(chr)).map("".join) | st.lists(st.sampled_from(PIECES), max_size=40).map(
    "".join
)
RULES = {
    "commence": "start",
    "prior to": "before",
    "utilise": "make use of",
    "basically": "",
    "said": "said that",
    "; however ,": ", but",
    ", which": ". it",
    "belonging to me": "that i own",
    "is not": "isn't",
    "(": "",
    ")": "",
    "today": "today ,",
}


@pytest.fixture(scope="module")
def decode(tmp_path_factory):
    pack = "".join(tiny.ppdb(*rule) for rule in RULES.items())
    return tiny.model(tmp_path_factory.mktemp("text"), pack).decoder(weights={"Edits": 1}).decode


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("We will, I think.", "we will , i think ."),
        ("The U.S. paid £5,000.50 (net).", "the u.s. paid £ 5,000.50 ( net ) ."),
        ("“Ann’s dog” isn’t here", "\" ann 's dog \" isn't here"),
        ("a well-known and/or R&D cost", "a well-known and/or r&d cost"),
        ("See https://example.org/a?b=1, or me@example.org.", "see https://example.org/a?b=1 , or me@example.org ."),
        ("-LRB- `` hi '' -RRB-", '( " hi " )'),
        ("at 10:30—or so", "at 10:30 — or so"),
        ("cafe\u0301\xa0😀ok", "cafe\u0301 😀 ok"),
    ],
)
def test_text_is_cut_into_lower_case_words(text, words):
    assert Sentence(text).words() == words.split(" ")


@given(TEXTS)
def test_tokens_cover_everything_but_spaces_in_order(text):
    sentence = Sentence(text)
    spans = [(sentence.start(at), sentence.end(at)) for at in range(len(sentence))]
    assert all(start < end for start, end in spans)
    assert all(one[1] <= other[0] for one, other in pairwise(spans))
    assert "".join(text[start:end] for start, end in spans) == "".join(text.split())


@given(TEXTS, st.integers(0, 20), st.integers(0, 40))
def test_a_part_of_a_text_has_the_tokens_that_it_would_have_alone(text, start, end):
    assert Sentence(text, start, end).words() == Sentence(text[start:end]).words()


@pytest.mark.parametrize(
    "sentences",
    [
        ["It rained. ", "We left! ", "Did you?"],
        ["Dr. Lee paid approx. 5 dollars in the U.S. last year. ", "Then she left."],
        ["A wrapped\nline goes on.\n", "Another starts."],
        ["Émile 😀 left. ", "Zoë stayed."],
        [""],
    ],
)
def test_a_paragraph_is_cut_into_its_sentences(sentences):
    text = "".join(sentences)
    assert [text[start:end] for start, end in sentence_spans(text)] == sentences


@given(TEXTS)
def test_sentences_cover_the_text(text):
    assert "".join(text[start:end] for start, end in sentence_spans(text)) == text


@pytest.mark.parametrize("piece", ['He said "no. ', "word ", "x"])
def test_a_huge_paragraph_is_covered_by_bounded_sentences(piece):
    text = piece * (50_000 // len(piece))
    sentences = [text[start:end] for start, end in sentence_spans(text)]
    assert "".join(sentences) == text
    assert max(map(len, sentences)) <= 20_000


def test_edits_replace_insert_and_delete():
    edits = [Edit(0, 3, "one", "1"), Edit(4, 4, "", "and "), Edit(7, 13, " three", "")]
    assert apply_edits("one two three!", edits) == "1 and two!"


def test_lines_and_columns_count_from_one_under_any_line_end():
    text = "x é x\r\nx\r\r x\n"
    edits = [Edit(at, at + 1, "x", "y") for at, character in enumerate(text) if character == "x"]
    assert [(edit.line, edit.column) for edit in locate(text, edits)] == [(1, 1), (1, 5), (2, 1), (4, 2)]


@pytest.mark.parametrize(
    "phrase", "an apple,a pear,an hour,a unit,an unusual,a European,an 8,an 11,a 110,an FBI,a UN".split(",")
)
def test_the_article_goes_by_sound(phrase):
    article, word = phrase.split()
    assert takes_an(word) == (article == "an")


@given(TEXTS.filter(lambda text: not {"(", ")"} & set(Sentence(text).words())))
def test_untouched_text_comes_back_byte_for_byte(decode, text):
    assert decode(f"{text} so we commence it {text}") == f"{text} so we start it {text}"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("“We  commence”\t& <b> [U.S.] £5000 😀\r\n", "“We  start”\t& <b> [U.S.] £5000 😀\r\n"),
        ("Commence now.", "Start now."),
        ("WE COMMENCE PRIOR TO NOON.", "WE START BEFORE NOON."),
        ("Please COMMENCE now.", "Please START now."),
        ("Prior to noon, go.", "Before noon, go."),
        ("Utilise it.", "Make use of it."),
        ("A cat belonging to me ran.", "A cat that I own ran."),
        ("Ann’s cat is not here.", "Ann’s cat isn’t here."),
    ],
)
def test_a_replacement_takes_the_case_and_style_of_what_it_replaces(decode, source, expected):
    assert decode(source) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("It is basically done.", "It is done."),
        ("It is done basically.", "It is done."),
        ("Basically it is done.", "It is done."),
        ("  basically done basically\n", "  done\n"),
        ("It is basically basically done.", "It is done."),
        ('It is "basically done" now.', 'It is "done" now.'),
        ('It is "done basically" now.', 'It is "done" now.'),
        ("basically", ""),
        ("A cat (my own) ran.", "A cat my own ran."),
        ("A cat(my own)ran.", "A cat my own ran."),
        ("She said it ran.", "She said that it ran."),
        ("She said.", "She said that."),
        ("So today we go.", "So today, we go."),
        ("It ran; however, it fell.", "It ran, but it fell."),
        ("I saw a cat, which ran.", "I saw a cat. It ran."),
        ("It ran ; however , it fell .", "It ran , but it fell ."),
        ("so today we commence , basically .", "so today , we start , ."),
        ("a cat -LRB- my own -RRB- ran .", "a cat my own ran ."),
    ],
)
def test_deletions_insertions_and_punctuation_get_the_right_spaces(decode, source, expected):
    assert decode(source) == expected


@given(st.lists(st.sampled_from([*RULES, "cat", "Ann", '"', ",", "?"]), max_size=8))
def test_the_output_has_exactly_the_words_that_the_rules_give(decode, phrases):
    expected = " ".join(RULES.get(phrase, phrase) for phrase in phrases)
    assert Sentence(decode(" ".join(phrases))).words() == Sentence(expected).words()
