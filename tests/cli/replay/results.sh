#!/usr/bin/env bash
# The raw results of a real run, where they go, and the command line.
# shellcheck disable=SC2016
# shellcheck source=tests/support/replay.sh
source "$(dirname "$0")/../../support/replay.sh"

test_the_shop_trace_goes_through_the_whole_pipeline() {
    ts-replay "$TESTDATA/shop.trace.csv" --speed 20 2>stderr | tee results.csv | ts-reduce |
        ts-merge | ts-report --format json >report.json
    local count=$(($(wc -l <"$TESTDATA/shop.trace.csv") - 1))
    assert_equal "$count 0 false" \
        "$(jq -r '"\(.all.requests) \(.all.errors) \(.summary.incomplete)"' report.json)"
    assert_balanced results.csv stderr
    assert_contains stderr 'start delay: median'
}

test_speed_scales_the_schedule_and_not_the_service() {
    printf 'time_ms,label,service_ms\n0,a,30\n100.5,b,30\n400,c,30\n' >trace.csv
    ts-replay trace.csv --speed 4 >results.csv
    assert_equal '0 25125 100000' "$(rows_of results.csv '{ print $dueUs }' | sort -n |
        awk 'NR == 1 { first = $1 } { print $1 - first }' | paste -sd ' ')"
    assert_equal '' "$(rows_of results.csv '$elapsedUs - $waitUs < 30000 ||
        $timeStamp != substr($dueUs, 1, 13) || $elapsed != int($elapsedUs / 1000)')"
    assert_equal '0 0 1' "$(column_of results.csv last)"
}

test_waiting_for_a_slot_counts_in_the_elapsed_time() {
    numbered_trace 4 0 20 | ts-replay -n 1 -c 1 >results.csv 2>stderr
    assert_equal '' "$(rows_of results.csv '$elapsed < 20 * NR || $waitUs < 20000 * (NR - 1)')"
    assert_contains stderr 'the limit was the slots (1)'
}

test_at_full_speed_a_request_is_due_when_it_starts() {
    numbered_trace 6 3600000 5 | ts-replay --speed max -n 1 -c 2 >results.csv
    assert_equal '0 0 0 0 0 0' "$(column_of results.csv waitUs)"
    assert_equal '' "$(rows_of results.csv '$allThreads > 2 || $allThreads < 1')"
}

test_text_that_needs_quotes_comes_back_as_it_was() {
    printf 'time_ms,label\n0,"a, ""b""\nc"\n' | ts-replay | ts-reduce | ts-report --format json >report.json
    assert_equal $'a, "b"\nc' "$(jq -r '.labels[0].label' report.json)"
}

test_start_at_is_the_time_of_the_first_request() {
    local start=$((${EPOCHREALTIME/./} / 1000 + 700))
    if numbered_trace 1 0 0 | ts-replay --start-at "$start" >results.csv 2>stderr; then
        assert_equal "${start}000" "$(column_of results.csv dueUs)"
        ((${EPOCHREALTIME/./} >= start * 1000))
    else
        assert_contains stderr 'had passed' # a machine so busy that it took longer to start
    fi
    assert_exit 1 ts-replay --rate 1 --start-at 2020-01-01T00:00:00Z -o never.csv
    assert_contains stderr '--start-at 2020-01-01T00:00:00Z had passed'
    [[ ! -e never.csv ]]
}

test_an_output_file_is_overwritten_only_by_force() {
    numbered_trace 3 1 0 >trace.csv
    echo precious >out.csv
    assert_exit 1 ts-replay trace.csv -o out.csv
    assert_contains stderr 'out.csv exists; use --force'
    assert_exit 1 ts-replay missing.csv -o out.csv --force
    assert_equal precious "$(<out.csv)"
    ts-replay trace.csv -o out.csv --force
    assert_each_once out.csv 3
    assert_exit 2 ts-replay trace.csv -o ./trace.csv --force
    assert_equal 4 "$(wc -l <trace.csv)"
}

test_a_name_ending_in_gz_is_compressed() {
    local run=(ts-replay --simulate --rate 1000 --service exponential:5ms --duration 30 --start-at 2030-01-01)
    "${run[@]}" -o results.jtl.gz
    "${run[@]}" | cmp - <(gzip -dc results.jtl.gz)
    assert_exit 2 "${run[@]}" -o results.jtl.zst
    assert_contains stderr 'only .gz is compressed'
    [[ ! -e results.jtl.zst ]]
}

test_an_option_that_would_do_nothing_is_refused() {
    assert_exit 2 ts-replay --generator benchmark --rate 5
    assert_contains stderr '--rate is for the iat generator, which is not in use'
    assert_exit 2 ts-replay --rate 5 --dispatch random --fill 3
    assert_contains stderr '--fill is for the fill-up dispatcher'
    assert_exit 2 ts-replay --rate 5 --encoding latin1
    assert_contains stderr '--encoding is for traces'
}

test_wrong_values_are_refused() {
    local line
    while read -ra line; do
        assert_exit 2 ts-replay "${line[@]}"
        assert_contains stderr "${line[0]}"
    done <<'END'
--speed 0
--speed fast
--rate 0
--rate -1
--steps 10s
--steps 10s:1-2-3
--steps 10s:0
--steps 1s:1 --rate 1
--distribution pareto --rate 1
--distribution erlang:1.5 --rate 1
--service exponential
--service fixed:1ms:2
--users 0
--slots 0
--channel pigeon
--deadline 0
END
}

test_a_forgotten_trace_is_not_awaited_from_a_terminal() {
    assert_exit 2 script -qec 'ts-replay --duration 1s' /dev/null </dev/null
    assert_contains stdout 'name a trace, or generate load with --rate'
}

run_tests "$@"
