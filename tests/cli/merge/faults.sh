#!/usr/bin/env bash
# ts-merge and ts-report with damaged summaries, huge counts and Ctrl-C.
# shellcheck source=tests/support/results.sh
source "$(dirname "$0")/../../support/results.sh"

PROGRAMS=(ts-merge 'ts-report --intervals')

make_inputs() {
    mkdir out spool
    export TMPDIR=$PWD/spool
    generate-jtl -n 20000 -l 100 -d 5m | ts-reduce -i 5s >a.tsh
    echo old >out/result
}

assert_untouched() {
    assert_equal old "$(<out/result)"
    assert_equal out/result "$(find out spool -mindepth 1)"
}

# each STATUS WORDS ARGUMENT...: both programs end with that status, message and no output.
each() {
    for program in ts-merge ts-report; do
        assert_exit "$1" "$program" "${@:3}"
        assert_contains stderr "$2"
        [[ ! -s stdout ]] || fail "$program printed something"
    done
}

test_a_summary_cut_or_changed_anywhere_is_refused() {
    { rows 0 3 && rows 60 61 ok=false; } | summarise a.tsh
    local size offset byte
    size=$(stat -c %s a.tsh)
    for ((offset = 0; offset < size; offset += 47)); do
        head -c "$offset" a.tsh >cut.tsh
        each 1 cut.tsh cut.tsh
        byte=$(od -An -tu1 -j "$offset" -N 1 a.tsh)
        { cat cut.tsh && printf '%b' "\\0$(printf %o $((byte ^ 1)))" && tail -c +$((offset + 2)) a.tsh; } >changed.tsh
        each 1 changed.tsh changed.tsh
    done
}

test_one_bad_input_leaves_no_partial_total() {
    make_inputs
    head -c -1 a.tsh >cut.tsh
    for bad in cut.tsh missing.tsh out /dev/null; do
        assert_exit 1 ts-merge a.tsh "$bad" a.tsh
        assert_contains stderr "$bad"
        [[ ! -s stdout ]]
        each 1 "$bad" "$bad" -o out/result
    done
    cat a.tsh cut.tsh >both.tsh
    assert_exit 1 ts-merge both.tsh
    assert_exit 1 ts-merge <(cat cut.tsh) <(cat a.tsh)
    assert_untouched
}

test_input_for_another_stage_gets_the_command_that_works() {
    generate-jtl -n 10 >a.jtl
    each 1 'this is a JTL; run: ts-reduce a.jtl | ts-' a.jtl
    assert_exit 1 ts-report --intervals < <(cat a.jtl)
    assert_contains stderr 'this is a JTL'
}

# A full pipe holds the program while its input changes, far beyond what it can have read ahead.
test_a_file_that_changes_while_it_is_read() {
    generate-jtl -n 40000 -l 100 -d 5m | ts-reduce -i 1s >a.tsh
    for program in "${PROGRAMS[@]}"; do
        for size in 200000 +1000; do
            cp a.tsh changing.tsh
            assert_exit 1 bash -c "set -o pipefail
                $program changing.tsh | { head -c 1; truncate -s $size changing.tsh; cat; }"
            assert_contains stderr changing.tsh
        done
    done
}

test_a_declared_length_allocates_nothing() {
    local type
    # An array, a map, bytes and a string, each of 2^32 - 1 items.
    for type in '\xdd' '\xdf' '\xc6' '\xdb'; do
        printf '\x82\xa6format\xaetspipe-summary\xa7workers%b\xff\xff\xff\xff' "$type" >huge.tsh
        (
            if ! is_sanitized; then ulimit -v 200000; fi
            each 1 'cut off or damaged' huge.tsh
        )
    done
}

# many_labels EXPRESSION: a summary of 200 rows a second, whose labels awk makes from the row's number.
many_labels() {
    awk 'BEGIN {
        print "timeStamp,elapsed,label,success"
        for (row = 0; row < 300000; row++) printf "%.0f,7,%s,true\n", 1700002800000 + 5 * row, '"$1"'
    }' | ts-reduce -i 1s
}

# On one core, since each further thread takes address space for its stack.
in_little_memory() {
    if is_sanitized; then
        "$@"
    else
        on_one_core bash -c 'ulimit -v 60000 && exec "$@"' - "$@"
    fi
}

test_windows_without_a_selected_label_take_no_memory() {
    many_labels '(row % 299999 ? row % 200 : "rare")' >a.tsh
    assert_exit 0 in_little_memory ts-report --intervals --include rare --format json a.tsh
    assert_equal '[1,1]' "$(jq -c '[.intervals[].all.requests]' stdout)"
}

test_a_merge_forgets_labels_that_do_not_return() {
    many_labels row >a.tsh
    in_little_memory ts-merge a.tsh a.tsh >both.tsh
    assert_equal '[4,[["0",2],["299999",2]]]' \
        "$(figures '[.summary.samples, [.labels[] | [.["label"], .requests]]]' both.tsh --include '^(0|299999)$')"
}

test_sums_never_wrap() {
    rows 0 1 count=1000000000 ms=1000000000 | summarise a.tsh
    for _ in {1..24}; do ts-merge a.tsh a.tsh --same-worker -o a.tsh; done
    assert_exit 0 ts-report --wide a.tsh
    assert_contains stdout '| 16777216000000000 '
    assert_exit 1 ts-merge a.tsh a.tsh -o b.tsh
    assert_contains stderr 'does not fit in 64 bits'
    rows 60 61 count=1000000000 ms=1000000000 | summarise b.tsh
    for _ in {1..24}; do ts-merge b.tsh b.tsh --same-worker -o b.tsh; done
    ts-merge --same-worker a.tsh b.tsh >both.tsh
    assert_exit 1 ts-report both.tsh
    assert_contains stderr 'does not fit in 64 bits'
}

test_the_first_interrupt_lets_a_pipe_be_read_to_its_end() {
    make_inputs
    mkfifo pipe
    local pid status
    for program in "${PROGRAMS[@]}"; do
        # shellcheck disable=SC2086
        env --default-signal=INT $program <pipe >result &
        pid=$! status=0
        {
            head -c 200000 a.tsh # more than a pipe holds, so it has begun to read
            kill -INT "$pid"
            tail -c +200001 a.tsh
        } >pipe
        wait "$pid" || status=$?
        assert_equal 130 "$status"
        $program a.tsh | cmp - result
    done
}

test_an_interrupted_merge_of_files_ends_in_an_incomplete_summary() {
    make_inputs
    mkfifo pipe
    env --default-signal=INT ts-merge a.tsh a.tsh >pipe &
    local pid=$! status=0
    { head -c 1 && kill -INT "$pid" && cat; } <pipe >cut.tsh
    wait "$pid" || status=$?
    assert_equal 130 "$status"
    assert_equal '[true,true]' "$(figures '.summary | [.incomplete, .samples < 40000]' cut.tsh)"
}

run_tests "$@"
