#!/usr/bin/env bash
# Runs one libFuzzer target for FUZZ_SECONDS, as a test for tests/run.sh. FUZZ_SEED and FUZZ_RUNS
# make a run repeatable. Target NAME starts from the files in tests/fuzz/NAME/ and uses the words in
# tests/fuzz/NAME.dict, where those exist. Its corpus, log and findings stay beside the program.
set -u

target=$1
source=$(dirname "$0")/${target##*/}
# What earlier runs found is a head start, but would change a seeded run.
if [[ ${FUZZ_SEED:-} ]]; then rm -rf "$target.corpus"; fi
mkdir -p "$target.corpus"
arguments=(-max_total_time="${FUZZ_SECONDS:-60}" -runs="${FUZZ_RUNS:--1}" -timeout=30
    -seed="${FUZZ_SEED:-0}" -artifact_prefix="$target-" -close_fd_mask=3 "$target.corpus")
if [[ -d $source ]]; then arguments+=("$source"); fi
if [[ -f $source.dict ]]; then arguments+=(-dict="$source.dict"); fi

if "$target" "${arguments[@]}" >"$target.log" 2>&1; then
    echo "ok 1 - $(tail -n 1 "$target.log")"
else
    grep -av '^#[0-9]' "$target.log" | tail -n 60
    exit 1
fi
