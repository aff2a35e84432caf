"""A client that does only what a test tells it to, and so can break the protocol."""
import base64
import hashlib
import http.client
import os
import re
import socket
import struct
import sys
import threading
import time
from pathlib import Path
from typing import Any, Iterator, Optional

from harness import ADMIN_TOKEN, DEADLINE_SECONDS, Process, Server, TestCase, wait_for

CONTINUATION, TEXT, BINARY, CLOSE, PING, PONG = 0, 1, 2, 8, 9, 10


def varint(value: int) -> bytes:
    return bytes([value]) if value < 0x80 else bytes([value & 0x7f | 0x80]) + varint(value >> 7)


def websocket_frame(opcode: int, payload: bytes = b"", last: bool = True) -> bytes:
    size, mask = len(payload), os.urandom(4)
    length = (bytes([0x80 | size]) if size < 126 else struct.pack("!BH", 0xfe, size) if size < 1 << 16
              else struct.pack("!BQ", 0xff, size))
    return bytes([last << 7 | opcode]) + length + mask + bytes(b ^ mask[i % 4] for i, b in enumerate(payload))


def without_quarantine() -> dict[str, str]:
    """Variables under which ASan reuses freed memory, which would otherwise look like growth."""
    options = ":quarantine_size_mb=0:thread_local_quarantine_size_kb=0:detect_stack_use_after_return=0"
    return {"ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + options}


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
        self.welcome: Any = None
        self._last = protocol.Snapshot()
        self.socket = socket.create_connection(("127.0.0.1", port), DEADLINE_SECONDS)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._reader = self.socket.makefile("rb")

    def close(self) -> None:
        self._reader.close()
        self.socket.close()

    def encode(self, **body: Any) -> bytes:
        return bytes(self.protocol.ClientMessage(**body).SerializeToString())

    def frame(self, **body: Any) -> bytes:
        message = self.encode(**body)
        return varint(len(message)) + message

    def send(self, **body: Any) -> None:
        self.socket.sendall(self.frame(**body))

    def hello(self, **fields: Any) -> None:
        self.send(hello={"protocol_version": 1, "name": "tester", **fields})

    def decode(self, data: bytes) -> Any:
        """Fills in the `tick` and `self` that a snapshot leaves out."""
        message = self.protocol.ServerMessage.FromString(data)
        if message.HasField("snapshot"):
            snapshot, last = message.snapshot, self._last.self
            snapshot.tick = snapshot.tick or self._last.tick + 1
            if not snapshot.HasField("self"):
                snapshot.self.CopyFrom(self.protocol.Self(x=last.x + last.vx, y=last.y + last.vy, vx=last.vx,
                                                          vy=last.vy, last_input=last.last_input + 1))
            self._last = snapshot
        return message

    def receive(self) -> Any:
        """The next message, or None at the end of the stream."""
        size = shift = 0
        while byte := self._reader.read(1):
            size |= (byte[0] & 0x7f) << shift
            shift += 7
            if byte[0] < 0x80:
                return self.decode(self._reader.read(size))
        return None

    def messages(self) -> Iterator[Any]:
        deadline = time.monotonic() + DEADLINE_SECONDS
        while (message := self.receive()) is not None:
            assert time.monotonic() < deadline, "the awaited message never came"
            yield message

    def next(self, kind: str) -> Any:
        """Reads up to the next message of that kind, and acknowledges each snapshot on the way."""
        for message in self.messages():
            assert not message.HasField("close"), message
            if message.HasField("snapshot"):
                self.send(input={"ack_tick": message.snapshot.tick})
            if message.HasField("welcome"):
                self.welcome = message.welcome
            if message.HasField(kind):
                return getattr(message, kind)
        raise AssertionError("the server hung up")

    def snapshot(self) -> Any:
        return self.next("snapshot")

    def enter(self, **hello: Any) -> "RawClient":
        """Says Hello, and must be welcomed."""
        self.hello(**hello)
        answer = self.receive()
        assert answer and answer.HasField("welcome"), answer
        self.welcome = answer.welcome
        return self

    def claim(self) -> dict[str, str]:
        """The fields of a Hello that resumes this client's seat."""
        return {"room": self.welcome.room, "resume_token": self.welcome.resume_token}

    def leave(self) -> None:
        """Gives up the seat. The server must hang up, with no Close."""
        self.send(leave={})
        assert not any(message.HasField("close") for message in self.messages())
        self.close()

    def closing(self) -> Any:
        """Reads to the end of the stream, whose last message must be a Close, and then hangs up."""
        messages = list(self.messages())
        self.close()
        assert messages and messages[-1].HasField("close"), f"the stream ended with {messages[-1:]}"
        return messages[-1].close


class WebClient(RawClient):
    """The same over WebSocket. `status` is that of the handshake's answer. An empty header is left out."""

    def __init__(self, protocol: Any, port: int, path: str, headers: dict[str, str]) -> None:
        super().__init__(protocol, port)
        self.pongs: list[bytes] = []
        self.close_code: Optional[int] = None
        self.close_text = ""
        key = base64.b64encode(os.urandom(16)).decode()
        fields = {"Host": f"127.0.0.1:{port}", "Upgrade": "websocket", "Connection": "Upgrade",
                  "Sec-WebSocket-Key": key, "Sec-WebSocket-Version": "13", **headers}
        lines = [f"GET {path} HTTP/1.1", *(f"{name}: {value}" for name, value in fields.items() if value)]
        self.socket.sendall(("\r\n".join(lines) + "\r\n\r\n").encode())
        self.status = int(self._reader.readline().split()[1])
        self.headers = http.client.parse_headers(self._reader)
        proof = hashlib.sha1(f"{key}258EAFA5-E914-47DA-95CA-C5AB0DC85B11".encode()).digest()
        assert self.status != 101 or self.headers["Sec-WebSocket-Accept"] == base64.b64encode(proof).decode()

    def frame(self, **body: Any) -> bytes:
        return websocket_frame(BINARY, self.encode(**body))

    def receive(self) -> Any:
        assert self.status == 101, self.status
        while head := self._reader.read(2):
            size = head[1] if head[1] < 126 else int.from_bytes(self._reader.read(2 if head[1] == 126 else 8))
            payload = self._reader.read(size)
            if head[0] == 0x80 | PONG:
                self.pongs.append(payload)
            elif head[0] == 0x80 | CLOSE:
                self.close_code, self.close_text = int.from_bytes(payload[:2]), payload[2:].decode()
            else:
                assert head[0] == 0x80 | BINARY and self.close_code is None, head
                return self.decode(payload)
        return None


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

    def wait_for_unbroken_ticks(self, count: int) -> None:
        """From now on. On a busy machine this process can itself fall behind for a while, and be skipped."""
        start = len(self.ticks)

        def has_had_them() -> bool:
            ticks = self.ticks[start:]
            return any(last - first == count for first, last in zip(ticks, ticks[count:]))

        wait_for(f"{count} ticks in a row", has_had_them, lambda: f"{self.ticks} {self._fault}")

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

    def connect_web(self, server: Server, headers: Optional[dict[str, str]] = None) -> WebClient:
        client = WebClient(self.protocol, server.http_port, "/play", headers or {})
        self.addCleanup(client.close)
        return client

    def connect_debugger(self, server: Server, headers: Optional[dict[str, str]] = None) -> WebClient:
        client = WebClient(self.protocol, server.admin_port, "/admin/watch",
                           {"Authorization": f"Bearer {ADMIN_TOKEN}"} if headers is None else headers)
        self.addCleanup(client.close)
        return client

    def join(self, server: Server, **hello: Any) -> RawClient:
        return self.connect(server).enter(**hello)

    def assert_refused(self, server: Server, reason: str, **hello: Any) -> Any:
        client = self.connect(server)
        client.hello(**hello)
        return self.assert_closed(client, reason)

    def wait_for_the_disk(self, server: Server, room: str) -> None:
        """Until the room's journal holds all that has happened: a result is published only after that."""
        cursor = server.admin("GET", "results")["cursor"]
        self.join(server, room=room).leave()
        wait_for("a result", lambda: server.admin("GET", f"results?after={cursor}")["results"], server.stderr)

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
