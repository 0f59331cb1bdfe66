"""The command table: all that the button and the links can ask of the wall.

Help, completion and the viewers' lists come from COMMANDS, and a task may add rows. A handler is
given the session and the words after the name. It returns its answer: None for "ok", or "" for none
at all. For bad input it raises InputError, having changed nothing.
"""

from hexlife.errors import InputError, is_digits, quoted
from hexlife.life.board import empty_board, is_alive, parse_board, set_cell
from hexlife.life.rule import Rule
from hexlife.life.seeding import LAST_SEED
from hexlife.light.strip import MOST_LEDS
from hexlife.runtime import const
from hexlife.settings import GAME_KEYS, HOUR_KEYS, LIMITS, Settings
from hexlife.wall.wall import Wall

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hexlife.state import Values
    from hexlife.tasks import Command

_WATCH_MS = const(10_000)  # after this long without `watch`, the viewer has gone


class Session:
    """One way in, with what it has asked for that is its own."""

    def __init__(self, wall: Wall) -> None:
        self.wall, self.state, self.show = wall, wall.state, wall.show
        self.watched_ms = 0
        self.has_held = False
        self.parts: list[str] = []  # of a snapshot, so far

    def run(self, line: str) -> str:
        """Carry out a command, and return its answer."""
        name, *words = line.split()
        name = name.lower()
        for command in self.commands():
            if command[0] == name:
                if not _takes(command, len(words)):
                    raise InputError("write: " + usage(command))
                answer = command[3](self, *(words if name == "restore" else map(str.lower, words)))
                if answer != "":  # one viewer's `watch` is no news to the others
                    self.state.note_change()
                self.wall.follow_state()  # so that the next scene agrees with the next status
                return "ok" if answer is None else answer
        if name == "time" or name in HOUR_KEYS:
            raise InputError("it has no clock: set time_zone in hexlife.toml, and flash")
        raise InputError(f"{quoted(name)} is not a command: type help")

    def commands(self) -> "tuple[Command, ...]":
        commands = COMMANDS
        for task in self.wall.tasks:
            commands += task.commands
        return commands

    def pass_time(self, milliseconds: int) -> None:
        if self.watched_ms > milliseconds:
            self.watched_ms -= milliseconds
        elif self.watched_ms or self.has_held:
            self.leave()

    def leave(self) -> str:
        """A viewer's own pause ends with it, and so does any that would leave the wall dark."""
        if self.state.held_by is self or (self.has_held and not any(self.show.game.board)):
            self.state.pause(False)
        self.watched_ms, self.has_held, self.parts = 0, False, []
        return ""


def usage(command: "Command") -> str:
    return (command[0] + " " + command[1]).strip()


def help_text(commands: "tuple[Command, ...]" = ()) -> str:
    return "\n".join(["%-25s  %s" % (usage(row), row[2]) for row in commands or COMMANDS])


def typed_value(key: str, text: str, settings: Settings) -> object:
    """A live setting's value, checked. None stands for `auto`."""
    if text == "auto" and not (key == "palette" and text in (settings.palettes or ())):
        return None
    value: object = _switch(text, settings.mute) if key == "mute" else text
    if key in LIMITS:
        try:
            is_percent = key not in GAME_KEYS
            value = round(float(text.rstrip("%"))) if is_percent else float(text)
        except (ValueError, OverflowError):
            pass  # the check says what is allowed
    return settings.checked(key, value)


def typed_origin(
    settings: Settings, seed: str = "any", chance: str = "", symmetry: str = ""
) -> "Values":
    """Those of a seed, a chance and a symmetry that are given. The chance may be left out."""
    if chance[:1].isalpha() and not symmetry:
        chance, symmetry = "", chance
    origin: Values = {} if seed == "any" else {"seed": _whole_number("a seed", seed, LAST_SEED)}
    for key, text in ("chance", chance), ("symmetry", symmetry):
        if text:
            origin[key] = typed_value(key, text, settings)
    return origin


def _takes(command: "Command", count: int) -> bool:
    most = len(command[1].split())
    return most - command[1].count("[") <= count <= most


def _setting(key: str, value: str, help: str) -> "Command":
    return key, value + "|auto", help, lambda session, text: _choose(session, key, text)


def _choose(session: Session, key: str, text: str | None) -> None:
    state, show = session.state, session.show
    value = None if text is None else typed_value(key, text, state)
    is_change = value is not None or key in state.chosen
    state.choose(key, value)
    if key == "rule" and is_change:
        rule = str(Rule(state.rule, show.shape))
        if rule != show.rule_text:
            show.edit(show.game.board, rule)
    if key in GAME_KEYS:
        show.plan_next()


def _auto(session: Session) -> None:
    for key in GAME_KEYS:
        _choose(session, key, None)


def _mute(session: Session, text: str = "") -> str:
    _choose(session, "mute", text)
    if not session.state.mute:
        session.state.touch()
    return "muted" if session.state.mute else "sound on"


def _save(session: Session) -> str:
    from hexlife.wall.saving import save

    return save(session.wall)


def _add(session: Session) -> str:
    from hexlife.wall.saving import add

    return add(session.wall)


def _randomize(session: Session, *words: str) -> str:
    origin, show = typed_origin(session.state, *words), session.show
    if "chance" in origin:
        session.state.choose("chance", origin["chance"])
    show.randomize(origin.get("seed"), origin.get("symmetry"))
    return "no seed" if show.seed is None else f"seed {show.seed}"


