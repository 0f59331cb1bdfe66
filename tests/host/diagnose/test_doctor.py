"""`hexlife doctor` on real MicroPython, with one thing wrong at a time."""

import os
import re
import subprocess

import pytest
import serial

from hexlife import __version__
from support.boards import at_boot, connected, give_settings, said, track
from support.command import HEXLIFE
from support.disks import card_with
from support.live_board import LiveBoard
from support.owner import Owner
from support.runtimes import tool

SEVEN_LEDS = 'shape = "hex:1"\n'  # so that the light has not far to travel
CRASH_ONCE = (
    "frames = []\n"
    "def note_frame(words):\n"
    "    frames.append(0) if len(frames) < 9 else None\n"
    "    if len(frames) == 2:\n"
    "        raise MemoryError('\\x1b[2J[bold]')\n"
    "bench.note_frame = note_frame"
)


@pytest.fixture
def small(installed):
    def make(mcu="pico", settings=""):
        folder = installed(mcu)
        give_settings(folder, SEVEN_LEDS + settings)
        return folder

    return make


def faults(screen):
    return re.findall(r"^FAULT \w+ +(.*)", screen, re.MULTILINE)


def the_fault(folder, mcu="pico"):
    with LiveBoard(folder, mcu) as board:
        screen = said("doctor", board.port, code=1)
    assert "1 fault found" in screen, screen
    return faults(screen)[0]


def test_a_healthy_sculpture_passes_every_check(small, tmp_path):
    folder = small("teensy40", 'led_driver = "bitstream"')
    owner = Owner(folder, range(7), shape="hex:1")
    card = card_with(tmp_path, track(0.5, 44100, 2), "ENDING.WAV")
    with (folder / "boot.py").open("a") as file:
        file.write(f"bench.state['card'] = {{'image': {str(card)!r}}}\n")
    with LiveBoard(folder, "teensy40") as board:
        code, screen = owner.run("doctor", board.port, "--ask")
    assert code == 0 and "No fault found" in screen
    topics = re.findall(r"^(?:ok|note(?= +speed)) +(\w+)", screen, re.MULTILINE)
    assert " ".join(topics) == "port runtime firmware speed current LEDs colours memory track tone"
    assert "from the card, 0.5 s, 44100 Hz stereo" in screen


def test_the_colour_order_is_worked_out(small):
    folder = small()
    owner = Owner(folder, range(7), "BRG", "hex:1")
    with LiveBoard(folder) as board:
        code, screen = owner.run("doctor", board.port, "--ask")
    assert (code, faults(screen)) == (1, ['set colour_order = "BRG", or run `hexlife map`'])


def test_an_rgbw_strip_with_uneven_cells(small):
    leds = [[0, 1], 2, -1, 3, 4, 5, [6, 8]]
    folder = small(settings=f'colour_order = "GRBW"\nled_layout = "list"\nled_map = {leds}')
    owner = Owner(folder, leds, "RGBW", "hex:1", sent=4)
    with LiveBoard(folder) as board:
        code, screen = owner.run("doctor", board.port, "--ask")
    assert (code, faults(screen)) == (1, ['set colour_order = "RGBW", or run `hexlife map`'])
    assert "no LED to 1 of the cells" in screen


def test_a_current_limit_that_leaves_the_wall_dark(small):
    folder = small(settings="leds_per_cell = 14\ncurrent_limit_ma = 100")
    assert "it needs 133 or more" in the_fault(folder)


def test_what_only_the_owner_can_see_or_hear(small):
    with LiveBoard(small()) as board:
        for answers, causes in [
            ("none\nno\n", ["check the strip's 5 V", "check the amplifier's power"]),
            ("some\nyes\n", ["the LED just after the last that lit"]),
            ("f\ny\n", ["level shifter"]),
            ("all\nred\nred\nyes\n", ["RGBW strips"]),
        ]:
            found = faults(said("doctor", board.port, "--ask", input=answers, code=1))
            assert all(cause in fault for cause, fault in zip(causes, found, strict=True))


