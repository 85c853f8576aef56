# The starter's learned pack. It is committed, so editing the grammar needs no data.
.PHONY: learned
learned: $(INSTALLED)
	pairs="$$($(SMT) data text/pairs.tsv.xz)" && $(SMT) rules learn "$$pairs" -o rules/learned.gz
