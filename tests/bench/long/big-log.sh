#!/usr/bin/env bash
# The memory that replaying a 10 GB access log takes. The log is streamed, not stored.
# shellcheck source=tests/support/bench.sh
source "$(dirname "$0")/../../support/bench.sh"

SECONDS_LOGGED=16500 LINES_A_SECOND=2000

write_log() {
    awk -v seconds=$SECONDS_LOGGED -v lines=$LINES_A_SECOND 'BEGIN {
        agent = "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0"
        referer = sprintf("https://shop.example.com/search?session=%090d", 1)
        for (i = 0; i < lines; i++) {
            client[i] = "10.0.0." i % 250 " - - [10/Oct/2023:"
            rest[i] = " +0000] \"GET /shop/page" i % 40 "/items/" 1000 + i " HTTP/1.1\" 200 5120 \"" referer "\" \"" agent "\""
        }
        for (second = 0; second < seconds; second++) {
            clock = sprintf("%02d:%02d:%02d", second / 3600, second / 60 % 60, second % 60)
            for (i = 0; i < lines; i++) print client[i] clock rest[i]
        }
    }'
}

heading 'Replaying a large access log on the null loader'
mkfifo copy
wc -c <copy >bytes &
rows=$(write_log | tee copy | command time -f %M -o peak ts-replay --loader null --speed max | wc -l)
wait $!
((rows == SECONDS_LOGGED * LINES_A_SECOND + 1)) || fail "there are $rows rows"
table Log Requests 'Peak memory of the largest process'
row "$(divide "$(<bytes)" 1e9 1) GB" $((rows - 1)) "$(divide "$(<peak)" 1024 0) MB"
