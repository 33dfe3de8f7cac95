#!/usr/bin/env bash
# ts-reduce on each way of writing and packing the same results.
# shellcheck source=tests/support/bench.sh
source "$(dirname "$0")/../support/bench.sh"

ROWS=3000000
plain=$(generated plain.jtl --rows $ROWS)

# layout NAME OPTION...: the same samples, written as the generator's options say.
layout() {
    local file
    file=$(generated layout.jtl --rows $ROWS "${@:2}")
    duel "$1" "ts-reduce $file | ts-report" 'plain CSV' "ts-reduce $plain | ts-report"
    [[ $1 == Micro* ]] || cmp "$(output_of "$1")" "$(output_of 'plain CSV')"
}

# packed NAME FILE UNPACKER: against the time that unpacking takes alone.
packed() {
    duel "$1" "ts-reduce $2 | ts-report" "$3" "$3 $2 >/dev/null"
    ts-reduce "$plain" | ts-report | cmp - "$(output_of "$1")"
}

tar_of() {
    tar -C "$(dirname "$1")" -cf - "$(basename "$1")" | "${@:2}"
}

# The samples as k6 would have written them, with three of its rows for each.
as_k6() {
    awk -F , -v OFS=, 'NR == 1 { print "metric_name,timestamp,metric_value,error,expected_response,group,name,status,url"; next }
        NR <= 1000001 { tags = ",," ($8 == "true" ? "true" : "false") ",," $3 "," $4 "," $14; at = substr($1, 1, 10)
            print "http_reqs", at, "1.000000" tags
            print "http_req_duration", at, $2 ".123456" tags
            print "http_req_waiting", at, $2 ".023456" tags }' "$1"
}

heading "ts-reduce | ts-report on $ROWS rows in each layout and container"
duels Layout
layout Semicolons --delimiter ';'
layout CRLF --crlf
layout "JMeter's dates" --dates jmeter
layout 'ISO 8601 dates' --dates iso
layout 'Every field quoted' --quote-all
layout 'No header' --no-header
layout 'Hostname column' --host worker-1
layout "Microseconds, as ts-replay writes" --microseconds
duel '--map' "ts-reduce --map time=timeStamp,elapsed=elapsed,label=label,success=success $plain | ts-report" \
    'plain CSV' "ts-reduce $plain | ts-report"
duel "k6's CSV" "ts-reduce $(cached k6.csv as_k6 "$plain") | ts-report" 'plain CSV' "ts-reduce $plain | ts-report"
duel 'A pipe' "cat $plain | ts-reduce | ts-report" 'cat | wc -l' "cat $plain | wc -l"
xml=$(generated results.xml --rows 1000000 --xml)
duel 'XML, a million rows' "ts-reduce $xml | ts-report" xmlwf "xmlwf $xml"

duels Container
packed gzip "$(cached plain.gz gzip -c "$plain")" 'igzip -dc <'
packed zstd "$(cached plain.zst zstd -c "$plain")" 'zstd -dc'
packed xz "$(cached plain.xz xz -1c "$plain")" 'xz -dc -T1'
zipped=$(cached plain.zip zip -qj - "$plain")
packed zip "$zipped" 'unzip -p'
duel 'zip, through a pipe' "cat $zipped | ts-reduce | ts-report" 'unzip -p' "unzip -p $zipped >/dev/null"
packed tar.gz "$(cached plain.tgz tar_of "$plain" gzip)" 'igzip -dc <'
duel tar "ts-reduce $(cached plain.tar tar_of "$plain" cat) | ts-report" 'plain CSV' "ts-reduce $plain | ts-report"
small=$(generated small.jtl --rows 300000)
bzipped=$(cached small.bz2 bzip2 -c "$small")
duel 'bzip2, 300,000 rows' "ts-reduce $bzipped | ts-report" 'bzip2 -dc' "bzip2 -dc $bzipped >/dev/null"
iconv -t UTF-16 "$small" >wide.jtl
duel 'UTF-16, 300,000 rows' 'ts-reduce --encoding UTF-16 wide.jtl | ts-report' \
    iconv 'iconv -f UTF-16 -t UTF-8 wide.jtl >/dev/null'

mkdir pieces
tail -n +2 "$small" | split -l 60 -a 4 - pieces/
zip -qr pieces.zip pieces
tar -czf pieces.tgz pieces
for archive in zip tgz; do
    duel "5,000 small members of a $archive" "ts-reduce pieces.$archive | ts-report" \
        'the same files in a folder' 'ts-reduce pieces | ts-report'
done

generate-jtl --rows 400 >tiny.jtl
generate-jtl --rows 400 --xml >tiny.xml
racers=(plain 'ts-reduce tiny.jtl | ts-report' XML 'ts-reduce tiny.xml | ts-report')
for packer in gzip zstd xz bzip2 'zip -q -' 'tar -c'; do
    name=${packer%% *}
    if [[ $packer == "$name" ]]; then $packer <tiny.jtl; else $packer tiny.jtl; fi >"tiny.$name"
    racers+=("$name" "ts-reduce tiny.$name | ts-report")
done
compare '400 rows' "${racers[@]}"
