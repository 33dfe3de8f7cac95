#!/usr/bin/env bash
# ts-replay's own cost, with the null loader and a row written for each request: each channel beside
# fio on the same log, and each dispatcher.
# shellcheck source=tests/support/bench.sh
source "$(dirname "$0")/../support/bench.sh"

LINES_IN_LOG=3000000

iolog() {
    awk -v count="$1" 'BEGIN {
        print "fio version 2 iolog\ndisk add\ndisk open"
        for (i = 0; i < count; i++)
            printf "disk %s %.0f 4096\n", rand() < 0.7 ? "read" : "write", int(rand() * 262144) * 4096
        print "disk close"
    }'
}
ln -s "$(cached main.iolog iolog "$LINES_IN_LOG")" main.iolog

replay='ts-replay main.iolog --loader null --speed max'
fio_name="$(fio --version), null engine, latency log"
# Of its three logs, only the one with each request's whole time.
fio='fio --name=replay --ioengine=null --read_iolog=main.iolog --write_lat_log=fio \
    --disable_slat=1 --disable_clat=1'

# assert_all_replayed NAME...
assert_all_replayed() {
    local name
    for name in "$@"; do
        (($(grep -c ',true,' "$(output_of "$name")") == LINES_IN_LOG)) || fail "$name lost rows"
        rm "$(output_of "$name")"
    done
}

heading 'Replaying a fio log of 3 million lines with the null loader'
compare Channel fifo "$replay" shm "$replay --channel shm" \
    'socket, Unix' "$replay --channel socket" 'socket, TCP' "$replay --socket tcp" \
    local "$replay --channel local" 'remote, on this host' "$replay --remote env" \
    "$fio_name" "$fio"
assert_all_replayed fifo shm 'socket, Unix' 'socket, TCP' local 'remote, on this host'
(($(wc -l <fio_lat.1.log) == LINES_IN_LOG)) || fail 'fio did not log every request'

iolog 100 >small.iolog
small=${replay/main/small}
compare 'Channel, 100 lines' fifo "$small" shm "$small --channel shm" \
    'socket, Unix' "$small --channel socket" 'socket, TCP' "$small --socket tcp" \
    local "$small --channel local" 'remote, on this host' "$small --remote env" \
    "$fio_name" "${fio/main/small}"

policies=(round-robin random fill-up user trace first-free) racers=()
for policy in "${policies[@]}"; do racers+=("$policy" "$replay -n 2 --dispatch $policy"); done
compare 'Dispatcher, onto two loaders' "${racers[@]}"
assert_all_replayed "${policies[@]}"
