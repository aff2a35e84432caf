"""Measures the server under bots, back to back with the floor: the cost of its sockets with no game.

The server runs on core 0 and the bots on core 1, over loopback. Each figure is the median of the runs.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Iterator, Sequence

ROOT = Path(__file__).resolve().parents[2]
SERVER_CORE, BOTS_CORE = 0, 1  # as in floor.cpp
PATIENCE_SECONDS = 120  # for a program to start or to stop
# The last reading of the server's CPU comes this long before the bots leave, as leaving is not steady work.
END_MARGIN_SECONDS = 0.1

Figures = dict[str, float]

# JSON key, label, decimals.
COLUMNS = (
    ("cpu_ms_per_tick", "server CPU, ms a tick", 2),
    ("user_ms_per_tick", "  user", 2),
    ("sys_ms_per_tick", "  system", 2),
    ("floor_cpu_ms_per_tick", "floor CPU, ms a tick", 2),
    ("ratio_to_floor", "ratio to the floor", 2),
    ("ticks_per_s", "ticks a second", 2),
    ("mean_in_view", "entities in view", 1),
    ("down_bytes_per_client_per_s", "bytes a client a second", 0),
    ("input_latency_p99_ms", "input latency p99, ms", 0),
    ("peak_rss_mb", "peak memory, MiB", 1),
)


class Failure(Exception):
    """A run that gave no figures. Its text is for the user."""


@dataclass(frozen=True)
class Row:
    name: str
    serve: tuple[str, ...]  # arguments of `lair serve`
    target_ratio: float | None = None  # the most server CPU, in floors
    needs: tuple[Path, ...] = ()  # the row is skipped without these files
    bots: int = 500
    play: tuple[str, ...] = ()  # more arguments of `lair-bots`
    target_ticks_per_s: float | None = None  # the least
    journal: bool = False  # with --data, in a folder that goes afterwards


def all_rows(siege_map: Path) -> list[Row]:
    return [
        Row("crowd", ("crowd",), target_ratio=2),
        Row("journal", ("crowd",), journal=True),
        Row("siege", ("siege", "--map", str(siege_map)), needs=(siege_map,)),
        Row("rooms", ("keep",), bots=1000, play=("--rooms", "250", "--profile", "play"),
            target_ticks_per_s=19.9),
    ]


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

    def wait_for_line(self, pattern: str, seconds: float) -> re.Match[str]:
        deadline = time.monotonic() + seconds
        while True:
            status = self.process.poll()
            if found := re.search(pattern + "\n", self.output("stderr")):
                return found
            if status is not None:
                raise self.failure(f"ended early, with status {status}")
            if time.monotonic() > deadline:
                raise self.failure(f"was not ready after {seconds:.0f} s")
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


@contextmanager
def started(core: int, path: Path, *arguments: str) -> Iterator[Program]:
    # A LAIR_* variable would change what is measured.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("LAIR_")}
    with tempfile.TemporaryDirectory(prefix="lair-bench-") as name:
        folder = Path(name)
        with (folder / "stdout").open("wb") as stdout, (folder / "stderr").open("wb") as stderr:
            process = subprocess.Popen([path, *arguments], stdin=subprocess.DEVNULL, stdout=stdout,
                                       stderr=stderr, env=environment,
                                       preexec_fn=lambda: os.sched_setaffinity(0, {core}))
        try:
            yield Program(process, path.name, folder)
        finally:
            process.kill()
            process.wait()


@dataclass(frozen=True)
class Usage:
    """What a process has used so far. Times are in seconds."""

    wall: float
    cpu: float
    user: float
    system: float
    peak_rss_mb: float


def usage_of(program: Program) -> Usage:
    proc = Path("/proc", str(program.process.pid))
    peak = program.process.poll() is None and re.search(r"VmHWM:\s*(\d+)", (proc / "status").read_text())
    if not peak:
        raise program.failure("ended while it was being measured")
    fields = (proc / "stat").read_text().rpartition(")")[2].split()
    user, system = (int(field) / os.sysconf("SC_CLK_TCK") for field in fields[11:13])
    # `stat` counts in steps of 10 ms. The scheduler counts nanoseconds, if the kernel was built to.
    nanoseconds = sum(int(path.read_text().split()[0]) for path in proc.glob("task/*/schedstat"))
    return Usage(time.monotonic(), nanoseconds / 1e9 or user + system, user, system, int(peak[1]) / 1024)


def measure_floor(row: Row, options: argparse.Namespace) -> float:
    """Milliseconds of CPU a tick."""
    with started(SERVER_CORE, options.bin / "lair-floor", "--players", str(row.bots),
                 "--seconds", str(options.seconds)) as floor:
        return float(json.loads(floor.finish(2 * options.seconds + PATIENCE_SECONDS))["cpu_ms_per_tick"])


def measure_server(row: Row, options: argparse.Namespace) -> Figures:
    with (tempfile.TemporaryDirectory(prefix="lair-bench-") as data,
          started(SERVER_CORE, options.bin / "lair", "serve", *row.serve, "--port", "0", "--http-port", "0",
                  "--admin-port", "0", "--seed", "1", *(("--data", data) if row.journal else ())) as server):
        address = server.wait_for_line(r"listening on (\S+)", PATIENCE_SECONDS)[1]
        with started(BOTS_CORE, options.bin / "lair-bots", "--connect", address, "--bots", str(row.bots),
                     "--warmup", str(options.warmup), "--seconds", str(options.seconds), "--json",
                     *row.play) as bots:
            bots.wait_for_line("measuring", options.warmup + PATIENCE_SECONDS)
            first = usage_of(server)
            time.sleep(options.seconds - END_MARGIN_SECONDS)
            last = usage_of(server)
            report = json.loads(bots.finish())
        server.process.terminate()
        server.finish()
    # A tick counts when its snapshot reaches the bots, so a skipped snapshot counts against the server.
    ticks_per_s = report["snapshots_per_client_per_s"]
    ticks = ticks_per_s * (last.wall - first.wall)
    return {
        "cpu_ms_per_tick": 1000 * (last.cpu - first.cpu) / ticks,
        "user_ms_per_tick": 1000 * (last.user - first.user) / ticks,
        "sys_ms_per_tick": 1000 * (last.system - first.system) / ticks,
        "ticks_per_s": ticks_per_s,
        "mean_in_view": report["mean_in_view"],
        "down_bytes_per_client_per_s": report["down_bytes_per_client_per_s"],
        "input_latency_p99_ms": report["input_latency_ms"]["p99"],
        "peak_rss_mb": last.peak_rss_mb,
    }


def measure_runs(row: Row, options: argparse.Namespace) -> list[Figures]:
    runs = []
    for number in range(1, options.runs + 1):
        floor = measure_floor(row, options)
        figures = measure_server(row, options)
        cpu = figures["cpu_ms_per_tick"]
        print(f"{row.name}, run {number} of {options.runs}: {cpu:.2f} ms a tick, floor {floor:.2f} ms",
              file=sys.stderr)
        figures |= {"floor_cpu_ms_per_tick": floor, "ratio_to_floor": cpu / floor}
        runs.append({key: round(figures[key], 3) for key, _, _ in COLUMNS})
    return runs


def report_on(row: Row, options: argparse.Namespace) -> str:
    if missing := [path for path in row.needs if not path.is_file()]:
        reason = f"{missing[0]} is missing"
        if options.json:
            return json.dumps({"name": row.name, "skipped": reason})
        return f"{row.name}: SKIPPED: {reason}"
    runs = measure_runs(row, options)
    medians = {key: round(statistics.median(run[key] for run in runs), 3) for key in runs[0]}
    met = None if row.target_ratio is None else medians["ratio_to_floor"] <= row.target_ratio
    if row.target_ticks_per_s is not None:
        met = medians["ticks_per_s"] >= row.target_ticks_per_s
    if options.json:
        return json.dumps({"name": row.name, "bots": row.bots, "seconds": options.seconds, **medians,
                           "target_ratio": row.target_ratio, "target_met": met, "runs": runs})
    lines = [f"{row.name}: {row.bots} bots, the median of {options.runs} x {options.seconds} s"]
    lines += [f"  {label:<26}{medians[key]:>9.{decimals}f}" for key, label, decimals in COLUMNS]
    if met is not None:
        target = (f"at most {row.target_ratio:g} times the floor" if row.target_ratio
                  else f"at least {row.target_ticks_per_s:g} ticks a second")
        lines.append(f"  target, {target}: {'met' if met else 'MISSED'}")
    return "\n".join(lines)


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def parse_options(arguments: Sequence[str]) -> tuple[list[Row], argparse.Namespace]:
    maps = Path(os.environ.get("LAIR_TEST_MAPS") or ROOT.parent / "shared/maps")
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW",
                        help=", ".join(row.name for row in all_rows(Path())) + "; by default all")
    parser.add_argument("--runs", type=positive, default=3, help="runs of each row (%(default)s)")
    parser.add_argument("--seconds", type=positive, default=10, help="measured time of a run (%(default)s)")
    parser.add_argument("--warmup", type=positive, default=10, help="seconds before that (%(default)s)")
    parser.add_argument("--bots", type=positive, help="clients, in place of the row's own number")
    parser.add_argument("--map", type=Path, metavar="FILE",
                        help="the map of siege (movingai/AR0011SR.map in $LAIR_TEST_MAPS)")
    parser.add_argument("--bin", type=Path, default=ROOT / "build/release/bin", metavar="DIR",
                        help="the folder of the programs (build/release/bin)")
    parser.add_argument("--json", action="store_true", help="print one JSON object a row")
    options = parser.parse_args(arguments)
    options.bin = options.bin.resolve()
    if options.map and not options.map.is_file():
        parser.error(f"--map: {options.map} is not a file")
    rows = {row.name: row for row in all_rows(options.map or maps / "movingai/AR0011SR.map")}
    if unknown := [name for name in options.rows if name not in rows]:
        parser.error(f"there is no row '{unknown[0]}'; the rows are {', '.join(rows)}")
    chosen = [rows[name] for name in options.rows or rows]
    return [replace(row, bots=options.bots or row.bots) for row in chosen], options


def main() -> int:
    rows, options = parse_options(sys.argv[1:])
    try:
        if not {SERVER_CORE, BOTS_CORE} <= os.sched_getaffinity(0):
            raise Failure(f"cores {SERVER_CORE} and {BOTS_CORE} must both be available")
        os.sched_setaffinity(0, os.sched_getaffinity(0) - {SERVER_CORE})
        for row in rows:
            print(report_on(row, options), flush=True)
    except (Failure, OSError) as fault:
        print(f"bench: {fault}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
