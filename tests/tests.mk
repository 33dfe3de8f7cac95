# `make test` runs everything; `make test ONLY=summary` runs the tests whose path has that word.

# tests/unit/PART/NAME.c links with PART, and tests/tools/NAME.c with common and any NAME/*.c.
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*/*.c))
TEST_TOOLS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/tools/*.c))
CLI_TESTS := $(wildcard tests/cli/*/*.sh)
chosen = $(if $(ONLY),$(foreach test,$1,$(if $(findstring $(ONLY),$(test)),$(test))),$1)

.PHONY: test

test: all $(TEST_TOOLS) $(call chosen,$(UNIT_TESTS))
	@BUILD=$(abspath $(BUILD)) tests/run.sh $(call chosen,$(UNIT_TESTS) $(CLI_TESTS))

$(BUILD)/tests/unit/%: $(BUILD)/obj/tests/unit/%.o $(BUILD)/lib/tests/support.a \
		$(BUILD)/lib/$$(*D).a $(BUILD)/lib/common.a
	@mkdir -p $(@D)
	$(LINK) $(BUILD)/lib/common.a $(shell $(PKG_CONFIG) --libs cmocka)

$(BUILD)/tests/tools/%: $(BUILD)/obj/tests/tools/%.o $$(call objects,tests/tools/$$*) \
		$(BUILD)/lib/common.a
	@mkdir -p $(@D)
	$(LINK)
