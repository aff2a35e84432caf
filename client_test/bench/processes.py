"""Starts programs on one core, waits for them, and reads what they have used."""

import os
import re
import resource
import subprocess
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator, Mapping

SERVER_CORE, BOTS_CORE = 0, 1  # as in floor.cpp and colyseus/bots.mjs
PATIENCE_SECONDS = 120  # for a program to start or to stop


class Failure(Exception):
    """A measurement that gave no figures. Its text is for the user."""


class Unavailable(Failure):
    """A measurement that needs something which this machine lacks."""


@dataclass(frozen=True)
class Usage:
    """What a process has used so far. Times are in seconds."""

    wall: float
    cpu: float
    user: float
    system: float
    waited: float  # for a core
    peak_rss_mb: float


class Program:
    """A running program, with its output in files."""

    def __init__(self, process: "subprocess.Popen[bytes]", name: str, folder: Path) -> None:
        self.process = process
        self.name = name
        self.folder = folder

    def output(self, stream: str) -> str:
        return (self.folder / stream).read_text(encoding="utf-8", errors="replace")

    def failure(self, what: str) -> Failure:
        return Failure("\n".join([f"{self.name} {what}", *self.output("stderr").splitlines()[-5:]]))

    def wait_for_line(self, pattern: str, seconds: float = PATIENCE_SECONDS) -> re.Match[str]:
        deadline = time.monotonic() + seconds
        while True:
            status = self.process.poll()
            if found := re.search(pattern + ".*\n", self.output("stderr")):
                return found
            if status is not None:
                raise self.failure(f"ended early, with status {status}")
            if time.monotonic() > deadline:
                raise self.failure(f"did not log '{pattern}' within {seconds:.0f} s")
            time.sleep(0.02)

    def finish(self, seconds: float = PATIENCE_SECONDS) -> str:
        """Waits for a clean exit, and returns the standard output."""
        try:
            status = self.process.wait(seconds)
        except subprocess.TimeoutExpired:
            raise self.failure(f"did not end within {seconds:.0f} s") from None
        if status != 0:
            raise self.failure(f"failed with status {status}")
        return self.output("stdout")

    def forget_peak(self) -> None:
        """Its peak memory becomes what it has now."""
        Path("/proc", str(self.process.pid), "clear_refs").write_text("5")

    def usage(self) -> Usage:
        proc = Path("/proc", str(self.process.pid))
        peak = self.process.poll() is None and re.search(r"VmHWM:\s*(\d+)", (proc / "status").read_text())
        if not peak:
            raise self.failure("ended while it was being measured")
        fields = (proc / "stat").read_text().rpartition(")")[2].split()
        user, system = (int(field) / os.sysconf("SC_CLK_TCK") for field in fields[11:13])
        # `stat` counts in steps of 10 ms. The scheduler counts nanoseconds, if the kernel was built to.
        threads = [path.read_text().split() for path in proc.glob("task/*/schedstat")]
        ran, waited = (sum(int(thread[field]) for thread in threads) / 1e9 for field in (0, 1))
        return Usage(time.monotonic(), ran or user + system, user, system, waited, int(peak[1]) / 1024)


def require_program(path: Path) -> None:
    if not path.is_file():
        raise Failure(f"{path} is missing; ./dev bench builds it")


@contextmanager
def started(core: int, path: Path, *arguments: object,
            environment: Mapping[str, str] | None = None) -> Iterator[Program]:
    require_program(path)
    if environment is None:
        # These would change what is measured.
        environment = {name: os.environ[name] for name in os.environ if not re.match("LAIR_|AGONES_", name)}
    with tempfile.TemporaryDirectory(prefix="lair-bench-") as name:
        folder = Path(name)
        with (folder / "stdout").open("wb") as stdout, (folder / "stderr").open("wb") as stderr:
            process = subprocess.Popen([path, *map(str, arguments)], stdin=subprocess.DEVNULL, stdout=stdout,
                                       stderr=stderr, env={**environment, "TMPDIR": name},
                                       preexec_fn=lambda: os.sched_setaffinity(0, {core}))
        try:
            yield Program(process, path.name, folder)
        finally:
            process.kill()
            process.wait()


def output_of(path: Path, *arguments: object, seconds: float = PATIENCE_SECONDS) -> str:
    """Runs a program to its end on the server's core."""
    with started(SERVER_CORE, path, *arguments) as program:
        return program.finish(seconds)


def cpu_seconds_of(path: Path, *arguments: object) -> float:
    """Runs a short program to its end. To pin it would take a fork of Python, whose cost would count."""
    require_program(path)
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    try:
        done = subprocess.run([path, *map(str, arguments)], stdin=subprocess.DEVNULL, capture_output=True,
                              encoding="utf-8", errors="replace", timeout=PATIENCE_SECONDS)
    except subprocess.TimeoutExpired:
        raise Failure(f"{path.name} did not end within {PATIENCE_SECONDS} s") from None
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode != 0:
        raise Failure("\n".join([f"{path.name} failed with status {done.returncode}",
                                 *done.stderr.splitlines()[-5:]]))
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
