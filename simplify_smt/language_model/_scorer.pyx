"""The one door to KenLM: from a state and a word to a score and a state, with a bounded cache."""

cimport cython
from cpython.object cimport PyObject

from simplify_smt.text._keys cimport extend
from simplify_smt.text._tokens cimport word_key

import kenlm

from simplify_smt.system.errors import ModelError

cdef extern from "_kenlm.h":
    cdef struct KenLMModelObject:
        const KenLMInterface* model
        PyObject* path
    char* kenlm_state(object state)

cdef enum:
    CACHE_SIZE = 1 << 15
    MAX_STATES = 1 << 14
    MAX_WORDS = 1 << 19


@cython.final
cdef class Scorer:
    """Scores are base-10 logarithms. States are small numbers that stay valid until the next `trim`."""

    def __init__(self, model):
        cdef KenLMModelObject* view = <KenLMModelObject*><PyObject*>model
        if type(model).__basicsize__ != sizeof(KenLMModelObject) or view.path != <PyObject*>model.path:
            raise ModelError("this release of kenlm is not supported; reinstall simplify-smt to get one that is")
        self.model, self.kenlm, self.order = model, view.model, model.order
        self.blank_state, self.start_state, self.scratch_state = kenlm.State(), kenlm.State(), kenlm.State()
        model.NullContextWrite(self.blank_state)
        model.BeginSentenceWrite(self.start_state)
        # A state is N word numbers, N back-off weights and a length, where N is fixed when KenLM is compiled.
        self.state_size = kenlm.State.__basicsize__ - sizeof(PyObject)
        self.state_words = (self.state_size - 1) // 8
        self.word_ids, self.state_ids = KeyTable(), KeyTable()
        self.sentence_end = self.word_id("</s>")
        self._forget_states()

    def _forget_states(self):
        self.states.clear()
        self.state_ids.clear()
        self.cache.assign(CACHE_SIZE, CacheEntry(-1, 0, Step(0, 0)))
        self._intern(kenlm_state(self.blank_state))
        self.sentence_start = self._intern(kenlm_state(self.start_state))

    cdef void trim(self) except *:
        """Keeps memory bounded. Call it between sentences."""
        if self.state_ids.size > MAX_STATES:
            self._forget_states()
        if self.word_ids.size > MAX_WORDS:
            self.word_ids.clear()

    cdef State _intern(self, const char* state) except -1:
        cdef Key key = 1
        cdef size_t place
        for place in range(<unsigned char>state[8 * self.state_words]):
            key = extend(key, (<const WordId*>state)[place])
        cdef State found = self.state_ids.get(key)
        if found < 0:
            found = self.state_ids.size
            self.state_ids.put(key, found)
            self.states.insert(self.states.end(), state, state + self.state_size)
        return found

    cdef Step advance(self, State state, WordId word) except *:
        cdef CacheEntry* entry = &self.cache[((state * 0x9E3779B1U + word) * 0x85EBCA6BU) >> 17]
        cdef char* after = kenlm_state(self.scratch_state)
        if entry.state != state or entry.word != word:
            entry.step.score = self.kenlm.BaseScore(&self.states[state * self.state_size], word, after)
            entry.step.state = self._intern(after)
            entry.state, entry.word = state, word
        return entry.step

    cdef int32_t known_word(self, Key key) noexcept:
        """The number of a word that `word_id` has seen lately, or -1."""
        return self.word_ids.get(key)

    cpdef int32_t word_id(self, str word) except -1:
        # KenLM's Python class does not give out word numbers, but always leaves the last one in the state.
        self.model.BaseScore(self.blank_state, word.encode("utf-8", "replace").decode(), self.scratch_state)
        cdef int32_t found = (<const WordId*>kenlm_state(self.scratch_state))[0]
        self.word_ids.put(word_key(word), found)
        return found
