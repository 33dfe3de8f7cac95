#!/usr/bin/env bash
# What rows mean, and the options that shape them.
# shellcheck disable=SC2016 # the dollars are awk's
# shellcheck source=tests/support/reduce.sh
source "$(dirname "$0")/../../support/reduce.sh"

COUNTS='[.labels[] | {(.label): .requests}] | add'

test_transactions() {
    {
        cat "$SHOP"
        echo '1700002800120,900,visit,200,"Number of samples in transaction : 2, number of failing samples : 0",Shoppers 1-1,,true,,1,1,1,1,null,0,0,0'
        echo '1700002800120,0,idle,200,"Number of samples in transaction : 0, number of failing samples : 0",Shoppers 1-1,,true,,0,0,1,1,null,0,0,0'
    } >with.csv
    assert_equal '[8,1,["checkout","home","search","visit"]]' "$(figure '[.all.requests, .summary.skipped_rows, [.labels[].label]]' with.csv)"
}

test_stamp_0_counts_but_takes_no_time() {
    shop 'if (NR == 5) $1 = 0' >undated.csv
    assert_equal "$(figure '[.all, .summary.runtime_s]' "$SHOP")" "$(figure '[.all, .summary.runtime_s]' undated.csv)"
}

test_a_row_may_stand_for_a_batch() {
    cat >batches.csv <<'END'
timeStamp,elapsed,label,responseCode,success,bytes,SampleCount,ErrorCount
1700002810000,4000,batch,,true,4000,40,0
1700002820000,2000,batch,,false,1000,10,4
1700002815000,7,single,200,true,1,1,0
END
    assert_equal '[50,4,113.043,null,7,10.1]' "$(figure '[(.labels[0] | .requests, .errors, .mean, .percentiles["50"]),
        .labels[1].percentiles["50"], .summary.runtime_s]' batches.csv)"
}

# workers THREAD_NAME...: the workers and threads of a file with a row for each name, at 5 threads.
workers() {
    { echo timeStamp,elapsed,threadName,allThreads && printf '1700002800000,5,%s,5\n' "$@"; } | figure '[.summary.workers, .summary.threads]'
}

test_workers_in_a_controllers_file() {
    assert_equal '[2,10]' "$(workers '10.0.0.1-Users 1-1' '10.0.0.1-Users 1-2' '10.0.0.2-Users 1-1')"
    assert_equal '[2,10]' "$(workers 'load-1-Buy-now 1-1' 'load-2-Buy-now 1-1' 'load-2-setUp Group 2-1')"
    assert_equal '[4,20]' "$(workers {a,b}-{east,west}'-Users 1-1' {a,b}'-east-Admins 2-1')"
    assert_equal '[1,5]' "$(workers 'Buy-Users 1-1' 'Browse-Users 2-1')"
    assert_equal '[1,5]' "$(workers 'Load test-Starter 1-1' 'Soak test-Starter 1-1')"
    shop '$18 = "host" NR % 2' | sed '1s/$/,Hostname/' >hosts.csv
    assert_equal '[2,6]' "$(figure '[.summary.workers, .summary.threads]' hosts.csv)"
}

test_each_file_is_a_worker_unless_told_otherwise() {
    head -n 5 "$SHOP" >a.csv
    sed 2,5d "$SHOP" >b.csv
    assert_equal 2 "$(figure .summary.workers a.csv b.csv)"
    assert_reads_as "$SHOP" --same-worker b.csv a.csv
}

test_labels_are_shaped_in_order() {
    shop '$3 = "/" $3 "/" NR' >ids.csv
    assert_equal '{"/checkout/{id}":3,"/home/{id}":3,"/search/{id}":2}' "$(figure "$COUNTS" --collapse-ids ids.csv)"
    assert_reads_as "$SHOP" --rename '^/([a-z]+)/=\1' ids.csv
    assert_equal '{"Shoppers:home":3,"pay":3}' \
        "$(figure "$COUNTS" --by-group --rename '^Shoppers:check=pay' --include 'o|pay' --exclude search "$SHOP")"
    shop '$6 = "10.0.0." NR % 2 ":1099-" $6' >remote.csv
    assert_equal '{"Shoppers:home":3}' "$(figure "$COUNTS" --by-group --include home remote.csv)"
    assert_refused 'removed all 8' --include nothing "$SHOP"
}

test_metrics() {
    assert_equal 371 "$(figure .all.max --metric latency "$SHOP")"
    assert_equal 15 "$(figure .all.max --metric connect "$SHOP")"
    assert_refused waitUs --metric wait "$SHOP"
    shop '$18 = $1 "250"; $19 = $2 "400"; $20 = 300; $21 = NR == 9' | sed '1s/$/,"dueUs","elapsedUs","waitUs","last"/' >replayed.csv
    assert_equal '[388.4,false]' "$(figure '[.all.max, .summary.incomplete]' replayed.csv)"
    assert_equal 388.1 "$(figure .all.max --metric service replayed.csv)"
    assert_equal 0.3 "$(figure .all.max --metric wait replayed.csv)"
    assert_equal true "$(head -n -1 replayed.csv | figure .summary.incomplete)"
    assert_equal true "$(head -n -1 replayed.csv | cat - replayed.csv | figure .summary.incomplete)"
    assert_equal false "$(figure .summary.incomplete --exclude checkout replayed.csv)"
}

test_ids_in_failure_messages_are_masked() {
    shop '$8 = "false"; $4 = 500; $9 = "order " (100000 + NR) " is lost"' | ts-reduce | ts-report --errors >report
    assert_equal 3 "$(grep -c 'order {id} is lost' report)"
}

test_perfmon_is_not_a_load_test() {
    shop '$3 = "db1 CPU"; $4 = $5 = $6 = ""; $8 = "true"; $12 = $13 = 0' >perfmon.jtl
    assert_refused PerfMon perfmon.jtl
}

test_input_for_another_stage_gets_the_right_command() {
    ts-reduce "$SHOP" -o shop.tsh
    assert_refused 'ts-report shop.tsh' shop.tsh
    assert_refused "ts-replay $TESTDATA/shop.trace.csv | ts-reduce" "$TESTDATA/shop.trace.csv"
}

run_tests "$@"
