#!/usr/bin/env bash
# The figures, against ones worked out another way.
# shellcheck source=tests/support/results.sh
source "$(dirname "$0")/../../support/results.sh"

# Sorts all samples of a generated file: the same figures as the report's, in the same shape.
by_sorting() {
    jq -Rnc --argjson all_times "$2" '
        def row($name): (map(select($all_times or .ok) | .ms) | sort) as $times | ($times | length) as $n
            | [$name, length, (map(select(.ok | not)) | length), $times[0], $times[-1],
               (1, 500, 750, 990, 999, 1000 | $times[(. * $n + 999) / 1000 | floor | . - 1]),
               ($times | add / $n * 1000 | round)];
        [inputs | split(",") | {ms: (.[1] | tonumber?), name: .[2], ok: (.[7] == "true")}]
        | [(group_by(.name)[] | row(.[0].name)), row("ALL")]' "$1"
}

test_figures_equal_those_from_sorting_all_samples() {
    local shape='[.labels[], .all | [.["label", "requests", "errors", "min", "max"], .percentiles[], (.mean * 1000 | round)]]'
    for seed in 1 2 3; do
        generate-jtl -n $((997 * seed)) -l 5 -d 10m --errors 20 --long-tails --seed "$seed" >a.jtl
        ts-reduce -i "$((seed * seed))s" a.jtl >a.tsh
        assert_equal "$(by_sorting a.jtl false)" "$(figures "$shape" -p 0.1,50,75,99,99.9,100 a.tsh)"
        assert_equal "$(by_sorting a.jtl true)" "$(figures "$shape" -p 0.1,50,75,99,99.9,100 --include-errors a.tsh)"
    done
}

test_the_table() {
    {
        rows 0 100 label=login ms=1 spread=100 threads=3
        rows 0 3 label='user info' ok=false threads=3
    } | summarise a.tsh
    diff - <(ts-report a.tsh) <<'END'
[SUMMARY] runtime: 99.1s samples: 103 threads: 3
+-----------+------+---------------+------+--------+------+------+------+
| label     | tps  | error_percent | mean | median | 75th | 95th | 99th |
+-----------+------+---------------+------+--------+------+------+------+
| login     | 1.0  | 0.0           | 50.5 | 50     | 75   | 95   | 99   |
| user info | 0.03 | 100.0         |      |        |      |      |      |
| ALL       | 1.0  | 2.913         | 50.5 | 50     | 75   | 95   | 99   |
+-----------+------+---------------+------+--------+------+------+------+
END
}

test_the_wide_figures() {
    { rows 0 4 ms=500 && rows 4 6 ms=1500 && rows 6 7 ms=1501 && rows 7 8 ms=1000 ok=false; } | summarise a.tsh
    assert_equal '[0.625,495.037,2,1]' "$(figures '[.all["apdex", "stddev", "received_kb_s", "sent_kb_s"]]' a.tsh)"
    assert_equal 0.25 "$(figures .all.apdex --apdex 100ms,1s --include-errors a.tsh)"
    assert_equal 0.25 "$(figures .all.apdex --apdex 0.1,1 a.tsh)"
    assert_exit 2 ts-report --apdex 500,1500 a.tsh
    assert_contains stderr 'with their units'
    ts-report --wide a.tsh >wide
    assert_contains wide '| requests | errors | min | max  | stddev | received_kb_s | sent_kb_s | apdex |'
}

test_all_leaves_out_transactions_unless_there_is_nothing_else() {
    local transaction='message=Number of samples in transaction : 2, number of failing samples : 0'
    { rows 0 10 label=step && rows 0 4 label=flow "$transaction" && rows 0 3 label=step "$transaction"; } | summarise a.tsh
    assert_equal '[4,13,10]' "$(figures '[.labels[], .all | .requests]' a.tsh)"
    assert_equal '[4,13,10]' "$(figures '[.intervals[0] | .labels[], .all | .requests]' --intervals a.tsh)"
    assert_equal '[4,4]' "$(figures '[.labels[], .all | .requests]' --include flow a.tsh)"
}

