"""A sculpture on virtual time, with a serial terminal attached."""

import io
import json

from hexlife import Shape, parse_board
from hexlife.protocol import unseal
from hexlife.settings import Settings
from hexlife.start import assemble
from hexlife.wall.recorder import RECORD_FILE
from hexlife.wall.stored import mark_of, recalled
from hexlife_host.audio.tracks import wav_bytes
from hexlife_host.link.scenes import decode_scene
from hexlife_host.settings.adapting import on_simulated_supply
from hexlife_host.simulator.cable import Cable
from hexlife_host.simulator.clocks import VirtualTime
from hexlife_host.simulator.speaker import SilentSpeaker
from hexlife_host.simulator.virtual_target import virtual_devices

SHORT_GAME = "1f42264bf8f7830d"  # freezes, and ends at generation 26
SHORT_SEED = 19444  # ends at generation 21, with period 5


def silence(seconds):
    return wav_bytes(bytes(2 * round(8000 * seconds)), 8000, 1)


class Speaker(SilentSpeaker):
    def __init__(self):
        self.plays = 0
        self.lengths = []  # of what was played, in milliseconds
        self.playing = False
        self.gain = self._clock = self._ends_at = None

    def keep_time_by(self, clock):
        """From now on a track takes its own length, and not just one frame."""
        self._clock = clock

    def feed(self):
        if self._clock:
            self.playing = self.playing and self._clock.now < self._ends_at
        return bool(self._clock and self.playing)

    def play(self, file, wav):
        self.plays += 1
        self.lengths.append(wav.milliseconds)
        self.playing = True
        self._ends_at = self._clock and self._clock.now + wav.milliseconds

    def stop(self):
        self.playing = False

    def set_gain(self, gain):
        self.gain = gain


class Store:
    name = "flash"

    def __init__(self, track, music=None):
        """`music` is the files of the music folder, by name."""
        self.track, self.music = track, music

    def open(self, name):
        folder, _, name = name.rpartition("/")
        data = self.music.get(name) if folder else self.track
        if data is None:
            raise OSError(2)
        return io.BytesIO(data)

    def names(self, folder):
        if self.music is None:
            raise OSError(2)
        return list(self.music)

    def forget(self):
        pass


class Records:
    """A memory that never fails. `written` has every record, and `saves` every save."""

    upsets_speaker = False

    def __init__(self, *written):
        self.written, self.saves = list(written), []

    def read(self, name):
        return (self.written if name == RECORD_FILE else self.saves)[-1:]

    def write(self, name, data):
        (self.written if name == RECORD_FILE else self.saves).append(data)


class Virtual:
    """With a `pin_light_sensor`, the sensor reads `light`, from 0 to 1000."""

    def __init__(
        self,
        board=None,
        seed=1,
        track_seconds=3,
        frame_ms=10,
        clock=None,
        records=None,
        light=1000,
        button_down=False,
        has_hung=False,
        **settings,
    ):
        self.clock, self.cable, self.speaker = clock or VirtualTime(), Cable(), Speaker()
        self.devices = virtual_devices(self.cable, system=self.clock, speaker=self.speaker)
        self.button_down = button_down
        self.devices.button_is_down = lambda: self.button_down
        self.devices.stores = [Store(track_seconds and silence(track_seconds))]
        self.light, self.devices.memory = light, records
        if settings.get("pin_light_sensor"):
            self.devices.read_light = lambda: min(1000, round(self.sensed())) * 65535 // 1000
        chosen = on_simulated_supply(Settings(settings, mark_of(repr(settings))))
        self.state = recalled(chosen, records, has_hung)
        first = board and parse_board(board, Shape(chosen.shape))
        self.start(seed, first, frame_ms)

    def start(self, seed, first=None, frame_ms=10):
        self.loop = assemble(self.devices, self.state, seed, first)
        self.wall = self.loop.wall
        self.wall.pace.frame_ms = frame_ms
        self.show, self.scene = self.wall.show, self.wall.show.scene
        self.loop.wake()

    def sensed(self):
        return self.light

    def press(self, *spells, then=0.5):
        """Seconds down, up, down and so on."""
        for number, seconds in enumerate((*spells, then)):
            self.button_down = number % 2 == 0
            self.run(seconds)

    def total_light(self):
        return sum(map(sum, self.devices.leds.colours))

    def is_heard(self):
        return self.speaker.playing and self.speaker.gain > 0

    def tick(self):
        self.loop.frame()
        self.loop.rest()

    def run(self, seconds):
        end = self.clock.now + seconds * 1000
        while self.clock.now < end:
            self.tick()

    def until(self, condition, seconds=600):
        """How many seconds it took."""
        start = self.clock.now
        while not condition():
            assert self.clock.now - start < seconds * 1000
            self.tick()
        return (self.clock.now - start) / 1000

    def words(self):
        """What each LED was last sent, as one number."""
        return [int.from_bytes(colour) for colour in self.devices.leds.colours]

    def output(self):
        data, self.cable.to_viewer = bytes(self.cable.to_viewer), bytearray()
        return data

    def type(self, line):
        """What is printed in answer."""
        self.output()
        self.cable.to_firmware.extend(line if isinstance(line, bytes) else line.encode() + b"\r")
        while self.cable.to_firmware:
            self.tick()
        self.tick()
        return self.output().decode()

    def status(self):
        lines = [unseal(line.encode()) for line in self.type("watch").splitlines()]
        return [json.loads(line[1]) for line in lines if line and line[0] == "S"][-1]

    def scenes(self):
        lines = map(unseal, self.output().splitlines())
        return [decode_scene(line[1], self.scene.shape) for line in lines if line[0] == "F"]
