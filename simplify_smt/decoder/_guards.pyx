"""Rules options out before the search: those that the guards object to, and those that a rival rule outranks."""

cimport cython
from libcpp.vector cimport vector

from simplify_smt.decoder._options cimport Match, Options, Verdict
from simplify_smt.decoder._search cimport Term
from simplify_smt.decoder._table cimport GAP_TERM
from simplify_smt.guards._judgement cimport Change, Gap, echoes, judge
from simplify_smt.guards._protection cimport Protection, key_at
from simplify_smt.text._keys cimport Key
from simplify_smt.text._tokens cimport word_key

from simplify_smt.english import articles
from simplify_smt.grammar.rule import Kind
from simplify_smt.guards import traits
from simplify_smt.guards.objections import Objection
from simplify_smt.text import tags

cdef int STRONG = Kind.STRONG, UNREVIEWED = Kind.UNREVIEWED, REPEAT = Objection.REPEAT
cdef int TAKES_A = traits.TAKES_A, TAKES_AN = traits.TAKES_AN
cdef unsigned VERB = tags.VERB
cdef Key A = word_key(articles.A), AN = word_key(articles.AN)


@cython.final
cdef class Guards:
    cdef bint careful
    cdef int unchecked
    # Whether one of the user's own rules may change each token.
    cdef vector[char] claimed

    def __init__(self, bint careful, int unchecked=len(Kind)):
        """`careful` also protects quotations and defined terms.

        Options that pass are left for the context check if their kind is `unchecked` or a less trusted one.
        """
        self.careful, self.unchecked = careful, unchecked

    def apply(self, Options options not None):
        """Gives each option its verdict, and says whether any is still open."""
        if options.matches.empty():
            return False
        self.screen(options)
        return self.settle(options)

    cpdef Protection screen(self, Options options):
        """Refuses the options that the guards object to. Returns what they protect, kept phrases included."""
        cdef Protection protection = Protection.__new__(Protection, options.sentence, self.careful)
        cdef size_t label
        cdef Match* match
        cdef Change change
        for label in range(options.matches.size()):
            match = &options.matches[label]
            if match.verdict == Verdict.KEPT:
                protection.keep(match.start, match.end, match.overrides)
        for label in range(options.matches.size()):
            match = &options.matches[label]
            if match.verdict == Verdict.ALLOWED:
                describe(match, options.terms.data() + match.option.first_term, &change)
                match.objection = judge(protection, &change)
                if match.objection:
                    match.verdict = Verdict.REFUSED
        return protection

    cpdef bint settle(self, Options options) except -1:
        """Settles the rivalry between the options that passed, and says whether any is still open."""
        cdef size_t label
        cdef int index
        cdef Match* match
        cdef Key before
        cdef bint any_open = False
        self.claimed.assign(options.sentence.length, False)
        for label in range(options.matches.size()):
            match = &options.matches[label]
            if match.overrides and match.verdict == Verdict.ALLOWED:
                for index in range(match.start, match.end):
                    self.claimed[index] = True
        for label in range(options.matches.size()):
            match = &options.matches[label]
            if match.verdict == Verdict.ALLOWED:
                before = key_at(options.sentence, match.start - 1)
                match.swaps_article = match.option.traits & (TAKES_A if before == AN else TAKES_AN if before == A else 0)
                if match.swaps_article and before == A and articles.is_letter(options.sentence, match.start - 1):
                    match.swaps_article = False
                match.verdict = self._against_neighbours(options, label)
            any_open |= match.verdict == Verdict.ALLOWED
        for label in range(options.matches.size() if self.unchecked <= UNREVIEWED else 0):
            match = &options.matches[label]
            if match.verdict == Verdict.ALLOWED and self.unchecked <= match.option.kind <= UNREVIEWED and not match.overrides:
                match.verdict = Verdict.UNCHECKED
        return any_open

    cdef Verdict _against_neighbours(self, Options options, size_t label) noexcept:
        """The user's rules beat all others, and a trusted rule beats any shorter one inside it."""
        cdef Match* match = &options.matches[label]
        cdef const Match* other
        cdef int index
        cdef size_t place = label
        for index in range(match.start, match.end):
            if self.claimed[index] and not match.overrides:
                return Verdict.OUTRANKED
        while place and options.matches[place - 1].start > match.start - 8:
            place -= 1
        while place < options.matches.size() and options.matches[place].start <= match.start:
            other = &options.matches[place]
            place += 1
            if other.verdict != Verdict.ALLOWED or STRONG <= other.option.kind <= UNREVIEWED or other.gaps or other.overrides < match.overrides:
                continue
            if other.end >= match.end and other.end - other.start > match.end - match.start and (
                other.start + other.option.same_before < match.end and match.start < other.end - other.option.same_after
            ):
                return Verdict.OUTRANKED
            # Two words that would become the same one, as in "commence and initiate".
            if (match.start - 3 <= other.end <= match.start and other.option.length == match.option.length == 1
                    and echoes(options.terms[other.option.first_term].key, options.terms[match.option.first_term].key)
                    and not match.overrides):
                match.objection = REPEAT
                return Verdict.REFUSED
        return Verdict.ALLOWED


cdef inline void describe(const Match* match, const Term* target, Change* change) noexcept:
    """Puts an option in the guards' terms."""
    cdef int gap, place, length = match.option.length
    change.start, change.end, change.length, change.gaps = match.start, match.end, length, match.gaps
    change.same_before, change.same_after = match.option.same_before, match.option.same_after
    change.first_word = target[0].key if length else 0
    change.last_word = target[length - 1].key if length else 0
    change.traits, change.own, change.means_names = match.option.traits, match.overrides, match.option.capitals
    change.of_verb = not match.option.tags & ~VERB and match.option.head == 0
    for gap in range(match.gaps):
        change.gap[gap] = Gap(match.gap_start[gap], match.gap_end[gap], True)
        for place in range(length):
            if target[place].id == GAP_TERM and target[place].key == <Key>gap:
                change.gap[gap].dropped = False
