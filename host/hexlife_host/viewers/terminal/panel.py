"""The figures beside the board."""

from dataclasses import dataclass
from typing import Any

from rich.text import Text

from hexlife.scene import ENDING, Scene
from hexlife.wall.status_text import origin
from hexlife_host.viewers.shared.figures import lit_counts, outlook_at
from hexlife_host.viewers.shared.led_colours import Colour
from hexlife_host.viewers.shared.palettes import swatch
from hexlife_host.viewers.terminal.theme import ACCENT, MUTED, TRACK, TROUBLE

PANEL_WIDTH = 25
_BAR = 8


@dataclass(frozen=True)
class Facts:
    """Equal facts look the same, so they need not be drawn again."""

    source: str
    state: str
    outlook: str
    game: dict[str, str]
    origin: str
    palette: str
    swatch: list[Colour]
    brightness: int
    volume: int
    muted: bool
    sound: str


def gather_facts(source: str, status: dict[str, Any], scene: Scene, connected: bool) -> Facts:
    state = "ending" if scene.phase == ENDING else "paused" if status["paused"] else "playing"
    game = {
        "game": str(scene.game),
        **({"programme": _place(status)} if status["games"] else {}),
        "generation": str(scene.generation),
        "population": "{} of {}".format(*lit_counts(status, scene)),
        "period": str(status["period"] or "not yet"),
        "seed": "none" if status["seed"] is None else str(status["seed"]),
        "chance": f"{status['chance']:g}",
        "symmetry": status["symmetry"],
        "rule": status["rule"],
        "rate": f"{status['speed']:g} a second",
        "shape": status["shape"] + (", wrapped" if status["wrap"] else ""),
    }
    return Facts(
        source,
        (state if status["on"] else _off(status)) if connected else "not connected",
        outlook_at(status, scene.generation),
        game,
        origin(status),
        status["palette"],
        swatch(status["palette"], status["palettes"]),
        scene.brightness,
        status["volume"],
        status["mute"],
        status["sound"],
    )


def panel(facts: Facts) -> Text:
    when, _, where = facts.outlook.partition(", ")
    source = Text(facts.source, MUTED)
    source.truncate(PANEL_WIDTH - 1, overflow="ellipsis")
    lines = [
        Text("hexlife", "bold"),
        source,
        _state(facts),
        Text(when),
        Text(where),
        Text(),
        *(_row(name, value) for name, value in facts.game.items()),
        Text(),
        _palette(facts),
        _row("brightness", _bar(facts.brightness)),
        _row("volume", Text("muted", ACCENT) if facts.muted else _bar(facts.volume)),
        Text(facts.sound, MUTED),
    ]
    return Text("\n").join(lines)


def summary(facts: Facts) -> Text:
    """For a terminal with no room for the panel."""
    game = facts.game
    place = f" ({game['programme']})" if "programme" in game else ""
    figures = f"game {game['game']}{place}, generation {game['generation']}, "
    figures += f"{game['population']} alive, {game['rate']}" + ", muted" * facts.muted
    replay = f"{facts.origin}, {game['rule']}"
    return Text.assemble(_state(facts), f"  {figures}\n", (replay, MUTED), f"  {facts.outlook}")


def _off(status: dict[str, Any]) -> str:
    return "asleep" if status["off_by"] in ("timer", "dark_room") else "off"


def _place(status: dict[str, Any]) -> str:
    return f"{status['playing']} of {status['games']}" if status["playing"] else "resumes next"


def _palette(facts: Facts) -> Text:
    """A long name takes the swatch's room."""
    blocks = [("■", "rgb({},{},{})".format(*colour)) for colour in facts.swatch]
    row = _row("palette", Text.assemble(facts.palette, " ", *blocks))
    row.truncate(PANEL_WIDTH, overflow="crop")
    return row


def _row(name: str, value: str | Text) -> Text:
    return Text.assemble((f"{name:11}", MUTED), value)


def _state(facts: Facts) -> Text:
    colour = TROUBLE if facts.state == "not connected" else ACCENT
    return Text(facts.state, "bold " + colour)


def _bar(percent: int) -> Text:
    filled = min(_BAR, round(percent * _BAR / 100))
    return Text.assemble("━" * filled, ("━" * (_BAR - filled), TRACK), f" {percent}")
