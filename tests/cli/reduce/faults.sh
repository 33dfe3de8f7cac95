#!/usr/bin/env bash
# ts-reduce when the machine or the user gets in its way.
# shellcheck source=tests/support/reduce.sh
source "$(dirname "$0")/../../support/reduce.sh"

# Starts ts-reduce on a pipe that stays open as descriptor 3, and returns once it is reading.
start_on_pipe() {
    mkfifo pipe
    env --default-signal=INT ts-reduce "$@" <pipe >stdout 2>stderr &
    exec 3>pipe
    generate-jtl --rows 20000 >&3
}

assert_ends_with() {
    local status=0
    exec 3>&-
    wait $! || status=$?
    assert_equal "$1" $status
}

test_the_first_interrupt_still_gives_a_summary() {
    start_on_pipe
    kill -INT $!
    tail -n +2 "$SHOP" >&3
    assert_ends_with 130
    assert_equal '[20008,true]' "$(ts-report --format json stdout | jq -c '[.all.requests, .summary.incomplete]')"
}

test_the_old_output_survives_an_interrupt_or_a_kill() {
    local signal
    for signal in INT:130 KILL:137; do
        mkdir out && echo old >out/run.tsh
        start_on_pipe -o out/run.tsh
        kill "-${signal%:*}" $!
        assert_ends_with "${signal#*:}"
        assert_equal 'run.tsh old' "$(ls -A out) $(cat out/run.tsh)"
        rm -r out pipe
    done
}

test_the_old_output_survives_a_failure() {
    echo old >run.tsh
    assert_exit 1 ts-reduce "$SHOP" missing.jtl -o run.tsh
    generate-jtl --rows 20000 >big.jtl
    assert_exit 1 bash -c 'trap "" XFSZ; ulimit -f 4; exec ts-reduce big.jtl -o run.tsh'
    assert_contains stderr 'cannot write run.tsh'
    assert_equal old "$(cat run.tsh)"
    assert_exit 2 ts-reduce big.jtl -o big.jtl
}

test_an_output_that_is_a_link_stays_one() {
    ln -s run.tsh latest.tsh
    assert_exit 1 ts-reduce "$SHOP" -o latest.tsh
    assert_contains stderr 'link to a file that does not exist'
    echo old >run.tsh
    ts-reduce "$SHOP" -o latest.tsh
    assert_equal run.tsh "$(readlink latest.tsh)"
    ts-reduce "$SHOP" | cmp - run.tsh
}

test_a_full_disk() {
    assert_exit 1 ts-reduce "$SHOP" -o /dev/full
    assert_contains stderr 'No space left'
}

test_a_summary_is_not_written_to_a_terminal() {
    assert_exit 2 script -qec "ts-reduce '$SHOP'" /dev/null
    assert_contains stdout ts-report
}

test_spilling_changes_no_byte_and_leaves_no_file() {
    generate-jtl --rows 60000 --labels 50 --duration 10m >big.jtl
    mkdir spill
    ts-reduce -i 1s big.jtl >expected.tsh
    TMPDIR=spill ts-reduce -i 1s --memory 64K big.jtl | cmp - expected.tsh
    assert_equal '' "$(ls -A spill)"
    TMPDIR=missing assert_refused TMPDIR -i 1s --memory 64K big.jtl
}

test_spilling_many_labels_with_start_delays() {
    generate-jtl --rows 60000 --labels 3000 --duration 5m --microseconds >big.jtl
    ts-reduce -i 10s -j1 big.jtl >expected.tsh
    ts-reduce -i 10s -j3 --memory 1M big.jtl | cmp - expected.tsh
    assert_equal 60000 "$(ts-report --format json expected.tsh | jq .all.requests)"
}

test_more_files_than_may_be_open() {
    local i
    for i in {1..60}; do cp "$SHOP" "$i.jtl"; done
    assert_equal 480 "$(ulimit -n 20 && figure .all.requests -j4 ./*.jtl)"
}

test_a_file_that_grows_or_shrinks_is_read_or_refused() {
    generate-jtl --rows 200000 >whole.jtl
    local round status
    for round in 1 2 3 4 5 6; do
        cp whole.jtl changing.jtl
        ts-reduce -j1 changing.jtl >out.tsh 2>stderr &
        sleep "0.00$round"
        if ((round % 2)); then truncate -s 5000000 changing.jtl; else tail -n +2 "$SHOP" >>changing.jtl; fi
        status=0
        wait $! || status=$?
        if ((status)); then
            assert_contains stderr 'changing.jtl: the file shrank'
        else
            cmp -s out.tsh <(ts-reduce whole.jtl) || cmp out.tsh <(ts-reduce changing.jtl)
        fi
    done
}

run_tests "$@"
