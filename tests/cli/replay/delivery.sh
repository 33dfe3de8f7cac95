#!/usr/bin/env bash
# Every request is delivered exactly once, by every channel with every dispatcher.
# shellcheck disable=SC2016
# shellcheck source=tests/support/replay.sh
source "$(dirname "$0")/../../support/replay.sh"

CHANNELS=('fifo' 'shm' 'socket' 'socket --socket tcp' 'local')

# Every 500th request is larger than a pipe or a ring.
bulky_trace() {
    numbered_trace "$1" 0 0 | awk 'BEGIN { for (body = "x"; length(body) < 500000;) body = body body }
        { print $0 "," (NR == 1 ? "body" : NR % 500 ? "" : body) }'
}

test_every_channel_with_every_dispatcher() {
    local channel policy
    bulky_trace 3000 >trace.csv
    for channel in "${CHANNELS[@]}"; do
        for policy in round-robin random fill-up user trace first-free; do
            echo "$channel, $policy"
            # shellcheck disable=SC2086
            ts-replay trace.csv --loader null -n 3 -c 16 --channel $channel --dispatch "$policy" \
                >results.csv 2>stderr
            assert_each_once results.csv 3000
            assert_equal 3 "$(rows_of results.csv '{ print $loader }' | sort -u | wc -l)"
        done
    done
}

test_a_slow_reader_loses_nothing() {
    local channel
    numbered_trace 40000 0 0 >trace.csv
    for channel in "${CHANNELS[@]}"; do
        # shellcheck disable=SC2086
        ts-replay trace.csv -n 2 --channel $channel 2>stderr | (sleep 0.3 && cat) >results.csv
        assert_each_once results.csv 40000
        assert_balanced results.csv stderr
    done
}

test_a_trace_that_stalls_does_not_hold_up_what_was_read() {
    mkfifo trace
    ts-replay --speed max <trace >results.csv &
    numbered_trace 200000 1 0 >whole.csv
    {
        head -n 190000 whole.csv
        await has_rows results.csv
        tail -n +190001 whole.csv
    } >trace
    wait $!
    assert_each_once results.csv 200000
}

test_sessions_run_in_order_and_one_at_a_time() {
    local channel
    numbered_trace 140 0.1 1 >trace.csv
    for channel in fifo local; do
        ts-replay trace.csv --sessions -n 3 --channel "$channel" --dispatch random >results.csv
        assert_each_once results.csv 140
        assert_equal '' "$(rows_of results.csv '{
            user = $threadName; number = substr($label, 2) + 0
            if (number < latest[user] || $dueUs + $waitUs + 1 < end[user]) print
            latest[user] = number; end[user] = $dueUs + $elapsedUs
        }')"
    done
}

test_loaders_are_processes_on_named_pipes_that_leave_no_trace() {
    mkdir private
    TMPDIR=$PWD/private start_replay --rate 100 -n 3
    assert_equal 3 "${#CHILDREN[@]}"
    assert_equal 2 "$(find "/proc/${CHILDREN[0]}/fd" -lname "$PWD/private/*" -xtype p | wc -l)"
    assert_equal '' "$(ls -A private)"
    kill -INT "$MAIN"
    assert_ends 130
}

run_tests "$@"
