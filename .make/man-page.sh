#!/usr/bin/env bash
# Usage: man-page.sh NAME.SECTION VERSION PAGE.md
# Prints a page of docs/ as a man page. The first sentence under its title becomes NAME.
set -euo pipefail

name=${1%.*} section=${1##*.}

awk -v name="$name" '
    function print_name(    stop, summary) {
        stop = match(opening, /[.:]( |$)/) ? RSTART : length(opening) + 1
        summary = substr(opening, 1, stop - 1)
        gsub(/`/, "", summary)
        sub("^" name " ", "", summary)
        printf "# NAME\n\n%s - %s%s\n\n", name, tolower(substr(summary, 1, 1)), substr(summary, 2)
        if (stop < length(opening)) print "# DESCRIPTION\n\n" opening
        is_named = 1
    }
    NR == 1 { next }
    !is_named && NF { opening = opening (opening ? " " : "") $0; next }
    !is_named && opening { print_name() }
    /^```/ { is_code = !is_code }
    !is_code && /^## / { $0 = toupper($0) }
    !is_code && /^##/ { $0 = substr($0, 2) }
    { print }' "$3" |
    lowdown -s -Tman --out-no-smarty --nroff-nolinks --parse-no-metadata --parse-no-super \
        -M title="${name^^}" -M section="$section" -M source="tspipe $2" -M volume='tspipe manual' \
        -M date="$(date -u -r "$3" +%F)"
