"""Which profile a board gets, and what each profile allows."""

import io
import json
import shutil
from pathlib import Path

import pytest

from hexlife import InputError
from hexlife.parts import PROFILE_FILE
from hexlife.settings import Settings
from hexlife_host.common import targets
from hexlife_host.common.messages import OperationError, console
from hexlife_host.install.flash import flash_board, flash_folder
from hexlife_host.install.identification import identify
from hexlife_host.install.pins import check_pins
from hexlife_host.install.target import Runtime, Target, Wanted
from hexlife_host.install.volume import FolderVolume
from hexlife_host.link import ports
from releases.probes.running import hexlife
from support.boards import BOOT_OUT, contents, track
from support.runtimes import TESTS

TINY = """
like = "pico"
title = "Tiny board"
machine_names = ["Acme Tiny"]
usable_pins = [[0, 7], [26, 29]]

[pins]
leds = 26
i2s_clock = 0
i2s_select = 1
i2s_data = 2
button = false

[circuitpython]
usb_ids = ["1209:0001"]
flash_kib = 15360
download = "https://example.org/tiny"
"""
CARD = {"pin_sd_clock": 14, "pin_sd_mosi": 15, "pin_sd_miso": 8, "pin_sd_select": 10}


def recorded(folder):
    return json.loads((folder / PROFILE_FILE).read_text())


def as_the_release_left_it(drive):
    (drive / "hexlife").mkdir()
    (drive / "hexlife" / "targets.py").touch()
    (drive / "hexlife.toml").write_text("brightness = 9")


@pytest.fixture
def add_profile(tmp_path, monkeypatch):
    folder = shutil.copytree(targets.FOLDER, tmp_path / "targets")
    monkeypatch.setattr(targets, "FOLDER", folder)
    return lambda name, text: (folder / f"{name}.toml").write_text(text)


def test_a_new_board_is_one_file(add_profile, mounted, plug_in):
    add_profile("tiny", TINY)
    assert "https://example.org/tiny" in hexlife("flash --mcu tiny --runtime circuitpython")[2]
    assert "tiny" in hexlife("flash")[2].splitlines()[-1]

    drive = mounted(
        "drive", "boot_out.txt", BOOT_OUT["pico"].replace("Raspberry Pi Pico", "Acme Tiny")
    )
    assert "Found a Tiny board with CircuitPython" in hexlife("flash")[2]
    assert recorded(drive)["pins"]["leds"] == 26

    Path("pins.toml").write_text("pin_leds = 9")
    code, _, message = hexlife("flash --to out --mcu TINY --settings pins.toml")
    assert code == 2 and "pin_leds = 9 is not on a Tiny board" in message

    Path("song.wav").write_bytes(track(60))
    verdicts = " ".join(hexlife("sound song.wav")[2].split())
    assert "Tiny board with CircuitPython fits in flash" in verdicts
    assert "Tiny board with MicroPython needs a card" in verdicts

    plug_in(("COM4", 0x1209, 0x0001))
    assert ports.known_ports() == [ports.UsbPort("COM4", "tiny", "circuitpython")]


@pytest.mark.parametrize(
    ("machine", "mcu"),
    [
        ("Raspberry Pi Pico with RP2040", "pico"),
        ("Raspberry Pi Pico W with RP2040", "picow"),
        ("Raspberry Pi Pico2 with RP2350", "pico2"),
        ("Raspberry Pi Pico2 with RP2350-RISCV", "pico2"),
        ("Raspberry Pi Pico 2 W with RP2350", "pico2w"),
        ("Adafruit Feather RP2040 with RP2040", "rp2040"),
        ("SparkFun Pro Micro RP2350 with RP2350", "rp2350"),
        ("Teensy 4.0 with MIMXRT1062DVJ6A", "teensy40"),
        ("Teensy 4.1 with MIMXRT1062DVJ6A", "teensy41"),
    ],
)
def test_micropython_names_its_board(tmp_path, machine, mcu):
    found = identify(Wanted(), Runtime.MICROPYTHON, (1, 28), machine, FolderVolume(tmp_path))
    assert found.mcu == mcu


@pytest.mark.parametrize("mcu", BOOT_OUT)
def test_circuitpython_names_its_board(mounted, mcu):
    drive = mounted("drive", "boot_out.txt", BOOT_OUT[mcu])
    flash_board(Wanted(), None, None)
    assert recorded(drive)["name"] == f"{mcu} circuitpython"


@pytest.mark.parametrize("mcu", [None, "pico", "teensy40"])
def test_another_chip_is_refused_plainly(mounted, mcu):
    banner = BOOT_OUT["pico"].replace("Raspberry Pi Pico with rp2040", "QT Py with ESP32S3")
    drive = mounted("drive", "boot_out.txt", banner)
    for flash in (flash_board, lambda *args: flash_folder(drive, *args)):
        with pytest.raises(InputError, match="does not run on 'QT Py with ESP32S3'") as error:
            flash(Wanted(mcu=mcu), None, None)
        assert "--mcu" not in str(error.value) and list(contents(drive)) == ["boot_out.txt"]


