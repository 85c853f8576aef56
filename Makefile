# Each target sets up .venv first if it has to. README.md and docs/reference.md describe them.
BASE_PYTHON ?= python3
PYTHON := .venv/bin/python
SMT := .venv/bin/simplify-smt
STARTER := simplify_smt/starter
INSTALLED := $(STARTER)/manifest.json
DATASET ?= turkcorpus
REFERENCES ?= yes
# A forecast aims at SARI, and the sample is too small for one.
FORECAST ?= $(if $(filter sample,$(DATASET))$(filter-out sari,$(OBJECTIVE)),no,yes)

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
else ifneq ($(filter $(DATASET),turkcorpus asset),)
TUNING_SET := --tuning-set $(DATASET)
TEST_SOURCE := --test-set $(DATASET)
TEST_SET := --test-set $(DATASET)
else
$(error DATASET is turkcorpus, asset or sample, not "$(DATASET)")
endif

.PHONY: simplify review install dependencies modules tune decode test lint bench reproduce starter clean FORCE
.DELETE_ON_ERROR:

simplify: $(INSTALLED)
	@$(SMT) simplify $(call quote,$(or $(value INPUT),examples/notice.txt)) $(call option,-o,OUTPUT) \
		$(call option,--model,MODEL) $(call option,--objective,OBJECTIVE) $(call option,--level,LEVEL)

# The example is copied, so that saving leaves the checkout alone.
review: $(INSTALLED) $(if $(value INPUT),,build/health-leaflet.md)
	@$(SMT) review $(call quote,$(or $(value INPUT),build/health-leaflet.md)) $(call option,--model,MODEL) \
		$(call option,--level,LEVEL)

build/health-leaflet.md:
	@mkdir -p build
	@cp examples/health-leaflet.md $@

install: $(INSTALLED)

PIP_INSTALL = $(PYTHON) -m pip install --quiet --disable-pip-version-check
BUILD_TOOLS := 'setuptools>=70.1' 'Cython>=3.3,<4'
# This links the checkout and fetches what it requires. The rules below do the building.
PIP_EDITABLE = SIMPLIFY_SMT_SKIP_BUILD=1 $(PIP_INSTALL) --no-build-isolation --no-compile --editable
# Python saves the bytecode of just what it imports, unless it has been told to save none.
BYTECODE = $(if $(PYTHONDONTWRITEBYTECODE),$(PYTHON) -m compileall -qq -x '/tests?/' .venv/lib || true)
BUILD_STARTER = $(PYTHON) -m simplify_smt.model.starter rules
CYTHON_SOURCES := $(shell find simplify_smt -name '*.pyx' -o -name '*.pxd' -o -name '*.h')

.venv/installed: setup.cfg setup.py $(CYTHON_SOURCES)
	@echo "Setting up .venv and compiling. The first time, this takes a minute or two." >&2
	@test -x $(PYTHON) || $(BASE_PYTHON) -m venv .venv
	@$(PIP_INSTALL) $(BUILD_TOOLS) >&2
	@$(MAKE) --no-print-directory -j2 dependencies modules >&2
	@touch $@

dependencies:
	@$(PIP_EDITABLE) .
	@$(BYTECODE)

modules:
	@$(PYTHON) setup.py --quiet build_ext --inplace > .venv/compile.log 2>&1 || { cat .venv/compile.log; false; }

# Adds an extra, or several with commas between.
.venv/with-%: setup.cfg | .venv/installed
	@$(PIP_EDITABLE) '.[$*]' >&2
	@$(BYTECODE)
	@touch $@

# Checks for the review page: TypeScript, Prettier and axe-core. The product itself needs no Node.
node_modules/installed: package.json
	@npm install --silent --no-audit --no-fund --no-package-lock --ignore-scripts
	@touch $@

# A folder's own time shows that a file has left it.
$(INSTALLED): $(wildcard rules rules/* rules/*/* $(STARTER)/lm.bin $(patsubst %,simplify_smt/%/*.*,text english grammar model)) \
		| .venv/installed
	@echo "Indexing rules/." >&2
	@$(BUILD_STARTER)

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
	$(SMT) tune --model build/model $(TUNING_SET) --settings tuning/pro.toml $(call option,--objective,OBJECTIVE) \
		$(if $(filter no,$(FORECAST)),,--forecast)

DECODING_MODEL = $(or $(MODEL),$(if $(wildcard build/model/manifest.json),build/model,$(STARTER)))
DECODE = $(SMT) decode --model $(call quote,$(DECODING_MODEL)) $(call option,--objective,OBJECTIVE) \
	$(if $(filter no,$(FORECAST)),$(if $(filter file,$(origin FORECAST)),,--linear))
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

# A file's tests stay together, since they share fixtures.
test: $(INSTALLED) .venv/with-dev $(if $(shell command -v npm),node_modules/installed)
	OMP_NUM_THREADS=1 $(PYTHON) -m pytest --numprocesses auto --maxprocesses 8 --dist loadfile

lint: $(INSTALLED) .venv/with-dev node_modules/installed
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports
	node_modules/.bin/tsc
	node_modules/.bin/prettier --check simplify_smt/review/editor/static
	$(SMT) rules lint

# An installed package has its bytecode, which a checkout may lack.
bench: $(INSTALLED) .venv/with-dev
	$(PYTHON) -m compileall -q simplify_smt
	$(PYTHON) benchmarks/speed.py $(call option,--text,TEXT)
	$(PYTHON) benchmarks/scale.py $(or $(PACK_LINES),500000 2000000)
	$(PYTHON) benchmarks/documents.py $(call option,--text,TEXT)
	$(PYTHON) benchmarks/keystrokes.py $(call option,--text,TEXT)
	$(PYTHON) benchmarks/review_page.py $(call option,--text,TEXT)

reproduce: $(INSTALLED)
	$(SMT) reproduce rules --settings tuning/pro.toml -o build/reproduce $(if $(filter yes,$(RESUME)),--resume)

# TUNE=no keeps the committed weights, for those who have edited rules/ and have no tuning set.
starter: .venv/installed
	$(if $(wildcard build/lm/lm.bin),cp build/lm/lm.bin $(STARTER))
	$(BUILD_STARTER)
ifneq ($(TUNE),no)
	for objective in sari bleu fkbleu; do \
		$(SMT) tune --model $(STARTER) --tuning-set turkcorpus --settings tuning/pro.toml --objective $$objective || exit; \
	done
endif

clean:
	rm -rf build dist

include lm/lm.mk rules/rules.mk recipes/tagger/tagger.mk recipes/editnts/editnts.mk
