"""A world in which a player earns and spends gold at will, and a disk that fails at will."""
import os
from pathlib import Path
from typing import Any

from den import PATIENCE
from harness import SECRET, Server, environment, program, wait_for
from raw_client import ProtocolTestCase, RawClient

WAGE, PRICE = 5, 7
BANK = f"""format = 1
tick_rate = 50
max_players = 4
map.width = 20
stats.gold = {{ outlasts_rounds = true }}
weapons.work = {{ form = "shot", damage = 0, duration = 0.02, cooldown = 0.02 }}
weapons.buy = {{ damage = 0, duration = 0.02, cooldown = 0.02, cost.gold = {PRICE} }}
classes.miner.abilities = {{ work = "work", buy = "buy" }}
rules = [{{ on = "shot", to = "source", add.gold = {WAGE} }}]
"""


class Miner:
    """A client with a seat."""

    def __init__(self, client: RawClient) -> None:
        self.client = client
        self._sequence = 0
        self._status = client.snapshot().self.status
        self.start = self.gold

    @property
    def gold(self) -> int:
        return int(self._status.stats[[stat.name for stat in self.client.welcome.stats].index("gold")])

    def press(self, button: str) -> int:
        """Returns the change in its gold."""
        before, sent = self.gold, False
        for message in self.client.messages():
            assert not message.HasField("close"), message
            if not message.HasField("snapshot"):
                continue
            own, tick = message.snapshot.self, message.snapshot.tick
            self._status = own.status if own.HasField("status") else self._status
            if self.gold != before:
                return self.gold - before
            presses = not sent and all(ability.ready_tick <= tick for ability in self._status.abilities)
            sent = sent or presses
            self._sequence += 1
            self.client.send(input={"ack_tick": tick, "sequence": self._sequence,
                                    "buttons": presses << list(self.client.welcome.buttons).index(button)})
        raise AssertionError("the server hung up")


class BankTestCase(ProtocolTestCase):
    def setUp(self) -> None:
        super().setUp()
        self.world = self.folder() / "den.toml"
        self.world.write_text(BANK)
        self.data = self.folder().resolve() / "data"

    def open_bank(self, *arguments: str, data: bool = False, **variables: str) -> Server:
        if data:
            variables.update(LAIR_DATA=str(self.data), LD_PRELOAD=program("libfailing_disk.so"),
                             ASAN_OPTIONS=os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0")
        return self.serve(str(self.world), "--resume-seconds", "1000", *arguments,
                          env=environment(LAIR_SECRET=SECRET, **PATIENCE, **variables))

    def fault(self, how: str) -> Path:
        """The disk fails while this file exists: see failing_disk.cpp."""
        return self.data.with_suffix("." + how)

    def seat(self, server: Server, token: str, **hello: Any) -> Miner:
        return Miner(self.join(server, token=token, **hello))

    def wait_until_settled(self, server: Server, subject: str = "ada") -> None:
        wait_for(f"the results of {subject}", lambda: server.admin("GET", f"accounts/{subject}")["settled"])

    def collect(self, server: Server, cursor: int = 0) -> Any:
        """One page, which the server is told has been stored."""
        page = server.admin("GET", f"results?after={cursor}")
        server.admin("GET", f"results?after={page['cursor']}")
        return page
