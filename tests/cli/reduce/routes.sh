#!/usr/bin/env bash
# CSV rows reuse what was decided for earlier rows, whole or with the label apart. XML samples are
# each decided afresh, so they show what the result must be.
# shellcheck disable=SC2016 # the dollars are awk's
# shellcheck source=tests/support/reduce.sh
source "$(dirname "$0")/../../support/reduce.sh"

# in_both_formats NAME OPTION...: writes NAME.csv and NAME.xml, with three thread groups.
in_both_formats() {
    local groups='s/Thread Group 1-([0-9]*[147])\b/Buyers 2-\1/; s/Thread Group 1-([0-9]*[25])\b/Staff 3-\1/'
    generate-jtl "${@:2}" | sed -E "$groups" >"$1.csv"
    generate-jtl "${@:2}" --xml | sed -E "$groups" >"$1.xml"
}

# assert_formats_agree NAME...
assert_formats_agree() {
    local options
    for options in '' --collapse-ids --by-group '--exclude ^view' \
        '--collapse-ids --by-group --include ^Buyers:.*cart' '--rename ^(view|search)=\1 -i 1s --memory 1M'; do
        read -ra options <<<"$options"
        ts-reduce -j1 "${options[@]}" "${@/%/.xml}" >expected.tsh
        ts-reduce -j1 "${options[@]}" "${@/%/.csv}" | cmp - expected.tsh || fail "with: ${options[*]}"
    done
}

test_few_labels() {
    in_both_formats run --rows 6000 --labels 100 --errors 20
    assert_formats_agree run
}

test_many_labels() {
    in_both_formats run --rows 12000 --labels 3000 --errors 20 --multiline 5
    assert_formats_agree run
}

test_later_inputs_reuse_the_labels_of_earlier_ones() {
    in_both_formats first --rows 300 --seed 1
    in_both_formats second --rows 300 --seed 2 --labels 60 --quote-all
    in_both_formats third --rows 5000 --seed 3 --labels 80 --delimiter ';'
    assert_formats_agree first second third
}

test_numbers_that_some_rows_lack() {
    in_both_formats full --rows 3000 --labels 3
    awk -F , -v OFS=, 'NR > 1 && $2 % 3 == 0 { $17 = "" } NR > 1 && $2 % 5 == 0 { $11 = -1 } 1' full.csv >run.csv
    awk 'match($0, / t="[0-9]+/) { t = substr($0, RSTART + 4, RLENGTH - 4)
        if (t % 3 == 0) sub(/ ct="[0-9]+"/, ""); if (t % 5 == 0) sub(/ sby="[0-9]+"/, "") } 1' full.xml >run.xml
    assert_formats_agree run
}

test_thousands_of_thread_names() {
    local names='s/Thread Group 1-([0-9]+)/pool-\1-main/'
    generate-jtl --rows 20000 --threads 3000 | sed -E "$names" >run.csv
    generate-jtl --rows 20000 --threads 3000 --xml | sed -E "$names" >run.xml
    ts-reduce -j1 run.csv | cmp - <(ts-reduce run.xml)
}

# The pool has numbers for 65,536 outcomes, which each half stays below.
test_more_messages_than_the_pool_can_number() {
    local half
    for half in 0 1; do
        awk -v half=$half 'BEGIN { print "timeStamp,elapsed,label,success,failureMessage"
            for (i = 0; i < 40000; i++) print 1700000000 + i "," i % 900 ",/" i % 2500 ",false," half " " i % 200 " " int(i / 200) }' >$half.csv
        ts-reduce $half.csv >$half.tsh
    done
    ts-reduce -j2 0.csv 1.csv | cmp - <(ts-merge 0.tsh 1.tsh)
}

test_k6_groups_keep_their_own_labels() {
    ts-reduce "$SHOP" >shop.tsh
    ts-reduce "$TESTDATA/k6.csv" >k6.tsh
    ts-merge shop.tsh k6.tsh >expected.tsh
    ts-reduce -j1 "$SHOP" "$TESTDATA/k6.csv" | cmp - expected.tsh
}

test_a_label_may_be_the_only_text() {
    awk 'BEGIN { print "at,ms,page"; for (i = 0; i < 900; i++) print 1700000000 + i "," i ",/" (i % 3 ? "item/" : "user/") i }' >pages.csv
    assert_equal '{"/item/{id}":600,"/user/{id}":300}' \
        "$(figure '[.labels[] | {(.label): .requests}] | add' --collapse-ids --map time=at,elapsed=ms,label=page pages.csv)"
}

run_tests "$@"
