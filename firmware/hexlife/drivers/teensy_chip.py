"""A Teensy's WS2812s, for which its MicroPython has no module, and its watchdog."""

from time import sleep_ms, ticks_diff, ticks_ms, ticks_us

import machine
import micropython
from machine import UART, Pin, bitstream

from hexlife.drivers.mpy_system import LedWords, pin_id
from hexlife.light.strip import MOST_LEDS, Frame
from hexlife.parts import Parts
from hexlife.runtime import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hexlife.runtime import ptr8, ptr32

_LATCH_US = const(320)  # newer WS2812Bs need 280
_BAUD = const(4_000_000)  # the UART's 40 MHz clock divides to this exactly
_CHARACTERS_A_BYTE = const(4)
_NANOSECONDS = (400, 850, 800, 450)  # high and low for a 0, then for a 1
# These take 120 us. If the audio's interrupt waits 167 us at 48 kHz, the DMA moves on and clears
# the flag that tells MicroPython which half of its buffer to fill.
_BURST_BYTES = const(12)

_TIMEOUT_MS = const(8000)
_GRACE_MS = const(60_000)

_NVIC_PRIORITIES = const(0xE000E400)  # a byte for each interrupt
_SYSTICK_PRIORITY = const(0xE000ED23)
_DMA_INTERRUPTS, _USB_INTERRUPT = range(16), 113
_BELOW_THE_LEDS = const(0x20)


class UartLeds:
    """An inverted UART rests low, and each of its characters is two whole WS2812 bits.

    The timing inside a character is the hardware's. An interrupt can only delay the next
    character, which stretches a low time.
    """

    def __init__(self, uart_id: int, channels: int) -> None:
        self._per_led = channels * _CHARACTERS_A_BYTE
        # With room for a whole frame, write() copies it and returns.
        self._uart = UART(
            uart_id, baudrate=_BAUD, invert=UART.INV_TX, txbuf=MOST_LEDS * self._per_led
        )
        self._leds = LedWords()
        self._characters = bytearray()
        self._sent_at = ticks_us()
        self._busy_us = 0

    def load(self, frame: Frame) -> None:
        self._leds.load(frame)
        count = len(frame.paints)
        if len(self._characters) != count * self._per_led:
            self._characters = bytearray(count * self._per_led)
        _to_characters(self._leds.words, self._characters, count, self._per_led)

    def send(self) -> None:
        _wait(self._sent_at, self._busy_us)
        self._uart.write(self._characters)
        # A character takes 2.5 us; allow 3, for the delays.
        self._sent_at, self._busy_us = ticks_us(), 3 * len(self._characters) + _LATCH_US


class BitstreamLeds:
    """Works on any pin, with interrupts held off.

    Sound cannot wait for a whole strip, so beside a speaker the frame goes in bursts. The pauses
    between those are long enough to latch older LEDs.
    """

    def __init__(self, pin: Pin, channels: int, in_bursts: bool) -> None:
        self._pin = pin
        self._channels = channels
        self._in_bursts = in_bursts
        self._bytes = bytearray()
        self._bursts: list[memoryview] = []
        self._sent_at = ticks_us()

    def load(self, frame: Frame) -> None:
        if len(self._bytes) != self._channels * len(frame.paints):
            self._make_room(self._channels * len(frame.paints))
        index = 0
        for paint in frame.paints:
            for byte in frame.colours[paint]:
                self._bytes[index] = byte
                index += 1

    def send(self) -> None:
        _wait(self._sent_at, _LATCH_US)
        pin, timing, send = self._pin, _NANOSECONDS, bitstream  # locals keep the pauses short
        for burst in self._bursts:
            send(pin, 0, timing, burst)
        self._sent_at = ticks_us()

    def _make_room(self, count: int) -> None:
        self._bytes = bytearray(count)
        view, step = memoryview(self._bytes), _BURST_BYTES if self._in_bursts else count
        self._bursts = [view[start : start + step] for start in range(0, count, step)]


def open_leds(parts: Parts) -> "UartLeds | BitstreamLeds":
    put_leds_first()
    channels = len(parts.settings.colour_order)
    if parts.settings.led_driver == "uart":
        return UartLeds(parts.facts["uarts"][str(parts.pins["leds"])], channels)
    pin = Pin(pin_id(parts, "leds"), Pin.OUT, value=0)
    return BitstreamLeds(pin, channels, in_bursts="i2s_data" in parts.pins)


def _wait(since: int, microseconds: int) -> None:
    while 0 <= ticks_diff(ticks_us(), since) < microseconds:
        pass


@micropython.viper
def _to_characters(words: ptr32, characters: ptr8, count: int, per_led: int) -> object:
    # Slots are 250 ns. The start bit and data bit 4 open each pulse, and for a 1 the next two
    # slots stay high as well. Data bits go lowest first, and a 0 is high on the wire.
    index = 0
    for led in range(count):
        for place in range(per_led):
            pair = words[led] >> (30 - 2 * place)
            characters[index] = 0xEF ^ (((pair >> 1) & 1) * 0x03) ^ ((pair & 1) * 0x60)
            index += 1
    return None  # viper refuses `-> None`


def put_leds_first() -> None:
    """MicroPython leaves the UARTs, the audio's DMA, USB and SysTick at priority 0, the highest.

    There none can interrupt another, `bitstream` cannot hold them off, and the audio's takes 10 us.
    """
    for interrupt in _DMA_INTERRUPTS:
        machine.mem8[_NVIC_PRIORITIES + interrupt] = _BELOW_THE_LEDS
    machine.mem8[_NVIC_PRIORITIES + _USB_INTERRUPT] = _BELOW_THE_LEDS
    machine.mem8[_SYSTICK_PRIORITY] = _BELOW_THE_LEDS


class Watchdog:
    """Nothing but a restart can stop it."""

    def __init__(self) -> None:
        cause = machine.reset_cause()
        self.has_fired = cause == machine.WDT_RESET
        # After stop() has restarted the Teensy, whoever pressed Ctrl-C gets time to do it again.
        self._grace_ms = 0 if cause in (machine.PWRON_RESET, machine.WDT_RESET) else _GRACE_MS
        self._started = ticks_ms()
        self._timer: machine.WDT | None = None

    def feed(self) -> None:
        if self._timer:
            self._timer.feed()
        elif ticks_diff(ticks_ms(), self._started) >= self._grace_ms:
            self._timer = machine.WDT(timeout=_TIMEOUT_MS)

    def stop(self) -> None:
        if self._timer:
            try:
                print("Restarting without the watchdog. Reconnect, and press Ctrl-C again.")
                sleep_ms(100)
            finally:
                machine.reset()


def open_watchdog(parts: Parts) -> Watchdog:
    return Watchdog()
