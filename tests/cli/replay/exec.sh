#!/usr/bin/env bash
# The exec loader, with programs that behave and programs that do not.
# shellcheck disable=SC2016,SC1003
# shellcheck source=tests/support/replay.sh
source "$(dirname "$0")/../../support/replay.sh"

AGREE='jq --unbuffered -c "{ok: true}"'

# Obeys each request's label, and notes its own process in the file "started".
write_puppet() {
    cat >puppet <<'END'
echo $$ >>started
while read -r line; do
    case $line in
    *'"label":"die"'*) exit 7 ;;
    *'"label":"hang"'*) sleep 600 & echo $! >>started && wait ;;
    *'"label":"chat"'*) echo 'debug: hello' ;;
    *'"label":"twice"'*) printf '{"ok": true}\n{"ok": true}\n' | cat ;;
    *'"label":"flood"'*) cat /dev/zero ;;
    *'"label":"nap"'*) sleep 0.1 && echo '{"ok": true}' ;;
    *) echo '{"ok": true}' ;;
    esac
done
END
}

labelled() {
    echo time_ms,label
    printf '0,%s\n' "$@"
}

all_started_are_gone() {
    local pids
    mapfile -t pids <started
    are_gone "${pids[@]}"
}

test_the_program_runs_once_for_each_slot() {
    write_puppet
    numbered_trace 500 0 0 >trace.csv
    assert_exit 0 ts-replay trace.csv --command 'sh puppet' -n 2 -c 3
    assert_each_once stdout 500
    assert_equal 6 "$(wc -l <started)"
    await all_started_are_gone
}

test_a_request_is_one_json_line_and_reaches_no_shell() {
    local text='$(touch hit); `touch hit` '\''"\'$'\n\té'
    printf 'time_ms,label,user,method,path,body,service_ms\n0,"%s","%s",GET,/a?b,"%s",1.5\n' \
        "${text//\"/\"\"}" "${text//\"/\"\"}" "${text//\"/\"\"}" >trace.csv
    assert_exit 0 ts-replay trace.csv --command "tee lines | $AGREE" -n 1 -c 1
    assert_equal 1 "$(wc -l <lines)"
    jq -e --arg text "$text" '. == {label: $text, user: $text, method: "GET", path: "/a?b",
        headers: [], body: $text, op: "", offset: 0, length: 0, status: 0, service_us: 1500}' lines
    [[ ! -e hit ]]
}

test_a_body_larger_than_a_pipe_arrives() {
    printf 'time_ms,body\n0,%03000000d\n0,a\n' 0 >trace.csv
    assert_exit 0 ts-replay trace.csv -n 1 -c 1 \
        --command 'jq --unbuffered -c "{ok: true, bytes: .body | length}"'
    assert_equal '3000000 1' "$(column_of stdout bytes)"
}

test_a_bad_turn_costs_one_request_and_a_restart() {
    write_puppet
    labelled a die b chat c twice d flood e >trace.csv
    assert_exit 0 ts-replay trace.csv --command 'sh puppet' -n 1 -c 1
    assert_equal '200 died 200 bad reply 200 bad reply 200 bad reply 200' \
        "$(column_of stdout responseCode)"
    assert_contains stdout 'exit status 7'
    assert_contains stdout 'debug: hello'
    assert_equal 5 "$(wc -l <started)"
}

test_a_timeout_kills_the_program_and_its_children() {
    write_puppet
    labelled hang hang >trace.csv
    assert_exit 0 ts-replay trace.csv --command 'sh puppet' -n 1 -c 1 --timeout 300ms
    assert_equal 'timeout timeout' "$(column_of stdout responseCode)"
    await all_started_are_gone
}

test_an_exit_between_requests_is_told() {
    labelled a >trace.csv
    start_replay trace.csv --rate 5 --distribution fixed --duration 5m -n 1 -c 1 \
        --command "head -n 1 | $AGREE"
    await grep -q 'ended between requests' stderr
    await awk '/,true,/ { good++ } END { exit good < 2 }' results.csv
    kill -INT -- "-$MAIN"
    assert_ends 130
}

test_its_start_is_in_no_request() {
    labelled a >trace.csv
    assert_exit 0 ts-replay trace.csv -n 1 -c 1 --command "sleep 0.3; date +%s%6N >ready; $AGREE"
    (($(column_of stdout dueUs) > $(<ready)))
}

test_it_may_clean_up_when_its_input_ends() {
    labelled a >trace.csv
    assert_exit 0 ts-replay trace.csv -n 1 -c 1 --command "$AGREE; echo bye >&2; sleep 600"
    assert_contains stderr bye
}

test_a_command_that_does_not_run_is_an_error() {
    labelled a >trace.csv
    assert_exit 1 ts-replay trace.csv --command ./missing -n 1
    assert_contains stderr 'ended before its first request (exit status 127)'
    assert_equal 1 "$(grep -c 'not found' stderr)"
    assert_exit 2 ts-replay trace.csv --loader exec
    assert_contains stderr 'needs a --command'
}

test_ctrl_c_lets_it_answer() {
    write_puppet
    labelled nap >trace.csv
    start_replay trace.csv --command 'sh puppet' --users 3 --think 0 --duration 5m -n 1 -c 3
    kill -INT -- "-$MAIN"
    assert_ends 130
    assert_balanced results.csv stderr
    assert_equal 0 "$(counted stderr failed)"
}

test_nothing_outlives_a_killed_run() {
    local channel
    write_puppet
    labelled a hang >trace.csv
    for channel in fifo local; do
        rm -f started
        start_replay trace.csv --command 'sh puppet; true' -n 1 -c 1 --channel "$channel"
        await awk 'END { exit NR < 2 }' started
        kill -KILL "$MAIN"
        assert_ends 137
        await all_started_are_gone
    done
}

test_the_example_runs_sql_and_writes_only_when_allowed() {
    local example=(trace.csv --command "$ROOT/docs/examples/sqlite_worker.py" --target shop.db -n 1 -c 1)
    touch shop.db
    printf '%s\n' time_ms,body '0,CREATE TABLE t (a)' '0,INSERT INTO t VALUES (1)' \
        '0,SELECT * FROM t' "0,ATTACH 'other.db' AS other" >trace.csv
    assert_exit 0 ts-replay "${example[@]}" --allow-writes
    assert_equal 'true true true false' "$(column_of stdout success)"
    assert_exit 0 ts-replay "${example[@]}"
    assert_equal 'false false true false' "$(column_of stdout success)"
    assert_contains stdout ',1 rows,'
    [[ ! -e other.db ]]
}

run_tests "$@"
