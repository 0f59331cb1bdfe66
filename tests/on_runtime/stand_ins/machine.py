"""MicroPython's `machine`, as the rp2 and mimxrt ports have it."""

import io

from stand_ins import bench, rp2, sgtl5000
from stand_ins.card import Card

PWRON_RESET, WDT_RESET, SOFT_RESET = 1, 3, 5
_card = Card()


def _pin_names():
    if not bench.is_teensy():
        return list(range(30))
    return ["D%d" % number for number in range(34 if "4.0" in bench.board_name else 55)]


class Pin:
    IN, OUT, PULL_UP = 0, 1, 1

    def __init__(self, name, mode=None, pull=None, value=None):
        if name not in _pin_names():
            raise ValueError("invalid pin")
        self.name, self._mode, self._pull = name, mode, pull
        self.number = _pin_names().index(name)
        if self.number not in bench.pins_in_use:
            bench.pins_in_use.append(self.number)
        if value is not None:
            self(value)

    def __call__(self, level):
        bench.require(self._mode == Pin.OUT, "only an output can be driven")
        bench.drive(self.number, level)

    def value(self):
        bench.require(self._pull == Pin.PULL_UP, "an input without a pull-up floats")
        return int(not (bench.state["button"] and self.number == bench.wiring["button"]))


class ADC:
    def __init__(self, pin):
        if pin.number not in (range(14, 28) if bench.is_teensy() else range(26, 30)):
            raise ValueError("Pin doesn't have ADC capabilities")
        self._pin = pin

    def read_u16(self):
        return bench.read_light(self._pin.number)


