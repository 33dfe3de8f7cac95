# Installation, the man pages, the source tarball and the Debian package.

PREFIX ?= /usr/local
ZSH_FOLDER ?= share/zsh/site-functions
VERSION := $(shell sed -n 's/.*TSPIPE_VERSION "\(.*\)"/\1/p' common/version.h)
MAN_PAGES := $(PARTS:%=$(BUILD)/share/man/man1/ts-%.1) $(BUILD)/share/man/man5/tspipe-summary.5
DOCUMENTS = $(wildcard README.md CHANGELOG.md) $(shell find docs -type f)

# What is installed, as SOURCE:PLACE with the place relative to PREFIX.
INSTALLED = $(foreach file,$(PROGRAMS) $(SHARED_FILES) $(MAN_PAGES),$(file):$(file:$(BUILD)/%=%)) \
	$(PARTS:%=common/completion/tspipe.bash:share/bash-completion/completions/ts-%) \
	common/completion/tspipe.zsh:$(ZSH_FOLDER)/_tspipe \
	$(foreach file,$(DOCUMENTS),$(file):share/doc/tspipe/$(file))

.PHONY: man install uninstall dist deb

man: $(MAN_PAGES)

define MAKE_MAN_PAGE
@command -v lowdown >/dev/null || { echo 'Man pages need lowdown; run: make deps man' >&2; false; }
@mkdir -p $(@D)
$(call announce,MAN $<).make/man-page.sh $(@F) $(VERSION) $< >$@
endef

$(BUILD)/share/man/man1/%.1: docs/%.md $(wildcard .make/man-page.*) common/version.h
	$(MAKE_MAN_PAGE)

$(BUILD)/share/man/man5/tspipe-summary.5: docs/summary-format.md $(wildcard .make/man-page.*) common/version.h
	$(MAKE_MAN_PAGE)

# Through the environment, so that any name is safe. make would leave the ~ of PREFIX=~/.local.
install uninstall: export PLACE = $(DESTDIR)$(patsubst ~/%,$(HOME)/%,$(PREFIX))

install: all man
	@for pair in $(INSTALLED); do \
		if test -x "$${pair%:*}"; then mode=755; else mode=644; fi; \
		install -D -m $$mode "$${pair%:*}" "$$PLACE/$${pair#*:}" || exit; \
	done
	@echo "Installed in $$PLACE"

uninstall:
	@for pair in $(INSTALLED); do rm -f "$$PLACE/$${pair#*:}" || exit; done
	@for folder in "$$PLACE/share/tspipe" "$$PLACE/share/doc/tspipe"; do \
		test ! -d "$$folder" || find "$$folder" -type d -empty -delete; \
	done

dist:
	@mkdir -p $(BUILD)
	tar --create --gzip --file $(BUILD)/tspipe-$(VERSION).tar.gz --sort=name --owner=0 --group=0 \
		--exclude=__pycache__ --transform='s,^,tspipe-$(VERSION)/,S' Makefile $(wildcard *.md) \
		$(PARTS) common docs testdata tests .ci .make .gitignore $(wildcard .clang-* .eslintrc*)

deb: all man
	@rm -rf $(BUILD)/deb
	@$(MAKE) --no-print-directory install DESTDIR=$(BUILD)/deb PREFIX=/usr \
		ZSH_FOLDER=share/zsh/vendor-completions
	@echo 'int main(void) { return 0; }' | \
		$(CC) -x c -o $(BUILD)/all-libraries - -Wl,--no-as-needed $(LIBRARY_LIBS)
	@.make/deb.sh $(BUILD)/deb $(VERSION) $(BUILD) $(BUILD)/all-libraries
