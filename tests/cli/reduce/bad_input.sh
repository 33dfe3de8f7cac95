#!/usr/bin/env bash
# Malformed rows, damaged files, and input past the limits.
# shellcheck disable=SC2016 # the dollars are awk's
# shellcheck source=tests/support/reduce.sh
source "$(dirname "$0")/../../support/reduce.sh"

KEPT='[.all.requests, .summary.skipped_rows]'

test_a_bad_row_is_named_and_counted() {
    local case
    for case in '$2 = "fast"=elapsed "fast"' '$2 = -5=elapsed "-5"' '$1 = "soon"=timeStamp "soon"' '$8 = "maybe"=success is "maybe"' \
        '$10 = "1 kB"=bytes "1 kB"' '$18 = "x"=18 fields where 17' '$3 = "\"home"=a quoted field is not closed'; do
        shop "if (NR == 4) ${case%=*}" >bad.csv
        assert_equal '[7,1]' "$(figure "$KEPT" bad.csv 2>stderr)"
        assert_contains stderr "bad.csv:4: skipped: ${case##*=}"
    done
}

test_a_run_may_be_killed_anywhere_in_a_row() {
    local cut last
    last=$(tail -n 1 "$SHOP")
    for ((cut = 3; cut <= ${#last}; cut += 5)); do
        assert_equal '[7,1]' "$(head -c -$cut "$SHOP" | figure "$KEPT" 2>stderr)"
        assert_contains stderr 'standard input:9: skipped: the row is cut off'
    done
}

test_a_row_appended_to_a_cut_off_stamp_gets_no_wrong_time() {
    local digits
    for digits in 1 17 170 1700 17000 170000; do
        shop "if (NR == 5) \$1 = $digits \$1" >appended.csv
        assert_equal '[7,1]' "$(figure "$KEPT" appended.csv)"
    done
}

test_lines_are_counted_through_quotes_and_threads() {
    generate-jtl --rows 20000 --multiline 10 >big.csv
    local line
    line=$(grep -n 'Thread Group' big.csv | grep -v 'end"' | sed -n '15000s/:.*//p')
    sed -i "${line}s/^/x/" big.csv
    assert_exit 0 ts-reduce -j4 big.csv
    assert_contains stderr "big.csv:$line: skipped"
}

test_a_stray_quote_swallows_nothing() {
    generate-jtl --rows 20000 --errors 0 | sed '100s/,OK,/,"OK,/' >stray.csv
    assert_equal '[19999,1]' "$(figure "$KEPT" stray.csv)"
}

test_many_bad_rows_mean_a_misread_file() {
    generate-jtl --rows 2000 >good.csv
    sed '2,21s/,/ /' good.csv >some.csv
    assert_equal '[1980,20]' "$(figure "$KEPT" some.csv)"
    sed '2,22s/,/ /' good.csv >many.csv
    assert_refused '21 of 2000 rows are malformed' many.csv
    assert_contains stderr --max-skipped
    assert_equal 5 "$(grep -c skipped: stderr)"
    assert_equal '[1979,21]' "$(figure "$KEPT" --max-skipped 21 many.csv)"
    assert_equal '[1979,21]' "$(figure "$KEPT" --max-skipped 1.5% many.csv)"
    assert_refused malformed --max-skipped 0 some.csv
}

test_no_usable_sample_is_an_error() {
    assert_refused 'no samples' /dev/null
    shop '$2 = ""' >useless.csv
    assert_refused 'useless.csv: no samples' useless.csv
    assert_refused missing.jtl "$SHOP" missing.jtl
}

test_a_cut_off_gzip_file_needs_salvage() {
    generate-jtl --rows 20000 | gzip -1 >whole.gz
    head -c 200000 whole.gz >cut.gz
    assert_refused --salvage cut.gz
    assert_equal true "$(figure '.summary.incomplete and .all.requests > 5000' --salvage cut.gz)"
}

test_limits() {
    { cat "$SHOP" && head -c 17000000 /dev/zero | tr '\0' x; } >long.csv
    assert_refused 'long.csv:10: this row is longer than the limit of 16 MB' long.csv
    shop 'if (NR == 3) for (i = 0; i < 10; i++) $3 = $3 $3' >label.csv
    assert_refused 'label.csv:3: a label of 6144 bytes is over the limit of 4096' label.csv
    assert_reads_as "$SHOP" --rename '^(search)+$=search' label.csv
    shop 'if (NR == 3) $2 = "1000000000001"' >slow.csv
    assert_equal '[7,1]' "$(figure "$KEPT" slow.csv)"
}

test_a_million_labels_is_the_limit() {
    { echo timeStamp,elapsed,label && seq -f '1700002800000,5,/%.0f' 1000001; } >labels.csv
    assert_refused --collapse-ids labels.csv
}

test_sums_never_wrap() {
    shop '$3 = "one"; $10 = "9000000000000000000"' >huge.csv
    assert_exit 1 ts-reduce huge.csv
    assert_contains stderr 'does not fit in 64 bits'
}

test_a_joined_file_with_other_line_ends_is_not_lost() {
    tr '\n' '\r' <"$SHOP" >mac.csv
    cat "$SHOP" mac.csv | assert_refused 'input:10: a file with other line ends'
    cat mac.csv "$SHOP" | assert_refused 'input:10: a file with other line ends'
}

test_rows_above_the_header_are_not_a_title() {
    printf '%s\n' '2023-11-14 23:00:00,second run' 1700002800000,5,a '2023/11/14 23:00:00.120,5,a' | cat - "$SHOP" >above.csv
    assert_equal '[8,2]' "$(figure "$KEPT" above.csv)"
}

test_a_date_without_separators_is_not_milliseconds() {
    shop '$1 = "2023111423000" NR' >compact.csv
    assert_refused 'such as yyyyMMddHHmmss' compact.csv
    assert_equal 1700002802 "$(figure '.summary.start_ts + 0' --time-format yyyyMMddHHmmss compact.csv)"
    shop 'if (NR == 4) $1 = "1" $1' >appended.csv
    assert_equal '[7,1]' "$(figure "$KEPT" appended.csv)"
}

test_a_later_header_must_have_elapsed() {
    { cat "$SHOP" && sed '1s/elapsed/Duration/' "$SHOP"; } >joined.csv
    assert_refused 'joined.csv:10: a header without the column elapsed' joined.csv
}

run_tests "$@"
