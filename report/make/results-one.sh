# shellcheck shell=bash
# The steps of results.mk that make merged.tsh of a directory that holds one run.

MOST_IN_ONE_MERGE=64

# Only after a merge, so that a dry run or a mistyped setting costs no reduction.
remove_stale_summaries() {
    find .tspipe/summaries -type f |
        awk 'FILENAME != "-" { keep[$0]; keep[$0 ".from"]; next } !($0 in keep)' \
            .tspipe/{summaries,branches}.list - | xargs -r rm --
}

# Adds a line after each of `stamps`: the path as one word of bash.
with_quoted_paths() {
    local line lines path
    mapfile -t lines
    for line in "${lines[@]}"; do
        path=${line#* * }
        path=${path#./}
        printf '%s\n' "$line" "${path@Q}"
    done
}

# make starts each reduction itself, since a shell for each would cost more than a small file.
print_reduce_command() {
    local command flags
    split command RUN
    split flags REDUCE_FLAGS
    command+=("$BIN/ts-reduce" -i "$INTERVAL" "${flags[@]}")
    # No line end: make 4.3's $(file <) does not always remove one, and it would split the recipe.
    printf %s "${command[*]@Q}"
}

plan_one() {
    local settings
    list_results "${TSPIPE_SOURCE:-.}" ./ >.tspipe/results.list
    [[ -s .tspipe/results.list ]] || fail "there are no result files in $PWD"
    mkdir -p .tspipe/summaries
    : >.tspipe/branches.list
    settings="$("$BIN/ts-reduce" --version) $INTERVAL $REDUCE_FLAGS"
    stamps <.tspipe/results.list | with_quoted_paths |
        SETTINGS=$settings LC_ALL=C awk -f "$TSPIPE_SHARE/results-plan.awk" \
            -v most_in_one_merge=$MOST_IN_ONE_MERGE >.tspipe/plan.mk
    print_saved_summaries >>.tspipe/plan.mk
    print_reduce_command >.tspipe/reduce.command
    announce reducing >.tspipe/reduce.announcement
    save_if_changed .tspipe/merged.list <.tspipe/summaries.list
    print_report_key >.tspipe/report.now
    save_if_changed .tspipe/report.key <.tspipe/report.now
}

# users_name SUMMARY: the name of its result file, quoted so that it cannot steer a terminal.
users_name() {
    cat "$1.from"
}

# Sets `merging` to the flags of the reductions that a merge must share.
merge_arguments() {
    local flags
    split flags REDUCE_FLAGS
    merging=()
    if [[ " ${flags[*]} " == *' --same-worker '* ]]; then merging=(--same-worker); fi
}

# Runs a command, and names in its messages the user's files instead of their summaries.
with_users_names() {
    local message summary status=0
    message=$("$@" 2>&1) || status=$?
    while [[ $message =~ \.tspipe/summaries/[A-Za-z0-9._-]+\.tsh ]]; do
        summary=${BASH_REMATCH[0]}
        printf '%s%s' "${message%%"$summary"*}" "$(users_name "$summary")" >&2
        message=${message#*"$summary"}
    done
    [[ ! $message ]] || echo "$message" >&2
    return $status
}

# A warning about one branch's inputs means little, and the check of the whole gives the real ones.
only_errors() {
    local message
    message=$("$@" 2>&1) || fail "$message"
}

step_merge_branch() {
    local launcher merging leaves
    split launcher RUN
    merge_arguments
    read -ra leaves <"$1.from"
    announce "merging ${#leaves[@]} summaries"
    only_errors "${launcher[@]}" "$BIN/ts-merge" "${merging[@]}" -o "$1" "${leaves[@]}"
}

step_merge() {
    local merging leaves branches
    merge_arguments
    mapfile -t leaves <.tspipe/summaries.list
    mapfile -t branches <.tspipe/branches.list
    claim merged.tsh
    announce "writing merged.tsh"
    if ((${#branches[@]} == 0)); then
        with_users_names "$BIN/ts-merge" --distinct "${merging[@]}" -o merged.tsh "${leaves[@]}"
    else
        with_users_names "$BIN/ts-merge" --distinct --dry-run "${merging[@]}" "${leaves[@]}"
        only_errors "$BIN/ts-merge" "${merging[@]}" -o merged.tsh "${branches[@]}"
    fi
    remove_stale_summaries
}
