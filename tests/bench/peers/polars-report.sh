#!/usr/bin/env bash
# Runs polars_report.py with the Python that `need_conda polars` installed.
exec "$PEERS/bin/python" "$(dirname "$0")/polars_report.py" "$@"
