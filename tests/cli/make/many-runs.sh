#!/usr/bin/env bash
# results.mk with RUNS=1.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../../support/cli.sh"

# results DAY SEED
results() {
    generate-jtl -n $((300 * $1)) -l 3 -d 2m -t 10 --start $((1700002800 + 86400 * $1)) --seed "$2"
}

start_runs() {
    mkdir -p 'runs/run 1' runs/run2 runs/plans
    results 1 1 >'runs/run 1/a.jtl'
    results 2 1 >runs/run2/a.jtl
    results 2 2 >runs/run2/b.jtl
    results 3 1 >a.jtl
    tar -czf 'runs/run 3.tar.gz' a.jtl
    echo '<jmeterTestPlan/>' >runs/plans/shop.jmx
    ts-report --makefile >runs/Makefile
    echo 'RUNS = 1' >>runs/Makefile
}

steps() {
    grep -E '(reducing|writing) ' stdout | sort
}

test_each_run_gets_reports_and_the_index_links_to_them() {
    start_runs
    assert_exit 0 make -j -C runs
    assert_equal '300 900 1200' "$(jq .summary.samples runs/*/report.json | paste -sd ' ')"
    (cd runs && ts-report --trend -o ../expected.html run*/merged.tsh)
    cmp expected.html runs/index.html
    assert_contains runs/index.html 'href="run2/report.html"'
    assert_contains runs/index.html 'href="run%203.tar.gz.report/report.html"'
}

test_only_the_changed_run_is_redone() {
    start_runs
    make -j -C runs
    assert_exit 0 make -j -C runs
    assert_equal '' "$(steps || true)"
    results 1 2 >'runs/run 1/b.jtl'
    assert_exit 0 make -j2 -C runs
    assert_equal 'writing index.html' "$(steps | grep -v "^'run 1': ")"
    rm 'runs/run 3.tar.gz'
    assert_exit 0 make -C runs
    assert_equal 'writing index.html' "$(steps)"
    assert_lacks runs/index.html 'run 3'
    [[ ! -e 'runs/run 3.tar.gz.report' ]]
}

test_a_run_overrides_the_settings_at_the_top() {
    start_runs
    echo 'THREADS = 10' >>runs/Makefile
    echo 'THREADS = 20' >runs/run2/tspipe.mk
    { ts-report --makefile && echo 'INTERVAL = 5s'; } >'runs/run 1/Makefile'
    assert_exit 0 make -j -C runs
    ts-reduce -i 5s 'runs/run 1/a.jtl' | ts-report -t 10 | cmp - 'runs/run 1/report.txt'
    ts-reduce -i 10s runs/run2/*.jtl | ts-report -t 20 | cmp - runs/run2/report.txt
}

test_check_names_the_runs_that_fail_against_one_of_them() {
    start_runs
    echo 'p95<10s' >runs/limits
    assert_exit 0 make -j -C runs check CHECKS=limits BASELINE=run2
    assert_exit 0 make -j -C runs CHECKS=limits BASELINE=run2
    assert_equal '' "$(steps || true)"
    assert_exit 2 make -C runs check 'CHECKS=tps>-40%' BASELINE=run2/merged.tsh
    grep -qx "results.mk: these runs did not pass: 'run 1'" stderr
}

test_clean_leaves_the_runs_as_they_were() {
    start_runs
    find runs | sort >before
    make -j -C runs
    make -C runs clean
    find runs | sort | diff before -
}

run_tests "$@"
