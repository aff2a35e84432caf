"""What the end-to-end tests share: the built programs, a real server on a free port, and waiting.

LAIR_TEST_BIN names the folder of the programs. Deadlines are generous and only ever end a failing test.
"""
import contextlib
import http.client
import json
import os
import re
import socket
import subprocess
import tempfile
import time
import unittest
from functools import cached_property
from pathlib import Path
from typing import Any, Callable, NamedTuple, Optional, TypeVar

ROOT = Path(__file__).resolve().parents[2]
DEADLINE_SECONDS = 90.0
FREE_PORTS = ("--port", "0", "--http-port", "0", "--admin-port", "0")
ADMIN_TOKEN = "the-admin-token-of-these-tests"
SECRET = "a-secret-that-is-long-enough-for-these-tests"

T = TypeVar("T")


def environment(**variables: str) -> dict[str, str]:
    """This process's, with free ports and a known admin token in place of the user's own settings."""
    inherited = {name: value for name, value in os.environ.items() if not re.match("LAIR_|AGONES_", name)}
    ports = {"LAIR_PORT": "0", "LAIR_HTTP_PORT": "0", "LAIR_ADMIN_PORT": "0"}
    return {**inherited, **ports, "LAIR_ADMIN_TOKEN": ADMIN_TOKEN, **variables}


def program(name: str) -> str:
    return str(Path(os.environ.get("LAIR_TEST_BIN", ROOT / "build/release/bin")) / name)


def run(*command: str, **options: Any) -> "subprocess.CompletedProcess[str]":
    """Runs a command to its end, and captures its output."""
    options.setdefault("env", environment())
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8",
                          timeout=DEADLINE_SECONDS, **options)


def wait_for(what: str, probe: Callable[[], Optional[T]], context: Callable[[], str] = str) -> T:
    """Returns the first true result of `probe`. At the deadline it fails, and shows `context()`."""
    deadline = time.monotonic() + DEADLINE_SECONDS
    while not (result := probe()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}\n{context()}")
        time.sleep(0.03)
    return result


class Response(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    def json(self) -> Any:
        return json.loads(self.body)


def fetch(port: int, path: str, method: str = "GET", headers: Optional[dict[str, str]] = None,
          body: Optional[str] = None) -> Response:
    """Asks a loopback port. The path goes as it is written."""
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=DEADLINE_SECONDS)
    try:
        connection.request(method, path, body, headers or {})
        response = connection.getresponse()
        return Response(response.status, response.headers, response.read())
    finally:
        connection.close()


class Process:
    """A program in the background. Its output goes to files, so that it never blocks on a pipe."""

    def __init__(self, folder: Path, *command: str, **options: Any) -> None:
        options.setdefault("env", environment())
        self._is_stopping = False
        self._stdout, self._stderr = folder / "stdout", folder / "stderr"
        with self._stdout.open("wb") as stdout, self._stderr.open("wb") as stderr:
            self.popen = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr,
                                          **options)

    def stdout(self) -> str:
        return self._stdout.read_text(encoding="utf-8", errors="replace")

    def stderr(self) -> str:
        return self._stderr.read_text(encoding="utf-8", errors="replace")

    def wait_for_stderr(self, pattern: str) -> "re.Match[str]":
        def probe() -> "Optional[re.Match[str]]":
            ended = self.popen.poll() is not None
            found = re.search(pattern, self.stderr())
            if ended and not found:
                raise AssertionError(f"the program ended without writing {pattern!r}\n{self.stderr()}")
            return found

        return wait_for(repr(pattern), probe, self.stderr)

    def wait(self) -> int:
        return self.popen.wait(DEADLINE_SECONDS)

    def terminate(self) -> None:
        """Sends TERM, once only: a second could meet an exiting program that has no handler any more."""
        if not self._is_stopping:
            self.popen.terminate()
        self._is_stopping = True

    def stop(self) -> int:
        """Sends TERM, and returns the exit status."""
        self.terminate()
        return self.wait()

    def kill(self) -> None:
        self.popen.kill()
        self.wait()


