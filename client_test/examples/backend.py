#!/usr/bin/python3
"""A game's own backend: it keeps each account's gold from one visit to the next.
    backend.py ADMIN_URL DATABASE token ACCOUNT    print a join token that carries the account's gold
    backend.py ADMIN_URL DATABASE collect          store the results that are new; run it every few seconds
It needs PyJWT, and the server's LAIR_SECRET and LAIR_ADMIN_TOKEN, and its LAIR_AUDIENCE if it has one.
"""
import json
import os
import sqlite3
import sys
import time
import urllib.error
import urllib.parse
import urllib.request
from contextlib import closing
from typing import Any

import jwt

WORLD = "den"  # It should have a stat called gold.
TOKEN_SECONDS = 30
OUTAGE_SECONDS = 600  # After this long with no answer, a server is taken to be gone for good.
SCHEMA = """CREATE TABLE IF NOT EXISTS accounts (subject TEXT PRIMARY KEY, gold INTEGER);
            CREATE TABLE IF NOT EXISTS results (id TEXT PRIMARY KEY, json TEXT);
            CREATE TABLE IF NOT EXISTS cursors (server TEXT PRIMARY KEY, cursor INTEGER);
            CREATE TABLE IF NOT EXISTS outages (server TEXT PRIMARY KEY, since INTEGER);
            CREATE TABLE IF NOT EXISTS logins (subject TEXT PRIMARY KEY, server TEXT, expires INTEGER);"""


def ask(server: str, route: str) -> Any:
    request = urllib.request.Request(f"{server}/admin/{route}")
    request.add_header("Authorization", f"Bearer {os.environ['LAIR_ADMIN_TOKEN']}")
    with urllib.request.urlopen(request, timeout=15) as response:
        return json.load(response)


def cursor_of(database: sqlite3.Connection, server: str) -> int:
    [cursor] = database.execute("SELECT cursor FROM cursors WHERE server = ?", [server]).fetchone() or [0]
    return int(cursor)


def gold_of(database: sqlite3.Connection, account: str) -> int:
    [gold] = database.execute("SELECT gold FROM accounts WHERE subject = ?", [account]).fetchone() or [0]
    return int(gold)


def count(database: sqlite3.Connection, result: Any) -> None:
    """Adds what a seat won or lost, once."""
    is_new = database.execute("INSERT OR IGNORE INTO results VALUES (?, ?)",
                              [result["id"], json.dumps(result)]).rowcount
    player = result["players"][0]
    if is_new and result["type"] == "leave" and result["world"] == WORLD and "gold" in player["stats"]:
        gold = gold_of(database, player["subject"])
        # A seat that was taken under Lair 0.1 has no start.
        change = player["stats"]["gold"] - player.get("start", {}).get("gold", gold)
        database.execute("REPLACE INTO accounts VALUES (?, ?)", [player["subject"], gold + change])


def collect(database: sqlite3.Connection, server: str) -> None:
    while True:
        # One transaction, so that the cursor never passes a result that is not stored.
        with database:
            database.execute("BEGIN IMMEDIATE")
            page = ask(server, f"results?after={cursor_of(database, server)}")
            if page["missed"]:
                print(f"backend.py: results of {server} may have been lost", file=sys.stderr)
            for result in page["results"]:
                count(database, result)
            database.execute("REPLACE INTO cursors VALUES (?, ?)", [server, page["cursor"]])
            database.execute("DELETE FROM outages WHERE server = ?", [server])
        if not page["results"]:
            return


def call_back(database: sqlite3.Connection, account: str, old: str, expires: int, server: str) -> None:
    """A server knows its own seats and no other's, so a balance is out on one at a time."""
    try:
        has_expired = time.time() >= expires
        if not ask(old, f"accounts/{urllib.parse.quote(account, safe='')}")["settled"] or not has_expired:
            sys.exit(f"backend.py: the gold of {account} is out on {old}; try again when it has left")
        collect(database, old)
    except (urllib.error.URLError, TimeoutError):
        # Any server can tell from another's cursor whether that one ended with all its results collected.
        cursor = cursor_of(database, old)
        if cursor and not ask(server, f"results?after={cursor}")["missed"]:
            return
        # It may come back, and with --data its seats too.
        with database:
            database.execute("INSERT OR IGNORE INTO outages VALUES (?, ?)", [old, time.time()])
        [since] = database.execute("SELECT since FROM outages WHERE server = ?", [old]).fetchone()
        if time.time() < since + OUTAGE_SECONDS:
            sys.exit(f"backend.py: the gold of {account} is out on {old}, which does not answer")
        print(f"backend.py: results of {old} may have been lost", file=sys.stderr)


def token(database: sqlite3.Connection, server: str, account: str) -> str:
    """Call it once the account has logged in."""
    query = "SELECT server, expires FROM logins WHERE subject = ?"
    login = database.execute(query, [account]).fetchone()
    if login and login[0] != server:
        call_back(database, account, login[0], login[1], server)
    expires = int(time.time()) + TOKEN_SECONDS
    with database:
        database.execute("BEGIN IMMEDIATE")
        latest = database.execute(query, [account]).fetchone()
        if latest != login and latest[0] != server:
            sys.exit(f"backend.py: {account} has just logged in on {latest[0]}")
        database.execute("REPLACE INTO logins VALUES (?, ?, ?)", [account, server, expires])
        # The cursor tells the server which results the gold allows for, and no other server takes it.
        claims = {"sub": account, "exp": expires, "world": WORLD,
                  "stats": {"gold": gold_of(database, account)}, "cursor": cursor_of(database, server)}
    if os.environ.get("LAIR_AUDIENCE"):
        claims["aud"] = os.environ["LAIR_AUDIENCE"]
    return jwt.encode(claims, os.environ["LAIR_SECRET"], algorithm="HS256")


if (sys.argv[3:4], len(sys.argv)) not in ((["token"], 5), (["collect"], 4)):
    sys.exit(__doc__)
try:
    with closing(sqlite3.connect(sys.argv[2], timeout=30)) as store:
        store.executescript(SCHEMA)
        url = sys.argv[1].rstrip("/")
        collect(store, url)  # Before a token too, so that its cursor is one of this run of the server.
        if sys.argv[3] == "token":
            print(token(store, url, sys.argv[4]))
except KeyError as missing:
    sys.exit(f"backend.py: {missing} is missing")
except (OSError, ValueError, sqlite3.Error) as error:
    sys.exit(f"backend.py: {error}")
