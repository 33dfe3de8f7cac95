# `make lint` checks the layout and runs each language's linter; `make format` mends the layout.
# ONLY=word keeps to the files whose path has that word.

files = $(call chosen,$(sort $(shell find $(PARTS) common tests docs .make .ci -name '$1')))
C_FILES = $(call files,*.[ch])
SHELL_FILES = $(strip $(call files,*.sh) $(call files,*.bash) $(call chosen,.ci/run))
PYTHON_FILES = $(call files,*.py)
SCRIPT_FILES = $(call files,*.js)
STYLE_FILES = $(call files,*.css)
LINTERS := lint-layout lint-shell lint-python lint-script lint-style lint-c lint-names

.PHONY: lint format $(LINTERS)

lint: $(LINTERS)

format:
	clang-format -i $(C_FILES)

lint-layout:
	@$(if $(C_FILES),clang-format --dry-run --Werror $(C_FILES))

lint-shell:
	@$(if $(SHELL_FILES),shellcheck --external-sources $(SHELL_FILES))

lint-python:
	@$(if $(PYTHON_FILES),flake8 --max-line-length 100 $(PYTHON_FILES))

# Debian's modules are in a folder that only Debian's own Node.js looks into.
lint-script lint-style: export NODE_PATH = /usr/share/nodejs

lint-script:
	@$(if $(SCRIPT_FILES),eslint -f unix --no-eslintrc --no-ignore --config .make/eslint.json $(SCRIPT_FILES))

lint-style:
	@$(if $(STYLE_FILES),node .make/lint-css.js $(STYLE_FILES))

lint-c: $$(patsubst %.c,$(BUILD)/tidy/%.ok,$$(filter %.c,$$(C_FILES)))

# A program is linked from two archives, so the linker would silently take one of two namesakes.
lint-names: $(PARTS:%=$(BUILD)/lib/%.a) $(BUILD)/lib/common.a
	@for part in $(PARTS); do nm --defined-only --extern-only --format=just-symbols \
		$(BUILD)/lib/$$part.a $(BUILD)/lib/common.a | grep -v -e ':$$' -e '^$$' | sort | uniq -d; \
	done | { ! grep . || { echo 'These names are defined twice.' >&2; false; }; }

# How far the analyser follows each function. Its own default, 225000, takes five times as long.
ANALYSER_NODES ?= 20000

# The object stands for the headers, so a file is checked again only if it or they changed.
$(BUILD)/tidy/%.ok: %.c $(BUILD)/obj/%.o .clang-tidy
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- $(SOURCE_FLAGS) -Xclang -analyzer-config \
		-Xclang max-nodes=$(ANALYSER_NODES) >$@ 2>&1 || { cat $@; false; }
