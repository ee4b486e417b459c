# Tests and linters.

UNIT_TESTS := $(patsubst test/unit/%.c,$(BUILD)/test/%,$(wildcard test/unit/*.c))
SANITIZE := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -DTOPOPIPE_SANITIZE

C_SOURCES := $(wildcard lib/*/*.c lib/*/*/*.c filters/*.c filters/*/*.c test/*/*.c)
C_HEADERS := $(wildcard lib/*/*.h lib/*/*/*.h filters/*/*.h test/*/*.h)
SHELL_SOURCES := $(wildcard pipelines/*.sh pipelines/*/*.sh test/*.bats test/*/*.bats test/*.bash test/run \
	test/*/*.sh packaging/*.sh .ci/run) $(shell grep -ls '^.!.*bash' test/bin/*)

NODE_BIN := test/browser/node_modules/.bin

.PHONY: bench check check-calls check-current-slurm check-sanitized fuzz lint format

$(BUILD)/test/%: $(BUILD)/obj/test/unit/%.o $(BUILD)/obj/libtopopipe.a
	@mkdir -p $(@D)
	$(call brief,LD)$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(call library_flags,--libs,cmocka $(FOUND)) -lm $(LDLIBS)

# TESTS names files, or just NAME for test/NAME.bats and test/unit/NAME.c.
CHOSEN_TESTS = $(foreach name,$(TESTS),$(or $(strip $(wildcard test/$(name).bats) \
	$(filter $(BUILD)/test/$(patsubst test/unit/%.c,%,$(name)),$(UNIT_TESTS))),$(name)))

# The longest files start first, so that the last ones end together.
ALL_TESTS = $(shell ls -S test/*.bats) $(UNIT_TESTS)

check: all $(filter $(UNIT_TESTS),$(or $(CHOSEN_TESTS),$(UNIT_TESTS))) ## run the tests; TESTS=NAME runs test/NAME.bats alone
	@BUILD=$(abspath $(BUILD)) test/run $(or $(CHOSEN_TESTS),$(ALL_TESTS))

SLURM_TESTS = $(shell grep -lE 'need_slurm|need .*slurmctld' test/*.bats)

check-current-slurm: all ## as root: run the files that test against Slurm with Debian testing's
	@BUILD=$(abspath $(BUILD)) test/bin/with-current-slurm test/run $(or $(CHOSEN_TESTS),$(SLURM_TESTS))

check-sanitized: ## the same under AddressSanitizer and UBSan
	SANITIZED=1 $(MAKE) BUILD=$(BUILD)/sanitized CFLAGS='$(SANITIZE)' check

BENCHMARKS ?= $(basename $(notdir $(wildcard test/bench/*.sh)))

bench: all ## measure time and memory on generated fabrics; BENCHMARKS=NAME runs some
	@set -e; export PATH="$(abspath $(BUILD))/bin:$(abspath test/bin):$$PATH" BUILD=$(abspath $(BUILD)); \
		for name in $(BENCHMARKS); do echo "== $$name"; test/bench/$$name.sh; done

# The target test/fuzz/NAME.c is seeded from test/fixtures/NAME/.
FUZZ_TARGETS ?= $(basename $(notdir $(wildcard test/fuzz/*.c)))
FUZZ_SECONDS ?= 300

$(BUILD)/fuzzers/%: $(BUILD)/obj/test/fuzz/%.o $(BUILD)/obj/libtopopipe.a
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) -fsanitize=fuzzer -o $@ $^ $(call library_flags,--libs,$(FOUND)) -lm

run-fuzzer-%: $(BUILD)/fuzzers/%
	@mkdir -p $(BUILD)/corpus/$*
	@$< -max_total_time=$(FUZZ_SECONDS) -max_len=16384 -timeout=20 -artifact_prefix=$(BUILD)/$*- \
		$(BUILD)/corpus/$* test/fixtures/$* 2>$<.log || { tail -n 40 $<.log; exit 1; }
	@echo "$*: $$(grep ^Done $<.log)"

fuzz: ## run each of FUZZ_TARGETS for FUZZ_SECONDS
	$(MAKE) BUILD=$(BUILD)/fuzz CC=clang CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' \
		$(addprefix run-fuzzer-,$(FUZZ_TARGETS))

$(BUILD)/lint/%.ok: %.c .clang-tidy
	@mkdir -p $(@D)
	@$(CC) $(PROJECT_FLAGS) -MM -MP -MT $@ -MF $@.d $<
	$(call brief,TIDY)clang-tidy --quiet $< -- $(PROJECT_FLAGS) 2>$@.log || { cat $@.log; exit 1; }
	@touch $@

lint: $(patsubst %.c,$(BUILD)/lint/%.ok,$(C_SOURCES)) ## run the linters, and compile with warnings as errors
	$(call brief,FORMAT)clang-format --dry-run --Werror $(C_SOURCES) $(C_HEADERS)
	test/bin/check-layers
	$(NODE_BIN)/eslint -c test/browser/eslint.config.js lib/export/page test/browser
	$(NODE_BIN)/tsc -p test/browser
	$(NODE_BIN)/stylelint -c test/browser/package.json $(page.style)
	$(NODE_BIN)/html-validate $(page.markup)
	shellcheck $(SHELL_SOURCES)
	mandoc -Tlint -Wwarning man/*
	$(MAKE) BUILD=$(BUILD)/strict CFLAGS='-O2 -Werror' all check-calls

check-calls: all
	@test/bin/check-calls $(call objects,$(LIBRARY_SOURCES) $(wildcard filters/*/*.c))

format: ## lay out the C sources
	@clang-format -i $(C_SOURCES) $(C_HEADERS)

-include $(wildcard $(addprefix $(BUILD)/lint/,*/*.d */*/*.d */*/*/*.d))
