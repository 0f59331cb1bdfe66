"""MicroPython's `rp2`, after rp2_pio.c and rp2_dma.c. support/ws2812.py runs what is recorded here.

bench.state["machines_taken"] lists the state machines that C code holds, such as a wireless chip's.
"""

from stand_ins import bench

_OPERANDS = ("pins", "x", "y", "null", "isr", "osr")
_CONDITIONS = {"x_dec": "x--", "y_dec": "y--", "not_x": "!x", "not_y": "!y"}
_INSTRUCTIONS = ("out", "mov", "set", "nop", "jmp")
_LATCH_US = 280
_TIMED_LATCH_US = 320  # the most that is allowed to a program which times the latch itself
_QUEUED_WORDS = 5  # in a state machine's FIFO and its shift register
_READ_ADDRESS_TRIGGER = 15  # AL3_READ_ADDR_TRIG, among a channel's sixteen registers
_CONTROL = {  # each field's default, and its width in bits
    "enable": (1, 1),
    "size": (2, 2),
    "inc_read": (1, 1),
    "inc_write": (1, 1),
    "ring_size": (0, 4),
    "ring_sel": (0, 1),
    "chain_to": (0, 4),
    "treq_sel": (63, 6),
}
_claimed = set()
_channels = {}  # that are open, by number
_buffers = []  # (address, buffer) for each whose address the program has read
bench.record["dma_channels"] = 0


class PIO:
    OUT_LOW, OUT_HIGH, SHIFT_LEFT, SHIFT_RIGHT = 2, 3, 0, 1


class _Listing:
    """A program as pioasm's text."""

    def __init__(self):
        self.lines = []

    def instruction(self, name):
        def add(*operands):
            self.lines.append(name + " " + ", ".join(map(str, operands)))
            return self

        return add

    def label(self, name):
        self.lines.append(name + ":")

    def delay(self, cycles):
        if cycles > 31:
            raise ValueError("delay too large")
        self.lines[-1] += " [%d]" % cycles


def asm_pio(*, out_init=None, out_shiftdir=PIO.SHIFT_LEFT, autopull=False, pull_thresh=32):
    def assemble(function):
        listing, names = _Listing(), function.__globals__
        modules_own = dict(names)
        names.clear()  # a program sees the assembler's names, and no others
        names.update({name: name for name in _OPERANDS})
        names.update({name: listing.instruction(name) for name in _INSTRUCTIONS})
        names.update(_CONDITIONS)
        names["label"] = listing.label
        names["invert"] = lambda operand: "~" + operand
        try:
            function()
        finally:
            names.clear()
            names.update(modules_own)
        return {
            "text": "\n".join(listing.lines),
            "out_init": out_init,
            "shifts_right": out_shiftdir == PIO.SHIFT_RIGHT,
            "autopull": autopull,
            "pull_threshold": pull_thresh,
        }

    return assemble


def _is_taken(number):
    return number in bench.state.get("machines_taken", ())


def has_machine_for_i2s():
    return any(number not in _claimed and not _is_taken(number) for number in range(8))


class StateMachine:
    def __init__(self, number, program=None, *, freq=-1, out_base=None, pull_thresh=None):
        if not 0 <= number < (8 if bench.chip == "rp2040" else 12):
            raise ValueError("invalid StateMachine")
        if _is_taken(number):
            raise ValueError("StateMachine claimed by external resource")
        _claimed.add(number)
        bench.record["machines"] = sorted(_claimed)
        self.request = (0, 1, 2, 3, 8, 9, 10, 11, 16, 17, 18, 19)[number]  # the SDK's dreq.h
        self.is_active, self.idle_at, self._queued = False, -1000, []
        if program:
            self.bits = pull_thresh or program["pull_threshold"]
            # Such a program is told how many bits follow, less one, and then times the latch.
            self._is_counted = program["text"].startswith("out y, 32")
            bench.record["pio_pin"] = bench.record["led_pin"] = out_base.name
            bench.record["pio"] = dict(program, hertz=freq, pull_threshold=self.bits)

    def active(self, on):
        bench.require(on or bench.now() >= self.idle_at, "stopping PIO would cut a frame short")
        self.is_active = bool(on)

    def put(self, word):
        self._queued.append(word)

    def take(self, words, time):
        """Returns the LEDs' words, and when DMA will have handed over the last."""
        words, self._queued = self._queued + words, []
        if any(words[self._is_counted :]):  # the last frame of all is dark, and shows nothing
            bench.record["pio"]["last_fed"] = words
        if self._is_counted:
            bench.require(words[0] + 1 == self.bits * (len(words) - 1), "the count must be right")
            words, time = words[1:], max(time, self.idle_at + _TIMED_LATCH_US)
        bench.require(time >= self.idle_at + _LATCH_US, "WS2812s latch after 280 us")
        bench.require(self.bits == 8 * bench.state["channels"], "each word must fill one LED")
        word_us = self.bits * 5 // 4
        self.idle_at = time + len(words) * word_us
        leds = [word >> (32 - self.bits) for word in words]
        return leds, max(time, self.idle_at - _QUEUED_WORDS * word_us)


