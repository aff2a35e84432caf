#!/usr/bin/python3
"""A game's own backend: it keeps each account's gold from one visit to the next.
    backend.py ADMIN_URL DATABASE token ACCOUNT    print a join token that carries the account's gold
    backend.py ADMIN_URL DATABASE collect          store the results that are new; run it every few seconds
It needs PyJWT, and the server's LAIR_SECRET and LAIR_ADMIN_TOKEN.
"""
import json
import os
import sqlite3
import sys
import time
import urllib.request

import jwt

WORLD = "den"  # It must have a stat called gold.
SCHEMA = """CREATE TABLE IF NOT EXISTS accounts (subject TEXT PRIMARY KEY, gold INTEGER);
            CREATE TABLE IF NOT EXISTS results (id TEXT PRIMARY KEY, json TEXT);
            CREATE TABLE IF NOT EXISTS cursors (server TEXT PRIMARY KEY, cursor INTEGER);"""


def token(database: sqlite3.Connection, account: str) -> str:
    """Call it once the account has logged in. It expires soon, as it could be used again till then."""
    [gold] = database.execute("SELECT gold FROM accounts WHERE subject = ?", [account]).fetchone() or [0]
    claims = {"sub": account, "exp": int(time.time()) + 60, "world": WORLD, "stats": {"gold": gold}}
    return jwt.encode(claims, os.environ["LAIR_SECRET"], algorithm="HS256")


def collect(database: sqlite3.Connection, server: str) -> None:
    while True:
        [cursor] = database.execute("SELECT cursor FROM cursors WHERE server = ?", [server]).fetchone() or [0]
        request = urllib.request.Request(f"{server}/admin/results?after={cursor}")
        request.add_header("Authorization", f"Bearer {os.environ['LAIR_ADMIN_TOKEN']}")
        with urllib.request.urlopen(request, timeout=15) as response:
            page = json.load(response)
        if page["missed"]:
            print("backend.py: some results were dropped before they were read", file=sys.stderr)
        with database:  # One transaction, so that the cursor never passes a result that is not stored.
            for result in page["results"]:
                is_new = database.execute("INSERT OR IGNORE INTO results VALUES (?, ?)",
                                          [result["id"], json.dumps(result)]).rowcount
                if is_new and result["type"] == "leave" and result["world"] == WORLD:
                    [player] = result["players"]
                    database.execute("REPLACE INTO accounts VALUES (?, ?)",
                                     [player["subject"], player["stats"]["gold"]])
            database.execute("REPLACE INTO cursors VALUES (?, ?)", [server, page["cursor"]])
        if not page["results"]:
            return


if (sys.argv[3:4], len(sys.argv)) not in ((["token"], 5), (["collect"], 4)):
    sys.exit(__doc__)
try:
    store = sqlite3.connect(sys.argv[2])
    store.executescript(SCHEMA)
    collect(store, sys.argv[1].rstrip("/"))  # Before a token too, so that it carries the latest gold.
    if sys.argv[3] == "token":
        print(token(store, sys.argv[4]))
except KeyError as missing:
    sys.exit(f"backend.py: {missing} is missing")
except (OSError, ValueError, sqlite3.Error) as error:
    sys.exit(f"backend.py: {error}")
