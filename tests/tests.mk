# The tests, fuzzers and benchmarks. ONLY=word keeps to those whose path has that word.

# tests/unit/PART/NAME.c links with PART, and tests/tools/NAME.c with common and any NAME/*.c.
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*/*.c))
TEST_TOOLS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/tools/*.c)) $(BUILD)/tests/tools/faults.so
CLI_TESTS := $(wildcard tests/cli/*/*.sh)
chosen = $(strip $(foreach test,$1,$(if $(findstring $(or $(ONLY),/),$(test)),$(test))))

RUN_TESTS = BUILD='$(abspath $(BUILD))' tests/run.sh

.PHONY: test conformance test-cluster test-install test-arm64 fuzz fuzz-targets bench screenshot

test: all $(TEST_TOOLS) $(call chosen,$(UNIT_TESTS))
	@$(RUN_TESTS) $(call chosen,$(UNIT_TESTS) $(CLI_TESTS))

conformance: all $(TEST_TOOLS)
	@test -d '$(SAMPLES)' || { echo 'Name the folder of samples: SAMPLES=DIR' >&2; false; }
	@SAMPLES=$$(realpath '$(SAMPLES)') $(RUN_TESTS) $(call chosen,$(wildcard tests/conformance/*.sh))

$(BUILD)/tests/unit/%: $(BUILD)/obj/tests/unit/%.o $(BUILD)/lib/tests/support.a \
		$(BUILD)/lib/$$(*D).a $(BUILD)/lib/common.a
	@mkdir -p $(@D)
	$(LINK) $(BUILD)/lib/common.a $(shell $(PKG_CONFIG) --libs cmocka)

$(BUILD)/tests/tools/%: $(BUILD)/obj/tests/tools/%.o $$(call objects,tests/tools/$$*) \
		$(BUILD)/lib/common.a
	@mkdir -p $(@D)
	$(LINK)

$(BUILD)/tests/tools/%.so: tests/tools/preload/%.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(call announce,LD $@)$(CC) $(SOURCE_FLAGS) $(WARNINGS) $(CFLAGS) -shared -fPIC -o $@ $<

test-cluster test-install: test-%: all $(TEST_TOOLS)
	@$(RUN_TESTS) tests/$*.sh

# The real programs and unit tests, built for arm64 and run under qemu-user.
ARM64 := $(abspath $(BUILD))/arm64
ARM64_LIBRARIES := $(ARM64)/sysroot/usr/lib/aarch64-linux-gnu

test-arm64: all $(TEST_TOOLS) $(ARM64)/sysroot.stamp
	@PKG_CONFIG_SYSROOT_DIR=$(ARM64)/sysroot \
		PKG_CONFIG_LIBDIR=$(ARM64_LIBRARIES)/pkgconfig:$(ARM64)/sysroot/usr/share/pkgconfig \
		$(MAKE) --no-print-directory BUILD=$(ARM64) AR=aarch64-linux-gnu-ar \
		CC='aarch64-linux-gnu-gcc --sysroot=$(ARM64)/sysroot' all \
		$(patsubst $(BUILD)/%,$(ARM64)/%,$(filter $(BUILD)/tests/unit/common/%,$(UNIT_TESTS)))
	@$(RUN_TESTS) tests/arm64.sh

$(ARM64)/sysroot.stamp:
	.make/arm64-sysroot.sh $(basename $@)
	@touch $@

# tests/fuzz/NAME.c is a libFuzzer target, and may call into any part.
FUZZ_TARGETS := $(call chosen,$(patsubst %.c,$(BUILD)/%,$(wildcard tests/fuzz/*.c)))

fuzz:
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/fuzz CC=clang CFLAGS='-O1 -g' \
		SANITIZE=address,undefined,fuzzer-no-link fuzz-targets

fuzz-targets: $(FUZZ_TARGETS)
	@TEST_RUNNER=tests/fuzz/run.sh TEST_TIMEOUT=0 $(RUN_TESTS) $^

$(BUILD)/tests/fuzz/%: $(BUILD)/obj/tests/fuzz/%.o $(PARTS:%=$(BUILD)/lib/%.a) $(BUILD)/lib/common.a
	@mkdir -p $(@D)
	$(LINK) -fsanitize=fuzzer

# The topics in tests/bench/long/ take many minutes, so they run only when ONLY names them.
bench: all $(TEST_TOOLS)
	@for topic in $(call chosen,$(wildcard tests/bench/*.sh $(if $(ONLY),tests/bench/long/*.sh))); \
		do BUILD='$(abspath $(BUILD))' $$topic || exit; done

# The picture in the README.
screenshot: all
	PATH=$(abspath $(BUILD))/bin:$$PATH tests/support/browser/screenshot.sh docs/report.png
