# `make editnts` trains the checkpoint that ships. Run it again to resume after an interruption.
EDITNTS_PAIRS = "$$($(SMT) data text/pairs.tsv.xz)"
# The number of threads changes the order of sums, and so the weights.
EDITNTS_THREADS ?= 1
EDITNTS = OMP_NUM_THREADS=$(EDITNTS_THREADS) $(SMT) editnts

.PHONY: editnts
editnts: $(INSTALLED)
	$(EDITNTS) train $(EDITNTS_PAIRS) -o build/editnts/checkpoint
	mkdir -p simplify_smt/engines/editnts/checkpoint
	cp build/editnts/checkpoint/* simplify_smt/engines/editnts/checkpoint

# The paper's control experiment: small networks that differ only in the loss's weights on ADD, KEEP and DELETE.
CONTROL_WEIGHTS ?= 1-1-1 10-1-1 1-10-1 1-1-10
CONTROL_SETTINGS = --max-pairs 30000 --epochs 2 --word-size 48 --tag-size 16 --hidden-size 48 --words 8000 --addable 1000
CONTROL_TEXT = "$$($(SMT) data turkcorpus/raw/tune.truecase.detok.orig)"

build/editnts/control/%/output.txt: | $(INSTALLED)
	$(EDITNTS) train $(EDITNTS_PAIRS) $(CONTROL_SETTINGS) --loss-weights $(subst -, ,$*) -o $(@D)
	$(EDITNTS) decode $(CONTROL_TEXT) --model $(@D) -o $@ 2> $(@D)/measures.txt || { cat $(@D)/measures.txt >&2; false; }

.PHONY: editnts-control
editnts-control: $(CONTROL_WEIGHTS:%=build/editnts/control/%/output.txt)
	@for weights in $(CONTROL_WEIGHTS); do \
		echo "ADD-KEEP-DELETE $$weights: $$(tail -n 1 build/editnts/control/$$weights/measures.txt)"; \
	done
