"""What is on show. Light is a pure function of this, and the link carries it to viewers."""

from hexlife.life.board import empty_board, format_board
from hexlife.life.seeding import scramble
from hexlife.life.shape import Shape
from hexlife.settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hexlife.light.story import Story

LIVING = "living"
ENDING = "ending"


class Scene:
    """`previous` is fading into `board`, or the ending plays: `age` of `span` ms have passed."""

    def __init__(self, shape: Shape) -> None:
        self.shape = shape
        self.beat = 0  # counts scenes, so that a viewer can tell a lost one from a repeat
        self.game = 0
        self.generation = 0
        self.phase = LIVING
        self.board = empty_board(shape)
        self.previous = empty_board(shape)
        self.palette = "spectrum"
        self.hue = 0
        self.brightness = 0
        # The link carries these two in the status.
        self.full_brightness = 0  # before any dimming
        self.is_gentle = False  # the wall is dimmed
        self.age = 0
        self.span = 1
        self.story: Story | None = None

    def encode(self) -> str:
        return "%d %d %d %s %s %s %s %d %d %d %d%s" % (
            self.beat,
            self.game,
            self.generation,
            self.phase,
            format_board(self.board, self.shape),
            format_board(self.previous, self.shape),
            self.palette,
            self.hue,
            self.brightness,
            self.age,
            self.span,
            self.story.encode() if self.story else "",
        )


def settling_ms(span: int) -> int:
    """How long the last generation has to finish its fade, before an ending's effect begins."""
    return min(500, span // 8)


def opening_scene(settings: Settings, seed: int) -> Scene:
    """Empty, in the colours of the first game after power-up."""
    scene = Scene(Shape(settings.shape, settings.wrap))
    scene.palette, scene.brightness = settings.palette, settings.brightness
    scene.hue = scramble(seed) % 360
    return scene
