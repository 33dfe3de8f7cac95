#!/usr/bin/env bash
# The formats, and that users' text stays text in each.
# shellcheck source=tests/support/results.sh
source "$(dirname "$0")/../../support/results.sh"

FORMATS=(ascii json csv markdown html junit hgrm statistics)

hostile() {
    rows 0 3 label='=cmd|x<b>&"*@all' ok=false code='-1' message=$'\e[2Jgone\nline \u202e</td>'
    rows 0 3 label=$'bell\a\e]0;title\x7f\uffff'
}

test_no_format_lets_text_steer_a_terminal() {
    hostile | summarise a.tsh
    for format in "${FORMATS[@]}"; do
        ts-report a.tsh --format "$format" --check '*:errors<9' >>all 2>&1
    done
    for format in ascii json csv markdown; do ts-report a.tsh --format "$format" --errors >>all; done
    ts-report --trend a.tsh >>all
    assert_equal 0 "$(LC_ALL=C grep -acP '[\x00-\x09\x0b-\x1f\x7f]|\xe2\x80\xae' all || true)"
}

test_json_gives_text_back_unchanged() {
    hostile | summarise a.tsh
    assert_equal $'=cmd|x<b>&"*@all\nbell\a\e]0;title\x7f\uffff' "$(ts-report --format json a.tsh | jq -r '.labels[].label')"
}

test_csv_disarms_formulas() {
    hostile | summarise a.tsh
    assert_exit 0 ts-report a.tsh --format csv --errors
    assert_contains stdout "\"'=cmd|x<b>&\"\"*@all\",'-1,"
    assert_exit 2 ts-report a.tsh --format csv --errors --workers
}

test_csv_disarms_formulas_that_a_semicolon_would_set_free() {
    rows 0 3 label=$'a;=1+1;b; @x;"-2";\t+3;' | summarise a.tsh
    for section in --wide --intervals; do
        assert_exit 0 ts-report a.tsh --format csv "$section"
        assert_contains stdout "\"a;'=1+1;b;' @x;'\"\"-2\"\";'\\t+3;\","
    done
}

test_reports_are_the_same_on_any_number_of_cores() {
    generate-jtl -n 20000 -l 30 -d 10m | summarise a.tsh -i 1s
    for format in ascii csv json; do
        ts-report a.tsh --intervals --exclude cart --format "$format" >all-cores
        on_one_core ts-report a.tsh --intervals --exclude cart --format "$format" | cmp - all-cores
    done
    jq -e '([.intervals[].all.requests] | add) == .all.requests' all-cores
}

test_csv_without_a_dated_window_still_has_its_titles() {
    rows 0 5 | summarise dated.tsh
    rows 0 5 undated=1 | summarise undated.tsh
    assert_exit 0 ts-report --intervals --format csv dated.tsh
    assert_equal "$(head -n 1 stdout)" "$(ts-report --intervals --format csv undated.tsh)"
}

test_csv_has_a_row_for_each_label_or_window() {
    rows 0 20 | summarise a.tsh -i 10s
    diff - <(ts-report a.tsh --format csv -p 50) <<'END'
label,tps,error_percent,mean,median,requests,errors,min,max,stddev,received_kb_s,sent_kb_s,apdex,latency,connect,skipped_rows,incomplete
page,1.047,0.0,100.0,100,20,0,100,100,0.0,2.094,1.047,1.0,,,0,false
ALL,1.047,0.0,100.0,100,20,0,100,100,0.0,2.094,1.047,1.0,,,0,false
END
    assert_equal 'label,tps,start_ts page,1.0,1700002800 ALL,1.0,1700002800 page,1.0,1700002810 ALL,1.0,1700002810' \
        "$(ts-report a.tsh --format csv -p 50 --intervals | cut -d , -f 1,2,16 | xargs)"
}

test_markdown_escapes_markup() {
    hostile | summarise a.tsh
    assert_exit 3 ts-report a.tsh --format markdown --errors --check 'errors<1'
    assert_equal '### FAIL: 1 of 1 check failed' "$(head -n 1 stdout)"
    assert_contains stdout '| =cmd\|x&lt;b&gt;&amp;"\*@&#8288;all |'
    assert_lacks stdout '<'
}

test_junit_has_a_case_for_each_check() {
    hostile | summarise a.tsh
    assert_exit 3 ts-report a.tsh --check '*:errors<1' --check 'tps>0' -o report.xml
    xmlwf report.xml | diff - /dev/null
    assert_contains report.xml 'tests="3" failures="1"'
    assert_contains report.xml 'name="=cmd|x&lt;b&gt;&amp;&quot;*@all:errors&lt;1"'
    assert_equal 1 "$(grep -c '<failure' report.xml)"
}

test_hgrm_runs_from_the_least_time_to_the_greatest() {
    rows 0 1000 ms=1 spread=1000 | summarise a.tsh
    ts-report a.tsh -o a.hgrm
    assert_contains a.hgrm '       Value     Percentile TotalCount 1/(1-Percentile)'
    assert_contains a.hgrm '       1.000 0.000000000000          1           1.00'
    assert_contains a.hgrm '     875.000 0.875000000000        875           8.00'
    grep -qx '    1000.000 1.000000000000       1000' a.hgrm
    assert_contains a.hgrm '#[Mean    =      500.500, StdDeviation   =      288.675]'
}

