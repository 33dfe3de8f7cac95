#!/usr/bin/env bash
# Directories and archives: what is read, passed over or refused.
# shellcheck disable=SC2016 # the dollars are awk's
# shellcheck source=tests/support/reduce.sh
source "$(dirname "$0")/../../support/reduce.sh"

CLUTTER=(jmeter.log plan.jmx users.csv perfmon.jtl empty.jtl header.jtl ._one.jtl index.html statistics.json)

make_run() {
    mkdir -p run/dashboard
    cp "$SHOP" run/one.jtl
    generate-jtl --rows 300 --xml | gzip >run/two.xml.gz
    echo '2023-11-14 23:00:00,120 INFO o.a.j.JMeter: Loading file: plan.jmx' >run/jmeter.log
    echo '<?xml version="1.0"?><jmeterTestPlan version="1.2"/>' >run/plan.jmx
    printf 'user,password\nshopper1,secret\n' >run/users.csv
    shop '$3 = "db1 CPU"; $4 = $5 = $6 = ""; $12 = $13 = 0' >run/perfmon.jtl
    : >run/empty.jtl
    head -n 1 "$SHOP" >run/header.jtl
    printf '\0\5\26\7\0\2\0\0Mac OS X' >run/._one.jtl
    echo '<!DOCTYPE html><html></html>' >run/dashboard/index.html
    echo '{"Total": {}}' >run/dashboard/statistics.json
}

test_clutter_is_passed_over_and_named() {
    make_run
    ts-reduce run/one.jtl run/two.xml.gz >expected.tsh
    tar -caf run.tar.zst run
    tar -cf run.tar run
    zip -qr run.zip run
    local input name
    for input in run run.tar.zst run.tar run.zip; do
        assert_exit 0 ts-reduce "$input"
        cmp expected.tsh stdout
        for name in "${CLUTTER[@]}"; do assert_contains stderr "$name"; done
    done
    assert_exit 0 ts-reduce --list run
    assert_equal $'run/one.jtl\nrun/two.xml.gz' "$(cat stdout)"
}

test_finding_no_results_is_an_error() {
    make_run
    assert_refused 'run/dashboard: no samples: found no results' run/dashboard
}

test_results_that_cannot_be_read_are_not_passed_over() {
    make_run
    tail -n +2 "$SHOP" | cut -d , -f 1-3,8 >run/three.jtl
    assert_refused 'run/three.jtl: results without a header' run
    cut -d , -f 2- "$SHOP" >run/three.jtl
    assert_refused 'run/three.jtl: results with no timeStamp or elapsed column' run
    tr , '~' <"$SHOP" >run/three.jtl
    assert_refused 'run/three.jtl: results with an unknown delimiter' run
    assert_exit 0 ts-reduce --list run
    assert_contains stdout run/three.jtl
}

test_what_would_count_twice_is_refused() {
    make_run
    gzip -k run/one.jtl
    assert_refused 'run/one.jtl and run/one.jtl.gz hold the same samples' run
    assert_contains stderr --skip
    assert_equal 308 "$(figure .all.requests --skip 'one*.gz' run)"
    assert_equal 16 "$(figure .all.requests run/one.jtl run/one.jtl.gz)"
    grep -v ,true, run/one.jtl >run/errors.jtl
    rm run/one.jtl.gz
    tar -czf run.tgz run
    assert_refused 'errors.jtl holds only failures' run.tgz
    assert_equal 308 "$(figure .all.requests --skip errors.jtl run.tgz)"
}

run_tests "$@"
