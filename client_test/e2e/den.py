"""A small world that a test can shape and edit, and a server for it."""
import base64
import hmac
import json
import time
from pathlib import Path
from typing import Any

from harness import SECRET, Server, environment, wait_for
from raw_client import ProtocolTestCase

# The wolf is walled off from the players, and stays where it is.
DEN = '''format = 1
include = ["sentry"]
fog = true
max_players = {seats}
{more}
stats.score = {{ public = true }}
stats.gold = {{ start = 3 }}

[classes.knight]
[classes.witch]

[monsters.wolf]
behaviour = "sentry"
alert_radius = 8
walk_speed = 0

[map]
legend.w = "wolf"
text = """
##############
#.......#....#
#..@....#..w.#
#.......#....#
##############
"""
'''

# No time limit ends a connection or a seat, unless a test sets it by its flag.
PATIENCE = {f"LAIR_{name}_SECONDS": "1000" for name in ("HELLO", "SILENCE", "STALL", "RESUME", "EMPTY")}


def make_token(secret: str = SECRET, algorithm: str = "HS256", header: Any = (), **claims: Any) -> str:
    """A JWT, made as any backend would. A claim of None is left out."""
    def encode(data: bytes) -> str:
        return base64.urlsafe_b64encode(data).decode().rstrip("=")

    claims = {"sub": "ada", "exp": int(time.time()) + 3600, **claims}
    parts = ({"alg": algorithm, "typ": "JWT", **dict(header)},
             {key: claims[key] for key in claims if claims[key] is not None})
    text = ".".join(encode(json.dumps(part).encode()) for part in parts)
    if algorithm == "none":
        return text + "."
    return text + "." + encode(hmac.digest(secret.encode(), text.encode(), "sha" + algorithm[2:]))


class DenTestCase(ProtocolTestCase):
    world_file: Path

    def host(self, *arguments: str, seats: int = 8, more: str = "", **variables: str) -> Server:
        """Serves the world `den`, first. `more` is TOML, and `variables` go into the environment."""
        self.world_file = self.folder() / "den/world.toml"
        self.world_file.parent.mkdir()
        self.world_file.write_text(DEN.format(seats=seats, more=more))
        return self.serve(str(self.world_file.parent), *arguments, env=environment(**PATIENCE, **variables))

    def edit(self, old: str, new: str) -> None:
        text = self.world_file.read_text()
        self.assertIn(old, text)
        self.world_file.write_text(text.replace(old, new))

    def roster(self, server: Server, code: str = "den") -> list[tuple[int, bool]]:
        """Each player's id, and whether it is connected."""
        return [(seat["id"], seat["connected"]) for seat in server.admin("GET", f"rooms/{code}")["roster"]]

    def wolf(self, server: Server) -> int:
        """Its id. Nobody has joined yet."""
        return int(self.connect_debugger(server).enter(room="den").snapshot().entities[0].id)

    def wait_for_rooms(self, server: Server, *codes: str) -> None:
        wait_for(f"the rooms {codes}", lambda: set(server.rooms()) == set(codes), lambda: str(server.rooms()))

    def wait_for_ticks(self, server: Server, count: int) -> None:
        """Ticks of all rooms together, which go on in a pause."""
        goal = server.metrics()["lair_ticks_total"] + count
        wait_for(f"{count} ticks", lambda: server.metrics()["lair_ticks_total"] >= goal)
