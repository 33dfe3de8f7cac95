#!/usr/bin/env bash
# The commands in the README and the guide work as they are printed.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../../support/cli.sh"
# shellcheck source=tests/support/docs.sh
source "$ROOT/tests/support/docs.sh"
# shellcheck source=tests/support/nginx.sh
source "$ROOT/tests/support/nginx.sh"

# results SEED [OPTION]...
results() {
    generate-jtl -n 10000 -l 5 -d 5m --seed "$@"
}

write_two_workers() {
    results 1 | gzip >worker1.jtl.gz
    results 2 | gzip >worker2.jtl.gz
}

guide() {
    run_section docs/guide.md "$1"
}

test_readme() {
    local commands
    write_two_workers
    # .ci/run and tests/install.sh run the lines that build or install.
    commands=$(blocks_of README.md sh | grep -vE '^(make deps|sudo |git clone|cd )')
    # Not a link, whose files results.mk would take for results.
    install -D -t testdata "$TESTDATA/shop.trace.csv"
    assert_exit 0 bash -eo pipefail -c "$commands"
    assert_contains stdout '| checkout '
    assert_contains stdout 'threads: 400'
}

test_every_section_of_the_guide_is_run_here() {
    local heading
    while read -r _ heading; do
        assert_contains "$ROOT/tests/cli/docs/commands.sh" "$heading"
    done < <(grep '^## ' "$ROOT/docs/guide.md")
}

test_distributed_run() {
    write_two_workers
    assert_exit 0 guide 'A distributed JMeter run'
    assert_equal 3 "$(grep -c PASS stdout)"
    assert_contains report.html '<svg'
    ts-reduce -i 10s worker*.jtl.gz | cmp - run.tsh
}

test_ci_job() {
    mkdir results
    results 1 | ts-reduce -i 10s >baseline.tsh
    results 2 >results/results.jtl
    assert_exit 0 guide 'A CI job'
    assert_lacks junit.xml '<failure'
    rm junit.xml report.html comment.md
    results 2 --long-tails >results/results.jtl
    assert_exit 3 guide 'A CI job'
    assert_contains junit.xml '<failure'
    [[ -s report.html && -s comment.md ]]
}

test_access_log() {
    local request
    trap nginx_stop EXIT
    nginx_start 'access_log access.log;' 'return 200 ok;'
    for request in '00 GET /' '01 GET /cart' '02 POST /cart' '59 GET /item/7'; do
        printf '192.0.2.1 - - [01/Mar/2026:10:00:%s +0000] "%s HTTP/1.1" 200 2\n' \
            "${request%% *}" "${request#* }"
    done | gzip >access.log.1.gz
    STAGING=$HTTP assert_exit 0 guide "Replaying yesterday's access log"
    nginx_stop
    assert_contains stdout 'samples: 3 '
    assert_equal '/ /cart /item/7' "$(cut -d ' ' -f 7 nginx/access.log | sort | paste -sd ' ')"
}

test_capacity() {
    ln -s "$TESTDATA" testdata
    assert_exit 0 guide 'A capacity question'
    awk '$2 == "workers:" { p99[$1] = $3 } END { exit !(p99[4] > p99[6] && p99[6] >= p99[8]) }' stdout
    awk -F '|' '$2 ~ /ALL/ { mean = $5 } END { exit !(mean > 11.7 && mean < 12.4) }' stdout
}

test_ruby_scripts() {
    results 1 -t 10 >example.jtl
    assert_exit 0 guide 'Coming from the Ruby scripts'
    assert_equal '10 20 20' "$(sed -n 's/.* threads: //p' stdout | paste -sd ' ')"
    assert_equal 20 "$(jq .ALL.threads peak_summary.json)"
}

run_tests "$@"
