#!/usr/bin/env bash
# ts-reduce under each fault of the machine.
# shellcheck source=tests/support/faults.sh
source "$(dirname "$0")/../../support/faults.sh"

JOBS=(
    'ts-reduce -i 1s'
    'ts-reduce -i 1s -j 3 ../a.jtl.gz ../b.xml -o result'
    'ts-reduce -i 1s --memory 64K ../piped -o result'
)
SMALL_JOBS=('ts-reduce -j 1 --tz Europe/Berlin --exclude ^.$ ../small.jtl -o result')
CHANGING=(piped a.jtl.gz b.xml a.tar a.jtl.zst)
CHANGING_JOB='ts-reduce -o result'
CHANGE_CAUSE=shrank

make_inputs() {
    # The bad row draws a warning.
    { generate-jtl -n 3000 -l 20 -d 2m && echo not,a,row; } >piped
    gzip -1 <piped >a.jtl.gz
    zstd -q <piped >a.jtl.zst
    tar -cf a.tar piped
    generate-jtl -n 1500 -s 2 --xml >b.xml
    printf '%s\n' timeStamp,elapsed,label '2024-01-01 10:00:00,5,'{é,kept} >small.jtl
}

run_tests "$@"
