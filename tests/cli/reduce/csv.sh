#!/usr/bin/env bash
# CSV as JMeter, Taurus and spreadsheets write it.
# shellcheck disable=SC2016 # the dollars are awk's
# shellcheck source=tests/support/reduce.sh
source "$(dirname "$0")/../../support/reduce.sh"

test_the_clean_file() {
    assert_equal '[8,2,181.333,97,388,3]' \
        "$(figure '[.all.requests, .all.errors, .all.mean, .all.percentiles["50"], .all.max, .summary.threads]' "$SHOP")"
}

test_other_ways_to_save_it() {
    local edit
    for edit in 's/,/\t/g' 's/,/;/g' 's/,/|/g' 's/$/\r/' 's/$/\r\r/' '1s/^/\xef\xbb\xbf/' 'G' 's/,/ , /g' \
        's/[^,]*/"&"/g' 's/[^,]*/"&"/g; s/,/, /g; s/$/\r/' '1s/.*/\U&/' 's/true/TRUE/; s/false/False/' 's/$/,,/' '2,$s/$/,/' \
        '1i Friday, second run\n' '1i sep=,' '3i ,,,,,,,,,,,,,,,,' '1s/^/note,/; 2,$s/^/"a, b",/' \
        '1s/$/,"label","SampleCount"/; 2,$s/$/,other,5/' '1s/label\|success/"&"/g'; do
        sed "$edit" "$SHOP" >saved.csv
        assert_reads_as "$SHOP" saved.csv
    done
    tr '\n' '\r' <"$SHOP" >saved.csv
    assert_reads_as "$SHOP" saved.csv
    head -c -1 "$SHOP" | assert_reads_as "$SHOP" -
}

test_any_order_of_columns() {
    awk -F , '{ for (i = NF; i > 1; i--) printf "%s,", $i; print $1 }' "$SHOP" >reversed.csv
    assert_reads_as "$SHOP" reversed.csv
}

test_a_new_header_in_mid_file() {
    local start
    head -n 5 "$SHOP" >first.csv
    sed 2,5d "$SHOP" >second.csv
    cat first.csv second.csv | assert_reads_as "$SHOP"
    awk -F , -v OFS=, '{ held = $2; $2 = $10; $10 = held } 1' second.csv | cat first.csv - | assert_reads_as "$SHOP"
    sed 's/,/;/g; s/$/;more/' second.csv | cat first.csv - | assert_reads_as "$SHOP"
    for start in '' '\xef\xbb\xbf'; do
        sed "1s/^/$start/" second.csv | cat <(head -c -1 first.csv) - | assert_reads_as "$SHOP"
    done
}

test_only_two_columns_are_required() {
    cut -d , -f 1,2 "$SHOP" >two.csv
    assert_equal '["",8,0]' "$(figure '[.labels[].label, .all.requests, .all.errors]' two.csv)"
    cut -d , -f 2- "$SHOP" >no-stamp.csv
    assert_refused 'no timeStamp or elapsed column' no-stamp.csv
}

test_failures_show_without_a_success_column() {
    cut -d , -f 1-7,9- "$SHOP" | assert_reads_as "$SHOP"
}

test_default_layouts_need_no_header() {
    local columns
    for columns in 1-8,10,15 1-10,15 1-8,10,12,13,15 1-10,12,13,15,16 1-13,15-17 1-17; do
        cut -d , -f $columns "$SHOP" >named.csv
        tail -n +2 named.csv | assert_reads_as named.csv
        sed '1d; s/$/,/' named.csv | assert_reads_as named.csv
    done
}

test_other_layouts_need_their_columns_named() {
    # The first has a default layout's width, but not its values.
    local columns
    for columns in 1-8,10,15,17 1-3,8,10; do
        cut -d , -f $columns "$SHOP" >named.csv
        tail -n +2 named.csv >bare.csv
        assert_refused --columns bare.csv
        assert_reads_as named.csv --columns "$(head -n 1 named.csv)" bare.csv
    done
    assert_reads_as "$SHOP" --columns timeStamp,elapsed,-,success,bytes "$SHOP"
    assert_exit 2 ts-reduce --columns timeStamp,elapsd bare.csv
    assert_contains stderr elapsd
}

test_stamps_in_any_unit_or_as_dates() {
    shop '$1 = $1 "000"' | assert_reads_as "$SHOP"
    shop '$1 = $1 "000000"' | assert_reads_as "$SHOP"
    shop '$1 = substr($1, 1, 10) "." substr($1, 11)' | assert_reads_as "$SHOP"
    local clock='s = substr($1, 1, 10) - 1700002800; clock = sprintf("%02d:%02d.%s", s / 60, s % 60, substr($1, 11))'
    shop "$clock"'; $1 = "2023/11/14 23:" clock' | assert_reads_as "$SHOP"
    shop "$clock"'; $1 = "2023-11-15T01:" clock "+02:00"' | assert_reads_as "$SHOP"
    shop "$clock"'; $1 = "2023-11-15 00:" clock' | assert_reads_as "$SHOP" --tz Europe/Paris
    shop "$clock"'; $1 = "14.11.23 23:" clock' | assert_reads_as "$SHOP" --time-format 'dd.MM.yy HH:mm:ss.SSS'
}