test_a_label_named_all_is_just_a_label() {
    { rows 0 2 label=ALL && rows 0 3 label=Total; } | summarise a.tsh
    assert_equal '[2,3,5]' "$(figures '[.labels[], .all | .requests]' -s a.tsh)"
    assert_equal '{"ALL ":2,"Total":3,"ALL":5}' "$(jq -c 'map_values(.requests)' peak_summary.json)"
    assert_equal '{"ALL":2,"Total ":3,"Total":5}' "$(ts-report --format statistics a.tsh | jq -c 'map_values(.sampleCount)')"
}

test_rows_that_stand_for_many_samples_leave_percentiles_blank() {
    { rows 0 10 label=batch count=10 ms=500 && rows 0 10 label=single; } | summarise a.tsh
    assert_equal '[[100,50,null,null],[10,100,100,100],[110,54.545,null,null]]' \
        "$(figures '[.labels[], .all | [.requests, .mean, .max, .percentiles["50"]]]' a.tsh)"
    assert_exit 0 ts-report a.tsh
    assert_contains stdout SampleCount
}

test_jmeter_interpolates_includes_failures_and_uses_each_labels_span() {
    { rows 0 4 ms=10 spread=4 && rows 4 5 ms=1000 ok=false && rows 99 100 label=last ms=1000; } | summarise a.tsh
    assert_equal '[1,209.2,{"25":10.5,"50":12,"75":506.5,"99":1000}]' \
        "$(figures '.labels[1] | [.tps, .mean, .percentiles]' --jmeter -p 25,50,75,99 a.tsh)"
    assert_equal '[5,20,12,1000,1,2]' "$(ts-report --format statistics a.tsh |
        jq -c '[.page["sampleCount", "errorPct", "medianResTime", "pct1ResTime", "throughput", "receivedKBytesPerSec"]]')"
}

test_intervals_and_longer_windows() {
    { rows 5 20 threads=2 && rows 40 45 threads=6 && rows 0 1 undated=1; } | summarise a.tsh -i 10s
    local shape="[.intervals[] | [.start_ts - $ORIGIN_S, .end_ts - $ORIGIN_S, .threads, .all.tps]]"
    assert_equal '[[0,10,2,0.5],[10,20,2,1],[40,50,6,0.5]]' "$(figures "$shape" --intervals a.tsh)"
    assert_equal '[[0,30,2,0.5],[30,60,6,0.167]]' "$(figures "$shape" --intervals -i 30s <a.tsh)"
    ts-merge -i 30s a.tsh | ts-report --intervals -t 6 | diff - <(ts-report --intervals -t 6 -i 30s a.tsh)
    assert_equal '[21,false]' "$(figures '[.all.requests, has("intervals")]' a.tsh)"
    assert_exit 1 ts-report -i 15s a.tsh
    assert_contains stderr 'its windows are 10s long'
}

test_the_saved_summaries() {
    { rows 0 10 threads=1 && rows 10 30 threads=5 ms=7; } | summarise a.tsh -i 10s
    ts-report -t 5 -s -p 90 a.tsh >/dev/null
    assert_equal '["1700002800","1700002810","1700002820"]' "$(jq -c keys intervals_summary.json)"
    assert_equal '{"interval_s":10,"tps":1,"error_percent":0,"mean":7,"max":7,"requests":10,"errors":0,"median":7,"75th":7,"95th":7,"99th":7,"90th":7,"threads":5,"http_code_distribution":{"200":10}}' \
        "$(jq -c '.["1700002810"].page | map_values(. + null | (numbers | . + 0) // .)' intervals_summary.json)"
    assert_equal '[20,19.007]' "$(jq -c '[.ALL["requests", "interval_s"]]' peak_summary.json)"
}

test_a_replay_has_a_line_on_its_start_delay() {
    ts-replay --speed max --loader null "$TESTDATA/shop.trace.csv" | ts-reduce >a.tsh
    assert_exit 0 ts-report a.tsh
    grep -Eq '^\[REPLAY\] start delay median: [0-9.]+ms 99th: [0-9.]+ms max: [0-9.]+ms$' stdout
}

run_tests "$@"
