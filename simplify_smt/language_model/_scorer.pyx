"""The one door to KenLM: from a state and a word to a score and a state, with a bounded cache."""

cimport cython
from cpython.object cimport PyObject
from libc.math cimport isnan

from simplify_smt.text._keys cimport extend
from simplify_smt.text._prefetch cimport prefetch
from simplify_smt.text._tokens cimport word_key

from simplify_smt.language_model.library import import_kenlm, unsupported

cdef extern from "_kenlm.h":
    cdef struct KenLMModelObject:
        const KenLMInterface* model
        PyObject* path
    char* kenlm_state(object state)

cdef enum:
    CACHE_SIZE = 1 << 16
    MAX_STATES = 1 << 11    # few enough to stay in the processor's cache
    MAX_WORDS = 1 << 19


@cython.final
cdef class Scorer:
    """Scores are base-10 logarithms. States are small numbers that stay valid until the next `trim`."""

    def __init__(self, model):
        kenlm = import_kenlm()
        cdef KenLMModelObject* view = <KenLMModelObject*><PyObject*>model
        if (
            not isinstance(model, kenlm.Model)
            or type(model).__basicsize__ != sizeof(KenLMModelObject)
            or view.path != <PyObject*>model.path
            or view.model == NULL
        ):
            raise unsupported("its models are laid out in another way")
        self.model, self.kenlm, self.order = model, view.model, model.order
        self._prepare_states(kenlm.State)
        self.word_ids, self.state_ids = KeyTable(), KeyTable()
        self.entry_size = sizeof(CacheEntry) // sizeof(uint64_t) + max(self.order - 1, 1)
        self.cache.resize(CACHE_SIZE * self.entry_size)
        self.sentence_end = self.word_id("</s>")
        self._forget_states()
        self._compare_with_public_call(kenlm.State)

    def _prepare_states(self, state_type):
        # A state is N word numbers, N back-off weights and a length, where N is fixed when KenLM is compiled.
        self.state_size = state_type.__basicsize__ - sizeof(PyObject)
        self.state_words = (self.state_size - 1) // 8
        if self.state_size <= 8 * max(self.order - 1, 1):
            raise unsupported("its states are laid out in another way")
        self.blank_state, self.start_state, self.scratch_state = state_type(), state_type(), state_type()
        self.model.NullContextWrite(self.blank_state)
        self.model.BeginSentenceWrite(self.start_state)
        cdef size_t length = 8 * self.state_words
        if kenlm_state(self.blank_state)[length] != 0 or kenlm_state(self.start_state)[length] != 1:
            raise unsupported("its states are laid out in another way")

    def _compare_with_public_call(self, state_type):
        cdef Step step = Step(0, self.sentence_start)
        cdef float expected
        before = self.start_state
        for word in ("it", "is", "the", "</s>"):
            after = state_type()
            expected = self.model.BaseScore(before, word, after)
            step = self.advance(step.state, self.word_id(word))
            if step.score != expected and not (isnan(step.score) and isnan(expected)):
                raise unsupported(f'it scores "{word}" {expected:g} from Python but {step.score:g} from C')
            before = after

    def _forget_states(self):
        cdef vector[uint64_t] room = vector[uint64_t](self.entry_size)
        cdef CacheEntry* entry = <CacheEntry*>room.data()
        self.states.clear()
        self.state_keys.clear()
        self.state_ids.clear()
        self._pack(kenlm_state(self.blank_state), entry)
        self._intern(entry)
        self._pack(kenlm_state(self.start_state), entry)
        self.sentence_start = self._intern(entry)

    cdef void trim(self) except *:
        """Keeps memory bounded. Call it between sentences."""
        if self.state_ids.size > MAX_STATES:
            self._forget_states()
        if self.word_ids.size > MAX_WORDS:
            self.word_ids.clear()

    cdef inline void _pack(self, const char* state, CacheEntry* entry) noexcept:
        cdef uint32_t* packed = <uint32_t*>(entry + 1)
        cdef size_t place
        entry.length = min(<unsigned char>state[8 * self.state_words], max(self.order - 1, 1))
        for place in range(entry.length):
            packed[2 * place] = (<const uint32_t*>state)[place]
            packed[2 * place + 1] = (<const uint32_t*>state)[self.state_words + place]

    cdef inline State _intern(self, const CacheEntry* entry) except -1:
        cdef const uint32_t* packed = <const uint32_t*>(entry + 1)
        cdef Key key = 1
        cdef size_t place
        cdef char* state
        for place in range(entry.length):
            key = extend(key, packed[2 * place])
        cdef State found = self.state_ids.get(key)
        if found < 0:
            found = self.state_keys.size()
            self.state_ids.put(key, found)
            self.state_keys.push_back(key)
            self.states.resize(self.states.size() + self.state_size)
            state = &self.states[found * self.state_size]
            state[8 * self.state_words] = entry.length
            for place in range(entry.length):
                (<uint32_t*>state)[place] = packed[2 * place]
                (<uint32_t*>state)[self.state_words + place] = packed[2 * place + 1]
        return found

    cdef void expect(self, State state, WordId word) noexcept:
        """Makes a later `advance` quicker."""
        cdef const uint64_t* entry = &self.cache[extend(self.state_keys[state], word) % CACHE_SIZE * self.entry_size]
        prefetch(entry)
        prefetch(entry + self.entry_size - 1)

    cdef Step advance(self, State state, WordId word) except *:
        """The cache holds states themselves and not their numbers, so that it outlasts a `trim`."""
        cdef Key question = extend(self.state_keys[state], word)
        cdef CacheEntry* entry = <CacheEntry*>&self.cache[question % CACHE_SIZE * self.entry_size]
        cdef char* after = kenlm_state(self.scratch_state)
        if entry.question != question:
            entry.question = question
            entry.score = self.kenlm.BaseScore(&self.states[state * self.state_size], word, after)
            self._pack(after, entry)
        return Step(entry.score, self._intern(entry))

    cdef int32_t known_word(self, Key key) noexcept:
        """The number of a word that `word_id` has seen lately, or -1."""
        return self.word_ids.get(key)

    cpdef int32_t word_id(self, str word) except -1:
        # KenLM's Python class does not give out word numbers, but always leaves the last one in the state.
        self.model.BaseScore(self.blank_state, word.encode("utf-8", "replace").decode(), self.scratch_state)
        cdef int32_t found = (<const WordId*>kenlm_state(self.scratch_state))[0]
        self.word_ids.put(word_key(word), found)
        return found
