#!/usr/bin/env bash
# Five minutes at 10,000 requests a second: the last minute is to be as punctual as the first.
# shellcheck source=tests/support/bench.sh
source "$(dirname "$0")/../../support/bench.sh"
# shellcheck source=tests/support/punctuality.sh
source "$ROOT/tests/support/punctuality.sh"

ts-replay --rate 10000 --loader null --duration 5m >results.csv 2>/dev/null
ended_us=${EPOCHREALTIME/./}

heading 'Start delay over five minutes at 10,000 requests a second, through named pipes'
delay_table Minute
for minute in 0 1 2 3 4; do
    delay_row $((minute + 1)) results.csv "int((NR - 2) / 600000) == $minute"
done
first_us=$(sed -n 2p results.csv | cut -d , -f 18) last_us=$(tail -n 1 results.csv | cut -d , -f 18)
printf '\nThe last request was due %s us after the first, of 299999900 planned. By the wall clock,' \
    $((last_us - first_us))
printf ' ts-replay had ended %s ms after that.\n' "$(divide $((ended_us - last_us)) 1000 1)"
