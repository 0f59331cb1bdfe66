"""Turning a scene into a frame: an effect mixes the paints, and the strip puts them on LEDs."""

from hexlife.life.board import Shape
from hexlife.light.mixing import BITS, ONE, ease, fraction, linear
from hexlife.light.paints import ALIVE, BORN, DEAD, DYING, PAINTS, RINGS, Paints
from hexlife.light.strip import Frame, Strip
from hexlife.scene import ENDING, FULL_DUSK, Scene, Story, settling_ms
from hexlife.settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType

    Effect = Callable[[Paints, int, int], None]

# The red, green and blue of an average LED, added together.
_WHITE = 3 * ONE
_GAME_LIGHT = ONE * 3 // 4
_DUSK_LEVEL = ONE // 3  # how bright an empty cell then looks
_BLACK = [0, 0, 0]


class Renderer:
    def __init__(self, strip: Strip, settings: Settings) -> None:
        self.strip = strip
        self.paints = Paints(settings.gamma, settings.palettes)
        living = _effect(settings.living_effect)
        self._age_step: int = getattr(living, "AGE_STEP", 0)
        self.is_by_age = self._age_step > 0
        self._recolour = getattr(living, "recolour", None)
        self._paint_living: Effect = living.paint
        self._paint_ending: Effect = _effect(settings.ending_effect).paint

    def draw(self, scene: Scene) -> Frame:
        paints, previous = self.paints, scene.previous
        story = scene.story
        fade_ms = settling_ms(scene.span) if scene.phase == ENDING else scene.span
        is_ending = scene.phase == ENDING and scene.age >= fade_ms
        by_age = self.is_by_age and not is_ending  # an ending goes by rings, from one colour
        step = self._age_step if by_age else int(not self.is_by_age)
        if paints.choose(scene.palette, scene.hue, step, is_ending) and by_age and self._recolour:
            self._recolour(paints)
        if self.is_by_age:
            self.strip.shade_by(story.ages if story and by_age else None)
        most_light = 0
        if is_ending:
            previous = scene.board
            if scene.is_dimmed:  # it soon comes down to about the light of a game
                arrived = fraction(scene.age - fade_ms, scene.span >> 4)
                most_light = _WHITE - (((_WHITE - _GAME_LIGHT) * arrived) >> BITS)
            self._paint_ending(paints, scene.age - fade_ms, scene.span - fade_ms)
        else:
            self._paint_living(paints, scene.age, fade_ms)
            if story:
                _paint_story(story, paints, scene.age, fade_ms, scene.phase == ENDING)
        return self.strip.fill(scene, previous, paints, most_light)


def renderer_for(shape: Shape, settings: Settings) -> Renderer:
    from hexlife.light.wiring import strip_for  # here, so that it can be unloaded

    return Renderer(strip_for(shape, settings), settings)


def _paint_story(story: Story, paints: Paints, age: int, span: int, is_last: bool) -> None:
    """Over the living effect. The last fade arrives at the picture that an ending opens on."""
    progress = fraction(age, span)
    settled = ease(progress, ONE) if is_last else 0
    if dusk := (story.dusk_before * (ONE - progress) + story.dusk * progress) // FULL_DUSK:
        glow = linear((dusk * _DUSK_LEVEL) >> BITS, paints.gamma)
        paints.blend(0, PAINTS, paints.death, (glow * (ONE - settled)) >> BITS)
    if story.is_lap and not is_last:
        swell = min(ease(progress, ONE // 4), ease(ONE - progress, ONE * 3 // 4))
        paints.blend(BORN, BORN + RINGS, paints.white, swell)
        paints.blend(ALIVE, ALIVE + RINGS, paints.white, swell)
    if settled and story.ages:
        paints.blend(DEAD, DEAD + RINGS, _BLACK, settled)
        paints.blend(DYING, DYING + RINGS, _BLACK, settled)
        paints.blend(BORN, BORN + RINGS, paints.tints[0], settled)
        paints.blend(ALIVE, ALIVE + RINGS, paints.tints[0], settled)


def _effect(name: str) -> "ModuleType":
    return __import__("hexlife.light.effects." + name, None, None, ["paint"])
