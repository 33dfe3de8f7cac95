# shellcheck shell=bash
# The harness of the benchmarks. A topic is a script in tests/bench/ that sources this and prints
# Markdown; it runs in an empty folder and stops at the first command that fails.
#
#   BENCH_DIR     keeps the inputs and the peers between runs (build/bench)
#   BENCH_ROUNDS  is how often each command is timed (3); the best time counts
#   BENCH_CORES   names the cores that everything runs on, as for taskset (all)

set -Eeuo pipefail
shopt -s inherit_errexit

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
BUILD=${BUILD:-$ROOT/build}
BENCH_DIR=$(realpath -m "${BENCH_DIR:-$BUILD/bench}")
export ROOT LC_ALL=C.UTF-8
export PATH="$BUILD/bin:$BUILD/tests/tools:$ROOT/tests/bench/peers:$PATH"
export PEERS=$BENCH_DIR/peers
unset MAKEFLAGS MFLAGS MAKELEVEL

"$ROOT/.make/deps.sh" bench >&2
if [[ ${BENCH_CORES:-} ]]; then taskset -cp "$BENCH_CORES" $$ >/dev/null; fi
mkdir -p "$BENCH_DIR/inputs"
WORK=$(mktemp -d "$BENCH_DIR/work.XXXXXX")
cleanups=()
clean_up() {
    local step
    for step in "${cleanups[@]}"; do eval "$step" || true; done
    rm -rf "$WORK"
}
trap clean_up EXIT
cd "$WORK"

fail() {
    echo "$*" >&2
    exit 1
}

# at_exit COMMAND: runs that line when the topic ends, however it ends.
at_exit() {
    cleanups+=("$1")
}

