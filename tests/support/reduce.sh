# shellcheck shell=bash
# What the tests of ts-reduce share.
# shellcheck source=tests/support/cli.sh
source "$(dirname "${BASH_SOURCE[0]}")/cli.sh"

SHOP=$TESTDATA/shop.jtl

# figure FILTER ARGUMENT...: reduces, and prints what the jq filter takes from the report.
figure() {
    ts-reduce "${@:2}" | ts-report --format json | jq -c "$1"
}

# assert_reads_as CLEAN ARGUMENT...: the same summary as that of CLEAN, and no message.
assert_reads_as() {
    assert_exit 0 ts-reduce "${@:2}"
    ts-reduce "$1" | cmp - stdout || fail "another summary from: ${*:2}"
    assert_equal '' "$(cat stderr)"
}

# assert_refused WORDS ARGUMENT...: exit 1 with those words, and no output.
assert_refused() {
    assert_exit 1 ts-reduce "${@:2}"
    assert_contains stderr "$1"
    [[ ! -s stdout ]] || fail "there is output from: ${*:2}"
}

# shop PROGRAM: the shop's results, with that awk program run on each row.
shop() {
    awk -F , -v OFS=, "NR > 1 { $1 } 1" "$SHOP"
}
