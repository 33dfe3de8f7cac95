#!/usr/bin/env bash
# Generators and overload rules on the virtual clock, and their agreement with queueing theory.
# shellcheck disable=SC2016
# shellcheck source=tests/support/replay.sh
source "$(dirname "$0")/../../support/replay.sh"

# simulate OPTION...: into results.csv, with times that count from 0.
simulate() {
    ts-replay --simulate --start-at 0 "$@" >results.csv 2>stderr || fail "$(cat stderr)"
}

# mean_response_ms OPTION...
mean_response_ms() {
    ts-replay --simulate "$@" | ts-reduce | ts-report --format json | jq .all.mean
}

test_m_m_c_has_erlang_cs_mean_response() {
    local expected
    expected=$(awk 'BEGIN {
        for (blocked = k = 1; k <= 10; k++) blocked = 8 * blocked / (k + 8 * blocked)
        print 10 + blocked / (1 - 0.8 * (1 - blocked)) * 10 / (10 - 8)
    }')
    assert_near 12.05 "$expected" 0.1
    assert_near "$expected" "$(mean_response_ms --generator iat --distribution exponential \
        --service exponential:10ms --dispatch first-free -n 10 -c 1 --rate 800)" 2
}

test_one_server_has_pollaczek_khinchines_mean_response() {
    local service variance
    # The variance of the service time, for a mean of 1.
    while read -r service variance; do
        assert_near "$(jq -n "10 + 10 * 0.6 * (1 + $variance) / (2 * 0.4)")" \
            "$(mean_response_ms --distribution exponential --rate 60 --service "$service" -n 1 -c 1 \
                --requests 200000)" 2
    done <<'END'
10ms 0
uniform:10ms 1/3
erlang:10ms:4 1/4
END
}

