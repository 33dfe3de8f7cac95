# shellcheck shell=bash
# Small result files with known figures, for the tests of ts-merge and ts-report.
# shellcheck source=tests/support/cli.sh
source "$(dirname "${BASH_SOURCE[0]}")/cli.sh"

ORIGIN_S=1700002800 # 2023-11-14T23:00:00Z

# rows FROM_S TO_S [NAME=VALUE]...: prints a row every `every` ms (1000), from and to so many
# seconds after ORIGIN_S. The others are label, ms, spread (the times cycle from ms up to ms +
# spread - 1), ok, code, message, threads, host, count (SampleCount), and undated=1 for stamps of 0.
rows() {
    env "${@:3}" awk -v from="$1" -v to="$2" -v origin="$ORIGIN_S" '
        function setting(name, otherwise) { return name in ENVIRON ? ENVIRON[name] : otherwise }
        function quoted(text) { gsub(/"/, "\"\"", text); return "\"" text "\"" }
        BEGIN {
            ok = setting("ok", "true"); count = setting("count", 1)
            for (at = from * 1000; at < to * 1000; at += setting("every", 1000))
                printf "%.0f,%d,%s,%s,%s,%s,2048,1024,%d,%s,%d,%d\n",
                    setting("undated", 0) + 0 ? 0 : origin * 1000 + at,
                    setting("ms", 100) + n++ % setting("spread", 1), quoted(setting("label", "page")),
                    quoted(setting("code", ok == "true" ? 200 : 500)), quoted(setting("message", "")),
                    ok, setting("threads", 1), quoted(setting("host", "")), count,
                    ok == "true" ? 0 : count
        }'
}

# summarise FILE [OPTION]...: reduces the rows on stdin.
summarise() {
    {
        echo timeStamp,elapsed,label,responseCode,responseMessage,success,bytes,sentBytes,allThreads,Hostname,SampleCount,ErrorCount
        cat
    } | ts-reduce "${@:2}" >"$1"
}

# summarise_incomplete FILE: the summary of a replay that was killed, with one bad row.
summarise_incomplete() {
    ts-replay --speed max --loader null "$TESTDATA/shop.trace.csv" >replayed.jtl 2>/dev/null
    {
        head -n 20 replayed.jtl
        echo not,a,row
        sed -n 21,40p replayed.jtl
    } | ts-reduce >"$1" 2>/dev/null
}

# on_one_core COMMAND...
on_one_core() {
    taskset -c "$(taskset -cp $$ | sed 's/.*: \([0-9]*\).*/\1/')" "$@"
}

# figures FILTER ARGUMENT...: prints what the jq filter takes from the JSON report.
figures() {
    ts-report --format json "${@:2}" | jq -c "$1"
}