class Server(Process):
    """`lair serve` on free loopback ports."""

    def __init__(self, folder: Path, *arguments: str, **options: Any) -> None:
        super().__init__(folder, program("lair"), "serve", *arguments, *FREE_PORTS, **options)

    @cached_property
    def port(self) -> int:
        return int(self.wait_for_stderr(r"listening on 127\.0\.0\.1:(\d+)\D")[1])

    @property
    def address(self) -> str:
        return f"127.0.0.1:{self.port}"

    @cached_property
    def http_port(self) -> int:
        return int(self.wait_for_stderr(r"play at http://127\.0\.0\.1:(\d+)/")[1])

    @cached_property
    def admin_port(self) -> int:
        return int(self.wait_for_stderr(r"admin at http://127\.0\.0\.1:(\d+)/")[1])

    def stop(self) -> int:
        has_port = self.popen.poll() is None and self.admin_port
        self.terminate()
        return self.collect_until_exit() if has_port else self.wait()

    def collect_until_exit(self) -> int:
        """Collects the last results as a backend would, which the server would otherwise wait for."""
        cursor = 0
        deadline = time.monotonic() + DEADLINE_SECONDS
        with contextlib.suppress(OSError, http.client.HTTPException, KeyError, ValueError):
            while self.popen.poll() is None and time.monotonic() < deadline:
                cursor = self.ask_admin("GET", f"results?after={cursor}").json()["cursor"]
                time.sleep(0.01)
        return self.wait()

    def ask_admin(self, method: str, path: str, body: Any = None) -> Response:
        """`path` is what follows /admin/."""
        return fetch(self.admin_port, f"/admin/{path}", method, {"Authorization": f"Bearer {ADMIN_TOKEN}"},
                     None if body is None else json.dumps(body))

    def admin(self, method: str, path: str, body: Any = None) -> Any:
        """The answer of a route that must succeed."""
        response = self.ask_admin(method, path, body)
        assert response.status in (200, 201), (path, response.status, response.body)
        return response.json()

    def rooms(self) -> dict[str, Any]:
        """By code."""
        return {room["code"]: room for room in self.admin("GET", "rooms")["rooms"]}

    def total(self, key: str) -> int:
        return sum(room[key] for room in self.rooms().values())

    def wait_for_total(self, key: str, count: int) -> None:
        wait_for(f"{count} {key}", lambda: self.total(key) == count, lambda: str(self.rooms()))

    def play_on(self, ticks: int) -> None:
        """Waits until its rooms together have played so many more ticks."""
        goal = self.total("tick") + ticks
        wait_for(f"{ticks} more ticks", lambda: self.total("tick") >= goal, self.stderr)

    def metrics(self) -> dict[str, float]:
        """By name, with its labels."""
        lines = fetch(self.admin_port, "/metrics").body.decode().splitlines()
        return {name: float(value) for name, value in (line.split() for line in lines if line[0] != "#")}

    def wait_for_metrics(self, wanted: dict[str, int]) -> None:
        """A client can hear of a thing before it is counted."""
        wait_for(str(wanted), lambda: wanted.items() <= self.metrics().items(),
                 lambda: f"{self.metrics()}\n{self.stderr()}")


class Viewer(Server):
    """`lair replay --debug`, which has a server's admin port."""

    def __init__(self, folder: Path, data: Path) -> None:
        Process.__init__(self, folder, program("lair"), "replay", str(data), "--debug")


class TestCase(unittest.TestCase):
    """Whatever a test starts through these methods ends with the test."""

    def folder(self) -> Path:
        folder = tempfile.TemporaryDirectory(prefix="lair-")
        self.addCleanup(folder.cleanup)
        return Path(folder.name)

    def start(self, *command: str, **options: Any) -> Process:
        process = Process(self.folder(), *command, **options)
        self.addCleanup(process.kill)
        return process

    def serve(self, *arguments: str, **options: Any) -> Server:
        """Unless the test kills it, the server must exit 0, which is where a sanitizer's report shows."""
        server = Server(self.folder(), *arguments, **options)
        self.addCleanup(server.kill)
        self.addCleanup(lambda: self.assertIn(server.stop(), (0, -9), server.stderr()))
        server.wait_for_stderr("listening on")
        return server

    def address_with_no_server(self) -> str:
        """The port stays bound, so that no other test can be given it."""
        holder = socket.socket()
        self.addCleanup(holder.close)
        holder.bind(("127.0.0.1", 0))
        return f"127.0.0.1:{holder.getsockname()[1]}"

    def python_protocol(self) -> Path:
        """A folder from which `lair.v1.protocol_pb2` can be imported."""
        folder = self.folder()
        run("protoc", "-I", "proto", f"--python_out={folder}", "proto/lair/v1/protocol.proto", cwd=ROOT,
            check=True)
        return folder
