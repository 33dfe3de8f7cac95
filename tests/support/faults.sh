# shellcheck shell=bash
# The faults that every program is put through. Each run must end in the right result, or in an
# error that names the cause with the old output whole; and it must leave nothing behind.
#
# A script sources this and defines:
#   make_inputs    fills the current folder; the file `piped` is every job's standard input
#   JOBS           command lines, which run in the subfolder out/ and write to `result` or stdout
#   SMALL_JOBS     those that have few enough allocations for each to be failed in turn
#   CHANGING       files, and CHANGING_JOB, the command that reads one named after it
# It may replace the settings below, `digest` and `check_partial`.

# shellcheck source=tests/support/cli.sh
source "$(dirname "${BASH_SOURCE[0]}")/cli.sh"

SCRIPT=$(realpath "$0")
PRELOAD=(env "LD_PRELOAD=$BUILD/tests/tools/faults.so" FAULT_MARK=../mark)
OLD_FILES=(result)
FEW_FILES=(4 5 6 7)
CHANGE_CAUSE='changed|cut off|damaged|empty'

prepare() {
    mkdir -p out spool
    make_inputs
    export TMPDIR=$PWD/spool
    shopt -s dotglob nullglob
    set -f
}

# digest FILE: prints what is the same in every right result.
digest() {
    cksum <"$1"
}

# What a failed run has written in place must not pass for a result.
check_partial() {
    :
}

