#!/usr/bin/env bash
# The reference keeps up with the programs, and makes sound man pages.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../../support/cli.sh"

PROGRAMS=(ts-replay ts-reduce ts-merge ts-report)

# pages_of PROGRAM: its page, and the topic pages that it links to.
pages_of() {
    echo "$1.md"
    grep -oP '\]\(\K(?!ts-)[a-z-]+\.md' "$1.md" | sort -u
}

test_every_option_is_in_the_reference() {
    local program option pages missing=
    cd "$ROOT/docs"
    for program in "${PROGRAMS[@]}"; do
        mapfile -t pages < <(pages_of "$program")
        for option in $("$program" --completions | cut -d : -f 1 | grep -vx -e help -e version); do
            grep -qE -- "--$option([^a-z-]|$)" "${pages[@]}" || missing+=" $program --$option"
        done
    done
    assert_equal '' "$missing"
}

test_every_link_leads_to_a_file() {
    local page link missing=
    for page in "$ROOT"/*.md "$ROOT"/docs/*.md; do
        while read -r link; do
            [[ -e ${page%/*}/$link ]] || missing+=" ${page##*/}:$link"
        done < <(grep -oP '\]\(\K[^):#]+(?=[)#])' "$page" || true)
    done
    assert_equal '' "$missing"
}

test_man_pages_have_a_name_and_no_faults() {
    local page
    for page in "${PROGRAMS[@]}" summary-format; do
        "$ROOT/.make/man-page.sh" "$page.1" 1.0 "$ROOT/docs/$page.md" >page.1
        MANWIDTH=80 assert_exit 0 man --warnings -l page.1
        assert_equal '' "$(<stderr)"
        assert_contains stdout SYNOPSIS
        lexgrog page.1 | grep -q "\"$page - [a-z]"
    done
}

run_tests "$@"
