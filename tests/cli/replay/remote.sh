#!/usr/bin/env bash
# Remote loaders, through a real sshd on loopback and through launchers that misbehave.
# shellcheck disable=SC2016
# shellcheck source=tests/support/replay.sh
source "$(dirname "$0")/../../support/replay.sh"
# shellcheck source=tests/support/sshd.sh
source "$ROOT/tests/support/sshd.sh"

KEYS=$(mktemp -d)
trap 'kill "$SSHD_PID"; rm -rf "$KEYS"' EXIT
start_sshd "$KEYS" || exit 1

ENDLESS=(--rate 500 --service 20ms --duration 5m -n 2)

# start_remote OPTION...: sets HOST to the far side's process, and LOADERS to its children.
start_remote() {
    printf '#!/bin/sh\necho $$ >%q\nexec "$@"\n' "$PWD/host.pid" >note-pid
    chmod +x note-pid
    start_replay "${ENDLESS[@]}" --remote "$SSH $PWD/note-pid" "$@"
    HOST=$(<host.pid)
    mapfile -t LOADERS < <(pgrep -P "$HOST")
    assert_equal 2 "${#LOADERS[@]}"
}

assert_lost() {
    assert_ends 1
    assert_contains stderr "$1"
    assert_balanced results.csv stderr
    assert_equal '' "$(rows_of results.csv '$last')"
    (($(counted stderr failed) > 0))
}

test_two_hosts_make_one_stream() {
    local policy
    numbered_trace 2000 0.05 1 >trace.csv
    for policy in round-robin user first-free; do
        ts-replay trace.csv --remote "$SSH" --remote "$SSH" -n 2 --dispatch "$policy" \
            >results.csv 2>stderr
        assert_each_once results.csv 2000
        assert_balanced results.csv stderr
        assert_equal '0 1 2 3' "$(rows_of results.csv '{ print $loader }' | sort -u | xargs)"
    done
}

test_a_host_has_any_channel_and_takes_large_records() {
    local channel
    { echo time_ms,label,body && echo "0,r1,$(head -c 3000000 /dev/zero | tr '\0' x)"; } >trace.csv
    for channel in shm local 'socket --listen 127.0.0.1'; do
        # shellcheck disable=SC2086
        ts-replay trace.csv --remote "$SSH" --channel $channel >results.csv
        assert_each_once results.csv 1
    done
}

test_another_clock_is_corrected_for() {
    local launcher='unshare --user --map-root-user --time --monotonic 86400 --fork'
    if ! $launcher true; then return 0; fi # no time namespaces here
    numbered_trace 20 10 1 | timeout 60 ts-replay --remote "$launcher" >results.csv
    assert_each_once results.csv 20
    assert_equal '' "$(rows_of results.csv '$elapsed > 60000')"
    # Nothing can have ended in the future.
    assert_equal '' "$(rows_of results.csv "\$dueUs + \$elapsedUs > ${EPOCHREALTIME/./}")"
}

test_a_cut_link_fails_its_requests() {
    start_remote
    kill -KILL "${CHILDREN[0]}"
    assert_lost "': the link was cut (signal 9"
    await are_gone "$HOST" "${LOADERS[@]}"
}

test_a_hung_host_is_given_up() {
    start_remote --link-timeout 2s
    kill -STOP "$HOST"
    assert_lost "': no answer for 2s"
    kill -CONT "$HOST"
    await are_gone "$HOST" "${LOADERS[@]}" "${CHILDREN[@]}"
}

test_the_death_of_a_remote_loader_is_reported() {
    start_remote
    kill -KILL "${LOADERS[1]}"
    assert_lost "': loader 1: it died"
    await are_gone "$HOST" "${LOADERS[@]}"
}

test_ctrl_c_spares_the_link() {
    start_remote -c 100000
    kill -INT -- "-$MAIN"
    assert_ends 130
    assert_equal "$(counted stderr read)" "$(counted stderr 'done')"
}

test_nothing_remote_outlives_the_main_process() {
    start_remote
    kill -KILL "$MAIN"
    assert_ends 137
    await are_gone "$HOST" "${LOADERS[@]}" "${CHILDREN[@]}"
}

# launcher NAME SCRIPT
launcher() {
    printf '#!/bin/sh\n%s\n' "$2" >"$1"
    chmod +x "$1"
}

test_a_banner_is_passed_over() {
    launcher chatty 'printf "Welcome\nto this host"; exec "$@"'
    numbered_trace 3 0 0 | ts-replay --remote ./chatty --remote-program ts-replay >results.csv
    assert_each_once results.csv 3
}

test_a_start_that_goes_wrong_is_explained() {
    local script words
    while IFS='|' read -r script words; do
        launcher odd "$script"
        assert_exit 1 ts-replay --rate 1 --remote ./odd --link-timeout 1s -o results.csv
        assert_contains stderr "remote './odd': $words"
        [[ ! -e results.csv ]]
    done <<END
echo 'no such pod'; exit 3|it ended without starting ts-replay (exit status 3); it printed 'no such pod'
echo 'ts-replay serving, version 9.9/9'; exec cat >/dev/null|its ts-replay is version 9.9/9
exec sleep 100|no answer for 2s
ts-replay --serve </dev/null; echo 'not a frame at all'; exec cat >/dev/null|what it sent is damaged
END
}

run_tests "$@"
