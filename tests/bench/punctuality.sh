#!/usr/bin/env bash
# How late requests start at 10,000 a second, and a real queue beside its simulation and the theory.
# shellcheck source=tests/support/bench.sh
source "$(dirname "$0")/../support/bench.sh"
# shellcheck source=tests/support/punctuality.sh
source "$ROOT/tests/support/punctuality.sh"

heading 'Start delay at 10,000 requests a second, with exponential gaps and 5 ms of service'
delay_table Channel
for channel in fifo 'fifo --spin' shm socket local; do
    # shellcheck disable=SC2086
    ts-replay --rate 10000 --distribution exponential --service 5ms --duration 3s \
        --channel $channel >results.csv 2>/dev/null
    delay_row "$channel" results.csv
done

queue='--distribution exponential --service exponential:10ms --dispatch first-free -n 10 -c 1 --rate 800'

# response_row NAME OPTIONS
response_row() {
    local figures
    # shellcheck disable=SC2086
    read -ra figures < <(ts-replay $queue $2 2>/dev/null | ts-reduce | ts-report --format json |
        jq -r '.all | [.requests, .mean, .percentiles["50", "99"]] | @tsv')
    row "$1" "${figures[@]}"
}

heading 'Ten servers, 800 requests a second and 10 ms of service (M/M/10)'
table Run Requests 'Mean, ms' 'Median, ms' 'p99, ms'
response_row 'real, 10 s' '--duration 10s'
response_row 'the same, simulated' '--duration 10s --simulate'
response_row 'simulated at length' '--requests 10000000 --simulate'
row 'Erlang C' '' 12.046 '' ''
