#!/usr/bin/env bash
# Which windows and labels a report covers, and what it says about the rest.
# shellcheck source=tests/support/results.sh
source "$(dirname "$0")/../../support/results.sh"

EDGES="[.summary.windows[] - $ORIGIN_S]"

test_the_peak_lasts_until_threads_fall_to_three_quarters() {
    { rows 0 15 threads=50 && rows 15 40 threads=100 && rows 40 50 threads=76 && rows 50 70 threads=75; } |
        summarise a.tsh -i 10s
    assert_equal '[20,50]' "$(figures "$EDGES" -t 100 a.tsh)"
    assert_equal '[29.1,30,100]' "$(figures '[.summary["runtime_s", "samples", "threads"]]' -t 100 a.tsh)"
    assert_equal '[30,1]' "$(figures '[.summary.runtime_s, .all.tps]' -t 100 --whole-windows a.tsh)"
    assert_exit 1 ts-report -t 101 a.tsh
    assert_contains stderr 'the highest count is 100'
}

test_the_highest_counts_decide_a_short_test() {
    { rows 0 2 threads=1 && rows 2 9 threads=10; } | summarise a.tsh
    assert_equal '[9,10]' "$(figures '[.summary["samples", "threads"]]' -t 10 a.tsh)"
}

test_a_silent_worker_keeps_its_threads() {
    rows 0 100 threads=5 | summarise steady.tsh -i 10s
    { rows 0 1 threads=1 && rows 1 10 threads=5 && rows 60 70 threads=5; } | summarise stalled.tsh -i 10s
    assert_equal '[10,70]' "$(ts-merge steady.tsh stalled.tsh | figures "$EDGES" -t 10)"
}

test_a_later_peak_and_undated_samples_are_named() {
    { rows 0 20 threads=9 && rows 20 30 && rows 30 60 threads=9 && rows 0 2 undated=1 ok=false; } | summarise a.tsh -i 10s
    assert_exit 0 ts-report -t 9 a.tsh
    assert_contains stdout 'a later period reaches 9 threads again, and is left out; --from 2023-11-14T23:00:30Z'
    assert_contains stdout 'undated samples (stamped 0) are left out: 2, of which 2 failed'
    assert_equal '[30,60]' "$(figures "$EDGES" -t 9 --from 2023-11-14T23:00:30Z a.tsh)"
}

test_from_and_to_move_inwards_to_whole_windows() {
    rows 5 95 | summarise a.tsh -i 10s
    assert_equal '[20,70]' "$(figures "$EDGES" --from 12s --to 70s a.tsh)"
    assert_equal '[0,100]' "$(figures "$EDGES" --from 0 --to 1h a.tsh)"
    assert_equal '[60,80]' "$(figures "$EDGES" --from -40s --to -10s a.tsh)"
    assert_equal '[30,60]' "$(figures "$EDGES" --from $((ORIGIN_S + 30)) --to '2023-11-15 00:01+01:00' a.tsh)"
    assert_exit 0 ts-report --from 12s a.tsh
    assert_contains stdout 'the 10s windows from 2023-11-14T23:00:20Z to 2023-11-14T23:01:40Z'
    assert_exit 1 ts-report --from 6s --to 18s a.tsh
    assert_contains stderr 'run ts-reduce with -i 1s'
    assert_exit 1 ts-report --from 2h a.tsh
    assert_contains stderr 'leave nothing of the run'
    assert_exit 2 ts-report --from yesterday a.tsh
}

test_appended_runs() {
    { rows 0 60 ms=1000 && rows 360 420 ms=1000 && rows 86400 86430 ms=1000; } | summarise a.tsh -i 10s
    assert_equal 450 "$(figures .summary.runtime_s a.tsh)"
    assert_equal 450 "$(figures .summary.runtime_s --whole-windows a.tsh)"
    assert_exit 0 ts-report a.tsh
    assert_contains stdout 'a gap of 23h53m, from 2023-11-14T23:07:00Z to 2023-11-15T23:00:00Z'
    assert_equal '[0,420]' "$(figures "$EDGES" --run 1 a.tsh)"
    assert_equal '[86410,86430]' "$(figures "$EDGES" --run last --from 10s < <(cat a.tsh))"
    assert_exit 1 ts-report --run 3 a.tsh
    assert_contains stderr 'there is no run 3, only 2'
}

test_years_of_silence_at_millisecond_windows_take_no_time() {
    { rows 0 5 threads=3 && rows 300000000 300000005 threads=3; } | summarise a.tsh -i 1ms
    timeout 60 ts-merge -t 3 a.tsh a.tsh >both.tsh
    assert_exit 3 timeout 60 ts-report -t 6 --chart --by-threads --intervals --check 'tps>1 for 1h' both.tsh
    assert_contains stdout 'runtime: 8.2s samples: 20 threads: 6'
}

