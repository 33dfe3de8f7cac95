#!/usr/bin/env bash
# The HTML pages in Chromium, with and without Jenkins' policy. Each test makes its pages, and
# browser/cases.js has what is then done with them.
# shellcheck source=tests/support/results.sh
source "$(dirname "$0")/../../support/results.sh"

# browse CASE [ARGUMENT]...
browse() {
    node "$ROOT/tests/cli/report/browser/cases.js" "$@"
}

test_every_chart_is_drawn_with_no_error_and_no_request() {
    generate-jtl --rows 20000 --labels 3 --duration 10m --seed 1 | ts-reduce -i 10s >old.tsh
    generate-jtl --rows 20000 --labels 4 --duration 10m --seed 2 | ts-reduce -i 10s >new.tsh
    assert_exit 3 ts-report new.tsh -t 200 --baseline old.tsh --check 'p95<1ms' --check 'tps>1' -o report.html
    browse complete
}

test_marks_and_hover_values_are_where_the_figures_say() {
    { rows 0 60 ms=100 threads=5 && rows 60 120 ms=300 threads=10 every=250; } | summarise a.tsh -i 10s
    ts-report a.tsh -t 10 -o report.html
    browse truthful
}

test_tables_sort_filter_and_lead_to_details() {
    {
        rows 0 3 label=Search ms=1200
        rows 0 3 label=search/all ms=90
        rows 0 3 label=broken ok=false
        for number in {1..60}; do rows 0 3 "label=page $number" "ms=$((200 + number))"; done
    } | summarise a.tsh
    ts-report a.tsh -o report.html
    browse tables
}

test_a_baseline_is_not_taken_for_what_it_is_not() {
    { rows 0 30 threads=5 && rows 30 60 threads=20 && rows 0 60 label=old threads=0; } | summarise old.tsh -i 10s
    { rows 0 40 threads=5 && rows 40 80 threads=10 && rows 80 120 threads=20; } | summarise new.tsh -i 10s
    ts-report new.tsh --baseline old.tsh -o report.html
    browse baseline
}

test_hostile_text_stays_text() {
    local text="</script></template></svg>'\"><img src=x onerror=alert(1)><!--&amp;"
    local folder="javascript:a'\"<b>#?%20"
    mkdir "$folder" plain
    {
        rows 0 20 "label=$text" host=other
        rows 0 20 "label=$text" "code=$text" "message=$text" "host=$text" ok=false
    } | summarise "$folder/merged.tsh" -i 1s
    rows -100 -90 | summarise plain/merged.tsh
    assert_exit 3 ts-report "$folder/merged.tsh" --baseline "$folder/merged.tsh" --check '*:errors<1' -o report.html
    cp report.html "$folder"
    ts-report --trend ./*/merged.tsh -o index.html
    browse hostile "$text" "$folder"
}

run_tests "$@"
