"""Refusing here the pins that a target would refuse at power-up, where nobody is watching."""

from hexlife import InputError
from hexlife.parts import PINS_OF_PART, pins_for
from hexlife.settings import Settings
from hexlife_host.install.target import Runtime, Target, a

_PART_NAMES = {"card": "card reader", "power": "power switch", "light_sensor": "light sensor"}
_RP2_SPI_ROLES = {"sd_clock": 2, "sd_miso": 0, "sd_mosi": 3}  # each role's pin number, modulo 4
_LAST_PIO_PIN = 31  # that MicroPython's state machines reach, as they are at power-up
_TEENSY_RECEIVERS = {1: 0, 14: 15, 17: 16, 24: 25, 29: 28}  # the other pin of each UART
_TEENSY_AUDIO_IN = 8


def check_pins(target: Target, settings: Settings) -> None:
    pins = pins_for(target.profile.pins, settings)
    _check_whole_parts(target, settings)
    _check_clashes(target, settings, pins)
    for role, pin in pins.items():
        if pin not in _usable(target):
            runs = ", or ".join(f"from {low} to {high}" for low, high in target.profile.usable_pins)
            raise InputError(f"pin_{role} = {pin} is not on {a(target)}: use one {runs}")
    _check_light_sensor(target, pins)
    _CHIP_RULES[target.profile.chip](target, settings, pins)


def _usable(target: Target) -> list[int]:
    return _in_runs(target.profile.usable_pins)


def _in_runs(runs: list[list[int]]) -> list[int]:
    return [pin for low, high in runs for pin in range(low, high + 1)]


def _check_light_sensor(target: Target, pins: dict[str, int]) -> None:
    analogue = [pin for pin in _in_runs(target.profile.analogue_pins) if pin in _usable(target)]
    if "light_sensor" in pins and pins["light_sensor"] not in analogue:
        raise InputError(
            f"pin_light_sensor must be an analogue pin: on {a(target.profile.title)}, one of "
            + ", ".join(map(str, analogue))
        )


def _named(settings: Settings, role: str) -> int | bool | None:
    return getattr(settings, "pin_" + role, None)


def _check_whole_parts(target: Target, settings: Settings) -> None:
    """The firmware would take a part with only some of its pins for an absent one."""
    for part, roles in PINS_OF_PART.items():
        named = [_named(settings, role) for role in roles]
        if any(pin is False for pin in named) or all(pin is None for pin in named):
            continue
        lacking = [
            f"pin_{role}"
            for role in roles
            if _named(settings, role) is None and target.profile.pins.get(role, False) is False
        ]
        if lacking:
            raise InputError(
                f"{a(target.profile.title)} has no usual pins for a {_PART_NAMES.get(part, part)}, "
                f"so name them all: set {', '.join(lacking)} too"
            )


def _check_clashes(target: Target, settings: Settings, pins: dict[str, int]) -> None:
    for role, pin in pins.items():
        first = next(other for other in pins if pins[other] == pin)
        if first != role:
            remedy = _leaving_out(settings, role) or _leaving_out(settings, first)
            raise InputError(f"pin_{first} and pin_{role} are both {pin} on {a(target)}{remedy}")


def _leaving_out(settings: Settings, role: str) -> str:
    """Advice for a pin that is taken only by default, perhaps for a part that is not there."""
    if role == "leds" or _named(settings, role) is not None:
        return ""
    part = next((part for part, roles in PINS_OF_PART.items() if role in roles), None)
    if part is None:  # one of the codec's, which have no settings
        part, role = "speaker", "i2s_data"
    return f": if you have no {_PART_NAMES.get(part, part)}, set pin_{role} = false"


def _check_rp2(target: Target, settings: Settings, pins: dict[str, int]) -> None:
    board = a(target.profile.title)
    if "i2s_clock" in pins and pins["i2s_select"] != pins["i2s_clock"] + 1:
        raise InputError(f"pin_i2s_select must be the pin after pin_i2s_clock on {board}")
    if target.runtime == Runtime.MICROPYTHON:
        for role in ("leds", *PINS_OF_PART["speaker"]):
            if pins.get(role, 0) > _LAST_PIO_PIN:
                raise InputError(f"pin_{role} must be {_LAST_PIO_PIN} or less on {a(target)}")
    if "sd_clock" not in pins:
        return
    bus = _rp2_spi_bus(pins["sd_clock"])
    for role, place in _RP2_SPI_ROLES.items():
        allowed = [pin for pin in _usable(target) if pin % 4 == place]
        allowed = [pin for pin in allowed if role == "sd_clock" or _rp2_spi_bus(pin) == bus]
        if pins[role] not in allowed:
            raise InputError(
                f"pin_{role} must be one of {', '.join(map(str, allowed))} on {board}"
                + ("" if role == "sd_clock" else f" when pin_sd_clock is {pins['sd_clock']}")
            )


def _rp2_spi_bus(pin: int) -> int:
    return (pin >> 3) & 1


def _check_teensy(target: Target, settings: Settings, pins: dict[str, int]) -> None:
    for role in (*PINS_OF_PART["speaker"], *PINS_OF_PART["card"]):
        fixed = target.profile.pins.get(role)
        if pins.get(role, fixed) != fixed:
            raise InputError(f"pin_{role} must be {fixed} on a Teensy: the adaptor fixes it")
    taken = {_TEENSY_AUDIO_IN: "which the adaptor drives"} if "i2s_data" in pins else {}
    if target.runtime == Runtime.MICROPYTHON and settings.led_driver == "uart":
        uarts = target.profile.facts["uarts"]
        if str(pins["leds"]) not in uarts:
            raise InputError(
                f"pin_leds must be one of {', '.join(uarts)} on a Teensy, "
                'unless led_driver = "bitstream"'
            )
        taken[_TEENSY_RECEIVERS[pins["leds"]]] = "because the LEDs' UART takes that pin too"
    for role, pin in pins.items():
        if pin in taken:
            raise InputError(f"pin_{role} cannot be {pin}, {taken[pin]}")


_CHIP_RULES = {"rp2040": _check_rp2, "rp2350": _check_rp2, "imxrt1062": _check_teensy}
