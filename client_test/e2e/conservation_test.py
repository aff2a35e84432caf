"""Gold is neither made nor lost: the real server and the example backend, under mishaps that a seed orders.

The test keeps its own books from what its players do. LAIR_TEST_SEEDS is "FIRST-LAST".
"""
import io
import os
import random
import runpy
import sqlite3
import sys
from collections import Counter
from contextlib import closing, redirect_stderr, redirect_stdout
from typing import Any, Callable
from unittest import mock

from bank import BANK, PRICE, WAGE, BankTestCase, Miner
from harness import ROOT, SECRET, environment, wait_for

ACCOUNTS = "ada", "bea"
START = 20
BACKEND = str(ROOT / "client_test/examples/backend.py")


def run_backend(*arguments: str) -> tuple[int, str, str]:
    """Its exit status, stdout and stderr. It runs in this process, as starting Python would take longer."""
    stdout, stderr = io.StringIO(), io.StringIO()
    with (mock.patch.object(sys, "argv", [BACKEND, *arguments]), redirect_stdout(stdout),
          mock.patch.dict(os.environ, environment(LAIR_SECRET=SECRET, no_proxy="*"), clear=True),
          redirect_stderr(stderr)):
        try:
            runpy.run_path(BACKEND, run_name="__main__")
        except SystemExit as failure:
            return 1, stdout.getvalue(), f"{stderr.getvalue()}{failure}"
    return 0, stdout.getvalue(), stderr.getvalue()