# Sets OUTPUTS to what is in out/, and LEFT to what is in TMPDIR.
list_files() {
    set +f
    OUTPUTS=(out/*) LEFT=(spool/*)
    set -f
}

# launch WRAPPER...: runs JOB over old outputs, and sets STATUS and MESSAGE. A process that outlived
# it would hold stderr open, and the test would time out.
launch() {
    local name
    list_files
    rm -rf "${OUTPUTS[@]}" "${LEFT[@]}" mark
    for name in "${OLD_FILES[@]}"; do echo old >"out/$name"; done
    STATUS=0
    # shellcheck disable=SC2086
    MESSAGE=$(cd out && exec "$@" $JOB 2>&1 >stdout < <(exec cat ../piped 2>&-)) || STATUS=$?
    CASE="$* $JOB: exit $STATUS: $MESSAGE"
    list_files
}

# Runs JOB undisturbed, and sets RIGHT to the digest of each output.
learn_result() {
    local file
    launch
    ((STATUS == 0)) || fail "$CASE"
    declare -gA RIGHT=()
    for file in "${OUTPUTS[@]}"; do RIGHT[$file]=$(digest "$file"); done
}

is_right() {
    [[ $(digest "$1") == "${RIGHT[$1]:-}" ]]
}

# Each file that was there is as it was, or whole and new.
assert_nothing_torn() {
    local name line
    for name in "${OLD_FILES[@]}"; do
        { read -r line <"out/$name" && [[ $line == old ]]; } || is_right "out/$name" ||
            fail "$name is torn: $CASE"
    done
}

# judge CAUSE: of the last launch. CAUSE is a pattern for the message.
judge() {
    local file
    ((${#LEFT[@]} == 0)) || fail "${LEFT[*]} is left: $CASE"
    for file in "${OUTPUTS[@]}"; do
        [[ ${RIGHT[$file]:-} ]] || fail "$file is left: $CASE"
        ((STATUS != 0)) || is_right "$file" || fail "$file is wrong: $CASE"
    done
    ((STATUS != 0)) || return 0
    # The dynamic linker's status is 127.
    [[ $STATUS =~ ^(1|127)$ && $MESSAGE =~ $1 ]] || fail "expected '$1': $CASE"
    assert_nothing_torn
    check_partial
}

# sweep CAUSE FUNCTION VALUE...: has the function launch each job with each value, from one that is
# sure to fail to one that is sure to do.
sweep() {
    local value
    for JOB in "${JOBS[@]}"; do
        learn_result
        for value in "${@:3}"; do
            "$2" "$value"
            judge "$1"
            [[ $value != "$3" ]] || ((STATUS != 0)) || fail "no fault: $CASE"
        done
        ((STATUS == 0)) || fail "$CASE"
    done
}

with_disks_of() {
    mount -t tmpfs -o "size=$1" small out
    mount -t tmpfs -o "size=$1" small spool
    launch
}

on_small_disks() {
    prepare
    trap 'while umount out spool 2>/dev/null; do :; done' EXIT
    sweep 'No space left on device' with_disks_of 16k 128k 1g
}

test_a_full_disk() {
    # Without namespaces, the limit on file size has to stand for it.
    unshare -rm mount -t tmpfs small . 2>/dev/null || return 0
    unshare -rm "$SCRIPT" on_small_disks
}

with_file_size() {
    launch prlimit "--fsize=$1"
}

test_a_limit_on_file_size() {
    prepare
    sweep 'File too large' with_file_size 5000 1000000000
}

without_nameless_files() {
    launch "${PRELOAD[@]}" NO_TMPFILE=1 prlimit "--fsize=$1"
}

test_a_file_system_such_as_nfs() {
    if is_sanitized; then return; fi
    prepare
    sweep 'File too large' without_nameless_files 5000 1000000000
}

test_a_closed_pipe() {
    prepare
    for JOB in "${JOBS[@]}"; do
        [[ $JOB != *' -o '* ]] || continue
        learn_result
        # shellcheck disable=SC2016
        launch env --ignore-signal=PIPE bash -c 'exec > >(:); wait $!; exec "$@"' -
        ((STATUS != 0)) || fail "no fault: $CASE"
        judge 'standard output: Broken pipe'
    done
}

test_a_closed_stdout_or_stderr_is_not_taken_for_another_file() {
    prepare
    for JOB in "${JOBS[@]}"; do
        learn_result
        launch bash -c 'exec "$@" >&-' -
        judge 'standard output: Bad file descriptor'
        launch bash -c 'exec "$@" 2>&-' -
        judge 'no error'
    done
}

test_help_that_cannot_be_written_is_an_error() {
    assert_exit 1 bash -c "exec ${JOBS[0]%% *} --help >/dev/full"
    assert_contains stderr 'No space left on device'
}

with_open_files() {
    launch prlimit "--nofile=$1"
}

test_few_open_files() {
    # The check for leaks needs descriptors of its own.
    export ASAN_OPTIONS=detect_leaks=0
    prepare
    sweep 'open files|Error 24' with_open_files 3 "${FEW_FILES[@]}" 1000
}

with_kilobytes() {
    launch prlimit "--as=$(($1 * 1024))"
}

test_little_memory() {
    if is_sanitized; then return; fi
    prepare
    sweep 'memory|allocate|shared librar|cannot start a thread' with_kilobytes {3500..9500..600} 15000 999999999
}

test_each_allocation_fails_in_turn() {
    local number
    if is_sanitized; then return; fi
    prepare
    for JOB in "${SMALL_JOBS[@]}"; do
        learn_result
        for ((number = 1; ; number++)); do
            launch "${PRELOAD[@]}" "FAIL_ALLOCATION=$number"
            # glibc's regcomp frees twice when some of its allocations fail.
            [[ $JOB == *--exclude* && $MESSAGE == *'double free'* ]] ||
                judge 'memory|cannot start a thread'
            [[ -e mark ]] || break
        done
        ((number > 10)) || fail "no fault: $CASE"
    done
}

test_a_file_that_shrinks_or_grows() {
    local file size change number
    if is_sanitized; then return; fi
    prepare
    JOB="$CHANGING_JOB ../changing"
    for file in "${CHANGING[@]}"; do
        cp "$file" changing
        learn_result
        size=$(stat -c %s "$file")
        for change in $((size + 5000)) $((size - 1)) $((size / 2)) 0; do
            for number in 1 2 3 5; do
                cp "$file" changing
                launch "${PRELOAD[@]}" CHANGE_FILE=../changing "CHANGE_SIZE=$change" "CHANGE_AT_READ=$number"
                [[ $change$number != 01 ]] || ((STATUS != 0)) || fail "no fault: $CASE"
                judge "changing.*($CHANGE_CAUSE)"
            done
        done
    done
}

# Linux cannot put a nameless file in the place of another, nor open a named pipe that has no name.
# A kill within those microseconds leaves the whole new file beside the old, or the pipes' folder.
assert_no_more_is_left_than_must_be() {
    local file
    for file in "${OUTPUTS[@]}"; do
        [[ ${RIGHT[$file]:-} || ($file == out/.tspipe-* && ${RIGHT[*]} == *"$(digest "$file")"*) ]] ||
            fail "$file is left: $CASE"
    done
    [[ ${LEFT[*]} =~ ^(spool/ts-replay\.[[:alnum:]]+)?$ ]] || fail "${LEFT[*]} is left: $CASE"
}

test_a_kill_at_any_moment() {
    local start_us span_us delay
    prepare
    RANDOM=1
    for JOB in "${JOBS[@]}"; do
        start_us=${EPOCHREALTIME/./}
        learn_result
        span_us=$((${EPOCHREALTIME/./} - start_us))
        for _ in {1..6}; do
            delay=$((1 + span_us * RANDOM / 32768))e-6
            launch timeout --foreground -s KILL "$delay"
            assert_nothing_torn
            assert_no_more_is_left_than_must_be
            check_partial
        done
    done
}