class SPI:
    def __init__(self, bus, **pins):
        if bench.is_teensy() and pins:
            raise TypeError("extra keyword arguments given")
        for role, place in (("miso", 0), ("sck", 2), ("mosi", 3)) if pins else ():
            if pins[role].name % 4 != place or pins[role].name // 8 % 2 != bus:
                raise ValueError("bad %s pin" % role)
        if pins:
            self._pins = [pins[role].number for role in ("sck", "mosi", "miso")]
        else:
            self._pins = [13, 11, 12] if bench.is_teensy() and bus == 0 else []
        self._hertz = 1_000_000

    def init(self, *, baudrate):
        self._hertz = baudrate

    def _exchange(self, sent, received):
        selected = bench.is_card_selected(self._pins)
        for index, byte in enumerate(sent):
            received[index] = _card.exchange(byte, selected, self._hertz)
        bench.spend(20 + len(sent) * 8_000_000 // self._hertz)
        return received

    def write(self, data):
        self._exchange(data, bytearray(len(data)))

    def readinto(self, buffer, fill=0):
        self._exchange(bytes([fill]) * len(buffer), buffer)


class I2S(io.IOBase):
    TX, MONO, STEREO = 1, 0, 1
    running = None

    def __init__(self, bus, *, sck, ws, sd, mode, bits, format, rate, ibuf, **more):
        if bench.is_teensy():
            if (bus, sck.name, ws.name, sd.name) != (1, "D21", "D20", "D7"):
                raise ValueError("invalid pin")
            if rate not in (8000, 11025, 12000, 16000, 22050, 24000, 32000, 44100, 48000):
                raise ValueError("invalid rate")
        elif more:
            raise TypeError("extra keyword arguments given")
        elif ws.name != sck.name + 1:
            raise ValueError("invalid ws (must be sck+1)")
        elif not rp2.has_machine_for_i2s():
            raise ValueError("no free state machines")
        if bench.state.get("i2s_fault"):
            raise MemoryError if bench.state["i2s_fault"] == "memory" else ValueError("no free DMA")
        bench.require(mode == I2S.TX and bits == 16, "I2S sends 16 bits")
        self.has_master_clock = "mck" in more and more["mck"].name == "D23"
        self._rate, self._pins = rate, [sck.number, ws.number, sd.number]
        self._bytes_a_second = rate * (2 if format == I2S.MONO else 4)
        self._room, self._queue, self._streaming = ibuf - 1, bytearray(), False
        self._started, self._blocks = bench.now(), 0
        bench.record["i2s"].append([rate, 1 + format])
        I2S.running = self

    def drain(self):
        """Whole blocks go out on time. One that is not all there goes out as silence."""
        due = (bench.now() - self._started) * self._bytes_a_second // 128_000_000 - self._blocks
        self._blocks += due
        full = min(due, len(self._queue) // 128)
        if bench.on_virtual_time:
            heard = full if full and self._is_heard() else 0
            bench.audio.extend(self._queue[: 128 * heard] + bytes(128 * (due - heard)))
        self._queue = self._queue[128 * full :]

    def _is_heard(self):
        if self._pins != bench.wiring["i2s"] or not bench.is_powered():
            return False
        if not bench.is_teensy():
            return True
        # For 16 bits the port sends 32 clocks a frame, with a master clock of 256 times the rate.
        bench.record["heard"] = sgtl5000.outputs(self._rate, 16, 32, 256 * self.has_master_clock)
        return bench.state["codec"] and bool(bench.record["heard"])

    def ioctl(self, request, flags):
        self._streaming = self._streaming or request == 3
        return flags if request == 3 else -22

    def write(self, data, start, count):
        bench.require(I2S.running is self, "no write after deinit")
        bench.require(self._streaming, "write() blocks until I2S has been polled")
        self.drain()
        count = min(count, self._room - len(self._queue))
        self._queue.extend(data[start : start + count])
        return count

    def deinit(self):
        self.drain()
        I2S.running = None


class I2C:
    """With the SGTL5000 on it."""

    def __init__(self, bus):
        self._bus = bus

    def _reach(self, address, addrsize):
        if not bench.state["codec"]:
            sgtl5000.lose_power()
        clocked = I2S.running and I2S.running.has_master_clock
        if (self._bus, address, addrsize) != (0, 0x0A, 16) or not (
            clocked and bench.state["codec"]
        ):
            raise OSError(19)

    def readfrom_mem(self, address, register, count, *, addrsize=8):
        self._reach(address, addrsize)
        return sgtl5000.read(register).to_bytes(count, "big")

    def writeto_mem(self, address, register, data, *, addrsize=8):
        self._reach(address, addrsize)
        I2S.running.drain()
        sgtl5000.write(register, int.from_bytes(data, "big"))


class UART:
    INV_TX = 1

    def __init__(self, number, *, baudrate, invert=0, txbuf=256):
        if not 1 <= number <= 7 or txbuf > 32766:
            raise ValueError("invalid UART")
        bench.record["uart"] = {"number": number, "baudrate": baudrate, "inverted": bool(invert)}
        bench.record["led_pin"] = (1, 8, 14, 17, 20, 24, 29)[number - 1]
        self._baudrate, self._room, self._idle_at = baudrate, txbuf, -1000

    def write(self, data):
        bench.require(len(data) <= self._room, "a write beyond txbuf blocks")
        bench.require(bench.now() >= self._idle_at + 280, "WS2812s latch after 280 us")
        bench.require(not mem8.urgent_interrupts(), "interrupts as urgent as the UART's pause it")
        self._idle_at = bench.now() + len(data) * 10_000_000 // self._baudrate
        bench.note_frame(data.hex())


class _Priorities:
    """The Teensy's interrupts, through `mem8`. MicroPython leaves them at 0, the most urgent."""

    _NVIC, _SYSTICK = 0xE000E400, 0xE000ED23
    _DMA, _USB = _NVIC, _NVIC + 113

    def __init__(self):
        self._priorities = {}

    def __setitem__(self, address, value):
        is_priority = self._NVIC <= address < self._NVIC + 160 or address == self._SYSTICK
        bench.require(
            bench.is_teensy() and is_priority, "an address that is no interrupt's priority"
        )
        self._priorities[address] = value & 0xF0

    def urgent_interrupts(self):
        busy = [self._SYSTICK, self._USB] + ([self._DMA] if I2S.running else [])
        return [address for address in busy if not self._priorities.get(address)]


mem8 = _Priorities()


class _Bitstream:
    """It holds off every interrupt but the most urgent. Calls in quick succession make a frame."""

    def __init__(self):
        self._bytes, self._ended_at = b"", -1000

    def __call__(self, pin, encoding, timing, data):
        bench.require(pin._mode == Pin.OUT and encoding == 0, "bitstream needs an output")
        bench.require(not mem8.urgent_interrupts(), "the most urgent interrupts stretch its bits")
        bench.require(not I2S.running or 10 * len(data) < 160, "I2S cannot wait for 160 us")
        bench.record["bitstream"] = [pin.name, timing]
        bench.record["led_pin"] = pin.number
        if self._bytes and bench.now() >= self._ended_at + 280:  # so the last frame was whole
            frame, self._bytes = self._bytes, b""
            bench.note_frame(bench.words_of(frame))
        self._bytes += bytes(data)
        bench.microseconds += 10 * len(data)  # not spend(): no event comes in meanwhile
        self._ended_at = bench.now()


bitstream = _Bitstream()


class WDT:
    def __init__(self, *, timeout):
        if bench.chip == "rp2040" and timeout > 8388:
            raise ValueError("timeout exceeds 8388")
        self._timeout, self._fed = 1000 * timeout, bench.now()
        bench.record["watchdog"].append(["armed", self._fed / 1000])

    def feed(self):
        bench.require(bench.now() - self._fed < self._timeout, "the watchdog would have fired")
        self._fed = bench.now()


class _Registers:
    def _watchdog_offset(self, address):
        offset = address - {"rp2040": 0x40058000, "rp2350": 0x400D8000}[bench.chip]
        bench.require(0 <= offset < 0x4000, "an address outside the watchdog")
        return offset

    def __getitem__(self, address):
        if address == 0x50110000:  # USB's ADDR_ENDP
            return 0 if bench.state["usb"] == "charger" else 1
        if address == 0x50100090:  # EP2_IN_BUFFER_CONTROL
            return bench.state.get("usb_packet", 0)
        return bench.state.get("scratch4", 0) if self._watchdog_offset(address) == 0x1C else 0

    def __setitem__(self, address, value):
        if (self._watchdog_offset(address), value) == (0x3000, 1 << 30):
            bench.record["watchdog"].append(["stopped", bench.now() / 1000])


mem32 = _Registers()


def reset_cause():
    return bench.state.get("reset_cause", PWRON_RESET)


def reset():
    bench.require(
        sgtl5000.is_muted() or not bench.state["codec"], "a live codec pops when its clock stops"
    )
    bench.record["watchdog"].append(["reset", bench.now() / 1000])
    raise SystemExit
