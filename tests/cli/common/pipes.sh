#!/usr/bin/env bash
# Standard input and output as other programs leave them.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../../support/cli.sh"

# impatient COMMAND...: runs it between two non-blocking pipes, whose far ends start late.
impatient() {
    { sleep 0.2 && cat; } | python3 -c '
import os, sys
os.set_blocking(0, False)
os.set_blocking(1, False)
os.execvp(sys.argv[1], sys.argv[1:])' "$@" | { sleep 0.5 && cat; }
}

# assert_patient INPUT COMMAND...: its output, which overfills a pipe, is the usual one.
assert_patient() {
    "${@:2}" <"$1" >expected
    (($(wc -c <expected) > 65536)) || fail "too little output from: ${*:2}"
    impatient "${@:2}" <"$1" | cmp - expected
}

test_non_blocking_pipes_lose_nothing() {
    generate-jtl --rows 20000 --labels 1000 >results.csv
    ts-reduce results.csv >summary.tsh
    assert_patient results.csv ts-reduce
    assert_patient summary.tsh ts-merge
    assert_patient summary.tsh ts-report --format json
    assert_equal 20001 "$(impatient ts-replay --loader null --speed max <results.csv | wc -l)"
}

test_messages_wait_for_room_too() {
    mkdir run
    ln -s nowhere/{1..2000} run
    cp "$TESTDATA/shop.jtl" run
    impatient sh -c 'ts-reduce run -o run.tsh 2>&1' </dev/null >messages
    assert_equal 2000 "$(grep -c 'leads nowhere' messages)"
}

without_stdout() {
    "$@" >&-
}

test_a_closed_standard_output_is_an_error() {
    ts-reduce "$TESTDATA/shop.jtl" >summary.tsh
    assert_exit 1 without_stdout ts-reduce "$TESTDATA/shop.jtl"
    assert_contains stderr 'cannot write standard output'
    for program in ts-merge ts-report; do
        assert_exit 1 without_stdout $program < <(cat summary.tsh)
        assert_contains stderr 'cannot write standard output'
    done
}

run_tests "$@"
