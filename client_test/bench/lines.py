"""The measurements, figures and lines that many rows are made of."""

from functools import partial

import serving
import yardsticks
from figures import Measurement
from serving import Load
from table import Line, Reading, Target

TICK_RATE = 20
FULL_RATE = 19.9  # the edges of the measured time may cut off one tick
CPU = "CPU, ms a tick"
MEMORY = "peak memory, MiB"
TRAFFIC = "bytes a client a second"


def served(name: str, load: Load, seconds: int = 10) -> Measurement:
    return Measurement(name, partial(serving.measure, load), seconds)


def crowd_with(name: str, bots: int, variables: str) -> Measurement:
    return served(name, Load(("crowd", "--set", variables), bots))


def floor_of(players: int) -> Measurement:
    return Measurement(f"floor-{players}", partial(yardsticks.measure_floor, players), seconds=5)


def cpu(measurement: Measurement, name: str = "") -> Reading:
    return Reading(measurement, "cpu_ms_per_tick", name)


def memory(measurement: Measurement, name: str = "") -> Reading:
    return Reading(measurement, "peak_rss_mb", name)


def bandwidth(measurement: Measurement, name: str = "") -> Reading:
    """At the full tick rate, whatever rate was reached."""
    return Reading(measurement, "down_bytes_per_client_per_tick", name, times=TICK_RATE)


def full_rate(measurement: Measurement) -> Line:
    return Line("ticks a second", Reading(measurement, "ticks_per_s"), target=Target("at least", FULL_RATE))


def better(label: str, figure: Reading, yardstick: Reading, times: float | None = None) -> Line:
    return Line(label, figure, yardstick, Target("at least", times) if times else None, ratio="better")


def within(measurement: Measurement, floor: Measurement, times: float) -> Line:
    return Line(CPU, cpu(measurement), cpu(floor, "floor"), Target("at most", times))
