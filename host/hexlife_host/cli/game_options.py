"""From the game's options to the game. Flags beat a pattern file, which beats the settings."""

import secrets
from dataclasses import replace
from pathlib import Path

from hexlife import InputError, Rule, Shape, parse_board
from hexlife.life.seeding import LAST_SEED, chance_steps, check_symmetry
from hexlife.settings import Settings
from hexlife_host.cli.options import refuse_both
from hexlife_host.common.messages import say
from hexlife_host.compute.engine.choice import check_gpu
from hexlife_host.compute.engine.limits import check_size
from hexlife_host.compute.run import Start
from hexlife_host.settings.adapting import symmetry_on
from hexlife_host.settings.file import SettingsFile


def owners_settings(path: Path | None) -> Settings:
    found = SettingsFile.find(path)
    return found.settings if found else Settings()


def shape_and_rule(
    settings: Settings, shape: str | None, wrap: bool | None, rule: str | None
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


def choose_symmetry(settings: Settings, shape: Shape, symmetry: str | None) -> str:
    if symmetry is None:
        return symmetry_on(shape, settings.symmetry)
    return check_symmetry(symmetry.strip().lower(), shape)


def choose_start(
    settings: Settings,
    pattern: str | None,
    shape: str | None,
    wrap: bool | None,
    rule: str | None,
    seed: int | None,
    chance: float | None,
    symmetry: str | None,
    board: str | None,
    room: int | None = None,
) -> Start:
    """`room` is for a pattern that names no board. Without it, there is enough for watching."""
    refuse_both("PATTERN", pattern, {"--board": board})
    seed = secrets.randbelow(LAST_SEED + 1) if seed is None else seed
    chance = settings.chance if chance is None else chance
    chance_steps(seed, chance)  # refuses either before any engine starts
    if pattern is not None:
        first = _opened(settings, pattern, shape, wrap, rule, room)
        symmetry = choose_symmetry(settings, first.shape, symmetry)
        return replace(first, seed=seed, chance=chance, symmetry=symmetry)
    game = shape_and_rule(settings, shape, wrap, rule)
    cells = None if board is None else parse_board(board, game[0])
    return Start(*game, cells, seed, chance, choose_symmetry(settings, game[0], symmetry))


def on_gpu(start: Start) -> Start:
    check_gpu(start.shape)
    return replace(start, gpu=True)


def _opened(
    settings: Settings,
    name: str,
    shape: str | None,
    wrap: bool | None,
    rule: str | None,
    room: int | None,
) -> Start:
    from hexlife_host.patterns import VIEWING_ROOM, OtherSurfaceError, open_pattern

    room = 0 if wrap else VIEWING_ROOM if room is None else room
    try:
        opened = open_pattern(name, shape, wrap, rule, settings=settings, room=room)
    except OtherSurfaceError as error:
        raise InputError(f"{error}: choose one with --shape") from None
    for notice in opened.notices:
        say(f"{name}: {notice}", "yellow")
    is_same_kind = opened.shape.kind == Shape(settings.shape).kind
    owners_rule = (
        opened.rule if rule else Rule(settings.rule if is_same_kind else None, opened.shape)
    )
    return Start(*opened[:3], edge_chosen=opened.edge_chosen, owners_rule=str(owners_rule))
