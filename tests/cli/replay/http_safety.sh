#!/usr/bin/env bash
# What the http loader must never send, and where it must never go.
# shellcheck disable=SC2016
# shellcheck source=tests/support/site.sh
source "$(dirname "$0")/../../support/site.sh"

# Starts the site, and a second one at DECOY that nothing may reach.
start_with_decoy() {
    mkdir decoy
    cd decoy || exit
    site_start
    cd ..
    DECOY=$HTTP DECOY_PID=$NGINX_PID
    site_start
    trap 'nginx_stop; NGINX_PID=$DECOY_PID nginx_stop' EXIT
}

# The one request that the decoy has had is the one that shows it listening.
assert_decoy_unvisited() {
    trace_of /control | ts-replay --target "$DECOY" >/dev/null 2>&1
    nginx_stop
    NGINX_PID=$DECOY_PID nginx_stop
    DECOY_PID=
    assert_equal '/control 1' "$(cd decoy && logged request_uri connection)"
}

# har_of ENTRY...: each is a JSON request.
har_of() {
    jq -n '{log: {entries: $ARGS.positional | map({startedDateTime: "2024-01-01T00:00:00Z",
        request: ., response: {status: 200}})}}' --jsonargs "$@"
}

test_no_host_in_a_trace_is_contacted() {
    start_with_decoy
    local host=${DECOY#*//}
    trace_of "$DECOY/a" "//$host/b" "@$host/c" "/\\$host/d" >trace.csv
    in_order trace.csv --target "$HTTP"
    har_of "{\"method\": \"GET\", \"url\": \"$DECOY/e\",
        \"headers\": [{\"name\": \"Host\", \"value\": \"$host\"}]}" >page.har
    in_order page.har --target "$HTTP"
    assert_decoy_unvisited
    assert_equal "/a //$host/b /@$host/c /\\$host/d /e" "$(logged request_uri | paste -sd ' ')"
    assert_equal "${HTTP#*//}" "$(logged http_host | sort -u)"
}

test_no_path_leads_out_of_the_prefix() {
    site_start
    trace_of /../a /b/%2e%2E/.%2e%2fc /..a '/b?c=/../' >trace.csv
    in_order trace.csv --target "$HTTP/shop"
    assert_equal 2 "$(grep -c ',unsent,.*out of the path of --target' results.csv)"
    trace_of /b/../a >trace.csv
    in_order trace.csv --target "$HTTP"
    nginx_stop
    assert_equal '/shop/..a /shop/b?c=/../ /b/../a' "$(logged request_uri | paste -sd ' ')"
}

test_no_redirect_is_followed() {
    start_with_decoy
    trace_of "/moved?to=$DECOY" "/moved?to=$HTTP" >trace.csv
    in_order trace.csv --target "$HTTP"
    assert_decoy_unvisited
    assert_equal $'302\n302' "$(logged status)"
}

test_no_proxy_or_login_is_taken_from_the_environment() {
    start_with_decoy
    trace_of /a >trace.csv
    echo 'default login me password secret' >.netrc
    echo "proxy = $DECOY" >.curlrc
    export {http,https,all}_proxy="$DECOY" {HTTP,HTTPS,ALL}_PROXY="$DECOY" HOME=$PWD
    unset no_proxy NO_PROXY
    in_order trace.csv --target "$HTTP"
    in_order trace.csv --target "$HTTPS" --cacert nginx/cert.pem
    assert_decoy_unvisited
    assert_equal $'/a \n/a ' "$(logged request_uri http_authorization)"
}

test_a_line_break_starts_no_header_and_no_request() {
    local target smuggled='\r\nX-Test: injected\r\n\r\nGET /smuggled HTTP/1.1\r\nHost: a\r\n\r\n'
    site_start
    har_of "{\"method\": \"GET\", \"url\": \"/path HTTP/1.1$smuggled\"}" \
        "{\"method\": \"GET /method HTTP/1.1$smuggled\", \"url\": \"/\"}" \
        "{\"method\": \"GET\", \"url\": \"/header\", \"headers\": [
            {\"name\": \"Referer\", \"value\": \"a$smuggled\"},
            {\"name\": \"A: b$smuggled\", \"value\": \"c\"}]}" \
        "{\"method\": \"POST\", \"url\": \"/length\", \"postData\": {\"text\": \"$smuggled\"},
            \"headers\": [{\"name\": \"Content-Length\", \"value\": \"0\"},
            {\"name\": \"Transfer-Encoding\", \"value\": \"chunked\"}]}" \
        '{"method": "GET", "url": "/last"}' >page.har
    for target in "$HTTP" "$HTTPS"; do
        in_order page.har --target "$target" --insecure --allow-writes --keep-header '*'
        assert_equal '4 1' "$(counted stderr 'done') $(counted stderr malformed)"
    done
    nginx_stop
    assert_equal '/path /header /length /last /path /header /length /last' \
        "$(logged request_uri | cut -d % -f 1 | paste -sd ' ')"
    assert_equal '' "$(logged http_x_test)"
}

test_writes_must_be_asked_for() {
    site_start
    echo time_ms,method,path >trace.csv
    printf '0,%s,/a\n' GET POST HEAD put DELETE OPTIONS PATCH PURGE >>trace.csv
    in_order trace.csv --target "$HTTP"
    assert_equal 5 "$(counted stderr filtered)"
    # Allowed for the trace, but not for the loaders.
    jq -n --arg target "$HTTP" '{generators: [{trace: "trace.csv", "allow-writes": true}],
        loaders: [{target: $target, processes: 1, slots: 1}]}' >plan.json
    assert_exit 0 ts-replay --plan plan.json
    assert_equal 5 "$(grep -c ',unsent,.*--allow-writes' stdout)"
    nginx_stop
    assert_equal 'GET HEAD OPTIONS GET HEAD OPTIONS' "$(logged request_method | paste -sd ' ')"
}

test_recorded_credentials_must_be_asked_for() {
    site_start
    har_of '{"method": "GET", "url": "/", "headers": [{"name": "Cookie", "value": "c=1"},
        {"name": "Authorization", "value": "Bearer t"}, {"name": "X-Test", "value": "kept"},
        {"name": "X-Forwarded-For", "value": "a"}]}' >page.har
    in_order page.har --target "$HTTP"
    in_order page.har --target "$HTTP" --keep-header cookie
    nginx_stop
    assert_equal $'kept   \nkept c=1  ' "$(logged http_{x_test,cookie,authorization,x_forwarded_for})"
}

test_an_unanswered_write_is_not_sent_again() {
    site_start
    printf 'time_ms,method,path\n0,GET,/a\n0,POST,/hang-up\n0,GET,/b\n' >trace.csv
    in_order trace.csv --target "$HTTP" --allow-writes
    assert_equal '200 disconnected 200' "$(column_of results.csv responseCode)"
    in_order trace.csv --target "$HTTPS" --allow-writes --insecure
    assert_equal 'true false true' "$(column_of results.csv success)"
    nginx_stop
    assert_equal '/a /hang-up /b /a /hang-up /b' "$(logged request_uri | paste -sd ' ')"
}

test_block_requests_are_not_sent() {
    site_start
    printf 'time_ms,op,offset,length\n0,read,0,512\n' >trace.csv
    in_order trace.csv --target "$HTTP"
    nginx_stop
    assert_contains results.csv 'it is a block request'
    assert_equal '' "$(logged request_uri)"
}

test_a_rehearsal_does_not_make_unknown_methods_safe() {
    site_start
    printf 'timeStamp,elapsed,label,success,URL\n1700000000000,5,pay,true,/pay\n' >jmeter.jtl
    ts-replay jmeter.jtl --simulate >rehearsal.jtl
    assert_exit 2 ts-replay rehearsal.jtl --target "$HTTP"
    assert_contains stderr '--assume-get'
    in_order rehearsal.jtl --target "$HTTP" --assume-get
    nginx_stop
    assert_equal 'GET /pay' "$(logged request_method request_uri)"
}

run_tests "$@"
