"""Measures what a busy room does to a quiet one in the same server."""

import os
import shutil
import signal
import tempfile
import time
from pathlib import Path

from figures import Figures, Settings
from processes import BOTS_CORE, PATIENCE_SECONDS, SERVER_CORE, Failure, started
from serving import FREE_PORTS, addresses_of, scrape
from witness import witness_of

SETTLING_SECONDS = 5


def measure_reload(bots: int, settings: Settings) -> Figures:
    """`doors` is reloaded under its players, while `meadow` shares its thread."""
    with tempfile.TemporaryDirectory(prefix="lair-bench-") as scratch:
        world = Path(shutil.copytree(settings.bin.parent / "share/lair/worlds/doors", Path(scratch, "doors")))
        with started(SERVER_CORE, settings.bin / "lair", "serve", world, "meadow", *FREE_PORTS) as server:
            address, admin_port = addresses_of(server)
            with (witness_of(address, "meadow") as witness,
                  started(BOTS_CORE, settings.bin / "lair-bots", "--connect", address, "--bots", bots,
                          "--warmup", settings.warmup, "--seconds", settings.seconds + 1, "--json") as swarm):
                swarm.wait_for_line("measuring", settings.warmup + PATIENCE_SECONDS)
                with (world / "world.toml").open("a", encoding="utf-8") as file:
                    file.write("\n[stats.gold]\n")
                server.forget_peak()
                before = server.usage()
                server.process.send_signal(signal.SIGHUP)
                server.wait_for_line("reloaded doors")
                while True:
                    skipped = scrape(admin_port)["lair_snapshots_skipped_total"]
                    settled = time.monotonic()
                    time.sleep(0.5)
                    if scrape(admin_port)["lair_snapshots_skipped_total"] == skipped:
                        break
                    if settled > before.wall + PATIENCE_SECONDS:
                        raise Failure("the players did not all get their new map")
                time.sleep(max(0.0, before.wall + settings.seconds - time.monotonic()))
                after = server.usage()
                gap = witness.longest_gap_ms(before.wall, min(after.wall, before.wall + settings.seconds))
                swarm.finish()
    return {"more_rss_mb": after.peak_rss_mb - before.peak_rss_mb, "neighbour_gap_ms": gap,
            "settled_seconds": settled - before.wall}


def measure_overload(monsters: int, settings: Settings) -> Figures:
    """Three rooms start on two threads, so one of the quiet two shares that of the overloaded one."""
    with started(SERVER_CORE, settings.bin / "lair", "serve", "crowd", "meadow", "foundry", "--threads", 2,
                 "--set", f"size=4096,monsters={monsters}", *FREE_PORTS) as server:
        address, admin_port = addresses_of(server)
        since = time.monotonic() + SETTLING_SECONDS
        for thread in Path("/proc", str(server.process.pid), "task").iterdir():
            os.sched_setaffinity(int(thread.name), {SERVER_CORE, BOTS_CORE})
        with witness_of(address, "meadow") as one, witness_of(address, "foundry") as other:
            time.sleep(max(0.0, since - time.monotonic()))
            before = scrape(admin_port)
            time.sleep(settings.seconds)
            until = time.monotonic()
            after = scrape(admin_port)
    dropped = after["lair_ticks_dropped_total"] - before["lair_ticks_dropped_total"]
    return {"ticks_per_s": min(one.rate(since, until), other.rate(since, until)),
            "dropped_per_s": dropped / settings.seconds, "room_moves": after["lair_room_moves_total"]}
