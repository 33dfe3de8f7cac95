#!/usr/bin/env bash
# The file loader, on files.
# shellcheck disable=SC2016
# shellcheck source=tests/support/replay.sh
source "$(dirname "$0")/../../support/replay.sh"

# block_trace 'OP,OFFSET,LENGTH'...
block_trace() {
    echo time_ms,op,offset,length
    printf '0,%s\n' "$@"
}

# calls_on FILE COMMAND...: runs it, and prints the I/O that it did on that file. A read from the
# page cache is shown like any other.
calls_on() {
    # LeakSanitizer cannot work under strace.
    ASAN_OPTIONS=detect_leaks=0 strace -f -qq -s 0 -o calls -P "$PWD/$1" -e signal=none \
        -e trace=pread64,preadv2,pwrite64,fsync,fdatasync,fallocate "${@:2}" >results.csv 2>stderr
    sed -E 's/^[0-9]+ +//; s/\([0-9]+(, ""(\.\.\.)?)?//; s/\) +=/ =/; /RWF_NOWAIT = -1/d
        s/^preadv2, .*, 1, ([0-9]+), RWF_NOWAIT = ([0-9]+)/pread64, \2, \1 = \2/' calls
}

test_a_log_of_fio_replays_the_same_calls() {
    head -c 4M /dev/zero | tee recorded >target
    calls_on recorded fio --name=job --filename=recorded --ioengine=psync --rw=randrw \
        --bsrange=512-64k --number_ios=200 --fsync=25 --fdatasync=40 --write_iolog=job.log >expected
    (($(grep -c pwrite expected) > 10 && $(grep -c pread expected) > 10))
    grep -q fdatasync expected
    cp recorded before
    calls_on target ts-replay job.log --target target --allow-writes -n 1 -c 1 | diff expected -
    assert_balanced results.csv stderr
    assert_equal 0 "$(counted stderr failed)"
    cmp recorded before
}

test_many_slots_do_all_of_it() {
    head -c 1M /dev/zero >target
    awk 'BEGIN { print "time_ms,op,offset,length"
        for (i = 0; i < 2048; i++) print "0,write," i * 512 ",512\n0,read," i * 512 ",100" }' >trace.csv
    assert_exit 0 ts-replay trace.csv --target target --allow-writes -n 2 -c 16
    assert_equal '204800 1048576' \
        "$(rows_of stdout '{ got += $bytes; put += $sentBytes } END { print got, put }')"
    assert_equal 0 "$(od -An -v -tx8 target | grep -c ' 0000000000000000' || true)"
}

test_nothing_is_written_unless_asked() {
    head -c 64K /dev/urandom | tee before >target
    block_trace read,0,512 write,0,512 trim,0,4096 >trace.csv
    assert_equal 'pread64, 512, 0 = 512' "$(calls_on target ts-replay trace.csv --target target)"
    assert_equal 2 "$(counted stderr filtered)"
    cmp before target
}

test_a_trim_zeroes_only_its_range() {
    head -c 64K /dev/urandom | tee before >target
    block_trace trim,4096,8192 | ts-replay --target target --allow-writes >results.csv
    cmp target <(head -c 4096 before && head -c 8192 /dev/zero && tail -c +12289 before)
}

test_the_target_never_grows() {
    head -c 64K /dev/zero >target
    block_trace write,65535,1 write,65535,2 read,65536,1 write,9223372036854775807,1 \
        read,0,4000000000 >trace.csv
    assert_exit 0 ts-replay trace.csv --target target --allow-writes -n 1 -c 1
    assert_equal 'true false false false false' "$(column_of stdout success)"
    assert_contains stdout 'see --wrap'
    assert_equal 65536 "$(stat -c %s target)"
}

test_wrap_and_align_move_requests() {
    head -c 64K /dev/zero >target
    block_trace read,65636,10 read,65530,10 >trace.csv
    assert_equal $'pread64, 10, 100 = 10\npread64, 10, 65526 = 10' \
        "$(calls_on target ts-replay trace.csv --target target --wrap -n 1 -c 1)"
    assert_equal $'pread64, 4096, 0 = 4096\npread64, 4096, 61440 = 4096' \
        "$(calls_on target ts-replay trace.csv --target target --wrap --align 4K -n 1 -c 1)"
}

