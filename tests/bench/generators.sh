#!/usr/bin/env bash
# Each generator and dispatcher, simulated and on the null loader: the rate, how the time follows
# the number of requests, and the time of a run of ten.
# shellcheck source=tests/support/bench.sh
source "$(dirname "$0")/../support/bench.sh"

# scale_row NAME COUNT OPTIONS
scale_row() {
    local replay="ts-replay $3 --requests"
    race all "$replay $2" tenth "$replay $(($2 / 10))" ten "$replay 10"
    (($(grep -c ',true,' "$(output_of all)") == $2)) || fail "$1 lost rows"
    row "$1" "$(divide "$2" "${BEST_US[all]}" 1)" "$(memory_of all)" \
        "$(divide "${BEST_US[all]}" "${BEST_US[tenth]}" 1)" "$(time_of ten)"
}

scale_table() {
    table "$1" 'Million requests a second' 'Peak memory' 'Time / that of a tenth' 'Ten requests'
}

trace=$ROOT/testdata/shop.trace.csv
service='--service exponential:10ms'
users="--users 1000 --think exponential:200ms $service"
arrivals="--rate 800 --distribution exponential $service"

heading 'Generators and dispatchers'
scale_table 'Simulating 3 million requests'
scale_row 'iat, M/M/10' 3000000 "--simulate $arrivals --dispatch first-free -n 10 -c 1"
scale_row 'think, 1,000 users on 64 slots' 3000000 "--simulate $users -n 1 -c 64"
scale_row 'benchmark, 64 slots' 3000000 "--simulate --generator benchmark $service -n 1 -c 64"
scale_row 'trace, looped' 3000000 "--simulate $trace --loop forever -n 1"

scale_table 'A million requests on the null loader'
scale_row 'iat, faster than can be kept' 1000000 '--loader null --rate 100000000'
scale_row 'think, 1,000 users who do not' 1000000 '--loader null --users 1000'
scale_row benchmark 1000000 '--loader null --generator benchmark'
for policy in round-robin random fill-up user trace first-free; do
    scale_row "trace, $policy onto two loaders" 1000000 \
        "--loader null $trace --loop forever --speed max -n 2 --dispatch $policy"
done
