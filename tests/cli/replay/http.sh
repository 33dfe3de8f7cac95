#!/usr/bin/env bash
# The http loader against nginx: what arrives is the trace, and what is recorded is what happened.
# shellcheck disable=SC2016
# shellcheck source=tests/support/site.sh
source "$(dirname "$0")/../../support/site.sh"

TRUST=(--cacert nginx/cert.pem)

# mixed_trace COUNT: every method follows every other.
mixed_trace() {
    awk -v count="$1" 'BEGIN {
        print "time_ms,method,path,body"
        split("GET HEAD POST PUT DELETE OPTIONS PATCH", methods, " ")
        for (i = 0; i < count; i++) {
            method = methods[1 + int(i % 2 ? i / 14 : i / 2) % 7]
            print i / 10 "," method ",/a//../item/" i "?q=%2F&n=" i "," (method ~ /^P/ && i % 3 ? "n=" i : "")
        }
    }'
}

# assert_arrives PROTOCOL TARGET_VARIABLE OPTION...
assert_arrives() {
    site_start
    mixed_trace 300 >trace.csv
    assert_exit 0 ts-replay trace.csv --allow-writes -n 2 -c 20 --target "${!2}" "${@:3}"
    nginx_stop
    assert_equal 300 "$(counted stderr 'done')"
    awk -F , -v protocol="$1" 'NR > 1 { print $2, $3, protocol, $2 ~ /^P/ ? length($4) : "" }' \
        trace.csv | sort >expected
    logged request_method request_uri server_protocol content_length | sort | diff expected -
}

test_the_access_log_is_the_trace() { assert_arrives HTTP/1.1 HTTP; }
test_the_same_over_tls() { assert_arrives HTTP/1.1 HTTPS "${TRUST[@]}" --http 1.1; }
test_the_same_over_http2() { assert_arrives HTTP/2.0 HTTPS "${TRUST[@]}"; }
test_the_same_over_http2_without_tls() { assert_arrives HTTP/2.0 H2C --http 2 --reuse off; }
test_the_same_from_threads() { assert_arrives HTTP/2.0 HTTPS "${TRUST[@]}" --channel local; }
test_the_same_from_a_remote_host() { assert_arrives HTTP/1.1 HTTP --remote env; }

test_http2_without_tls_reuses_connections_or_says_why_not() {
    site_start
    trace_of /1 /2 /3 >trace.csv
    if ts-replay trace.csv --target "$H2C" --http 2 -n 1 -c 1 >results.csv 2>stderr; then
        assert_equal '200 200 200' "$(column_of results.csv responseCode)"
    else
        assert_contains stderr 'libcurl 7.88'
    fi
}

test_an_access_log_of_nginx_replays_as_itself() {
    site_start 'access_log combined.log combined;'
    trace_of /a '/b?x=1' /status/404 /moved >trace.csv
    in_order trace.csv --target "$HTTP" -H 'User-Agent: a "browser"' -H 'Referer: /start'
    await grep -q /moved nginx/combined.log
    cp nginx/combined.log first.log
    in_order first.log --target "$HTTP"
    nginx_stop
    assert_equal 'true true true true' "$(column_of results.csv success)"
    logged request_method request_uri status http_user_agent http_referer >log
    diff <(head -n 4 log) <(tail -n +5 log)
}

test_bodies_arrive_whole() {
    local target
    site_start
    seq 400000 | tr '\n' - >large
    printf 'time_ms,method,path,body\n0,POST,/body,"{""a"":\n""é""}"\n0,PUT,/store/large,%s\n' \
        "$(<large)" >trace.csv
    for target in "$HTTP" "$HTTPS"; do
        in_order trace.csv --allow-writes --target "$target" "${TRUST[@]}"
        cmp large nginx/store/large
        rm nginx/store/large
    done
    nginx_stop
    assert_equal $'{"a":\n"é"}\n\n{"a":\n"é"}' "$(logged request_body)"
    assert_equal '' "$(logged http_expect)"
}