def _load(session: Session, text: str, rule: str = "") -> None:
    show = session.show
    show.edit(parse_board(text, show.shape), rule or show.rule_text)


def _set_cell(session: Session, number: str, text: str = "") -> None:
    board = bytearray(session.show.game.board)
    cell = _whole_number("a cell", number, session.show.shape.cells - 1)
    set_cell(board, cell, int(_switch(text, bool(is_alive(board, cell)))))
    _draw(session, board)


def _draw(session: Session, board: bytearray) -> None:
    session.show.edit(board, session.show.rule_text)
    session.state.paused = True  # a hold stays a hold


def _pause(session: Session) -> None:
    session.state.pause(True)
    session.show.put_off_ending()


def _hold(session: Session) -> None:
    state = _lit(session).state
    session.has_held = True
    if not state.paused:
        state.paused, state.held_by = True, session


def _end(session: Session) -> None:
    _lit(session).show.require_living()
    session.show.end("command")


def _off(session: Session) -> None:
    session.state.on = False


def _wake(session: Session) -> None:
    """A wall that has been off since power-up has no hours to keep."""
    state = session.state
    state.switch_on(starts_the_day=state.is_untouched and not state.on)


def _watch(session: Session) -> str:
    session.watched_ms = _WATCH_MS
    return ""


def _snapshot(session: Session) -> str:
    from hexlife.wall.snapshot import snapshot

    return snapshot(session.wall)


def _restore(session: Session, place: str, part: str) -> None:
    from hexlife.wall.snapshot import take_part

    if take_part(session.wall, session.parts, place, part):
        session.has_held = True
        session.state.held_by = session.state.held_by and session


def _status(session: Session) -> str:
    from hexlife.wall.status_text import status_text

    return status_text(session.wall.status())


def _check(session: Session) -> str:
    wall = session.wall
    wall.sound.check()
    wall.free_bytes = free = wall.devices.system.free_bytes()
    return "sound: " + wall.sound.note + ("" if free is None else f"\nfree bytes: {free}")


def _tone(session: Session) -> None:
    _lit(session).sound.play_tone()
    session.state.touch()


def _led(session: Session, number: str, channel: str = "") -> None:
    if number == "off":
        session.wall.lights.end_test()
        return
    lights = _lit(session).lights
    count = lights.strip.channels
    channels = (_whole_number("a channel", channel, count - 1),) if channel else range(count)
    lights.test(_whole_number("an LED", number, MOST_LEDS - 1), tuple(channels))


def _lit(session: Session) -> Wall:
    if session.state.off_by():
        raise InputError("the wall is off: press its button, or send the command `on`")
    return session.wall


def _whole_number(name: str, text: str, most: int) -> int:
    if not is_digits(text) or int(text) > most:
        raise InputError(f"{name} is a whole number from 0 to {most}, not {quoted(text)}")
    return int(text)


def _switch(text: str, now: bool) -> bool:
    """No word means the opposite of now."""
    if text not in ("", "on", "off", "1", "0"):
        raise InputError(f"write on or off, not {quoted(text)}")
    return text in ("on", "1") if text else not now


COMMANDS: "tuple[Command, ...]" = (
    ("on", "", "switch the wall on", lambda session: session.state.switch_on(True)),
    ("wake", "", "the same, keeping the timer's hours", _wake),
    ("off", "", "fade to dark and silence", _off),
    ("play", "", "let the game run", lambda session: session.state.pause(False)),
    ("pause", "", "hold it", _pause),
    ("step", "", "play one generation", lambda session: _lit(session).show.step()),
    ("randomize", "[SEED] [CHANCE] [SYMMETRY]", "start a new game", _randomize),
    ("replay", "", "start this game again", lambda session: session.show.replay()),
    ("clear", "", "empty the board", lambda own: _draw(own, empty_board(own.show.shape))),
    ("set", "CELL [on|off]", "change one cell, counting from 0", _set_cell),
    ("load", "HEX [RULE]", "play this board", _load),
    ("skip", "", "jump to just before the ending", lambda session: _lit(session).show.skip()),
    ("end", "", "play the ending now", _end),
    _setting("rule", "RULE", "such as B23/S23"),
    _setting("speed", "RATE", "generations a second"),
    _setting("palette", "NAME", "change the colours"),
    _setting("chance", "SHARE", "of later games, 0 to 1"),
    _setting("symmetry", "NAME", "of later games, such as mirror"),
    _setting("game_minutes", "MINUTES", "of later games"),
    ("auto", "", "release those six choices", _auto),
    ("save", "", "keep them through a power cut", _save),
    ("add", "", "add this game to the programme", _add),
    _setting("brightness", "PERCENT", "0 to 100"),
    _setting("volume", "PERCENT", "0 to 100"),
    ("mute", "[on|off|auto]", "silence the track", _mute),
    ("status", "", "show the game, settings and faults", _status),
    ("check", "", "look for the track, and count free memory", _check),
    ("tone", "", "test the speaker", _tone),
    ("led", "NUMBER|off [CHANNEL]", "light one LED of the strip", _led),
    ("snapshot", "", "give commands that bring back this moment", _snapshot),
    ("restore", "PLACE PART", "one of those", _restore),
    ("watch", "", "send data for a viewer, for 10 s", _watch),
    ("hold", "", "pause until the viewer has gone", _hold),
    ("text", "", "draw the board in text again", Session.leave),
    ("help", "", "show this list", lambda session: help_text(session.commands())),
)
