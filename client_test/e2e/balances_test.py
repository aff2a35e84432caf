"""What a seat starts with, and what becomes of results when a server or its disk ends."""
import shutil
import string
import time

from bank import BANK, PRICE, WAGE, BankTestCase
from den import make_token


def token_with(gold: int, **claims: object) -> str:
    return make_token(stats={"gold": gold}, jti=str(time.monotonic_ns()), **claims)


class SeatTest(BankTestCase):
    def test_a_tokens_stats_count_once_however_it_is_spelt_and_after_a_restart(self) -> None:
        server = self.open_bank(data=True)
        token = token_with(10)
        digits = string.ascii_uppercase + string.ascii_lowercase + string.digits + "-_"
        respelt = token[:-1] + digits[digits.index(token[-1]) + 1]  # The last two bits are padding.
        miner = self.seat(server, token)
        miner.press("buy")
        for again in token, respelt, None:
            miner.client.leave()
            self.wait_until_settled(server)
            self.collect(server)
            if again is None:
                server.kill()
                server = self.open_bank(data=True)
            miner = self.seat(server, again or token, open_private_room=True)
            self.assertEqual(miner.start, 10 - PRICE)

    def test_a_new_token_counts_only_once_the_backend_can_know_of_the_last_seat(self) -> None:
        server = self.open_bank()
        cursor = self.collect(server)["cursor"]
        miner = self.seat(server, token_with(100))
        miner.press("buy")
        moved = self.seat(server, token_with(100), open_private_room=True)
        self.assertEqual(moved.start, 100 - PRICE)
        moved.press("work")
        moved.client.leave()
        self.wait_until_settled(server)
        again = self.seat(server, token_with(100))
        self.assertEqual(again.start, 100 - PRICE + WAGE)
        again.client.leave()
        self.wait_until_settled(server)
        players = [result["players"][0] for result in self.collect(server, cursor)["results"]]
        self.assertEqual([one["stats"]["gold"] - one["start"]["gold"] for one in players], [-PRICE, WAGE, 0])
        self.assertEqual(self.seat(server, token_with(500)).start, 500)

    def test_tokens_that_are_kept_back_bring_no_spent_gold_back(self) -> None:
        server = self.open_bank(data=True)
        for number, token in enumerate([token_with(100) for _ in range(3)]):
            miner = self.seat(server, token)
            self.assertEqual(miner.start, 100 - number * PRICE)
            miner.press("buy")
            miner.client.leave()
            self.wait_until_settled(server)
            self.collect(server)
            if number == 1:
                server.stop()
                server = self.open_bank(data=True)

    def test_a_room_that_will_not_have_an_account_costs_it_no_seat(self) -> None:
        server = self.open_bank()
        for number in range(4):
            self.join(server, token=make_token(sub=str(number)))
        miner = self.seat(server, token_with(1), open_private_room=True)
        self.assert_refused(server, "room_full", token=token_with(1), room="den")
        self.assert_refused(server, "unknown_class", token=token_with(1, room="other"), player_class="cook")
        self.assertEqual(miner.press("work"), WAGE)

    def test_a_token_with_a_cursor_is_for_the_server_that_gave_it(self) -> None:
        for data in False, True:
            first = self.open_bank(data=data)
            self.setUp()
            servers = first, self.open_bank(data=data)
            for own, other in servers, servers[::-1]:
                token = token_with(1, cursor=self.collect(own)["cursor"])
                self.assert_refused(other, "token_expired", token=token)
                self.seat(own, token)

    def test_a_stat_that_the_world_lacks_is_logged_and_comes_back_unchanged(self) -> None:
        server = self.open_bank()
        miner = self.seat(server, make_token(stats={"gold": 1, "gems": 9}))
        server.wait_for_stderr("the stat 'gems', which the world lacks")
        self.world.write_text(BANK.replace("gold", "coins"))
        server.admin("POST", "reload")
        server.wait_for_stderr("the stat 'gold', which the world lacks")
        miner.client.leave()
        self.wait_until_settled(server)
        (player,) = self.collect(server)["results"][0]["players"]
        self.assertEqual([player["start"], player["stats"]], [{"gold": 1, "gems": 9, "coins": 0}] * 2)

    def test_an_account_that_a_crash_leaves_in_two_rooms_keeps_the_later_seat(self) -> None:
        server = self.open_bank(data=True)
        self.seat(server, token_with(1))
        server.stop()
        (room,) = (self.data / "rooms").iterdir()
        before = shutil.copytree(room, self.folder() / "room")
        server = self.open_bank(data=True)
        self.seat(server, token_with(1, room="later"))
        server.stop()
        shutil.rmtree(self.data / "results")
        shutil.rmtree(room)
        shutil.copytree(before, room)
        server = self.open_bank(data=True)
        server.wait_for_total("seats", 1)
        self.assertEqual(server.admin("GET", "accounts/ada"), {"room": "later", "settled": False})


class LossTest(BankTestCase):
    def test_a_stopping_server_waits_until_a_later_cursor_passes_its_results(self) -> None:
        server = self.open_bank("--drain-seconds", "1000")
        self.seat(server, token_with(1)).client.close()
        server.terminate()
        server.wait_for_stderr("waiting for a backend")
        for _ in range(3):
            page = server.admin("GET", "results")
            self.assertEqual([result["outcome"] for result in page["results"]], ["shutdown"])
        last = server.admin("GET", f"results?after={page['cursor']}")
        self.assertEqual(server.wait(), 0)
        self.assertNotIn("lost result", server.stderr())
        self.assertFalse(self.collect(self.open_bank(), last["cursor"])["missed"])

    def test_results_that_nobody_collects_are_named_in_the_log_and_missed(self) -> None:
        for has_polled in False, True:
            server = self.open_bank("--drain-seconds", "1")
            cursor = self.collect(server)["cursor"] if has_polled else None
            self.seat(server, token_with(10)).press("buy")
            server.terminate()
            self.assertEqual(server.wait(), 0)
            self.assertRegex(server.stderr(),
                             rf"lost result \S+: account ada, gold -{PRICE}\n.*1 result is lost")
        again = self.open_bank()
        page = self.collect(again, cursor or 0)
        self.assertTrue(page["missed"])
        self.assertFalse(self.collect(again, page["cursor"])["missed"])
        self.assertEqual(again.metrics()["lair_results_missed_total"], 1)

    def test_a_departure_after_a_backup_is_restored_has_a_new_id(self) -> None:
        self.open_bank(data=True).stop()
        backup = shutil.copytree(self.data, self.folder() / "backup")
        results = []
        for subject in "ada", "bea":
            server = self.open_bank(data=True)
            self.join(server, token=make_token(sub=subject)).leave()
            self.wait_until_settled(server, subject)
            results += self.collect(server)["results"]
            server.stop()
            shutil.rmtree(self.data)
            shutil.copytree(backup, self.data)
        self.assertEqual([result["players"][0]["id"] for result in results], [1, 1])
        self.assertNotEqual(results[0]["id"], results[1]["id"])

    def test_a_write_whose_close_fails_publishes_nothing(self) -> None:
        server = self.open_bank(data=True)
        miner = self.seat(server, token_with(1))
        self.fault("remote").touch()
        miner.client.leave()
        server.wait_for_stderr("is not durable.*No space left")
        server.wait_for_metrics({"lair_results_waiting": 1})
        self.assertEqual(self.collect(server)["results"], [])
        self.fault("remote").unlink()
        self.wait_until_settled(server)
        page = self.collect(server)
        server.kill()
        self.assertEqual((len(page["results"]), self.collect(self.open_bank(data=True))["results"]),
                         (1, page["results"]))
