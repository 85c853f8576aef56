# The starter's language model: a trigram model of both Wikipedias, without n-grams seen 3 times or fewer,
# as a trie with 8-bit probabilities. `make lm` rebuilds it; the next `make starter` takes it in.
LM_TEXT = text/simple-wikipedia.txt.xz text/wikipedia.txt.xz
LM_SETTINGS = --order 3 --prune 3 3 3
LM_BINARY = -q 8 -b 8 trie

include lm/build_binary.mk

.PHONY: lm
lm: $(INSTALLED) build/kenlm/build_binary
	$(SMT) lm train $(foreach text,$(LM_TEXT),"$$($(SMT) data $(text))") $(LM_SETTINGS) -o build/lm/lm.arpa
	build/kenlm/build_binary $(LM_BINARY) build/lm/lm.arpa build/lm/lm.bin
