"""`hexlife run`: compute a game, without waiting for its show."""

import json
import secrets
from pathlib import Path
from typing import Annotated

import typer

from hexlife import InputError, Rule, Shape, format_board, parse_board
from hexlife.seeding import LAST_SEED, chance_steps
from hexlife.settings import Settings
from hexlife_host.commands import options
from hexlife_host.fate import Fate, Outcome, Start, default_max_generations, find_fate, play
from hexlife_host.large.limits import check_size
from hexlife_host.messages import console, say
from hexlife_host.run_report import describe
from hexlife_host.settings_file import SettingsFile

MOST_JSON_CELLS = 4096
MOST_ROOM = 2048


def command(
    pattern: Annotated[
        str | None,
        typer.Argument(metavar="PATTERN", help="An .rle or .cells file, or a name from --list."),
    ] = None,
    shape: options.ShapeOption = None,
    wrap: options.WrapOption = None,
    rule: options.RuleOption = None,
    seed: options.SeedOption = None,
    chance: options.ChanceOption = None,
    board: options.BoardOption = None,
    generations: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Play exactly N generations.")
    ] = None,
    max_generations: Annotated[
        int | None,
        typer.Option(
            min=0,
            metavar="N",
            help="Give up looking for a loop after N. Default: 1000000, fewer on large boards.",
        ),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Save the last board: .rle or .cells."),
    ] = None,
    list_library: Annotated[bool, typer.Option("--list", help="List the library.")] = False,
    settings: options.SettingsOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Compute a game's fate, or its board after some generations.

    The game starts from PATTERN, from --board, or else from a random board.
    """
    if list_library:
        _list_library(as_json)
        return
    _refuse_both("PATTERN", pattern, {"--board": board, "--seed": seed, "--chance": chance})
    _refuse_both("--board", board, {"--seed": seed, "--chance": chance})
    _refuse_both("--generations", generations, {"--max-generations": max_generations})
    if output:
        from hexlife_host import patterns

        patterns.check_destination(output)
    found = SettingsFile.find(settings)
    owners = found.settings if found else Settings()
    if pattern is not None:
        start = _pattern_start(pattern, shape, wrap, rule, owners, generations or 0)
    else:
        start = _plain_start(
            *_shape_and_rule(shape, wrap, rule, owners), board, seed, chance, owners
        )

    outcome = _compute(start, generations, max_generations)
    if output:
        patterns.save_pattern(output, patterns.Pattern(start.shape, start.rule, outcome.board))
        say(f"Saved generation {outcome.generation:,} to {output}")
    if as_json:
        print(json.dumps(_json_of(start, outcome, sought_fate=generations is None)))
    else:
        print(describe(start, outcome, sought_fate=generations is None))


def _refuse_both(name: str, value: object, others: dict[str, object]) -> None:
    for other, other_value in others.items():
        if value is not None and other_value is not None:
            raise InputError(f"{name} and {other} cannot be used together: leave one out")


def _list_library(as_json: bool) -> None:
    from hexlife_host.patterns import library

    entries = library().values()
    if as_json:
        print(json.dumps({e.name: {"kind": e.kind, "description": e.description} for e in entries}))
        return
    width = max(len(entry.name) for entry in entries)
    for entry in entries:
        print(f"{entry.name:{width}}  {entry.kind:4}  {entry.description}")


def _pattern_start(
    name: str,
    shape: str | None,
    wrap: bool | None,
    rule: str | None,
    settings: Settings,
    generations: int,
) -> Start:
    from hexlife_host.patterns import open_pattern

    # Nothing spreads faster than a cell a generation, so this much room acts as an endless plane.
    room = 0 if wrap else min(generations, MOST_ROOM)
    return Start(*open_pattern(name, shape, wrap, rule, settings=settings, room=room))


def _shape_and_rule(
    shape: str | None, wrap: bool | None, rule: str | None, settings: Settings
) -> tuple[Shape, Rule]:
    if rule and ":" in rule:  # Golly's bounds name a shape, as they do in a file
        from hexlife_host.patterns import parse_pattern

        return parse_pattern("x = 0, y = 0", shape, wrap, rule, settings=settings)[:2]
    chosen = Shape(
        settings.shape if shape is None else shape, settings.wrap if wrap is None else wrap
    )
    if rule is None and chosen.kind == Shape(settings.shape).kind:
        rule = settings.rule
    return check_size(chosen), Rule(rule, chosen)


def _plain_start(
    shape: Shape,
    rule: Rule,
    board: str | None,
    seed: int | None,
    chance: float | None,
    settings: Settings,
) -> Start:
    if board is not None:
        return Start(shape, rule, parse_board(board, shape))
    seed = secrets.randbelow(LAST_SEED + 1) if seed is None else seed
    chance = settings.chance if chance is None else chance
    chance_steps(seed, chance)  # refuses either before any engine starts
    return Start(shape, rule, None, seed, chance)


def _compute(start: Start, generations: int | None, max_generations: int | None) -> Outcome:
    if max_generations is None:
        max_generations = default_max_generations(start.shape)
    last = max_generations if generations is None else generations
    with console.status("Starting") as status:
        return (find_fate if generations is None else play)(
            start, last, lambda reached: status.update(f"Generation {reached:,} of {last:,}")
        )


def _json_of(start: Start, outcome: Outcome, sought_fate: bool) -> dict[str, object]:
    answer: dict[str, object]
    if sought_fate:
        answer = dict(outcome.fate._asdict() if outcome.fate else dict.fromkeys(Fate._fields))
    else:
        answer = {"generation": outcome.generation, "population": outcome.population}
        if start.shape.cells <= MOST_JSON_CELLS:
            answer["board"] = format_board(outcome.board, start.shape)
    answer["shape"] = start.shape.name
    if start.board is None:
        answer["seed"] = start.seed
    return answer
