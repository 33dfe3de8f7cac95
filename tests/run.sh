#!/usr/bin/env bash
# Runs the test programs and scripts that it is given, shows the output of those that fail, and
# adds up their cases. Both kinds report in the Test Anything Protocol.
set -u

export PATH="$BUILD/bin:$BUILD/tests/tools:$PATH" CMOCKA_MESSAGE_OUTPUT=TAP
log=$(mktemp)
trap 'rm -f "$log"' EXIT
passed=0 failed=0

for test in "$@"; do
    timeout --kill-after=10 "${TEST_TIMEOUT:-300}" "$test" >"$log" 2>&1 </dev/null
    status=$?
    good=$(grep -ac '^ok [0-9]' "$log")
    bad=$(grep -ac '^not ok [0-9]' "$log")
    # A crash, or a file with no case in it, must not pass for want of a failing line.
    if ((bad == 0 && (status != 0 || good == 0))); then bad=1; fi
    if ((bad > 0)); then
        grep -av '^ok [0-9]' "$log"
        echo "FAIL ${test#*tests/} (exit $status)"
    else
        echo "ok   ${test#*tests/} ($good)"
    fi
    passed=$((passed + good)) failed=$((failed + bad))
done

echo "$passed passed, $failed failed"
((failed == 0 && passed > 0))
