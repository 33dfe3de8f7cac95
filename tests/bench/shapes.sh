#!/usr/bin/env bash
# ts-reduce on results of other shapes than the main job's.
# shellcheck disable=SC2016 # the dollars are awk's
# shellcheck source=tests/support/bench.sh
source "$(dirname "$0")/../support/bench.sh"

need_conda polars
polars="Polars $(conda_version polars)"
ROWS=5000000

# against_polars CASE FILE [OPTION]...: against the faster of its two queries. Polars has no windows,
# whatever the options.
against_polars() {
    race "$1" "ts-reduce ${*:3} $2 | ts-report --format json" \
        direct "polars-report.sh $2 direct" counted "polars-report.sh $2 counted"
    answer_of_report <"$(output_of "$1")" >answer
    agree answer direct counted
    BEST_US[$polars]=$((BEST_US[direct] < BEST_US[counted] ? BEST_US[direct] : BEST_US[counted]))
    duel_row "$1" "$polars"
}

# against_plain CASE ARGUMENT...
against_plain() {
    duel "$1" "ts-reduce ${*:2} | ts-report" 'the same rows, plainly' "ts-reduce $plain | ts-report"
}

shuffled() {
    head -n 1 "$1"
    tail -n +2 "$1" | shuf --random-source="$1"
}

# edited STATEMENT: the plain rows, after that awk statement.
edited() {
    cached edited.jtl awk -F , -v OFS=, "NR > 1 { $1 } 1" "$plain"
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
against_plain '--collapse-ids, each label unique' --collapse-ids "$(edited '$3 = $3 "/" NR')"
against_plain 'Each message unique' "$(edited '$5 = "Created order " NR')"
against_plain 'Two columns left empty' "$(edited '$15 = $17 = ""')"
against_plain '500 hosts in one file' "$(edited '$6 = "10.0." NR % 25 "." int(NR / 25) % 20 "-" $6')"
mkdir pieces
tail -n +2 "$plain" | split -l $((ROWS / 10000)) -a 4 - pieces/
against_plain '10,000 files' pieces
duel '10,000 files' 'ts-reduce pieces | ts-report' 'cat | wc -l' 'cat pieces/* | wc -l'
