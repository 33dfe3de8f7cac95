#!/usr/bin/env bash
# results.mk on a directory that holds one run.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../../support/cli.sh"

# results SEED [OPTION]...
results() {
    generate-jtl -n 400 -l 3 -d 2m -t 10 --seed "$@"
}

# The run is a folder of its own, apart from the files that the harness writes.
start_run() {
    mkdir run
    results 1 >'run/worker 1.jtl'
    results 2 | gzip >run/worker2.jtl.gz
    ts-report --makefile >run/Makefile
}

# assert_steps EXPECTED [MAKE ARGUMENT]...: make succeeds, with just those steps in any order.
assert_steps() {
    assert_exit 0 make -j -C run --no-print-directory "${@:2}"
    assert_equal "$1" "$(sed -En 's/^(reducing|writing|merging) //p' stdout | sort | paste -sd ' ')"
}

assert_same_as_ts_reduce() {
    ts-reduce -i 10s "$@" run | cmp - run/merged.tsh
}

REPORTS='report.html report.json report.txt'

test_reports_on_every_format_and_passes_over_the_rest() {
    start_run
    mkdir run/more
    results 3 --xml >run/more/report.txt
    results 4 >packed.jtl
    echo 'INFO o.a.j.JMeter: starting' | tee run/jmeter.log >notes.txt
    tar -czf run/worker4.tgz packed.jtl notes.txt
    tar -czf run/no-results.tgz notes.txt
    results 5 -n 0 >run/idle.jtl
    assert_exit 0 make -j -C run -f "$BUILD/share/tspipe/results.mk"
    assert_contains stderr jmeter.log
    assert_same_as_ts_reduce
    ts-report run/merged.tsh | cmp - run/report.txt
    assert_equal 1600 "$(jq .summary.samples run/report.json)"
    (cd run && ts-report -o ../expected.html merged.tsh)
    cmp expected.html run/report.html
}

test_redoes_only_what_a_file_affects() {
    start_run
    assert_steps "'worker 1.jtl' 'worker2.jtl.gz' merged.tsh $REPORTS"
    assert_steps ''
    assert_equal '' "$(<stderr)"
    results 3 >run/worker3.jtl
    assert_steps "'worker3.jtl' merged.tsh $REPORTS"
    results 4 >'run/worker 1.jtl'
    touch -d 2001-01-01 'run/worker 1.jtl'
    assert_steps "'worker 1.jtl' merged.tsh $REPORTS"
    rm run/worker2.jtl.gz
    assert_steps "merged.tsh $REPORTS"
    rm run/report.json
    assert_steps report.json
    assert_same_as_ts_reduce
}

test_redoes_only_what_a_setting_affects() {
    start_run
    assert_steps "'worker 1.jtl' 'worker2.jtl.gz' merged.tsh" merged.tsh
    echo 'THREADS = 20' >>run/Makefile
    assert_steps "$REPORTS"
    ts-report -t 20 run/merged.tsh | cmp - run/report.txt
    assert_steps "$REPORTS" THREADS=10
    assert_steps '' THREADS=10 RUN=env
    cat >run/tspipe.mk <<'END'
INTERVAL = 1s
REDUCE_FLAGS = --rename '^view .*$$=a <page>'
END
    assert_steps "'worker 1.jtl' 'worker2.jtl.gz' merged.tsh $REPORTS"
    assert_same_as_ts_reduce -i 1s --rename '^view .*$=a <page>'
}

test_a_dry_run_or_a_mistyped_setting_costs_no_reduction() {
    start_run
    make -C run
    assert_exit 0 make -C run -n INTERVAL=1s
    assert_exit 2 make -C run INTERVAL=soon
    assert_steps "merged.tsh $REPORTS"
    assert_equal 4 "$(find run/.tspipe/summaries -type f | wc -l)"
}