class Story:
    def __init__(self, test: BankTestCase, seed: int, data: bool) -> None:
        self.test, self.data = test, data
        self.random = random.Random(seed)
        self.database = test.folder() / "game.db"
        self.books = {account: [START] for account in ACCOUNTS}  # each balance since it was last audited
        self.seats: dict[str, Miner] = {}
        self.tokens: dict[str, list[str]] = {account: [] for account in ACCOUNTS}
        self.tally: Counter[str] = Counter()
        self.complaints = ""
        self.boot()
        self.backend("collect")
        for account in ACCOUNTS:
            self.query("INSERT INTO accounts VALUES (?, ?)", account, START)

    def boot(self) -> None:
        self.server = self.test.open_bank("--threads", "2", "--drain-seconds", "0", data=self.data)
        self.seats.clear()

    def query(self, statement: str, *values: Any) -> list[Any]:
        with closing(sqlite3.connect(self.database)) as database, database:
            return database.execute(statement, values).fetchall()

    def backend(self, *arguments: str, status: int = 0) -> str:
        url = f"http://127.0.0.1:{self.server.admin_port}"
        ending, stdout, stderr = run_backend(url, str(self.database), *arguments)
        self.test.assertEqual(ending, status, stderr)
        self.complaints += stderr if status == 0 else ""
        return stdout.strip()

    def new_token(self, account: str) -> str:
        self.tokens[account].append(self.backend("token", account))
        return self.tokens[account][-1]

    def enter(self, account: str, token: str, may_be_too_old: bool = False, **hello: Any) -> None:
        client = self.test.connect(self.server)
        client.hello(token=token, **hello)
        answer = client.receive()
        if may_be_too_old and answer.close.reason == self.test.protocol.Close.REASON_TOKEN_EXPIRED:
            return self.enter(account, self.new_token(account), **hello)
        self.test.assertTrue(answer.HasField("welcome"), answer)
        client.welcome = answer.welcome
        self.seats[account] = Miner(client)
        self.test.assertEqual(self.seats[account].start, self.books[account][-1], "a seat's gold")

    def play(self, account: str) -> None:
        if account not in self.seats:
            self.enter(account, self.new_token(account))
        for _ in range(self.random.randint(1, 3)):
            buys = self.seats[account].gold >= PRICE and self.random.random() < 0.5
            change = -PRICE if buys else WAGE
            self.test.assertEqual(self.seats[account].press("buy" if buys else "work"), change)
            self.books[account].append(self.books[account][-1] + change)

    def leave(self, account: str) -> None:
        self.seats.pop(account).client.leave()

    def reuse_a_token(self, account: str) -> None:
        self.leave(account)
        if self.random.random() < 0.5:
            self.backend("collect")
        self.enter(account, self.random.choice(self.tokens[account]), may_be_too_old=True)

    def log_in_at_once(self, account: str) -> None:
        self.leave(account)
        self.enter(account, self.new_token(account))

    def use_a_token_from_before(self, account: str) -> None:
        token = self.new_token(account)
        self.play(account)
        self.leave(account)
        self.backend("collect")
        self.enter(account, token, may_be_too_old=True)

    def change_room(self, account: str) -> None:
        self.enter(account, self.new_token(account), open_private_room=True)
        self.play(account)
        self.enter(account, self.tokens[account][-1], may_be_too_old=True, room="den")

    def reload(self, account: str) -> None:
        """To another map, and to a world without gold and back."""
        for text in BANK.replace("gold", "coins"), BANK.replace("20", str(self.random.randint(21, 60))):
            self.test.world.write_text(text)
            self.server.admin("POST", "reload")
            if account in self.seats:
                self.leave(account)
                self.backend("collect")
        self.seats.clear()

    def crash_the_backend(self, account: str) -> None:
        self.leave(account)
        self.test.wait_until_settled(self.server, account)
        self.query("CREATE TRIGGER crash BEFORE INSERT ON cursors BEGIN SELECT RAISE(ABORT, 'crash'); END")
        self.backend("collect", status=1)
        self.query("DROP TRIGGER crash")

    def term(self, _: str) -> None:
        """The backend is away. With --data that loses nothing."""
        self.server.terminate()
        self.test.assertEqual(self.server.wait(), 0)
        self.restart(None if self.data else "lost result")

    def kill(self, _: str) -> None:
        self.server.kill()
        self.restart("was cut off", backend_is_told=False)

    def fill_the_disk(self, account: str) -> None:
        self.test.fault("full").touch()
        self.log_in_at_once(account)
        self.play(account)
        self.change_room(account)
        self.server.wait_for_stderr("is not durable")

    def fill_the_disk_for_a_while(self, account: str) -> None:
        self.fill_the_disk(account)
        self.test.fault("full").unlink()
        self.audit(None)

    def end_on_a_full_disk(self, account: str) -> None:
        self.fill_the_disk(account)
        wait_for("the journal to know", lambda: not (self.test.data / "current").exists())
        self.random.choice([self.server.kill, self.server.stop])()
        self.test.fault("full").unlink()
        self.restart("results may be missing")

    def restart(self, excuse: str | None, backend_is_told: bool = True) -> None:
        log = self.server.stderr()
        self.boot()
        for table in "cursors", "logins":  # A server keeps its address, but a test cannot keep a port.
            self.query(f"UPDATE {table} SET server = ?", f"http://127.0.0.1:{self.server.admin_port}")
        self.audit(excuse, log, backend_is_told)

    def audit(self, excuse: str | None, log: str = "", backend_is_told: bool = True) -> None:
        """Every balance must be as the books have it, or an earlier one with the loss reported."""
        for code in self.server.rooms():
            self.server.ask_admin("DELETE", f"rooms/{code}")
        self.seats.clear()
        for account in ACCOUNTS:
            self.test.wait_until_settled(self.server, account)
            self.new_token(account)
        for account, gold in self.query("SELECT * FROM accounts"):
            if excuse is None or gold == self.books[account][-1]:
                self.test.assertEqual(gold, self.books[account][-1], account)
            else:
                self.test.assertIn(gold, self.books[account])
                self.test.assertRegex(log + self.server.stderr(), excuse)
                self.test.assertTrue("lost" in self.complaints or not backend_is_told)
                self.tally["reported losses"] += 1
            self.books[account] = [gold]
        self.test.assertTrue(excuse or not self.complaints, self.complaints)
        self.complaints = ""
        self.server.wait_for_metrics({"lair_rooms": 1})

    def run(self) -> None:
        mishaps: list[Callable[[str], None]] = [
            self.leave, self.reuse_a_token, self.log_in_at_once, self.use_a_token_from_before,
            self.change_room, self.reload, self.crash_the_backend] * 2 + [self.term]
        if self.data:
            mishaps += [self.kill, self.fill_the_disk_for_a_while, self.end_on_a_full_disk]
        self.random.shuffle(mishaps)
        for mishap in mishaps:
            account = self.random.choice(ACCOUNTS)
            self.play(account)
            mishap(account)
            self.tally["mishaps"] += 1
        self.audit(None)


class ConservationTest(BankTestCase):
    def tell_stories(self, data: bool) -> None:
        first, last = map(int, os.environ.get("LAIR_TEST_SEEDS", "1-2").split("-"))
        tally: Counter[str] = Counter()
        for seed in range(first, last + 1):
            with self.subTest(seed=seed):
                self.setUp()
                story = Story(self, seed, data)
                story.run()
                tally += story.tally
            self.doCleanups()
        print(dict(tally), file=sys.stderr)

    def test_each_balance_is_its_start_and_its_earnings_less_its_spending(self) -> None:
        self.tell_stories(data=False)

    def test_so_it_is_with_a_journal_that_is_killed_or_runs_out_of_disk(self) -> None:
        self.tell_stories(data=True)
