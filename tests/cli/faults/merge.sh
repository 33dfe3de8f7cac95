#!/usr/bin/env bash
# ts-merge under each fault of the machine.
# shellcheck source=tests/support/faults.sh
source "$(dirname "$0")/../../support/faults.sh"

JOBS=(
    'ts-merge'
    'ts-merge ../piped ../piped -o result'
    "ts-merge -j 2 $(printf '../piped %.0s' {1..20}) -o result"
)
SMALL_JOBS=('ts-merge ../small.tsh - -o result')
CHANGING=(piped)
CHANGING_JOB='ts-merge -o result'

make_inputs() {
    generate-jtl -n 2000 -l 20 -d 1m | ts-reduce -i 1s >piped
    generate-jtl -n 3 -l 1 -s 2 | ts-reduce >small.tsh
}

run_tests "$@"
