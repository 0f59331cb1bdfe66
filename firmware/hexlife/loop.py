"""The main loop: one frame after another, with the time between them given to tasks."""

from hexlife import ticks
from hexlife.controls import Controls
from hexlife.devices import Devices
from hexlife.home.dimmer import Dimmer
from hexlife.life.shape import Shape
from hexlife.light.flash_guard import FlashGuard
from hexlife.light.renderer import renderer_for
from hexlife.link.connection import Link
from hexlife.show.state_machine import Show
from hexlife.sound.soundtrack import Soundtrack
from hexlife.tasks import LookAhead, Pace, Task

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hexlife.light.single_led import SingleLed
    from hexlife.light.strip import Frame

_MOST_SCENES = 32  # in one frame
_MOST_PUT_OFF = 4  # frames; a collection and a read from the card can make three busy ones
_LATCH_MS = 2  # after a long strip's last byte
_COLLECT_MS = 4000
_COLLECT_GARBAGE = 12


class Sculpture:
    def __init__(
        self,
        devices: Devices,
        controls: Controls,
        seed: int,
        board: bytearray | None = None,
        looks_ahead: bool = True,
    ) -> None:
        self.devices = devices
        self.controls = controls
        self.sound = Soundtrack(devices, controls)
        shape = Shape(controls.shape, controls.wrap)
        self.renderer = devices.renderer or renderer_for(shape, controls)
        devices.renderer = None  # after a crash, start afresh
        ages = shape.cells if self.renderer.is_by_age else 0
        if ages or controls.drift_minutes or controls.hint_seconds or controls.show_loop:
            from hexlife.show.story_show import StoryShow

            self.show: Show = StoryShow(controls, self.sound, seed, board, ages)
        else:
            self.show = Show(controls, self.sound, seed, board)
        self.strip = strip = self.renderer.strip
        self.dither = devices.dithered_leds if controls.dither else None
        if self.dither:
            from hexlife.light.dither import DitheredRenderer

            self.renderer = DitheredRenderer(strip, controls)
        self._flash_guard = FlashGuard(strip)
        self.single_led: SingleLed | None = None
        self.pace = Pace()
        self.link = Link(self)
        self.free_bytes: int | None = None  # when last counted
        strip_ms = strip.length * strip.channels * devices.byte_us // 1000 + _LATCH_MS
        self.frame_ms = max(devices.frame_ms, strip_ms)

        self._tasks: list[Task] = [self.link, self.pace]  # earlier ones get the first turn
        self._tasks += _night_tasks(devices, controls)
        if devices.charger_ma:
            from hexlife.light.usb_supply import UsbSupply

            self._tasks.append(UsbSupply(devices, controls, strip))
        if devices.button_is_down:
            from hexlife.home.button import Button

            self._tasks.append(Button(devices.button_is_down, self))
        self.dimmer = Dimmer(controls, self.show.scene, self.sound)
        self._tasks.append(self.dimmer)
        if devices.record_store:
            from hexlife.home.keeper import Keeper

            self._tasks.append(Keeper(controls.home, devices.record_store, self.sound))
        if looks_ahead:
            self._tasks.append(LookAhead(self.show, devices.system))

        self._drawn_at = self._slot_at = self._put_off = 0
        self._since_collect = self._garbage = self._followed = 0

    def run(self) -> None:
        self.wake()
        while True:
            self.frame()
            self.rest()

    def wake(self) -> None:
        """Light the wall first: a card or a codec can take a second to answer."""
        devices, scene = self.devices, self.show.scene
        scene.age = scene.span
        if devices.settings_fault:  # safe settings may not reach all the LEDs that are lit
            self.test_light().darken_any_strip()
        self._draw(0)
        frame = self._frame_to_send(0)
        if frame:
            devices.leds.load(frame)
            devices.leds.send()
        if devices.watchdog:
            devices.watchdog.feed()
        self.sound.check()
        self.link.greet()
        devices.system.collect()
        self._drawn_at = self._slot_at = devices.system.ticks()
        if devices.lit_at is not None:
            self.show.count_as_shown(self._since(devices.lit_at))
            devices.lit_at = None

    def frame(self) -> None:
        """Show the frame that is ready, then draw the next: slow work cannot make light late."""
        devices, leds = self.devices, self.devices.leds
        elapsed = self._since(self._drawn_at)
        self._drawn_at = ticks.after(self._drawn_at, elapsed)
        self._since_collect += elapsed
        frame = self._frame_to_send(elapsed)
        if frame:
            leds.load(frame)
            if self._should_collect():
                self._send_and_collect()
                leds.load(frame)
            leds.send()
        elif self._should_collect():
            self._collect()

        if devices.watchdog:
            devices.watchdog.feed()
        for task in self._tasks:
            task.each_frame(elapsed)
        self.follow_controls()
        self._advance(elapsed)
        self._draw(elapsed)
        self.sound.feed()

    def rest(self) -> None:
        """Until the next frame is due: serve the tasks, or sleep."""
        frame_ms = self.frame_ms
        # A turn can be slow, so after a busy frame it waits, but never for long.
        self._put_off += 1
        busy_ms = self._since(self._drawn_at)
        patience = _MOST_PUT_OFF if busy_ms < 2 * frame_ms else 2 * _MOST_PUT_OFF
        if busy_ms < frame_ms * 3 // 4 or self._put_off > patience:
            self._put_off = 0
            for task in self._tasks:
                if task.take_turn():
                    break
        while self._since(self._slot_at) < frame_ms - 1:
            for task in self._tasks:
                if task.use_spare_time():
                    break
            else:
                break
        late = self._since(self._slot_at) - frame_ms
        while late < 0:
            self.devices.system.sleep(-late)
            late = self._since(self._slot_at) - frame_ms
        # A few frames of lateness are made up, and more is let go. A long strip can be sent no
        # sooner, so trying would only spend the tasks' time in waiting for it.
        forgiven = late if late > 3 * frame_ms or frame_ms > self.devices.frame_ms else 0
        self._slot_at = ticks.after(self._slot_at, frame_ms + forgiven)

    def follow_controls(self) -> None:
        if self._followed != self.controls.revision:
            self.show.follow_controls()
            self.sound.follow_controls()
            for task in self._tasks:
                task.follow_controls()
            self._followed = self.controls.revision

    def note_garbage(self, lines: int = 1) -> None:
        """A task has allocated about as much as it takes to send this many."""
        self._garbage += lines

    def is_frame_overdue(self) -> bool:
        return self._since(self._drawn_at) >= self.frame_ms

    def test_light(self) -> "SingleLed":
        if self.single_led is None:
            from hexlife.light.single_led import SingleLed

            self.single_led = SingleLed(self.strip)
        return self.single_led

    def _draw(self, elapsed: int) -> None:
        self.renderer.draw(self.show.scene)
        if self.single_led and self.single_led.is_on():  # so the game's return counts as a rise
            self.strip.dim(0)
        self._flash_guard.steady(elapsed)

    def _frame_to_send(self, elapsed: int) -> "Frame | None":
        frame, power = self.strip.frame, self.devices.power
        if self.single_led:
            if not self.dimmer.is_lit():
                self.single_led.off()
            frame = self.single_led.frame(elapsed) or frame
        return power.frame_to_send(frame, self.dimmer.is_lit(), elapsed) if power else frame

    def _advance(self, elapsed: int) -> None:
        self.show.pass_time(elapsed)
        for _ in range(_MOST_SCENES):
            if not self.show.is_due():
                return
            for task in self._tasks:
                task.before_next_scene()
            self.show.advance()
            if self.is_frame_overdue():
                return

    def _should_collect(self) -> bool:
        """A collection can take more than a frame, so it waits a while for a still picture."""
        scene = self.show.scene
        patience = 1 if scene.age >= scene.span else 2
        return (
            self._since_collect >= patience * _COLLECT_MS
            or self._garbage >= patience * _COLLECT_GARBAGE
        )

    def _send_and_collect(self) -> None:
        """The frame to follow is drawn beforehand, so that nothing else lengthens the gap."""
        scene = self.show.scene
        scene.age += self.frame_ms
        self._draw(0)
        scene.age -= self.frame_ms
        self.devices.leds.send()
        self._collect()

    def _collect(self) -> None:
        self.devices.system.collect()
        self._since_collect = self._garbage = 0

    def _since(self, earlier: int) -> int:
        return ticks.between(earlier, self.devices.system.ticks())


def _night_tasks(devices: Devices, controls: Controls) -> list[Task]:
    """The home keeps them, so that they go on counting after a crash."""
    home = controls.home
    if controls.has_timer() and not home.timer:
        from hexlife.home.timer import Timer

        home.timer = Timer(home, controls.awake_hours, devices.system.ticks)
    if devices.read_light and not home.room:
        from hexlife.home.room import Room

        home.room = Room(home, controls, devices.read_light)
    return [task for task in (home.timer, home.room) if task]
