"""What a fleet needs for 100,000 players, by arithmetic on what one core was measured to do."""

import math
import statistics

from figures import Figures, Span
from lines import FULL_RATE, TICK_RATE
from table import Taken

PLAYERS = 100_000
BUDGET_MS = 35  # of a tick's 50; the rest is for bursts
WORKLOADS = ("crowd", "siege", "large", "million", "rooms")
HEADINGS = ("workload", "players", "CPU, ms a tick", "players a core", "cores", "memory, GiB",
            "upload, Gbit/s")


def cells(name: str, runs: list[Figures]) -> tuple[str, ...]:
    def median(key: str) -> float:
        return statistics.median(Span.of(run[key]).high for run in runs)

    players, cpu = median("players"), median("cpu_ms_per_tick")
    measured = (name, f"{players:,.0f}", f"{cpu:.1f}")
    if median("ticks_per_s") < FULL_RATE:
        return (*measured, "not held", "", "", "")
    per_core = players * max(1, BUDGET_MS // cpu)
    gibibytes = math.ceil(PLAYERS / players) * median("peak_rss_mb") / 1024
    gigabits = PLAYERS * median("down_bytes_per_client_per_tick") * TICK_RATE * 8 / 1e9
    return (*measured, f"{per_core:,.0f}", f"{math.ceil(PLAYERS / per_core):,}", f"{gibibytes:.1f}",
            f"{gigabits:.1f}")


def lines(taken: Taken) -> list[tuple[str, ...]]:
    runs = {measurement.name: own for measurement, own in taken.items() if isinstance(own, list)}
    return [cells(name, runs[name]) for name in WORKLOADS if name in runs]
