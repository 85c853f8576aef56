# Each target sets up .venv first if it has to. README.md and docs/reference.md describe them.
BASE_PYTHON ?= python3
PYTHON := .venv/bin/python
SMT := .venv/bin/simplify-smt
INSTALLED := .venv/installed
STARTER := simplify_smt/starter
DATASET ?= turkcorpus
REFERENCES ?= yes

ifneq ($(wildcard ../shared/data),)
export SIMPLIFY_SMT_DATA ?= $(abspath ../shared/data)
endif

# Quotes a user's value for the shell. A leading ~/ still means the home folder.
quote = $(if $(filter ~/%,$(firstword $1)),~/)'$(subst ','\'',$(patsubst ~/%,%,$1))'
option = $(if $(value $2),$1 $(call quote,$(value $2)))

ifeq ($(DATASET),sample)
DEFAULT_PACK := tuning/sample/sample.ppdb
TUNING_SET := --source tuning/sample/tune.source --refs tuning/sample/tune.ref.*
TEST_SOURCE := tuning/sample/test.source
TEST_SET := --source $(TEST_SOURCE) --refs tuning/sample/test.ref.*
else ifeq ($(DATASET),turkcorpus)
TUNING_SET := --tuning-set turkcorpus
TEST_SOURCE := --test-set turkcorpus
TEST_SET := --test-set turkcorpus
else
$(error DATASET is turkcorpus or sample, not "$(DATASET)")
endif

.PHONY: simplify tune decode test lint bench reproduce starter clean FORCE
.DELETE_ON_ERROR:

simplify: $(INSTALLED)
	@$(SMT) simplify $(call quote,$(or $(value INPUT),examples/notice.txt)) $(call option,-o,OUTPUT) \
		$(call option,--model,MODEL) $(call option,--objective,OBJECTIVE) $(call option,--level,LEVEL)

$(INSTALLED): setup.cfg setup.py $(wildcard simplify_smt/*/*.pyx simplify_smt/*/*.pxd simplify_smt/*/*.h)
	@echo "Setting up .venv. The first time, this compiles KenLM and the decoder and takes a few minutes." >&2
	@test -x $(PYTHON) || $(BASE_PYTHON) -m venv .venv
	@$(PYTHON) -m pip install --quiet --disable-pip-version-check --editable '.[dev]' >&2
	@touch $@

# This file changes only when the model's ingredients do.
INGREDIENTS = $(call quote,PPDB=$(PPDB) LM=$(LM) DATASET=$(DATASET) REFERENCES=$(REFERENCES))
build/model.inputs: FORCE
	@mkdir -p build
	@echo $(INGREDIENTS) | cmp -s - $@ || echo $(INGREDIENTS) > $@

# Unless REFERENCES=no, build/model also learns rules from the tuning set's references.
TALLY = $(if $(filter no,$(REFERENCES)),,build/references.gz)
build/references.gz: build/model.inputs | $(INSTALLED)
	$(SMT) rules tally $(TUNING_SET) -o $@

build/model/manifest.json: build/model.inputs $(TALLY) $(wildcard rules/*.rules rules/*.gz $(PPDB) $(LM) $(DEFAULT_PACK)) | $(INSTALLED)
	$(if $(PPDB)$(DEFAULT_PACK),,pack="$$($(SMT) data ppdb/ppdb-1.0-m-lexical.gz)" &&) $(SMT) model build \
		$(or $(PPDB),$(DEFAULT_PACK),"$$pack") rules $(TALLY) $(call option,--lm,LM) -o build/model

tune: $(INSTALLED) build/model/manifest.json
	$(SMT) tune --model build/model $(TUNING_SET) --settings tuning/pro.toml $(call option,--objective,OBJECTIVE)

DECODING_MODEL = $(or $(MODEL),$(if $(wildcard build/model/manifest.json),build/model,$(STARTER)))
DECODE = $(SMT) decode --model $(call quote,$(DECODING_MODEL)) $(call option,--objective,OBJECTIVE)
TEST_OUTPUT = $(call quote,$(or $(value OUTPUT),build/$(DATASET).$(or $(OBJECTIVE),sari).txt))

decode: $(INSTALLED)
	@echo Decoding with $(if $(filter $(STARTER),$(DECODING_MODEL)),the starter model,$(call quote,$(DECODING_MODEL))). >&2
ifdef INPUT
	@$(DECODE) $(call quote,$(value INPUT)) $(call option,-o,OUTPUT)
else
	@$(DECODE) $(TEST_SOURCE) -o $(TEST_OUTPUT)
	@echo The output is in $(TEST_OUTPUT). >&2
	@$(SMT) evaluate $(TEST_SET) --output $(TEST_OUTPUT)
endif

test: $(INSTALLED)
	$(PYTHON) -m pytest

lint: $(INSTALLED)
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports

# An installed package has its bytecode, which a checkout may lack.
bench: $(INSTALLED)
	$(PYTHON) -m compileall -q simplify_smt
	$(PYTHON) benchmarks/speed.py $(call option,--text,TEXT)
	$(PYTHON) benchmarks/scale.py $(or $(PACK_LINES),500000 2000000)
	$(PYTHON) benchmarks/documents.py $(call option,--text,TEXT)

reproduce: $(INSTALLED)
	$(SMT) reproduce rules --settings tuning/pro.toml -o build/reproduce

# TUNE=no keeps the committed weights, for those who have edited rules/ and have no tuning set.
starter: $(INSTALLED)
	$(SMT) model build rules $(if $(wildcard build/lm/lm.bin),--lm build/lm/lm.bin) --keep-weights -o $(STARTER)
ifneq ($(TUNE),no)
	for objective in sari bleu fkbleu; do \
		$(SMT) tune --model $(STARTER) --tuning-set turkcorpus --settings tuning/pro.toml --objective $$objective || exit; \
	done
endif

clean:
	rm -rf build dist

include lm/lm.mk rules/rules.mk recipes/tagger/tagger.mk recipes/editnts/editnts.mk
