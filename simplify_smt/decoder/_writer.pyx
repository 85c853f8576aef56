"""Turns chosen options into replacements of characters, with their capitals, spaces, commas and articles."""

cimport cython

from simplify_smt.decoder._options cimport Options
from simplify_smt.text._tokens cimport ATTACHED, CAPITAL, MARK, UPPER, Sentence

from simplify_smt.english import articles, wordlists
from simplify_smt.english.articles import article_before, is_letter
from simplify_smt.english.capitals import keeps_its_case
from simplify_smt.grammar.rule import GAP

cdef frozenset CLOSING = wordlists.words("clitics").union(",.;:!?)]}%")
cdef Py_ssize_t LONGEST_CLOSING = max(map(len, CLOSING))
cdef frozenset OPENING = frozenset("([{$£€"), ENDING = frozenset(".!?")
cdef frozenset RUNS_ON = wordlists.words("runs on"), PLAIN_OPENERS = wordlists.words("plain openers")
cdef frozenset INDEFINITE = frozenset([articles.A, articles.AN]), ALWAYS_CAPITAL = wordlists.words("always capital")
cdef tuple FIXED_SPELLINGS = tuple(map(str.capitalize, ALWAYS_CAPITAL))


@cython.final
cdef class Splice:
    """The tokens from `first` up to `after` become `words`, which are cased as they will be written."""

    cdef int first, after, label
    cdef list words
    cdef readonly list rules
    # The tokens within which repairs may widen it.
    cdef int lowest, highest
    # The result: the characters from `start` to `end` become `replacement`.
    cdef readonly Py_ssize_t start, end
    cdef readonly str replacement


