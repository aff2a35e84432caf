"""A client that does only what a test tells it to, and so can break the protocol."""
import os
import re
import socket
import sys
import threading
import time
from pathlib import Path
from typing import Any, Iterator

from harness import DEADLINE_SECONDS, Process, Server, TestCase


def varint(value: int) -> bytes:
    return bytes([value]) if value < 0x80 else bytes([value & 0x7f | 0x80]) + varint(value >> 7)


def resident_bytes(process: Process) -> int:
    return int(Path(f"/proc/{process.popen.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


def cpu_seconds(process: Process) -> float:
    fields = Path(f"/proc/{process.popen.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def open_descriptors(process: Process) -> int:
    return len(os.listdir(f"/proc/{process.popen.pid}/fd"))


class RawClient:
    def __init__(self, protocol: Any, port: int) -> None:
        self.protocol = protocol
        self.socket = socket.create_connection(("127.0.0.1", port), DEADLINE_SECONDS)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._reader = self.socket.makefile("rb")

    def close(self) -> None:
        self._reader.close()
        self.socket.close()

    def frame(self, **body: Any) -> bytes:
        message = self.protocol.ClientMessage(**body).SerializeToString()
        return varint(len(message)) + message

    def send(self, **body: Any) -> None:
        self.socket.sendall(self.frame(**body))

    def hello(self, **fields: Any) -> None:
        self.send(hello={"protocol_version": 1, "name": "tester", **fields})

    def receive(self) -> Any:
        """The next message, or None at the end of the stream."""
        size = shift = 0
        while byte := self._reader.read(1):
            size |= (byte[0] & 0x7f) << shift
            shift += 7
            if byte[0] < 0x80:
                return self.protocol.ServerMessage.FromString(self._reader.read(size))
        return None

    def messages(self) -> Iterator[Any]:
        deadline = time.monotonic() + DEADLINE_SECONDS
        while (message := self.receive()) is not None:
            assert time.monotonic() < deadline, "the awaited message never came"
            yield message

    def snapshot(self) -> Any:
        """Reads the next snapshot and acknowledges it."""
        for message in self.messages():
            assert not message.HasField("close"), message
            if message.HasField("snapshot"):
                self.send(input={"ack_tick": message.snapshot.tick})
                return message.snapshot
        raise AssertionError("the server hung up")

    def closing(self) -> Any:
        """Reads to the end of the stream, whose last message must be a Close, and then hangs up."""
        messages = list(self.messages())
        self.close()
        assert messages and messages[-1].HasField("close"), f"the stream ended with {messages[-1:]}"
        return messages[-1].close


class Bystander:
    """Plays properly, on a thread, while something else misbehaves."""

    def __init__(self, client: RawClient) -> None:
        self.ticks = [client.snapshot().tick]
        self._client = client
        self._fault: Exception | None = None
        self._last = sys.maxsize
        self._thread = threading.Thread(target=self._play, daemon=True)
        self._thread.start()

    def _play(self) -> None:
        try:
            while len(self.ticks) < self._last:
                self.ticks.append(self._client.snapshot().tick)
        except Exception as fault:
            self._fault = fault

    def finish(self) -> None:
        """Plays three ticks more, and raises whatever went wrong."""
        self._last = len(self.ticks) + 3
        self._thread.join(DEADLINE_SECONDS)
        if self._fault:
            raise self._fault
        assert not self._thread.is_alive(), "the bystander gets no snapshots"


class ProtocolTestCase(TestCase):
    protocol: Any = None

    def setUp(self) -> None:
        if ProtocolTestCase.protocol is None:
            sys.path.append(str(self.python_protocol()))
            from lair.v1 import protocol_pb2
            ProtocolTestCase.protocol = protocol_pb2

    def connect(self, server: Server) -> RawClient:
        client = RawClient(self.protocol, server.port)
        self.addCleanup(client.close)
        return client

    def join(self, server: Server, **hello: Any) -> RawClient:
        client = self.connect(server)
        client.hello(**hello)
        answer = client.receive()
        self.assertTrue(answer and answer.HasField("welcome"), answer)
        return client

    def bystander(self, server: Server) -> Bystander:
        """The test fails unless this client plays on to its end."""
        bystander = Bystander(self.join(server, name="bystander"))
        self.addCleanup(bystander.finish)
        return bystander

    def assert_closed(self, client: RawClient, reason: str) -> Any:
        """`reason` is a pattern for the reason's name as the log spells it."""
        close = client.closing()
        name = self.protocol.Close.Reason.Name(close.reason).removeprefix("REASON_").lower()
        self.assertTrue(re.fullmatch(reason, name), f"expected {reason}, got {close}")
        self.assertTrue(close.message)
        return close
