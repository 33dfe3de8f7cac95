#!/usr/bin/env bash
# The HTML page's time, memory and size, as the windows and the labels grow in number.
# shellcheck source=tests/support/bench.sh
source "$(dirname "$0")/../support/bench.sh"

ln -s "$(summary_of quarter.tsh 10s --labels 200 --duration 6h --rows 2500000)" quarter.tsh
ln -s "$(summary_of day.tsh 10s --labels 200 --duration 24h)" day.tsh
ln -s "$(summary_of wide.tsh 1m --rows 5000000 --labels 20000)" wide.tsh

# measure CASE ARGUMENTS: a row, beside the text report of the same.
measure() {
    race html "ts-report --format html $2" text "ts-report $2"
    row "$1" "$(time_of html)" "$(memory_of html)" \
        "$(divide "$(wc -c <"$(output_of html)")" 1e6 1) MB" "$(time_of text)"
}

heading 'The HTML page'
table Summary Time 'Peak memory' 'Page size' 'Time as text'
measure '200 labels, 6 hours of 10 s windows' quarter.tsh
measure '200 labels, a day of 10 s windows' day.tsh
measure '20,000 labels, an hour of 1 m windows' wide.tsh
measure 'The same, with a baseline and a check on each' "wide.tsh --baseline wide.tsh --check '*:errors>=0'"
