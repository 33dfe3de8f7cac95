# shellcheck shell=bash
# What the benchmarks of ts-replay's timing share, on top of bench.sh.

# delays_of FILE [AWK_CONDITION]: prints the least, median, 99th percentile and most of waitUs.
delays_of() {
    awk -F , "NR > 1 && (${2:-1}) { print \$20 }" "$1" | sort -n | awk '{ delay[NR] = $1 } END {
        print delay[1], delay[int((NR + 1) / 2)], delay[int((NR * 99 + 99) / 100)], delay[NR]
    }'
}

delay_table() {
    table "$1" 'Least, us' 'Median, us' 'p99, us' 'Most, us'
}

# delay_row NAME FILE [AWK_CONDITION]
delay_row() {
    local figures
    read -ra figures < <(delays_of "${@:2}")
    row "$1" "${figures[@]}"
}
