#!/usr/bin/env bash
# The busy loader.
# shellcheck disable=SC2016
# shellcheck source=tests/support/replay.sh
source "$(dirname "$0")/../../support/replay.sh"

test_it_burns_the_service_time_even_on_one_core() {
    local core
    core=$(taskset -cp $$ | grep -oE '[0-9]+$')
    numbered_trace 8 0 50 >trace.csv
    command time -o cpu -f '%U %S' taskset -c "$core" ts-replay trace.csv --loader busy >results.csv
    assert_each_once results.csv 8
    assert_equal '' "$(rows_of results.csv '$elapsedUs - $waitUs < 50000')"
    [[ $(rows_of results.csv '$elapsed >= 400') ]]
    awk '{ exit $1 + $2 < 0.38 }' cpu || fail "it used only $(<cpu) s"
}

run_tests "$@"
