"""`hexlife flash` over a board that has a released firmware."""

from pathlib import Path

import pytest

from releases.probes.running import heard, hexlife, sealed, succeed, wire_text, write_song
from support.boards import contents
from support.live_board import LiveBoard
from support.stand_in_board import boot

OWNERS_FILES = ("hexlife.toml", "ending.wav", "notes.txt")


def with_the_owners_files(folder):
    write_song(folder / "ending.wav", 2)
    (folder / "notes.txt").write_text("The spare LEDs are in the shed.\n")
    return contents(folder)


def modules_and_folders(folder):
    """A module counts the same whether it is compiled or not, and twice if it is both."""
    names = (path.relative_to(folder).as_posix() for path in folder.rglob("*"))
    return sorted(name.replace(".mpy", ".py") for name in names)


def check_upgraded(folder, before, runtime):
    after = contents(folder)
    assert [name for name in OWNERS_FILES if after.get(name) != before[name]] == []

    # Nothing old is left, and nothing is kept aside: it has just what a blank board would get.
    succeed(f"flash --to blank --mcu pico --runtime {runtime}")
    not_ours = [name for name in ("notes.txt", "boot_out.txt") if name in before]
    assert modules_and_folders(folder) == sorted([*modules_and_folders(Path("blank")), *not_ours])

    script = {0.1: "watch", 0.2: "randomize 5", 1.5: "clear", 1.6: "set 0 on"}
    run = boot(folder, "pico", 2.5, [[at, "send", sealed(line)] for at, line in script.items()])
    lines = list(heard(run.serial))
    status = next(content for kind, content in lines if kind == "S")
    settings = {"shape": "hex:1", "palette": "ember", "brightness": 40, "colour_order": "RGB"}
    assert status.items() >= (settings | {"track": "flash", "notes": []}).items()
    assert ("2", "1") in [(s["game"], s["generation"]) for kind, s in lines if kind == "F"]
    leds = wire_text(run.frames[-1][1]).split()
    assert [number for number, led in enumerate(leds) if led != "000000"] == [6]


@pytest.mark.parametrize("line", ["view {} --json", "doctor {} --no-ask", "send --port {} off"])
def test_until_then_the_tool_says_to_flash(released, line):
    with LiveBoard(released()) as board:
        code, _, message = hexlife(line.format(board.port))
    assert code == 1 and "has hexlife 0.1.0" in message and "run `hexlife flash`" in message


def test_over_the_repl(released):
    folder = released()
    before = with_the_owners_files(folder)
    with LiveBoard(folder) as board:
        succeed(f"flash {board.port}")
    check_upgraded(folder, before, "micropython")


def test_on_a_circuitpy_drive(released):
    folder = released("circuitpython")
    before = with_the_owners_files(folder)
    succeed(f"flash --drive {folder.name}")
    check_upgraded(folder, before, "circuitpython")
