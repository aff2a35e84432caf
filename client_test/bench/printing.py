"""Shows results as a plain table, as Markdown or as JSON."""

import json
import math

import sizing
from figures import Figures, Span
from processes import Failure
from table import Result, Row, Taken

HEADINGS = ("row", "figure", "Lair", "yardstick", "ratio", "target", "verdict")
# What a line of progress shows, of the figures that a measurement has.
PROGRESS = {
    "cpu_ms_per_tick": "{} ms CPU a tick", "read_ms": "read {}", "simulate_ms": "simulate {}",
    "encode_ms": "encode {}", "send_ms": "send {}", "ticks_per_s": "{} ticks/s", "peak_rss_mb": "{} MiB",
    "core_wait_percent": "waited {}% for its core", "bots_busy_percent": "bots {}% busy",
    "mean_us": "{} us a search", "verify_seconds": "verified in {} s", "check_ms": "loaded in {} ms",
    "more_rss_mb": "{} MiB more", "neighbour_gap_ms": "longest gap {} ms",
}


def number(value: float) -> str:
    return f"{value:,.{0 if value >= 100 else 1 if value >= 30 else 2}f}"


def show(span: Span | None) -> str:
    if span is None:
        return ""
    if span.low == span.high:
        return number(span.low)
    return f"over {span.low:.3g}" if span.high == math.inf else f"{span.low:.3g} to {span.high:.3g}"


def progress(figures: Figures) -> str:
    return ", ".join(text.format(show(Span.of(figures[key]))) for key, text in PROGRESS.items()
                     if key in figures)


def cells(result: Result) -> tuple[str, ...]:
    line = result.line
    times = {"of": " x", "better": " x better", "none": ""}[line.ratio] if line.yardstick else ""
    return (result.row, line.label, show(result.figure),
            f"{line.yardstick.name} {show(result.yardstick)}".strip() if line.yardstick else "",
            show(result.ratio) + times if result.ratio else "",
            f"{line.target.relation} {line.target.limit:g}{times[:2]}" if line.target else "", result.verdict)


def notes(results: list[Result]) -> list[str]:
    return list(dict.fromkeys(f"{result.row}: {result.verdict}: {result.reason.splitlines()[0]}"
                              for result in results if result.reason))


def as_text(results: list[Result]) -> str:
    lines = [HEADINGS, *map(cells, results)]
    widths = [max(map(len, column)) for column in zip(*lines)]
    table = ["  ".join(cell.ljust(width) for cell, width in zip(line, widths)).rstrip() for line in lines]
    return "\n".join(table + notes(results))


def markdown_table(headings: tuple[str, ...], lines: list[tuple[str, ...]]) -> str:
    return "\n".join("| " + " | ".join(line) + " |" for line in [headings, ("---",) * len(headings), *lines])


def as_markdown(results: list[Result], taken: Taken) -> str:
    """The tables of docs/development/performance.md."""
    parts = [markdown_table(HEADINGS, list(map(cells, results))), *notes(results)]
    if fleet := sizing.lines(taken):
        parts.append(markdown_table(sizing.HEADINGS, fleet))
    return "\n\n".join(parts)


def plain(figure: float | Span | None) -> object:
    """A number, or the two bounds of one. JSON has no infinity, so that is null."""
    if figure is None:
        return None
    bounds = [None if bound == math.inf else round(bound, 4) for bound in Span.of(figure)]
    return bounds[0] if bounds[0] == bounds[1] else bounds


def as_json(row: Row, results: list[Result], taken: Taken) -> str:
    lines = [{
        "label": result.line.label, "figure": plain(result.figure),
        "against": result.line.yardstick.name if result.line.yardstick else None,
        "yardstick": plain(result.yardstick), "ratio": plain(result.ratio),
        "target": dict(zip(HEADINGS, cells(result)))["target"] or None,
        "verdict": result.verdict or None, "reason": result.reason or None,
    } for result in results]
    runs = {measurement.name: [{key: plain(figure) for key, figure in run.items()} for run in own]
            for measurement in row.measurements if not isinstance(own := taken[measurement], Failure)}
    return json.dumps({"name": row.name, "lines": lines, "runs": runs})
