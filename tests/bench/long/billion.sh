#!/usr/bin/env bash
# A billion rows as 100 workers, streamed and checked against the generator's own count; then the
# steps of a run a hundred times as large. The generator shares the cores, so CPU time is given.
# shellcheck source=tests/support/bench.sh
source "$(dirname "$0")/../../support/bench.sh"

workers=${BENCH_WORKERS:-100}
heading "$workers workers with 10 million rows each"
for ((worker = 1; worker <= workers; worker++)); do
    generate-jtl --seed "$worker" --tally "$worker.tally" | metered reduce ts-reduce -o "w$worker.tsh"
done
metered merge ts-merge -o merged.tsh w*.tsh
metered report ts-report --format json merged.tsh >report.json

answer_of_report <report.json >"$(output_of tspipe)"
answer_of_tallies ./*.tally >answer
agree answer tspipe
meters
meter_row "ts-reduce from a pipe, $workers times" reduce w*.tsh
meter_row ts-merge merge merged.tsh
meter_row ts-report report report.json
printf '\nThe %s samples give exactly the figures that the generator counted.\n' \
    "$(jq .summary.samples report.json)"

heading 'The steps of 100 billion rows on 1,000 workers'
generate-jtl --rows 100000000 | metered large-reduce ts-reduce -o large.tsh
mapfile -t copies < <(printf 'large.tsh\n%.0s' {1..1000})
metered large-merge ts-merge -o fleet.tsh "${copies[@]}"
metered large-report ts-report --format json fleet.tsh >fleet.json
[[ $(jq .summary.samples fleet.json) == 100000000000 ]] || fail "samples were lost"
meters
meter_row 'ts-reduce of one worker, 100 million rows from a pipe' large-reduce large.tsh
meter_row 'ts-merge of 1,000 copies of its summary' large-merge fleet.tsh
meter_row ts-report large-report fleet.json
