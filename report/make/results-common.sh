# shellcheck shell=bash
# What the steps of results.mk share: settings as arguments, and the record of what was made.

fail() {
    echo "results.mk: $*" >&2
    exit 1
}

# Names a step, unless make was told to be silent. A run's steps carry its name.
announce() {
    [[ ${MAKEFLAGS%% *} == *s* ]] || echo "${TSPIPE_RUN:+${TSPIPE_RUN@Q}: }$*"
}

# split ARRAY SETTING: the setting's words. Quotes group them, and nothing else is special.
# shellcheck disable=SC2034 # `words` is the caller's array.
split() {
    local -n words=$1
    words=()
    [[ ${!2:-} ]] || return 0
    mapfile -d '' words < <(xargs -r printf '%s\0' <<<"${!2}" 2>/dev/null)
    wait $! || fail "$2 has a quote that is not closed"
}

# Writes stdin to a file only if that changes it, so that its time tells make of a change.
save_if_changed() {
    cat >"$1.new"
    if cmp -s "$1.new" "$1"; then rm "$1.new"; else mv "$1.new" "$1"; fi
}

# A line "SIZE TIME PATH" for each path on stdin. Any change of time counts, since a copy from a
# worker may be older than the file that it replaces.
stamps() {
    xargs -r -d '\n' stat -L -c '%s %.9Y %n' --
}

# claim NAME: notes that the file or folder is ours to replace and to remove.
claim() {
    [[ ! -e .tspipe/made/$1 ]] || return 0
    [[ ! -e $1 && ! -L $1 ]] || fail "${TSPIPE_RUN:+$TSPIPE_RUN/}$1 is in the way, and was not made here; move or remove it"
    touch ".tspipe/made/$1"
}

# list_results SOURCE PREFIX: prints the files that hold results, leaving out our own files with
# that prefix. What is passed over is named only when that changes.
list_results() {
    local flags status=0
    split flags REDUCE_FLAGS
    "$BIN/ts-reduce" --list "${flags[@]}" --skip="$2"{merged.tsh,tspipe.mk,Makefile} \
        --skip="$2"{report.txt,report.json,report.html,index.html} \
        --skip="$2"{intervals,peak}_summary.json -- "$1" 2>.tspipe/notices.new || status=$?
    if ((status != 0)) || ! cmp -s .tspipe/notices{.new,}; then cat .tspipe/notices.new >&2; fi
    mv .tspipe/notices{.new,}
    return $status
}
