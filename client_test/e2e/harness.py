"""What the end-to-end tests share: the built programs, a real server on a free port, and waiting.

LAIR_TEST_BIN names the folder of the programs. Deadlines are generous and only ever end a failing test.
"""
import os
import re
import socket
import subprocess
import tempfile
import time
import unittest
from pathlib import Path
from typing import Any, Callable, Optional, TypeVar

ROOT = Path(__file__).resolve().parents[2]
DEADLINE_SECONDS = 90.0
FREE_PORTS = ("--port", "0", "--http-port", "0", "--admin-port", "0")

T = TypeVar("T")


def program(name: str) -> str:
    return str(Path(os.environ.get("LAIR_TEST_BIN", ROOT / "build/release/bin")) / name)


def run(*command: str, **options: Any) -> "subprocess.CompletedProcess[str]":
    """Runs a command to its end, and captures its output."""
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


class Process:
    """A program in the background. Its output goes to files, so that it never blocks on a pipe."""

    def __init__(self, folder: Path, *command: str, **options: Any) -> None:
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

    def stop(self) -> int:
        """Sends TERM, and returns the exit status."""
        self.popen.terminate()
        return self.wait()

    def kill(self) -> None:
        self.popen.kill()
        self.wait()


class Server(Process):
    """`lair serve` on a free loopback port."""

    def __init__(self, folder: Path, *arguments: str, **options: Any) -> None:
        super().__init__(folder, program("lair"), "serve", *arguments, *FREE_PORTS, **options)

    @property
    def port(self) -> int:
        return int(self.wait_for_stderr(r"listening on 127\.0\.0\.1:(\d+)\D")[1])

    @property
    def address(self) -> str:
        return f"127.0.0.1:{self.port}"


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
