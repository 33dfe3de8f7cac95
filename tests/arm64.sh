#!/usr/bin/env bash
# The arm64 build under qemu-user: NEON gives the bytes that this machine gives. `make test-arm64`
# builds it and runs this.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/support/cli.sh"

emulate() {
    qemu-aarch64 -L "$BUILD/arm64/sysroot" "$BUILD/arm64/$1" "${@:2}"
}

test_the_shared_unit_tests_pass() {
    local source
    cd "$ROOT"
    for source in tests/unit/common/*.c; do
        emulate "${source%.c}"
    done
}

test_neon_reduces_to_the_same_bytes() {
    local layout simd
    for layout in --multiline=0 --multiline=20 --quote-all --crlf --microseconds --dates=iso; do
        generate-jtl -n 30000 "$layout" >results.jtl
        ts-reduce results.jtl >native.tsh
        for simd in neon portable; do
            TSPIPE_SIMD=$simd emulate bin/ts-reduce results.jtl | cmp - native.tsh
        done
    done
    gzip <results.jtl | emulate bin/ts-reduce | cmp - native.tsh
}

test_merging_and_reporting_agree() {
    generate-jtl -n 20000 --seed 1 | ts-reduce >1.tsh
    generate-jtl -n 20000 --seed 2 | ts-reduce >2.tsh
    ts-merge 1.tsh 2.tsh >native.tsh
    emulate bin/ts-merge 1.tsh 2.tsh | cmp - native.tsh
    emulate bin/ts-report --format json native.tsh | cmp - <(ts-report --format json native.tsh)
}

run_tests "$@"
