#!/usr/bin/env bash
# What the HTML pages say, and their limits. browser.sh shows them in a browser.
# shellcheck source=tests/support/results.sh
source "$(dirname "$0")/../../support/results.sh"

# page ARGUMENT...: writes page.html, and its words, without the markup, to the file words.
page() {
    ts-report "$@" -o page.html 2>stderr || (($? == 3))
    sed -n '/<main>/,$p' page.html >body
    tr '\n' ' ' <body | sed 's/<wbr>//g; s/<[^>]*>/ /g; s/&nbsp;/ /g' | tr -s ' ' >words
    assert_equal '' "$(grep -aoE '[^a-zA-Z](nan|inf)[^a-z]' body || true)"
    (($(wc -c <page.html) < 5000000)) || fail "the page has $(wc -c <page.html) bytes"
}

test_the_table_has_the_figures_of_the_other_formats() {
    { rows 0 2000 ms=1 spread=2000 && rows 0 500 ok=false; } | summarise a.tsh
    page a.tsh
    assert_contains words 'Requests Requests/s Errors Error % Mean Median 75th 95th 99th Max'
    assert_contains words 'ALL 2,500 1.2 500 20.0 1,000.5 1,000 1,500 1,900 1,980 2,000'
    page a.tsh -p 99.9 --wide
    assert_contains words 'Mean 99.9th Min Max Std dev KB/s in KB/s out APDEX'
}

test_the_page_depends_on_the_input_alone() {
    rows 0 100 spread=50 | summarise a.tsh -i 5s
    ts-report --format html <a.tsh >first.html
    TZ=Asia/Kathmandu LC_ALL=C ts-report --format html < <(cat a.tsh) | cmp - first.html
}

test_a_comparison_marks_what_came_and_went() {
    { rows 0 10 ms=100 && rows 0 10 label=old; } | summarise old.tsh
    { rows 0 10 ms=150 && rows 0 10 label=young; } | summarise new.tsh
    page new.tsh --baseline old.tsh
    assert_contains words '+50% 100 → 150'
    assert_contains words 'young new'
    assert_contains words 'old gone'
}

test_few_windows_get_a_suggestion() {
    rows 0 150 | summarise few.tsh
    page few.tsh
    assert_contains words 'only 3 windows of 1m. For finer charts, reduce it again with ts-reduce -i 2s'
    rows 0 150 | summarise enough.tsh -i 2s
    page enough.tsh
    assert_lacks words 'finer charts'
    assert_contains words 'Zero throughout'
}

test_the_charts_against_load_cover_the_run_unless_asked() {
    { rows 0 60 threads=5 && rows 60 120 threads=10 every=500; } | summarise a.tsh -i 10s
    page a.tsh -t 10
    assert_contains words 'still rising at 10 threads'
    page a.tsh -t 10 --by-threads
    assert_contains words 'There is one level of load'
}

test_odd_runs_get_a_page() {
    local settings
    for settings in undated=1 ok=false ms=0 count=5 threads=0 code= every=9000; do
        rows 0 5 "$settings" | summarise a.tsh -i 1s
        rows 0 5 | summarise b.tsh
        page a.tsh
        assert_contains words 'Each label page'
        page a.tsh --baseline b.tsh -p 50
        page b.tsh --baseline a.tsh
        page --trend a.tsh b.tsh
    done
    { rows 0 100 && rows 9000 9100; } | summarise a.tsh -i 10s
    page a.tsh
    assert_contains words 'The silences between runs are shortened'
}

test_many_labels_are_cut_to_the_busiest() {
    generate-jtl --rows 100000 --labels 20000 --duration 1h >many.jtl
    ts-reduce -i 10s many.jtl >a.tsh
    local labels busiest
    labels=$(figures '.labels | length' a.tsh | sed 's/...$/,&/')
    busiest=$(figures '.labels[0].label' a.tsh --sort requests | tr -d '"')
    page a.tsh --baseline a.tsh --check '*:p95<100ms'
    assert_contains words "99th Max $busiest "
    assert_contains words "of the $labels labels are left out"
    assert_contains words "Only 40 of the $labels labels have charts"
    page --trend a.tsh a.tsh
    assert_contains words "of the $labels labels are left out"
}

test_the_longest_labels_cannot_swell_the_page() {
    awk 'BEGIN {
        while (length(long) < 4000) long = long "&"
        for (i = 0; i < 1200; i++)
            printf "%.0f,%d,%s%d,500,%s,%s,1,1,1,%s%d,1,%d\n", 1700002800000 + i * 1000, i, long, i,
                long, i % 2 ? "true" : "false", substr(long, 1, 200), i, 1 - i % 2
    }' | summarise a.tsh -i 1s
    page a.tsh --baseline a.tsh --check '*:errors<1' --wide
    assert_contains words 'of the 1,200 labels are left out'
    assert_contains words 'kinds of failure are left out'
    page --trend a.tsh a.tsh
}

test_a_trend_links_to_runs_that_have_a_folder() {
    mkdir 'nightly 1' shared
    rows 0 10 ms=100 | summarise 'nightly 1/merged.tsh'
    rows 1000 1010 ms=200 | summarise shared/a.tsh
    rows 2000 2010 ms=300 | summarise shared/b.tsh
    page --trend shared/*.tsh nightly*/merged.tsh
    assert_equal 'href="nightly%201/report.html"' "$(grep -o 'href="[^"]*"' body | sort -u)"
    assert_contains words 'The latest run, shared/b.tsh'
    assert_contains words '+50% 200 → 300'
}

run_tests "$@"
