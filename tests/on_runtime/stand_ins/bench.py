"""What the stand-ins share: the time, the state of the parts, and the record of what happened."""

import time as _time

from stand_ins.boards import BOARDS

chip, board_name, wiring = BOARDS["pico"]
on_virtual_time = False
microseconds = 0
events = []  # [seconds, name, value], soonest first
state = {
    "card": None,
    "codec": True,
    "button": False,
    "light": 0,  # at the light sensor, from 0 to 1000
    "usb": "open",
    "reading": True,
    "fault": None,
    "channels": 3,  # of each LED
}
record = {"frames": [], "violations": [], "serial": "", "codec": {}, "watchdog": [], "i2s": []}
record["power"], record["flash_writes"] = [], []
record["pins"] = pins_in_use = []
levels = {}  # of the pins that are outputs
audio = bytearray()
on_input = None
on_time = None  # for a part that works by itself as virtual time passes
_PERIOD = 1 << 30


def choose_board(mcu):
    """state["wiring"] has any wires that are not in their usual places."""
    global chip, board_name, wiring
    chip, board_name, usual = BOARDS[mcu]
    wiring = dict(usual, **state.get("wiring", {}))


def is_teensy():
    return chip == "imxrt1062"


def is_powered():
    """The LEDs and the amplifier, where a pin switches their supply."""
    return "power" not in wiring or levels.get(wiring["power"]) == 1


def drive(pin, level):
    if pin == wiring.get("power") and bool(level) != is_powered():
        record["power"].append([now() / 1000, bool(level)])
    levels[pin] = int(level)


def read_light(pin):
    require(pin == wiring.get("light_sensor"), "an analogue pin with nothing on it floats")
    return state["light"] * 65535 // 1000


def is_card_selected(spi_pins):
    return spi_pins == wiring.get("spi") and levels.get(wiring["sd_select"]) == 0


def words_of(data):
    """What each LED takes from a run of bytes."""
    step = state["channels"]
    return [int.from_bytes(data[at : at + step], "big") for at in range(0, len(data), step)]


def imported_drivers(modules):
    return sorted(name[16:] for name in modules if name.startswith("hexlife.drivers."))


def require(condition, rule):
    """For what a real part would get wrong in silence. The firmware would survive an exception."""
    if not condition and rule not in record["violations"]:
        record["violations"].append(rule)


def now():
    return microseconds if on_virtual_time else _time.ticks_us()


def spend(duration):
    global microseconds
    if not on_virtual_time:
        _time.sleep_us(duration) if duration > 500 else None
        return
    microseconds += duration
    if on_time:
        on_time()
    while events and events[0][0] * 1e6 <= microseconds:
        _, name, value = events.pop(0)
        if name == "send":
            on_input(value.encode() if isinstance(value, str) else bytes(value))
        elif name == "leap":
            microseconds += round(1_000_000 * value)
        elif name == "ctrl-c":
            record["codec_at_ctrl_c"] = dict(record["codec"])
            record["parting_frames"] = []
            raise KeyboardInterrupt
        else:
            state[name] = value


def note_frame(words):
    require(is_powered(), "data must not reach LEDs that have no power")
    if state["fault"]:
        fault, state["fault"] = state["fault"], None
        raise MemoryError if fault == "memory" else ZeroDivisionError(fault)
    if on_virtual_time:
        record.get("parting_frames", record["frames"]).append([microseconds / 1000, words])


class Time:
    """The `time` module. Looking at the clock takes a little of it, so that waits end."""

    def ticks_us(self):
        spend(5)
        return (microseconds - 2_000_000) % _PERIOD  # wraps soon after power-up

    def ticks_ms(self):
        spend(150)
        return (microseconds // 1000 - 2500) % _PERIOD

    def ticks_diff(self, later, earlier):
        return (later - earlier + _PERIOD // 2) % _PERIOD - _PERIOD // 2

    def sleep_ms(self, milliseconds):
        spend(1000 * milliseconds)
