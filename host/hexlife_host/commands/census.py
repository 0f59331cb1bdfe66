"""`hexlife census`."""

import json
import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.console import Console

from hexlife import InputError
from hexlife.settings import Settings
from hexlife_host import messages
from hexlife_host.census.plan import GAMES, MAX_GENERATIONS, MOST_THREADS, Plan, check_range
from hexlife_host.commands.options import (
    ChanceOption,
    JsonOption,
    RuleOption,
    SettingsOption,
    ShapeOption,
    WrapOption,
)
from hexlife_host.commands.run import _shape_and_rule
from hexlife_host.files import write_whole
from hexlife_host.settings_file import SettingsFile

if TYPE_CHECKING:
    from hexlife_host.census.summary import Summary


def command(
    games: Annotated[int, typer.Option(help="How many random games to play.")] = GAMES,
    shape: ShapeOption = None,
    wrap: WrapOption = None,
    rule: RuleOption = None,
    seed: Annotated[int, typer.Option(help="The first game's seed. The others count on.")] = 0,
    chance: ChanceOption = None,
    speed: Annotated[
        float | None, typer.Option(help="Generations a second, for lengths in time. Default: 1.")
    ] = None,
    max_generations: Annotated[
        int, typer.Option(help="A game that has not ended by then is reported as capped.")
    ] = MAX_GENERATIONS,
    threads: Annotated[int | None, typer.Option(help="Default: one for each core.")] = None,
    picture: Annotated[
        Path | None, typer.Option(metavar="FILE.png", help="Also draw the results in a picture.")
    ] = None,
    settings: SettingsOption = None,
    as_json: JsonOption = False,
) -> None:
    """See what a rule will look like on the wall.

    Plays many random games, and reports how long they last and how they end, with seeds that
    replay on the sculpture. Flags beat hexlife.toml.
    """
    file = SettingsFile.find(settings)
    saved = file.settings if file else Settings()
    plan = Plan(
        *_shape_and_rule(shape, wrap, rule, saved),
        seed,
        saved.chance if chance is None else chance,
        games,
        max_generations,
        saved.speed if speed is None else speed,
    )
    if threads is not None:
        check_range("--threads", threads, 1, MOST_THREADS)
    if picture is not None:
        _check_picture_path(picture)

    summary = _take_census(plan, threads)
    if as_json:
        print(json.dumps(summary))
    else:
        from hexlife_host.census.report import print_report

        print_report(summary, Console(markup=False, highlight=False, emoji=False))
    if picture is not None:
        from hexlife_host.census.picture import draw_picture

        write_whole(picture, draw_picture(summary))
        messages.say(f"Wrote {picture}")


def _check_picture_path(path: Path) -> None:
    """Before the games are played, which can take long."""
    if path.suffix.lower() != ".png":
        raise InputError(f"the picture is a PNG file, so its name must end in .png: {path}")
    if path.is_dir():
        raise InputError(f"cannot write {path}: it is a folder")
    if not path.parent.is_dir():
        raise InputError(f"cannot write {path}: there is no folder {path.parent}")


def _take_census(plan: Plan, threads: int | None) -> "Summary":
    from rich.progress import Progress

    console = messages.console
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        preparing = bar.add_task("Preparing (slow only the first time)", total=None)
        with _leaving_at_ctrl_c(bar.stop):
            from hexlife_host.census.summary import summarise
            from hexlife_host.census.survey import compile_kernels, survey

            compile_kernels()
        bar.remove_task(preparing)
        playing = bar.add_task(f"Playing {plan.games:,} games", total=plan.games)
        return summarise(survey(plan, threads, lambda games: bar.advance(playing, games)))


@contextmanager
def _leaving_at_ctrl_c(tidy: Callable[[], None]) -> Iterator[None]:
    """Numba's compiler swallows a KeyboardInterrupt, or turns it into a traceback."""

    def leave(_number: int, _frame: object) -> None:
        tidy()
        os._exit(130)

    before = signal.signal(signal.SIGINT, leave)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
