# Everything is built into $(BUILD), which mirrors an installation: bin/ and share/.
# `make help` lists the targets, and V=1 shows the commands.

VERSION := 0.1.0

PREFIX ?= /usr/local
BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

.DELETE_ON_ERROR:
.SECONDARY:
.DEFAULT_GOAL := all

# What is installed decides what is built, so the goals after `setup` get a make of their own.
ifneq ($(filter setup,$(MAKECMDGOALS)),)
LATER_GOALS := $(filter-out setup,$(MAKECMDGOALS))
.PHONY: setup $(LATER_GOALS)
setup: ## install the packages that the goals named with it need
	@packaging/setup.sh $(LATER_GOALS)
	$(if $(LATER_GOALS),@$(MAKE) --no-print-directory $(LATER_GOALS))
$(LATER_GOALS): setup
	@:
else

# A folder of lib/ that uses an optional library says so in its build.mk, by pkg-config name:
#   needs.COMMAND     libraries without which the command is left out
#   wants.COMMAND     libraries that it links where they are found
#   sources.LIBRARY   the files that are compiled only with it
#   stand_in.LIBRARY  those compiled only without it, which say what is missing
#   header.LIBRARY    for one that has no pkg-config file: its header; it is linked as -lLIBRARY
# It may also add to GENERATED, the sources that its own rules make.
include $(wildcard lib/*/build.mk lib/*/*/build.mk)

OPTIONAL := $(sort $(patsubst sources.%,%,$(filter sources.%,$(.VARIABLES))))
is_found = $(shell { $(if $(header.$1),$(CC) $(CPPFLAGS) -E -include $(header.$1) -xc /dev/null,\
	$(PKG_CONFIG) --exists $1); } >/dev/null 2>&1 && echo $1)
FOUND := $(foreach library,$(OPTIONAL),$(call is_found,$(library)))
MISSING := $(filter-out $(FOUND),$(OPTIONAL))
library_flags = $(foreach library,$2,$(if $(header.$(library)),\
	$(if $(filter --libs,$1),-l$(library)),$(shell $(PKG_CONFIG) $1 $(library))))

ALL_FILTERS := $(basename $(notdir $(wildcard filters/*.c)))
LEFT_OUT := $(strip $(foreach name,$(ALL_FILTERS),$(if $(filter $(MISSING),$(needs.$(name))),$(name))))
FILTERS := $(filter-out $(LEFT_OUT),$(ALL_FILTERS))
PIPELINES := $(basename $(notdir $(wildcard pipelines/*.sh)))
COMMANDS := $(addprefix $(BUILD)/bin/,$(FILTERS) $(PIPELINES))
SHARED := $(patsubst pipelines/lib/%,$(BUILD)/share/topopipe/%,$(wildcard pipelines/lib/*))

LIBRARY_SOURCES := $(filter-out $(foreach library,$(MISSING),$(sources.$(library))) \
	$(foreach library,$(FOUND),$(stand_in.$(library))),$(wildcard lib/*/*.c lib/*/*/*.c))
brief = $(if $(V),,@$(if $(findstring s,$(firstword -$(MAKEFLAGS))),,echo '  $1 $@';))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$1)

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes \
	-Wwrite-strings -Wvla -Wundef -Wno-missing-field-initializers
PROJECT_FLAGS := -std=c11 -D_XOPEN_SOURCE=700 -D_FILE_OFFSET_BITS=64 -Ilib -Ifilters \
	-DTOPOPIPE_VERSION='"$(VERSION)"' \
	$(patsubst -I%,-isystem %,$(call library_flags,--cflags,$(FOUND)))

.PHONY: all demo picture clean help

all: $(COMMANDS) $(SHARED) ## build every command that the installed libraries allow
ifneq ($(LEFT_OUT),)
	@echo "Left out, for want of $(MISSING): $(LEFT_OUT). 'make setup' installs what they need."
endif
ifeq ($(filter yaml-0.1,$(FOUND)),)
	@echo "Left out, for want of yaml-0.1: reading topology.yaml."
endif

$(BUILD)/obj/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(call brief,CC)$(CC) $(PROJECT_FLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/obj/libtopopipe.a: $(call objects,$(LIBRARY_SOURCES) $(GENERATED))
$(BUILD)/obj/libcli.a: $(call objects,$(wildcard filters/*/*.c))
$(BUILD)/obj/%.a:
	$(call brief,AR)rm -f $@ && $(AR) qcs $@ $^

$(BUILD)/bin/%: $(BUILD)/obj/filters/%.o $(BUILD)/obj/libcli.a $(BUILD)/obj/libtopopipe.a
	@mkdir -p $(@D)
	$(call brief,LD)$(CC) $(CFLAGS) $(LDFLAGS) -Wl,--as-needed -o $@ $^ -lm $(LDLIBS) \
		$(call library_flags,--libs,$(needs.$*) $(filter $(FOUND),$(wants.$*)))

$(BUILD)/bin/%: pipelines/%.sh Makefile
	@mkdir -p $(@D)
	@sed 's/@VERSION@/$(VERSION)/' $< >$@ && chmod 755 $@

$(BUILD)/share/topopipe/%: pipelines/lib/% Makefile
	@mkdir -p $(@D)
	@sed 's/@VERSION@/$(VERSION)/' $< >$@

DEMO := pipelines/examples/fabric.txt

demo: all ## run the main job on the sample fabric, and show its faults
	@echo; echo '$$ ib2topoconf $(DEMO)'
	@$(BUILD)/bin/ib2topoconf $(DEMO)
	@echo; echo '$$ ib2graph -q $(DEMO) | graph-lint'
	@$(BUILD)/bin/ib2graph -q $(DEMO) | $(BUILD)/bin/graph-lint || test $$? = 1

picture: all ## take the README's picture of the sample fabric's page
	$(BUILD)/bin/ib2graph -q $(DEMO) | $(BUILD)/bin/graph-export --format html -o $(BUILD)/fabric.html
	node test/browser/screenshot.js --choose cn027 $(BUILD)/fabric.html $(DEMO:.txt=.png)

clean: ## remove what was built
	rm -rf $(BUILD)

help: ## list the targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' Makefile */*.mk | sort | expand -t 18

include packaging/packaging.mk test/test.mk

-include $(wildcard $(addprefix $(BUILD)/obj/,*/*.d */*/*.d */*/*/*.d))
endif