# cached NAME COMMAND...: prints the path of a file that holds the command's output.
cached() {
    local path
    path=$BENCH_DIR/inputs/$(echo "${CACHE_KEY:-}" "${@:2}" | cksum | cut -d ' ' -f 1).${1#*.}
    if [[ ! -e $path ]]; then
        echo "making $1" >&2
        "${@:2}" >"$WORK/partial"
        mv "$WORK/partial" "$path"
    fi
    echo "$path"
}

# generated NAME OPTION...: prints the path of a file that holds what generate-jtl writes.
generated() {
    CACHE_KEY=$(generate-jtl "${@:2}" --rows 100 | cksum) cached "$1" generate-jtl "${@:2}"
}

reduce_generated() {
    generate-jtl "${@:2}" | ts-reduce -i "$1"
}

# summary_of NAME INTERVAL OPTION...: likewise, for a summary of it.
summary_of() {
    CACHE_KEY=$(reduce_generated "${@:2}" --rows 100 | cksum) cached "$1" reduce_generated "${@:2}"
}

# need_conda PACKAGE...: installs from conda-forge what is missing, as $PEERS/bin/PROGRAM.
need_conda() {
    local package verb
    for package in "$@"; do
        if compgen -G "$PEERS/conda-meta/$package-[0-9]*.json" >/dev/null; then continue; fi
        command -v micromamba >/dev/null || fail "$package comes from conda-forge; install micromamba"
        if [[ -d $PEERS/conda-meta ]]; then verb=install; else verb=create; fi
        micromamba "$verb" -y -q -p "$PEERS" --override-channels -c conda-forge "$package" >&2
    done
}

conda_version() {
    jq -r .version "$PEERS/conda-meta/$1"-[0-9]*.json
}

# heading TEXT: starts a topic, and names the hardware.
heading() {
    local model
    model=$(lscpu | sed -n '/^Model name:/{s/^[^:]*: *//p;q}')
    printf '\n## %s\n\n%s, %s cores.\n' "$1" "$model" "$(nproc)"
}

declare -A BEST_US PEAK_KB

output_of() {
    echo "$WORK/output-${1//\//_}"
}

# race NAME COMMAND [NAME COMMAND]...: runs the shell lines in turn, so that all meet the same
# noise. Sets BEST_US[NAME] and PEAK_KB[NAME], which is that of the largest process, and keeps
# stdout in the file `output_of NAME`. An untimed first round warms the caches.
race() {
    local entries=("$@") round i name line output start took_us
    for ((round = 0; round <= ${BENCH_ROUNDS:-3}; round++)); do
        for ((i = 0; i < $#; i += 2)); do
            name=${entries[i]} line=${entries[i + 1]}
            output=$(output_of "$name")
            rm -f "$output"
            start=$EPOCHREALTIME
            if ((round == 0)); then
                command time -f %M -o "$WORK/peak" bash -eo pipefail -c "$line"
            else
                (eval "$line")
            fi >"$output" 2>"$WORK/stderr" || fail "$name failed: $line"$'\n'"$(tail "$WORK/stderr")"
            took_us=$((${EPOCHREALTIME/./} - ${start/./}))
            if ((round == 0)); then PEAK_KB[$name]=$(<"$WORK/peak"); fi
            if ((round <= 1 || took_us < BEST_US[$name])); then BEST_US[$name]=$took_us; fi
        done
    done
}

# divide A B [DECIMALS]
divide() {
    awk -v a="$1" -v b="$2" -v decimals="${3:-2}" 'BEGIN { printf "%.*f\n", decimals, a / b }'
}

time_of() {
    if ((BEST_US[$1] < 100000)); then
        echo "$(divide "${BEST_US[$1]}" 1000 1) ms"
    else
        echo "$(divide "${BEST_US[$1]}" 1000000) s"
    fi
}

memory_of() {
    echo "$(divide "${PEAK_KB[$1]}" 1024 0) MB"
}

# row CELL...
row() {
    local cells=("${@//|/\\|}")
    printf '|'
    printf ' %s |' "${cells[@]}"
    printf '\n'
}

# table TITLE...
table() {
    echo
    row "$@"
    row "${@/*/---}"
}

# compare JOB NAME COMMAND [NAME COMMAND]...: a race, as a table with a row for each. Ours is first.
compare() {
    local ours=$2
    table "$1" Time 'Peak memory' 'Time / ours'
    shift
    race "$@"
    while (($# > 0)); do
        row "$1" "$(time_of "$1")" "$(memory_of "$1")" "$(divide "${BEST_US[$1]}" "${BEST_US[$ours]}")"
        shift 2
    done
}

# duels TITLE: starts a table of many cases, each a `duel`.
duels() {
    table "$1" Time 'Peak memory' Against 'Its time' 'Its time / ours'
}

# duel CASE COMMAND PEER COMMAND: a race of ours against a peer or a limit, as one row.
duel() {
    race "$@"
    duel_row "$1" "$3"
}

# duel_row CASE PEER: the row of two that have raced.
duel_row() {
    row "$1" "$(time_of "$1")" "$(memory_of "$1")" "$2" "$(time_of "$2")" \
        "$(divide "${BEST_US[$2]}" "${BEST_US[$1]}")"
}

# answer_of_report: turns `ts-report --format json` into what the scripts in peers/ print: label,
# requests, errors, mean, median, 75th, 95th and 99th, between tabs.
answer_of_report() {
    jq -r '.labels[] | [.label, .requests, .errors, .mean, .percentiles["50", "75", "95", "99"]]
        | @tsv'
}

# agree FILE NAME...: fails unless each racer printed the answer in FILE. Only the means may be
# rounded differently.
agree() {
    local name
    for name in "${@:2}"; do
        paste <(sort "$1") <(sort "$(output_of "$name")") | awk -F '\t' '
            {
                for (i = 1; i <= 8; i++) {
                    if (i == 4 ? ($i - $(i + 8)) ^ 2 > 1e-6 : $i != $(i + 8)) wrong = 1
                }
                if (wrong) { print; exit }
            }
            END { exit wrong || NR == 0 }' >&2 || fail "$name gives another answer"
    done
}

# answer_of_tallies FILE...: the same answer, worked out from what generate-jtl --tally counted.
answer_of_tallies() {
    awk -F '\t' '
        { requests[$1] += $3 }
        $2 == "error" { errors[$1] += $3; next }
        { count[$1, $2] += $3; sum[$1] += $2 * $3 }
        END {
            split("50 75 95 99", percents, " ")
            for (label in requests) {
                good = requests[label] - errors[label]
                printf "%s\t%.0f\t%.0f\t%.6f", label, requests[label], errors[label], sum[label] / good
                seen = ms = 0
                for (i = 1; i <= 4; i++) {
                    while (100 * seen < percents[i] * good) seen += count[label, ms++]
                    printf "\t%d", ms - 1
                }
                print ""
            }
        }' "$@"
}

# metered NAME COMMAND...: runs it once, for jobs too long to race. Runs of one NAME add up.
metered() {
    command time -a -o "$WORK/meter-$1" -f '%e %U %S %M' "${@:2}"
}

# meter_of NAME wall|cpu|memory: seconds in all, or the highest peak in MB.
meter_of() {
    awk -v kind="$2" '
        { wall += $1; cpu += $2 + $3; if ($4 > peak) peak = $4 }
        END { if (kind == "memory") printf "%.0f\n", peak / 1024; else printf "%.2f\n", kind == "cpu" ? cpu : wall }' \
        "$WORK/meter-$1"
}

# megabytes FILE...
megabytes() {
    divide "$(stat -Lc %s "$@" | awk '{ sum += $1 } END { printf "%.0f", sum }')" 1e6
}

# meter_row TITLE NAME OUTPUT...: a row for the table that `meters` starts.
meter_row() {
    row "$1" "$(meter_of "$2" cpu) s" "$(meter_of "$2" memory) MB" "$(megabytes "${@:3}") MB"
}

meters() {
    table Step 'CPU time' 'Peak memory' Output
}
