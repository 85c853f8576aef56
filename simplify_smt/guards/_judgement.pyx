"""Says whether one change would touch what must stay, alter the meaning or leave the sentence broken."""

from libc.stdint cimport uint32_t

from simplify_smt.guards._protection cimport key_at, shape_at
from simplify_smt.text._keys cimport KeyTable
from simplify_smt.text._tagger cimport Tagger
from simplify_smt.text._tokens cimport CAPITAL, CODE, Sentence, word_key

from simplify_smt.english import articles, wordlists
from simplify_smt.english.capitals import may_be_a_name
from simplify_smt.guards import traits
from simplify_smt.guards.objections import Objection
from simplify_smt.text import tags

cdef int KEPT = Objection.KEPT, NAME = Objection.NAME, NUMBER = Objection.NUMBER, IS_CODE = Objection.CODE
cdef int MEANING = Objection.MEANING, MODIFIER = Objection.MODIFIER, PARTICLE = Objection.PARTICLE
cdef int GRAMMAR = Objection.GRAMMAR, REPEAT = Objection.REPEAT

cdef int CHANGES_MEANING = traits.CHANGES_MEANING, NEEDS_CAPITAL_AFTER = traits.NEEDS_CAPITAL_AFTER
cdef int ADDS_PARTICLE = traits.ADDS_PARTICLE, ADDS_ARTICLE = traits.ADDS_ARTICLE
cdef int NO_NOUN = traits.NO_NOUN, NO_VERB = traits.NO_VERB, STRAY = traits.STRAY

cdef uint32_t NOUN = tags.NOUN, FINITE = tags.FINITE, OPTIONAL_PHRASE = wordlists.tag_mask("optional phrase tags")
cdef uint32_t ADVERB = wordlists.tag_mask("adverb tags"), DESCRIBING = wordlists.tag_mask("describing tags")


cdef KeyTable keys_of(words):
    cdef KeyTable keys = KeyTable()
    for word in words:
        keys.put(word_key(word), 0)
    return keys


cdef KeyTable FUNCTION_WORDS = keys_of(wordlists.words("function words"))
cdef KeyTable DETERMINERS = keys_of(wordlists.words("determiners"))
cdef KeyTable OBJECT_PRONOUNS = keys_of(wordlists.words("object pronouns"))
cdef Key A = word_key(articles.A)
cdef KeyTable QUALIFIERS = keys_of(wordlists.words("negatives") | wordlists.words("limits"))


cdef inline bint is_among(KeyTable words, Sentence sentence, int index) noexcept:
    return words.get(key_at(sentence, index)) >= 0


cdef bint is_determiner(Sentence sentence, int index) noexcept:
    return is_among(DETERMINERS, sentence, index) and not (key_at(sentence, index) == A and articles.is_letter(sentence, index))


def judge_words(
    Protection protection not None, int start, int end, int same_before, int same_after, tuple words, int traits, bint own
):
    """`judge` for changes.py."""
    cdef Change change
    if not 0 <= start <= start + same_before <= end - same_after <= end <= protection.sentence.length:
        raise IndexError((start, end))
    change.start, change.end, change.same_before, change.same_after = start, end, same_before, same_after
    change.length, change.traits, change.gaps = len(words), traits, 0
    change.own, change.means_names, change.of_verb = own, own, False
    change.first_word = word_key(words[0]) if words else 0
    change.last_word = word_key(words[change.length - 1]) if words else 0
    return judge(protection, &change)


cdef int judge(Protection protection, const Change* change) noexcept:
    """The number of the first objection to a change, or 0."""
    cdef Sentence sentence = protection.sentence
    cdef int objection
    if change.traits & CHANGES_MEANING and not change.own:
        return MEANING
    objection = trespass(protection, change)
    if objection:
        return objection
    if breaks_grammar(sentence, protection.tagger, change):
        return GRAMMAR
    if change.traits & ADDS_PARTICLE and is_among(OBJECT_PRONOUNS, sentence, change.end):
        return PARTICLE
    if change.of_verb and describes_a_noun(sentence, protection.tagger, change.start):
        return MODIFIER
    if not change.own and repeats(sentence, change):
        return REPEAT
    return 0


