"""lair-bots over a WebSocket, with a mix of profiles, and on a ramp."""
import time

from bots import Bots
from harness import TestCase, program, run, wait_for

BOTS = program("lair-bots")


class BotsMixTest(TestCase):
    def test_a_mix_plays_over_websockets_and_gives_up_its_seats(self) -> None:
        server = self.serve("meadow", "--resume-seconds", "600")
        bots = Bots(self, f"ws://127.0.0.1:{server.http_port}/play", 10,
                    "--profile", "walk=4,play=2,slow=2,reconnect=2", "--latency", "20")
        # A slow bot gets about 25 between two of its pauses.
        bots.wait_for_snapshots(60)
        bots.wait_for_welcomes(2, bots=2)
        report = bots.finish()
        profiles = report["profiles"]
        self.assertEqual({name: (entry["joined"], entry["in_totals"]) for name, entry in profiles.items()},
                         {"walk": (4, True), "play": (2, True), "slow": (2, False), "reconnect": (2, False)})
        self.assertGreater(min(report["checksums_verified"], report["resumes"]), 0)
        self.assertGreater(profiles["slow"]["input_latency_ms"]["max"], 1500)
        self.assertEqual(report["input_latency_ms"]["max"],
                         max(profiles[name]["input_latency_ms"]["max"] for name in ("walk", "play")))
        server.wait_for_total("seats", 0)

    def test_a_slow_reader_makes_the_server_skip_snapshots(self) -> None:
        server = self.serve("meadow")
        self.start(BOTS, "--connect", server.address, "--bots", "3", "--profile", "slow", "--seconds", "90")
        wait_for("skipped snapshots", lambda: server.metrics()["lair_snapshots_skipped_total"] >= 40)

    def test_a_websocket_that_fails_says_why(self) -> None:
        server = self.serve("meadow")
        web = f"127.0.0.1:{server.http_port}"
        for flags, cause in (([f"ws://{web}", "--world", "atlantis"], "cannot join: .*world"),
                             ([f"ws://{web}/game"], "HTTP status 404; the game is at /play"),
                             ([f"ws://{server.address}/play"], "needs the server's HTTP port"),
                             ([f"wss://{web}/play"], "TLS.*ws://HOST:7780/play")):
            result = run(BOTS, "--connect", *flags)
            self.assertRegex(result.stderr, rf"\Alair-bots: .*{cause}.*\n\Z")
            self.assertEqual((result.returncode, result.stdout), (1, ""))

    def test_a_ramp_lets_bots_in_no_faster_than_its_pace(self) -> None:
        server = self.serve("meadow")
        start = time.monotonic()
        bots = self.start(BOTS, "--connect", server.address, "--bots", "7", "--ramp", "3", "--warmup", "0",
                          "--seconds", "3600", "--json")

        def all_are_in() -> bool:
            players = server.total("players")
            self.assertLessEqual(players, 1 + 2 * (time.monotonic() - start))
            return players == 7

        wait_for("every bot", all_are_in, bots.stderr)
        bots.wait_for_stderr("measuring")
