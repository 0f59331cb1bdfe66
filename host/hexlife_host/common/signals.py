"""Not leaving a board stopped, or a file half written, when this program is told to end."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def ending_tidily() -> Iterator[None]:
    """If the terminal closes, the block is finished unseen first. SIGTERM unwinds it."""
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield
        return
    has_hung_up = False

    def carry_on(_number: int, _frame: object) -> None:
        nonlocal has_hung_up
        has_hung_up = True
        with open(os.devnull, "wb") as nowhere:  # writing to a closed terminal is an error
            for descriptor in (1, 2):
                os.dup2(nowhere.fileno(), descriptor)

    def unwind(number: int, _frame: object) -> None:
        sys.exit(128 + number)

    handlers = {signal.SIGHUP: carry_on, signal.SIGTERM: unwind}
    taken = [number for number in handlers if signal.getsignal(number) == signal.SIG_DFL]
    for number in taken:
        signal.signal(number, handlers[number])
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)
        if has_hung_up:
            signal.raise_signal(signal.SIGHUP)
