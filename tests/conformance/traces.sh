#!/usr/bin/env bash
# Public traces give the counts that their SOURCES.tsv states. They name real hosts, and none of
# these runs has a target.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

TRACES=$SAMPLES/traces

# assert_requests COUNT FILE: in a dry run, and as rows of a replay through real loaders.
assert_requests() {
    assert_exit 0 ts-replay --dry-run "$TRACES/$2"
    assert_equal "$2 requests: $1" "$2 $(head -n 1 stdout)"
    assert_lacks stdout 'out of order'
    ts-replay --loader null --speed max "$TRACES/$2" | ts-reduce | ts-report --format json >report
    assert_equal "$2 $1" "$2 $(jq .all.requests report)"
}

test_every_stated_count() {
    local file note checked=0
    while IFS=$'\t' read -r file _ _ _ _ note; do
        [[ $note =~ ([0-9,]+)\ requests ]] || continue
        assert_requests "${BASH_REMATCH[1]//,/}" "$file"
        checked=$((checked + 1))
    done <"$TRACES/SOURCES.tsv"
    ((checked > 0)) || fail "SOURCES.tsv states no count"
}

test_posts_are_known_as_writes() {
    assert_requests 12 browsertime-post-no-body.har
    assert_contains stdout 'writes among them: 3 '
    assert_requests 1 firebug-post-params.har
    assert_contains stdout 'writes among them: 1 '
}

test_odd_lines_are_named() {
    assert_exit 0 ts-replay --dry-run "$TRACES/apache-common-408.log"
    assert_contains stderr '408.log:3: skipped'
    assert_exit 0 ts-replay --dry-run "$TRACES/nginx-odd-lines.log"
    assert_contains stdout '  2 malformed'
}

test_the_nasa_log_keeps_its_span() {
    assert_exit 0 ts-replay --dry-run --spread burst "$TRACES/nasa-1995-common.log"
    assert_contains stdout 'duration: 2244.000 s'
}

run_tests "$@"
