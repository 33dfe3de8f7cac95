# shellcheck shell=bash
# The site that the tests of the http loader replay at, on top of replay.sh.

# shellcheck source=tests/support/replay.sh
source "$(dirname "${BASH_SOURCE[0]}")/replay.sh"
# shellcheck source=tests/support/nginx.sh
source "$(dirname "${BASH_SOURCE[0]}")/nginx.sh"

# site_start [HTTP_DIRECTIVES]: any path is answered with 200, but for those below.
# shellcheck disable=SC2016,SC2120
site_start() {
    local name fields='' statuses=''
    for name in request_method request_uri server_protocol status connection request_length \
        bytes_sent request_body content_length ssl_server_name http_{host,user_agent,referer} \
        http_{cookie,authorization,x_forwarded_for,x_test,content_type,expect}; do
        fields+="${fields:+,}\"$name\":\"\$$name\""
    done
    for name in 204 304 403 404 500 503; do
        statuses+="location = /status/$name { return $name; } "
    done
    trap nginx_stop EXIT
    nginx_start "log_format json escape=json '{$fields}'; access_log access.log json;
        client_max_body_size 0; ${1:-}" "$statuses"'
        location / { return 200 "hello\n"; }
        location /moved { return 302 "$arg_to/followed"; }
        location /hang-up { return 444; }
        location /slow { limit_rate 1; return 200 "hello\n"; }
        location /store/ { root .; dav_methods PUT; create_full_put_path on; }
        # Only a request that is passed on has its body read.
        location /body { proxy_pass http://127.0.0.1:@PORT@/unlogged; }
        location /unlogged { access_log off; return 200; }'
}

# logged FIELD...: those fields of each request that the site has served.
logged() {
    [[ ! ${NGINX_PID:-} ]] || fail 'stop nginx before reading its log'
    jq -r '[.[$ARGS.positional[]]] | join(" ")' --args "$@" <nginx/access.log
}

# in_order OPTION...: replays one request at a time, into results.csv.
in_order() {
    assert_exit 0 ts-replay --speed max -n 1 -c 1 "$@"
    mv stdout results.csv
    assert_balanced results.csv stderr
}

# trace_of PATH...: a native trace that gets them.
trace_of() {
    echo time_ms,path
    printf '0,%s\n' "$@"
}
