"""Real MicroPython behind a serial port, restarting on Ctrl-D as a board does."""

import fcntl
import os
import select
import subprocess
import termios
import threading
import tty
from contextlib import suppress

from support.runtimes import ON_RUNTIME, tool

_RAW_BANNER = b"raw REPL; CTRL-B to exit"


class LiveBoard:
    """Its flash is `folder`. `tamper` may change each run of bytes on its way to the computer."""

    def __init__(self, folder, mcu="pico", tamper=None):
        self._command = [tool("micropython"), "-X", "heapsize=2M", "-i"]
        self._command += [ON_RUNTIME / "boot_live.py", mcu]
        self._folder, self._tamper = folder, tamper or (lambda data: data)
        self._computer, self._computer_end = os.openpty()
        tty.setraw(self._computer_end)
        os.set_blocking(self._computer, False)
        self.port = os.ttyname(self._computer_end)
        self._stopping = False
        self._thread = threading.Thread(target=self._supervise, daemon=True)

    def __enter__(self):
        self._folder.mkdir(exist_ok=True)
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._stopping = True
        self._thread.join()
        os.close(self._computer)
        os.close(self._computer_end)

    def _supervise(self):
        raw = False
        while not self._stopping:
            near, far = os.openpty()
            tty.setraw(far)
            modes = termios.tcgetattr(far)
            modes[3] |= termios.ISIG | termios.NOFLSH  # Ctrl-C interrupts a running program
            termios.tcsetattr(far, termios.TCSANOW, modes)
            process = subprocess.Popen(
                self._command + ([] if raw else ["main"]),
                stdin=far,
                stdout=far,
                stderr=far,
                cwd=self._folder,
                env={"MICROPYPATH": str(ON_RUNTIME)},
                start_new_session=True,
                preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
            )
            os.close(far)
            if raw:  # a board stays at its raw prompt through a soft reset; this port exits
                self._read_to(near, b">>> ")
                os.write(near, b"\x01")
            raw = self._relay(near, raw)
            process.kill()
            process.wait()
            os.close(near)
            self._to_computer(b"MPY: soft reboot\r\n")

    def _read_to(self, board, mark):
        seen = b""
        while mark not in seen:
            seen += os.read(board, 4096)

    def _relay(self, board, raw):
        """Until MicroPython exits. Returns whether it was at its raw prompt."""
        while not self._stopping:
            ready, _, _ = select.select([board, self._computer], [], [], 0.05)
            try:
                if self._computer in ready:
                    os.write(board, os.read(self._computer, 256))
                data = os.read(board, 4096) if board in ready else None
            except OSError:
                break
            if data == b"":
                break
            if data:
                if _RAW_BANNER in data or b">>> " in data:
                    raw = data.rfind(_RAW_BANNER) > data.rfind(b">>> ")
                self._to_computer(self._tamper(data))
        return raw

    def _to_computer(self, data):
        with suppress(BlockingIOError):  # nobody is reading
            os.write(self._computer, data)
