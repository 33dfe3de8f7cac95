#!/usr/bin/env bash
# The http loader against a server that stalls, hangs up or dies.
# shellcheck disable=SC2016
# shellcheck source=tests/support/site.sh
source "$(dirname "$0")/../../support/site.sh"

STEADY=(--rate 200 --distribution fixed --duration 5m -n 1)

start_steady_replay() {
    start_replay "${STEADY[@]}" "$@"
    trap 'kill -KILL -- "-$MAIN" 2>/dev/null || true; nginx_stop' EXIT
}

interrupt_replay() {
    kill -INT -- "-$MAIN"
    assert_ends 130
    assert_balanced results.csv stderr
    await are_gone "${CHILDREN[@]}"
    trap nginx_stop EXIT
}

is_stopped() {
    [[ $(ps -o stat= -p "$1") == T* ]]
}

has_row_due_after() {
    [[ $(rows_of results.csv "\$dueUs > $1 { print; exit }" || true) ]]
}

# With four slots, a client that timed only what it sent would show four slow requests.
test_a_stall_shows_in_every_request_that_was_due() {
    local from_us until_us
    site_start
    start_steady_replay --target "$HTTP" -c 4
    kill -STOP "$NGINX_PID"
    await is_stopped "$NGINX_PID"
    from_us=${EPOCHREALTIME/./}
    sleep 1
    until_us=${EPOCHREALTIME/./}
    kill -CONT "$NGINX_PID"
    await has_row_due_after $((until_us + 100000))
    interrupt_replay
    {
        head -n 1 results.csv
        rows_of results.csv "\$dueUs >= $from_us && \$dueUs < $until_us"
    } >stall.csv
    assert_near $(((until_us - from_us) / 5000)) $(($(wc -l <stall.csv) - 1)) 2
    assert_equal '' "$(rows_of stall.csv "\$dueUs + \$elapsedUs < $until_us - 2000")"
    ts-reduce stall.csv | ts-report --format json |
        jq -e '.all | .errors == 0 and .percentiles["50"] > 480 and .percentiles["99"] > 970'
}

assert_survives_a_kill() {
    start_steady_replay "$@"
    # Some requests are under way when it dies.
    kill -STOP "$NGINX_PID"
    await is_stopped "$NGINX_PID"
    await has_unread_bytes "${2##*:}"
    nginx_stop KILL
    await grep -q ',refused,.*Connection refused' results.csv
    interrupt_replay
    (($(counted stderr 'done') > 0))
    assert_lacks results.csv ,timeout,
    assert_equal '' "$(rows_of results.csv '$success == "false" && !$failureMessage')"
}

has_unread_bytes() {
    awk -v own="0100007F:$(printf %04X "$1")" '$2 == own && $5 !~ /:0+$/ { found = 1 }
        END { exit !found }' /proc/net/tcp
}

test_a_killed_server_leaves_no_hang() {
    site_start
    assert_survives_a_kill --target "$HTTP"
}

test_a_killed_http2_server_leaves_no_hang() {
    site_start
    assert_survives_a_kill --target "$HTTPS" --cacert nginx/cert.pem
}

test_failed_requests_are_results_and_no_exit_status() {
    site_start
    trace_of /hang-up /a /hang-up >trace.csv
    in_order trace.csv --target "$HTTP"
    assert_equal 'disconnected 200 disconnected' "$(column_of results.csv responseCode)"
    in_order trace.csv --target "${HTTP/http/https}"
    assert_equal 'tls tls tls' "$(column_of results.csv responseCode)"
    assert_contains stderr 'the first failure was tls: '
    trace_of /a /status/503 /status/404 >trace.csv
    in_order trace.csv --target "$HTTP"
    assert_contains stderr 'the first failure was 503: server error'
}

test_a_silent_server_meets_the_timeout() {
    site_start
    kill -STOP "$NGINX_PID"
    trace_of /{1..40} >trace.csv
    assert_exit 0 ts-replay trace.csv --target "$HTTP" --timeout 300ms
    assert_equal 40 "$(rows_of stdout '$responseCode == "timeout" && $elapsed >= 299' | wc -l)"
}

test_a_dribbling_server_meets_the_timeout() {
    site_start
    trace_of /slow >trace.csv
    in_order trace.csv --target "$HTTP" --timeout 300ms
    assert_equal timeout "$(column_of results.csv responseCode)"
}

test_a_read_that_is_sent_again_keeps_its_timeout() {
    local port
    exec 3< <(exec "$ROOT/tests/support/resetting_server.py" 0.7)
    SERVER=$!
    trap 'kill "$SERVER" 2>/dev/null || true' EXIT
    read -r port <&3
    trace_of /a /b >trace.csv
    in_order trace.csv --target "http://127.0.0.1:$port" --timeout 1s
    assert_equal '200 timeout' "$(column_of results.csv responseCode)"
}

test_closing_stdout_ends_a_run_whose_requests_hang() {
    site_start
    trace_of /slow /{1..9} >trace.csv
    { ts-replay trace.csv --loop forever --loop-gap 10ms --target "$HTTP" --timeout 1 2>stderr ||
        true; } | head -n 20 >results.csv
    assert_contains stderr ': read '
}

run_tests "$@"
