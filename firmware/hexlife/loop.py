"""The main loop: one frame after another, with the time between them put to use."""

from hexlife.button import Button
from hexlife.commands import Commands
from hexlife.devices import Devices
from hexlife.ledmap import led_map
from hexlife.light import Light, channel_budget
from hexlife.link import Link
from hexlife.settings import Settings
from hexlife.show import Show
from hexlife.soundtrack import Soundtrack

_TICKS = (1 << 29) - 1  # CircuitPython's ticks wrap here, and MicroPython's at twice this
_MOST_SCENES = 32  # in one frame
_COLLECT_MS = 4000
_COLLECT_LINES = 12


class Sculpture:
    def __init__(
        self, devices: Devices, settings: Settings, seed: int, board: bytearray | None = None
    ) -> None:
        self.devices = devices
        self.sound = Soundtrack(devices, settings)
        self.show = Show(settings, self.sound, seed, board)
        shape = self.show.game.shape
        leds = led_map(shape, settings)
        budget = channel_budget(settings.current_limit_ma, max(leds) + 1)
        self.light = Light(shape, leds, settings.colour_order, settings.gamma, budget)
        self._commands = Commands(devices, self.show, self.sound, self.light)
        self.link = Link(devices.port, self.show, self._commands)
        self._button = Button(self.show, self.sound)
        self._since_collect = self._drawn_at = self._slot_at = 0

    def run(self) -> None:
        self.wake()
        while True:
            self.frame()
            self.rest()

    def wake(self) -> None:
        """Light the wall first: a card or a codec can take a second to answer."""
        scene = self.show.scene
        scene.age = scene.span // 4
        self.light.draw(scene)
        self.devices.leds.show(self.light.frame)
        self.sound.check()
        self.link.listen()
        self.link.report()
        self.devices.system.collect()
        self._drawn_at = self._slot_at = self.devices.system.ticks() & _TICKS

    def frame(self) -> None:
        devices, show, link = self.devices, self.show, self.link
        elapsed = self._since(self._drawn_at)
        self._drawn_at = _later(self._drawn_at, elapsed)
        link.pass_time(elapsed)
        show.pass_time(elapsed)
        # Each scene is reported before the next replaces it. The last waits until it is lit.
        for _ in range(_MOST_SCENES):
            if not show.is_due():
                break
            link.report()
            link.outbox.flush()
            show.advance()
            if self._since(self._drawn_at) >= devices.frame_ms:
                break
        self.light.draw(show.scene)
        devices.leds.show(self._commands.probe.frame(elapsed) or self.light.frame)

        if devices.watchdog:
            devices.watchdog.feed()
        if devices.button_is_down:
            self._button.watch(devices.button_is_down(), elapsed)
        # A collection takes about a frame, so it gets one to itself, straight after the lights.
        self._since_collect += elapsed
        if self._since_collect >= _COLLECT_MS or link.lines >= _COLLECT_LINES:
            self._since_collect = link.lines = 0
            devices.system.collect()
            return
        self.sound.feed()
        link.report()
        link.listen()

    def rest(self) -> None:
        """Until the next frame is due: send, look ahead, or sleep."""
        frame_ms = self.devices.frame_ms
        self.link.outbox.flush()
        self.show.look_ahead()
        while self._since(self._slot_at) < frame_ms - 1:
            if not (self.link.outbox.flush() or self.show.look_ahead()):
                break
        late = self._since(self._slot_at) - frame_ms
        while late < 0:
            self.devices.system.sleep(-late)
            late = self._since(self._slot_at) - frame_ms
        # A frame or two of lateness is made up; more than that is let go.
        self._slot_at = _later(self._slot_at, frame_ms + (late if late > 2 * frame_ms else 0))

    def _since(self, ticks: int) -> int:
        return (self.devices.system.ticks() - ticks) & _TICKS


def _later(ticks: int, milliseconds: int) -> int:
    return (ticks + milliseconds) & _TICKS
