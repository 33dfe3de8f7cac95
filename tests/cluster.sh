#!/usr/bin/env bash
# The recipes of docs/clusters.md, as printed, on real Slurm and ssh. `make test-cluster` runs this.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/support/cli.sh"
# shellcheck source=tests/support/cluster.sh
source "$ROOT/tests/support/cluster.sh"
# shellcheck source=tests/support/docs.sh
source "$ROOT/tests/support/docs.sh"

SLURM='Reducing with Slurm'
OVER_SSH='Reducing on the workers with GNU parallel'

# generate_workers COUNT
generate_workers() {
    local i
    for ((i = 1; i <= $1; i++)); do
        generate-jtl -n 2000 -d 2m --seed "$i" >"worker $i.jtl"
    done
}

is_queue_empty() {
    [[ ! $(squeue --noheader) ]]
}

# jobs_ended PATTERN: how many lines of Slurm's own record match.
jobs_ended() {
    wait_until is_queue_empty
    grep -c "$1.*WorkDir=$PWD " "$STATE/jobs" || true
}

test_slurm_reduces_and_merges_as_a_tree() {
    generate_workers 70
    ts-reduce -i 10s ./*.jtl >"$STATE/local.tsh"
    run_section docs/clusters.md "$SLURM"
    cmp merged.tsh "$STATE/local.tsh"
    assert_equal 140000 "$(jq .summary.samples report.json)"
    assert_equal 70 "$(jobs_ended 'Name=ts-reduce JobState=COMPLETED')"
    (($(jobs_ended 'Name=ts-merge JobState=COMPLETED') > 1))
    (($(jobs_ended 'NodeList=worker2') > 0))
}

test_a_failed_slurm_job_fails_the_build_and_is_the_only_one_run_again() {
    generate_workers 4
    mv 'worker 3.jtl' "$STATE/3.jtl"
    gzip <"$STATE/3.jtl" >"$STATE/3.jtl.gz"
    head -c -100 "$STATE/3.jtl.gz" >'worker 3.jtl.gz'
    assert_exit 2 run_section docs/clusters.md "$SLURM"
    [[ ! -e merged.tsh && ! -e report.txt ]]
    assert_equal 1 "$(jobs_ended JobState=FAILED)"

    cp "$STATE/3.jtl.gz" 'worker 3.jtl.gz'
    run_section docs/clusters.md "$SLURM"
    assert_equal 5 "$(jobs_ended Name=ts-reduce)"
    ts-reduce -i 10s worker* | cmp - merged.tsh
}

bytes_sent_by() {
    ip -json -stats link show "$1" | jq '.[0].stats64.rx.bytes'
}

test_parallel_reduces_on_the_workers_and_retries_only_the_failed_one() {
    local before
    export PARALLEL_HOME=$PWD
    printf '%s\n' "${WORKERS[@]}" >workers.txt
    generate-jtl -n 200000 -d 1m --seed 1 >1.jtl
    generate-jtl -n 200000 -d 1m --seed 2 >2.jtl
    on_host worker1 install -D 1.jtl /srv/results/a.jtl
    assert_exit 1 run_section docs/clusters.md "$OVER_SSH"
    [[ ! -e merged.tsh ]]

    on_host worker1 rm -r /srv/results
    on_host worker2 install -D 2.jtl /srv/results/a.jtl
    before=$(bytes_sent_by worker2)
    assert_exit 0 run_section docs/clusters.md "$OVER_SSH"
    assert_contains stdout 'samples: 400000'
    ts-reduce -i 10s 1.jtl 2.jtl | cmp - merged.tsh
    (($(bytes_sent_by worker2) - before < $(stat -c %s 2.jtl) / 50))
}

write_access_log() {
    local i
    for ((i = 0; i < 200; i++)); do
        printf '192.0.2.%d - - [01/Mar/2026:10:00:%02d +0000] "GET /item/%d HTTP/1.1" 200 2\n' \
            $((i % 20)) $((i / 100)) "$i"
    done >access.log
}

test_srun_replays_each_request_of_a_sharded_trace_once() {
    write_access_log
    cat >nginx.conf <<END
user root; pid nginx.pid; error_log error.log; events {}
http {
    log_format seen '\$remote_addr \$request_uri';
    server { listen staging:80; access_log seen.log seen; return 200 ok; }
}
END
    nginx -p "$PWD" -c nginx.conf -e error.log
    assert_exit 0 run_section docs/clusters.md 'A sharded replay with srun'
    kill "$(<nginx.pid)"
    assert_contains stdout 'samples: 200'
    assert_equal "$(cut -d ' ' -f 7 access.log | sort)" "$(cut -d ' ' -f 2 seen.log | sort)"
    assert_equal 2 "$(cut -d ' ' -f 1 seen.log | sort -u | wc -l)"
}

# Measured times never repeat, so the bytes are compared on the virtual clock.
test_shards_simulated_with_srun_give_the_local_bytes() {
    local shard=(ts-replay "$TESTDATA/shop.trace.csv" --simulate --start-at 2026-03-01T10:00:00Z)
    # shellcheck disable=SC2016 # Each task expands it.
    srun --nodes 2 bash -c '"$@" --shard $((SLURM_PROCID + 1))/2 | ts-reduce -o $SLURM_PROCID.tsh' \
        - "${shard[@]}"
    "${shard[@]}" --shard 1/2 >1.jtl
    "${shard[@]}" --shard 2/2 >2.jtl
    ts-merge 0.tsh 1.tsh | cmp - <(ts-reduce 1.jtl 2.jtl)
}

enter_namespaces "$@"
start_cluster
run_tests "$@"
