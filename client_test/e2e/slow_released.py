"""`./dev test released`: this build with the bots, the worlds and the data of the released commit.

LAIR_TEST_RELEASED names a folder with that commit's bin/ and share/lair/worlds.
"""
import json
import os
import re
import shutil
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

from harness import FREE_PORTS, SECRET, Process, Server, TestCase, environment, program, run, wait_for
from raw_client import ProtocolTestCase, RawClient

RELEASED = Path(os.environ["LAIR_TEST_RELEASED"])
RELEASED_LAIR, RELEASED_BOTS = str(RELEASED / "bin/lair"), str(RELEASED / "bin/lair-bots")
RELEASED_WORLDS = RELEASED / "share/lair/worlds"
PLAYABLE = tomllib.loads((RELEASED_WORLDS / "index.toml").read_text())["playable"]
BOTS = 4

# A user's own world, whose rounds soon give a result.
SPRINT = """
format = 1
map.width = 8
rounds = { time = 0.2, pause = 0.1 }
stats.score = {}
classes.runner = {}
"""


class ReleasedBotsTest(TestCase):
    def test_they_play_every_playable_world_over_tcp_and_websocket(self) -> None:
        server = self.serve(*PLAYABLE)
        flags = "--bots", str(BOTS), "--profile", "play", "--seconds", "20", "--json"
        addresses = server.address, f"ws://127.0.0.1:{server.http_port}/play"
        swarms = {(world, address): self.start(RELEASED_BOTS, "--connect", address, "--world", world, *flags)
                  for world in PLAYABLE for address in addresses}
        self.assertGreaterEqual(len(swarms), 10)
        for (world, address), bots in swarms.items():
            with self.subTest(world=world, address=address):
                self.assertEqual((bots.wait(), bots.stderr()), (0, "measuring\n"))
                report = json.loads(bots.stdout())
                self.assertEqual((report["joined"], report["disconnects"], report["errors"]), (BOTS, 0, 0))
                self.assertGreaterEqual(report["checksums_verified"], BOTS)
                self.assertIsNotNone(report["input_latency_ms"]["p50"], "the server applied no input")


class ReleasedWorldsTest(TestCase):
    def worlds(self) -> list[Path]:
        """The shipped ones, and the one that `lair new` wrote."""
        new = self.folder() / "mine"
        run(RELEASED_LAIR, "new", str(new), check=True)
        shipped = sorted(file.parent for file in RELEASED_WORLDS.glob("*/world.toml"))
        self.assertLessEqual(set(PLAYABLE), {world.name for world in shipped})
        return [*shipped, new]

    def succeed(self, *command: str) -> str:
        result = run(*command)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def test_each_loads(self) -> None:
        for world in self.worlds():
            with self.subTest(world.name):
                self.succeed(program("lair"), "check", str(world))

    def test_each_passes_its_own_tests(self) -> None:
        tested = [world for world in self.worlds() if (world / "tests").is_dir()]
        self.assertGreater(len(tested), len(PLAYABLE))
        for world in tested:
            with self.subTest(world.name):
                then = re.findall(r"(\d+) passed", self.succeed(RELEASED_LAIR, "test", str(world)))
                self.assertTrue(then)
                if world.name == "cellar":  # Two need ghouls that ignore hits: see CHANGELOG.md.
                    world = Path(shutil.copytree(world, self.folder() / world.name))
                    file = world / "world.toml"
                    file.write_text(file.read_text().replace('"prowler"\n', '"prowler"\ngrudge_time = 0\n'))
                now = re.findall(r"(\d+) passed", self.succeed(program("lair"), "test", str(world)))
                self.assertEqual(now, then)


class ReleasedServer(Server):
    def __init__(self, folder: Path, *arguments: str, **options: Any) -> None:
        Process.__init__(self, folder, RELEASED_LAIR, "serve", *arguments, *FREE_PORTS, **options)


class Seat(NamedTuple):
    room: str
    is_private: bool
    player_id: int
    stats: dict[str, int]


def seat_of(client: RawClient) -> Seat:
    """Of a client that has had its Welcome and nothing more."""
    welcome, values = client.welcome, client.snapshot().self.status.stats
    return Seat(welcome.room, welcome.is_private, welcome.player_id,
                {stat.name: value for stat, value in zip(welcome.stats, values) if value})


def recovered_ticks(server: Server) -> dict[str, int]:
    """By each room's folder."""
    found = re.findall(r"recovered room (\S+) at tick (\d+)", server.stderr())
    return {folder: int(tick) for folder, tick in found}


def layout_of(server: Server) -> dict[str, Any]:
    """By each room's code: what it is, and who holds its seats."""
    rooms = (server.admin("GET", f"rooms/{code}") for code in server.rooms())
    return {room["code"]: (room["world"], room["private"], room["journal"]["folder"],
                           [(seat["id"], seat["subject"], seat["name"]) for seat in room["roster"]])
            for room in rooms}


