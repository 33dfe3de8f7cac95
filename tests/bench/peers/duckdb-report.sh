#!/usr/bin/env bash
# DuckDB's answer for a JTL: label, requests, errors, mean and four nearest-rank percentiles.
# Usage: duckdb-report.sh FILE [direct|counted]. "counted" first counts each distinct time, which
# needs less memory while there are few labels.
set -euo pipefail

file="read_csv('${1//\'/\'\'}', delim = ',', quote = '\"', escape = '\"', header = true,
    sample_size = 2048, buffer_size = 4194304, types = {elapsed: 'INTEGER', success: 'BOOLEAN'})"

direct="SELECT label, count(*), count(*) FILTER (NOT success), avg(elapsed) FILTER (success),
    array_to_string(quantile_disc(elapsed, [0.5, 0.75, 0.95, 0.99]) FILTER (success), chr(9))
    FROM $file GROUP BY label"

counted="WITH counts AS (SELECT label, success, elapsed, count(*) AS n FROM $file GROUP BY ALL),
    ranks AS (SELECT *, 100 * sum(n) OVER (kind ORDER BY elapsed) AS rank, sum(n) OVER kind AS total
        FROM counts WINDOW kind AS (PARTITION BY label, success))
    SELECT label, sum(n), sum(n * (NOT success)::INTEGER),
        sum(n * elapsed) FILTER (success) / sum(n) FILTER (success),
        min(elapsed) FILTER (success AND rank >= 50 * total),
        min(elapsed) FILTER (success AND rank >= 75 * total),
        min(elapsed) FILTER (success AND rank >= 95 * total),
        min(elapsed) FILTER (success AND rank >= 99 * total)
    FROM ranks GROUP BY label"

if [[ ${2:-direct} == direct ]]; then query=$direct; else query=$counted; fi
exec "$PEERS/bin/duckdb" -list -noheader -separator $'\t' -nullvalue '' \
    -c "SET threads = $(nproc); SET preserve_insertion_order = false; $query"
