// The part of KenLM's interface that the scorer calls. KenLM's Python package installs no headers, so this declares
// what lm/virtual_interface.hh and python/kenlm.pyx lay out in ufal.kenlm 26.4.1 and kenlm 0.3.0.
#include <Python.h>

struct KenLMInterface {
  virtual ~KenLMInterface();
  virtual float BaseScore(const void* in_state, unsigned int word, void* out_state) const = 0;
};

struct KenLMModelObject {
  PyObject_HEAD
  const KenLMInterface* model;
  PyObject* path;
  const void* vocabulary;
};

// A kenlm.State object holds its lm::ngram::State straight after the object header.
inline char* kenlm_state(PyObject* state) { return reinterpret_cast<char*>(state) + sizeof(PyObject); }
