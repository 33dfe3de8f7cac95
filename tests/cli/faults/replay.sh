#!/usr/bin/env bash
# ts-replay under each fault of the machine.
# shellcheck source=tests/support/faults.sh
source "$(dirname "$0")/../../support/faults.sh"

JOBS=(
    'ts-replay --speed max -n 2 --loop 2'
    'ts-replay --speed max -n 2 ../piped --channel socket --socket tcp -o result.gz'
    'ts-replay --speed max -n 2 ../piped --channel shm -o result.csv'
    'ts-replay --speed max -n 2 ../piped --channel local'
)
SMALL_JOBS=('ts-replay --simulate ../small.har')
CHANGING=(piped a.csv.gz)
CHANGING_JOB='ts-replay --simulate'
CHANGE_CAUSE=shrank
FEW_FILES=({4..14})
OLD_FILES=()

make_inputs() {
    awk 'BEGIN {
        print "time_ms,label,service_ms,path"
        for (i = 0; i < 1500; i++) printf "%d,%x%x,0,/%0200d\n", i, i * 7919, i * i * 31, i
    }' >piped
    gzip -1 <piped >a.csv.gz
    echo '{"log": {"entries": [{"startedDateTime": "2024-01-01T10:00:00Z",
        "request": {"method": "GET", "url": "/"}}]}}' >small.har
}

# The labels, codes and outcomes.
digest() {
    gzip -cdf "$1" 2>&1 | cut -d , -f 3,4,8 | sort | cksum
}

# Results are written in place, and only the last row of whole ones has a 1 in `last`.
check_partial() {
    local file last
    for file in "${OUTPUTS[@]}"; do
        if last=$(gzip -cdf "$file" 2>/dev/null | tail -n 1 | cut -sd , -f 23) && [[ $last == 1 ]]; then
            is_right "$file" || fail "$file passes for whole: $CASE"
        fi
    done
}

# Too many to be held open, so the later ones are opened again when their turn comes.
test_a_trace_that_changes_before_its_turn() {
    local number
    for number in {100..199}; do printf 'time_ms\n%s000\n' "$number" >"$number.csv"; done
    seq 100000 | sed '1 i time_ms' >100.csv
    assert_exit 1 bash -c 'set -o pipefail
        ts-replay --simulate --service 1ms --reorder 64K ./*.csv | { head -c 1; : >199.csv; cat; }'
    assert_contains stderr '199.csv: the file changed'
}

run_tests "$@"
