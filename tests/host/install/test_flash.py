"""`hexlife flash` through real mpremote, to real MicroPython."""

import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from hexlife_host.common.files import ENDING_WAV
from hexlife_host.install.manifest import MANIFEST
from hexlife_host.install.target import Runtime, Target
from hexlife_host.install.track import room_for_track
from support.boards import at_boot, connected, contents, give_settings, said, track
from support.command import HEXLIFE, flashed
from support.live_board import LiveBoard

OWNERS = '# my wall\nshape = "hex:1"\nled_layout = "list"\nled_map = [6, 5, 4, 0, 1, 2, 3]\n'


def without_machine_code(folder):
    """Which differs between this computer's processor and the board's, as then its hashes do."""
    return {
        name: None if name == MANIFEST or (name.endswith(".mpy") and data[2] >> 2) else data
        for name, data in contents(folder).items()
    }


@pytest.mark.parametrize(("mcu", "name"), [("pico", "Pico"), ("teensy40", "Teensy 4.0")])
def test_a_bare_board_is_soon_playing_and_a_second_run_copies_nothing(tmp_path, mcu, name):
    folder = tmp_path / "board"
    with LiveBoard(folder, mcu) as board:
        first = said("flash", board.port)
        assert f"Found a {name} with MicroPython" in first
        assert "Frames are arriving" in first and "flash: 10.0 s" in first
        to_folder = flashed(tmp_path / "to" / "folder", mcu=mcu, compiled=True)
        if mcu == "teensy40":  # `--to` shortens the track, but the stand-in has room for it all
            shutil.copy(ENDING_WAV, to_folder)
        assert without_machine_code(folder) == without_machine_code(to_folder)
        assert not list(folder.glob("hexlife/**/*.py"))
        assert (folder / "ending.wav").read_bytes() == ENDING_WAV.read_bytes()
        assert Path("hexlife.toml").read_bytes() == (folder / "hexlife.toml").read_bytes()

        written = {path: path.stat().st_mtime_ns for path in folder.rglob("*")}
        second = said("flash", board.port)
        assert "Nothing to copy" in second and "Frames are arriving" in second
        assert written == {path: path.stat().st_mtime_ns for path in folder.rglob("*")}
        assert board.resets == (mcu == "teensy40")  # which is how a Teensy sheds its watchdog


def test_another_computer_repairs_the_firmware_and_keeps_the_owners_files(installed):
    folder = installed("pico2")
    give_settings(folder, OWNERS)
    before = contents(folder)
    loop = folder / "hexlife" / "loop.py"
    loop.write_bytes(loop.read_bytes().swapcase())
    damaged = loop.read_bytes()
    with LiveBoard(folder, "pico2") as board:
        assert "Copied and verified 1 file." in said("flash", board.port, "--source")
    assert contents(folder) == before | {"hexlife/loop.py.old": damaged}
    assert Path("hexlife.toml").read_text() == OWNERS


def test_different_settings_replace_the_boards_only_when_asked(installed):
    folder = installed()
    give_settings(folder, OWNERS)
    Path("hexlife.toml").write_text("brightness = 5\n")

    def at_a_terminal(answer):
        keyboard, terminal = os.openpty()
        os.write(keyboard, answer)
        with open(keyboard), open(terminal) as stdin:
            command = [*HEXLIFE, "flash", board.port]
            subprocess.run(command, stdin=stdin, capture_output=True, timeout=300, check=True)
        return (folder / "hexlife.toml").read_text()

    with LiveBoard(folder) as board:
        unasked = said("flash", board.port)
        assert "brightness: 70 on the board, 5 here" in unasked and "keeps its own" in unasked
        assert "led_map: [6, 5, 4, 0, 1, 2, 3] on the board, not set here" in unasked
        assert at_a_terminal(b"n\n") == OWNERS
        assert at_a_terminal(b"what?\nY\n") == "brightness = 5\n"
        Path("other.toml").write_text("brightness = 6\n")
        said("flash", board.port, "--settings", "other.toml")
        with connected(board) as client:
            assert (client.status["brightness"], client.status["leds"]) == (6, 61)
    assert Path("hexlife.toml").read_text() == "brightness = 5\n"


def test_the_boards_own_program_is_kept(installed):
    folder = installed()
    (folder / "main.py").write_text("while True: pass\n")
    (folder / "main.py.old").write_text("older")
    with LiveBoard(folder) as board:
        assert "kept as main.py.old.old" in said("flash", board.port)
    assert (folder / "main.py.old.old").read_text() == "while True: pass\n"
    assert (folder / "main.py.old").read_text() == "older"


