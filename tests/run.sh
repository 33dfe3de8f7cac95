#!/usr/bin/env bash
# Runs the test programs and scripts that it is given, TEST_JOBS at a time, shows the output of
# those that fail, and adds up their cases. Both kinds report in the Test Anything Protocol.
# TEST_RUNNER names a program to run each one with.
set -u

export PATH="$BUILD/bin:$BUILD/tests/tools:$PATH" CMOCKA_MESSAGE_OUTPUT=TAP
# Tests that run make must not inherit the settings of the make that runs them.
unset MAKEFLAGS MFLAGS MAKELEVEL
(($# > 0)) || { echo "There is no such test." >&2; exit 1; }
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

# run_one FOLDER TEST: prints the verdict and appends the two counts to FOLDER/counts.
run_one() {
    local test=$2 log=$1/$BASHPID status good bad
    timeout --kill-after=10 "${TEST_TIMEOUT:-300}" "${TEST_RUNNER:-env}" "$test" >"$log" 2>&1 </dev/null
    status=$?
    good=$(grep -ac '^ok [0-9]' "$log")
    bad=$(grep -ac '^not ok [0-9]' "$log")
    # A crash, or a file with no case in it, must not pass for want of a failing line.
    if ((bad == 0 && (status != 0 || good == 0))); then bad=1; fi
    if ((bad > 0)); then
        grep -av '^ok [0-9]' "$log"
        echo "FAIL ${test#*tests/} (exit $status)"
    else
        echo "ok   ${test#*tests/} ($good, $SECONDS s)"
    fi >"$log.verdict"
    flock "$1" cat "$log.verdict"
    echo "$good $bad" >>"$1/counts"
}
export -f run_one

touch "$folder/counts"
printf '%s\0' "$@" | xargs -0 -n 1 -P "${TEST_JOBS:-$(nproc)}" bash -c 'run_one "$@"' - "$folder"
awk -v expected=$# '
    { passed += $1; failed += $2 }
    END {
        failed += expected > NR ? expected - NR : 0
        printf "%d passed, %d failed\n", passed, failed
        exit failed > 0 || passed == 0
    }' "$folder/counts"