test_every_format_shows_skipped_rows_and_an_incomplete_run() {
    summarise_incomplete a.tsh
    for format in "${FORMATS[@]}"; do
        assert_exit 0 ts-report a.tsh --format "$format"
        grep -qi skipped stdout || fail "$format hides the skipped row"
        grep -qi incomplete stdout || fail "$format hides that it is incomplete"
    done
    assert_equal '[1,true,{"field_count":1}]' "$(figures '[.summary["skipped_rows", "incomplete", "skipped_by_cause"]]' -s a.tsh)"
    assert_equal '[1,true]' "$(jq -c '[.ALL["skipped_rows", "incomplete"]]' peak_summary.json)"
    assert_exit 0 ts-report --trend a.tsh
    assert_contains stdout 'a.tsh: the run is incomplete'
}

test_tables_line_up_with_wide_characters() {
    { rows 0 2 label=登录页面 && rows 0 2 label=$'q\u0301uiz' && rows 0 2 label=$'tab\there'; } | summarise a.tsh
    ts-report a.tsh | tail -n +2 >table
    assert_equal 1 "$(while IFS= read -r line; do wc -L <<<"$line"; done <table | sort -u | wc -l)"
}

test_the_terminal_plots() {
    { rows 0 60 ms=10 && rows 60 120 ms=19 every=500; } | summarise a.tsh -i 10s
    assert_exit 0 ts-report a.tsh --histogram --chart --from 1m
    grep -Eq '^ +19 to <20 +120 +100.0% \|█{44}$' stdout
    assert_contains stdout 'in steps of 10s'
    assert_contains stdout '+------------------------------------===================================='
    assert_equal '[180,180]' "$(figures '[([.histogram[].count] | add), ([.chart[].all.requests] | add)]' --histogram --chart a.tsh)"
}

test_a_long_run_is_charted_in_a_bounded_number_of_points() {
    { rows 0 4000 && rows 90000 91000; } | summarise a.tsh -i 1s
    assert_equal '[500,5000]' "$(figures '.chart | [length, (map(.all.requests) | add)]' --chart a.tsh)"
}

test_a_trend_shows_runs_in_time_order() {
    mkdir -p runs/{first,early}
    { rows 0 10 ms=100 && rows 0 5 label=old; } | summarise runs/first/merged.tsh
    rows 86400 86420 ms=200 | summarise runs/early/merged.tsh
    assert_equal '[["first",["old","page"],100],["early",["page"],200]]' \
        "$(figures '[.runs[] | [.name, [.labels[].label], .all.max]]' --trend runs/*/merged.tsh)"
    assert_equal 'label,run,mean old,first,100.0 page,first,100.0 page,early,200.0 ALL,first,100.0 ALL,early,200.0' \
        "$(ts-report --trend runs/*/merged.tsh --format csv | cut -d , -f 1,2,6 | xargs)"
    assert_equal false "$(figures '.runs[0].all | has("http_code_distribution")' --trend runs/*/merged.tsh)"
    assert_exit 0 ts-report --trend runs/*/merged.tsh --top 1
    assert_contains stdout '| page  | early |'
    assert_lacks stdout '| old'
    assert_exit 0 ts-report --trend runs/*/merged.tsh --format markdown
    assert_contains stdout '| page | early | 1.0 | 0.0 | 200.0 |'
    assert_exit 2 ts-report --trend runs/*/merged.tsh --check 'p95<1s'
    assert_exit 1 ts-report --trend runs/*/merged.tsh missing.tsh
}

test_wrong_usage_names_the_way_out() {
    rows 0 5 | summarise a.tsh
    assert_exit 2 ts-report a.tsh a.tsh
    assert_contains stderr 'ts-merge a.tsh a.tsh | ts-report'
    assert_exit 1 ts-report < <(cat a.tsh a.tsh)
    assert_contains stderr 'put ts-merge before ts-report'
    assert_exit 2 ts-report a.tsh --format hgrm --errors
    assert_exit 2 ts-report a.tsh -p 0
    assert_exit 2 ts-report a.tsh -o ./a.tsh
    assert_contains stderr 'would replace a summary'
}

on_terminal() {
    TERM=xterm script -qec "$1" /dev/null >screen </dev/null
}

test_a_terminal_gets_colour_unless_it_is_refused_and_never_a_summary() {
    rows 0 5 | summarise a.tsh
    on_terminal "env -u NO_COLOR ts-report a.tsh --check 'tps>0'"
    assert_contains screen $'\e[1;32m[PASS]'
    on_terminal "NO_COLOR=1 ts-report a.tsh --check 'tps>0'"
    assert_lacks screen $'\e'
    assert_exit 2 on_terminal 'ts-merge a.tsh'
    assert_exit 2 on_terminal ts-report
    assert_contains screen 'no input'
}

run_tests "$@"
