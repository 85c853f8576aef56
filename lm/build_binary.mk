# Compiles KenLM's build_binary, from the source package of kenlm. No wheel has it.

KENLM_VERSION := 0.3.0
KENLM_SOURCE := build/kenlm/kenlm-$(KENLM_VERSION)

# The tests and the other programs are left out because they need Boost.
build/kenlm/build_binary:
	mkdir -p $(@D)
	$(PYTHON) -m pip download --quiet --no-deps --no-binary kenlm --dest $(@D) kenlm==$(KENLM_VERSION)
	tar -xzf $(KENLM_SOURCE).tar.gz -C $(@D)
	cd $(KENLM_SOURCE) && $(CXX) -O1 -std=c++11 -w -DNDEBUG -DKENLM_MAX_ORDER=6 -I. lm/build_binary_main.cc \
		$$(ls lm/*.cc util/*.cc util/double-conversion/*.cc | grep -v -e '_main\.cc$$' -e '_test\.cc$$') \
		-pthread -o ../$(@F)