def test_mcu_chooses_among_the_chips_boards_and_the_choice_is_kept(mounted):
    drive = mounted("drive", "boot_out.txt", BOOT_OUT["pico"])
    with pytest.raises(InputError, match="--mcu says pico2, but the board is a Pico with"):
        flash_board(Wanted(mcu="pico2"), None, None)
    for mcu in ("propmaker", None):
        flash_board(Wanted(mcu=mcu), None, None)
        assert recorded(drive)["pins"]["power"] == 23
    flash_board(Wanted(mcu="pico"), None, None)
    assert "power" not in recorded(drive)["pins"]


def test_a_folder_keeps_its_choice_too(tmp_path):
    for wanted in (Wanted(mcu="pico2w", runtime=Runtime.CIRCUITPYTHON), Wanted()):
        flash_folder(tmp_path / "out", wanted, None, None)
        assert recorded(tmp_path / "out")["name"] == "pico2w circuitpython"


@pytest.mark.parametrize(("board", "mcu"), [("propmaker", "pico"), ("picow", "picow")])
def test_a_wall_from_before_profiles_keeps_the_picos_pins(mounted, board, mcu):
    drive = mounted("drive", "boot_out.txt", BOOT_OUT[board])
    as_the_release_left_it(drive)
    for _ in range(2):
        flash_board(Wanted(), None, None)
        assert recorded(drive)["name"] == f"{mcu} circuitpython"
        assert recorded(drive)["pins"] == targets.profile("pico").pins


def test_boards_are_known_by_their_usb_ids(plug_in):
    others = [("COM1",), ("COM5", 0x239A, 0x80F4, "CircuitPython CDC2 control")]
    plug_in(*others, ("COM4", 0x239A, 0x80F4, "CircuitPython CDC control"))
    assert ports.find_port() == "COM4"
    plug_in(("COM7", 0x2E8A, 0x0005), ("COM3", 0xF055, 0x9802))
    with pytest.raises(InputError, match="name one: COM3, COM7"):
        ports.find_port()
    assert [port.mcu for port in ports.known_ports()] == ["teensy40", "pico"]
    plug_in(("COM2", 0x239A, 0x80FE))
    assert ports.known_ports() == [ports.UsbPort("COM2", "rp2040", "micropython")]
    for pid, mcu in {0x8120: "picow", 0x8162: "pico2w", 0x8132: "propmaker"}.items():
        plug_in(("COM2", 0x239A, pid))
        assert ports.known_ports() == [ports.UsbPort("COM2", mcu, "circuitpython")]


def test_an_unlisted_board_is_found_by_its_description_if_it_is_alone(plug_in):
    zero, modem = ("COM8", 0x2E8A, 0x101F, "Board CDC", "MicroPython"), ("COM6", 1, 2, "AT", "Acme")
    plug_in(zero, modem)
    assert ports.known_ports() == [ports.UsbPort("COM8", None, "micropython")]
    plug_in(zero, modem, ("COM7", 0x2E8A, 0x0005))
    assert ports.find_port() == "COM7"


@pytest.fixture
def answer(monkeypatch):
    """Puts the owner at a terminal, ready to type this."""

    def type_ahead(text):
        terminal = io.StringIO(text + "\n")
        terminal.isatty = lambda: True
        monkeypatch.setattr("sys.stdin", terminal)

    return type_ahead


def test_a_bootloader_is_asked_which_board_it_is(mounted, answer):
    def steps(mcu=None):
        with pytest.raises(OperationError) as error:
            flash_board(Wanted(mcu=mcu), None, None)
        return str(error.value)

    mounted("RPI-RP2", "INFO_UF2.TXT", "Board-ID: RPI-RP2\n")
    assert "Which is it?" in steps() and "pico, picow, propmaker" in steps()
    assert "http" not in steps() and "download/RPI_PICO_W/" in steps("picow")
    answer("pico")
    assert "download/RPI_PICO/" in steps()
    answer("prop")
    first, way_out = steps().split("does not start")
    assert "ITSYBITSY_RP2040" in first and "--mcu propmaker" in first and "FEATHER" in way_out


@pytest.mark.parametrize("image", ["ItsyBitsy", "Feather"])
@pytest.mark.parametrize(("said", "mcu"), [("yes", "propmaker"), ("no", "rp2040"), ("", "rp2040")])
def test_an_image_that_a_prop_maker_borrows_is_asked_about(tmp_path, answer, image, said, mcu):
    if said:
        answer(said)
    machine = f"Adafruit {image} RP2040 with RP2040"
    with console.capture() as screen:
        found = identify(Wanted(), Runtime.MICROPYTHON, (1, 28), machine, FolderVolume(tmp_path))
    assert found.mcu == mcu and "Prop-Maker" in screen.get()