test_labels_are_filtered_sorted_and_cut() {
    { rows 0 5 label=a ms=30 && rows 0 9 label=b ms=10 && rows 0 7 label=ç ms=20 && rows 0 1 label=d ok=false; } | summarise a.tsh
    local names='[.labels[].label, .all.requests]'
    assert_equal '["a","ç",12]' "$(figures "$names" --include '^[a-b]$' --include '^ç$' --exclude b a.tsh)"
    assert_equal '["a","ç","b","d",22]' "$(figures "$names" --sort p99.9 a.tsh)"
    assert_equal '["b","ç",22]' "$(figures "$names" --top 2 a.tsh)"
    assert_equal '["d"]' "$(figures '[.intervals[].labels[].label]' --sort errors --top 1 --intervals a.tsh)"
    assert_exit 1 ts-report --include nothing a.tsh
    assert_exit 2 ts-report --include '(' a.tsh
    assert_exit 2 ts-report --sort colour a.tsh
}

test_subresults_are_pointed_out_and_can_be_left_out() {
    for label in home home-0 home-1 home-1-0 step step-1 item-0; do rows 0 1 label=$label; done | summarise a.tsh
    assert_exit 0 ts-report a.tsh
    assert_contains stdout '"home-0" look like sub-results'
    assert_equal '[["home","item-0","step","step-1"],4,[]]' \
        "$(figures '[[.labels[].label], .all.requests, .notes]' --no-subresults a.tsh)"
}

test_workers_that_are_out_of_step_are_named() {
    {
        for host in a b c d; do rows 0 600 host=$host; done
        rows 0 200 host=dying
        rows 120 600 host=tardy
        rows 3600 4200 host=skewed
    } | summarise a.tsh
    assert_exit 0 ts-report a.tsh
    assert_equal "[WARNING] worker dying died 6m40s early
[WARNING] worker skewed seems to have a wrong clock: it ran 1h after the others
[WARNING] worker tardy began 2m late" "$(grep WARNING stdout)"
    assert_equal '[7,{"name":"dying","samples":200}]' "$(figures '.workers | [length, (.[4] | {name, samples})]' --workers a.tsh)"
}

test_of_two_workers_the_odd_one_is_named() {
    { rows 0 600 host=good && rows 300 600 host=tardy; } | summarise a.tsh
    assert_equal '["worker tardy began 5m late"]' "$(figures '[.notes[].text]' a.tsh)"
    { rows 0 600 host=good && rows 0 300 host=dying; } | summarise a.tsh
    assert_equal '["worker dying died 5m early"]' "$(figures '[.notes[].text]' a.tsh)"
}

test_a_last_request_that_hangs_is_no_trouble_but_a_lone_survivor_is_named() {
    { rows 0 300 host=a && rows 0 300 host=b && rows 299 300 host=b ms=60000; } | summarise a.tsh
    assert_equal '[]' "$(figures .notes a.tsh)"
    { rows 0 60 host=a && rows 0 60 host=b && rows 0 600 host=c; } | summarise a.tsh
    assert_equal '["worker c ran on for 9m after most had stopped"]' "$(figures '[.notes[].text]' a.tsh)"
}

test_capacity_names_the_level_where_throughput_stops_rising() {
    {
        rows 0 35 threads=10 every=200
        rows 35 70 threads=20 every=100
        rows 70 105 threads=40 every=50 ms=150
        rows 105 140 threads=80 every=50 ms=300
        rows 105 140 threads=80 every=50 ok=false
    } | summarise a.tsh -i 10s
    assert_equal '[40,[10,5,100],[20,10,100],[40,20,150],[80,40,300]]' \
        "$(figures '.by_threads | [.knee_threads, (.levels[] | [.threads, (.all.tps | round), .all.max])]' --by-threads a.tsh)"
    assert_exit 0 ts-report --by-threads --to 100s a.tsh
    assert_contains stdout 'still rising at 40 threads'
}

test_capacity_groups_the_levels_of_a_smooth_ramp() {
    seq 0 599 | awk -v origin="$ORIGIN_S" '{ printf "%d000,5,page,200,,true,1,1,%d,,1,0\n", origin + $1, $1 + 1 }' | summarise a.tsh -i 2s
    assert_equal '[30,600]' "$(figures '.by_threads.levels | [length, (map(.all.requests) | add)]' --by-threads a.tsh)"
}

run_tests "$@"
