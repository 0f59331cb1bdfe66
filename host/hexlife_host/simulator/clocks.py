"""Time, for a computer."""

import time


class RealTime:
    def ticks(self) -> int:
        return time.monotonic_ns() // 1_000_000

    def sleep(self, milliseconds: int) -> None:
        time.sleep(milliseconds / 1000)

    def collect(self) -> None:
        pass

    def free_bytes(self) -> int | None:
        return None


class VirtualTime(RealTime):
    """Passes only by sleeping, so a run is instant and the same every time."""

    def __init__(self, now: int = 0) -> None:
        self.now = now

    def ticks(self) -> int:
        return self.now

    def sleep(self, milliseconds: int) -> None:
        self.now += milliseconds


class ComputersClock:
    """As a wall's clock chip. Setting it leaves the computer's own time alone."""

    def __init__(self) -> None:
        self._ahead_ms = 0

    def read(self) -> tuple[int, int]:
        return divmod(time.time_ns() // 1_000_000 + self._ahead_ms, 60_000)

    def write(self, minute: int, milliseconds: int) -> None:
        self._ahead_ms = minute * 60_000 + milliseconds - time.time_ns() // 1_000_000
