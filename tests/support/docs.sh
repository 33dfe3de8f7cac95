# shellcheck shell=bash
# Runs the commands that a page of the manual prints.

# blocks_of PAGE LANGUAGE [HEADING]: the page's code blocks in that language, or one section's.
blocks_of() {
    awk -v fence="\`\`\`$2" -v heading="${3:-}" '
        /^```/ { is_code = !is_code; is_wanted = $0 == fence; next }
        !is_code && /^## / { section = substr($0, 4) }
        is_code && is_wanted && (heading == "" || section == heading) { print; found = 1 }
        END { exit !found }' "$ROOT/$1" || fail "$1 has no $2 block${3:+ under $3}"
}

# run_section PAGE HEADING: runs the section's sh blocks in one shell, which stops at a failure.
run_section() {
    local commands
    commands=$(blocks_of "$1" sh "$2")
    bash -eo pipefail -c "$commands"
}