test_a_long_request_takes_several_calls() {
    truncate -s 20M target
    block_trace read,1,20000000 write,1,20000000 >trace.csv
    calls_on target ts-replay trace.csv --target target --allow-writes -n 1 -c 1 >seen
    assert_equal '8388608 8388608 3222784 8388608 8388608 3222784' \
        "$(awk '{ print $NF }' seen | paste -sd ' ')"
    assert_equal '20000000 0' "$(column_of results.csv bytes)"
}

test_direct_aligns_by_itself_and_leaves_the_cache_cold() {
    if ! dd if=/dev/zero of=target bs=1M count=1 oflag=direct 2>/dev/null ||
        (($(fincore -nbo RES target) > 0)); then
        echo 'This file system has no direct I/O.'
        return
    fi
    block_trace read,12345,1000 write,777,5000 >trace.csv
    assert_exit 0 ts-replay trace.csv --target target --direct --allow-writes
    assert_equal '2 0' "$(counted stderr 'done') $(($(fincore -nbo RES target)))"
    assert_exit 2 ts-replay trace.csv --target target --direct --align 100
    assert_contains stderr 'must be a multiple of'
}

test_reads_that_miss_the_cache_are_whole() {
    dd if=/dev/urandom of=target bs=1M count=8 conv=fsync status=none
    dd if=target iflag=nocache count=0 status=none
    block_trace read,{0..8000000..20000},20000 >trace.csv
    assert_exit 0 ts-replay trace.csv --target target -n 1 -c 4
    assert_equal '401 true 20000' "$(rows_of stdout '{ print $success, $bytes }' | uniq -c | xargs)"
}

test_generated_requests_read_random_blocks() {
    head -c 1M /dev/zero >target
    calls_on target ts-replay --target target --rate 1000 --distribution fixed --duration 100ms \
        -n 1 -c 1 >seen
    assert_equal 100 "$(awk -F '[ ,]+' '$1 == "pread64" && $3 % 4096 == 0 && $5 == 4096' seen | wc -l)"
    (($(sort -u seen | wc -l) > 50))
}

test_a_file_that_shrinks_fails_its_reads() {
    head -c 1M /dev/zero >target
    start_replay --target target --rate 200 --duration 5m
    truncate -s 0 target
    await grep -q ,ENODATA, results.csv
    kill -INT -- "-$MAIN"
    assert_ends 130
    assert_balanced results.csv stderr
}

test_a_write_that_fails_names_the_cause() {
    truncate -s 2M target
    block_trace write,1500000,512 >trace.csv
    (ulimit -f 1024 && assert_exit 0 ts-replay trace.csv --target target --allow-writes)
    assert_contains stdout 'File too large'
    assert_equal EFBIG "$(column_of stdout responseCode)"
}

test_unfit_targets_are_refused() {
    block_trace write,0,512 read,0,512 >trace.csv
    mkfifo pipe
    touch empty
    refused() {
        assert_exit "$1" ts-replay trace.csv --allow-writes "${@:3}"
        assert_contains stderr "$2"
    }
    refused 1 'missing: no such file' --target missing
    [[ ! -e missing ]]
    refused 1 'empty is empty' --target empty
    refused 1 'regular file or a block device' --target pipe
    refused 1 'regular file or a block device' --target .
    refused 2 'needs a file' --direct
    refused 1 'smaller than one aligned block' --target trace.csv --align 4K
}

test_a_path_in_a_trace_is_not_opened() {
    echo data | tee target >named
    printf 'time_ms,method,path\n0,GET,%s\n' "$PWD/named" >trace.csv
    assert_equal '' "$(calls_on named ts-replay trace.csv --target target)"
    assert_contains results.csv 'it is no block request'
}

run_tests "$@"
