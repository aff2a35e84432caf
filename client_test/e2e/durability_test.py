"""The real server with --data: killed, stopped, robbed of its disk, and replayed.

LAIR_TEST_KILLS is how many times the server is killed under the bots.
"""
import os
import random
import re
import resource
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

from harness import FREE_PORTS, Server, Viewer, program, run, wait_for
from hosted import CuttingRelay
from raw_client import ProtocolTestCase

BOTS = 50
TICK_RATE = 20
KILLS_PER_SESSION = 10  # Then the coins thin out.
SPARE_KILLS = 3

# A score rises only by walking, so it stands still while its player is away. With no attack, a bot never
# stays in a fight in place of gathering.
MINT = """
format = 1
include = ["sentry"]
separation = false
view_radius = 8
map.width = 140
stats.score = {}
classes.player = {}
weapons.tap = { damage = 0 }
monsters.wolf = { behaviour = "sentry", weapon = "tap" }
pickups.coin = { add.score = 1 }
spawns = [{ kind = "wolf", count = 20 }, { kind = "coin", count = 8000 }]
"""


class Sight(NamedTuple):
    player: int
    tick: int
    score: int


class ScoreLog:
    """What `lair-bots --score-log` has written so far."""

    def __init__(self, path: Path) -> None:
        path.touch()
        self.path = path
        self._read = 0
        self._sights: dict[int, dict[int, list[Sight]]] = defaultdict(lambda: defaultdict(list))

    def after_welcome(self, number: int) -> dict[int, list[Sight]]:
        """By bot."""
        with self.path.open("rb") as file:
            file.seek(self._read)
            lines = file.read().split(b"\n")[:-1]
        for line in lines:
            self._read += len(line) + 1
            bot, welcomes, *sight = map(int, line.split())
            self._sights[welcomes][bot].append(Sight(*sight))
        return self._sights[number]


