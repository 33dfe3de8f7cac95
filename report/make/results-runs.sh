# shellcheck shell=bash
# The steps of results.mk for RUNS=1, where each subdirectory or archive is a run. An archive's
# reports go to a folder beside it, NAME.report.

folder_of_run() {
    if [[ -d $1 ]]; then echo "$1"; else echo "$1.report"; fi
}

has_own_makefile() {
    grep -qs '^include .*results\.mk' "$1/Makefile"
}

list_runs() {
    local folder
    list_results . '' | cut -d / -f 2
    # Its own settings may be what makes a run's files readable.
    for folder in */; do
        if [[ -e $folder/tspipe.mk ]] || has_own_makefile "./$folder"; then echo "${folder%/}"; fi
    done
}

remove_reports_of_lost_archives() {
    local mark
    for mark in .tspipe/made/*.report; do
        grep -qxF -- "$(basename "$mark" .report)" .tspipe/runs.list || remove_made "${mark##*/}"
    done
}

plan_runs() {
    list_runs | LC_ALL=C sort -u >.tspipe/runs.list
    [[ -s .tspipe/runs.list ]] || fail "there are no runs in $PWD"
    remove_reports_of_lost_archives
    {
        echo "RUN_NUMBERS := $(seq -s ' ' "$(wc -l <.tspipe/runs.list)")"
        if [[ $BASELINE ]] || grep -qs BASELINE ./*/{tspipe.mk,Makefile} /dev/null; then
            echo 'NEEDS_MERGED_RUNS := 1'
        fi
    } >.tspipe/plan.mk
}

# make_in_run NAME GOAL
make_in_run() {
    local folder source='' makefile=$TSPIPE_SHARE/results.mk
    folder=$(folder_of_run "$1")
    if [[ $folder != "$1" ]]; then
        claim "$folder"
        mkdir -p -- "$folder"
        source=../$1
    fi
    if has_own_makefile "./$folder"; then makefile=Makefile; fi
    TSPIPE_TOP=$PWD TSPIPE_RUN=$folder TSPIPE_SOURCE=$source \
        "$MAKE" --no-print-directory -C "./$folder" -f "$makefile" RUNS= "$2"
}

step_make_run() {
    make_in_run "$(sed -n "$1p" .tspipe/runs.list)" "$2"
}

step_trend() {
    local run folder summaries=() selection intervals saving threads=()
    while IFS= read -r run; do
        folder=$(folder_of_run "$run")
        summaries+=("$folder/merged.tsh")
        threads+=("$(<"$folder/.tspipe/threads")")
    done <.tspipe/runs.list
    sort_flags TREND_FLAGS
    selection+=("${intervals[@]}" "${saving[@]}") # for ts-report to refuse
    # One run's THREADS may not be reached in another, so runs that differ are shown whole.
    if [[ $(printf '%s.\n' "${threads[@]}" | sort -u) =~ ^([0-9]+)\.$ ]]; then
        selection+=(-t "${BASH_REMATCH[1]}")
    fi

    { echo "${selection[*]}" && printf '%s\n' "${summaries[@]}" | stamps; } |
        save_if_changed .tspipe/trend.key
    claim index.html
    [[ .tspipe/trend.key -nt index.html ]] || return 0
    announce "writing index.html"
    "$BIN/ts-report" --trend "${selection[@]}" -o index.html -- "${summaries[@]}"
}

check_runs() {
    local runs run failed=()
    mapfile -t runs <.tspipe/runs.list
    for run in "${runs[@]}"; do
        echo "== ${run@Q}"
        make_in_run "$run" check || failed+=("${run@Q}")
    done
    ((${#failed[@]} == 0)) || fail "these runs did not pass: ${failed[*]}"
}
