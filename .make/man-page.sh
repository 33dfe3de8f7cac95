#!/usr/bin/env bash
# Usage: man-page.sh NAME.SECTION VERSION PAGE.md
# Prints a page of docs/ as a man page.
set -euo pipefail

name=${1%.*} section=${1##*.}

# sed makes it look like other man pages: options in bold, with dashes that can be pasted and no
# hyphenation, and examples set in from the text.
awk -v name="$name" -f "${0%.sh}.awk" "$3" |
    lowdown -s -Tman --out-no-smarty --nroff-nolinks --parse-no-metadata --parse-no-super \
        -M title="${name^^}" -M section="$section" -M source="tspipe $2" -M volume='tspipe manual' \
        -M date="$(date -u -r "$3" +%F)" |
    sed -E -e '/^\.TH /a .nr HY 0\n.nh\n.ad l' -e '/^\./!{s/\\?-/\\-/g; s/\\fC/\\fB/g}' \
        -e 's/^\.EX$/.RS 4\n&/; s/^\.EE$/&\n.RE/'
