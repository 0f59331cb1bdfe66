"""CircuitPython's built-in modules that Blinka lacks, refusing what the real ones refuse."""

from pathlib import Path
from types import SimpleNamespace

from stand_ins import bench, blinka
from stand_ins.circuitpython_audio import I2SOut, Mixer, WaveFile
from stand_ins.circuitpython_card import SPI, SDCard, VfsFat

_TRANSMIT_BYTES = 256


class Console:
    timeout, write_timeout = 1, None

    def __init__(self):
        self.received, self.sent = bytearray(), bytearray()
        self._taken = 0

    @property
    def connected(self):
        return bench.state["usb"] == "open"

    def receive(self, data):
        if self.connected:
            self.received.extend(data)

    @property
    def in_waiting(self):
        return len(self.received)

    @property
    def out_waiting(self):
        if self.connected and bench.state["reading"]:
            self._taken = len(self.sent)
        return len(self.sent) - self._taken

    def readinto(self, buffer):
        bench.require(self.timeout == 0, "a read would wait")
        buffer[0] = self.received.pop(0)
        return 1

    def write(self, data):
        bench.require(self.write_timeout == 0, "a write would wait for ever")
        taken = data[: _TRANSMIT_BYTES - self.out_waiting]
        self.sent.extend(taken)
        return len(taken)


class Watchdog:
    def __init__(self):
        self.timeout, self._mode, self._fed = 0, None, 0

    @property
    def mode(self):
        return self._mode

    @mode.setter
    def mode(self, mode):
        if mode and not 0 < self.timeout <= 8:
            raise ValueError("timeout must be <= 8")
        self._mode, self._fed = mode, bench.now()
        bench.record["watchdog"].append(["armed" if mode else "stopped", self._fed / 1000])

    def feed(self):
        bench.require(bench.now() - self._fed < self.timeout * 1e6, "the watchdog would fire")
        self._fed = bench.now()


class Nvm:
    """One sector, kept in a file beside the drive."""

    def __init__(self, path=Path("../nvm")):
        self._path = path
        self._bytes = bytearray(path.read_bytes() if path.exists() else b"\xff" * 4096)
        self.erases = 0

    def __getitem__(self, place):
        return self._bytes[place]

    def __setitem__(self, place, data):
        if len(data) != len(self._bytes[place]):
            raise ValueError("Slice and value different lengths.")
        self.erases += set(self._bytes[place]) != {0xFF}
        self._bytes[place] = data
        self._path.write_bytes(self._bytes)
        bench.record["flash_writes"].append(bench.microseconds / 1000)


class AnalogIn:
    def __init__(self, pin):
        if pin.id not in (range(14, 28) if bench.is_teensy() else range(26, 30)):
            raise ValueError("Invalid pin")
        blinka.claim(pin)
        self._pin = pin

    @property
    def value(self):
        return bench.read_light(self._pin.id)

    def deinit(self):
        blinka.release(self._pin)


def modules(console):
    ticks = bench.Time().ticks_ms
    everywhere = {
        "supervisor": SimpleNamespace(
            ticks_ms=lambda: ticks() % (1 << 29),
            runtime=SimpleNamespace(
                run_reason=bench.state.get("run_reason", "startup"),
                usb_connected=bench.state["usb"] != "charger",
            ),
            RunReason=SimpleNamespace(STARTUP="startup"),
        ),
        "analogio": SimpleNamespace(AnalogIn=AnalogIn),
        "usb_cdc": SimpleNamespace(console=console, Serial=Console),
        "time": SimpleNamespace(sleep=lambda seconds: bench.spend(round(seconds * 1e6))),
    }
    if bench.is_teensy():
        return everywhere
    return everywhere | {
        "audiobusio": SimpleNamespace(I2SOut=I2SOut),
        "audiocore": SimpleNamespace(WaveFile=WaveFile),
        "audiomixer": SimpleNamespace(Mixer=Mixer),
        "busio": SimpleNamespace(SPI=SPI),
        "sdcardio": SimpleNamespace(SDCard=SDCard),
        "storage": SimpleNamespace(VfsFat=VfsFat),
        "watchdog": SimpleNamespace(WatchDogMode=SimpleNamespace(RESET="reset")),
    }