def test_a_board_is_not_given_more_current_than_it_carries():
    def flash(settings):
        Path("wall.toml").write_text(settings)
        code, _, message = hexlife("flash --to out --mcu propmaker --source --settings wall.toml")
        return code, " ".join(message.split())

    for limit in (901, 2000, 5000):
        code, message = flash(f"current_limit_ma = {limit}")
        assert code == 2 and "can carry 900 mA" in message and 'led_power = "separate"' in message
    assert flash('current_limit_ma = 901\nled_power = "strong_usb"')[0] == 2
    assert not contents(Path("out"))
    for settings in (
        "",
        "current_limit_ma = 900",
        'current_limit_ma = 5000\nled_power = "separate"',
    ):
        code, message = flash(settings)
        assert code == 0 and "mA" not in message
    code, message = flash((TESTS / "releases/2ed6aac/settings/template.toml").read_text())
    assert code == 0 and "held to the 900 mA" in message


@pytest.mark.parametrize(
    ("mcu", "values", "cause"),
    [
        ("pico", {"pin_leds": 25}, "pin_leds = 25 is not on a Pico"),
        ("pico", {"pin_power": 23}, "pin_power = 23 is not on a Pico"),
        ("pico", {"pin_i2s_select": 19}, "must be the pin after pin_i2s_clock"),
        ("pico", {"pin_sd_clock": 10}, "pin_sd_miso must be one of 8, 12, 28"),
        ("pico", {"pin_leds": 4}, "no card reader, set pin_sd_miso = false"),
        ("pico", {"pin_leds": 15}, "no button, set pin_button = false"),
        ("pico", {"pin_leds": 3, "pin_button": 3}, "both 3 on a Pico with MicroPython$"),
        ("propmaker", {"pin_sd_select": 10}, "set pin_sd_clock, pin_sd_mosi, pin_sd_miso too"),
        ("propmaker", {"pin_button": 22}, "is not on a Prop-Maker"),
        ("rp2040", {"pin_leds": 30}, "is not on an RP2040 board"),
        ("rp2350", {"pin_leds": 40}, "pin_leds must be 31 or less"),
        ("teensy40", {"pin_sd_select": 4}, "pin_sd_select must be 10"),
        ("teensy40", {"pin_leds": 5}, "pin_leds must be one of 1, 14, 17, 24, 29"),
        ("teensy40", {"pin_button": 34}, "from 0 to 33"),
        ("teensy40", {"pin_button": 8}, "which the adaptor drives"),
        ("teensy40", {"pin_button": 0}, "the LEDs' UART takes that pin"),
        ("teensy40", {"pin_power": 0}, "the LEDs' UART takes that pin"),
        ("teensy41", {"pin_button": 18}, "no speaker, set pin_i2s_data = false"),
    ],
)
def test_pins_that_the_chip_would_refuse_are_refused_first(mcu, values, cause):
    with pytest.raises(InputError, match=cause):
        check_pins(Target(mcu, Runtime.MICROPYTHON), Settings(values))


@pytest.mark.parametrize(
    ("mcu", "values"),
    [
        ("pico", {"pin_leds": 4, "pin_sd_select": False}),
        ("pico", {"pin_leds": 15, "pin_button": False}),
        ("pico", {"pin_leds": 17, "pin_i2s_data": False}),
        ("propmaker", CARD),
        ("propmaker", CARD | {"pin_sd_miso": False}),
        ("rp2040", {"pin_leds": 29, "pin_power": 24}),
        ("teensy40", {"pin_button": 8, "pin_i2s_data": False}),
        ("teensy40", {"pin_button": False, "pin_power": 10, "pin_sd_clock": False}),
        ("teensy41", {"pin_button": 41}),
    ],
)
def test_an_absent_part_frees_its_pins(tmp_path, mcu, values):
    text = "".join(f"{key} = {json.dumps(pin)}\n" for key, pin in values.items())
    Path("pins.toml").write_text(text)
    flash_folder(tmp_path / "out", Wanted(mcu=mcu, source=True), Path("pins.toml"), None)
    assert (tmp_path / "out" / "hexlife.toml").read_text() == text


def test_a_wall_that_would_not_run_is_refused_and_a_slow_or_dark_one_is_warned_of(add_profile):
    add_profile("small", 'like = "pico"\n[circuitpython]\nmost_cells = 300\n')

    def flash(settings, runtime="circuitpython"):
        Path("wall.toml").write_text(settings)
        line = f"flash --to out --mcu small --runtime {runtime} --source --settings wall.toml"
        return hexlife(line)[::2]

    code, message = flash('shape = "grid:27x19"')
    assert code == 2 and "513 cells" in message and not contents(Path("out"))
    code, message = flash('shape = "cube:8"')
    assert code == 0 and "will be slow" in message
    code, message = flash('shape = "grid:32x32"\ncurrent_limit_ma = 9000', "micropython")
    assert code == 0 and "slow" not in message and "current_limit_ma" not in message
    code, message = flash('shape = "grid:20x19"\ncurrent_limit_ma = 400', "micropython")
    assert code == 0 and "current_limit_ma" in message
    code, message = flash('shape = "grid:32x32"', "micropython")
    assert code == 0 and "current_limit_ma is too low" in message
