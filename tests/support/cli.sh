# shellcheck shell=bash
# The harness of the tests in tests/cli/. A script sources this, defines functions named test_*,
# and ends with `run_tests "$@"`. Each runs in an empty folder of its own and stops at the first
# command that fails. Arguments name the functions to run.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
export ROOT TESTDATA=$ROOT/testdata LC_ALL=C.UTF-8
export BUILD=${BUILD:-$ROOT/build}
export PATH="$BUILD/bin:$BUILD/tests/tools:$PATH"

fail() {
    echo "$*" >&2
    exit 1
}

# assert_equal EXPECTED ACTUAL
assert_equal() {
    [[ $1 == "$2" ]] || fail "expected: $1"$'\n'"     got: $2"
}

# assert_contains FILE TEXT
assert_contains() {
    grep -aqF -- "$2" "$1" || fail "$1 lacks '$2':"$'\n'"$(head -c 2000 "$1")"
}

# assert_lacks FILE TEXT
assert_lacks() {
    [[ -r $1 ]] || fail "$1 is missing"
    if grep -aqF -- "$2" "$1"; then fail "$1 has '$2':"$'\n'"$(head -c 2000 "$1")"; fi
}

# assert_exit STATUS COMMAND...: leaves the command's output in the files stdout and stderr.
assert_exit() {
    local expected=$1 status=0
    shift
    "$@" >stdout 2>stderr || status=$?
    ((status == expected)) || fail "exit $status, not $expected: $*"$'\n'"$(head -c 2000 stderr)"
}

# A sanitizer cannot start in a small address space, and has its own malloc.
is_sanitized() {
    grep -qe -fsanitize "$BUILD/flags"
}

run_tests() {
    local test_names=("$@") name folder number=0 failures=0 status
    ((${#test_names[@]} > 0)) || mapfile -t test_names < <(compgen -A function test_)
    for name in "${test_names[@]}"; do
        folder=$(mktemp -d)
        # Not inside an `if`, where bash would ignore -e.
        (
            set -Eeuo pipefail
            shopt -s inherit_errexit
            trap 'echo "${BASH_SOURCE[0]##*/}:$LINENO: failed: $BASH_COMMAND" >&2' ERR
            cd "$folder"
            "$name"
        ) >"$folder.log" 2>&1
        status=$?
        number=$((number + 1))
        if ((status == 0)); then
            echo "ok $number - $name"
        else
            echo "not ok $number - $name"
            sed 's/^/#   /' "$folder.log"
            failures=$((failures + 1))
        fi
        rm -rf "$folder" "$folder.log"
    done
    ((failures == 0))
}
