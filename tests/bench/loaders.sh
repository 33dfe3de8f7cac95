#!/usr/bin/env bash
# The file, sleep, busy and exec loaders, each beside a peer or its limit, with a row per request.
# shellcheck source=tests/support/bench.sh
source "$(dirname "$0")/../support/bench.sh"

# iolog COUNT PERCENT_OF_READS: random blocks of 4 KB in 256 MB.
iolog() {
    awk -v count="$1" -v reads="$2" 'BEGIN {
        print "fio version 2 iolog\ndisk add\ndisk open"
        for (i = 0; i < count; i++)
            printf "disk %s %d 4096\n", rand() < reads / 100 ? "read" : "write", int(rand() * 65536) * 4096
        print "disk close"
    }'
}

# trace COUNT SERVICE_MS
trace() {
    awk -v count="$1" -v service="$2" 'BEGIN {
        print "time_ms,service_ms,body"
        for (i = 0; i < count; i++) print "0," service ",SELECT " i
    }'
}

# checked_duel COUNT CASE COMMAND PEER COMMAND
checked_duel() {
    duel "${@:2}"
    (($(grep -c ,true, "$(output_of "$2")") == $1)) || fail "$2: not every request succeeded"
}

fio='fio --name=replay --read_iolog=job.iolog --write_lat_log=fio --disable_slat=1 \
    --disable_clat=1 --invalidate=0'

# against_fio CASE COUNT PERCENT_OF_READS OUR_OPTIONS ENGINE ITS_OPTIONS
against_fio() {
    iolog "$2" "$3" >job.iolog
    checked_duel "$2" "$1" "ts-replay job.iolog --target disk --allow-writes -n 1 --speed max $4" \
        "fio, $5" "$fio --ioengine=$5 ${6:-}"
}

heading 'The file, sleep, busy and exec loaders'
head -c 256M /dev/urandom >disk
sync disk
duels "File loader, 4 KB blocks, beside $(fio --version) with a latency log"
against_fio '100 cached reads' 100 100 '' psync
against_fio '500,000 cached reads' 500000 100 '' psync
against_fio '500,000 cached reads, one slot' 500000 100 '-c 1' psync
against_fio '200,000 cached reads and writes' 200000 70 '' psync
sync disk
uncache='dd if=disk iflag=nocache count=0 status=none'
iolog 20000 100 >job.iolog
checked_duel 20000 '20,000 reads from a cold cache, one slot' \
    "$uncache; ts-replay job.iolog --target disk -n 1 --speed max -c 1" \
    'fio, psync' "$uncache; $fio --ioengine=psync --fadvise_hint=0"
against_fio '10,000 direct reads, one slot' 10000 100 '--direct -c 1' psync --direct=1
against_fio '50,000 direct reads, 32 slots' 50000 100 '--direct -c 32' libaio \
    '--direct=1 --iodepth=32'

duels 'Sleep loader, 256 slots'
trace 25600 10 >naps.csv
checked_duel 25600 '25,600 requests of 10 ms' 'ts-replay naps.csv --speed max -n 1' \
    'their sum over the slots' 'sleep 1'

duels 'Busy loader, one slot'
trace 1000 1 >long.csv
trace 50000 0.02 >short.csv
busy='--loader busy --speed max -n 1 -c 1'
checked_duel 1000 '1,000 requests of 1 ms' "ts-replay long.csv $busy" 'their sum' 'sleep 1'
checked_duel 50000 '50,000 requests of 20 us' "ts-replay short.csv $busy" 'their sum' 'sleep 1'

duels 'Exec loader, beside the program reading all lines from a file'
trace 100000 0 >queries.csv
ts-replay queries.csv --speed max -n 1 -c 1 --command 'tee lines | succeed' >/dev/null 2>&1
touch empty.db
example=$ROOT/docs/examples/sqlite_worker.py
exec='ts-replay queries.csv --speed max -n 1'
checked_duel 100000 '100,000 requests, no work' "$exec --command succeed" alone 'succeed <lines'
checked_duel 100000 '100,000 requests, no work, one slot' "$exec -c 1 --command succeed" \
    alone 'succeed <lines'
checked_duel 100000 '100,000 queries, the SQLite example, four slots' \
    "$exec -c 4 --command $example --target empty.db" \
    alone "TS_REPLAY_TARGET=empty.db TS_REPLAY_ALLOW_WRITES=0 $example <lines"

trace 100 0 >few.csv
few='ts-replay few.csv --speed max -n 1'
compare 'A run of 100 requests' null "$few --loader null" sleep "$few" busy "$few --loader busy" \
    file "$few --target disk" 'exec, 16 slots' "$few --command succeed"
