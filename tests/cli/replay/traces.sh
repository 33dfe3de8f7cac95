#!/usr/bin/env bash
# Traces through the command line: several files, containers, pipes and --dry-run.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../../support/cli.sh"

# log_line SECOND PATH [METHOD]
log_line() {
    printf 'c - - [10/Oct/2023:13:%02d:%02d +0000] "%s %s HTTP/1.1" 200 5\n' \
        $(($1 / 60)) $(($1 % 60)) "${3:-GET}" "$2"
}

# schedule ARGUMENT...: a line of "ms label" for each request, in the order in which they are due.
schedule() {
    ts-replay --simulate --start-at 1700000000 --service 1us -n 1 "$@" 2>stderr |
        awk -F , 'NR > 1 { print $1 - 1700000000000, $3 }'
}

test_files_and_members_merge_by_time() {
    mkdir logs
    { log_line 10 /a && log_line 12 /c; } >logs/one.log
    { log_line 10 /b && log_line 13 /d; } | gzip >logs/two.log.gz
    printf 'time_ms,label\n250,native\n' >logs/three.csv
    echo 'These are logs.' >logs/z.txt
    tar --sort=name -czf logs.tgz logs
    local expected=$'0 GET /a\n250 native\n500 GET /b\n2000 GET /c\n3000 GET /d'
    assert_equal "$expected" "$(schedule logs/one.log logs/two.log.gz - <logs/three.csv)"
    for container in logs logs.tgz; do
        assert_equal "$expected" "$(schedule $container)"
        assert_contains stderr 'logs/z.txt: passed over'
    done
    assert_equal "$expected" "$(schedule < <(cat logs.tgz))"
}

test_more_files_than_may_be_open() {
    mkdir logs
    for i in {1..100}; do
        { echo junk && log_line $((300 - 2 * i)) /a && log_line $((303 - 2 * i)) /b; } >"logs/$i.log"
    done
    ulimit -n 40
    assert_exit 0 ts-replay --dry-run --reorder 1 logs
    assert_contains stdout 'requests: 200'
    assert_contains stdout '100 malformed'
    assert_lacks stdout 'out of order'
}

test_long_traces_loop_from_files_and_from_pipes() {
    { echo time_ms && seq 0 99999; } >long.csv
    schedule --loop 3 long.csv | cut -d ' ' -f 1 | cmp - <(seq 0 299999)
    schedule --loop 3 < <(cat long.csv) | cut -d ' ' -f 1 | cmp - <(seq 0 299999)
    assert_equal 25 "$(schedule --loop forever --duration 25ms < <(head -n 11 long.csv) | wc -l)"
}

test_long_members_merge() {
    { echo time_ms && seq 0 2 199999; } >even.csv
    { echo time_ms && seq 1 2 199999; } >odd.csv
    tar -cf both.tar even.csv odd.csv
    schedule --reorder 1 both.tar | cut -d ' ' -f 1 | cmp - <(seq 0 199999)
    schedule --reorder 1 < <(cat both.tar) | cut -d ' ' -f 1 | cmp - <(seq 0 199999)
}

test_dry_run_describes_and_writes_nothing() {
    {
        log_line 0 /a && log_line 0 /a && log_line 1 /a && log_line 20 /pay POST
        log_line 21 /logo.png && echo junk
    } >access.log
    assert_exit 0 ts-replay --dry-run --speed 2 --exclude '[.]png$' -o results.jtl access.log
    assert_equal 'requests: 4
writes among them: 1 (a target gets these only with --allow-writes)
duration: 10.000 s
mean rate: 0.4/s
peak rate: 3/s
longest gap: 9.500 s
skipped: 2
  1 malformed
  1 filtered: by --include or --exclude' "$(cat stdout)"
    assert_contains stderr 'access.log:6: skipped'
    [[ ! -e results.jtl ]]
}

test_the_account_includes_what_was_skipped() {
    { log_line 0 /a && log_line 1 /b && echo junk && log_line 1200 /c; } >access.log
    schedule --exclude /b access.log >/dev/null
    assert_contains stderr 'read 4 = done 2 + failed 0 + dropped 0 + cancelled 0 + filtered 1 + malformed 1'
    assert_contains stderr 'a silence that lasts 20m; --max-gap'
}

test_raw_results_replay_as_their_trace() {
    ts-replay --simulate "$TESTDATA/shop.trace.csv" >raw.jtl
    assert_equal "$(schedule "$TESTDATA/shop.trace.csv" | sort)" "$(schedule raw.jtl | sort)"
}

test_a_log_that_fio_wrote() {
    fio --name=job --ioengine=null --size=1M --bs=4k --rw=randrw --write_iolog=io.log >/dev/null
    assert_exit 0 ts-replay --dry-run io.log
    assert_contains stdout 'requests: 256'
    assert_contains stdout "writes among them: $(grep -c ' write ' io.log) "
    assert_contains stdout 'skipped: 0'
}

test_wrong_input_is_refused_with_the_way_out() {
    assert_exit 1 ts-replay </dev/null
    assert_contains stderr 'standard input: nothing to replay'
    ts-replay --simulate "$TESTDATA/shop.trace.csv" | ts-reduce >run.tsh
    assert_exit 1 ts-replay run.tsh
    assert_contains stderr 'run: ts-report run.tsh'
    echo '{"log": {' >huge.har
    truncate -s 257M huge.har
    assert_exit 1 ts-replay huge.har
    assert_contains stderr 'the limit of 256 MB'
    gzip -c "$TESTDATA/shop.trace.csv" >short.gz
    truncate -s -100 short.gz
    assert_exit 1 ts-replay --dry-run short.gz
    assert_contains stderr '--salvage'
    assert_exit 2 ts-replay --shard 0/2 short.gz
    # shellcheck disable=SC2016
    assert_exit 2 ts-replay --log-format '$remote_addr $request' short.gz
    assert_contains stderr 'the format needs a time'
}

test_a_dry_run_says_when_it_describes_only_one_pass() {
    printf 'time_ms\n0\n1\n' >trace.csv
    assert_exit 0 ts-replay --dry-run trace.csv --rate 10 --requests 7
    assert_contains stdout 'for one pass'
    assert_exit 0 ts-replay --dry-run trace.csv --loop forever
    assert_contains stdout 'for one pass'
    assert_exit 0 ts-replay --dry-run trace.csv --loop 2
    assert_lacks stdout 'for one pass'
}

run_tests "$@"
