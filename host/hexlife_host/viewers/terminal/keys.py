"""The keys, the commands that they stand for, and the page that lists them."""

from typing import Any, ClassVar

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Static

from hexlife import Shape
from hexlife.life.seeding import symmetries_of
from hexlife.wall.commands import help_text
from hexlife_host.viewers.shared.palettes import palette_names
from hexlife_host.viewers.shared.remote import SPEED_STEPS, fresh_seed
from hexlife_host.viewers.terminal.theme import ACCENT, MUTED

# Priority lets the prompt open before the next key is read, however fast that follows.
KEYS: list[BindingType] = [
    Binding("space", "adjust('paused', 1)", "play/pause"),
    Binding("full_stop,right", "send('step')", show=False),
    Binding("plus,equals_sign,up", "adjust('speed', 1)", "speed", key_display="+ -"),
    Binding("minus,down", "adjust('speed', -1)", show=False),
    Binding("r", "send('randomize')", "random"),
    Binding("c", "send('clear')", show=False),
    Binding("k", "send('skip')", "skip"),
    Binding("e", "send('end')", "end"),
    Binding("p", "adjust('palette', 1)", show=False),
    Binding("P", "adjust('palette', -1)", show=False),
    Binding("y", "adjust('symmetry', 1)", show=False),
    Binding("Y", "adjust('symmetry', -1)", show=False),
    Binding("b", "adjust('brightness', -1)", show=False),
    Binding("B", "adjust('brightness', 1)", show=False),
    Binding("v", "adjust('volume', -1)", show=False),
    Binding("V", "adjust('volume', 1)", show=False),
    Binding("m", "adjust('mute', 1)", show=False),
    Binding("0", "adjust('on', 1)", show=False),
    Binding("R", "send('replay')", show=False),
    Binding("A", "send('auto')", show=False),
    Binding("u", "undo", show=False),
    Binding("U", "redo", show=False),
    Binding("s", "save", show=False),
    Binding("a", "add", show=False),
    Binding("colon,slash", "prompt", "type", priority=True),
    Binding("question_mark,h,f1", "help", "help"),
    Binding("q", "quit", "quit"),
    Binding("ctrl+c", "quit", show=False, priority=True),
]
_SWITCHES = {"paused": ("pause", "play"), "on": ("on", "off"), "mute": ("mute on", "mute off")}
_LEGEND = [
    ("space", "play or pause", "p P", "next or previous palette"),
    (".", "step", "b B", "dimmer or brighter"),
    ("- +", "slower or faster", "v V", "quieter or louder"),
    ("r", "new random game", "m", "mute"),
    ("y Y", "next or previous symmetry", "a", "add this game to the programme"),
    ("c", "clear", "s", "save what was chosen"),
    ("k", "skip to near the ending", ":", "type a command"),
    ("e", "end now", "0", "switch the wall off or on"),
    ("R", "replay this game", "A", "back to the programme"),
    ("u U", "undo or redo", "q", "quit"),
]


def help_page() -> Group:
    keys = Table.grid(padding=(0, 2))
    for style in (ACCENT, "", ACCENT, ""):
        keys.add_column(style=style, no_wrap=bool(style))
    for row in _LEGEND:
        keys.add_row(*row)
    commands = Text(help_text())
    commands.highlight_regex(r"(?m)^\w+", ACCENT)
    mouse = "Click or drag to draw. Start on a live cell, or use the right button,\nto erase."
    heading = Text(
        "Commands, after a colon. Here, load also takes a pattern's name or file.", MUTED
    )
    return Group(keys, Text(f"\n{mouse}\n"), heading, commands)


class Page(ModalScreen[None]):
    """The help, or an answer of several lines."""

    AUTO_FOCUS = "VerticalScroll"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,enter,space,q,h,question_mark,f1", "dismiss")
    ]

    def __init__(self, content: RenderableType) -> None:
        super().__init__()
        self._content = content

    def compose(self) -> ComposeResult:
        with VerticalScroll() as box:
            box.border_subtitle = "↑ ↓ scroll, esc closes"
            yield Static(self._content)


def commands_to_adjust(key: str, direction: int, status: dict[str, Any]) -> list[str]:
    """They move one of the status's values a step up (1) or down (-1)."""
    now = status["chosen"].get(key, status[key])
    if key in _SWITCHES:
        return [_SWITCHES[key][now]]
    if key == "palette":
        return [f"palette {_beside(now, palette_names(status['palettes']), direction)}"]
    if key == "symmetry":  # it shows only in a new game
        name = _beside(now, symmetries_of(Shape(status["shape"], status["wrap"])), direction)
        return [f"symmetry {name}", f"randomize {fresh_seed()} {name}"]
    if key == "speed":
        beyond = [speed for speed in SPEED_STEPS[::direction] if (speed - now) * direction > 0]
        return [f"speed {speed}" for speed in beyond[:1]]
    return [f"{key} {max(0, min(100, now + 10 * direction))}"]


def _beside(name: str, names: list[str], direction: int) -> str:
    return names[(names.index(name) + direction) % len(names) if name in names else 0]
