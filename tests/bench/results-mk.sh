#!/usr/bin/env bash
# What results.mk costs over one ts-reduce of the directory, and what it saves the second time.
# shellcheck source=tests/support/bench.sh
source "$(dirname "$0")/../support/bench.sh"

# against_ts_reduce FILES ROWS
against_ts_reduce() {
    local seed case="$1 files of $2 rows"
    local whole="ts-reduce -i 10s $1 -o whole.tsh && ts-report whole.tsh -o whole.html"
    mkdir "$1"
    for ((seed = 1; seed <= $1; seed++)); do
        generate-jtl --rows "$2" --duration 10m --seed "$seed" >"$1/$seed.jtl"
    done
    ts-report --makefile >"$1/Makefile"
    duel "$case, from nothing" "make -C $1 clean && make -j -C $1" 'ts-reduce DIR' "$whole"
    duel "$case, one changed" "touch $1/1.jtl && make -j -C $1" 'ts-reduce DIR' "$whole"
    duel "$case, none changed" "make -j -C $1" 'ts-reduce DIR' "$whole"
    cmp whole.tsh "$1/merged.tsh"
}

heading 'results.mk'
duels Directory
against_ts_reduce 10 1000000
against_ts_reduce 300 1000
