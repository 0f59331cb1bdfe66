"""The Audio Adaptor: its SGTL5000 codec behind the I2S speaker, and its card."""

from time import sleep_ms

from machine import I2C, I2S, SPI, Pin

from hexlife.drivers.mpy_speaker import I2sSpeaker
from hexlife.drivers.mpy_system import pin_id
from hexlife.errors import PartError
from hexlife.parts import Parts
from hexlife.runtime import const
from hexlife.sound.tracks import Wav

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hexlife.drivers.mpy_card import Card

_ADDRESS = const(0x0A)
_ID = const(0x0000)
_CLOCK = const(0x0004)
_ANALOG_CONTROL = const(0x0024)
_ANALOG_POWER = const(0x0030)
_CLOCK_FOR_RATE = {32000: 0x0000, 44100: 0x0004, 48000: 0x0008}  # master clock at 256 x rate
_ALL_MUTED = const(0x0137)
_ALL_LIVE = const(0x0026)
_ALL_POWERED = const(0x40FF)

_POWER_UP = (
    (_ANALOG_POWER, 0x4060),  # the digital supply is external
    (0x0026, 0x006C),  # run the charge pump from VDDIO
    (0x0028, 0x01F2),  # analog ground at 1.575 V
    (0x002C, 0x0F22),  # line-out reference at 1.65 V
    (0x003C, 0x4446),  # guard the headphones against shorts
    (_ANALOG_CONTROL, _ALL_MUTED),
    (_ANALOG_POWER, _ALL_POWERED),
    (0x0002, 0x0073),  # power the digital blocks
)
_SETTLING_MS = const(400)
_OPEN_PATH = (
    (0x002E, 0x1D1D),  # line out at about 1.3 V peak to peak
    (0x0006, 0x0130),  # 16-bit I2S slave; MicroPython sends 32 clocks a frame, not 64
    (0x000A, 0x0010),  # I2S feeds the DAC
    (0x000E, 0x0000),  # unmute the DAC
    (0x0010, 0x3C3C),  # DAC at 0 dB: volume is applied to the samples
    (0x0022, 0x3030),  # headphones at -12 dB
    (_ANALOG_CONTROL, _ALL_LIVE),
)


class CodecSpeaker(I2sSpeaker):
    def __init__(self, open_i2s: "Callable[[int, int, int], I2S]", parts: Parts, i2c: I2C) -> None:
        super().__init__(open_i2s, parts)
        self._i2c = i2c
        self._rate = 0

    def prepare(self, wav: Wav) -> None:
        super().prepare(wav)  # first: without I2S's master clock the codec ignores I2C
        try:
            if self._rate != wav.rate or self._register(_ANALOG_CONTROL) != _ALL_LIVE:
                self._power_up(wav.rate)
        except OSError:
            self._rate = 0
            raise PartError("no_codec", "the audio adaptor's codec does not answer")

    def close(self) -> None:
        try:
            if self._rate:
                self._set_register(_ANALOG_CONTROL, _ALL_MUTED)  # while it still has a clock
        except OSError:
            pass  # then it is not making a sound either
        self._rate = 0
        super().close()

    def _power_up(self, rate: int) -> None:
        sleep_ms(5)
        if self._register(_ID) >> 8 != 0xA0:
            raise OSError
        for register, value in _POWER_UP:
            self._set_register(register, value)
        sleep_ms(_SETTLING_MS)
        self._set_register(_CLOCK, _CLOCK_FOR_RATE[rate])
        for register, value in _OPEN_PATH:
            self._set_register(register, value)
        self._rate = rate

    def _register(self, register: int) -> int:
        return int.from_bytes(self._i2c.readfrom_mem(_ADDRESS, register, 2, addrsize=16), "big")

    def _set_register(self, register: int, value: int) -> None:
        self._i2c.writeto_mem(_ADDRESS, register, value.to_bytes(2, "big"), addrsize=16)


def open_speaker(parts: Parts) -> CodecSpeaker:
    roles = ("i2s_clock", "i2s_select", "i2s_data", "i2s_master_clock")
    clock, select, data, master_clock = (Pin(pin_id(parts, role)) for role in roles)

    def open_i2s(rate: int, channels: int, queue_bytes: int) -> I2S:
        return I2S(  # type: ignore[call-arg]  # the stub lacks mck, which the port takes
            1,
            sck=clock,
            ws=select,
            sd=data,
            mck=master_clock,
            mode=I2S.TX,
            bits=16,
            format=channels,
            rate=rate,
            ibuf=queue_bytes,
        )

    return CodecSpeaker(open_i2s, parts, I2C(0))


def open_card(parts: Parts) -> "Card":
    from hexlife.drivers.mpy_card import Card

    # The adaptor's slot is on SPI. machine.SDCard is the Teensy's own SDIO pads, not this.
    return Card(SPI(0), Pin(pin_id(parts, "sd_select"), Pin.OUT, value=1))
