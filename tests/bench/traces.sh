#!/usr/bin/env bash
# Reading each trace format, with --dry-run: parsing, screening and sorting, but no sending. Then
# how the time of a replay follows the size of each.
# shellcheck source=tests/support/bench.sh
source "$(dirname "$0")/../support/bench.sh"

ROWS=1000000

# write_trace FORMAT COUNT: 2,000 requests a second; logs are up to two seconds out of order.
write_trace() {
    awk -v format="$1" -v count="$2" '
        function date(ms) {
            return sprintf("%02d:%02d:%02d", ms / 3600000, ms / 60000 % 60, ms / 1000 % 60)
        }
        BEGIN {
            srand(1)
            agent = "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0"
            body = sprintf("%4000s", "")
            if (format == "native") print "time_ms,label,service_ms,user,method,path"
            if (format == "fio") print "fio version 3 iolog\n0 disk add\n0 disk open"
            if (format == "har") printf "{\"log\": {\"version\": \"1.2\", \"entries\": ["
            for (i = 0; i < count; i++) {
                took = int(2000 * rand() ^ 20)
                ms = 2000 + i / 2
                user = int(250 * rand())
                path = sprintf("/shop/page%d/items/%d?sort=price", 40 * rand(), 1e6 * rand())
                offset = 4096 * int(500000 * rand())
                request = sprintf("\"GET %s HTTP/1.1\" 200 5120 \"-\" \"%s\"", path, agent)
                if (format == "native")
                    printf "%.1f,page %d,%d,u%d,GET,%s\n", ms, i % 40, took, user, path
                if (format == "combined")
                    printf "10.0.0.%d - - [10/Oct/2023:%s +0000] %s\n", user, date(ms - took), request
                if (format == "nginx")
                    printf "10.0.0.%d %.3f %.3f %s\n", user, 1.7e9 + ms / 1000, took / 1000, request
                if (format == "fio") printf "%d disk read %d 4096\n", 1000 * ms, offset
                if (format == "msr")
                    printf "1281663%011.0f,web,0,Read,%d,4096,%d\n", 10000 * ms, offset, 10000 * took
                if (format == "har")
                    printf "%s{\"startedDateTime\": \"2023-10-10T%s.%03dZ\", \"time\": %d, \"request\": " \
                        "{\"method\": \"GET\", \"url\": \"https://shop.test%s\", \"headers\": " \
                        "[{\"name\": \"User-Agent\", \"value\": \"%s\"}]}, \"response\": " \
                        "{\"status\": 200, \"content\": {\"text\": \"%s\"}}}\n",
                        i ? "," : "", date(ms), ms % 1000, took, path, agent, body
            }
            if (format == "har") print "]}}"
        }'
}

trace_of() {
    CACHE_KEY=$(write_trace "$1" 10 | cksum) cached "$1.trace" write_trace "$@"
}

# read_beside CASE COUNT ARGUMENTS PEER COMMAND
read_beside() {
    duel "$1" "ts-replay --dry-run $3" "$4" "$5"
    grep -qx "requests: $2" "$(output_of "$1")" || fail "$1: not $2 requests"
}

# The least that a script would do: split each line, and count by one field.
count_by() {
    echo "awk -F '$1' '{ seen[\$$2]++ } END { for (key in seen) print key, seen[key] }' $3"
}

native=$(trace_of native $ROWS)
combined=$(trace_of combined $ROWS)
nginx=$(trace_of nginx $ROWS)
iolog=$(trace_of fio $((3 * ROWS)))
msr=$(trace_of msr $ROWS)
har=$(trace_of har 20000)
jtl=$(generated trace.jtl --rows $ROWS)
xml=$(generated trace.xml --rows $ROWS --xml)
packed=$(cached combined.gz gzip -c "$combined")
# shellcheck disable=SC2016
format='$remote_addr $msec $request_time "$request" $status $bytes_sent "$http_referer" "$http_user_agent"'

heading 'Reading traces'
duels 'ts-replay --dry-run'
read_beside 'native, 1M rows' $ROWS "$native" awk "$(count_by , 2 "$native")"
read_beside 'combined log, 1M lines' $ROWS "$combined" awk "$(count_by ' ' 9 "$combined")"
read_beside 'the same, gzip' $ROWS "$packed" 'igzip -dc' "igzip -dc $packed >/dev/null"
read_beside 'the same, --exclude' $ROWS "--exclude '[.]png\$' $combined" awk "$(count_by ' ' 9 "$combined")"
read_beside '--log-format, 1M lines' $ROWS "--log-format '$format' $nginx" awk "$(count_by ' ' 7 "$nginx")"
read_beside 'CSV JTL, 1M rows' $ROWS "$jtl" awk "$(count_by , 3 "$jtl")"
read_beside 'XML JTL, 1M samples' $ROWS "$xml" xmlwf "xmlwf $xml"
read_beside 'fio iolog, 3M lines' $((3 * ROWS)) "$iolog" awk "$(count_by ' ' 3 "$iolog")"
read_beside 'MSR, 1M rows' $ROWS "$msr" awk "$(count_by , 4 "$msr")"
read_beside 'HAR, 20,000 entries' 20000 "$har" jq "jq '.log.entries | length' $har"

# trace_in FORMAT COUNT
trace_in() {
    case $1 in
    jtl) generated trace.jtl --rows "$2" ;;
    xml) generated trace.xml --rows "$2" --xml ;;
    *) trace_of "$@" ;;
    esac
}

table 'Replaying on the null loader' Requests Time 'A tenth of them' 'Times as long' 'Ten requests'
for kind in native combined nginx jtl xml fio msr har; do
    count=$ROWS replay='ts-replay --loader null --speed max'
    case $kind in
    fio) count=$((3 * ROWS)) ;;
    har) count=20000 ;;
    nginx) replay+=" --log-format '$format'" ;;
    esac
    race all "$replay $(trace_in $kind $count)" tenth "$replay $(trace_in $kind $((count / 10)))" \
        ten "$replay $(trace_in $kind 10)"
    (($(grep -c ',true,' "$(output_of all)") == count)) || fail "$kind lost rows"
    row $kind $count "$(time_of all)" "$(time_of tenth)" \
        "$(divide "${BEST_US[all]}" "${BEST_US[tenth]}" 1)" "$(time_of ten)"
done