test_files_that_the_report_flags_name_are_watched() {
    local flags
    start_run
    for flags in '--checks limits' --checks=limits; do
        echo 'p95<10s' >run/limits
        make -C run REPORT_FLAGS="$flags"
        echo 'p95<1ms' >run/limits
        assert_steps "$REPORTS" REPORT_FLAGS="$flags"
    done
}

test_report_flags_go_to_the_reports_that_can_take_them() {
    start_run
    find run | sort >before
    assert_exit 0 make -j -C run check REPORT_FLAGS='--intervals -st 10 --exclude -s' CHECKS='tps>0'
    assert_equal 1 "$(grep -c 'saved intervals_summary' stderr)"
    ts-report --intervals -t 10 --check 'tps>0' run/merged.tsh | cmp - run/report.txt
    jq -e '.intervals | length > 1' run/report.json
    jq -e .ALL.requests run/peak_summary.json
    assert_contains run/report.html '<svg'
    assert_steps '' REPORT_FLAGS='--intervals -st 10 --exclude -s' CHECKS='tps>0'
    assert_equal '' "$(<stderr)"
    rm run/peak_summary.json
    assert_steps report.json REPORT_FLAGS='--intervals -st 10 --exclude -s' CHECKS='tps>0'
    jq -e .ALL.requests run/peak_summary.json
    make -C run clean
    find run | sort | diff before -
    echo mine >run/peak_summary.json
    assert_exit 2 make -C run REPORT_FLAGS=--save-summaries
    assert_equal mine "$(<run/peak_summary.json)"
}

test_report_flags_cannot_change_a_name_or_a_format() {
    local flags
    start_run
    for flags in '--format csv' --form=csv '-o other.txt'; do
        assert_exit 2 make -C run REPORT_FLAGS="$flags"
        assert_contains stderr 'run ts-report on merged.tsh'
        assert_lacks stdout reducing
    done
}

test_clean_comes_before_a_goal_that_follows_it() {
    start_run
    make -C run
    assert_steps "'worker 1.jtl' 'worker2.jtl.gz' merged.tsh $REPORTS" clean all
    [[ -s run/report.html ]]
}

test_takes_any_file_name() {
    local name seed=10
    start_run
    # shellcheck disable=SC2016 # These are names, not code.
    for name in '$(shell touch x) `a`' "it's \"b\"" 'c:d;e#f%g=h' '-i' $'e\e[2J' '*[a]\b' ' Заказ ' "$(printf '%0240d' 0)"; do
        results $((seed++)) >"run/$name"
    done
    mv run "a run's \$folder"
    ln -s "a run's \$folder" run
    assert_exit 0 make -j -C run
    assert_lacks stdout $'\e'
    assert_equal 4000 "$(jq .summary.samples run/report.json)"
    assert_steps ''
}

test_refuses_what_would_count_twice() {
    start_run
    gzip -k 'run/worker 1.jtl'
    assert_exit 2 make -C run
    assert_contains stderr 'same samples'
    assert_contains stderr 'worker 1.jtl.gz'
    [[ ! -e run/merged.tsh ]]
    assert_exit 0 make -C run REDUCE_FLAGS='--skip *1.jtl.gz'
    rm 'run/worker 1.jtl.gz'

    results 3 --errors 100 >run/errors.jtl
    assert_exit 2 make -C run
    assert_contains stderr "'errors.jtl' holds only failures"
    rm run/errors.jtl

    results 4 >run/worker4.jtl
    tar -cf run/backup.tar -C run 'worker 1.jtl' worker4.jtl
    assert_exit 2 make -C run
    assert_contains stderr 'same samples'
}

test_many_files_merge_as_a_tree() {
    local seed
    start_run
    for seed in {3..65}; do results "$seed" -n 30 >"run/$seed.jtl"; done
    assert_exit 0 make -j -C run merged.tsh
    assert_same_as_ts_reduce
    results 99 >run/7.jtl
    assert_exit 0 make -C run merged.tsh
    assert_equal '1 1' "$(grep -c ^reducing stdout) $(grep -c ^merging stdout)"
    assert_same_as_ts_reduce
    cp run/7.jtl run/copy.jtl
    assert_exit 2 make -C run merged.tsh
    assert_contains stderr 'same samples'
}

