"""lair-bots in private rooms, with tokens, and through losses, restarts, pauses and reloads."""
import json
import os
import socket
from typing import Any, Callable

from bots import Bots
from harness import Process, TestCase, program, run, wait_for
from hosted import SECRET, CuttingRelay, Hosted

BOTS = program("lair-bots")


class StarvingRelay(CuttingRelay):
    """Drops what the server sends on the first connection, from when there is a second."""

    def _pass_on(self, end: socket.socket) -> None:
        ends = list(self._other_end)
        if len(ends) > 2 and end is ends[1] and end.recv(65536):
            return
        super()._pass_on(end)


class WatchingRelay(CuttingRelay):
    """Calls `on_hang_up` before it passes on that an end has closed."""

    on_hang_up: Callable[[], None] = staticmethod(lambda: None)

    def _close(self, *ends: socket.socket) -> None:
        self.on_hang_up()
        super()._close(*ends)


class BotsHostedTest(TestCase):
    def start_bots(self, address: str, *arguments: str) -> Process:
        """They play until finish()."""
        bots = self.start(BOTS, "--connect", address, "--warmup", "0", "--seconds", "3600", "--json",
                          *arguments)
        bots.wait_for_stderr("measuring")
        return bots

    def finish(self, bots: Process, hosted: Hosted) -> Any:
        """Stops the bots, which must have had no trouble and must leave no seat behind."""
        self.assertEqual((bots.stop(), bots.stderr()), (1, "measuring\nlair-bots: stopped by a signal\n"))
        report = json.loads(bots.stdout())
        self.assertEqual((report["joined"], report["disconnects"], report["errors"]), (report["bots"], 0, 0))
        wait_for("every seat to be free", lambda: hosted.total("seats") == 0)
        return report

    def test_bots_spread_evenly_over_private_rooms_and_more_join_one_by_its_code(self) -> None:
        hosted = Hosted(self)
        bots = self.start_bots(hosted.address, "--bots", "14", "--rooms", "4")
        rooms = [room for room in hosted.rooms() if room["private"]]
        self.assertEqual(sorted(room["players"] for room in rooms), [3, 3, 4, 4])

        guests = self.start_bots(hosted.address, "--bots", "2", "--room", rooms[0]["code"])
        self.assertEqual(hosted.admin("GET", f"rooms/{rooms[0]['code']}")["players"], rooms[0]["players"] + 2)
        guests.stop()
        self.finish(bots, hosted)

    def test_each_bot_joins_with_its_own_token_and_too_few_is_one_line(self) -> None:
        hosted = Hosted(self, **SECRET)
        tokens = self.folder() / "tokens"
        tokens.write_text(run(program("lair"), "token", "--subject", "bot", "--count", "3",
                              env={**os.environ, **SECRET}, check=True).stdout.replace("\n", "\r\n\n"))
        bots = self.start_bots(hosted.address, "--bots", "3", "--tokens", str(tokens))
        roster = hosted.admin("GET", "rooms/meadow")["roster"]
        self.assertEqual(sorted(seat["subject"] for seat in roster), ["bot-1", "bot-2", "bot-3"])
        self.finish(bots, hosted)

        for arguments, problem in ((["--tokens", str(tokens)], "has tokens for 3 of the 4 bots"),
                                   (["--tokens", f"{tokens}.txt"], "cannot read .*No such file"),
                                   (["--rooms", "5"], "more than --bots"), ([], "cannot join: .*token")):
            result = run(BOTS, "--connect", hosted.address, "--bots", "4", *arguments)
            self.assertRegex(result.stderr, rf"\Alair-bots: .*{problem}.*\n\Z")
            self.assertEqual((result.returncode, result.stdout), (1, ""))

    def test_the_reconnect_profile_keeps_its_seats_and_gives_them_up_at_the_end(self) -> None:
        hosted = Hosted(self)
        bots = Bots(self, hosted.address, 20, "--profile", "reconnect", "--latency", "40")
        bots.wait_for_welcomes(2)
        report = bots.finish()
        self.assertGreaterEqual(report["resumes"], 20)
        self.assertEqual(report["rejoins"], 0)
        wait_for("every seat to be free", lambda: hosted.total("seats") == 0)

    def test_with_resume_bots_ride_out_a_cut_and_then_a_restart(self) -> None:
        old, new = Hosted(self), Hosted(self)
        relay = CuttingRelay(self, old.server.port)
        bots = self.start_bots(relay.address, "--bots", "4", "--profile", "play", "--reconnect")
        relay.target = None
        relay.cut()
        wait_for("the bots to be dropped", lambda: old.total("players") == 0)
        relay.target = old.server.port
        wait_for("the bots to resume", lambda: old.total("players") == 4)
        self.assertEqual(old.total("seats"), 4)

        relay.target = new.server.port
        old.server.stop()
        wait_for("the bots to join afresh", lambda: new.total("players") == 4)
        report = self.finish(bots, new)
        self.assertEqual((report["resumes"], report["rejoins"]), (4, 4))

    def test_bots_whose_private_room_is_gone_say_so_and_join_no_other(self) -> None:
        old, new = Hosted(self), Hosted(self)
        relay = CuttingRelay(self, old.server.port)
        bots = self.start_bots(relay.address, "--bots", "4", "--rooms", "2", "--reconnect")
        relay.target = new.server.port
        old.server.kill()
        self.assertEqual(bots.wait(), 1)
        self.assertIn("The private room has closed", bots.stderr())
        report = json.loads(bots.stdout())
        self.assertEqual((report["disconnects"], report["rejoins"]), (4, 0))
        self.assertEqual([(room["code"], room["seats"]) for room in new.rooms()], [("meadow", 0)])

    def test_over_websocket_bots_heed_why_the_server_ended_the_connection(self) -> None:
        old, new = Hosted(self), Hosted(self)
        relay = CuttingRelay(self, old.server.http_port)
        bots = self.start_bots(f"ws://{relay.address}/play", "--bots", "1", "--reconnect")
        relay.target = new.server.http_port
        old.server.stop()
        (seat,) = wait_for("the bot to join again", lambda: new.admin("GET", "rooms/meadow")["roster"])
        new.admin("DELETE", f"rooms/meadow/players/{seat['id']}")
        self.assertEqual(bots.wait(), 1)
        self.assertIn("operator", bots.stderr())
        report = json.loads(bots.stdout())
        self.assertEqual((report["disconnects"], report["errors"]), (1, 0))

    def test_a_bot_that_is_still_away_at_the_end_is_a_disconnect(self) -> None:
        hosted = Hosted(self)
        relay = CuttingRelay(self, hosted.server.port)
        bots = self.start_bots(relay.address, "--bots", "2", "--reconnect")
        relay.target = None
        relay.cut()
        # A bot that has not yet read its socket would take the hang-up for the answer to its Leave.
        wait_for("both bots to try again", lambda: relay.refused >= 6)
        bots.stop()
        self.assertEqual(json.loads(bots.stdout())["disconnects"], 2)

    def test_one_bot_that_gets_no_snapshot_is_an_error(self) -> None:
        relay = StarvingRelay(self, self.serve("meadow").port)
        # The second bot starts only when the first has joined.
        result = run(BOTS, "--connect", relay.address, "--bots", "2", "--warmup", "0.5", "--seconds", "3")
        self.assertEqual((result.returncode, result.stderr),
                         (1, "lair-bots: no snapshot came in the measured time (1 bot)\n"))

    def test_a_signal_while_the_bots_leave_is_reported(self) -> None:
        relay = WatchingRelay(self, self.serve("meadow").port)
        # The latency lengthens the time for which the bot waits for the server to hang up.
        bots = self.start(BOTS, "--connect", relay.address, "--bots", "1", "--warmup", "0", "--seconds", "1",
                          "--latency", "3000")
        relay.on_hang_up = bots.terminate
        self.assertEqual((bots.wait(), bots.stderr()), (1, "lair-bots: stopped by a signal\n"))

    def test_bots_play_on_through_a_pause_a_reload_and_a_new_map(self) -> None:
        hosted = Hosted(self)
        bots = self.start_bots(hosted.address, "--bots", "4", "--profile", "play")

        def play_a_while() -> None:
            tick = hosted.total("tick")
            wait_for("some ticks", lambda: hosted.total("tick") > tick + 25)

        hosted.admin("POST", "rooms/meadow/pause")
        # A whole run inside the pause is clean too.
        result = run(BOTS, "--connect", hosted.address, "--bots", "2", "--warmup", "0.2", "--seconds", "2.5")
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        hosted.admin("POST", "rooms/meadow/resume")
        play_a_while()
        self.assertEqual(hosted.reload_with("damage = 20", "damage = 21"), "updated")
        play_a_while()
        self.assertEqual(hosted.reload_with("#....##.", "#....###"), "restarted")
        play_a_while()
        self.assertEqual(self.finish(bots, hosted)["resumes"], 0)
