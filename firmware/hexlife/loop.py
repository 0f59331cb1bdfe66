"""The main loop: one frame after another, with the time between them given to tasks."""

from hexlife.runtime import const, ticks_after
from hexlife.tasks import Task
from hexlife.wall.wall import Wall

_MOST_SCENES = const(32)  # in one frame
_MOST_PUT_OFF = const(4)  # frames; a collection and a read from the card can make three busy ones
_MOST_OWED = const(9)  # frames; the start of an ending can cost eight
_COLLECT_MS = const(4000)
_COLLECT_LINES = const(12)


class Loop:
    def __init__(self, wall: Wall, tasks: list[Task]) -> None:
        """Earlier tasks get the first turn."""
        self.wall, self.tasks = wall, tasks
        self._devices, self._pace = wall.devices, wall.pace
        # Even a call that does nothing takes a board time.
        self._each_frame = [t for t in tasks if type(t).each_frame is not Task.each_frame]
        self._turns = [t for t in tasks if type(t).take_turn is not Task.take_turn]
        self._spare = [t for t in tasks if type(t).use_spare_time is not Task.use_spare_time]
        self._slot_at = self._put_off = self._since_collect = 0

    def run(self) -> None:
        self.wake()
        while True:
            self.frame()
            self.rest()

    def wake(self) -> None:
        """Light the wall first: a card or a codec can take a second to answer."""
        wall, devices = self.wall, self._devices
        scene = wall.show.scene
        scene.age = scene.span
        wall.lights.draw(scene, 0)
        if frame := wall.lights.frame_to_send(wall.dimmer.is_lit(), 0):
            devices.leds.load(frame)
            devices.leds.send()
        if devices.watchdog:
            devices.watchdog.feed()
        wall.sound.check()
        for task in self.tasks:
            task.start()
        devices.system.collect()
        self._pace.drawn_at = self._slot_at = devices.system.ticks()
        if devices.lit_at is not None:
            wall.show.count_as_shown(self._pace.since(devices.lit_at))
            devices.lit_at = None

    def frame(self) -> None:
        """Show the frame that is ready, then draw the next: slow work cannot make light late."""
        wall, devices = self.wall, self._devices
        elapsed = self._pace.begin_frame()
        self._since_collect += elapsed
        if frame := wall.lights.frame_to_send(wall.dimmer.is_lit(), elapsed):
            devices.leds.load(frame)
            if self._should_collect():
                self._send_and_collect()
                devices.leds.load(frame)
            devices.leds.send()
        elif self._should_collect():
            self._collect()

        if devices.watchdog:
            devices.watchdog.feed()
        for task in self._each_frame:
            task.each_frame(elapsed)
        wall.follow_state()
        self._advance(elapsed)
        wall.lights.draw(wall.show.scene, elapsed)
        wall.sound.feed()

    def rest(self) -> None:
        """Until the next frame is due: serve the tasks, or sleep."""
        pace = self._pace
        frame_ms = pace.frame_ms
        # A turn can be slow, so after a busy frame it waits, but never for long.
        self._put_off += 1
        busy_ms = pace.since(pace.drawn_at)
        patience = _MOST_PUT_OFF if busy_ms < 2 * frame_ms else 2 * _MOST_PUT_OFF
        if busy_ms < frame_ms * 3 // 4 or self._put_off > patience:
            self._put_off = 0
            for task in self._turns:
                if task.take_turn():
                    break
        while pace.since(self._slot_at) < frame_ms - 1:
            for task in self._spare:
                if task.use_spare_time():
                    break
            else:
                break
        late = pace.since(self._slot_at) - frame_ms
        while late < 0:
            self._devices.system.sleep(-late)
            late = pace.since(self._slot_at) - frame_ms
        # A few frames of lateness are made up, and more is let go. A long strip can be sent no
        # sooner, so trying would only spend the tasks' time in waiting for it.
        forgiven = late if late > _MOST_OWED * frame_ms or frame_ms > self._devices.frame_ms else 0
        self._slot_at = ticks_after(self._slot_at, frame_ms + forgiven)

    def _advance(self, elapsed: int) -> None:
        show = self.wall.show
        show.pass_time(elapsed)
        for _ in range(_MOST_SCENES):
            if not show.is_due():
                return
            for task in self.tasks:
                task.before_next_scene()
            show.advance()
            if self._pace.is_overdue():
                return

    def _should_collect(self) -> bool:
        """A collection can take more than a frame, so it waits a while for a still picture."""
        scene = self.wall.show.scene
        patience = 1 if scene.age >= scene.span else 2
        return (
            self._since_collect >= patience * _COLLECT_MS
            or self._pace.lines_of_garbage >= patience * _COLLECT_LINES
        )

    def _send_and_collect(self) -> None:
        """The frame to follow is drawn beforehand, so that nothing else lengthens the gap."""
        scene = self.wall.show.scene
        scene.age += self._pace.frame_ms
        self.wall.lights.draw(scene, 0)
        scene.age -= self._pace.frame_ms
        self._devices.leds.send()
        self._collect()

    def _collect(self) -> None:
        self._devices.system.collect()
        self._since_collect = self._pace.lines_of_garbage = 0
