#!/usr/bin/env bash
# Merging loses nothing: any way of getting to a summary gives the same bytes.
# shellcheck source=tests/support/results.sh
source "$(dirname "$0")/../../support/results.sh"

# Workers that overlap in part, with some labels of their own and times of both resolutions.
make_workers() {
    local seed=$1
    generate-jtl -n 3000 -d 4m -l 7 --errors 10 --seed "$seed" --host alpha >a.jtl
    generate-jtl -n 2000 -d 6m -l 12 --long-tails --seed $((seed + 100)) --start $((ORIGIN_S + 37 * seed)) >b.jtl
    generate-jtl -n 1000 -d 3m -l 3 --microseconds --multiline 20 --seed $((seed + 200)) -t 9 >c.jtl
    for name in a b c; do ts-reduce -i 10s "$name.jtl" >"$name.tsh"; done
}

test_merging_is_commutative_and_associative() {
    for seed in 1 2 3; do
        make_workers "$seed"
        ts-merge a.tsh b.tsh c.tsh >whole.tsh
        ts-merge c.tsh a.tsh b.tsh | cmp - whole.tsh
        ts-merge b.tsh c.tsh a.tsh | cmp - whole.tsh
        ts-merge a.tsh b.tsh | ts-merge - c.tsh | cmp - whole.tsh
        ts-merge a.tsh <(ts-merge c.tsh b.tsh) | cmp - whole.tsh
        ts-merge whole.tsh | cmp - whole.tsh
    done
}

test_merging_equals_reducing_together() {
    for seed in 4 5; do
        make_workers "$seed"
        ts-reduce -i 10s a.jtl b.jtl c.jtl | cmp - <(ts-merge a.tsh b.tsh c.tsh)
    done
}

test_coarsening_equals_reducing_at_the_longer_window() {
    make_workers 6
    for interval in 20s 70s 1h; do
        ts-reduce -i "$interval" a.jtl b.jtl c.jtl | cmp - <(ts-merge -i "$interval" a.tsh b.tsh c.tsh)
    done
    ts-reduce -i 30s a.jtl b.jtl | cmp - <(ts-reduce -i 30s b.jtl | ts-merge a.tsh -)
}

test_pieces_of_one_log_equal_the_whole() {
    make_workers 7
    for name in a b; do
        for cut in 2 777 1999; do
            head -n "$cut" "$name.jtl" | ts-reduce -i 10s >first.tsh
            sed "2,${cut}d" "$name.jtl" | ts-reduce -i 5s >second.tsh
            ts-merge --same-worker second.tsh first.tsh | cmp - "$name.tsh"
        done
    done
}

test_more_failure_messages_than_are_kept_merge_exactly() {
    for part in 0 1 2; do
        awk -v part="$part" 'BEGIN {
            print "timeStamp,elapsed,label,responseCode,responseMessage,success"
            for (i = part * 300; i < part * 300 + 900; i++)
                printf "1700002800000,5,page,500,no %c%c%c,false\n", 103 + i % 20, 103 + i / 20 % 20, 103 + i / 400
        }' >"$part.jtl"
        ts-reduce "$part.jtl" >"$part.tsh"
    done
    ts-reduce 0.jtl 1.jtl 2.jtl >whole.tsh
    ts-merge 2.tsh 0.tsh | ts-merge 1.tsh - | cmp - whole.tsh
    assert_equal '[1025,2700]' "$(figures '.errors | [length, (map(.count) | add)]' --errors whole.tsh)"
}

test_concatenated_summaries_merge() {
    make_workers 8
    ts-merge a.tsh b.tsh c.tsh >whole.tsh
    cat a.tsh b.tsh c.tsh | ts-merge | cmp - whole.tsh
    cat a.tsh b.tsh >two.tsh
    ts-merge two.tsh c.tsh | cmp - whole.tsh
    ts-merge - c.tsh <two.tsh | cmp - whole.tsh
    ts-merge <(cat two.tsh) <(cat c.tsh) | cmp - whole.tsh
}

test_many_inputs_merge_whatever_the_cores_and_the_open_file_limit() {
    make_workers 9
    local inputs=() raw=()
    for _ in {1..50}; do inputs+=(a.tsh b.tsh c.tsh) raw+=(a.jtl b.jtl c.jtl); done
    ts-reduce -i 10s "${raw[@]}" >whole.tsh
    for jobs in 1 2 5; do ts-merge -j "$jobs" "${inputs[@]}" | cmp - whole.tsh; done
    (ulimit -n 12 && ts-merge "${inputs[@]}") | cmp - whole.tsh
    cat "${inputs[@]}" | (ulimit -n 12 && ts-merge) | cmp - whole.tsh
}

# That file must never change: it stands for the summaries that users have kept.
test_the_frozen_summary_of_version_1_reads_and_is_written_the_same() {
    local frozen=$TESTDATA/version-1.tsh
    ts-merge "$frozen" | cmp - "$frozen"
    assert_equal '[["Größe",3,3,null],["batch",20,0,null],["checkout",2,0,900],["login",60,1,0.437]]' \
        "$(figures '[.labels[] | [.["label", "requests", "errors", "min"]]]' "$frozen")"
    assert_equal '[83,6,3,1,35,0.058]' \
        "$(figures '[.summary["samples", "threads", "workers", "skipped_rows", "runtime_s"], .start_delay.max]' "$frozen")"
}

run_tests "$@"
