"""A year on the wall with random faults: soak.py FRAMES SEED. Prints what it measured."""

import gc
import io
import json
import random
import struct
import sys

from hexlife.devices import Devices
from hexlife.protocol import seal
from hexlife.settings import Settings
from hexlife.start import assemble
from hexlife.wall.stored import recalled

FRAMES, SEED = int(sys.argv[1]), int(sys.argv[2])
YEAR_MS = 366 * 24 * 3600 * 1000
LIMIT_MA = 900
SLICE = 250  # frames between faults
STRIDE_MS = 2 * (YEAR_MS * SLICE // FRAMES) * 105 // 100
COMMANDS = (  # noqa: SIM905
    "watch,watch,watch,watch,text,status,help,play,play,play,pause,step,end,end,skip,clear,set 30,"
    "randomize,randomize 19444 0.5,randomize any 1,load 1f42264bf8f7830d,rule b23/s23,rule b2/s34,"
    "speed 1,speed 5,speed 30,brightness 100,brightness 100,brightness 3,palette candle,"
    "palette spectrum,mute,volume 9,check,tone,led 112,led off,led off,dance,speed x,off,on,on,on,"
    "mute off,auto,save,add,replay,snapshot,restore 1/2 AAAA,game_minutes auto"
).split(",")
FAULTS = ("unread", "no card", "bad track", "no codec", "flash full", "button", "taps", "", "", "")
HEADER = b"RIFF\0\0\0\0WAVEfmt " + struct.pack("<IHHIIHH", 16, 1, 1, 8000, 16000, 2, 16)
TRACK = HEADER + b"data" + struct.pack("<I", 32000) + bytes(32000)


class Parts:
    """Every device at once, each able to fail."""

    name = "card"

    def __init__(self):
        self.now = self.elapsed = self.lap = 0
        self.period = 1 << 29
        self.wraps = {29: 0, 30: 0}
        self.fault, self.incoming, self.at = "", b"", 0
        self.shown = self.brightest = self.unfed = 0
        self.light, self.tap_frames = 65535, 1

    def ticks(self):
        self.sleep(1)
        return self.now

    def sleep(self, milliseconds):
        self.lap += milliseconds
        if self.now >= self.period - milliseconds:
            self.now -= self.period - milliseconds
            self.wraps[29 if self.period == 1 << 29 else 30] += 1
            self.period ^= 3 << 29
        else:
            self.now += milliseconds

    def collect(self):
        pass

    def free_bytes(self):
        return None

    def load(self, frame):
        sums = [sum(colour) for colour in frame.colours]
        total = sum([sums[paint] for paint in frame.paints])
        self.brightest = max(self.brightest, len(frame.paints) * 255 + 20 * total)

    def send(self):
        self.shown += 1

    def read(self):
        self.at += 1
        return self.incoming[self.at - 1] if self.at <= len(self.incoming) else -1

    def write(self, data, start):
        return 0 if self.fault == "unread" else len(data) - start

    def open(self, name):
        if self.fault == "no card":
            raise OSError("not found")
        return io.BytesIO(TRACK[: random.getrandbits(6)] if self.fault == "bad track" else TRACK)

    def names(self, folder):
        raise OSError(2)

    def prepare(self, wav):
        if self.fault == "no codec":
            raise OSError("does not answer")

    def play(self, file, wav):
        self.unfed = 300

    def feed(self):
        if self.fault == "no card":
            raise OSError(5)
        self.unfed -= 1
        return self.unfed > 0

    def set_gain(self, gain):
        pass

    forget = stop = close = collect


class Record:
    upsets_speaker = True

    def read(self, name):
        return []

    def write(self, name, data):
        if parts.fault == "flash full":
            raise OSError(28)
        states["record written"] += 1


def is_button_down():
    if parts.fault == "taps":
        return parts.shown // parts.tap_frames % 2 == 0
    return parts.fault == "button"


def choose_trouble():
    parts.fault = random.choice(FAULTS)
    parts.tap_frames = random.randint(1, 60)
    parts.light = random.choice((0, 9000, 65535))
    command = random.choice(COMMANDS)
    parts.at, parts.incoming = (
        0,
        b"\r"
        + random.choice(
            (
                command.encode() + b"\r\n",
                seal("C", command),
                seal("C", command),
                seal("C", random.choice(COMMANDS)) * 5,
                bytes([random.getrandbits(8) for _ in range(300)]),
                b"x" * 5000,
            )
        ),
    )


def stride(milliseconds, frame_ms=1 << 27):
    """In frames of their own, since a tick count cannot tell of more than one wrap."""
    for passed in range(0, milliseconds, frame_ms):
        parts.sleep(min(frame_ms, milliseconds - passed))
        loop.frame()


def nightfall():
    """A stride in the dark may be long enough to mean a broken sensor, and this is not."""
    parts.light = 65535
    stride(31_000, 1000)
    parts.light = 0
    stride(3_600_000, 300_000)


def nobody_home():
    """Outlasts `awake_hours` and any night, as the short strides of a long soak never do."""
    parts.light = 0
    stride(21 * 3_600_000, 3_600_000)


def play_slice():
    global done, still, longest_still
    choose_trouble()
    stride(random.randint(0, STRIDE_MS))
    if not random.getrandbits(3):
        nightfall()
    if not random.getrandbits(7):
        nobody_home()
    for _ in range(SLICE):
        before, beat = parts.shown, scene.beat
        loop.frame()
        loop.rest()
        assert parts.shown > before, "a frame showed nothing"
        is_held = state.paused or state.off_by()
        still = 0 if scene.beat != beat or is_held else still + 1
        longest_still = max(longest_still, still)
        parts.elapsed, parts.lap = parts.elapsed + parts.lap, 0
    done += SLICE
    states[state.off_by() or "on"] += 1
    states["sensor broken"] += "sensor_dark" in state.notes
    if done % (FRAMES // 20) < SLICE:
        heap.append(lowest.pop())
        lowest.append(1 << 29)
    if done < FRAMES or parts.elapsed < YEAR_MS:
        return True
    figures = {
        "frames": parts.shown,
        "days": parts.elapsed // 86_400_000,
        "wraps at 2^29": parts.wraps[29],
        "wraps at 2^30": parts.wraps[30],
        "games": scene.game,
        "most frames without a generation": longest_still,
        "most mA": parts.brightest // 255,
        "limit mA": LIMIT_MA,
        "states": states,
        "heap bytes": heap,
    }
    print(json.dumps(figures))
    return False


def again():
    gc.collect()  # on WebAssembly this takes effect once the call has returned
    lowest[0] = min(lowest[0], gc.mem_alloc())
    return play_slice()


random.seed(SEED)
parts = Parts()
devices = Devices("soak", 10, parts, parts, parts)
devices.speaker, devices.stores = parts, [parts]
devices.button_is_down, devices.read_light = is_button_down, lambda: parts.light
devices.memory = Record()
values = {"current_limit_ma": LIMIT_MA, "led_layout": "ancestor", "game_minutes": 1}
values.update({"awake_hours": 20, "pin_light_sensor": 26})
states = dict.fromkeys(("on", "switch", "timer", "dark_room", "sensor broken", "record written"), 0)
loop = assemble(devices, recalled(Settings(values, 1), devices.memory), SEED)
scene, state = loop.wall.show.scene, loop.wall.state
loop.wake()
for command in COMMANDS:  # some load code, which is not growth
    parts.at, parts.incoming = 0, command.encode() + b"\r"
    for _ in range(5):
        loop.frame()
        loop.rest()
done = still = longest_still = 0
heap, lowest = [], [1 << 29]
while sys.platform != "webassembly" and again():
    pass