test_pieces_of_one_log() {
    start_run
    assert_exit 0 make -C run merged.tsh REDUCE_FLAGS=--same-worker
    assert_same_as_ts_reduce --same-worker
}

test_a_failure_keeps_the_old_reports_and_the_other_jobs() {
    start_run
    make -C run
    cp run/report.json old.json
    results 3 | gzip >whole.gz
    head -c -50 whole.gz >run/a.jtl.gz
    results 4 >run/z.jtl
    assert_exit 2 make -C run
    assert_contains stderr a.jtl.gz
    cmp old.json run/report.json
    cp whole.gz run/a.jtl.gz
    assert_steps "'a.jtl.gz' merged.tsh $REPORTS"
}

test_ctrl_c_leaves_no_half_written_target() {
    start_run
    # A launcher that is interrupted, with the whole of make, halfway through its output.
    cat >launcher <<'END'
#!/bin/bash
until [[ $1 == -o ]]; do shift; done
echo half >"$2"
kill -INT 0
END
    chmod +x launcher
    if env --default-signal=INT setsid -fw make -C run RUN="$PWD/launcher"; then fail "make went on"; fi
    assert_equal '' "$(find run -name '*.tsh')"
    assert_steps "'worker 1.jtl' 'worker2.jtl.gz' merged.tsh $REPORTS"
}

test_check_gives_the_verdict() {
    start_run
    assert_exit 2 make -C run check
    assert_contains stderr 'nothing to check'
    assert_exit 0 make -C run check CHECKS="p95<10s 'view cart:p50<1s'"
    assert_exit 2 make -C run check CHECKS=limits
    assert_contains stderr "'limits' is neither a file nor a check"
    echo 'p95<1ms' >run/limits
    assert_exit 0 make -C run CHECKS=limits
    assert_contains run/report.txt FAIL
    assert_exit 2 make -C run check CHECKS=limits
    echo 'p95<10s' >run/limits
    assert_steps "$REPORTS" check CHECKS=limits
    echo 'publish: check; @echo published' >>run/Makefile
    assert_exit 2 make -C run publish 'CHECKS=p95<1ms'
    assert_lacks stdout published
}

test_a_baseline_is_compared_and_watched() {
    start_run
    results 3 | ts-reduce -i 10s >'last week.tsh'
    make -C run BASELINE='../last week.tsh'
    (cd run && ts-report --baseline '../last week.tsh' merged.tsh | cmp - report.txt)
    assert_steps '' BASELINE='../last week.tsh'
    results 4 | ts-reduce -i 10s >'last week.tsh'
    assert_steps "$REPORTS" BASELINE='../last week.tsh'
}

test_clean_removes_only_what_was_made() {
    start_run
    echo mine | tee run/report.html run/index.html >run/old.tsh
    find run | sort >before
    assert_exit 0 make -C run clean
    assert_exit 2 make -C run
    assert_contains stderr 'report.html is in the way'
    assert_exit 0 make -C run clean
    find run | sort | diff before -
    assert_equal mine "$(<run/report.html)"
}

test_a_link_that_leads_nowhere_is_the_users_too() {
    cp "$TESTDATA/shop.jtl" .
    ln -s site/latest.html report.html
    assert_exit 2 make -f "$BUILD/share/tspipe/results.mk"
    assert_contains stderr 'report.html is in the way'
    assert_exit 0 make -f "$BUILD/share/tspipe/results.mk" clean
    assert_equal site/latest.html "$(readlink report.html)"
}

test_a_directory_without_results_is_an_error() {
    assert_exit 2 make -f "$BUILD/share/tspipe/results.mk"
    assert_contains stderr 'no result files'
}

run_tests "$@"
