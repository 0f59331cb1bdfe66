"""`hexlife run`: compute a game, without waiting for its show."""

import json
from pathlib import Path
from typing import Annotated

import typer

from hexlife import format_board
from hexlife.life.board import MOST_LIT_CELLS
from hexlife_host.cli import options
from hexlife_host.cli.ctrl_c import leaving_at_ctrl_c
from hexlife_host.cli.game_options import choose_start, on_gpu, owners_settings
from hexlife_host.common.messages import console, say
from hexlife_host.compute.edge import edge_notice
from hexlife_host.compute.run import Fate, Outcome, Start, default_max_generations, find_fate, play
from hexlife_host.compute.run_report import describe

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
    symmetry: options.SymmetryOption = None,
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
    gpu: options.GpuOption = False,
    settings: options.SettingsOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Compute a game's fate, or its board after some generations.

    The game starts from PATTERN, from --board, or else from a random board.
    """
    if list_library:
        _list_library(as_json)
        return
    for_random: dict[str, object] = {"--seed": seed, "--chance": chance, "--symmetry": symmetry}
    options.refuse_both("PATTERN", pattern, for_random)
    options.refuse_both("--board", board, for_random)
    options.refuse_both("--generations", generations, {"--max-generations": max_generations})
    if output:
        from hexlife_host import patterns

        patterns.check_destination(output)
        options.check_writable(output)
    owners = owners_settings(settings)
    # Nothing spreads faster than a cell a generation, so this much room is an endless plane.
    room = min(generations or 0, MOST_ROOM)
    start = choose_start(owners, pattern, shape, wrap, rule, seed, chance, symmetry, board, room)
    start = on_gpu(start) if gpu else start

    outcome = _compute(start, generations, max_generations)
    if output:
        patterns.save_pattern(output, patterns.Pattern(start.shape, start.rule, outcome.board))
        say(f"Saved generation {outcome.generation:,} to {output}")
    if as_json:
        print(json.dumps(_json_of(start, outcome, sought_fate=generations is None)))
    else:
        print(describe(start, outcome, sought_fate=generations is None))
    if outcome.reached_edge is not None:
        notice = edge_notice(start.shape, outcome.reached_edge)
        is_room = start.shape.cells > MOST_LIT_CELLS and not start.shape.wrap
        if is_room and generations is None and start.shape.kind != "cube":
            say(f"{notice} --generations N gives it room for that many.", "yellow")
        else:
            say(f"{notice} --shape gives it a larger one.", "yellow")


def _list_library(as_json: bool) -> None:
    from hexlife_host.patterns import library

    entries = library().values()
    if as_json:
        print(json.dumps({e.name: {"kind": e.kind, "description": e.description} for e in entries}))
        return
    width = max(len(entry.name) for entry in entries)
    for entry in entries:
        print(f"{entry.name:{width}}  {entry.kind:4}  {entry.description}")


def _compute(start: Start, generations: int | None, max_generations: int | None) -> Outcome:
    if max_generations is None:
        max_generations = default_max_generations(start.shape)
    last = max_generations if generations is None else generations
    with console.status("Starting") as status, leaving_at_ctrl_c(status.stop):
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
    answer |= {"shape": start.shape.name, "wrap": start.shape.wrap, "rule": str(start.rule)}
    if outcome.reached_edge is not None:
        answer["reached_edge"] = outcome.reached_edge
    if start.board is None:
        answer |= {"seed": start.seed, "chance": start.chance, "symmetry": start.symmetry}
    return answer
