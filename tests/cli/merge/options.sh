#!/usr/bin/env bash
# What ts-merge's options do, and what it refuses or warns of.
# shellcheck source=tests/support/results.sh
source "$(dirname "$0")/../../support/results.sh"

ramp() {
    rows 0 20 threads=2
    rows 20 80 threads=10 ms=200
    rows 80 100 threads=7
}

test_the_peak_gives_the_same_report_as_ts_report_does() {
    ramp | summarise a.tsh -i 10s
    ts-merge -t 20 a.tsh a.tsh >peak.tsh
    ts-merge a.tsh a.tsh | ts-report -t 20 --workers | diff - <(ts-report --workers peak.tsh)
    assert_equal '[120,20,2,200]' "$(figures '[.summary["samples", "threads", "workers"], .all.min]' peak.tsh)"
}

test_a_peak_that_is_never_reached_names_the_highest_count() {
    ramp | summarise a.tsh -i 10s
    assert_exit 1 ts-merge -t 21 a.tsh a.tsh
    assert_contains stderr 'the highest count is 20'
    [[ ! -s stdout ]]
}

test_the_peak_says_what_it_leaves_out() {
    { ramp && rows 100 120 threads=10 && rows 0 3 undated=1; } | summarise a.tsh -i 10s
    assert_exit 0 ts-merge -t 10 a.tsh
    assert_contains stderr 'a later period, from 2023-11-14T23:01:40Z, reaches 10 threads'
    assert_equal 60 "$(figures .summary.samples stdout)"
}

test_error_checks_on_the_peak_still_count_undated_failures() {
    local load checks=(--format json --check 'error_percent<1' --check '*:errors=0')
    rows 0 60 threads=10 >level.rows
    ramp >ramp.rows
    for load in level.rows ramp.rows; do
        { cat "$load" && rows 0 20 undated=1 ok=false && rows 0 3 undated=1; } | summarise a.tsh -i 10s
        assert_exit 3 ts-report -t 10 "${checks[@]}" a.tsh
        mv stdout whole.json
        ts-merge -t 10 a.tsh | ts-merge >peak.tsh
        assert_exit 3 ts-report "${checks[@]}" peak.tsh
        diff whole.json stdout
        assert_equal '[60,25]' "$(jq -c '[.summary.samples, .checks[0].value]' stdout)"
    done
}

test_checks_on_a_peak_of_a_few_windows_are_refused() {
    rows 0 100 threads=10 | summarise a.tsh
    ts-merge -t 10 a.tsh >peak.tsh
    assert_exit 2 ts-report peak.tsh --check 'p95<1s'
}

test_window_lengths_that_do_not_divide_need_an_interval() {
    rows 0 60 | summarise a.tsh -i 10s
    rows 0 60 | summarise b.tsh -i 15s
    assert_exit 1 ts-merge a.tsh b.tsh
    assert_contains stderr 'the 10s windows of a.tsh do not divide the 15s windows of b.tsh; use -i 30s'
    assert_exit 1 ts-merge -i 5s a.tsh
    assert_equal '[30,120]' "$(ts-merge -i 30s a.tsh b.tsh | figures '[.summary["interval_s", "samples"]]')"
}

test_different_metrics_never_merge() {
    generate-jtl -n 100 >a.jtl
    ts-reduce a.jtl >a.tsh
    ts-reduce --metric latency a.jtl >b.tsh
    assert_exit 1 ts-merge a.tsh b.tsh
    assert_contains stderr 'a.tsh holds elapsed times and b.tsh holds latency times'
}

test_inputs_that_do_not_overlap_merge_with_a_warning() {
    rows 0 60 | summarise early.tsh
    rows 30 90 | summarise middle.tsh
    rows 7200 7260 | summarise late.tsh
    assert_exit 0 ts-merge late.tsh early.tsh middle.tsh
    assert_contains stderr 'middle.tsh and late.tsh do not overlap'
    assert_equal 180 "$(figures .summary.samples stdout)"
    assert_exit 0 ts-merge early.tsh middle.tsh
    [[ ! -s stderr ]]
}

test_aligning_moves_inputs_by_whole_windows() {
    { rows 3 60 threads=4 && rows 0 2 undated=1; } | summarise monday.tsh -i 10s
    rows 86407 86460 threads=5 | summarise tuesday.tsh -i 10s
    rows 7 60 threads=5 | summarise moved.tsh -i 10s
    assert_exit 0 ts-merge --align start tuesday.tsh monday.tsh
    [[ ! -s stderr ]]
    ts-merge monday.tsh moved.tsh | ts-report --format json --intervals --workers |
        diff - <(ts-report --format json --intervals --workers stdout)
    assert_equal 9 "$(figures .summary.threads stdout)"
}

test_distinct_refuses_what_would_count_twice() {
    rows 0 60 | summarise a.tsh
    rows 0 60 | summarise copy.tsh -i 10s
    rows 0 60 ms=101 | summarise b.tsh
    rows 0 5 ok=false | summarise errors.tsh
    assert_exit 0 ts-merge --distinct a.tsh b.tsh
    assert_exit 1 ts-merge --distinct a.tsh b.tsh copy.tsh
    assert_contains stderr 'a.tsh and copy.tsh hold the same samples'
    assert_exit 1 ts-merge --distinct --dry-run a.tsh errors.tsh
    assert_contains stderr 'errors.tsh holds only failures'
}

test_a_dry_run_writes_nothing() {
    rows 0 60 | summarise a.tsh
    assert_exit 0 ts-merge --dry-run a.tsh a.tsh -o out.tsh
    [[ ! -s stdout && ! -e out.tsh ]]
}

test_skipped_rows_add_up_and_incompleteness_spreads() {
    summarise_incomplete cut.tsh
    rows 0 60 | summarise a.tsh
    assert_equal '[2,true]' "$(ts-merge cut.tsh a.tsh cut.tsh | figures '[.summary["skipped_rows", "incomplete"]]')"
}

test_the_output_may_replace_an_input() {
    rows 0 60 | summarise total.tsh
    rows 0 60 | summarise more.tsh
    ts-merge total.tsh more.tsh -o total.tsh
    assert_equal 120 "$(figures .summary.samples total.tsh)"
}

run_tests "$@"
