"""The guide's own command, for each build, lights the right places on the kit's strip."""

import csv
import re
import shlex

import pytest
import serial

from hexlife_host.link.client import Client
from hexlife_host.link.ports import SerialConnection
from hexlife_host.settings.file import SettingsFile
from support.chip_target import CHIP_TEST, PICO, PROP_MAKERS, TEENSY, on
from support.command import hexlife
from support.dithering import levels_of, milliamps
from support.recording import command
from support.runtimes import ROOT

pytestmark = CHIP_TEST
# No turn or mirror of the hexagon leaves this the same.
DRAWING = """
        # # # # .
       # . . . . .
      # . . . . . #
     # # # # . . . .
    # . . . . . . . #
     # . . . . . . .
      # . . . # . .
       # . . . . .
        . . # # .
"""
ROWS = [line.split() for line in DRAWING.strip().splitlines()]


def as_hex(rows):
    cells = [cell for row in rows for cell in row]
    return f"{sum(1 << number for number, cell in enumerate(cells) if cell == '#'):016x}"


def commands_in(page):
    lines = re.findall(r"^hexlife (.*)", (ROOT / page).read_text("utf-8"), re.MULTILINE)
    return [shlex.split(line, comments=True) for line in lines]


def seen_from_the_front(frame, kit):
    """Each row's LEDs from left to right, when the strip is laid as the cut list says."""
    rows = []
    for row in csv.DictReader((kit / "cut-list.csv").read_text().splitlines()):
        leds = frame[int(row["First LED"]) : int(row["Last LED"]) + 1]
        rows.append("".join("#" if led else "." for led in leds))
        if row["Data runs"] == "right to left":
            rows[-1] = rows[-1][::-1]
    return rows


@pytest.mark.parametrize(
    ("target", "page", "most_ma"),
    [
        (PROP_MAKERS[0], "hardware/README.md", 400),
        (PICO, "hardware/boards.md", 2000),
        (TEENSY, "hardware/boards.md", 2000),
    ],
    indirect=["target"],
    ids=["prop-maker", "pico", "teensy"],
)
def test_following_the_page_lights_the_right_leds_within_the_limit(target, page, most_ma, tmp_path):
    words = commands_in(page)[0]
    settings = ROOT / words[words.index("--settings") + 1]
    # Over USB, `flash` would recognise a Pico or a Teensy, but not a Prop-Maker.
    board = [] if target.mcu == "propmaker" else ["--mcu", target.mcu]
    (tmp_path / "hardware").symlink_to(ROOT / "hardware")
    target.folder = tmp_path / "flash"
    result = hexlife(*words, *board, "--to", target.folder, cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    assert SettingsFile.read(target.folder / "hexlife.toml").values["games"]

    drawn, full = target.ready + 0.6, target.ready + 1.9
    events = [
        *(command(drawn, f"load {as_hex(ROWS)}"), command(drawn + 0.02, "pause")),
        *(command(full, "brightness 100"), command(full + 0.02, "palette candle")),
        *(command(full + 0.04, f"load {as_hex(['#' * 61])}"), command(full + 0.06, "pause")),
    ]
    run = target.power_up(full + 1.2, events)
    assert any(any(frame) for ms, frame in run.frames if ms < drawn * 1000), "it starts by itself"
    picture = [frame for ms, frame in run.frames if ms < full * 1000][-1]
    assert seen_from_the_front(picture, settings.parent) == [".".join(row) for row in ROWS]

    assert min(850, most_ma - 50) < milliamps(levels_of(run, 0)).max() <= most_ma


@on(PROP_MAKERS[0])
def test_the_guides_commands_take_a_blank_prop_maker_to_a_show(target, tmp_path):
    (tmp_path / "hardware").symlink_to(ROOT / "hardware")
    with target.plugged_in() as port:
        with serial.Serial(port, timeout=300) as terminal:
            terminal.write(b"\r")
            assert terminal.read_until(b">>> ").endswith(b">>> ")
        flash, doctor = (
            hexlife(*words, port, cwd=tmp_path, timeout=1800)
            for words in commands_in("hardware/README.md")
        )
        with Client(lambda: SerialConnection(port)) as client:
            client.wait_until_ready(900)
    assert (client.status["games"], client.status["leds"]) == (12, 113)
    assert set(client.status["note_codes"]) <= {"schedule"}, "the first game may outrun the search"
    assert "400 mA from a computer's port, and 900" in flash.stderr and "Speed" not in flash.stderr
    assert flash.returncode == 0 and "Frames are arriving" in flash.stderr, flash.stderr
    assert doctor.returncode == 0 and "propmaker" in doctor.stderr, doctor.stderr
    assert SettingsFile.read(tmp_path / "hexlife.toml").values["current_limit_ma"] == 900
