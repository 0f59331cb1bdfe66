"""Whole default games a second: `hexlife census` beside plain CPython and NumPy.

Run `python bench/census.py [GAMES]`. Each baseline plays the census's own first games on one core,
only until the history ends them, and must get the same periods.
"""

import json
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress

import numpy as np
import psutil

from hexlife import Game, Rule, Shape, random_board
from hexlife.life.game import LEVELS
from hexlife.life.step_plain import plain_stepper

SHAPE = Shape()
RULE = Rule(None, SHAPE)
MILLION = 1_000_000


def plain_python(boards: list[bytearray]) -> list[int]:
    """The core's reference stepper, over a neighbour table."""
    step = plain_stepper(SHAPE, RULE)
    games = [Game(SHAPE, RULE, board, step) for board in boards]
    for game in games:
        while not game.advance():
            pass
    return [game.period for game in games]


def with_numpy(boards: list[bytearray]) -> list[int]:
    """All games in step, a byte to a cell, dropping each as it ends."""
    table = np.full((SHAPE.degree, SHAPE.cells), SHAPE.cells)  # the extra cell is always dead
    for cell, neighbours in enumerate(SHAPE.neighbours()):
        table[: len(neighbours), cell] = neighbours
    packed = np.frombuffer(b"".join(boards), np.uint8).reshape(len(boards), -1)
    cells = np.unpackbits(packed, axis=1, bitorder="little").T.copy()
    history = np.tile(packed.view(np.uint64).T, (LEVELS + 1, 1))
    stored_at, periods, generation = np.zeros(LEVELS + 1, int), [], 0
    weights = np.uint8(1) << np.arange(8, dtype=np.uint8)[:, None]
    while cells.shape[1]:
        counts = cells[table].sum(axis=0, dtype=np.uint8)
        cells[: SHAPE.cells] = (counts == 2) | (counts == 3)
        generation += 1
        octets = (cells.reshape(8, 8, -1) * weights).sum(axis=1, dtype=np.uint8)
        whole = octets.T.copy().view(np.uint64)[:, 0]
        matches = history == whole
        ended = matches.any(axis=0)
        if ended.any():
            periods += (generation - stored_at[matches[:, ended].argmax(axis=0)]).tolist()
            cells, history = cells.compress(~ended, axis=1), history.compress(~ended, axis=1)
        levels = (generation & -generation).bit_length()
        history[:levels], stored_at[:levels] = whole[~ended], generation
    return periods


def run_census(games: int) -> tuple[dict[str, int], float, float, int]:
    """The real command's periods, its wall and CPU seconds, and its peak memory in bytes."""
    command = [sys.executable, "-m", "hexlife_host", "census", "--json", "--games", str(games)]
    started, cpu, memory = time.perf_counter(), 0.0, 0
    with tempfile.TemporaryDirectory() as folder:  # where no hexlife.toml changes the game
        process = psutil.Popen(command, stdout=subprocess.PIPE, cwd=folder)
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children()]  # on Windows, a venv's Python is a child
                memory = max(memory, sum(each.memory_info().rss for each in family))
                cpu = max(cpu, sum(sum(each.cpu_times()[:2]) for each in family))
            time.sleep(0.05)
    seconds = time.perf_counter() - started
    return json.loads(process.communicate()[0])["periods"], seconds, cpu, memory


def show(name: str, games: int, seconds: float) -> None:
    rate = games / seconds
    print(f"{name:<24}{games:>10,}{seconds:>9.1f}{rate:>12,.1f}{MILLION / rate:>14,.1f}")


def baseline(name: str, play: Callable[[list[bytearray]], list[int]], games: int) -> None:
    boards = [random_board(SHAPE, seed) for seed in range(games)]
    started = time.perf_counter()
    periods = play(boards)
    show(name, games, time.perf_counter() - started)
    if Counter(map(str, periods)) != run_census(games)[0]:
        sys.exit(f"{name} and the census disagree")


def main() -> None:
    games = int(sys.argv[1]) if sys.argv[1:] else MILLION
    print(f"{'Census of B23/S23, hex:4':<24}{'games':>10}{'seconds':>9}{'games/s':>12}", end="")
    print(f"{'s a million':>14}")
    baseline("plain CPython", plain_python, 40)
    baseline("NumPy", with_numpy, 5000)  # by now the census's kernels are compiled
    _, seconds, cpu, memory = run_census(games)
    show(f"hexlife census, {psutil.cpu_count()} cores", games, seconds)
    print(f"The census, start-up included: {cpu:.1f} CPU seconds, {memory / 1e6:.0f} MB at most.")
    if games == MILLION:
        verdict = "met" if seconds < 60 and memory < 500e6 else "MISSED"
        print(f"Target, a million games in under 60 s and 500 MB on two cores: {verdict}")


if __name__ == "__main__":
    main()
