#!/usr/bin/env bash
# Each public result file gives the ALL row in expected.json, or is refused for the cause there.
# shellcheck source=tests/support/reduce.sh
source "$(dirname "$0")/../support/reduce.sh"

EXPECTED=$SAMPLES/jtl/expected.json

check_file() {
    local file=$SAMPLES/jtl/$1 cause word
    cause=$(jq -r --arg name "$1" '.[$name].refused // ""' "$EXPECTED")
    if [[ $cause ]]; then
        assert_exit 1 ts-reduce "$file"
        for word in $cause; do assert_contains stderr "$word"; done
        return
    fi
    figure .all "$file" >actual
    jq -e --arg name "$1" --slurpfile actual actual \
        '.[$name].all | . as $all | all(keys[]; $all[.] == $actual[0][.])' "$EXPECTED" >/dev/null ||
        fail "$1 gives $(cat actual)"
}

# A test for each file, so that one failure hides no other.
while read -r name; do
    eval "test_${name//[^a-zA-Z0-9]/_}() { check_file ${name@Q}; }"
done < <(jq -r 'keys[]' "$EXPECTED")

run_tests "$@"
