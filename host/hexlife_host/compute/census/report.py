"""A census as a page in the terminal."""

from rich.columns import Columns
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from hexlife import Shape, parse_board
from hexlife.link import draw_board
from hexlife_host.compute.census import wording
from hexlife_host.compute.census.summary import PatternSummary, Summary

_ACCENT = "cyan"
_WIDEST = 100
_RANKS = {0: "shortest", 10: "10%", 50: "median", 90: "90%", 100: "longest"}


def print_report(summary: Summary, console: Console, usual_symmetry: str = "none") -> None:
    """`usual_symmetry` is that of the settings, which a replay gets unless it names another."""
    width = min(console.width, _WIDEST)

    def section(heading: str, *parts: RenderableType) -> None:
        console.print(Text("\n" + heading, "bold"))
        for part in parts:
            console.print(part, width=width)

    def chart(chart: wording.Chart) -> None:
        if chart.bars:
            section(chart.title, _bars(chart, summary, width, console.options.ascii_only))

    console.print(Text(wording.title(summary), "bold"))
    console.print(wording.subtitle(summary), "", *wording.findings(summary), sep="\n")
    if summary["periods"]:
        section("Length of a game", _lengths(summary))
        chart(wording.length_chart(summary))
        chart(wording.period_chart(summary))
    section("Live cells during a game, on average", _population(summary))
    chart(wording.population_chart(summary))
    if summary["patterns"]:
        section("Commonest final patterns", _about_patterns(summary), _patterns(summary, width))
        section("Record games", _records(summary))
    if summary["capped"]:
        console.print("\nRaise --max-generations to follow the capped games further.")
    flags = f"--shape {summary['shape']} --{'' if summary['wrap'] else 'no-'}wrap"
    flags += f" --rule {summary['rule']} --chance {summary['chance']:g}"
    command = f"randomize SEED {summary['chance']:g}"
    if summary["symmetry"] != "none" or usual_symmetry != "none":
        flags += f" --symmetry {summary['symmetry']}"
        command += f" {summary['symmetry']}"
    section("Replay a seed")
    console.print(f"On the sculpture, with this shape and rule: {command}", soft_wrap=True)
    console.print(f"hexlife sim {flags} --seed SEED", soft_wrap=True)


def _table(headings: list[str], rows: list[list[str]]) -> Table:
    table = Table(box=None, header_style="dim", pad_edge=False)
    for index, heading in enumerate(headings):
        table.add_column(heading, justify="right" if index else "left", overflow="fold")
    for row in rows:
        table.add_row(*row)
    return table


def _lengths(summary: Summary) -> Table:
    def row(name: str, values: list[int | None]) -> list[str]:
        return [name, *("capped" if value is None else f"{value:,}" for value in values)]

    seconds = [summary["seconds"][rank] for rank in _RANKS]
    return _table(
        ["", *_RANKS.values()],
        [
            row("tail + period", [summary["length"][rank] for rank in _RANKS]),
            row("ends at", [summary["ends"][rank] for rank in _RANKS]),
            ["time", *("" if value is None else wording.duration(value) for value in seconds)],
        ],
    )


def _population(summary: Summary) -> Table:
    means = summary["population"]
    shown = [at for at in means if at < 2 or at.bit_length() % 2]  # powers of four
    return _table(
        ["generation", *(f"{at:,}" for at in shown)],
        [["cells", *(f"{means[at]:.1f}" for at in shown)]],
    )


def _bars(chart: wording.Chart, summary: Summary, width: int, ascii_only: bool) -> Text:
    most = max(games for _, games in chart.bars)
    room = max(width - 40, 5)
    lines = []
    for label, games in chart.bars:
        whole, eighths = divmod(-(-8 * room * games // most), 8)
        bar = "#" * whole if ascii_only else "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()
        numbers = f"{label:>15} {wording.share(games, summary):>6} {games:>{len(f'{most:,}')},} "
        lines.append(Text.assemble(numbers, (bar, _ACCENT)))
    return Text("\n").join(lines)


def _about_patterns(summary: Summary) -> str:
    seen = f"The census found {wording.counted(summary['distinct_patterns'], 'pattern')}"
    if summary["unlisted"]:
        seen += f" and then kept no new ones ({wording.counted(summary['unlisted'], 'game')})"
    return f"{wording.grouping(summary)}\n{seen}."


def _patterns(summary: Summary, width: int) -> Columns:
    shape = Shape(summary["shape"], summary["wrap"])
    shown = summary["patterns"][: 12 if shape.cells < 100 else 4]
    return Columns([_pattern(each, shape, summary, width) for each in shown], padding=(0, 3))


def _pattern(pattern: PatternSummary, shape: Shape, summary: Summary, width: int) -> Text:
    layers = draw_board(parse_board(pattern["board"], shape), shape).split("\n\n")
    abreast = max(1, width // (2 * shape.width + 2))
    lines = []
    for first in range(0, len(layers), abreast):
        rows = zip(*(each.split("\n") for each in layers[first : first + abreast]), strict=True)
        lines += ["", *("   ".join(row) for row in rows)]
    drawing = Text("\n".join(lines))
    drawing.highlight_regex(r"#", f"bold {_ACCENT}")
    drawing.highlight_regex(r"\.", "dim")
    return Text.assemble(
        f"\n{wording.share(pattern['games'], summary)} {wording.pattern_kind(pattern)}\n",
        (f"seed {pattern['seed']}", "dim"),
        drawing,
    )


def _records(summary: Summary) -> Table:
    return _table(
        ["", "seed", "tail", "period", "ends at", "time", "cells"],
        [
            [
                title.replace("_", " "),
                str(game["seed"]),
                *(f"{value:,}" for value in (game["tail"], game["period"], game["ends"])),
                wording.duration(game["ends"] / summary["speed"]),
                str(game["population"]),
            ]
            for title, game in summary["records"].items()
        ],
    )
