"""What a measurement gives, and the arithmetic on figures that are known only within bounds."""

import math
import statistics
from dataclasses import dataclass, field
from pathlib import Path
from typing import Callable, Iterable, Mapping, NamedTuple


class Span(NamedTuple):
    """A figure from `low` to `high`. They differ only for one that is read from a histogram."""

    low: float
    high: float

    @staticmethod
    def of(figure: "float | Span") -> "Span":
        return figure if isinstance(figure, Span) else Span(figure, figure)

    def over(self, other: "Span") -> "Span":
        return Span(self.low / other.high if other.high else math.inf,
                    self.high / other.low if other.low else math.inf)


def median(spans: Iterable[Span]) -> Span:
    lows, highs = zip(*spans)
    return Span(statistics.median(lows), statistics.median(highs))


def quantile(counts: Mapping[float, float], share: float) -> Span:
    """The bucket that holds it. `counts` maps each bucket's upper bound to the number at or under that."""
    low = 0.0
    for bound, count in sorted(counts.items()):
        if count > 0 and count >= share * counts[math.inf]:
            return Span(low, bound)
        low = bound
    raise ValueError("the histogram is empty")


Figures = Mapping[str, float | Span]


@dataclass(frozen=True)
class Settings:
    bin: Path
    seconds: int  # the measured time
    warmup: int


@dataclass(frozen=True)
class Measurement:
    """One run of one workload. Those of the same name are the same, and are taken once for all rows."""

    name: str
    take: Callable[[Settings], Figures] = field(compare=False)
    seconds: int = field(default=10, compare=False)
    once: bool = field(default=False, compare=False)  # too slow to repeat: every run uses the first
