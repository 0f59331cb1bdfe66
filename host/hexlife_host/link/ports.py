"""Finding and opening a sculpture's serial port."""

import errno
import os
import sys
import time
from dataclasses import dataclass

import serial
from serial.tools.list_ports import comports

from hexlife import InputError
from hexlife_host.common.messages import OperationError
from hexlife_host.common.targets import RUNTIMES, Profile, profiles

_BAUD = 115200  # USB ignores it, except that 1200 would start the bootloader
_DRAIN_SECONDS = 2
_POLL_SECONDS = 0.003
_MOST_READ_BYTES = 65536
PI_PORT = "/run/hexlife/port"  # where `hexlife pi` puts its own


class NoPortError(OperationError):
    pass


class BusyPortError(OperationError):
    pass


@dataclass(frozen=True)
class UsbPort:
    path: str
    mcu: str | None  # a guess: only the board itself can say
    runtime: str


def known_ports() -> list[UsbPort]:
    """Those with a profile's USB id. Failing that, any whose description names a runtime."""
    ids, known, others = _usb_ids(), [], []
    for port in sorted(comports(), key=lambda port: port.device):
        interface = port.interface or ""
        if port.vid is None or port.pid is None or "CDC2" in interface:
            continue  # CDC2 is CircuitPython's optional second port
        description = f"{port.manufacturer} {interface}".lower()
        runtime = next((runtime for runtime in RUNTIMES if runtime in description), None)
        if board := ids.get(f"{port.vid:04X}:{port.pid:04X}"):
            known.append(UsbPort(port.device, board.mcu, runtime or board.runtime))
        elif runtime:
            others.append(UsbPort(port.device, None, runtime))
    return known or others


def _usb_ids() -> dict[str, Profile]:
    """MicroPython gives several boards one id, which then stands for the usual one of them."""
    ids: dict[str, Profile] = {}
    boards = [board for runtime in RUNTIMES for board in profiles(runtime)]
    for board in sorted(boards, key=lambda board: board.mcu != board.usual_board):
        for usb_id in board.usb_ids:
            ids.setdefault(usb_id.upper(), board)
    return ids


def find_port() -> str:
    paths = [port.path for port in known_ports()]
    if not paths and os.path.exists(PI_PORT):
        return PI_PORT
    if not paths:
        raise NoPortError(
            "no Pico or Teensy was found on USB: try another cable (some only charge), or name "
            "the port. A new board needs `hexlife flash`; `hexlife sim` needs no board"
        )
    if len(paths) > 1:
        raise InputError(f"there are several boards, so name one: {', '.join(paths)}")
    return paths[0]


def open_port(path: str) -> serial.Serial:
    """A device, or any URL that pyserial knows."""
    try:
        port = serial.serial_for_url(path, _BAUD, timeout=0, exclusive=True, do_not_open=True)
        limit_writes(port, 2)
        port.open()
    except (serial.SerialException, ValueError) as error:
        raise _explained(path, error) from None
    return port


def limit_writes(port: serial.Serial, seconds: float) -> None:
    if not str(port.port).lower().startswith("rfc2217:"):  # which refuses any limit but its own
        port.write_timeout = seconds


def let_output_leave(port: serial.Serial) -> None:
    """Before closing, at which macOS drops whatever it has not yet sent. URLs keep no count."""
    deadline = time.monotonic() + _DRAIN_SECONDS
    while getattr(port, "out_waiting", 0) and time.monotonic() < deadline:
        time.sleep(0.01)


def _explained(path: str, error: Exception) -> Exception:
    code, text = getattr(error, "errno", None), str(error)
    if "://" in path:
        cause = error.__context__
        if isinstance(cause, OSError) and not isinstance(cause, serial.SerialException):
            return OperationError(f"cannot reach {path}: {cause.strerror or cause}")
        return InputError(f"{path} is not a port's URL, such as socket://HOST:PORT")
    # On Windows pyserial keeps the cause only in its message, and "denied" there means "in use".
    if code in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in text:
        return BusyPortError(
            f"{path} is in use: close Thonny, a serial terminal or another hexlife, and try again"
        )
    if code == errno.EACCES:
        return OperationError(f"you may not open {path}{_permission_hint(path)}")
    if code == errno.ENOENT or "FileNotFoundError" in text:
        others = ", ".join(port.path for port in known_ports())
        hint = f"did you mean {others}?" if others else "is the sculpture plugged in?"
        return InputError(f"there is no port {path}: {hint}")
    return InputError(f"{path} is not a serial port")


def _permission_hint(path: str) -> str:
    if sys.platform != "linux":
        return ""
    import grp

    try:
        group = grp.getgrgid(os.stat(path).st_gid).gr_name
    except (OSError, KeyError):
        group = "root"
    group = "dialout" if group == "root" else group
    return f": run `sudo usermod -aG {group} $USER`, then log out and in again"


class SerialConnection:
    def __init__(self, path: str | None) -> None:
        self.name = path or find_port()
        self._port = open_port(self.name)

    def read(self, timeout: float) -> bytes:
        """It polls, because changing a port's timeout is slow for some URLs."""
        data, deadline = b"", time.monotonic() + timeout
        while len(data) < _MOST_READ_BYTES:
            if more := self._port.read(_MOST_READ_BYTES):
                data += more
            elif data or time.monotonic() >= deadline:
                break
            else:
                time.sleep(_POLL_SECONDS)
        return data

    def write(self, data: bytes) -> None:
        self._port.write(data)

    def close(self) -> None:
        self._port.close()
