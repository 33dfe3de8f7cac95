# What depends on what, for results.mk. Users' file names are never targets: results.sh gives each
# job a plain name, which changes whenever its input or its settings do.

# Sets SUMMARIES, BRANCHES, SAVED_SUMMARIES and RUN_NUMBERS, and gives each branch its summaries.
include .tspipe/plan.mk

STEP = @"$$TSPIPE_SHARE/results.sh"
REPORTS := report.txt report.json report.html
export MAKE

.PHONY: all merged
.DELETE_ON_ERROR:

ifeq ($(RUN_NUMBERS),)

all: $(REPORTS)
merged: merged.tsh

# These files hold quoted words, which make runs by itself as long as SHELL is its default. Only
# unprintable characters, quoted as $'...', need bash.
REDUCE := $(file <.tspipe/reduce.command)
REDUCING := $(file <.tspipe/reduce.announcement)

$(SUMMARIES): SHELL = $(if $(findstring $$',$(REDUCE) $(file <$@.from)),bash,/bin/sh)
$(SUMMARIES):
	@$(if $(REDUCING),$(info $(REDUCING) $(file <$@.from)))$(REDUCE) -o $@ -- ./$(file <$@.from)

$(BRANCHES):
	$(STEP) merge_branch $@

merged.tsh: $(SUMMARIES) $(BRANCHES) .tspipe/merged.list
	$(STEP) merge

$(REPORTS): merged.tsh .tspipe/report.key
	$(STEP) report $@

# Its step writes these just before it, so one that is missing is a reason to make it again.
report.json: $(SAVED_SUMMARIES)
$(SAVED_SUMMARIES):

else

MERGED_RUNS := $(RUN_NUMBERS:%=merged-%)
REPORTED_RUNS := $(RUN_NUMBERS:%=reported-%)
.PHONY: $(MERGED_RUNS) $(REPORTED_RUNS)

all: $(REPORTED_RUNS)
	$(STEP) trend

merged: $(MERGED_RUNS)

$(MERGED_RUNS): merged-%:
	+$(STEP) make_run $* merged.tsh

# The baseline may be one of the runs.
$(REPORTED_RUNS): reported-%: $(if $(NEEDS_MERGED_RUNS),merged)
	+$(STEP) make_run $* all

endif
