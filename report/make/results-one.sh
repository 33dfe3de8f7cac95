# shellcheck shell=bash
# The steps of results.mk for a directory that holds one run.

MOST_IN_ONE_MERGE=64

# resolve BASE PATH
resolve() {
    if [[ $2 == /* ]]; then echo "$2"; else echo "$1/$2"; fi
}

# Sets `selection`, the arguments that choose the figures, and `judging`, those that judge them.
report_arguments() {
    local checks check path
    split selection REPORT_FLAGS
    if [[ $THREADS ]]; then selection+=(-t "$THREADS"); fi
    judging=()
    if [[ $BASELINE ]]; then
        path=$(resolve "$TSPIPE_BASELINE_BASE" "$BASELINE")
        if [[ -d $path ]]; then path+=/merged.tsh; fi
        judging+=(--baseline "$(realpath -ms --relative-to=. "$path")")
    fi
    split checks CHECKS
    for check in "${checks[@]}"; do
        path=$(resolve "$TSPIPE_CHECKS_BASE" "$check")
        if [[ -f $path ]]; then
            judging+=(--checks "$path")
        elif [[ $check == *[\<\>=]* ]]; then
            judging+=(--check "$check")
        else
            fail "CHECKS: ${check@Q} is neither a file nor a check; a check with spaces needs quotes, as in 'p95<1s for 3m'"
        fi
    done
}

# All that the reports depend on besides merged.tsh.
print_report_key() {
    local selection judging word option=''
    report_arguments
    echo "$THREADS" >.tspipe/threads
    for word in "${selection[@]}" "${judging[@]}"; do
        printf '%s\n' "$word"
        if [[ $word == --*=* ]]; then option=${word%%=*} word=${word#*=}; fi
        # A run that is its own baseline depends on merged.tsh already.
        if [[ $option =~ ^--(checks|baseline)$ && -f $word && $word != merged.tsh ]]; then
            cksum -- "$word"
        fi
        option=$word
    done
}

# Only after a merge, so that a dry run or a mistyped setting costs no reduction.
remove_stale_summaries() {
    find .tspipe/summaries -type f |
        awk 'FILENAME != "-" { keep[$0]; keep[$0 ".from"]; next } !($0 in keep)' \
            .tspipe/{summaries,branches}.list - | xargs -r rm --
}

plan_one() {
    local settings
    list_results "${TSPIPE_SOURCE:-.}" ./ >.tspipe/results.list
    [[ -s .tspipe/results.list ]] || fail "there are no result files in $PWD"
    mkdir -p .tspipe/summaries
    : >.tspipe/branches.list
    settings="$("$BIN/ts-reduce" --version) $INTERVAL $REDUCE_FLAGS"
    stamps <.tspipe/results.list | SETTINGS=$settings LC_ALL=C awk -f "$TSPIPE_SHARE/results-plan.awk" \
        -v most_in_one_merge=$MOST_IN_ONE_MERGE >.tspipe/plan.mk
    save_if_changed .tspipe/merged.list <.tspipe/summaries.list
    print_report_key >.tspipe/report.now
    save_if_changed .tspipe/report.key <.tspipe/report.now
}

# launch PROGRAM ARGUMENT...: runs it here, or wherever RUN sends it.
launch() {
    local launcher
    split launcher RUN
    "${launcher[@]}" "$BIN/$1" "${@:2}" </dev/null
}

# users_name SUMMARY: the name of its result file, quoted so that it cannot steer a terminal.
users_name() {
    local path
    path=$(<"$1.from")
    path=${path#./}
    echo "${path@Q}"
}

step_reduce() {
    local flags
    split flags REDUCE_FLAGS
    announce "reducing $(users_name "$1")"
    launch ts-reduce -i "$INTERVAL" "${flags[@]}" -o "$1" -- "$(<"$1.from")"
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
    local merging leaves
    merge_arguments
    read -ra leaves <"$1.from"
    announce "merging ${#leaves[@]} summaries"
    only_errors launch ts-merge "${merging[@]}" -o "$1" "${leaves[@]}"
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

# A report with a failed check is still a whole report; `make check` gives the verdict.
step_report() {
    local selection judging
    report_arguments
    claim "$1"
    announce "writing $1"
    "$BIN/ts-report" "${selection[@]}" "${judging[@]}" -o "$1" merged.tsh || (($? == 3))
}

check_one() {
    local selection judging
    [[ $CHECKS ]] || fail "there is nothing to check; set CHECKS, such as CHECKS = p95<200ms"
    report_arguments
    "$BIN/ts-report" "${selection[@]}" "${judging[@]}" merged.tsh
}
