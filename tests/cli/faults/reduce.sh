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
    # A file gets a second thread from two blocks on, and a block may have 256 KB. The bad row
    # draws a warning.
    { generate-jtl -n 6000 -l 20 -d 2m && echo not,a,row; } >piped
    gzip -1 <piped >a.jtl.gz
    zstd -q <piped >a.jtl.zst
    tar -cf a.tar piped
    generate-jtl -n 3000 -s 2 --xml >b.xml
    printf '%s\n' timeStamp,elapsed,label '2024-01-01 10:00:00,5,'{é,kept} >small.jtl
}

test_a_long_run_on_nfs_has_no_file_to_leave() {
    if is_sanitized; then return; fi
    prepare
    echo old >out/result
    chmod 640 out/result
    # More than a pipe holds, so it has begun to read by the time of the listing.
    { generate-jtl -n 20000 && ls -A out >listing; } | "${PRELOAD[@]}" NO_TMPFILE=1 ts-reduce -o out/result
    assert_equal 'result 640' "$(<listing) $(stat -c %a out/result)"
    generate-jtl -n 20000 | ts-reduce | cmp - out/result
}

run_tests "$@"
