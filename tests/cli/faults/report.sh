#!/usr/bin/env bash
# ts-report under each fault of the machine.
# shellcheck source=tests/support/faults.sh
source "$(dirname "$0")/../../support/faults.sh"

JOBS=(
    'ts-report --intervals'
    'ts-report ../piped --format html -o result'
    'ts-report ../piped --format json -s -o result'
)
SMALL_JOBS=('ts-report ../small.tsh -o result')
CHANGING=(piped)
CHANGING_JOB='ts-report --intervals --format csv -o result'
OLD_FILES+=(intervals_summary.json peak_summary.json)

make_inputs() {
    generate-jtl -n 2000 -l 20 -d 1m | ts-reduce -i 1s >piped
    generate-jtl -n 3 -l 1 | ts-reduce >small.tsh
}

run_tests "$@"
