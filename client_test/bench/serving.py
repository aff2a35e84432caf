"""Measures `lair serve` under `lair-bots`."""

import http.client
import json
import re
import tempfile
import time
from dataclasses import dataclass

from figures import Figures, Settings, Span, quantile
from processes import BOTS_CORE, PATIENCE_SECONDS, SERVER_CORE, Failure, Program, started

# The bots stay this much longer than the server is measured, as leaving is not steady work.
END_MARGIN_SECONDS = 0.5

FREE_PORTS = ("--port", 0, "--http-port", 0, "--admin-port", 0)

Metrics = dict[str, float]


@dataclass(frozen=True)
class Load:
    serve: tuple[str, ...]  # arguments of `lair serve`
    bots: int
    play: tuple[str, ...] = ()  # more arguments of `lair-bots`
    journal: bool = False  # with --data, in a folder that goes afterwards
    least_warmup: int = 0  # seconds that it takes to build up


def addresses_of(server: Program) -> tuple[str, int]:
    """That of the game, and the admin port, once it listens."""
    return (server.wait_for_line(r"listening on (\S+)")[1],
            int(server.wait_for_line(r"admin at http://127\.0\.0\.1:(\d+)")[1]))


def scrape(port: int) -> Metrics:
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE_SECONDS)
    try:
        connection.request("GET", "/metrics")
        text = connection.getresponse().read().decode()
    except (OSError, http.client.HTTPException) as fault:
        raise Failure(f"lair gave no /metrics: {fault}") from None
    finally:
        connection.close()
    return {name: float(value) for name, value in re.findall(r"^(lair_\S+) (\S+)$", text, re.MULTILINE)}


def quantile_ms(metrics: Metrics, histogram: str, share: float) -> Span:
    buckets = ((re.fullmatch(histogram + r'_bucket\{le="(.+)"\}', name), n) for name, n in metrics.items())
    return quantile({1000 * float(found[1]): count for found, count in buckets if found}, share)


def tick_figures(change: Metrics) -> Figures:
    """From the growth of the server's metrics. A tick here is one room's."""
    ticks = change["lair_tick_seconds_count"]
    return {
        "tick_mean_ms": 1000 * change["lair_tick_seconds_sum"] / ticks,
        "tick_median_ms": quantile_ms(change, "lair_tick_seconds", 0.5),
        "tick_p99_ms": quantile_ms(change, "lair_tick_seconds", 0.99),
        "tick_longest_ms": quantile_ms(change, "lair_tick_seconds", 1),
        "lateness_worst_ms": quantile_ms(change, "lair_tick_lateness_seconds", 1),
        **{f"{phase}_ms": 1000 * change[f'lair_tick_phase_seconds_total{{phase="{phase}"}}'] / ticks
           for phase in ("read", "simulate", "encode", "send")},
        "ticks_dropped": change["lair_ticks_dropped_total"],
        "snapshots_skipped": change["lair_snapshots_skipped_total"],
    }


def measure(load: Load, settings: Settings) -> Figures:
    began = time.monotonic()
    with (tempfile.TemporaryDirectory(prefix="lair-bench-") as data,
          started(SERVER_CORE, settings.bin / "lair", "serve", *load.serve, *FREE_PORTS, "--seed", 1,
                  *(("--data", data) if load.journal else ())) as server):
        address, admin_port = addresses_of(server)
        start_seconds = time.monotonic() - began
        warmup = max(settings.warmup, load.least_warmup)
        with started(BOTS_CORE, settings.bin / "lair-bots", "--connect", address, "--bots", load.bots,
                     "--warmup", warmup, "--seconds", settings.seconds + END_MARGIN_SECONDS,
                     "--json", *load.play) as bots:
            bots.wait_for_line("measuring", warmup + PATIENCE_SECONDS)
            # Answering costs the server CPU, so both scrapes are outside the measured time.
            before = scrape(admin_port)
            first = server.usage()
            time.sleep(settings.seconds)
            last = server.usage()
            after = scrape(admin_port)
            report = json.loads(bots.finish())
        server.process.terminate()
        server.finish()

    change = {name: value - before.get(name, 0) for name, value in after.items()}
    # A tick counts when its snapshot reaches the bots, so a skipped snapshot counts against the server.
    ticks_per_s = report["snapshots_per_client_per_s"]
    ticks = ticks_per_s * (last.wall - first.wall)
    if not ticks or not change["lair_tick_seconds_count"]:
        raise Failure(f"no tick reached the bots in {settings.seconds} s")
    if load.journal and after["lair_journal_failures_total"]:
        raise Failure(f"the journal could not be written in {data}")
    if after.get("lair_store_failures_total"):
        raise Failure(f"characters could not be saved in {data}")
    if after["lair_script_errors_total"]:
        raise Failure("a script had an error")
    latency = report["input_latency_ms"]["p99"]
    return {
        "cpu_ms_per_tick": 1000 * (last.cpu - first.cpu) / ticks,
        "user_ms_per_tick": 1000 * (last.user - first.user) / ticks,
        "sys_ms_per_tick": 1000 * (last.system - first.system) / ticks,
        "ticks_per_s": ticks_per_s,
        "mean_in_view": report["mean_in_view"],
        "down_bytes_per_client_per_tick": report["down_bytes_per_client_per_s"] / ticks_per_s,
        **({} if latency is None else {"input_latency_p99_ms": latency}),
        "peak_rss_mb": last.peak_rss_mb,
        "start_seconds": start_seconds,
        "core_wait_percent": 100 * (last.waited - first.waited) / (last.wall - first.wall),
        "bots_busy_percent": 100 * report["load_tester"]["busy"],
        "players": load.bots,
        "map_changes": report["map_changes"],
        "saves_per_s": change.get("lair_store_saves_total", 0) / (last.wall - first.wall),
        "monsters": after["lair_monsters"],
        "waiting_monsters": after["lair_path_waiting_monsters"],
        "script_kib_per_room": after["lair_script_memory_bytes"] / after["lair_rooms"] / 1024,
        **tick_figures(change),
        "sockets_ms_per_tick": 1000 * sum(change[f'lair_tick_phase_seconds_total{{phase="{phase}"}}']
                                          for phase in ("read", "send")) / ticks,
        **({"checkpoints": change["lair_journal_checkpoints_total"]} if load.journal else {}),
    }