cdef int trespass(Protection protection, const Change* change) noexcept:
    """The objection of the first protected span that a change would disturb, or 0."""
    cdef Sentence sentence = protection.sentence
    cdef int index, objection, start = change.start + change.same_before, end = change.end - change.same_after
    for index in range(start, end):
        objection = touching(protection, change, index)
        if objection:
            return objection
    # Nothing may be put into the middle of something that is protected.
    if start == end and 0 < start < sentence.length:
        if protection.places[start - 1].kept and protection.places[start].kept:
            return KEPT
        if protection.places[start - 1].lock and protection.places[start].lock:
            return protection.places[start].lock
    # A word that must take a capital after this change has to be one that may change.
    end += not change.length and sentence.mark(end) == ","
    if change.traits & NEEDS_CAPITAL_AFTER and end < sentence.length and not shape_at(sentence, end) & CAPITAL:
        if change.length or start <= sentence.first_word:
            if protection.places[end].kept:
                return KEPT
            if may_be_a_name(sentence.written(end)):
                return NAME
            if protection.places[end].lock == IS_CODE:
                return IS_CODE
    return 0


cdef int touching(Protection protection, const Change* change, int index) noexcept:
    """The objection to changing or moving this token, or 0."""
    cdef int gap, lock = protection.places[index].lock
    if protection.places[index].kept > change.own:
        return KEPT
    for gap in range(change.gaps):
        if change.gap[gap].start <= index < change.gap[gap].end and lock in (NAME, NUMBER, 0):
            return MEANING if change.gap[gap].dropped and is_among(QUALIFIERS, protection.sentence, index) else 0
    # Users who write a number, an abbreviation or a capital into a rule of their own mean it.
    if change.own and (lock == NUMBER or lock == NAME and change.means_names
                       or lock == IS_CODE and shape_at(protection.sentence, index) & CODE):
        return 0
    return lock


cdef bint breaks_grammar(Sentence sentence, Tagger tagger, const Change* change) noexcept:
    """Whether a phrase would lose its noun, a clause its verb, or either would gain a word too many."""
    cdef int index, start = change.start + change.same_before, end = change.end - change.same_after
    if change.traits & NO_NOUN and start < end and tagger.tag(sentence, end - 1) & NOUN and (
        end == sentence.length or not tagger.tag(sentence, end) & NOUN
    ) and not tagger.tag(sentence, start) & OPTIONAL_PHRASE:
        return True
    for index in range(start, end if change.traits & NO_VERB else start):
        if not tagger.plausible(sentence, index) & ~FINITE:
            return True
    if change.traits & ADDS_ARTICLE and not change.own:
        index = change.start - 1
        while index > 0 and tagger.tag(sentence, index) & DESCRIBING:
            index -= 1
        if is_determiner(sentence, index):
            return True
    return change.traits & STRAY


cdef bint describes_a_noun(Sentence sentence, Tagger tagger, int verb) noexcept:
    cdef int before = verb - 1
    while before > 0 and tagger.entry(sentence, before).usual == ADVERB:
        before -= 1
    return is_determiner(sentence, before)


cdef bint repeats(Sentence sentence, const Change* change) noexcept:
    """Whether the new words double a word beside them, or echo one close by."""
    cdef int distance
    if not change.length or change.gaps:
        return False
    if change.first_word == key_at(sentence, change.start - 1) or change.last_word == key_at(sentence, change.end):
        return True
    for distance in range(1, 4 if change.length == 1 else 1):
        if echoes(change.first_word, key_at(sentence, change.start - 1 - distance)):
            return True
        if echoes(change.first_word, key_at(sentence, change.end + distance)):
            return True
    return False


cdef bint echoes(Key word, Key other) noexcept:
    """Whether two words close together would be heard as a repeat."""
    return word == other and FUNCTION_WORDS.get(word) < 0
