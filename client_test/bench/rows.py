"""The workloads, and the target of each."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import drawing
import lasting
import neighbours
import offline
import serving
import yardsticks
from figures import Figures, Measurement, Settings
from lines import (CPU, MEMORY, TICK_RATE, TRAFFIC, bandwidth, better, cpu, crowd_with, floor_of, full_rate,
                   memory, served, within)
from serving import Load
from table import Line, Reading, Row, Target

CHECKPOINT_SECONDS = 30  # so that this long a run holds one, as any stretch of play does
LATE_MS = 25  # as in the alert LairTicksLate


def peer_rows(crowd: Measurement, bots: int) -> list[Row]:
    schema = Measurement("colyseus-schema", partial(yardsticks.measure_colyseus, "schema", bots), once=True)
    packed = Measurement("colyseus-bytes", partial(yardsticks.measure_colyseus, "bytes", bots))
    coarse = crowd_with("coarse", bots, "position_tolerance=0.125,facing_tolerance=4")
    return [
        Row("colyseus", (schema, packed, crowd), (
            better(CPU, cpu(crowd), cpu(schema, "Colyseus")),
            better(CPU, cpu(crowd), cpu(packed, "hand-packed")),
            better(TRAFFIC, bandwidth(crowd), bandwidth(schema, "Colyseus"), 3),
            better(TRAFFIC, bandwidth(crowd), bandwidth(packed, "hand-packed")),
            better(MEMORY, memory(crowd), memory(schema, "Colyseus"), 8),
            better(MEMORY, memory(crowd), memory(packed, "hand-packed")),
            Line("entities in view", Reading(crowd, "mean_in_view"),
                 Reading(packed, "mean_in_view", "hand-packed")),
        )),
        Row("coarse", (schema, coarse), (
            better(TRAFFIC, bandwidth(coarse), bandwidth(schema, "Colyseus"), 6),
        )),
    ]


def siege_row(floor: Measurement, bots: int, grid: Path) -> Row:
    def take(settings: Settings) -> Figures:
        offline.require(grid)
        return serving.measure(Load(("siege", "--map", str(grid)), bots), settings)

    siege = Measurement("siege", take, seconds=20)  # 400 ticks, for the percentile
    return Row("siege", (siege, floor), (
        within(siege, floor, 2),
        Line("99th-percentile tick, ms", Reading(siege, "tick_p99_ms"),
             Reading(siege, "tick_median_ms", "median"), Target("at most", 2)),
    ))


def battle_row(floor: Measurement, bots: int) -> Row:
    battle = served("battle", Load(("battle",), bots))
    tenth = served("battle-tenth", Load(("battle", "--set", "army=500,size=63"), max(1, bots // 10)))
    return Row("battle", (tenth, battle, floor), (
        full_rate(battle),
        within(battle, floor, 3),
        Line(CPU, cpu(battle), cpu(tenth, "a tenth"), Target("at most", 12)),
        Line("entities in view", Reading(battle, "mean_in_view")),
    ))


def horde_rows(floor: Measurement, bots: int | None) -> list[Row]:
    horde = served("horde", Load(("horde",), bots or 4))
    tenth = served("horde-tenth", Load(("horde", "--set", "count=1000"), bots or 4))
    swarm = served("swarm", Load(("swarm",), bots or 1, ("--profile", "idle"), least_warmup=12))
    boss = served("boss", Load(("boss",), bots or 500))
    return [
        Row("horde", (tenth, horde, floor), (
            within(horde, floor, 2),
            Line(CPU, cpu(horde), cpu(tenth, "a tenth"), Target("at most", 12)),
            Line("monsters that wait for a path", Reading(horde, "waiting_monsters")),
        )),
        Row("swarm", (swarm, floor), (within(swarm, floor, 3),)),
        Row("boss", (boss, floor), (
            within(boss, floor, 4),
            Line(TRAFFIC, bandwidth(boss), target=Target("at most", 120_000)),
        )),
    ]


def large_map_rows(bots: int | None) -> list[Row]:
    doors = served("doors", Load(("doors",), bots or 1))
    small = served("doors-410", Load(("doors", "--set", "size=410"), bots or 1))
    reload = Measurement("reload", partial(neighbours.measure_reload, bots or 500))
    overload = Measurement("overload", partial(neighbours.measure_overload, 1_900_000))
    return [
        Row("doors", (small, doors), (Line(CPU, cpu(doors), cpu(small, "410 x 410"), Target("at most", 2)),)),
        Row("reload", (reload,), (
            Line("more memory, MiB", Reading(reload, "more_rss_mb"), target=Target("under", 50)),
            Line("a neighbour's longest gap, ms", Reading(reload, "neighbour_gap_ms"),
                 target=Target("at most", 150)),
            Line("until all play on, s", Reading(reload, "settled_seconds")),
        )),
        Row("overload", (overload,), (
            Line("a neighbour's ticks a second", Reading(overload, "ticks_per_s"),
                 target=Target("at least", 19.5)),
            Line("its own ticks given up a second", Reading(overload, "dropped_per_s"),
                 target=Target("at least", 1)),
        )),
    ]


def sockets_row(bots: int) -> Row:
    # Its own run of `crowd`, right after the other, as the gain is less than a machine drifts in minutes.
    batched = served("batched-calls", Load(("crowd",), bots))
    plain = served("plain-calls", Load(("crowd", "--no-io-uring"), bots))
    return Row("io_uring", (plain, batched), (
        Line("reading and sending, ms a tick", Reading(batched, "sockets_ms_per_tick"),
             Reading(plain, "sockets_ms_per_tick", "plain calls"), Target("at most", 0.9)),
    ))


def cost_of_saving(saving: Measurement, plain: Measurement, name: str) -> tuple[Line, ...]:
    def beside(label: str, key: str, limit: float) -> Line:
        return Line(label, Reading(saving, key), Reading(plain, key, name), Target("at most", limit),
                    ratio="none", needs_checkpoint=True)

    return (
        Line(CPU, cpu(saving), cpu(plain, name), Target("at most", 1.1), needs_checkpoint=True),
        beside("longest tick, ms", "tick_longest_ms", 1000 / TICK_RATE),
        beside("worst lateness, ms", "lateness_worst_ms", LATE_MS),
    )


def journal_row(crowd: Measurement, bots: int) -> Row:
    journal = served("journal", Load(("crowd",), bots, journal=True), CHECKPOINT_SECONDS)
    return Row("journal", (replace(crowd, seconds=CHECKPOINT_SECONDS), journal),
               cost_of_saving(journal, crowd, "no journal"))


def lasting_rows(bots: int) -> list[Row]:
    def playing(name: str, world: lasting.World) -> Measurement:
        return Measurement(name, partial(lasting.measure_play, world, bots, "play", True), CHECKPOINT_SECONDS)

    def walking(name: str, maps: int) -> Measurement:
        world = lasting.World(maps, settled=10)
        return Measurement(name, partial(lasting.measure_play, world, bots, "walk", False), seconds=20)

    stored = playing("lasting", lasting.World(persistent=True))
    unstored = playing("unstored", lasting.World())
    loading = Measurement("loading", partial(lasting.measure_loading, lasting.World(persistent=True)))
    few, many = walking("maps-10", 10), walking("maps-150", 150)
    return [
        Row("lasting", (unstored, stored), (
            full_rate(stored),
            *cost_of_saving(stored, unstored, "no store"),
            Line("characters saved a second", Reading(stored, "saves_per_s")),
            Line("changes of map", Reading(stored, "map_changes")),
            Line(MEMORY, memory(stored)),
        )),
        Row("loading", (loading,), (
            Line("lair check, ms of CPU", Reading(loading, "check_ms"),
                 Reading(loading, "maps_ms", "lair map"), Target("at most", 2)),
        )),
        Row("empty", (few, many), (
            Line(CPU, cpu(many), cpu(few, "10 maps"), Target("under", 1.05)),
            Line("monsters", Reading(many, "monsters"), Reading(few, "monsters", "10 maps"), ratio="none"),
        )),
    ]


def size_rows(bots: int | None) -> list[Row]:
    small = served("small", Load(("crowd",), bots or 200))
    large = crowd_with("large", bots or 2000, "size=1620,monsters=100000")
    sleepers = Load(("crowd", "--set", "size=4096,monsters=1000000,sleep=true"), bots or 500)
    million = served("million", sleepers)
    saved = served("million-data", replace(sleepers, journal=True), CHECKPOINT_SECONDS)
    floor = floor_of(bots or 2000)
    return [
        Row("large", (floor, large), (
            full_rate(large),
            within(large, floor, 2),
            Line(MEMORY, memory(large), target=Target("under", 150)),
        )),
        Row("scaling", (large, small), (
            Line(CPU, cpu(large), cpu(small, "small"), Target("at most", 12)),
            Line(MEMORY, memory(large), memory(small, "small"), Target("at most", 12)),
        )),
        Row("million", (million,), (
            full_rate(million),
            Line(CPU, cpu(million)),
            Line(MEMORY, memory(million), target=Target("under", 350)),
        )),
        Row("million-data", (saved,), (
            replace(full_rate(saved), needs_checkpoint=True),
            Line(MEMORY, memory(saved), target=Target("under", 800), needs_checkpoint=True),
        )),
    ]


def rooms_row(bots: int) -> Row:
    rooms = served("rooms", Load(("keep",), bots, ("--rooms", str(max(1, bots // 4)), "--profile", "play")))
    floor = floor_of(bots)
    return Row("rooms", (floor, rooms),
               (full_rate(rooms), within(rooms, floor, 1.6), Line(MEMORY, memory(rooms))))


def script_rows(bots: int) -> list[Row]:
    rooms = ("--rooms", str(max(1, bots // 4)), "--profile", "play")
    nightfall = served("nightfall", Load(("nightfall",), bots, rooms), seconds=40)
    handlers = Measurement("handlers", offline.measure_handlers)
    floor = floor_of(bots)
    return [
        Row("nightfall", (floor, nightfall), (
            full_rate(nightfall),
            Line(CPU, cpu(nightfall), cpu(floor, "floor")),
            Line("Lua and storage, KiB a room", Reading(nightfall, "script_kib_per_room"),
                 target=Target("at most", 250)),
            Line("monsters", Reading(nightfall, "monsters")),
        )),
        Row("handlers", (handlers,), (
            Line("a handler of a hit, ns", Reading(handlers, "handler_ns"),
                 Reading(handlers, "bare_ns", "a bare call"), Target("at most", 30)),
        )),
    ]


def path_row(maps: Path) -> Row:
    paths = Measurement("path", partial(offline.measure_paths, maps))

    def search(label: str, key: str, times: float) -> Line:
        return better(f"{label}, us", Reading(paths, f"{key}_us"), Reading(paths, f"{key}_astar_us", "A*"),
                      times)

    return Row("path", (paths,), (
        search("mean of four maps", "mean", 75),
        *(search(name, name, 1) for name in offline.PATH_MAPS),
        Line("longest preparation, ms", Reading(paths, "prepare_ms"), target=Target("under", 50)),
    ))


def replay_row() -> Row:
    replay = Measurement("replay", offline.measure_replay)
    return Row("replay", (replay,), (
        Line("recording, MB", Reading(replay, "megabytes"), target=Target("under", 2)),
        better("verifying, s", Reading(replay, "verify_seconds"), Reading(replay, "recorded_seconds", "play"),
               200),
    ))


def frame_row() -> Row:
    frame = Measurement("frame", drawing.measure_frames)
    return Row("frame", (frame,), (
        Line("1,000 x 1,000 tiles, ms", Reading(frame, "large_ms"), Reading(frame, "small_ms", "50 x 50"),
             Target("at most", 1.5)),
    ))


def all_rows(maps: Path, siege_map: Path | None = None, bots: int | None = None) -> list[Row]:
    """`maps` holds the Moving AI files. `bots` replaces each workload's own number."""
    players = bots or 500
    crowd, floor = served("crowd", Load(("crowd",), players)), floor_of(players)
    return [
        Row("crowd", (floor, crowd), (within(crowd, floor, 1.4), full_rate(crowd))),
        sockets_row(players),
        *peer_rows(crowd, players),
        siege_row(floor, players, siege_map or maps / "AR0011SR.map"),
        battle_row(floor, bots or 100),
        *horde_rows(floor, bots),
        journal_row(crowd, players),
        *large_map_rows(bots),
        *lasting_rows(players),
        *size_rows(bots),
        rooms_row(bots or 1000),
        *script_rows(bots or 1000),
        path_row(maps),
        replay_row(),
        frame_row(),
    ]