test_think_obeys_littles_law() {
    local users rate response_s
    for users in 20 150; do
        simulate --users "$users" --think exponential:100ms --service exponential:10ms -n 1 -c 8 \
            --duration 200s
        read -r rate response_s < <(rows_of results.csv '{ sum += $elapsedUs }
            END { print NR / 200, sum / NR / 1e6 }')
        assert_near "$users" "$(jq -n "$rate * ($response_s + 0.1)")" 2
    done
    assert_near 800 "$rate" 2 # the slots are the limit
}

test_think_is_a_closed_loop() {
    simulate --users 2 --think 30ms --service 20ms -n 1 -c 1 --duration 120ms
    assert_equal '0 0 50 70 100' "$(column_of results.csv timeStamp)"
    assert_equal '20 40 20 20 20' "$(column_of results.csv elapsed)"
}

test_the_report_finds_the_plateau_after_a_ramp() {
    ts-replay --simulate --start-at 2030-01-01 --users 50 --ramp 30s --think 900ms --service 100ms \
        --duration 90s | ts-reduce -i 10s >summary
    ts-report -t 50 --format json <summary >report.json
    assert_equal '1893456030 50 3000' \
        "$(jq -r '.summary | "\(.start_ts | floor) \(.threads) \(.samples)"' report.json)"
}

test_gaps_have_the_mean_and_variance_of_their_distribution() {
    local name variance mean measured
    while read -r name variance; do
        simulate --rate 1000 --distribution "$name" --service 1us --requests 50000 -n 1
        read -r mean measured < <(rows_of results.csv 'NR > 1 { gap = ($dueUs - before) / 1000
            sum += gap; squares += gap * gap; if (gap < 0) exit 1 } { before = $dueUs }
            END { mean = sum / (NR - 1); print mean, squares / (NR - 1) - mean * mean }')
        assert_near 1 "$mean" 2
        assert_near "$variance" "$measured" 5
    done <<'END'
fixed 0
uniform 0.3333
uniform:0.5 0.0833
exponential 1
erlang:5 0.2
normal:0.2 0.04
END
}

test_a_rate_does_not_drift() {
    simulate --rate 3 --service 1ms --duration 10h
    assert_equal '108000 35999666666' "$(rows_of results.csv '{ due = $dueUs } END { print NR, due }')"
}

test_steps_ramp_hold_and_pause() {
    simulate --steps 2s:0-200,1s:200,1s:0,2s:100-0 --service 1us
    assert_equal '50 150 200 0 75 25' "$(rows_of results.csv '{ count[int($timeStamp / 1000)]++ }
        END { for (i = 0; i < 6; i++) print count[i] + 0 }' | paste -sd ' ')"
}

test_benchmark_keeps_every_slot_busy() {
    simulate --generator benchmark --service 10ms -n 2 -c 3 --duration 1s
    assert_equal 600 "$(rows_of results.csv '$timeStamp < 1000' | wc -l)"
    (($(counted stderr read) <= 612))
    assert_contains stderr '600 requests a second; the limit was the slots (6)'
}

test_generators_take_requests_from_a_trace_and_ignore_its_times() {
    numbered_trace 3 60000 2 >trace.csv
    simulate trace.csv --rate 100
    assert_equal 'r1 r2 r3' "$(column_of results.csv label)"
    assert_equal '0 10 20' "$(column_of results.csv timeStamp)"
    simulate trace.csv --users 1 --service 5ms --requests 5
    assert_equal 'r1 r2 r3 r1 r2' "$(column_of results.csv label)"
    assert_equal '0 5 10 15 20' "$(column_of results.csv timeStamp)"
}

test_a_seed_and_a_start_fix_every_byte() {
    local run=(--users 30 --think exponential:50ms --service erlang:9ms --dispatch random -n 4 -c 1
        --duration 20s)
    simulate "${run[@]}" --seed 5
    mv results.csv first.csv
    simulate "${run[@]}" --seed 5
    cmp first.csv results.csv
    simulate "${run[@]}" --seed 6
    if cmp -s first.csv results.csv; then fail 'the seed makes no difference'; fi
}

test_a_shared_queue_behaves_as_one_loader_with_all_the_slots() {
    local run=(--rate 450 --distribution exponential --service exponential:10ms --duration 20s)
    simulate "${run[@]}" -n 5 -c 1 --dispatch first-free
    rows_of results.csv '{ print $dueUs, $waitUs, $elapsedUs }' | sort >shared
    simulate "${run[@]}" -n 1 -c 5
    rows_of results.csv '{ print $dueUs, $waitUs, $elapsedUs }' | sort | cmp - shared
}

test_all_threads_is_the_requests_in_flight() {
    printf 'time_ms,service_ms\n0,100\n10,10\n15,30\n200,1\n' >trace.csv
    simulate trace.csv -n 2
    assert_equal '3 2 1 1' "$(column_of results.csv allThreads)"
}

test_overload_rules() {
    local policy
    numbered_trace 6 10 25 >trace.csv
    for policy in round-robin first-free; do
        simulate trace.csv -n 1 -c 1 --dispatch "$policy"
        assert_equal '25 40 55 70 85 100' "$(column_of results.csv elapsed)"
        simulate trace.csv -n 1 -c 1 --dispatch "$policy" --overload drop
        assert_equal 'r1 r4' "$(rows_of results.csv '$success == "true" { print $label }' | xargs)"
        assert_equal 4 "$(counted stderr dropped)"
        assert_balanced results.csv stderr
        simulate trace.csv -n 1 -c 1 --dispatch "$policy" --deadline 16ms
        assert_equal 'r3 r4 r6' \
            "$(rows_of results.csv '$responseCode == "dropped" { print $label }' | xargs)"
        assert_exit 1 ts-replay --simulate trace.csv -n 1 -c 1 --dispatch "$policy" --overload abort
        assert_contains stderr '(--overload abort)'
        assert_equal '1 0' "$(counted stderr dropped) $(rows_of stdout '$last' | wc -l)"
        assert_balanced stdout stderr
    done
}

test_a_backlog_larger_than_the_queue_keeps_its_due_times() {
    simulate --rate 10000 --service 1ms -n 1 -c 1 --requests 40000
    assert_equal '3999900 36000100' "$(rows_of results.csv '$last { print $dueUs, $elapsedUs }')"
}

test_sessions_wait_for_their_own_user_alone() {
    printf 'time_ms,label,service_ms,user\n0,a1,50,a\n1,a2,5,a\n2,b1,5,b\n3,a3,5,a\n4,n,5,\n' >trace.csv
    simulate trace.csv --sessions
    assert_equal 'b1 n a1 a2 a3' "$(column_of results.csv label)"
    assert_equal '5 5 50 54 57' "$(column_of results.csv elapsed)"
    assert_contains stderr '(--sessions)'
}

test_sessions_at_full_speed_stop_at_the_duration() {
    { echo time_ms,service_ms,user && printf '%s,100,ann\n' {1..500}; } >trace.csv
    simulate trace.csv --sessions --speed max --duration 1s
    assert_balanced results.csv stderr
    assert_contains stderr 'read 10 = done 10 '
    assert_equal '0 0 0 0 0 0 0 0 0 1' "$(column_of results.csv last)"
}

test_sessions_that_wait_for_slots_blame_the_slots() {
    { echo time_ms,service_ms,user && for i in {1..100}; do echo "$i,3,$((i % 5))"; done; } >trace.csv
    simulate trace.csv --sessions -n 1 -c 1
    assert_contains stderr 'the limit was the slots'
}

test_a_simulation_without_service_times_says_so() {
    assert_exit 2 ts-replay --simulate --rate 5
    assert_contains stderr 'needs service times'
    numbered_trace 3 1 0 >trace.csv
    simulate trace.csv
    assert_contains stderr 'give --service'
    assert_exit 1 ts-replay --simulate trace.csv --users 1 --duration 1s
    assert_contains stderr 'clock stands still'
    assert_exit 1 ts-replay --simulate --users 2 --service 1s -n 1 -c 1 --overload drop --duration 1s
    assert_contains stderr 'give --think'
}

run_tests "$@"
