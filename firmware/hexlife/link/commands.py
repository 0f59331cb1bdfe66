"""The command table: what can be typed at the sculpture.

Help, completion and the viewers' lists all come from COMMANDS. A handler is given the sculpture
and the words after the name. It returns its answer: None for "ok", or "" for none at all. For bad
input it raises InputError, having changed nothing.
"""

from hexlife.errors import InputError, is_digits, quoted
from hexlife.life.board import is_alive, parse_board, set_cell
from hexlife.life.rule import Rule
from hexlife.life.seeding import LAST_SEED
from hexlife.light.palettes import PALETTES
from hexlife.light.wiring import MOST_LEDS
from hexlife.link.serial_view import KEY
from hexlife.link.status import gather
from hexlife.settings import LIMITS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hexlife.interfaces import Playing
    from hexlife.loop import Sculpture

    Handler = Callable[..., str | None]
    Command = tuple[str, tuple[str, ...], tuple[str, ...], str, Handler]


def run(wall: "Playing", words: list[str]) -> str:
    """Carry out a command, and return its answer."""
    for command in COMMANDS:
        name, required, optional, _, handler = command
        if name == words[0]:
            if not len(required) <= len(words) - 1 <= len(required) + len(optional):
                raise InputError("write: " + usage(command))
            answer = handler(wall, *words[1:])
            wall.controls.note_change()
            return "ok" if answer is None else answer
    raise InputError(f"{quoted(words[0])} is not a command: type help")


def usage(command: "Command") -> str:
    name, required, optional, _, _ = command
    return " ".join([name] + list(required) + ["[" + word + "]" for word in optional])


def help_text() -> str:
    return "\n".join(["%-25s  %s" % (usage(command), command[3]) for command in COMMANDS])


def _randomize(wall: "Playing", seed: str = "any", chance: str = "", symmetry: str = "") -> str:
    if chance[:1].isalpha() and not symmetry:  # the chance may be left out
        chance, symmetry = "", chance
    wall.show.randomize(
        None if seed == "any" else _whole_number("a seed", seed, LAST_SEED),
        _number("chance", chance) if chance else None,
        _checked_symmetry(wall, symmetry) if symmetry else None,
    )
    return "no seed" if wall.show.seed is None else f"seed {wall.show.seed}"


def _checked_symmetry(wall: "Playing", name: str) -> str:
    from hexlife.life.symmetry import check_symmetry

    return check_symmetry(name, wall.show.shape)


def _symmetry(wall: "Playing", name: str) -> None:
    wall.controls.set("symmetry", _checked_symmetry(wall, name))
    wall.show.plan_next()


def _clear(wall: "Playing") -> None:
    wall.show.clear()
    wall.controls.set("paused", True)


def _set_cell(wall: "Sculpture", number: str, state: str = "") -> None:
    board = bytearray(wall.show.game.board)
    cell = _whole_number("a cell", number, wall.show.shape.cells - 1)
    set_cell(board, cell, int(_switch(state, bool(is_alive(board, cell)))))
    wall.show.edit(board)
    wall.controls.set("paused", True)


def _palette(wall: "Playing", name: str) -> None:
    names = sorted(PALETTES) + sorted(wall.controls.palettes or ())
    if name not in names:
        raise InputError("the palettes are " + ", ".join(names))
    wall.controls.set("palette", name)


def _percent(key: str) -> "Handler":
    return lambda wall, text: wall.controls.set(key, round(_number(key, text.rstrip("%"))))


def _mute(wall: "Sculpture", state: str = "") -> str:
    wall.controls.set("mute", _switch(state, wall.controls.mute))
    if not wall.controls.mute:
        wall.controls.home.touch()
    return "muted" if wall.controls.mute else "sound on"


def _hold(wall: "Playing") -> None:
    if not wall.controls.paused:
        wall.controls.paused = wall.controls.is_held = True


def _on(wall: "Playing") -> None:
    wall.controls.home.switch_on(starts_the_day=True)
    if not wall.controls.brightness:
        wall.controls.brighten()


def _require_on(wall: "Sculpture") -> None:
    if wall.controls.off_by():
        raise InputError("the wall is off: press its button, or send the command `on`")


