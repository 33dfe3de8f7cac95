#!/usr/bin/env bash
# The http loader beside other load generators, with the client on one core and nginx on another.
# shellcheck source=tests/support/bench.sh
source "$(dirname "$0")/../support/bench.sh"
# shellcheck source=tests/support/nginx.sh
source "$ROOT/tests/support/nginx.sh"

need_conda k6
unset {http,https,all}_proxy {HTTP,HTTPS,ALL}_PROXY
# A system's own choice of curves can make handshakes several times as costly.
export OPENSSL_CONF=/dev/null
mapfile -t cores < <(taskset -cp $$ | sed 's/.*: //' | tr , '\n' |
    while IFS=- read -r first last; do seq "$first" "${last:-$first}"; done)
((${#cores[@]} > 1)) || fail 'this topic needs two cores'
at_exit nginx_stop
nginx_start 'access_log off; keepalive_requests 100000000;' 'location / { return 200 "hello\n"; }'
taskset -cp "${cores[-1]}" "$NGINX_PID" >/dev/null
pinned="taskset -c ${cores[0]}"

# replay COUNT OPTION...: prints the command.
replay() {
    awk -v count="$1" 'BEGIN {
        print "time_ms,method,path"
        for (i = 0; i < count; i++) print i ",GET,/item/" i % 1000
    }' >"$1.csv"
    echo "$pinned ts-replay $1.csv --speed max -n 1 -c 64 ${*:2}"
}

# rate_of NAME COUNT PATTERN: requests a second, if that many lines of its output match.
rate_of() {
    (($(grep -c -- "$3" "$(output_of "$1")") == $2)) || fail "$1 did not get $2 good answers"
    divide $(($2 * 1000000)) "${BEST_US[$1]}" 0
}

# best_in FILE: the highest of the rates that a peer measured itself.
best_in() {
    sort -n "$1" | tail -n 1 | cut -d . -f 1
}

# ranked NAME RATE
ranked() {
    row "$1" "$2" "$(memory_of "$1")" "$(divide "$ours" "$2")"
}

heading 'HTTP requests to nginx on 64 connections, from one core'
echo "import http from 'k6/http'; export default function () { http.get('$HTTP/item/1'); }" >k6.js
k6="k6 $(conda_version k6), CSV output" hey='hey, CSV output'
bare="a bare loop on libcurl $(pkg-config --modversion libcurl)" wrk='wrk, no records (the limit)'
race ts-replay "$(replay 128000 --target "$HTTP")" \
    "$k6" "$pinned $PEERS/bin/k6 run --quiet --no-usage-report --address '' --vus 64 \
        --iterations 19200 --out csv=k6.csv k6.js | sed -En 's|.*http_reqs.* (.*)/s|\1|p' >>k6.rates" \
    "$hey" "$pinned hey -n 51200 -c 64 -o csv $HTTP/item/1" \
    "$bare" "$pinned bare-curl $HTTP/item/1 64 128000" \
    "$wrk" "$pinned wrk -t 1 -c 64 -d 2 $HTTP/item/1 | sed -n 's|^Requests/sec: *||p' >>wrk.rates"
(($(grep -c '^http_reqs,.*,200,' k6.csv) == 19200)) || fail 'k6 did not get all its answers'
(($(<"$(output_of "$bare")") == 128000)) || fail 'the bare loop did not get all its answers'
ours=$(rate_of ts-replay 128000 ,true,)
hey_rate=$(rate_of "$hey" 51200 ,200,)
table Client 'Requests/s' 'Peak memory' 'Ours / its'
ranked ts-replay "$ours"
ranked "$k6" "$(best_in k6.rates)"
ranked "$hey" "$hey_rate"
ranked "$bare" "$(divide 128000e6 "${BEST_US[$bare]}" 0)"
ranked "$wrk" "$(best_in wrk.rates)"
printf '\nk6 and wrk are given the rates that they print, which leave out their start.\n'

# against_hey CASE COUNT OUR_OPTIONS ITS_OPTIONS
against_hey() {
    local its_rate
    race "$1" "$(replay "$2" "$3")" hey "$pinned hey -n $2 -c 64 -o csv $4/item/1"
    ours=$(rate_of "$1" "$2" ,true,)
    its_rate=$(rate_of hey "$2" ,200,)
    row "$1" "$ours" "$its_rate" "$(divide "$ours" "$its_rate")"
}

# hey checks no certificate.
table Case 'Requests/s' hey 'Ours / its'
against_hey TLS 25600 "--target $HTTPS --insecure --http 1.1" "$HTTPS"
against_hey 'TLS and HTTP/2' 25600 "--target $HTTPS --insecure" "-h2 $HTTPS"
against_hey 'A connection each' 6400 "--target $HTTP --reuse off" "-disable-keepalive $HTTP"
against_hey 'A TLS handshake each' 640 "--target $HTTPS --insecure --http 1.1 --reuse off" \
    "-disable-keepalive $HTTPS"

echo 'time_ms,path'$'\n''0,/' >one.csv
compare 'A run of one request' 'sleep loader' 'ts-replay one.csv -n 1' \
    'http loader' "ts-replay one.csv -n 1 --target $HTTP" \
    'sleep loader, if libcurl were always loaded' 'LD_PRELOAD=libcurl.so.4 ts-replay one.csv -n 1'