test_byte_counts_are_those_of_the_server() {
    site_start
    printf 'time_ms,method,path,body\n0,GET,/a,\n0,HEAD,/a,\n0,POST,/body,abc\n' >trace.csv
    printf '0,PUT,/store/a,%0200000d\n0,GET,/store/a,\n' 0 >>trace.csv
    in_order trace.csv --allow-writes --target "$HTTP"
    nginx_stop
    diff <(logged request_length bytes_sent) <(rows_of results.csv '{ print $sentBytes, $bytes }')
}

test_latency_and_connect_are_filled_in() {
    site_start
    trace_of /first /second >trace.csv
    # The handshake cannot end before the server wakes.
    kill -STOP "$NGINX_PID"
    ts-replay trace.csv --target "$HTTPS" "${TRUST[@]}" -n 1 -c 1 >results.csv &
    await has_connection_to "${HTTPS##*:}"
    sleep 0.2
    kill -CONT "$NGINX_PID"
    wait $!
    assert_equal '1 0' "$(rows_of results.csv '{ print ($Connect >= 200) + ($Connect > $Latency) }' |
        paste -sd ' ')"
    assert_equal 0 "$(rows_of results.csv 'NR == 2 { print $Connect }')"
    assert_equal '' "$(rows_of results.csv '$Latency > $elapsed')"
}

has_connection_to() {
    grep -q " 0100007F:$(printf %04X "$1") 01 " /proc/net/tcp
}

connection_count() {
    logged connection | sort -u | wc -l
}

test_connections_are_kept_unless_reuse_is_off() {
    site_start
    trace_of /{1..50} >trace.csv
    in_order trace.csv --target "$HTTP"
    in_order trace.csv --target "$HTTP" --reuse off
    in_order trace.csv --target "$HTTPS" "${TRUST[@]}" --reuse off
    nginx_stop
    assert_equal 101 "$(connection_count)"
}

# assert_retiring_costs_nothing METHOD OPTION...: 400 requests over each protocol, all answered.
assert_retiring_costs_nothing() {
    local version
    site_start 'keepalive_requests 10;'
    for version in 1.1 2; do
        { echo time_ms,method,path && seq -f "0,$1,/$version/%g" 400; } >trace.csv
        assert_exit 0 ts-replay trace.csv --speed max -n 1 -c 8 --target "$HTTPS" "${TRUST[@]}" \
            --http "$version" "${@:2}"
        assert_equal 400 "$(counted stderr 'done')"
    done
    nginx_stop
    assert_equal 800 "$(logged request_uri | sort -u | wc -l)"
}

test_connections_that_the_server_retires_cost_no_read() {
    assert_retiring_costs_nothing GET
}

test_connections_that_the_server_retires_cost_no_write_and_repeat_none() {
    assert_retiring_costs_nothing POST --allow-writes
    assert_equal 800 "$(logged request_uri | wc -l)"
}

test_certificates_are_verified() {
    site_start
    trace_of /a >trace.csv
    in_order trace.csv --target "$HTTPS"
    assert_equal tls "$(column_of results.csv responseCode)"
    assert_contains results.csv 'see --cacert'
    in_order trace.csv --target "$HTTPS" "${TRUST[@]}" --host other.test
    assert_equal tls "$(column_of results.csv responseCode)"
    in_order trace.csv --target "$HTTPS" "${TRUST[@]}" --host shop.test
    in_order trace.csv --target "$HTTPS" --insecure --host other.test:8443
    in_order trace.csv --target "$HTTP" --host shop.test
    nginx_stop
    assert_equal $'shop.test shop.test\nother.test:8443 other.test\nshop.test ' \
        "$(logged http_host ssl_server_name)"
}

