# shellcheck shell=bash
# What the tests of ts-replay share, on top of cli.sh.

# shellcheck source=tests/support/cli.sh
source "$(dirname "${BASH_SOURCE[0]}")/cli.sh"

# rows_of FILE PROGRAM: runs awk on raw results that have no quoted fields. The program may use the
# columns' names: $label, $dueUs and so on.
rows_of() {
    local names name variables=() number=0
    IFS=, read -ra names < <(head -n 1 "$1" | tr -d '"')
    for name in "${names[@]}"; do variables+=(-v "$name=$((++number))"); done
    tail -n +2 "$1" | awk -F , "${variables[@]}" "$2"
}

# column_of FILE NAME: its values, on one line.
column_of() {
    rows_of "$1" "{ print \$$2 }" | paste -sd ' '
}

# counted FILE NAME: one figure of the account in that file.
counted() {
    grep -a ': read [0-9]* = ' "$1" | grep -aoE " $2 [0-9]+" | cut -d ' ' -f 3
}

# assert_balanced RESULTS ACCOUNT: the account adds up, and agrees with the rows.
assert_balanced() {
    local good bad
    good=$(counted "$2" 'done')
    bad=$(($(counted "$2" failed) + $(counted "$2" dropped) + $(counted "$2" cancelled)))
    assert_equal "$(counted "$2" read)" \
        $((good + bad + $(counted "$2" filtered) + $(counted "$2" malformed)))
    assert_equal "$good $bad" "$(grep -ac ',text,true,' "$1") $(grep -ac ',text,false,' "$1")"
}

# assert_near EXPECTED ACTUAL PERCENT
assert_near() {
    awk -v a="$1" -v b="$2" -v percent="$3" 'BEGIN { exit (a - b) ^ 2 > (a * percent / 100) ^ 2 }' ||
        fail "$2 is not within $3% of $1"
}

# await COMMAND...: until it succeeds, for a minute at most.
await() {
    local tries
    for ((tries = 0; tries < 3000; tries++)); do
        if "$@"; then return; fi
        sleep 0.02
    done
    fail "gave up waiting for: $*"
}

# has_rows FILE
has_rows() {
    [[ -e $1 ]] && (($(wc -l <"$1") > 1))
}

# are_gone PID...: a zombie that waits for init counts as gone.
are_gone() {
    local states
    states=$(ps -o stat= -p "$*" || true)
    [[ $states != *[RSDT]* ]]
}

# start_replay OPTION...: in the background, as a process group of its own that heeds Ctrl-C, until
# it has written rows. Sets MAIN, and CHILDREN to its child processes.
start_replay() {
    rm -f results.csv
    setsid env --default-signal=INT ts-replay "$@" >results.csv 2>stderr &
    MAIN=$!
    await has_rows results.csv
    # shellcheck disable=SC2034
    mapfile -t CHILDREN < <(pgrep -P "$MAIN")
}

# assert_ends STATUS: of the replay that was started.
assert_ends() {
    local status=0
    wait "$MAIN" || status=$?
    ((status == $1)) || fail "exit $status, not $1:"$'\n'"$(cat stderr)"
}

# numbered_trace COUNT GAP_MS SERVICE_MS: its labels are r1, r2 and so on, and it has 7 users.
numbered_trace() {
    awk -v count="$1" -v gap="$2" -v service="$3" 'BEGIN {
        print "time_ms,label,service_ms,user"
        for (i = 1; i <= count; i++) printf "%.3f,r%d,%s,%d\n", (i - 1) * gap, i, service, i % 7 + 1
    }'
}

# assert_each_once RESULTS COUNT: every request of a numbered trace has one row, and succeeded.
assert_each_once() {
    # shellcheck disable=SC2016
    rows_of "$1" '$success == "true" { print substr($label, 2) }' | sort -n | cmp - <(seq "$2")
    assert_equal $(($2 + 1)) "$(wc -l <"$1")"
}
