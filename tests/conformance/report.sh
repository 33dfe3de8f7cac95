#!/usr/bin/env bash
# ts-report on public result files: a published table, and the figures of JMeter's own dashboard.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

test_the_published_example() {
    diff - <(ts-reduce "$SAMPLES/jtl/reporter-example.jtl" | ts-report -t 10) <<'END'
[SUMMARY] runtime: 71.8s samples: 373 threads: 10
+--------------+-----+---------------+------+--------+------+------+------+
| label        | tps | error_percent | mean | median | 75th | 95th | 99th |
+--------------+-----+---------------+------+--------+------+------+------+
| confirm user | 2.2 | 0.0           | 37.1 | 32     | 54   | 101  | 121  |
| create user  | 2.2 | 0.0           | 86.1 | 89     | 105  | 177  | 289  |
| login        | 0.4 | 0.0           | 84.2 | 88     | 102  | 174  | 180  |
| user info    | 0.4 | 100.0         |      |        |      |      |      |
| ALL          | 5.2 | 7.775         | 63.3 | 54     | 95   | 131  | 244  |
+--------------+-----+---------------+------+--------+------+------+------+
END
}

test_whole_windows_give_the_rates_of_the_ruby_scripts() {
    ts-reduce "$SAMPLES/jtl/reporter-example.jtl" | ts-report -t 10 --whole-windows >report
    assert_contains report 'runtime: 120s'
    assert_equal 'tps 1.3 1.3 0.3 0.2 3.1' "$(grep '^|' report | cut -d '|' -f 3 | xargs)"
}

test_the_example_merged_with_itself() {
    local percentiles='[.labels[], .all | .percentiles]'
    ts-reduce "$SAMPLES/jtl/reporter-example.jtl" >one.tsh
    ts-merge one.tsh one.tsh | ts-report -t 20 --format json >two.json
    assert_equal '[746,20]' "$(jq -c '[.summary["samples", "threads"]]' two.json)"
    assert_equal "$(ts-report -t 10 --format json one.tsh | jq -c "$percentiles")" "$(jq -c "$percentiles" two.json)"
}

# Only the last bits of a double may differ, since JMeter adds up in another order.
test_every_figure_of_jmeters_statistics() {
    local theirs results
    for theirs in "$SAMPLES"/jtl/*.statistics.json; do
        results=$(compgen -G "${theirs%.statistics.json}.*" | grep -v '\.json$')
        ts-reduce "$results" | ts-report --format statistics >ours.json
        assert_equal '[]' "$(jq -c --slurpfile ours ours.json '. as $theirs | [
            ([., $ours[0] | paths(scalars)] | unique[]) as $path
            | [$theirs, $ours[0] | getpath($path)] as [$a, $b]
            | select($a != $b and ([$a, $b | type] != ["number", "number"] or ($a - $b | fabs) > 1e-12 * $a))
            | [$path, $a, $b]]' "$theirs")"
    done
}

run_tests "$@"
