"""A week in a home: week.py AWAKE_HOURS HAS_SENSOR SEED. Prints how often each thing happened.

The record goes through the board's own driver onto littlefs. Every frame is held to house_rules.py.
Frames are a second apart while nothing is happening.
"""

import gc
import io
import json
import random
import struct
import sys

import vfs
from house_rules import DAY, DAYLIGHT, HOUR, STEPS, Rules
from stand_ins import machine
from stand_ins.flash import BLOCK_BYTES, BLOCKS, Flash, PowerCut

from hexlife.devices import Devices
from hexlife.settings import Settings
from hexlife.start import assemble
from hexlife.wall.stored import recalled

sys.modules["machine"] = machine
from hexlife.drivers.mpy_system import FileMemory  # noqa: E402

AWAKE_HOURS, HAS_SENSOR, SEED = map(int, sys.argv[1:])
VALUES = {"shape": "hex:2", "rule": "B3/S23", "speed": 0.02, "awake_hours": AWAKE_HOURS}
VALUES.update({"pin_light_sensor": 26} if HAS_SENSOR else {})
LITTLEFS = {"progsize": 256}  # as on a Pico
TRACK_SECONDS = 10
HEADER = b"RIFF\0\0\0\0WAVEfmt " + struct.pack("<IHHIIHH", 16, 1, 1, 8000, 16000, 2, 16)
TRACK = HEADER + b"data" + struct.pack("<I", 16000 * TRACK_SECONDS) + bytes(16000 * TRACK_SECONDS)
GESTURES = {"short": (150,), "long": (1000,), "double": (150, 150, 150)}  # ms down, up and down
QUICK_MS = 25


class Parts:
    """Every device at once."""

    name = "flash"

    def __init__(self):
        self.now = self._track_ends = self.gain = 0
        self.is_lit = self.is_down = False
        self.typed = []

    def ticks(self):
        return self.now % (1 << 29)

    def load(self, frame):
        self.is_lit = any(any(frame.colours[paint]) for paint in frame.paints)

    def read(self):
        return self.typed.pop(0) if self.typed else -1

    def write(self, data, start):
        return len(data) - start

    def open(self, name):
        return io.BytesIO(TRACK)

    def names(self, folder):
        raise OSError(2)

    def play(self, file, wav):
        self._track_ends = self.now + wav.milliseconds

    def feed(self):
        return self.now < self._track_ends

    def stop(self):
        self._track_ends = 0

    def set_gain(self, gain):
        self.gain = gain

    def ignore(self, *_):
        pass

    collect = free_bytes = send = forget = prepare = close = sleep = ignore


