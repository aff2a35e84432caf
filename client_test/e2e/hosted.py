"""A server as its operator and its network see it, for tests of what the clients do when those act."""
import select
import shutil
import socket
import threading
from typing import Any

import harness
from harness import DEADLINE_SECONDS, ROOT, TestCase, environment

ADMIN_TOKEN = harness.ADMIN_TOKEN
SECRET = {"LAIR_SECRET": harness.SECRET}


class Hosted:
    """`lair serve` on a copy of meadow, which the test may edit."""

    def __init__(self, test: TestCase, *arguments: str, **variables: str) -> None:
        self._world = test.folder() / "meadow"
        shutil.copytree(ROOT / "server/worlds/meadow", self._world)
        # No seat expires in a test, so one that is freed was given up.
        self.server = test.serve(str(self._world), "--resume-seconds", "600", *arguments,
                                 env=environment(**variables))
        self.address, self.admin, self.total = self.server.address, self.server.admin, self.server.total

    def rooms(self) -> Any:
        return list(self.server.rooms().values())

    def reload_with(self, old: str, new: str) -> str:
        """Edits the world's file, and returns the kind of change that the server found."""
        file = self._world / "world.toml"
        file.write_text(file.read_text().replace(old, new))
        return str(self.admin("POST", "reload")["worlds"][0]["change"])


class CuttingRelay:
    """Passes TCP on to a loopback port. While `target` is None it hangs up on every connection."""

    def __init__(self, test: TestCase, target: int) -> None:
        self.target: int | None = target
        self.refused = 0
        self.replacements: dict[bytes, bytes] = {}  # Each must keep the length.
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self._listener.getsockname()[1]}"
        self._other_end: dict[socket.socket, socket.socket] = {}
        self._cutting, self._done, self._stopping = threading.Event(), threading.Event(), threading.Event()
        thread = threading.Thread(target=self._run, daemon=True)
        thread.start()
        test.addCleanup(thread.join, DEADLINE_SECONDS)
        test.addCleanup(self._stopping.set)

    def cut(self) -> None:
        """Closes every connection that is open now."""
        self._done.clear()
        self._cutting.set()
        assert self._done.wait(DEADLINE_SECONDS)

    def _run(self) -> None:
        while not self._stopping.is_set():
            for end in select.select([self._listener, *self._other_end], [], [], 0.02)[0]:
                if end is self._listener:
                    self._accept()
                elif end in self._other_end:
                    self._pass_on(end)
            if self._cutting.is_set():
                self._close(*self._other_end)
                self._cutting.clear()
                self._done.set()
        self._close(self._listener, *self._other_end)

    def _accept(self) -> None:
        near, target = self._listener.accept()[0], self.target
        far = socket.socket()
        if target is None or far.connect_ex(("127.0.0.1", target)) != 0:
            self.refused += 1
            self._close(near, far)
            return
        for end in near, far:
            end.settimeout(DEADLINE_SECONDS)
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._other_end.update({near: far, far: near})

    def _pass_on(self, end: socket.socket) -> None:
        try:
            if data := end.recv(65536):
                for old, new in self.replacements.items():
                    data = data.replace(old, new)
                self._other_end[end].sendall(data)
                return
        except OSError:
            pass
        self._close(end, self._other_end[end])

    def _close(self, *ends: socket.socket) -> None:
        for end in ends:
            self._other_end.pop(end, None)
            end.close()
