# `make deps GOAL...` installs what those goals need and then makes them.

groups.install := install
groups.man := install
groups.deb := install deb
groups.test := test install
groups.test-install := test install deb
groups.conformance := test
groups.test-arm64 := test arm64
groups.test-cluster := cluster
groups.lint := test lint
groups.format := lint
groups.fuzz := clang
groups.bench := bench
groups.screenshot := test picture

.PHONY: deps

deps:
	@:

# The libraries are looked up while make reads its files. Remaking an included file comes before
# any goal and starts make afresh, so they are looked up again once they are installed.
ifneq ($(and $(filter deps,$(MAKECMDGOALS)),$(if $(MAKE_RESTARTS)$(call has_flag,n),,first pass)),)
-include $(BUILD)/deps.stamp

$(BUILD)/deps.stamp: FORCE
	$(shell .make/deps.sh build $(foreach goal,$(MAKECMDGOALS),$(groups.$(goal))) >&2)
	$(if $(filter-out 0,$(.SHELLSTATUS)),$(error The packages could not be installed))
	@mkdir -p $(@D)
	@touch $@
endif
