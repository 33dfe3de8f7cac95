#!/usr/bin/env python3
"""Runs the body of each request as SQL, on the SQLite database that --target names:

    ts-replay queries.csv --command ./sqlite_worker.py --target shop.db -c 8
"""
import json
import os
import pathlib
import sqlite3
import sys

mode = "rw" if os.environ["TS_REPLAY_ALLOW_WRITES"] == "1" else "ro"
uri = pathlib.Path(os.environ["TS_REPLAY_TARGET"]).resolve().as_uri()
database = sqlite3.connect(f"{uri}?mode={mode}", uri=True, isolation_level=None)
# ATTACH and VACUUM INTO would let a trace open other files.
database.set_authorizer(lambda action, *_: int(action == sqlite3.SQLITE_ATTACH))

for line in sys.stdin.buffer:
    try:
        rows = database.execute(json.loads(line)["body"]).fetchall()
        reply = {"ok": True, "message": f"{len(rows)} rows"}
    except (sqlite3.Error, sqlite3.Warning, ValueError) as error:
        reply = {"ok": False, "code": type(error).__name__, "message": str(error)}
    print(json.dumps(reply), flush=True)