def test_the_track_is_replaced_last_and_in_one_step(installed):
    folder = installed()
    (folder / "hexlife" / "sound" / "tracks.py").unlink()
    Path("song.wav").write_bytes(track(0.3, 44100, 2))
    old, states = (folder / "ending.wav").read_bytes(), []

    def look(data):
        if b"R\x01" in data:  # the board is waiting for its next command
            states.append(contents(folder))
        return data

    with LiveBoard(folder, tamper=look) as board:
        message = said("flash", board.port, "--source", "--track", "song.wav")
    assert "0.3 s, 44100 Hz stereo" in message
    assert (folder / "ending.wav").read_bytes() == Path("song.wav").read_bytes()
    copying = [state for state in states if "ending.wav.new" in state]
    assert len(copying) > 10 and all("hexlife/sound/tracks.py" in state for state in copying)
    assert {state["ending.wav"] for state in states} == {old, Path("song.wav").read_bytes()}


def test_a_track_that_arrives_damaged_is_noticed_and_not_kept(installed):
    folder = installed()
    Path("song.wav").write_bytes(track(0.5))

    def damage(data):
        song = folder / "ending.wav.new"
        if b"R\x01" in data and song.exists() and song.stat().st_size > 20_000:
            with song.open("r+b") as file:
                file.seek(100)
                file.write(b"rot")
        return data

    with LiveBoard(folder, tamper=damage) as board:
        message = said("flash", board.port, "--track", "song.wav", code=1)
    assert "ending.wav did not arrive intact" in message
    assert (folder / "ending.wav").read_bytes() == track(0.1)
    (folder / "ending.wav").unlink()  # as on a board with no room for both
    with LiveBoard(folder) as board:
        assert "half copied" in said("flash", board.port)
    assert (folder / "ending.wav").read_bytes() == ENDING_WAV.read_bytes()


def test_ctrl_c_in_the_middle_of_a_copy_lets_the_show_go_on(installed):
    folder = installed()
    (folder / "ending.wav").unlink()
    running = []

    def interrupt(data):
        if running and b"R\x01" in data and (folder / "ending.wav.new").exists():
            running.pop().send_signal(signal.SIGINT)
        return data

    def as_at_a_terminal():  # a shell's background jobs ignore the signal
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with LiveBoard(folder, tamper=interrupt) as board:
        command = [*HEXLIFE, "flash", board.port]
        flash = subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=as_at_a_terminal)
        running.append(flash)
        assert b"Traceback" not in flash.communicate(timeout=300)[1] and flash.returncode
        with connected(board) as client:
            assert client.status["sound"].startswith("silent")


def test_free_space_is_checked_before_anything_changes(tmp_path):
    folder = tmp_path / "board"
    at_boot(folder, "os.statvfs = lambda path: (4096, 4096, 352, 40)")
    with LiveBoard(folder) as board:
        assert "KiB more free flash" in said("flash", board.port, code=1)
    beside_firmware = room_for_track(Target.unseen("pico", Runtime.MICROPYTHON)) // 4088
    at_boot(folder, f"os.statvfs = lambda path: (4096, 4096, 352, {352 - beside_firmware + 22})")
    Path("song.wav").write_bytes(track(8))
    with LiveBoard(folder) as board:
        message = said("flash", board.port, "--track", "song.wav", code=2)
        assert "song.wav does not fit in flash, which has room for 1." in message
    assert list(contents(folder)) == ["boot.py"]


def test_an_old_runtime_gets_instructions(tmp_path):
    at_boot(tmp_path / "board", "sys.implementation.version = (1, 22, 2, '')")
    with LiveBoard(tmp_path / "board") as board:
        message = said("flash", board.port, code=1)
    assert "MicroPython 1.22.2, and hexlife needs 1.27 or later" in message
    assert "https://micropython.org/download/RPI_PICO/" in message and "BOOTSEL" in message
    assert list(contents(tmp_path / "board")) == ["boot.py"]


def test_a_refusal_leaves_the_show_running(installed):
    folder = installed()
    before = contents(folder)
    Path("pins.toml").write_text("pin_leds = 15")
    with LiveBoard(folder) as board:
        for options, cause in [
            (["--mcu", "teensy40"], "--mcu says teensy40, but the board is a Pico with"),
            (["--runtime", "circuitpython"], "https://circuitpython.org/board/raspberry_pi_pico/"),
            (["--settings", "pins.toml"], "pin_leds and pin_button are both 15"),
            (["--track", "pins.toml"], "pins.toml is damaged or copy-protected, or is not a sound"),
        ]:
            assert cause in said("flash", board.port, *options, code=2)
        connected(board).close()
    assert contents(folder) == before


def test_a_show_that_does_not_start_is_a_failure_with_the_boards_words_as_text(installed):
    folder = installed()
    busy = "def busy(): raise OSError('DMA \\x1b[2J [red]taken')"
    at_boot(folder, busy, "import rp2", "rp2.DMA = busy")
    with LiveBoard(folder) as board:
        message = said("flash", board.port, code=1)
    assert "the show did not start: OSError: DMA ?[2J [red]taken (" in message
