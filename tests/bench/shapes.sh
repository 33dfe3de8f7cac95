#!/usr/bin/env bash
# ts-reduce on results of other shapes than the main job's, and how it scales.
# shellcheck source=tests/support/bench.sh
source "$(dirname "$0")/../support/bench.sh"

need_conda polars
polars="Polars $(conda_version polars)"
ROWS=5000000

# against_polars CASE FILE [OPTION]...: Polars has no windows, whatever the options.
against_polars() {
    duel "$1" "ts-reduce ${*:3} $2 | ts-report --format json" "$polars" "polars-report.sh $2 direct"
    answer_of_report <"$(output_of "$1")" >answer
    agree answer "$polars"
}

# against_plain CASE ARGUMENT...
against_plain() {
    duel "$1" "ts-reduce ${*:2} | ts-report" 'the same rows, plainly' "ts-reduce $plain | ts-report"
}

shuffled() {
    head -n 1 "$1"
    tail -n +2 "$1" | shuf --random-source="$1"
}

# Every row gets a label of its own.
with_ids() {
    awk -F , -v OFS=, 'NR > 1 { $3 = $3 "/" NR } 1' "$1"
}

plain=$(generated plain.jtl --rows $ROWS)
heading "ts-reduce | ts-report on $ROWS rows of other shapes"
duels Shape
against_polars '1 label' "$(generated one.jtl --rows $ROWS --labels 1)"
against_polars '40 labels' "$plain"
against_polars '400 labels, long tails, 10% multi-line' \
    "$(generated messy.jtl --rows $ROWS --labels 400 --long-tails --multiline 10)"
against_polars '20,000 labels' "$(generated wide.jtl --rows $ROWS --labels 20000)"
against_polars '1 s windows over a day' "$(generated day.jtl --rows $ROWS --duration 1d)" -i 1s
against_polars '80% errors' "$(generated failing.jtl --rows $ROWS --errors 80)"
against_polars 'Rows in random order' "$(cached shuffled.jtl shuffled "$plain")"
against_plain 'Renames and filters' --rename "'^(view|search) .*=\\1'" --exclude cart --by-group "$plain"
against_plain '--collapse-ids, each label unique' --collapse-ids "$(cached ids.jtl with_ids "$plain")"
mkdir pieces
tail -n +2 "$plain" | split -l $((ROWS / 10000)) -a 4 - pieces/
against_plain '10,000 files' pieces

duels Scaling
tiny=$(generated tiny.jtl --rows 400)
BENCH_ROUNDS=20 duel '400 rows' "ts-reduce $tiny | ts-report" 'cat | wc -l' "cat $tiny | wc -l"
duel 'A tenth of the rows' "ts-reduce $(generated tenth.jtl --rows $((ROWS / 10)) --duration 6m) | ts-report" \
    'all rows' "ts-reduce $plain | ts-report"
duel 'Two threads' "ts-reduce -j2 $plain" 'one thread' "ts-reduce -j1 $plain"
gzipped=()
for seed in {1..8}; do
    gzipped+=("$(cached "$seed.gz" gzip -c "$(generated "$seed.jtl" --rows 500000 --seed "$seed")")")
done
duel 'Two threads, 8 gzip files' "ts-reduce -j2 ${gzipped[*]}" 'one thread' "ts-reduce -j1 ${gzipped[*]}"
