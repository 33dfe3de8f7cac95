#!/usr/bin/env bash
# ts-report in each format and with each costly option, beside only checksumming the summary.
# shellcheck source=tests/support/bench.sh
source "$(dirname "$0")/../support/bench.sh"

ln -s "$(summary_of small.tsh 1m --rows 400 --duration 2m --labels 4)" small.tsh
ln -s "$(summary_of hour.tsh 1m)" hour.tsh
ln -s "$(summary_of day.tsh 10s --labels 200 --duration 24h)" day.tsh
ln -s "$(summary_of day-tenth.tsh 10s --labels 200 --duration 144m --rows 1000000)" day-tenth.tsh
ln -s "$(summary_of seconds.tsh 1s --rows 5000000 --duration 24h)" seconds.tsh
ln -s "$(summary_of wide.tsh 1m --rows 5000000 --labels 20000)" wide.tsh
ln -s "$(summary_of wide-tenth.tsh 1m --rows 500000 --labels 2000)" wide-tenth.tsh
ln -s "$(summary_of fine.tsh 10s --rows 2000000 --labels 400 --microseconds --long-tails --errors 20)" fine.tsh

# report_of SUMMARY OPTIONS: the command line. SELF in the options stands for the summary.
report_of() {
    echo "ts-report $1 ${2//SELF/$1} >/dev/null"
}

# measure SUMMARY OPTIONS...: a row for each. The checksum is of as many copies as are reported on.
measure() {
    local options copies
    for options in "${@:2}"; do
        copies=$(grep -o SELF <<<"SELF $options" | xargs)
        duel "\`$options\`" "$(report_of "$1" "$options")" cksum "cksum ${copies//SELF/$1}"
    done
}

# scale SUMMARY OPTIONS...: a row for each, against the summary that is a tenth of it.
scale() {
    local options
    for options in "${@:2}"; do
        duel "\`$options\`" "$(report_of "${1%.tsh}-tenth.tsh" "$options")" 'ten times that' "$(report_of "$1" "$options")"
    done
}

every_format=('--format '{ascii,json,csv,markdown,junit,hgrm,statistics,html})
checks=("--check 'p95<1h' --check '*:error_percent<=100'" "--check '*:p95<1h for 1m'")
comparisons=("--baseline SELF --check '*:p95<+10%'" '--trend SELF SELF'{,' --format html'})
growing=('--format '{ascii,html} '--intervals --format csv' "${checks[1]}" "${comparisons[@]:0:2}")

heading 'Reports'
duels '400 rows'
measure small.tsh "${every_format[@]}" --intervals "${checks[@]}" "${comparisons[@]}"
duels '10 million rows, an hour, 40 labels (2 MB)'
measure hour.tsh '--format '{ascii,html} "${comparisons[1]}"
duels 'A day of 10 s windows, 200 labels (1.7 million cells, 143 MB)'
measure day.tsh "${every_format[@]}" '--intervals --format '{ascii,json,csv,markdown} -s '--chart --by-threads' \
    "${checks[@]}" "${comparisons[@]}"
duels 'A day of 1 s windows, 40 labels (2.4 million cells, 187 MB)'
measure seconds.tsh '--format '{ascii,html}
duels '20,000 labels (1.2 million cells, 95 MB)'
measure wide.tsh '--format '{ascii,json,statistics,html} '--errors --wide --sort p99' --intervals \
    "${checks[@]}" "${comparisons[@]}"
duels 'Microseconds, long tails and 20% errors, 400 labels'
measure fine.tsh '--format '{ascii,html} --intervals
duels 'A tenth of the windows'
scale day.tsh "${growing[@]}"
duels 'A tenth of the labels'
scale wide.tsh "${growing[@]}"