@pytest.mark.parametrize(
    ("mcu", "boot", "cause"),
    [
        ("pico", CRASH_ONCE, "restarted after a crash: MemoryError"),
        ("pico", "bench.state.update(reset_cause=3, scratch4=0x6AB73121)", "by the watchdog"),
        ("teensy40", "bench.state['codec'] = False", "codec does not answer"),
        ("pico", "bench.state['card'] = {'image': '/dev/zero'}", "not formatted as FAT32"),
        (
            "pico",
            "import gc; from stand_ins.power import Like\n"
            "sys.modules['gc'] = Like(gc, mem_free=lambda: 9000)",
            "8 KiB free",
        ),
    ],
    ids=["crash", "watchdog", "codec", "card", "memory"],
)
def test_a_fault_in_the_hardware_is_named(small, mcu, boot, cause):
    folder = small(mcu)
    at_boot(folder, boot)
    fault = the_fault(folder, mcu)
    assert cause in fault and fault.isprintable()


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("ending.wav", None, "there is no ending.wav: run `hexlife flash`"),
        ("ending.wav", lambda data: data[:1000], "ending.wav is cut short"),
        ("settings.dat", lambda data: data[:9], "settings.dat is damaged"),
        ("hexlife/loop.py", lambda data: data[:300], "missing or different: hexlife/loop.py"),
        ("main.py", None, "missing or different: main.py"),
        (
            "hexlife/__init__.py",
            lambda data: data.replace(__version__.encode(), b"0.0.\\x1b"),
            f"0.0.? there and {__version__} here",
        ),
    ],
    ids=["no track", "short track", "settings", "module", "program", "version"],
)
def test_a_damaged_file_is_named(small, name, change, cause):
    file = small() / name
    file.write_bytes(change(file.read_bytes())) if change else file.unlink()
    assert cause in the_fault(file.parents[name.count("/")])


def test_a_wall_that_is_dark_by_choice(small):
    with LiveBoard(small(settings="brightness = 0")) as board:
        screen = said("doctor", board.port)
    assert "note  wall     dark, since its brightness is 0" in screen


def test_a_wall_that_is_off_is_switched_on_only_if_the_owner_agrees(small):
    with LiveBoard(small()) as board:
        with connected(board) as client:
            assert client.ask("off").ok
        assert "not tested, nor the speaker" in said("doctor", board.port)
        assert "not tested" in said("doctor", board.port, "--ask", input="no\n")
        screen = said("doctor", board.port, "--ask", input="yes\nnone\nyes\n", code=1)
        assert "the speaker works" in screen


def test_a_board_without_hexlife(tmp_path):
    assert "Pico with MicroPython has no hexlife" in the_fault(tmp_path / "board")


def test_whole_firmware_that_does_not_start(small):
    folder = small()
    at_boot(folder, "import math; sys.modules['rp2'] = math")
    assert re.search(r"does not start: \w+Error.*leds\.py, line \d+", the_fault(folder))


def test_a_show_that_was_left_at_the_prompt_is_started(small):
    with LiveBoard(small()) as board:
        connected(board).close()
        with serial.Serial(board.port, timeout=60) as console:
            console.write(b"\x03")
            console.read_until(b">>> ")
        assert "it had been stopped, and now runs again" in said("doctor", board.port)


def test_ports_that_cannot_be_opened(tmp_path):
    with LiveBoard(tmp_path / "board") as board:
        with serial.Serial(board.port, exclusive=True):
            assert "is in use: close Thonny" in said("doctor", board.port, code=1)

        os.chmod(board.port, 0)
        as_a_user = [tool("setpriv"), "--bounding-set=-dac_override"] if not os.geteuid() else []
        command = [*as_a_user, *HEXLIFE, "doctor", board.port]
        result = subprocess.run(command, capture_output=True, text=True, timeout=300)
        assert result.returncode == 1
        assert re.search(r"you may not open .*usermod -aG \w+", result.stderr)
    (tmp_path / "file").touch()
    assert "is not a serial port" in said("doctor", tmp_path / "file", code=2)
    assert "there is no port" in said("doctor", tmp_path / "gone", code=2)