class Week:
    def __init__(self):
        self.rules = Rules(AWAKE_HOURS, HAS_SENSOR)
        self.memory = bytearray(b"\xff" * BLOCK_BYTES * BLOCKS)
        vfs.VfsLfs2.mkfs(Flash(self.memory, lambda kind: None), **LITTLEFS)
        self.ms, self.room, self.passing = 0, DAYLIGHT, None
        self.still = 0  # frames for which live cells have been fully faded in
        self.power_up(False)

    def power_up(self, in_a_write):
        self.parts = parts = Parts()
        self.flash = Flash(self.memory, self.note_flash)
        vfs.mount(vfs.VfsLfs2(self.flash, **LITTLEFS), "/flash")
        devices = Devices("week", QUICK_MS, parts, parts, parts)
        devices.speaker, devices.stores = parts, [parts]
        devices.button_is_down = lambda: parts.is_down
        devices.read_light = self.sensed if HAS_SENSOR else None
        devices.memory = FileMemory("/flash", True)
        state = recalled(Settings(VALUES, 1), devices.memory)
        step = STEPS.index(state.brightness)
        assert not state.notes, state.notes
        choices = state.on, step, state.mute, state.is_dark
        self.rules.power_up(choices, in_a_write)
        self.loop = assemble(devices, state, random.getrandbits(30), looks_ahead=False)
        self.wall = self.loop.wall
        self.loop.wake()
        self.recorded = state.recorded
        self.judge("living")

    def cut_power(self, in_a_write=False):
        vfs.umount("/flash")
        self.rules.count("power cuts")
        self.ms += 1000 * random.choice((1, 5, 60, 1200))
        self.rules.now = self.ms / 1000
        self.power_up(in_a_write)

    def sensed(self):
        own_glow = 15 * self.parts.is_lit
        return ((self.room if self.passing is None else self.passing) + own_glow) * 65

    def note_flash(self, kind):
        assert not self.parts.feed(), "a write to flash during a track"
        self.rules.count(kind)

    def frame(self, milliseconds, is_judged=True):
        self.ms += milliseconds
        self.parts.now += milliseconds
        self.rules.now, phase = self.ms / 1000, self.wall.show.scene.phase
        self.loop.frame()
        self.loop.tasks[0].take_turn()
        if is_judged:
            self.judge(phase)

    def judge(self, last_phase):
        parts, rules, scene = self.parts, self.rules, self.wall.show.scene
        state = self.wall.state
        rules.follow(state.is_dark, parts.feed())
        has_just_ended = scene.phase == "ending" and last_phase == "living"
        rules.check(scene.brightness, parts.is_lit, parts.feed() and parts.gain, has_just_ended)
        if scene.brightness and scene.phase == "living" and scene.age >= scene.span:
            self.still = self.still + 1 if any(scene.board) else 0
            assert parts.is_lit or self.still < 3, "a wall that is on shows no light"
        else:
            self.still = 0
        if state.recorded != self.recorded:
            self.recorded = state.recorded
            rules.count("writes")

    def live_until(self, seconds):
        while self.rules.now < seconds:
            try:
                self.frame(QUICK_MS if self.rules.is_settling() else 1000)
            except PowerCut:
                self.cut_power(in_a_write=True)

    def press(self, name):
        """The rules learn of it when it is over."""
        self.rules.is_room_hushed = self.wall.state.hushed_by() == "dark_room"
        for number, milliseconds in enumerate(GESTURES[name]):
            self.parts.is_down = number % 2 == 0
            for _ in range(milliseconds // QUICK_MS):
                self.frame(QUICK_MS, is_judged=False)
        self.parts.is_down = False
        self.frame(2 * QUICK_MS, is_judged=False)
        self.rules.gesture(name)
        for _ in range(1000 // QUICK_MS):  # until the next press would begin another run
            self.frame(QUICK_MS, is_judged=False)

    def do(self, what, value):
        if what == "room":
            self.room = value
            self.rules.light_room(value)
        elif what == "passing":
            self.passing = value
            self.live_until(self.rules.now + 8)
            self.passing = None
        elif what == "cut":
            self.cut_power()
        else:
            self.choose(value)

    def choose(self, name):
        self.flash.cut_in = None
        if name in GESTURES:
            self.press(name)
        else:
            self.parts.typed += list(name.encode() + b"\r")
            self.frame(QUICK_MS, is_judged=False)
            self.rules.switch(name == "on")
        luck = random.randrange(8)
        if luck < 3:
            self.flash.cut_in = random.randrange(3)
        self.live_until(self.rules.now + (6 * random.random() if luck == 3 else 1))
        if luck == 3:
            self.cut_power()


def events_of(day):
    """The week starts at noon. On two evenings nobody touches the wall."""

    def between(first_hour, last_hour):
        return day * DAY + random.uniform(first_hour - 12, last_hour - 12) * HOUR

    events = [(between(17, 19), "room", 200), (between(22, 24), "room", 0)]
    events += [(between(30, 32), "room", DAYLIGHT)]
    events += [(between(12, 16), "passing", 0), (between(26, 29), "passing", DAYLIGHT)]
    events += [(between(12, 36), "cut", None) for _ in range(day % 3)]
    if day not in (3, 6):
        names = ["short"] * 5 + ["long"] * 2 + ["double", "on", "off"]
        events += [(between(18, 24), "choose", random.choice(names)) for _ in range(30)]
        events += [(between(24, 25), "choose", "on"), (between(25, 28), "choose", "double")]
    return sorted(events)


random.seed(SEED)
week = Week()
for day in range(7):
    for seconds, what, value in events_of(day):
        week.live_until(seconds)
        week.do(what, value)
week.live_until(7 * DAY)
gc.collect()  # the files that power cuts left open complain as they go
print(json.dumps(week.rules.seen))
