"""A summary in words, for the report and the picture alike."""

from typing import NamedTuple

from hexlife.wall.status_text import origin
from hexlife_host.compute.census.summary import PatternSummary, Summary

_PERIODS_SHOWN = 10
_POPULATION_BARS = 12


class Chart(NamedTuple):
    title: str
    bars: list[tuple[str, int]]  # a label, and a number of games


def duration(seconds: float) -> str:
    if seconds < 59.5:
        return f"{seconds:.2g} s"
    minutes, second = divmod(round(seconds), 60)
    if minutes < 10:
        return f"{minutes} min {second} s" if second else f"{minutes} min"
    hours, minute = divmod(round(seconds / 60), 60)
    if not hours:
        return f"{minute} min"
    if hours < 48:
        return f"{hours} h {minute} min" if minute else f"{hours} h"
    return f"{seconds / 86400:,.1f} days"


def share(games: int, summary: Summary) -> str:
    """Never rounded to none or to all."""
    percent = 100 * games / summary["games"]
    if 0 < percent < 0.1:
        return "<0.1%"
    return ">99.9%" if 99.9 < percent < 100 else f"{percent:.1f}%"


def counted(number: float, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def title(summary: Summary) -> str:
    return f"{summary['rule']} on {'wrapped ' if summary['wrap'] else ''}{summary['shape']}"


def subtitle(summary: Summary) -> str:
    return (
        f"{counted(summary['games'], 'game')} from {origin(dict(summary))}, "
        f"at {summary['speed']:g} "
        f"generation{'' if summary['speed'] == 1 else 's'} a second"
    )


def findings(summary: Summary) -> list[str]:
    median, cap = summary["seconds"][50], summary["max_generations"]
    cap_time = duration(cap / summary["speed"])
    frozen = summary["periods"].get(1, 0) - summary["extinct"]
    cycling = summary["games"] - summary["capped"] - frozen - summary["extinct"]
    lines = [
        f"The median game lasts {f'more than {cap_time}' if median is None else duration(median)}."
    ]
    if summary["periods"]:
        lines.append(
            f"{share(summary['extinct'], summary)} die out, {share(frozen, summary)} freeze "
            f"and {share(cycling, summary)} end in a moving loop."
        )
    if summary["capped"]:
        lines.append(
            f"Capped: {counted(summary['capped'], 'game')} ({share(summary['capped'], summary)}) "
            f"had not ended by generation {cap:,} ({cap_time})."
        )
    return lines


def length_chart(summary: Summary) -> Chart:
    speed = summary["speed"]
    bars = [(f"to {duration(bar['to'] / speed)}", bar["games"]) for bar in summary["histogram"]]
    capped = [("capped", summary["capped"])] if summary["capped"] else []
    return Chart("Time until the ending", bars + capped)


def period_chart(summary: Summary) -> Chart:
    periods = summary["periods"]
    commonest = sorted(periods, key=lambda period: -periods[period])
    bars = [(f"{period:,}", periods[period]) for period in sorted(commonest[:_PERIODS_SHOWN])]
    if rest := commonest[_PERIODS_SHOWN:]:
        bars.append((counted(len(rest), "other"), sum(periods[period] for period in rest)))
    return Chart("Period of the final loop", bars)


def population_chart(summary: Summary) -> Chart:
    counts = summary["final_populations"]
    bars = [("0", counts[0])] if 0 in counts else []
    if living := [cells for cells in counts if cells]:
        width = (max(living) - min(living)) // _POPULATION_BARS + 1
        for low in range(min(living), max(living) + 1, width):
            high = min(low + width - 1, max(living))
            games = sum(counts.get(cells, 0) for cells in range(low, high + 1))
            bars.append((f"{low}-{high}" if high > low else str(low), games))
    return Chart("Live cells on entering the loop", bars)


def grouping(summary: Summary) -> str:
    moves = "turned, mirrored and shifted" if summary["wrap"] else "turned and mirrored"
    return f"All phases of a loop, and its {moves} copies, count as one."


def pattern_kind(pattern: PatternSummary) -> str:
    if pattern["period"] > 1:
        return f"period {pattern['period']:,}"
    return "still" if pattern["population"] else "empty"
