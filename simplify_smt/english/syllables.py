"""Counts the syllables of an English word, by pyphen's hyphenation corrected with spelling rules."""

import re
import unicodedata
from functools import lru_cache

from simplify_smt.english.hyphenation import count_breaks

# Anything longer is not English, and is neither worth hyphenating nor safe to keep in a cache.
_LONGEST_WORD = 45

_PART = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*|\d+(?:[.,]\d+)*")
_ACCENT = re.compile("[\u0300-\u036f]")
_VOWEL_GROUP = re.compile(r"[aeiouy]+")
_SILENT_VOWEL = re.compile(
    r"""
      (?<=[^aeiouy]) (?<![^aeiouylrw]l) (?<![^aeiouyr]r)
      e (?: $ | (?<![cgsxz]e)(?<![cs]he)s$ | (?<![dt]e)d$                         # make, makes, baked
          | (?=ly$|ful|less|ments?$|ness|ship|land|wood|work|house|head|hold|town|way|ware|line|[^aeiouy]?ville) )
    | (?<=[aeiouy][^aeiouyr]) e (?=[bfhkpw][aeioulr]|m[ae]n$|th[io]|time|some)    # baseball, something
    | (?<=[aeiouyns][gq]) ue [ds]?$                                               # league, unique
    | (?<=^ev) e (?=ry) | (?<=ic) a (?=lly$)                                      # every, basically
    """,
    re.VERBOSE,
)
_HIDDEN_SYLLABLE = re.compile(
    r"""
      (?<![cgst])(?<!ll) i (?=a) (?!age|a$(?<=[ao][ln]ia)) | [cst]i (?=at(?!iv))  # media, appreciate
    | [^cghlnstvx]i (?=[ou]) | [^gq]u (?=[ao]) | (?<![gp])eo (?!u)                # radio, usual, video
    | [aeiouy][^aeiouy]+ ie (?=rs?$|st$) | ie (?=t) | [^cnt]ie (?=n[ct])          # easier, quiet, client
    | [aeiouy][^aeiouy]+ ea (?=s?$)                                               # idea
    | [aeiouy] (?=ings?$|isms?$) | [aeo]y (?=[aiou]|er)                           # going, loyal
    | (?:is|as|th)m (?=s?$) | [dstv]n't$ | [dt]'(?:ve|ll)$ | ^mc                  # prism, didn't, it'll
    """,
    re.VERBOSE,
)
_CLITIC = re.compile(r"'s$|(?<=[aeiouyw])'[rv]e$")


def syllables(word: str) -> int:
    """Count the syllables of a word: none for punctuation, and one for a number or a word in another script."""
    return _count_cached(word) if len(word) <= _LONGEST_WORD else _count(word)


def _count(word: str) -> int:
    plain = word.lower()
    if not plain.isascii():
        # One character at a time, because normalising a long run of accents is quadratic.
        decomposed = "".join(unicodedata.normalize("NFD", character) for character in plain)
        plain = _ACCENT.sub("", decomposed).replace("\u2019", "'")
    return sum(max(1, _by_spelling(part), _by_hyphenation(part)) for part in _PART.findall(plain))


_count_cached = lru_cache(maxsize=2**17)(_count)


def _by_spelling(part: str) -> int:
    stem = _CLITIC.sub("", part)
    return len(_VOWEL_GROUP.findall(stem)) - len(_SILENT_VOWEL.findall(stem)) + len(_HIDDEN_SYLLABLE.findall(stem))


def _by_hyphenation(part: str) -> int:
    """A lower bound, since hyphenation never splits off a single letter."""
    stem = part.partition("'")[0]
    return 0 if len(stem) > _LONGEST_WORD else count_breaks(stem) + 1
