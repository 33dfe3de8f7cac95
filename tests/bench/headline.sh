#!/usr/bin/env bash
# The main job, beside DuckDB, Polars and the cost of only reading the file.
# shellcheck source=tests/support/bench.sh
source "$(dirname "$0")/../support/bench.sh"

need_conda duckdb-cli polars
plain=$(generated main.jtl)
ln -s "$plain" main.jtl
ln -s "$(cached main.jtl.gz gzip -c "$plain")" main.jtl.gz
duckdb="DuckDB $(conda_version duckdb-cli)" polars="Polars $(conda_version polars)"

# against_peers FILE LIMIT_NAME LIMIT_COMMAND
against_peers() {
    compare "$1, $(megabytes "$1") MB" \
        'ts-reduce | ts-report' "ts-reduce $1 | ts-report" \
        "$duckdb, quantiles" "duckdb-report.sh $1 direct" \
        "$duckdb, counting first" "duckdb-report.sh $1 counted" \
        "$polars, quantiles" "polars-report.sh $1 direct" \
        "$polars, counting first" "polars-report.sh $1 counted" \
        "$2 (the limit)" "$3"
    ts-reduce "$1" | ts-report --format json | answer_of_report >answer
    agree answer {"$duckdb","$polars"}", "{quantiles,'counting first'}
}

heading 'Count, errors, mean and four exact percentiles of 10 million rows with 40 labels'
against_peers main.jtl 'wc -l' 'wc -l main.jtl'
against_peers main.jtl.gz 'igzip -dc' 'igzip -dc main.jtl.gz >/dev/null'

size=$(ts-reduce main.jtl | wc -c)
printf '\nAll answers agree. The summary has %s bytes, %s%% of the raw file.\n' \
    "$size" "$(divide $((100 * size)) "$(stat -Lc %s main.jtl)" 3)"