def _address_of(buffer):
    """Only words are aligned: nothing promises more."""
    for address, known in _buffers:
        if known is buffer:
            return address
    _buffers.append((0x20000004 + 0x10000 * len(_buffers), buffer))
    return _buffers[-1][0]


def _words_at(source, count):
    start = 0
    if isinstance(source, int):
        address, buffer = _buffers[(source - 0x20000000) >> 16]
        source, start = buffer, (source - address) // 4
    bench.require(0 <= start <= len(source) - count, "DMA must stay inside its buffer")
    return list(source[start : start + count])


class _Registers:
    def __init__(self, channel, first=0):
        self.channel, self.first = channel, first

    def __getitem__(self, part):
        return _Registers(self.channel, self.first + part.start)


def _catch_up():
    """On real time this waits until DMA is next touched, so refreshes cost a live board nothing."""
    for channel in _channels.values():
        while channel.done_at is not None and channel.done_at <= bench.now():
            channel.finish()


class DMA:
    def __init__(self):
        free = [n for n in range(12 if bench.chip == "rp2040" else 16) if n not in _channels]
        if not free:
            raise OSError(16)
        self.channel, self.registers = free[0], _Registers(self)
        self._read = self._write = self._ctrl = self._sending = self.done_at = None
        _channels[self.channel] = self
        bench.record["dma_channels"] = len(_channels)

    @property
    def read(self):
        return self._read if isinstance(self._read, int) else _address_of(self._read)

    @read.setter
    def read(self, source):
        self._require_idle()
        self._read = source

    def pack_ctrl(self, *, default=None, **fields):
        for name, value in fields.items():
            if name not in _CONTROL:
                raise TypeError
            if int(value) >> _CONTROL[name][1]:
                raise ValueError("bad field value")
        usual = {name: _CONTROL[name][0] for name in _CONTROL}
        return dict(default or dict(usual, chain_to=self.channel), **fields)

    def config(self, *, write, count, ctrl, read=None, trigger=False):
        self._require_idle()
        self._write, self._count, self._ctrl = write, count, ctrl
        if read is not None:
            self._read = read
        if ctrl["chain_to"] != self.channel:
            bench.on_time = _catch_up
        if trigger:
            self._start(bench.now())

    def close(self):
        if _channels.get(self.channel) is self:
            self._require_idle()
            del _channels[self.channel]
            bench.record["dma_channels"] = len(_channels)

    def finish(self):
        time, self.done_at = self.done_at, None
        if self._ctrl["chain_to"] != self.channel:
            is_intact = _words_at(self._read, self._count) == self._sending
            bench.require(is_intact, "a buffer must not change while DMA reads it")
            _channels[self._ctrl["chain_to"]]._start(time)

    def _require_idle(self):
        if _channels.get(self.channel) is not self:
            raise ValueError("channel closed")
        _catch_up()
        for channel in _channels.values():
            if channel.done_at is not None and self.channel in (
                channel.channel,
                channel._ctrl["chain_to"],
            ):
                bench.require(False, "a running chain must not be changed or aborted")

    def _start(self, time):
        ctrl = self._ctrl
        bench.require(ctrl["enable"] and ctrl["size"] == 2, "DMA must move whole words")
        bench.require(ctrl["inc_read"] and not ctrl["inc_write"], "DMA must fill one register")
        if isinstance(self._write, _Registers):
            self._restart(self._write.channel, time)
            return
        machine = self._write
        bench.require(ctrl["treq_sel"] == machine.request, "DMA must be paced by its machine")
        bench.require(machine.is_active and not ctrl["ring_size"], "DMA must reach the LEDs")
        self._sending = _words_at(self._read, self._count)
        leds, self.done_at = machine.take(self._sending, time)
        bench.note_frame(leds)

    def _restart(self, other, time):
        ctrl, at = self._ctrl, self.read
        is_trigger = (self._write.first, self._count) == (_READ_ADDRESS_TRIGGER, 1)
        bench.require(is_trigger and ctrl["treq_sel"] == 63, "DMA must restart the other at once")
        (address,) = _words_at(at, 1)
        wraps = ctrl["ring_size"] and not ctrl["ring_sel"]
        moving = (1 << ctrl["ring_size"]) - 1 if wraps else -1  # only these bits of the address
        self._read = (at & ~moving) | ((at + 4) & moving)
        other._read = address
        if address:  # 0 is a null trigger, which starts nothing
            other._start(time)