@cython.final
cdef class Writer:
    """Without `repairs`, the words are exactly those that the search scored."""

    cdef Options options
    cdef Sentence sentence
    cdef bint repairs

    def __init__(self, Options options not None, bint repairs):
        self.options, self.sentence, self.repairs = options, options.sentence, repairs

    def write(self, labels):
        """The changes that a path's labels make to the characters, in order."""
        cdef list changes = self._joined(self._changes(list(labels))), written = []
        cdef Splice change
        cdef int place, lowest = 0
        cdef Py_ssize_t done = 0
        for place in range(len(changes)):
            change = changes[place]
            self._finish(
                change, lowest, (<Splice>changes[place + 1]).first if place + 1 < len(changes) else self.sentence.length
            )
            if change.start < done:
                change.start, change.replacement = done, change.replacement.lstrip()
            if self.sentence.text[change.start:change.end] != change.replacement:
                written.append(change)
                done = change.end
            lowest = change.after
        return written

    def alternatives(self, Splice change not None):
        """What the rival options would put in place of the same characters, best first."""
        cdef Splice rival
        cdef str text = self.sentence.text
        cdef list found = []
        for rival in self._changes(self.options.rivals(change.label)) if change.label >= 0 else ():
            self._finish(rival, change.lowest, change.highest)
            if change.start <= rival.start <= rival.end <= change.end:
                other = text[change.start:rival.start] + rival.replacement + text[rival.end:change.end]
                if other != change.replacement and other not in found:
                    found.append(other)
        return found

    cdef str _word(self, int index):
        return self.sentence.word(index) if 0 <= index < self.sentence.length else ""

    cdef list _changes(self, list labels):
        """A label that follows a rule with gaps, and lies within it, is a change inside a gap."""
        cdef list found = []
        cdef int first, place = 0
        cdef Splice change
        while place < len(labels):
            change = Splice.__new__(Splice)
            change.label = labels[place]
            change.first, change.after, words, rule, gaps = self.options.match(change.label)
            change.words, change.rules = list(words), [rule]
            self._set_case(change, rule.note.spellings if rule.note else (), gaps and gaps[0][0] == change.first)
            place += 1
            if gaps:
                first = place
                while place < len(labels) and self.options._checked(labels[place]).start < change.after:
                    place += 1
                self._fill_gaps(change, gaps, self._changes(sorted(labels[first:place])))
            found.append(change)
        return found

    cdef void _set_case(self, Splice change, tuple spellings, bint opens_with_gap) except *:
        cdef Sentence sentence = self.sentence
        cdef int at, start = change.first, end = change.after
        cdef int shape = sentence.shape(start) if start < end else 0, shared = shape
        cdef list words = change.words
        cdef str word
        if sentence.shouted or shape & UPPER and end - start == 1 and len(sentence.word(start)) > 4:
            change.words = [word if word.startswith("[") else word.upper() for word in words]
            return
        if spellings or not ALWAYS_CAPITAL.isdisjoint(words) or (
            words and end - start > 1 and not sentence.text[sentence.start(start):sentence.end(end - 1)].islower()
        ):
            known = [sentence.written(at) for at in range(start, end) if at != sentence.first_word]
            spelling = {word.lower(): word for word in (*known, *spellings, *FIXED_SPELLINGS)}
            words = change.words = [spelling.get(word, word) for word in words]
        if shape & CAPITAL and not opens_with_gap and words and words[0].islower():
            if sentence.written(start) not in spellings + FIXED_SPELLINGS:
                for at in range(start, end):
                    shared &= sentence.shape(at)
                for at in range(len(words) if end - start > 1 and shared & CAPITAL else 1):
                    words[at] = capitalised(words[at])

    cdef void _fill_gaps(self, Splice change, gaps, list inner) except *:
        cdef Splice part
        cdef int start, end
        cdef list filling, words = []
        numbers = [gap[2] for gap in map(GAP.fullmatch, change.rules[0].source) if gap]
        for word in change.words:
            gap = GAP.fullmatch(word)
            if not gap:
                words.append(word)
                continue
            start, end = gaps[numbers.index(gap[2])]
            filling = [self.sentence.written(at) for at in range(start, end)]
            for part in reversed(inner):
                if start <= self.options._checked(part.label).start < end:
                    filling[part.first - start:part.after - start] = part.words
                    change.rules += part.rules
            if filling and start == self.sentence.first_word and words and is_plain_opener(self.sentence):
                filling[0] = filling[0].lower()
            words += filling
        change.words = words

    cdef list _joined(self, list changes):
        """Makes one change of those that touch, where either could affect the other's spaces or capitals."""
        cdef list joined = []
        cdef Splice change, last = None
        for change in changes:
            if last is not None and last.after == change.first and not (
                self._is_swap(last) and self._is_swap(change) and final(last.words).lower() not in INDEFINITE
            ):
                last.label, last.after = -1, change.after
                last.words += change.words
                last.rules += change.rules
            else:
                joined.append(change)
                last = change
        return joined

    cdef bint _is_swap(self, Splice change) except -1:
        """Whether words replace words at both ends."""
        return (
            len(change.words) > 0
            and change.first < change.after
            and is_word(change.words[0])
            and is_word(final(change.words))
            and self.sentence.text[self.sentence.start(change.first)].isalnum()
            and not self.sentence.shape(change.after - 1) & MARK
        )

    cdef void _finish(self, Splice change, int lowest, int highest) except *:
        """Widens a change over what must change with it, and writes it."""
        change.lowest, change.highest = lowest, highest
        if self.repairs and not change.words:
            self._mend_commas(change)
        self._mend_capitals(change)
        if self.repairs:
            self._mend_articles(change)
        self._spell_out(change)

    cdef void _mend_commas(self, Splice change) except *:
        cdef str before = self._word(change.first - 1), after = self._word(change.after)
        if after == "," and change.after < change.highest and before in ("", ",", ";", ":", "(", '"'):
            change.after += 1
            if before == "," and change.first > change.lowest and self._word(change.first - 2) in RUNS_ON:
                change.first -= 1
        elif before == "," and change.first > change.lowest and after in ("", ".", "!", "?", ";", ":", ")"):
            change.first -= 1

    cdef void _mend_capitals(self, Splice change) except *:
        cdef Sentence sentence = self.sentence
        cdef list words = change.words
        cdef int place, first = sentence.first_word
        cdef bint opens = change.first <= first <= change.after and sentence.shape(first) & CAPITAL
        cdef bint splits = "." in words and "." not in [self._word(place) for place in range(change.first, change.after)]
        if opens and first == change.after:
            opens = any([is_word(word) for word in words])
            if opens and change.after < change.highest and is_plain_opener(sentence):
                words.append(sentence.word(first))
                change.after += 1
        for place in range(len(words) if opens or splits else 0):
            word = words[place]
            if opens and is_word(word):
                words[place], opens = word if keeps_its_case(word) else capitalised(word), False
            opens = opens or splits and word == "."
        if opens and change.after < change.highest and not keeps_its_case(sentence.written(change.after)):
            words.append(capitalised(sentence.written(change.after)))
            change.after += 1

    cdef void _mend_articles(self, Splice change) except *:
        cdef Sentence sentence = self.sentence
        cdef list words = change.words
        cdef int place
        cdef str word, after = sentence.written(change.after) if change.after < sentence.length else ""
        if change.first > change.lowest and self._word(change.first - 1) in INDEFINITE:
            word = sentence.written(change.first - 1)
            is_article = word.islower() or change.first - 1 == sentence.first_word or sentence.shouted
            is_article = is_article and not is_letter(sentence, change.first - 1)
            if is_article and self._article(word, words[0] if words else after) != word:
                words.insert(0, word)
                change.first -= 1
        for place in range(len(words)):
            word = words[place]
            if len(word) <= 2 and word.lower() in INDEFINITE and (place == 0 or word.islower() or sentence.shouted):
                words[place] = self._article(word, words[place + 1] if place + 1 < len(words) else after)

    cdef str _article(self, str written, str following):
        return article_before(following, written, self.sentence.shouted) if is_word(following) else written

    cdef void _spell_out(self, Splice change) except *:
        cdef Sentence sentence = self.sentence
        cdef int last = sentence.length - 1
        cdef str word, previous = "", replacement = ""
        # Tokenised text has a space before its last mark, and gets spaces around every new one.
        cdef bint spaced = not self.repairs and not sentence.shape(last) & ATTACHED and self._word(last) in ENDING
        for word in change.words:
            replacement += " " + word if needs_space(previous, word, spaced, False) else word
            previous = word
        if "'" in replacement and "’" in sentence.text[sentence.start(0):sentence.end(last)]:
            replacement = replacement.replace("'", "’")
        change.replacement = replacement
        if self._is_swap(change):
            change.start, change.end = sentence.start(change.first), sentence.end(change.after - 1)
            if replacement.endswith(".") and sentence.mark(change.after) == "." and sentence.shape(change.after) & ATTACHED:
                change.replacement = replacement[:len(replacement) - 1]
        else:
            self._add_spaces(change, spaced)

    cdef void _add_spaces(self, Splice change, bint spaced) except *:
        """Rewrites all from the token before to the token after, then leaves out the spaces that stay."""
        cdef Sentence sentence = self.sentence
        cdef str new = change.replacement, before = self._word(change.first - 1), after = self._word(change.after)
        cdef Py_ssize_t start = sentence.end(change.first - 1) if before else sentence.start(0)
        cdef Py_ssize_t end = sentence.start(change.after) if after else sentence.end(sentence.length - 1)
        cdef str left = sentence.text[start:sentence.start(change.first)] if change.first < sentence.length else ""
        cdef str right = sentence.text[sentence.end(change.after - 1):end] if change.after else ""
        # A quotation mark, a dash or an emoji keeps the side that it had a space on.
        cdef bint hugs_left = not left and not is_word(before) and before not in CLOSING
        cdef bint hugs_right = not right and not is_word(after) and after not in OPENING
        if change.words:
            if change.words[0] == "." and before.endswith("."):
                new, hugs_left = new[1:], True
            if needs_space(before, change.words[0], spaced, hugs_left):
                new = (left or " ") + new
            if needs_space(final(change.words), after, spaced, hugs_right):
                new += right or " "
        elif needs_space(before, after, spaced, hugs_left and not sentence.shape(change.first) & MARK or hugs_right):
            new = left or right or " "
        if left and new.startswith(left):
            start, new = start + len(left), new[len(left):]
        if right and new.endswith(right) and end - len(right) >= start:
            end, new = end - len(right), new[:len(new) - len(right)]
        change.start, change.end, change.replacement = start, end, new


cdef inline str final(list words):
    return words[len(words) - 1]


cdef inline bint is_word(str token):
    return len(token) > 0 and token[0].isalnum()


cdef str capitalised(str word):
    return word[:1].upper() + word[1:]


cdef bint is_plain_opener(Sentence sentence) except -1:
    """Whether the first word has a capital only because it comes first."""
    return sentence.word(sentence.first_word) in PLAIN_OPENERS and not sentence.shouted


cdef bint needs_space(str one, str other, bint spaced, bint hugs) except -1:
    if not one or not other:
        return False
    return spaced or not (hugs or one in OPENING or len(other) <= LONGEST_CLOSING and other.lower() in CLOSING)