class ReleasedDataTest(ProtocolTestCase):
    def setUp(self) -> None:
        super().setUp()
        self.data, web, sprint = self.folder(), self.folder(), self.folder() / "sprint.toml"
        sprint.write_text(SPRINT)
        (web / "index.html").touch()  # Or its absence would be a warning.
        self.arguments = (*PLAYABLE, str(sprint), "--web", str(web), "--resume-seconds", "1000",
                          "--silence-seconds", "1000", "--stall-seconds", "1000", "--drain-seconds", "1")
        self.environment = environment(LAIR_SECRET=SECRET)
        self.seats: list[tuple[dict[str, str], Seat]] = []  # Each with the Hello that resumes it.
        self.cursors = [0]

    def serve_released(self, data: Path) -> Server:
        server = ReleasedServer(self.folder(), *self.arguments, "--data", str(data), env=self.environment)
        self.addCleanup(server.kill)
        server.wait_for_stderr("listening on")
        return server

    def log_in(self, server: Server, subject: str, *claims: str, **hello: Any) -> RawClient:
        token = run(RELEASED_LAIR, "token", "--subject", subject, "--name", subject.title(), *claims,
                    env=self.environment, check=True).stdout.strip()
        return self.join(server, token=token, **hello)

    def seat(self, server: Server, subject: str, stats: dict[str, int], *claims: str, **hello: Any) -> None:
        client = self.log_in(server, subject, *claims, *(f"--stat={name}={stats[name]}" for name in stats),
                             **hello)
        seat = seat_of(client)
        self.assertEqual(seat.stats, stats)
        self.seats.append((client.claim(), seat))

    def wait_for_result(self, server: Server, kind: str) -> None:
        def probe() -> Any:
            page = server.admin("GET", f"results?after={self.cursors[-1]}")
            return page["cursor"] if any(result["type"] == kind for result in page["results"]) else None

        self.cursors.append(wait_for(f"the result of a {kind}", probe))

    def play(self, server: Server) -> None:
        """Leaves accounts seated in public and private rooms, and results of both kinds, all on the disk."""
        for number, world in enumerate(PLAYABLE, 1):
            self.seat(server, f"in-{world}", {"score": number}, world=world)
        self.seat(server, "host", {"gold": 70}, world="keep", open_private_room=True)
        self.seat(server, "guest", {"gold": 8, "score": 3}, room=self.seats[-1][1].room)
        self.seat(server, "finalist", {"gold": 9}, "--world", "keep", "--room", "final")

        runner = self.log_in(server, "runner", world="sprint")
        self.wait_for_result(server, "round")
        runner.leave()
        self.wait_for_result(server, "leave")
        # A result is published only when all that came before it in its room is on the disk.
        for code in sorted({seat.room for _, seat in self.seats}):
            claims = ("--room", code) if code == "final" else ()
            self.log_in(server, f"left-{len(self.cursors)}", "--stat=score=2", *claims, room=code).leave()
            self.wait_for_result(server, "leave")

    def pages(self, server: Server) -> list[Any]:
        """What a backend gets for each cursor that it could hold."""
        pages = [server.admin("GET", f"results?after={cursor}") for cursor in self.cursors]
        return [(page["results"], page["cursor"], page["missed"]) for page in pages]

    def upgrade(self, old: Server) -> Server:
        """Stops the released server. This build must then have all that it had."""
        layout, pages = layout_of(old), self.pages(old)
        old.stop()
        listing = run(program("lair"), "replay", str(self.data))
        self.assertEqual(listing.returncode, 0, listing.stdout + listing.stderr)
        for _, _, folder, roster in layout.values():
            for wanted in folder, *(name for _, _, name in roster):
                self.assertIn(wanted, listing.stdout)

        new = self.serve(*self.arguments, "--data", str(self.data), env=self.environment)
        self.assertEqual(layout_of(new), layout)
        self.assertEqual(self.pages(new), pages)
        for claim, seat in self.seats:
            client = self.join(new, **claim)
            self.assertEqual(seat_of(client), seat)

        # The results go on from where they were.
        client.leave()
        self.wait_for_result(new, "leave")
        *earlier, last = new.admin("GET", "results")["results"]
        self.assertEqual(earlier, pages[0][0])
        self.assertNotIn(last["id"], [result["id"] for result in earlier])
        return new

    def test_after_term_all_comes_back_at_the_very_tick_with_no_warning(self) -> None:
        old = self.serve_released(self.data)
        self.play(old)
        ticks = {room["journal"]["folder"]: old.admin("POST", f"rooms/{code}/pause")["tick"]
                 for code, room in old.rooms().items()}
        new = self.upgrade(old)
        self.assertEqual(recovered_ticks(new), ticks)
        self.assertNotRegex(new.stderr(), r"(?m)^\S+ \S+ (warning|error|critical) ")

    def test_after_kill_every_result_and_room_comes_back_and_the_lost_ticks_are_reported(self) -> None:
        old = self.serve_released(self.data)
        self.play(old)
        rooms, results = old.rooms().keys(), old.admin("GET", "results")["results"]
        old.kill()
        new = self.serve(*self.arguments, "--data", str(self.data), env=self.environment)
        self.assertEqual(new.rooms().keys(), rooms)
        page = new.admin("GET", f"results?after={self.cursors[-1]}")
        self.assertTrue(page["missed"])
        self.assertEqual(new.admin("GET", "results")["results"], results)
        self.assertRegex(new.stderr(), r"version 1 of the rules.*up to tick \d+ is lost")