def _tone(wall: "Sculpture") -> None:
    _require_on(wall)
    wall.sound.play_tone()
    wall.controls.home.touch()


def _status(wall: "Sculpture") -> str:
    from hexlife.link.status_text import status_text

    return status_text(gather(wall))


def _check(wall: "Sculpture") -> str:
    wall.sound.check()
    wall.free_bytes = free = wall.devices.system.free_bytes()
    return "sound: " + wall.sound.note + ("" if free is None else f"\nfree bytes: {free}")


def _led(wall: "Sculpture", number: str, channel: str = "") -> None:
    if number == "off":
        wall.test_light().off()
        return
    _require_on(wall)
    count = wall.strip.channels
    channels = (_whole_number("a channel", channel, count - 1),) if channel else range(count)
    wall.test_light().light(_whole_number("an LED", number, MOST_LEDS - 1), tuple(channels))


def _number(name: str, text: str) -> float:
    low, high = LIMITS[name]
    try:
        if low <= float(text) <= high:
            return float(text)
    except ValueError:
        pass
    raise InputError(f"{name} is a number from {low} to {high}, not {quoted(text)}")


def _whole_number(name: str, text: str, most: int) -> int:
    if not is_digits(text) or int(text) > most:
        raise InputError(f"{name} is a whole number from 0 to {most}, not {quoted(text)}")
    return int(text)


def _switch(text: str, now: bool) -> bool:
    """No word means the opposite of now."""
    if text not in ("", "on", "off", "1", "0"):
        raise InputError(f"write on or off, not {quoted(text)}")
    return text in ("on", "1") if text else not now


# The name, the words that it needs, those that it may have, the help, and the handler.
# fmt: off
COMMANDS: "tuple[Command, ...]" = (
    ("on", (), (), "switch the wall on", _on),
    ("off", (), (), "fade to dark and silence",
        lambda wall: wall.controls.home.switch_off()),
    ("play", (), (), "let the game run",
        lambda wall: wall.controls.pause(False)),
    ("pause", (), (), "hold it",
        lambda wall: wall.controls.pause(True)),
    ("step", (), (), "play one generation",
        lambda wall: wall.show.step()),
    ("speed", ("RATE",), (), "generations a second",
        lambda wall, rate: wall.controls.set("speed", _number("speed", rate))),
    ("randomize", (), ("SEED", "CHANCE", "SYMMETRY"), "start a new game", _randomize),
    ("symmetry", ("NAME",), (), "of later games, such as mirror", _symmetry),
    ("clear", (), (), "empty the board", _clear),
    ("set", ("CELL",), ("on|off",), "change one cell, counting from 0", _set_cell),
    ("load", ("HEX",), (), "play this board",
        lambda wall, text: wall.show.edit(parse_board(text, wall.show.shape))),
    ("rule", ("RULE",), (), "such as B23/S23",
        lambda wall, text: wall.show.change_rule(Rule(text, wall.show.shape))),
    ("skip", (), (), "jump to just before the ending",
        lambda wall: wall.show.skip()),
    ("end", (), (), "play the ending now",
        lambda wall: wall.show.end_now()),
    ("palette", ("NAME",), (), "change the colours", _palette),
    ("brightness", ("PERCENT",), (), "0 to 100", _percent("brightness")),
    ("volume", ("PERCENT",), (), "0 to 100", _percent("volume")),
    ("mute", (), ("on|off",), "silence the track", _mute),
    ("status", (), (), "show the game, settings and faults", _status),
    ("check", (), (), "look for the track, and count free memory", _check),
    ("tone", (), (), "test the speaker", _tone),
    ("led", ("NUMBER|off",), ("CHANNEL",), "light one LED of the strip", _led),
    ("watch", (), (), "send data for a viewer, for 10 s",
        lambda wall: wall.link.watch()),
    ("hold", (), (), "pause until the viewer has gone", _hold),
    ("text", (), (), "draw the board in text again",
        lambda wall: wall.link.stop_watching()),
    ("help", (), (), "show this list",
        lambda wall: help_text() + "\nIn the picture: " + KEY),
)
# fmt: on
