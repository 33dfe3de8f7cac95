# Turns a directory of load-test results into reports:  make -j -f results.mk [check | clean]
#
# This file holds the settings and the goals. results.sh looks at the directory, and a second make
# runs results-rules.mk. That way a setting counts wherever it stands, before or after the include.

# MAKEFILE_LIST does not mark the spaces within a name, so words are dropped until a file is left.
tspipe.share := $(shell list='$(subst ','\'',$(MAKEFILE_LIST))'; \
	until test -f "$$list" || test -z "$$list"; do list=$$(echo "$$list" | cut -s -d ' ' -f 2-); done; \
	cd "$$(dirname "$$list")" && pwd -P)

-include ./tspipe.mk

INTERVAL ?= 10s
export INTERVAL THREADS REDUCE_FLAGS REPORT_FLAGS TREND_FLAGS CHECKS BASELINE RUN RUNS
export TSPIPE_SHARE := $(tspipe.share)

# A path that was not set in this directory is relative to where the user ran make.
tspipe.base = $(if $(filter file,$(origin $1)),$(CURDIR),$(or $(value TSPIPE_TOP),$(CURDIR)))
export TSPIPE_CHECKS_BASE = $(call tspipe.base,CHECKS)
export TSPIPE_BASELINE_BASE = $(call tspipe.base,BASELINE)

.PHONY: all check clean tspipe-update

all merged.tsh report.txt report.json report.html index.html: tspipe-update
	@:

# With -j, `make clean all` would run both at once.
tspipe-update: $(filter clean,$(firstword $(MAKECMDGOALS)))
	@MAKE='$(MAKE)' "$$TSPIPE_SHARE/results.sh" update $(if $(filter-out merged.tsh,$(or $(MAKECMDGOALS),all)),all,merged)

check: tspipe-update
	@MAKE='$(MAKE)' "$$TSPIPE_SHARE/results.sh" check

clean:
	@"$$TSPIPE_SHARE/results.sh" clean
