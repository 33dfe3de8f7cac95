#!/usr/bin/env bash
# However a run ends, the account adds up and nothing is left behind.
# shellcheck disable=SC2016
# shellcheck source=tests/support/replay.sh
source "$(dirname "$0")/../../support/replay.sh"

ENDLESS=(--rate 500 --service 20ms --duration 5m -n 2)

assert_unfinished() {
    assert_balanced results.csv stderr
    assert_equal '' "$(rows_of results.csv '$last')"
    await are_gone "${CHILDREN[@]}"
}

test_ctrl_c_lets_running_requests_finish() {
    start_replay "${ENDLESS[@]}" -c 100000
    kill -INT -- "-$MAIN"
    assert_ends 130
    assert_unfinished
    assert_equal "$(counted stderr read)" "$(counted stderr 'done')"
}

test_ctrl_c_cancels_what_waits_for_a_slot() {
    local more
    for more in '--dispatch round-robin' '--dispatch first-free' '--remote env'; do
        # shellcheck disable=SC2086
        start_replay "${ENDLESS[@]}" -c 1 $more
        kill -INT -- "-$MAIN"
        assert_ends 130
        assert_unfinished
        (($(counted stderr cancelled) > 0 && $(counted stderr failed) == 0))
    done
}

test_ctrl_c_cancels_a_backlog_of_sessions() {
    numbered_trace 5000 0 50 >trace.csv
    start_replay trace.csv --sessions -n 1
    kill -INT -- "-$MAIN"
    assert_ends 130
    assert_unfinished
    (($(counted stderr cancelled) > 0))
}

test_ctrl_c_on_a_pipeline_ends_in_a_report() {
    setsid env --default-signal=INT bash -c 'trap : INT
        ts-replay --rate 500 --duration 5m | tee -i results.csv | ts-reduce | ts-merge |
            ts-report --format json >report.json' 2>stderr &
    await has_rows results.csv
    kill -INT -- "-$!"
    wait $! || true
    assert_equal "$(counted stderr read) true" \
        "$(jq -r '"\(.all.requests) \(.summary.incomplete)"' report.json)"
}

is_ended_by_ctrl_c() {
    kill -INT "$MAIN" 2>/dev/null || true
    are_gone "$MAIN"
}

test_a_second_ctrl_c_kills() {
    printf 'time_ms,service_ms\n0,0\n0,3600000\n' >trace.csv
    start_replay trace.csv -n 2
    await is_ended_by_ctrl_c
    assert_ends 130
    await are_gone "${CHILDREN[@]}"
}

test_ctrl_c_does_not_wait_for_a_trace_that_has_stalled() {
    mkfifo trace
    exec 3<>trace
    numbered_trace 200000 0.001 0 >&3 &
    local writer=$!
    start_replay trace -n 1
    wait "$writer"
    kill -INT "$MAIN"
    assert_ends 130
    assert_unfinished
}

test_sigterm_cancels_all_at_once_and_completes_the_account() {
    local channel
    printf 'time_ms,service_ms\n0,0\n0,3600000\n' >trace.csv
    for channel in fifo local; do
        start_replay trace.csv -n 2 --channel "$channel"
        kill -TERM "$MAIN"
        assert_ends 143
        assert_unfinished
        assert_equal '200 cancelled' "$(column_of results.csv responseCode)"
    done
}

test_sighup_does_the_same() {
    # Under nohup it is rightly ignored.
    if [[ $(trap -p HUP) ]]; then return; fi
    printf 'time_ms,service_ms\n0,0\n0,3600000\n' >trace.csv
    start_replay trace.csv -n 2
    kill -HUP "$MAIN"
    assert_ends 129
    assert_unfinished
    assert_equal '200 cancelled' "$(column_of results.csv responseCode)"
}

test_a_loader_that_is_killed_fails_its_requests_and_the_run() {
    local channel
    for channel in fifo shm socket; do
        start_replay "${ENDLESS[@]}" --channel "$channel"
        kill -KILL "${CHILDREN[1]}"
        assert_ends 1
        assert_unfinished
        assert_contains stderr 'loader 1: it died (signal 9'
        assert_equal "$(counted stderr failed)" \
            "$(rows_of results.csv '$responseCode == "lost" && $loader == 1' | wc -l)"
        (($(counted stderr failed) > 0))
    done
}

test_a_loader_that_hangs_is_given_up() {
    start_replay "${ENDLESS[@]}" --link-timeout 1.5s
    kill -STOP "${CHILDREN[0]}"
    assert_ends 1
    assert_unfinished
    assert_contains stderr 'loader 0: no answer for 1500ms'
}

test_no_loader_outlives_the_main_process() {
    local channel
    for channel in fifo shm socket; do
        start_replay "${ENDLESS[@]}" --channel "$channel"
        kill -STOP "${CHILDREN[0]}"
        kill -KILL "$MAIN"
        assert_ends 137
        await are_gone "${CHILDREN[@]}"
        assert_equal '' "$(rows_of results.csv '$last')"
    done
}

test_a_closed_stdout_stops_the_run() {
    local statuses
    ts-replay "${ENDLESS[@]}" 2>stderr | head -n 2 >/dev/null || statuses=${PIPESTATUS[*]}
    assert_equal '1 0' "$statuses"
    assert_contains stderr 'cannot write to standard output: Broken pipe'
    assert_equal "$(counted stderr read)" $(($(counted stderr 'done') + $(counted stderr cancelled)))
    if ts-replay "${ENDLESS[@]}" >&- 2>stderr; then fail 'no stdout, and no error'; fi
    assert_contains stderr 'cannot write to standard output'
}

test_a_full_disk_stops_the_run() {
    assert_exit 1 ts-replay "${ENDLESS[@]}" -o /dev/full
    assert_contains stderr 'cannot write to /dev/full: No space left'
    assert_exit 1 ts-replay --simulate --rate 1000 --service 1ms --duration 1000h -o /dev/full
    assert_exit 1 bash -c 'ulimit -f 8; exec ts-replay --generator benchmark -o results.jtl.gz'
    assert_contains stderr 'File too large'
}

test_too_little_memory_is_a_clear_error() {
    if is_sanitized; then return; fi
    assert_exit 1 bash -c 'ulimit -v 100000; exec ts-replay --users 10000000'
    assert_contains stderr 'out of memory'
}

test_no_room_for_named_pipes_names_the_way_out() {
    TMPDIR=/nonexistent assert_exit 1 ts-replay --rate 1
    assert_contains stderr 'set TMPDIR, or use --channel socket'
}

test_a_terminal_gets_a_live_line() {
    TERM=xterm script -qec 'ts-replay --rate 100 --duration 1.1s -o results.csv' /dev/null >screen
    grep -aqE '0:0[0-9]  [0-9]+ requests  [0-9]+/s  0 failed' screen
    assert_contains screen $'\e[Kts-replay: read 110 = done 110'
}

run_tests "$@"
