#!/usr/bin/env bash
# ts-report in each format and with each costly option, beside only checksumming the summary.
# shellcheck source=tests/support/bench.sh
source "$(dirname "$0")/../support/bench.sh"

ln -s "$(summary_of small.tsh 1m --rows 400 --duration 2m --labels 4)" small.tsh
ln -s "$(summary_of hour.tsh 1m)" hour.tsh
ln -s "$(summary_of day.tsh 10s --labels 200 --duration 24h)" day.tsh
ln -s "$(summary_of wide.tsh 1m --rows 5000000 --labels 20000)" wide.tsh

# measure SUMMARY OPTIONS...: a row for each, with the output thrown away.
measure() {
    local options
    for options in "${@:2}"; do
        duel "\`$options\`" "ts-report $1 $options >/dev/null" cksum "cksum $1"
    done
}

every_format=('--format '{ascii,json,csv,markdown,junit,hgrm,statistics,html})

heading 'Reports'
duels '400 rows'
measure small.tsh '--format '{ascii,html}
duels '10 million rows, an hour, 40 labels (2 MB)'
measure hour.tsh '--format '{ascii,html} "--trend $(printf 'hour.tsh %.0s' {1..3})"
duels 'A day of 10 s windows, 200 labels (1.7 million cells, 143 MB)'
measure day.tsh "${every_format[@]}" '--intervals --format '{ascii,json,csv} '--chart --by-threads' \
    "--check '*:p95<1h for 5m'" "--baseline day.tsh --check '*:p95<+10%'"
duels '20,000 labels (1.2 million cells, 95 MB)'
measure wide.tsh '--format '{ascii,json,statistics,html} '--errors --wide --sort p99'
