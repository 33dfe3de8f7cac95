#!/usr/bin/env bash
# Checks, alone and against a baseline.
# shellcheck source=tests/support/results.sh
source "$(dirname "$0")/../../support/results.sh"

steady() {
    rows 0 100 label=login ms=1 spread=100 threads=4
    rows 0 100 label='a<b: c' ms=50 threads=4
}

test_checks_print_their_values_and_decide_the_exit_status() {
    steady | summarise a.tsh
    assert_exit 0 ts-report a.tsh --check 'p95<200ms' --check 'login : P99.9 <= 0.1s' --check 'error_percent<1%' \
        --check 'a<b: c:median=50ms' --check 'workers>=1' --check 'threads==4' --check 'runtime>1m' --check 'ALL:samples>199'
    assert_contains stdout '[PASS] p95<200ms: 90ms'
    assert_contains stdout '8 of 8 checks passed'
    assert_exit 3 ts-report a.tsh --check '*:max<100ms' --top 1
    assert_contains stdout '[PASS] a<b: c:max<100ms: 50ms'
    assert_contains stdout '[FAIL] login:max<100ms: 100ms'
}

test_checks_come_from_a_file_however_it_was_saved() {
    steady | summarise a.tsh
    printf '\xef\xbb\xbf# limits\r\n\r\n  p95 < 200ms\r\nlogin:tps>5' >limits
    assert_exit 3 ts-report a.tsh --checks limits
    assert_contains stdout '1 of 2 checks failed'
    printf 'p95<1s\np95<200\n' >limits
    assert_exit 2 ts-report a.tsh --checks limits
    assert_contains stderr 'limits:2: p95<200: a time needs its unit'
    echo '# nothing' >limits
    assert_exit 2 ts-report a.tsh --checks limits
    assert_exit 1 ts-report a.tsh --checks missing
}

test_a_time_must_hold_with_and_without_the_failures() {
    { rows 0 80 && rows 0 20 ms=30000 ok=false; } | summarise timeouts.tsh
    assert_exit 3 ts-report timeouts.tsh --check 'p95<200ms'
    assert_contains stdout '100ms; with failures 30000ms'
    { rows 0 10 ms=900 && rows 0 90 ms=1 ok=false; } | summarise refusals.tsh
    assert_exit 3 ts-report refusals.tsh --include-errors --check 'median<200ms'
    assert_exit 3 ts-report refusals.tsh --jmeter --check 'median<200ms'
}

test_no_data_a_mistyped_label_and_an_incomplete_run_fail() {
    { steady && rows 0 5 label=broken ok=false; } | summarise a.tsh
    assert_exit 3 ts-report a.tsh --check 'broken:p95<1s'
    assert_contains stdout 'no data: no request succeeded'
    assert_exit 3 ts-report a.tsh --check 'Logn:p95<1s'
    assert_contains stdout 'there is no label "Logn"; did you mean "login"?'
    summarise_incomplete cut.tsh
    assert_exit 3 ts-report cut.tsh --check 'requests>1'
    assert_contains stdout 'the run is incomplete'
}

test_error_checks_count_undated_failures() {
    { steady && rows 0 50 label=login undated=1 ok=false; } | summarise a.tsh -i 10s
    assert_exit 3 ts-report a.tsh -t 4 --check 'error_percent<1' --check 'login:errors=50'
    assert_contains stdout '[FAIL] error_percent<1: 20.0%'
    assert_contains stdout '[PASS] login:errors=50'
}

test_checks_on_a_few_cut_windows_are_refused() {
    steady | summarise a.tsh
    assert_exit 2 ts-report a.tsh -t 4 --check 'p95<1s'
    assert_contains stderr 'run ts-reduce with -i 5s'
    [[ ! -s stdout ]]
    steady | summarise a.tsh -i 5s
    assert_exit 0 ts-report a.tsh -t 4 --check 'p95<1s'
    assert_exit 2 ts-report a.tsh --from 80s --check 'p95<1s'
    assert_exit 2 ts-report a.tsh -i 1m --to 1h --check 'p95<1s'
    assert_contains stderr 'use -i 5s'
    steady | summarise coarse.tsh
    assert_exit 2 ts-report a.tsh -t 4 --baseline coarse.tsh --check 'p95<+5%'
    assert_contains stderr 'coarse.tsh: the selected period has only 2 windows'
}

test_only_a_sustained_breach_fails() {
    { rows 0 60 && rows 60 90 ms=900 && rows 90 120 && rows 120 160 ms=700 && rows 160 200; } | summarise a.tsh -i 10s
    assert_exit 0 ts-report a.tsh --check 'p95<200ms for 41s'
    assert_exit 3 ts-report a.tsh --check '*:p95<200ms for 40s'
    assert_contains stdout 'the longest breach lasted 40s from 2023-11-14T23:02:00Z and reached 700ms'
    assert_exit 0 ts-report a.tsh --to 2m --check 'p95<200ms for 40s'
    assert_exit 2 ts-report a.tsh --check 'p95<200ms for 5s'
    assert_contains stderr '-i 1s'
}

