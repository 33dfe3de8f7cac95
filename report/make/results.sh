#!/usr/bin/env bash
# The recipes of results.mk: `results.sh STEP [ARGUMENT]...`, with the settings in the environment.
# All that is not a report is kept in .tspipe/.
set -euo pipefail
shopt -s inherit_errexit nullglob

BIN=${TSPIPE_SHARE%/*/*}/bin
# shellcheck source=report/make/results-common.sh
source "$TSPIPE_SHARE/results-common.sh"
# shellcheck source=report/make/results-one.sh
source "$TSPIPE_SHARE/results-one.sh"
# shellcheck source=report/make/results-report.sh
source "$TSPIPE_SHARE/results-report.sh"
# shellcheck source=report/make/results-runs.sh
source "$TSPIPE_SHARE/results-runs.sh"

has_runs() {
    [[ $RUNS && $RUNS != 0 ]]
}

step_update() {
    local jobs=()
    mkdir -p .tspipe/made
    if has_runs; then plan_runs; else plan_one; fi
    # A bare -j would start a process for every file at once.
    if [[ " $MAKEFLAGS " == *' -j '* ]]; then
        if [[ $RUN ]]; then jobs=(-j 100); else jobs=(-j "$(nproc)"); fi
    fi
    # Going on after a failure leaves only the failed jobs for the next time. A launcher such as ssh
    # would read the terminal.
    exec "$MAKE" "${jobs[@]}" --keep-going --no-builtin-rules --no-print-directory \
        -f "$TSPIPE_SHARE/results-rules.mk" "$1" </dev/null
}

step_check() {
    if has_runs; then check_runs; else check_one; fi
}

# remove_made NAME: removes a file that we claimed, or what we made in such a folder.
remove_made() {
    if [[ -d $1 ]]; then
        (cd "./$1" && step_clean)
        rmdir --ignore-fail-on-non-empty -- "$1"
    else
        rm -f -- "$1"
    fi
    rm ".tspipe/made/$1"
}

step_clean() {
    local runs=() run mark
    if [[ -e .tspipe/runs.list ]]; then mapfile -t runs <.tspipe/runs.list; fi
    for run in "${runs[@]}"; do
        if [[ -d $run ]]; then (cd "./$run" && step_clean); fi
    done
    for mark in .tspipe/made/{*,.[!.]*}; do remove_made "${mark##*/}"; done
    rm -rf .tspipe
}

"step_$1" "${@:2}"
