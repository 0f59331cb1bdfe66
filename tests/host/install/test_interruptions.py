"""`hexlife flash` when its terminal closes, or another program shares the port."""

import os
import select
import signal
import subprocess
import threading
from contextlib import suppress
from pathlib import Path

import pytest

from hexlife_host.common.messages import OperationError
from hexlife_host.install import repl_volume
from hexlife_host.install.flash import flash_board
from hexlife_host.install.target import Wanted
from support.boards import connected, contents, said, track
from support.command import HEXLIFE
from support.live_board import LiveBoard


def signalled_in_the_track(folder, number):
    """Flashes from a terminal that closes, with a signal, in the middle of the track."""
    Path("song.wav").write_bytes(track(1))
    running = []
    screen, terminal = os.openpty()

    def signal_it(data):
        if running and b"R\x01" in data and (folder / "ending.wav.new").exists():
            running.pop().send_signal(number)
            os.close(screen)
        return data

    with LiveBoard(folder, tamper=signal_it) as board:
        flash = subprocess.Popen(
            [*HEXLIFE, "flash", board.port, "--source", "--track", "song.wav"],
            stderr=terminal,
            preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),  # as without nohup
        )
        running.append(flash)
        os.close(terminal)
        assert flash.wait(300)
        with connected(board) as client:
            sound = client.status["sound"]
        return sound, said("doctor", board.port, "--no-ask", code=int("silent" in sound))


def test_closing_the_terminal_lets_it_finish(installed):
    sound, report = signalled_in_the_track(installed(), signal.SIGHUP)
    assert sound.startswith("flash: 1.0 s") and "No fault found" in report


def test_when_it_is_ended_the_show_goes_on_with_the_old_track(installed):
    sound, _ = signalled_in_the_track(installed(), signal.SIGTERM)
    assert sound.startswith("flash: 0.1 s")


def test_with_no_old_track_doctor_knows_the_remedy(installed):
    ((folder := installed()) / "ending.wav").unlink()
    _, report = signalled_in_the_track(folder, signal.SIGTERM)
    assert "there is no ending.wav: run `hexlife flash`" in report
    assert "hexlife sound" not in report


def test_another_reader_of_the_port_is_suspected_and_the_show_goes_on(installed, monkeypatch):
    monkeypatch.setattr(repl_volume, "_RETURN_SECONDS", 1)
    folder, has_left = installed(), threading.Event()
    before = contents(folder)

    def read_everything(port):
        descriptor = os.open(port, os.O_RDONLY | os.O_NOCTTY | os.O_NONBLOCK)
        while not has_left.is_set():
            if select.select([descriptor], [], [], 0.05)[0]:
                with suppress(BlockingIOError):
                    os.read(descriptor, 4096)
        os.close(descriptor)

    with LiveBoard(folder) as board:
        connected(board).close()
        reader = threading.Thread(target=read_everything, args=[board.port])
        reader.start()
        try:
            with pytest.raises(OperationError, match="other program that reads its port"):
                flash_board(Wanted(board.port, source=True), None, None)
        finally:
            has_left.set()
            reader.join()
        connected(board).close()
    assert contents(folder) == before
