# shellcheck shell=bash
# The steps of results.mk that report on merged.tsh.

SAVED_SUMMARIES=(intervals_summary.json peak_summary.json)

# is_option WORD NAME SHORTEST: whether the word is that long option, which may be cut short.
is_option() {
    [[ $1 == "$3"* && $2 == "${1%%=*}"* ]]
}

# sort_flags SETTING: sets `selection` to its words, but for the two that not every report can take.
# Those are in `intervals` and `saving`.
sort_flags() {
    local given word is_pattern=''
    split given "$1"
    selection=() intervals=() saving=()
    for word in "${given[@]}"; do
        if [[ $is_pattern ]]; then
            selection+=("$word")
        elif [[ $word == -o* || $word == -so* ]] || is_option "$word" --output --o || is_option "$word" --format --fo; then
            fail "$1 cannot hold $word, since each report has its name and format; for another, run ts-report on merged.tsh"
        elif [[ $word == -s* ]] || is_option "$word" --save-summaries --sa; then
            saving=(-s)
            if [[ $word == -s?* ]]; then selection+=("-${word:2}"); fi
        elif [[ $word == --intervals ]]; then
            intervals=(--intervals)
        else
            selection+=("$word")
        fi
        if [[ ! $is_pattern && $word == --@(in|ex)clude ]]; then is_pattern=1; else is_pattern=''; fi
    done
}

# resolve BASE PATH
resolve() {
    if [[ $2 == /* ]]; then echo "$2"; else echo "$1/$2"; fi
}

# As sort_flags, and sets `judging` to the arguments that judge the figures.
report_arguments() {
    local checks check path
    sort_flags REPORT_FLAGS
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
    local selection intervals saving judging word option=''
    report_arguments
    echo "$THREADS" >.tspipe/threads
    for word in "${selection[@]}" "${intervals[@]}" "${saving[@]}" "${judging[@]}"; do
        printf '%s\n' "$word"
        if [[ $word == --*=* ]]; then option=${word%%=*} word=${word#*=}; fi
        # A run that is its own baseline depends on merged.tsh already.
        if [[ $option =~ ^--(checks|baseline)$ && -f $word && $word != merged.tsh ]]; then
            cksum -- "$word"
        fi
        option=$word
    done
}

# The files that come with report.json, as make text.
print_saved_summaries() {
    local selection intervals saving
    sort_flags REPORT_FLAGS
    if [[ ${saving[*]} ]]; then echo "SAVED_SUMMARIES := ${SAVED_SUMMARIES[*]}"; fi
}

# A report with a failed check is still a whole report; `make check` gives the verdict.
step_report() {
    local selection intervals saving judging name
    report_arguments
    if [[ $1 != report.html ]]; then selection+=("${intervals[@]}"); fi
    if [[ $1 == report.json && ${saving[*]} ]]; then
        for name in "${SAVED_SUMMARIES[@]}"; do claim "$name"; done
        selection+=(-s)
    fi
    claim "$1"
    announce "writing $1"
    "$BIN/ts-report" "${selection[@]}" "${judging[@]}" -o "$1" merged.tsh || (($? == 3))
}

check_one() {
    local selection intervals saving judging
    [[ $CHECKS ]] || fail "there is nothing to check; set CHECKS, such as CHECKS = p95<200ms"
    report_arguments
    "$BIN/ts-report" "${selection[@]}" "${intervals[@]}" "${judging[@]}" merged.tsh
}
