# Builds the four programs into build/bin/. Sources are found by folder, so a new file needs no
# entry here. docs/development.md lists the goals; the files included at the end define them.

BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

# Every core, unless -j says otherwise. Several goals would race, as in `make clean all`.
ifeq ($(MAKELEVEL)$(word 2,$(filter-out deps,$(MAKECMDGOALS))),0)
MAKEFLAGS += -j$(shell nproc)
endif
has_flag = $(findstring $1,$(filter-out -%,$(firstword $(MAKEFLAGS))))
# V=1 shows the whole commands.
announce = $(if $(V),,@$(if $(call has_flag,s),,echo '$1';))

PARTS := $(patsubst %/main.c,%,$(wildcard */main.c))
PROGRAMS := $(PARTS:%=$(BUILD)/bin/ts-%)
# Laid out as when installed, since ts-report and results.mk find each other by relative paths.
SHARED_FILES := $(patsubst report/make/%,$(BUILD)/share/tspipe/%,$(wildcard report/make/*))

installed = $(shell $(PKG_CONFIG) --exists $1 2>/dev/null && echo $1)
MSGPACK := $(or $(call installed,msgpack-c),msgpack)
ISAL ?= $(call installed,libisal)
LIBRARIES := zlib $(ISAL) libarchive $(MSGPACK) expat jansson libcurl libxxhash libutf8proc

WARNINGS := -Wall -Wextra -Wno-unused-parameter -Wshadow -Wconversion -Wformat=2 -Wstrict-prototypes \
	-Wmissing-prototypes -Wundef -Wvla -Wwrite-strings -Wpointer-arith $(if $(WERROR),-Werror)
SANITIZERS := $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all -fno-omit-frame-pointer)
# A request passes through many small functions in many files, so GCC optimises ts-replay as a whole
# when it links it. The objects hold plain code too, which keeps the tests quick to link.
IS_GCC := $(shell $(CC) -v 2>&1 | grep '^gcc version')
LTO ?= $(if $(SANITIZE),,$(if $(IS_GCC),-flto=auto -ffat-lto-objects))
LINK_LTO = $(if $(LTO),-fno-lto)
LIBRARY_CFLAGS := $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(LIBRARIES) 2>/dev/null))
LIBRARY_LIBS := $(shell $(PKG_CONFIG) --libs $(LIBRARIES) 2>/dev/null)
SOURCE_FLAGS := -std=gnu11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -I. $(if $(ISAL),-DHAVE_ISAL) \
	$(LIBRARY_CFLAGS) $(CPPFLAGS)
COMPILE = $(CC) $(SOURCE_FLAGS) -pthread $(WARNINGS) $(SANITIZERS) $(CFLAGS)
LINK = $(call announce,LD $@)$(CC) -pthread $(SANITIZERS) $(LINK_LTO) \
	$(CFLAGS) $(LDFLAGS) -Wl,--as-needed -o $@ $^ $(LIBRARY_LIBS) -lm

sources = $(sort $(shell find $1 -name '*.c' 2>/dev/null))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(filter-out %/main.c,$(call sources,$1)))

.PHONY: all clean demo FORCE
.SECONDARY:
.SECONDEXPANSION:
.DELETE_ON_ERROR:

all: $(PROGRAMS) $(SHARED_FILES)

demo: DEMO := ts-replay testdata/shop.trace.csv | ts-reduce | ts-merge | ts-report
demo: all
	@echo '$(DEMO)'
	@PATH='$(abspath $(BUILD))/bin':$$PATH; $(DEMO)

# Rewritten only when the flags change, so that everything is then compiled again.
$(BUILD)/flags: export FLAGS = $(filter-out -Werror,$(COMPILE)) $(LTO) $(LDFLAGS)
$(BUILD)/flags: FORCE
	@$(PKG_CONFIG) --print-errors --short-errors --exists $(LIBRARIES) || \
		{ echo 'A library is missing; run: make deps' >&2; false; }
	@mkdir -p $(@D)
	@printenv FLAGS | cmp -s - $@ || printenv FLAGS >$@

$(BUILD)/obj/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(call announce,CC $<)$(COMPILE) $(if $(filter replay/%,$<),$(LTO)) -MMD -MP -c -o $@ $<

# The assembler embeds these, unseen by the compiler's list of dependencies.
$(BUILD)/obj/report/render/html/assets.o: $(wildcard report/render/html/browser/*)

# Everything but main goes into an archive, so that the tests link the same code.
$(BUILD)/lib/%.a: $$(call objects,$$*)
	@mkdir -p $(@D)
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/bin/ts-replay: LINK_LTO = $(LTO)
$(BUILD)/bin/ts-%: $(BUILD)/obj/%/main.o $(BUILD)/lib/%.a $(BUILD)/lib/common.a
	@mkdir -p $(@D)
	$(LINK)

$(BUILD)/share/tspipe/%: report/make/%
	@mkdir -p $(@D)
	@cp $< $@

clean:
	rm -rf $(BUILD)

include tests/tests.mk .make/deps.mk .make/install.mk .make/lint.mk
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
