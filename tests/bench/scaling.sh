#!/usr/bin/env bash
# How ts-reduce | ts-report scales: down to a few rows, up by ten times, and over two cores.
# shellcheck source=tests/support/bench.sh
source "$(dirname "$0")/../support/bench.sh"

# tenfold CASE SMALL LARGE [OPTION]...: SMALL and LARGE are options of generate-jtl.
tenfold() {
    local small large
    read -ra small <<<"$2"
    read -ra large <<<"$3"
    race small "ts-reduce ${*:4} $(generated small.jtl --rows 500000 "${small[@]}") | ts-report" \
        large "ts-reduce ${*:4} $(generated large.jtl --rows 5000000 "${large[@]}") | ts-report"
    row "$1" "$(time_of small)" "$(time_of large)" "$(divide "${BEST_US[large]}" "${BEST_US[small]}" 1)" \
        "$(memory_of small)" "$(memory_of large)"
}

# on_two_cores CASE FILE...
on_two_cores() {
    duel "$1" "ts-reduce -j2 ${*:2}" 'one thread' "ts-reduce -j1 ${*:2}"
}

heading 'How ts-reduce | ts-report scales'
duels 'Small input'
tiny=$(generated tiny.jtl --rows 400)
BENCH_ROUNDS=20 duel '400 rows' "ts-reduce $tiny | ts-report" 'cat | wc -l' "cat $tiny | wc -l"

table 'From 500,000 rows to 5 million' Small Large 'Large / small' 'Memory, small' 'Memory, large'
messy='--labels 400 --long-tails --multiline 10'
tenfold 'In the same hour' '' ''
tenfold 'In a run ten times as long' '--duration 6m' ''
tenfold '400 labels, long tails' "$messy --duration 6m" "$messy"
tenfold '2,000 labels, then 20,000' '--labels 2000' '--labels 20000'
tenfold '1 s windows' '--duration 144m' '--duration 1d' -i 1s
tenfold Microseconds '--microseconds --duration 6m' --microseconds

duels 'Two threads'
on_two_cores 'A plain file of 5 million rows' "$(generated large.jtl --rows 5000000)"
on_two_cores 'One of 10 million' "$(generated main.jtl)"
gzipped=()
for seed in {1..8}; do
    gzipped+=("$(cached "$seed.gz" gzip -c "$(generated "$seed.jtl" --rows 500000 --seed "$seed")")")
done
on_two_cores '8 gzip files' "${gzipped[@]}"