class Durability(ProtocolTestCase):
    def setUp(self) -> None:
        super().setUp()
        self.world = self.folder() / "mint.toml"
        self.world.write_text(MINT)
        self.data = self.folder()

    def serve_data(self) -> Server:
        return self.serve(str(self.world), "--data", str(self.data), "--resume-seconds", "600")

    def assert_verifies(self) -> str:
        replay = run(program("lair"), "replay", str(self.data), "--verify")
        self.assertEqual(replay.returncode, 0, replay.stdout + replay.stderr)
        return replay.stdout

    def kill_under_bots(self, kills: int) -> list[int]:
        """Returns the ticks that each kill lost."""
        self.data = self.folder()
        server = self.serve_data()
        relay = CuttingRelay(self, server.port)
        log = ScoreLog(self.folder() / "scores")
        bots = self.start(program("lair-bots"), "--connect", relay.address, "--bots", str(BOTS),
                          "--reconnect", "--profile", "play", "--seconds", "3000",
                          "--score-log", str(log.path))

        def have_scored() -> bool:
            return sum(own[-1].score > 0 for own in log.after_welcome(1).values()) == BOTS

        wait_for("every bot to have scored", have_scored, bots.stderr)
        self.wait_for_the_disk(server, "mint")
        lost = []
        for life in range(1, kills + 1):
            server.play_on(random.randrange(3 * TICK_RATE))
            server.kill()
            relay.target = None
            server = self.serve_data()
            relay.target = server.port
            recovered = int(server.wait_for_stderr(rf"recovered room \S+ at tick (\d+), with {BOTS} ")[1])
            wait_for("every bot to be back", lambda: len(log.after_welcome(life + 1)) == BOTS, bots.stderr)
            before = log.after_welcome(life)
            last_tick = max(sights[-1].tick for sights in before.values())
            lost.append(last_tick - recovered)
            for bot, sights in before.items():
                back = log.after_welcome(life + 1)[bot][0]
                self.assertEqual(back.player, sights[0].player)
                # The score of the recovered tick or, if it missed that snapshot, of those round it.
                earlier = [sight.score for sight in sights if sight.tick <= recovered] or [sights[0].score]
                later = [sight.score for sight in sights if sight.tick >= recovered] or [sys.maxsize]
                self.assertTrue(0 < earlier[-1] <= back.score <= later[0], (recovered, back, sights[-50:]))
        bots.kill()
        self.assertEqual(server.stop(), 0)
        # Whatever the disk's speed, it was given a batch each second. Each batch and segment has one hash.
        ticks, hashes = map(int, re.findall(r"(\d+) ticks; all (\d+) hashes", self.assert_verifies())[0])
        self.assertGreaterEqual(hashes - len(list(self.data.glob("rooms/*/*.segment"))), ticks // TICK_RATE)
        return lost

    def test_after_a_kill_every_bot_resumes_with_a_score_of_the_last_two_seconds(self) -> None:
        kills = int(os.environ.get("LAIR_TEST_KILLS", "2"))
        lost = [ticks for done in range(0, kills, KILLS_PER_SESSION)
                for ticks in self.kill_under_bots(min(KILLS_PER_SESSION, kills - done))]
        # The promise is for a disk that keeps up, which that of a busy machine may not for a while.
        # A journal that lagged by itself would lose too much at every kill.
        while sum(ticks <= 2 * TICK_RATE for ticks in lost) < kills:
            self.assertLess(len(lost), kills + SPARE_KILLS, f"the kills lost {lost} ticks")
            lost += self.kill_under_bots(1)
        print(f"{len(lost)} kills under {BOTS} bots lost at most {max(lost)} ticks each", file=sys.stderr)

    def test_term_loses_nothing_though_the_world_changes_meanwhile(self) -> None:
        server = self.serve_data()
        client = self.join(server, open_private_room=True)
        first = client.welcome
        client.snapshot()
        tick = server.admin("POST", f"rooms/{first.room}/pause")["tick"]
        server.terminate()
        self.assertTrue(self.assert_closed(client, "shutdown").retry)
        self.assertEqual(server.wait(), 0)

        self.world.write_text(MINT.replace("stats.score", "stats.luck = {}\nstats.score"))
        again = self.serve_data()
        self.assertIn(f"at tick {tick}, with 1 players", again.stderr())
        second = self.join(again, **client.claim()).welcome
        self.assertEqual((second.player_id, second.is_private), (first.player_id, True))
        self.assertIn("luck", str(second.stats))
        self.assertEqual(again.admin("GET", "results")["results"], [])
        self.assertNotIn(first.room, server.stderr() + again.stderr())
        self.assert_verifies()

    def test_results_and_their_cursors_outlast_a_kill(self) -> None:
        server = self.serve_data()

        def leave_and_collect(cursor: int) -> Any:
            self.join(server).send(leave={})
            wait_for("a result", lambda: server.admin("GET", f"results?after={cursor}")["results"])
            return server.admin("GET", f"results?after={cursor}")

        first = leave_and_collect(0)
        server.kill()
        server = self.serve_data()
        self.assertEqual(server.admin("GET", "results"), first)
        (second,) = leave_and_collect(first["cursor"])["results"]
        self.assertNotEqual(second["id"], first["results"][0]["id"])

    def test_two_servers_cannot_share_a_folder(self) -> None:
        self.serve_data()
        second = run(program("lair"), "serve", str(self.world), "--data", str(self.data), *FREE_PORTS)
        self.assertEqual(second.returncode, 1)
        self.assertIn("another server is using", second.stderr)

    def test_a_disk_that_takes_no_more_stops_no_play(self) -> None:
        server = self.serve_data()
        self.bystander(server)

        # A checkpoint of this world is larger than that, and the log is not.
        wait_for("a segment", lambda: list(self.data.glob("rooms/*/*.segment")))
        limit, hard = resource.prlimit(server.popen.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.popen.pid, resource.RLIMIT_FSIZE, (10_000, hard))
        server.wait_for_metrics({"lair_rooms_not_durable": 1})
        server.wait_for_stderr("is not durable, and plays on")
        resource.prlimit(server.popen.pid, resource.RLIMIT_FSIZE, (limit, hard))
        server.wait_for_metrics({"lair_rooms_not_durable": 0})
        server.wait_for_stderr("is durable again")

    def test_a_disk_that_stalls_is_noticed_and_stops_no_play(self) -> None:
        server = self.serve_data()
        self.bystander(server)
        (segment,) = wait_for("a segment", lambda: list(self.data.glob("rooms/*/*.segment")))
        # Opening a pipe waits for its other end. The server may next open the file to write, or to sync.
        pipe = self.data / "pipe"
        os.mkfifo(pipe)
        pipe.rename(segment)
        server.wait_for_stderr("the disk has stalled")
        server.wait_for_metrics({"lair_rooms_not_durable": 1})
        both_ends = os.open(segment, os.O_RDWR)
        segment.unlink()
        os.close(both_ends)
        server.wait_for_stderr("is durable again")

    def test_a_recording_is_served_to_the_debugger_and_wound(self) -> None:
        server = self.serve_data()
        client = self.join(server, name="Ada")
        joined = client.snapshot().tick
        while client.snapshot().tick < joined + 10:
            pass
        client.close()
        self.assertEqual(server.stop(), 0)

        viewer = Viewer(self.folder(), self.data)
        self.addCleanup(viewer.kill)
        viewer.wait_for_stderr("listening on")
        (room,) = viewer.admin("GET", "rooms")["rooms"]
        last = room["recording"]["last_tick"]
        self.assertEqual((room["tick"], room["paused"]), (1, True))
        debugger = self.connect_debugger(viewer).enter(room="mint")
        self.assertEqual(debugger.snapshot().tick, 1)
        for tick in last - 2, 3:
            self.assertEqual(viewer.admin("POST", "rooms/mint/seek", {"tick": tick})["tick"], tick)
            self.assertEqual(viewer.admin("GET", "rooms/mint/monsters/1")["tick"], tick)
            self.assertEqual(debugger.snapshot().tick, tick)
        self.assertEqual(viewer.admin("POST", "rooms/mint/step")["tick"], 4)
        self.assertEqual(debugger.snapshot().tick, 4)
        debugger.close()
        viewer.admin("POST", "rooms/mint/resume")
        wait_for("the end", lambda: viewer.admin("GET", "rooms/mint")["paused"])
        room = viewer.admin("GET", "rooms/mint")
        self.assertEqual((room["tick"], room["roster"][0]["name"]), (last, "Ada"))
        self.assertEqual(viewer.stop(), 0)
