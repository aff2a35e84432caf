"""The example of a game's own backend, as docs/hosting/accounts.md runs it."""
import sqlite3
import sys
from contextlib import closing

from harness import ROOT, SECRET, environment, program, run, wait_for
from raw_client import ProtocolTestCase


class BackendTest(ProtocolTestCase):
    def setUp(self) -> None:
        super().setUp()
        den, self.database = self.folder() / "den", self.folder() / "game.db"
        run(program("lair"), "new", str(den), check=True)
        with (den / "world.toml").open("a") as world:
            world.write('[stats.gold]\noutlasts_rounds = true\n[[rules]]\non = "join"\nadd = { gold = 5 }\n')
        self.den = den
        self.variables = environment(LAIR_SECRET=SECRET, no_proxy="*")
        self.server = self.serve(str(den), env=self.variables)
        self.command = [sys.executable, str(ROOT / "client_test/examples/backend.py"),
                        f"http://127.0.0.1:{self.server.admin_port}", str(self.database)]

    def backend(self, *arguments: str) -> str:
        result = run(*self.command, *arguments, env=self.variables)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout.strip()

    def query(self, statement: str) -> list[tuple[object, ...]]:
        with closing(sqlite3.connect(self.database)) as database, database:
            return database.execute(statement).fetchall()

    def visit(self, account: str) -> None:
        client = self.join(self.server, token=self.backend("token", account))
        before = self.query("SELECT id FROM results")
        client.snapshot()
        client.leave()

        def has_result() -> bool:
            self.backend("collect")
            return self.query("SELECT id FROM results") != before

        wait_for("the result", has_result)

    def test_gold_lasts_from_one_visit_to_the_next_and_a_result_counts_once(self) -> None:
        for account in "ada", "bob", "ada":
            self.visit(account)
        self.assertEqual(sorted(self.query("SELECT * FROM accounts")), [("ada", 10), ("bob", 5)])

        self.query("UPDATE accounts SET gold = 0")
        self.query("DELETE FROM cursors")
        self.backend("collect")
        self.assertEqual(self.query("SELECT SUM(gold) FROM accounts"), [(0,)])

    def test_a_balance_is_out_on_one_server_at_a_time(self) -> None:
        other = self.serve(str(self.den), env=self.variables)
        command = [*self.command[:2], f"http://127.0.0.1:{other.admin_port}", self.command[3], "token", "ada"]
        token = self.backend("token", "ada")
        self.assert_refused(other, "token_expired", token=token)
        self.assertIn("is out on", run(*command, env=self.variables).stderr)
        client = self.join(self.server, token=token)
        client.snapshot()
        self.query("UPDATE logins SET expires = 0")
        self.assertIn("is out on", run(*command, env=self.variables).stderr)
        client.leave()
        wait_for("a token", lambda: run(*command, env=self.variables).stdout)
        self.assertEqual(self.query("SELECT * FROM accounts"), [("ada", 5)])

    def test_a_balance_waits_for_a_server_that_may_come_back(self) -> None:
        other = self.serve(str(self.den), env=self.variables)
        command = [*self.command[:2], f"http://127.0.0.1:{other.admin_port}", self.command[3], "token", "ada"]
        self.join(self.server, token=self.backend("token", "ada"))
        self.server.kill()
        self.assertIn("does not answer", run(*command, env=self.variables).stderr)
        self.query("UPDATE outages SET since = 0")
        result = run(*command, env=self.variables)
        self.assertIn("may have been lost", result.stderr)
        self.join(other, token=result.stdout.strip())

    def test_it_says_when_its_admin_token_is_wrong(self) -> None:
        result = run(*self.command, "collect", env={**self.variables, "LAIR_ADMIN_TOKEN": "wrong"})
        self.assertEqual(result.stderr, "backend.py: HTTP Error 401: Unauthorized\n")
        self.assertEqual(result.returncode, 1)
