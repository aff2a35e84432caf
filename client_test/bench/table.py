"""The lines of the table: how each is worked out from the runs, and held against its target."""

import itertools
from dataclasses import dataclass
from typing import Literal, Mapping

from figures import Figures, Measurement, Span, median
from processes import Failure, Unavailable

# Each measurement's runs, or why it has none.
Taken = Mapping[Measurement, list[Figures] | Failure]


@dataclass(frozen=True)
class Reading:
    measurement: Measurement
    key: str
    name: str = ""  # for a yardstick
    times: float = 1

    def of(self, run: Figures) -> Span:
        low, high = Span.of(run[self.key])
        return Span(low * self.times, high * self.times)


@dataclass(frozen=True)
class Target:
    relation: Literal["at most", "at least", "under"]
    limit: float

    def allows(self, value: float) -> bool:
        if self.relation == "at least":
            return value >= self.limit
        return value <= self.limit if self.relation == "at most" else value < self.limit

    def verdict(self, value: Span) -> str:
        if self.allows(value.low) and self.allows(value.high):
            return "met"
        # A bucket does not hold its lower bound.
        is_open = value.low < value.high and value.low != self.limit
        return "UNDECIDED" if is_open and (self.allows(value.low) or self.allows(value.high)) else "MISSED"


@dataclass(frozen=True)
class Line:
    label: str
    figure: Reading
    yardstick: Reading | None = None
    target: Target | None = None
    # Lair's figure over the yardstick, or the reverse. The target is for the ratio, if there is one.
    ratio: Literal["of", "better", "none"] = "of"
    needs_checkpoint: bool = False


@dataclass(frozen=True)
class Row:
    name: str
    measurements: tuple[Measurement, ...]  # in the order of taking
    lines: tuple[Line, ...]


@dataclass(frozen=True)
class Result:
    row: str
    line: Line
    verdict: str  # empty with no target
    figure: Span | None = None
    yardstick: Span | None = None
    ratio: Span | None = None
    reason: str = ""


def work_out(row: str, line: Line, taken: Taken) -> Result:
    columns: list[list[Span]] = []
    for reading in filter(None, (line.figure, line.yardstick)):
        runs = taken[reading.measurement]
        if isinstance(runs, Failure):
            return Result(row, line, "SKIPPED" if isinstance(runs, Unavailable) else "FAILED",
                          figure=median(columns[0]) if columns else None, reason=str(runs))
        if line.needs_checkpoint and any(run.get("checkpoints") == 0 for run in runs):
            return Result(row, line, "SKIPPED", reason="no checkpoint fell in the measured time")
        columns.append([reading.of(run) for run in runs])

    figure, yardstick, ratio = median(columns[0]), median(columns[1]) if line.yardstick else None, None
    if line.yardstick and line.ratio != "none":
        # Within each run. A yardstick that was measured once serves them all.
        pairs = zip(columns[0], itertools.cycle(columns[1]))
        ratio = median(own.over(other) if line.ratio == "of" else other.over(own) for own, other in pairs)
    verdict = line.target.verdict(ratio or figure) if line.target else ""
    reason = "the buckets of the server's histogram are too wide to tell" if verdict == "UNDECIDED" else ""
    return Result(row, line, verdict, figure, yardstick, ratio, reason)


def batches(rows: list[Row]) -> list[list[Row]]:
    """Puts rows that share a measurement together, keeping their order."""
    found: list[list[Row]] = []
    for row in rows:
        sharing = [batch for batch in found
                   if any(set(row.measurements) & set(other.measurements) for other in batch)]
        merged = sorted([row, *(other for batch in sharing for other in batch)], key=rows.index)
        found = [batch for batch in found if batch not in sharing] + [merged]
    return sorted(found, key=lambda batch: rows.index(batch[0]))


def plan(batch: list[Row]) -> list[Measurement]:
    """Each measurement once, for the longest time that a row asks of it, where the last row wants it."""
    wanted = [measurement for row in batch for measurement in row.measurements]
    order = reversed(dict.fromkeys(reversed(wanted)))
    return [max((same for same in wanted if same == one), key=lambda same: same.seconds) for one in order]
