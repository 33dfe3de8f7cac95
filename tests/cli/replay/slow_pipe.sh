#!/usr/bin/env bash
# Traces from a pipe that stays open, as from tail -f.
# shellcheck disable=SC2016
# shellcheck source=tests/support/replay.sh
source "$(dirname "$0")/../../support/replay.sh"

# Makes the pipe `trace`, which stays open as descriptor 3 with these lines in it.
open_trace() {
    rm -f trace
    mkfifo trace
    exec 3<>trace
    printf '%s\n' "$@" >&3
}

log_line() {
    echo "c - - [10/Oct/2023:13:00:0$1 +0000] \"GET $2 HTTP/1.1\" 200 5"
}

has_label() {
    grep -qF ",$1," results.csv
}

# The latest row is held back, since it may be the last.
test_lines_are_replayed_as_they_come() {
    open_trace "$(log_line 0 /a)" "$(log_line 0 /b)"
    start_replay trace -n 1 3>&-
    log_line 1 /c >&3
    log_line 1 /d | head -c 50 >&3
    await has_label 'GET /b'
    log_line 1 /d | tail -c +51 >&3
    exec 3>&-
    assert_ends 0
    assert_equal 'GET /a GET /b GET /c GET /d' "$(column_of results.csv label)"
    assert_equal '0 0 0 1' "$(column_of results.csv last)"
}

test_what_is_not_yet_due_is_still_sorted() {
    open_trace time_ms,label 0,a 1,b 7200000,late
    start_replay trace -n 1 --duration 1h 3>&-
    echo 2,c >&3
    exec 3>&-
    assert_ends 0
    assert_equal 'a b c' "$(column_of results.csv label)"
}

test_duration_ends_a_run_whose_pipe_has_stalled() {
    local pace
    for pace in '--speed 1' '--rate 1000'; do
        open_trace time_ms,label 0,a 1,b junk
        # shellcheck disable=SC2086
        assert_exit 0 timeout 60 ts-replay trace -n 1 --duration 300ms $pace
        assert_equal 'a b' "$(column_of stdout label)"
        assert_equal '0 1' "$(column_of stdout last)"
        assert_balanced stdout stderr
    done
}

test_duration_ends_a_stalled_pipe_that_is_compressed() {
    open_trace
    read -r <&3
    numbered_trace 300000 0.001 0 | gzip >&3 &
    assert_exit 0 timeout 60 ts-replay trace -n 1 --duration 1s --reorder 64K
    assert_balanced stdout stderr
}

test_ctrl_c_ends_a_simulation_whose_pipe_has_stalled() {
    open_trace
    numbered_trace 20000 1 1 >&3 &
    start_replay trace --simulate --reorder 64K
    kill -INT "$MAIN"
    assert_ends 130
    assert_balanced results.csv stderr
}

run_tests "$@"