test_stamps_that_cannot_be_trusted() {
    shop '$1 = "1.70000E+12"' >ruined.csv
    assert_refused spreadsheet ruined.csv
    assert_contains stderr ruined.csv:2:
    shop '$1 = "01/02/2024 10:00:00"' >ambiguous.csv
    assert_refused --time-format ambiguous.csv
}

test_stamps_can_be_ends_or_off() {
    shop '$1 = sprintf("%.0f", $1 + $2)' | assert_reads_as "$SHOP" --timestamp-is-end
    shop '$1 = sprintf("%.0f", $1 + 90000)' | assert_reads_as "$SHOP" --shift -90s
}

test_numbers_as_a_spreadsheet_shows_them() {
    local shown
    for shown in 1204.0 '1 204' '1204,00' '1,204E+03'; do
        sed "s/,/;/g; s/;1204;/;$shown;/" "$SHOP" | assert_reads_as "$SHOP"
    done
    for shown in 1.204 1,204; do
        sed "s/,/;/g; s/;1204;/;$shown;/" "$SHOP" >ambiguous.csv
        assert_refused "ambiguous.csv:5: elapsed \"$shown\" could have decimals" ambiguous.csv
    done
}

test_encodings() {
    sed 's/home/entrée/' "$SHOP" >utf8.csv
    iconv -f UTF-8 -t LATIN1 utf8.csv >latin1.csv
    iconv -f UTF-8 -t UTF-16 utf8.csv >utf16.csv
    assert_refused --encoding latin1.csv
    assert_contains stderr latin1.csv:2:
    assert_refused --encoding utf16.csv
    assert_reads_as utf8.csv --encoding LATIN1 latin1.csv
    assert_reads_as utf8.csv --encoding UTF-16 utf16.csv
    sed '2s/é/e\xcc\x81/' utf8.csv | assert_reads_as utf8.csv
}

test_k6() {
    local expected
    expected=$(awk -F , '$1 == "http_req_duration" { n++; bad += $7 == "false" } END { print "[" n "," bad ",2]" }' "$TESTDATA/k6.csv")
    assert_equal "$expected" "$(figure '[.all.requests, .all.errors, .summary.threads]' "$TESTDATA/k6.csv")"
    assert_equal '["g","http://localhost:8080/","http://localhost:8080/missing"]' "$(figure '[.labels[].label]' "$TESTDATA/k6.csv")"
    local metric
    for metric in elapsed:duration latency:waiting connect:connecting; do
        expected=$(awk -F , -v name="http_req_${metric#*:}" '$1 == name && $7 == "true" && $3 > most { most = $3 }
            END { printf "%.3f", most }' "$TESTDATA/k6.csv")
        assert_equal "$(jq -n "$expected + 0")" "$(figure '.all.max + 0' --metric "${metric%:*}" "$TESTDATA/k6.csv")"
    done
}

test_k6_scenarios_keep_their_numbers() {
    echo metric_name,timestamp,metric_value,name,scenario >steps.csv
    printf 'http_req_duration,1700002800,5,a,step%s\n' 1 2 1 2 2 >>steps.csv
    assert_equal '[["step1:a",2],["step2:a",3]]' "$(figure '[.labels[] | [.label, .requests]]' --by-group steps.csv)"
}

test_map_reads_any_table() {
    cut -d , -f 1-4,8 "$SHOP" >clean.csv
    awk -F , 'NR == 1 { print "Status;URL;Took (s);ok;Start" } NR > 1 { print $4 ";" $3 ";" $2 / 1000 ";" ($8 == "true") ";" $1 }' "$SHOP" >other.csv
    assert_reads_as clean.csv --map 'time=start,elapsed=Took (s):s,label=url,code=status,success=ok' other.csv
    tail -n +2 other.csv | assert_reads_as clean.csv --map time=5:ms,elapsed=3:s,label=2,code=1,success=4
    assert_refused 'no column "duration"' --map time=Start,elapsed=duration other.csv
    assert_exit 2 ts-reduce --map time=Start,elapsed=Took:h other.csv
    assert_exit 2 ts-reduce --map time=Start other.csv
    printf 't,d\n1700002800,1.5e-03\n1700002801,2500e-6\n' >exponents.csv
    assert_equal '[1.5,2.5]' "$(figure '[.all.min, .all.max]' --map time=t,elapsed=d:s exponents.csv)"
    printf 't,d\n1700002800,1499500\n' >ns.csv
    assert_equal 1.5 "$(figure .all.max --map time=t,elapsed=d:ns ns.csv)"
}

test_missing_numbers_as_data_frames_write_them() {
    shop '$15 = ""' >clean.csv
    local word
    for word in NULL NA NaN -1.0; do
        shop "\$15 = \"$word\"" | assert_reads_as clean.csv
    done
}

test_a_later_header_may_change_both_delimiter_and_order() {
    printf 'timeStamp,elapsed,label\n1700002800000,5,a\n' | tee clean.csv >joined.csv
    echo 1700002801000,7,b >>clean.csv
    printf 'label;timeStamp;elapsed\nb;1700002801000;7\n' >>joined.csv
    assert_reads_as clean.csv joined.csv
}

run_tests "$@"
