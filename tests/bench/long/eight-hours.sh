#!/usr/bin/env bash
# Far more cells than fit in memory: ts-reduce must spill, stay within its default --memory and
# still be exact. The generator shares the cores, so CPU time is given.
# shellcheck source=tests/support/bench.sh
source "$(dirname "$0")/../../support/bench.sh"

heading 'Eight hours at 1 s windows: 200 million rows with 500 labels'
generate-jtl --rows 200000000 --labels 500 --duration 8h --tally tally |
    metered reduce ts-reduce -i 1s -o run.tsh
metered report ts-report --format json run.tsh >report.json

meters
meter_row 'ts-reduce -i 1s from a pipe' reduce run.tsh
meter_row ts-report report report.json
answer_of_report <report.json >"$(output_of tspipe)"
answer_of_tallies tally >answer
agree answer tspipe
(($(meter_of reduce memory) <= 1024)) || fail "ts-reduce took more than 1 GB"
printf '\nThe figures are exactly those that the generator counted.\n'
