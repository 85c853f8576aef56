# The built-in tagger learns from spaCy's tags. TEACHER is a Python that has spacy and en_core_web_sm.
TEACHER ?= $(PYTHON)

.PHONY: tagger
tagger: $(INSTALLED)
	mkdir -p build
	{ xz -dc "$$($(SMT) data text/pairs.tsv.xz)" | awk -F'\t' '$$3 == "onestop" {print $$1}'; \
	  xz -dc "$$($(SMT) data text/wikipedia.txt.xz)" | awk 'NR % 4 == 0'; } | $(TEACHER) recipes/tagger/teach.py > build/taught.jsonl
	$(PYTHON) recipes/tagger/train.py build/taught.jsonl