test_headers_of_the_options_replace_recorded_ones() {
    site_start
    echo '1.2.3.4 - - [01/Jan/2024:00:00:00 +0000] "GET /a HTTP/1.1" 200 6 "/from" "old"' >access.log
    in_order access.log --target "$HTTP"
    in_order access.log --target "$HTTP" -H 'user-agent: new' -H 'Referer:' -H 'X-Test:  a: b '
    nginx_stop
    assert_equal $'old /from \nnew  a: b' "$(logged http_user_agent http_referer http_x_test)"
}

test_the_target_gives_a_prefix_a_query_and_a_login() {
    site_start
    trace_of /a '/b?x=1' >trace.csv
    in_order trace.csv --target "${HTTP/\/\////me:secret@}/v2/?key=k"
    assert_lacks results.csv secret
    assert_exit 0 ts-replay --target "$HTTP/only/?key=k" --rate 1 --distribution fixed --duration 0.5
    nginx_stop
    assert_equal $'/v2/a?key=k Basic bWU6c2VjcmV0\n/v2/b?x=1&key=k Basic bWU6c2VjcmV0\n/only/?key=k ' \
        "$(logged request_uri http_authorization)"
}

test_statuses_are_judged_against_the_recorded_ones() {
    local pair
    site_start
    for pair in '/ 200' '/ 304' '/status/304 200' '/status/404 404' '/moved 301' \
        '/status/404 200' '/status/403 404' '/status/500 500' '/moved 200'; do
        echo "1.2.3.4 - - [01/Jan/2024:00:00:00 +0000] \"GET ${pair% *} HTTP/1.1\" ${pair#* } 6"
    done >access.log
    in_order access.log --target "$HTTP"
    assert_contains stderr '3 of those done got another status'
    diff - <(rows_of results.csv '$success == "false" { print $responseCode, $failureMessage }') <<END
404 client error where the trace has 200
403 client error where the trace has 404
500 server error
302 redirect where the trace has 200 (a login wall?)
END
    trace_of /status/404 /moved >trace.csv
    in_order trace.csv --target "$HTTP"
    assert_equal 'false true' "$(column_of results.csv success)"
    assert_equal 'Not Found Moved Temporarily' "$(column_of results.csv responseMessage)"
}

test_wrong_options_are_refused_before_anything_is_sent() {
    site_start
    trace_of /a >trace.csv
    refused() {
        assert_exit "$1" ts-replay trace.csv "${@:3}"
        assert_contains stderr "$2"
    }
    refused 2 'needs a --target' -H 'A: b'
    refused 2 'needs a --target' --loader http --target trace.csv
    refused 2 'expected a URL' --target "$HTTP:x"
    refused 1 'for a server write --target http://' --target "${HTTP#*//}"
    refused 2 "expected 'Name: value'" --target "$HTTP" -H 'no colon'
    refused 2 "expected 'Name: value'" --target "$HTTP" -H $'A: b\r\nC: d'
    refused 2 'follows from each body' --target "$HTTP" -H 'content-length: 9'
    refused 2 'expected a name' --target "$HTTP" --host 'shop.test/a'
    refused 1 'missing.pem: No such file' --target "$HTTPS" --cacert missing.pem
    refused 2 'give one of them' --target "$HTTPS" "${TRUST[@]}" --insecure
    (ulimit -n 100 && refused 1 'lower -c' --target "$HTTP")
    nginx_stop
    assert_equal '' "$(logged request_uri)"
}

test_libcurl_is_loaded_only_for_http() {
    site_start
    trace_of /a >trace.csv
    LD_DEBUG=files ts-replay trace.csv >results.csv 2>stderr
    assert_lacks stderr libcurl
    LD_DEBUG=files ts-replay trace.csv --target "$HTTP" >results.csv 2>stderr
    assert_contains stderr libcurl
}

test_a_trace_without_paths_is_pointed_out() {
    site_start
    printf 'time_ms,address\n0,/a\n0,/b\n' >trace.csv
    in_order trace.csv --target "$HTTP"
    assert_contains stderr '2 read without a path'
    in_order trace.csv
    assert_lacks stderr 'without a path'
}

run_tests "$@"
