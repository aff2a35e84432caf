"""A player who only notes when each of its snapshots arrives."""

import functools
import importlib
import socket
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Iterator

from processes import PATIENCE_SECONDS, Failure

PROTO = Path(__file__).resolve().parents[2] / "proto"


@functools.cache
def protocol() -> Any:
    with tempfile.TemporaryDirectory(prefix="lair-bench-") as folder:
        subprocess.run(["protoc", f"-I{PROTO}", f"--python_out={folder}", PROTO / "lair/v1/protocol.proto"],
                       check=True)
        sys.path.insert(0, folder)
        return importlib.import_module("lair.v1.protocol_pb2")


class Witness:
    def __init__(self, server: socket.socket, world: str) -> None:
        self.server = server
        self.arrivals: list[float] = []
        self.has_answer = threading.Event()
        self.send(hello={"protocol_version": 1, "name": "witness", "world": world})

    def send(self, **body: Any) -> None:
        data = protocol().ClientMessage(**body).SerializeToString()
        self.server.sendall(bytes([len(data)]) + data)

    def watch(self) -> None:
        stream, size, shift, tick = self.server.makefile("rb"), 0, 0, 0
        try:
            while byte := stream.read(1):
                size, shift = size | (byte[0] & 127) << shift, shift + 7
                if byte[0] >= 128:
                    continue
                message, size, shift = protocol().ServerMessage.FromString(stream.read(size)), 0, 0
                if message.HasField("snapshot"):
                    self.arrivals.append(time.monotonic())
                    tick = message.snapshot.tick or tick + 1
                    self.send(input={"sequence": len(self.arrivals), "ack_tick": tick})
                    self.has_answer.set()
        except OSError:
            return  # its figures show it
        finally:
            self.has_answer.set()

    def rate(self, since: float, until: float) -> float:
        return sum(since <= arrival < until for arrival in self.arrivals) / (until - since)

    def longest_gap_ms(self, since: float, until: float) -> float:
        times = [since, *(arrival for arrival in self.arrivals if since < arrival < until), until]
        return 1000 * max(later - earlier for earlier, later in zip(times, times[1:]))


@contextmanager
def witness_of(address: str, world: str) -> Iterator[Witness]:
    host, _, port = address.rpartition(":")
    with socket.create_connection((host, int(port)), timeout=PATIENCE_SECONDS) as server:
        server.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        witness = Witness(server, world)
        threading.Thread(target=witness.watch, daemon=True).start()
        witness.has_answer.wait(PATIENCE_SECONDS)
        if not witness.arrivals:
            raise Failure(f"a player in {world} got no snapshot")
        yield witness