test_a_breach_in_a_period_too_short_to_sustain_it_is_no_pass() {
    steady | summarise a.tsh -i 10s
    assert_exit 0 ts-report a.tsh --check 'p95<1ms for 3m' --check 'p95<1s for 3m'
    assert_contains stdout '[UNSURE] p95<1ms for 3m'
    assert_contains stdout '[PASS] p95<1s for 3m'
}

test_undated_failures_cannot_hide_from_a_sustained_check() {
    { steady && rows 0 9 label=login ok=false && rows 0 50 label=login undated=1 ok=false; } | summarise a.tsh -i 10s
    for selection in --top=9 --threads=4; do
        assert_exit 3 ts-report a.tsh "$selection" --check '*:error_percent<1 for 20s' --check 'error_percent<20 for 20s'
        assert_contains stdout 'undated failures alone break the limit: 50'
        assert_contains stdout '[FAIL] login:'
        assert_contains stdout '1 of 3 checks failed'
    done
}

test_a_stall_breaches_a_rate_and_the_edges_of_the_run_do_not() {
    { rows 8 60 every=100 && rows 120 181 every=100; } | summarise a.tsh -i 10s
    assert_exit 3 ts-report a.tsh --check 'tps>5 for 1m'
    assert_exit 0 ts-report a.tsh --to 1m --check 'tps>5 for 10s'
    assert_exit 0 ts-report a.tsh --check 'p95<200ms for 10s'
}

test_a_change_fails_only_beyond_the_limit_and_the_noise() {
    rows 0 100 every=20 ms=100 spread=100 | summarise old.tsh
    rows 0 100 every=25 ms=130 spread=100 | summarise new.tsh
    assert_exit 3 ts-report new.tsh --baseline old.tsh --check 'p95<+10%' --check 'tps>-5%' --check 'mean<+25%'
    assert_contains stdout '[FAIL] p95<+10%: 194ms -> 224ms (+15.5%)'
    assert_contains stdout '[FAIL] tps>-5%'
    assert_contains stdout '[PASS] mean<+25%'
    assert_exit 3 ts-report old.tsh --baseline old.tsh --check 'median<-20%'

    rows 0 10 ms=100 spread=10 | summarise old.tsh
    rows 0 10 ms=200 spread=10 | summarise new.tsh
    assert_exit 0 ts-report new.tsh --baseline old.tsh --check 'p95<+10%'
    assert_contains stdout '[UNSURE] p95<+10%: 109ms -> 209ms (+91.7%, within sampling noise: too few samples to tell)'
    assert_exit 3 ts-report new.tsh --baseline old.tsh --check 'median<+10%'
    assert_exit 2 ts-report new.tsh --check 'p95<+10%'
}

test_errors_that_are_new_fail_a_relative_check() {
    rows 0 1000 | summarise old.tsh
    { rows 0 900 && rows 900 1000 ok=false; } | summarise new.tsh
    assert_exit 3 ts-report new.tsh --baseline old.tsh --check 'error_percent<+50%'
    assert_exit 0 ts-report old.tsh --baseline old.tsh --check 'error_percent<+50%'
}

test_the_baseline_shows_changes_and_labels_that_came_or_went() {
    { rows 0 50 label=kept ms=100 && rows 0 50 label=gone; } | summarise old.tsh
    { rows 0 50 label=kept ms=125 && rows 0 50 label=fresh; } | summarise new.tsh
    assert_exit 0 ts-report new.tsh --baseline old.tsh --check '*:median<+30%'
    assert_contains stdout '100 -> 125 (+25%)'
    assert_contains stdout '[UNSURE] fresh:median<+30%: no data'
    assert_equal '[["fresh","new",null],["kept","",25],["gone","gone",null]]' \
        "$(figures '[.baseline.labels[] | [.label, .status, .change_percent.median]]' new.tsh --baseline old.tsh)"
    assert_exit 3 ts-report new.tsh --baseline old.tsh --check 'fresh:median<+30%'
    assert_exit 1 ts-report new.tsh --baseline missing.tsh
}

test_a_label_that_is_gone_does_not_escape_a_check_on_each_label() {
    { rows 0 50 label=kept && rows 0 50 label=gone && rows 0 1 label=rare; } | summarise old.tsh
    rows 0 50 label=kept | summarise new.tsh
    assert_exit 3 ts-report new.tsh --baseline old.tsh --check '*:tps>-5%' --check '*:median<+5%'
    assert_contains stdout '[FAIL] gone:tps>-5%: 1.018 -> 0.0 (-100%)'
    assert_contains stdout '[UNSURE] rare:tps>-5%'
    assert_contains stdout '[UNSURE] gone:median<+5%: no data: only the baseline has this label'
}

test_a_failed_check_still_writes_the_report_and_tells_the_log() {
    steady | summarise a.tsh
    assert_exit 3 ts-report a.tsh --check 'p95<1ms' -o report.json
    assert_contains stderr 'FAIL p95<1ms: 90ms'
    assert_equal '[false,"FAIL",90]' "$(jq -c '[.passed, .checks[0]["verdict", "value"]]' report.json)"
}

run_tests "$@"
