#!/usr/bin/env bash
# Plan files: what they build, and how a wrong one is refused.
# shellcheck disable=SC2016
# shellcheck source=tests/support/replay.sh
source "$(dirname "$0")/../../support/replay.sh"

test_flags_and_a_plan_build_the_same_run() {
    cat >plan.json <<'END'
{"simulate": true, "seed": 9, "start-at": "2030-01-01",
 "generators": [{"rate": 250.5, "distribution": "exponential", "service": "exponential:10ms",
                 "duration": 10}],
 "dispatchers": [{"dispatch": "random"}],
 "loaders": [{"processes": 3, "slots": 1, "deadline": "50ms"}]}
END
    ts-replay --simulate --seed 9 --start-at 2030-01-01 --rate 250.5 --distribution exponential \
        --service exponential:10ms --duration 10 --dispatch random -n 3 -c 1 --deadline 50ms >flags.csv
    ts-replay --plan plan.json | cmp - flags.csv
    ts-replay --plan plan.json --duration 1us >results.csv
    assert_equal 2 "$(wc -l <results.csv)"
}

test_a_trace_and_background_users_go_to_their_own_loaders() {
    mkdir plans
    numbered_trace 40 1 1 >plans/trace.csv
    cat >plans/plan.json <<'END'
{"generators": [{"trace": "trace.csv", "to": "front"},
                {"users": 3, "service": "1ms", "requests": 30, "to": "back"}],
 "dispatchers": [{"name": "front", "fill": 10, "to": ["inner", "web"]},
                 {"name": "inner", "dispatch": "first-free", "to": "spare"}],
 "loaders": [{"name": "web", "processes": 1, "channel": "shm"},
             {"name": "spare", "processes": 2, "slots": 1, "loader": "null"},
             {"name": "back", "processes": 1, "channel": "local"}]}
END
    ts-replay --plan plans/plan.json >results.csv 2>stderr
    assert_balanced results.csv stderr
    assert_equal '20 20 30 70' "$(rows_of results.csv '{
        number = substr($label, 2)
        if ($label == "request") back += $loader == 3 && $grpThreads == 3
        else if (int((number - 1) / 10) % 2) web += $loader == 0
        else spare += $loader == 1 || $loader == 2
    } END { print web, spare, back, NR }')"
}

test_generators_share_a_dispatcher() {
    echo '{"service": "10ms", "duration": "40ms", "processes": 1, "slots": 1,
           "generators": [{"rate": 50}, {"rate": 25}]}' >plan.json
    ts-replay --plan plan.json --simulate >results.csv
    assert_equal '10 20 10' "$(column_of results.csv elapsed)"
}

test_what_is_wrong_is_refused_with_its_path() {
    local plan words
    while IFS='|' read -r plan words; do
        echo "$plan" >plan.json
        assert_exit 2 ts-replay --plan plan.json
        assert_contains stderr "plan.json$words"
    done <<'END'
{"generators": [{"rate": 1},]}|:1: not valid JSON
{"generators": [{"rate": 1, "rate": 2}]}|:1: not valid JSON: duplicate
[]|: expected an object with "generators"
{"generators": []}|: generators: expected an array
{"generators": [7]}|: generators[0]: expected an object
{"generator": [{"rate": 1}]}|: generator: expected a string or a number
{"generators": [{"rate": 1}, {"rat": 1}]}|: generators[1].rat: unknown key
{"generators": [{"rate": "fast"}]}|: generators[0].rate fast: expected requests a second
{"generators": [{"rate": 1, "slots": 1}]}|: generators[0].slots: this key belongs to another part
{"generators": [{"rate": 1, "sessions": "yes"}]}|: generators[0].sessions: expected true or false
{"generators": [{"generator": "think", "rate": 1}]}|: generators[0].rate is for the iat generator
{"generators": [{"generator": "iat"}]}|: generators[0]: the iat generator needs
{"generators": [{}]}|: generators[0]: needs a "trace"
{"generators": [{"rate": 1, "to": "x"}]}|: generators[0].to: no dispatcher or loader is named 'x'
{"generators": [{"rate": 1}], "loaders": [{"slots": 1.5}]}|: loaders[0].slots 1.5: expected a whole
{"generators": [{"rate": 1}], "loaders": [{"remote": ["a", null]}]}|: loaders[0].remote[1]: expected
{"generators": [{"rate": 1}], "loaders": [{"name": "a"}, {"name": "a"}]}|: loaders[1].name: another
{"generators": [{"rate": 1, "to": "a"}], "loaders": [{"name": "a"}, {}]}|: loaders[1]: nothing is sent
{"generators": [{"rate": 1}], "dispatchers": [{"name": "a", "to": "a"}]}|: dispatchers[0]: dispatchers form a loop
{"generators": [{"trace": "-"}, {"trace": "-"}]}|: generators[1]: only one generator can read stdin
END
}

run_tests "$@"
