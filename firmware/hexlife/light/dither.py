"""Two more bits for the paints that are fading. Loaded only where the LEDs can dither."""

from hexlife.light.paints import ALIVE, BORN, DEAD, DYING, RINGS
from hexlife.light.renderer import Renderer
from hexlife.light.strip import Frame, Strip
from hexlife.runtime import const
from hexlife.scene import ENDING, Scene, settling_ms
from hexlife.settings import Settings

REFRESHES = 4  # in the pattern, so a step has this many parts
# What is moving: a fade, which may be a game's last or mark a lap of its loop, or the ending.
_IS_LIVING = const(1)
_IS_LAST = const(2)
_IS_SWELLING = const(4)
_IS_ENDING = const(8)


class DitheredFrame(Frame):
    """Its colours are in quarters of a step, rounded down.

    A paint is dithered where `fading[paint]` is set. Any other is to be rounded to a whole step, so
    that its cells hold still.
    """

    def __init__(self, strip: Strip) -> None:
        plain = strip.frame
        self.paints, self.colours = plain.paints, plain.colours
        self.revision, self.uses = plain.revision, strip.uses
        self.fading = bytearray(len(plain.colours))


class DitheredRenderer(Renderer):
    def __init__(self, strip: Strip, settings: Settings) -> None:
        super().__init__(strip, settings)
        strip.frame = self._frame = DitheredFrame(strip)
        self._moment = self._revision = -1  # what the fading paints were last marked for
        strip.parts_of_step, strip.rounding = REFRESHES, 0
        strip.rounding_allowance *= 2  # a refresh can round up by nearly a whole step

    def draw(self, scene: Scene) -> Frame:
        frame = super().draw(scene)
        moment = _IS_LAST if scene.phase == ENDING else 0
        if scene.age < scene.span:
            moment |= _IS_ENDING if moment and scene.age >= settling_ms(scene.span) else _IS_LIVING
        if moment == _IS_LIVING and scene.story and scene.story.is_lap:
            moment |= _IS_SWELLING
        if moment != self._moment or self.paints.revision != self._revision:
            self._mark_fading(moment)
        return frame

    def _mark_fading(self, moment: int) -> None:
        self._moment, self._revision = moment, self.paints.revision
        fading = self._frame.fading
        is_ending, is_living = bool(moment & _IS_ENDING), bool(moment & _IS_LIVING)
        for shade in range(RINGS):
            fading[DEAD + shade] = is_ending
            fading[BORN + shade] = fading[DYING + shade] = is_living
            fading[ALIVE + shade] = bool(moment & (_IS_ENDING | _IS_SWELLING)) or (
                is_living and self.is_by_age and self._changes_tint(shade, bool(moment & _IS_LAST))
            )

    def _changes_tint(self, shade: int, is_last: bool) -> bool:
        """A survivor takes the tint of the next age, and in the last fade that of the first."""
        tints = self.paints.tints
        if shade < RINGS - 1 and tints[shade] != tints[shade + 1]:
            return True
        return is_last and tints[shade] != tints[0]
