"""The large-board engine's speed, each figure beside its baseline: python bench/large.py

Every engine measurement has a process of its own, so that peak memory is that case's alone.
QuickLife needs Golly's `bgolly` on the PATH.
`python bench/large.py --gpu [GENERATIONS]` times the GPU against two cores instead.
"""

import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple, TypeVar

import psutil

from hexlife import Game, Rule, Shape, random_board
from hexlife.life.step_plain import plain_stepper
from hexlife_host.compute.run import Start
from hexlife_host.patterns import Pattern, open_pattern, save_pattern

GRID = "grid:9600x9600"
GOLLY_GENERATIONS = 60
SEED = 1
ROUNDS = 3
Result = TypeVar("Result")


class Figures(NamedTuple):
    rate: float  # generations a second, in the median round
    cpu_ms: float  # a generation, summed over threads
    peak_mb: float
    population: int

    def __str__(self) -> str:
        return (
            f"{self.rate:9,.1f} generations/s, {self.cpu_ms:.3g} ms of CPU each, "
            f"peak {self.peak_mb:.0f} MB"
        )


def peak_mb() -> float:
    if sys.platform == "win32":
        return psutil.Process().memory_info().peak_wset / 1e6
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if psutil.MACOS else 976.6)


def soup(name: str, rule: str | None = None, wrap: bool = False) -> Start:
    shape = Shape(name, wrap)
    return Start(shape, Rule(rule, shape), None, SEED, 0.5)


def time_engine(start: Start, generations: int, threads: int | None = None) -> Figures:
    engine = start.engine()
    engine.threads = threads or engine.threads
    engine.step(2)  # loads the kernels
    rounds = []
    for _ in range(ROUNDS):
        engine.randomize(start.seed, start.chance)
        wall, cpu = time.perf_counter(), time.process_time()
        engine.step(generations)
        if start.gpu:
            engine.snapshot()  # or the last of the generations would not have been played
        rounds.append((time.perf_counter() - wall, time.process_time() - cpu))
    wall, cpu = sorted(rounds)[ROUNDS // 2]
    return Figures(generations / wall, 1000 * cpu / generations, peak_mb(), engine.population)


def time_core(start: Start, generations: int) -> float:
    first = random_board(start.shape, start.seed, start.chance)
    game = Game(start.shape, start.rule, first, plain_stepper(start.shape, start.rule))
    began = time.perf_counter()
    for _ in range(generations):
        game.advance()
    return generations / (time.perf_counter() - began)


def write_soup(start: Start, path: Path) -> float:
    pattern = Pattern(start.shape, start.rule, start.engine().board)
    began = time.perf_counter()
    save_pattern(path, pattern)
    return time.perf_counter() - began


def time_reading(path: Path) -> tuple[float, float]:
    began = time.perf_counter()
    open_pattern(str(path))
    return time.perf_counter() - began, peak_mb()


def time_quicklife(path: Path, *options: str) -> tuple[float, int]:
    """Generations a second and the last population. bgolly's own timestamps leave out reading."""
    steps = ["-m", str(GOLLY_GENERATIONS), "-i", str(GOLLY_GENERATIONS)]
    command = ["bgolly", "-a", "QuickLife", "-M", "4000", "-b", *steps, *options, str(path)]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    # Two stamped lines a step: the generation when it is reached, the population when counted.
    stamps = re.findall(r"^(\S+) [\d,]+\n(\S+) pop ([\d,]+)$", said, re.M)
    (_, began, _), *_, (ended, _, population) = stamps
    return GOLLY_GENERATIONS / (float(ended) - float(began)), int(population.replace(",", ""))


def apart(function: Callable[..., Result], *args: object) -> Result:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(function, *args).result()


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"


def against_golly() -> None:
    start = soup(GRID)
    print(f"\n{GRID}, the first {GOLLY_GENERATIONS} generations of the same soup")
    if not shutil.which("bgolly"):
        sys.exit("bgolly is not on the PATH: install Golly for this comparison")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "soup.rle"
        writing = apart(write_soup, start, path)
        reading, reading_mb = apart(time_reading, path)
        bounded, population = time_quicklife(path)
        unbounded, _ = time_quicklife(path, "-r", "B3/S23")  # Golly is quicker with no edges
        size = path.stat().st_size / 1e6
    ours = apart(time_engine, start, GOLLY_GENERATIONS)
    alone = apart(time_engine, start, GOLLY_GENERATIONS, 1)  # as QuickLife is
    if ours.population != population:
        sys.exit(f"the populations differ: {ours.population:,} here, {population:,} in Golly")
    ratio = ours.rate / max(bounded, unbounded)
    print(f"  {'hexlife':24}{ours}")
    print(f"  {'hexlife, one thread':24}{alone}")
    print(
        f"  {'QuickLife':24}{bounded:9,.1f} generations/s, ending in the same {population:,} alive"
    )
    print(f"  {'QuickLife, no edges':24}{unbounded:9,.1f} generations/s")
    print(f"  {ratio:.0f} times the quicker of those; target 10: {verdict(ratio >= 10)}")
    print(
        f"  As {size:.0f} MB of RLE: written in {writing:.1f} s, "
        f"read in {reading:.1f} s with a peak of {reading_mb:.0f} MB"
    )


def on_gpu(generations: int) -> None:
    print(f"\n{GRID}, {generations:,} generations, with the copies to and from the GPU")
    cores = apart(time_engine, soup(GRID), generations, 2)
    gpu = apart(time_engine, replace(soup(GRID), gpu=True), generations)
    if gpu.population != cores.population:
        sys.exit(f"the populations differ: {gpu.population:,} on the GPU, {cores.population:,} off")
    ratio = gpu.rate / cores.rate
    print(f"  {'two cores':24}{cores}\n  {'the GPU':24}{gpu}")
    print(f"  {ratio:.3g} times as fast; target 10: {verdict(ratio >= 10)}")


def main() -> None:
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    apart(time_engine, soup("grid:8x8"), 1)  # compiles the kernels, if this is their first run
    if sys.argv[1:2] == ["--gpu"]:
        on_gpu(int(sys.argv[2]) if sys.argv[2:] else 2000)
        return

    print(f"\n{GRID}, chance 0.5")
    conway = apart(time_engine, soup(GRID), 200)
    print(f"  {'B3/S23':24}{conway}")
    for label, start, threads in [
        ("one thread", soup(GRID), 1),
        ("wrapping", soup(GRID, wrap=True), None),
        ("B3678/S34678", soup(GRID, "B3678/S34678"), None),
        ("hex:5542, as many cells", soup("hex:5542"), None),
    ]:
        print(f"  {label:24}{apart(time_engine, start, 200, threads)}")
    met = conway.rate >= 60 and conway.peak_mb < 500
    print(f"  Target 60 (ShaderLife's published figure, on a GPU) in under 500 MB: {verdict(met)}")

    print("\ncube:50, chance 0.5")
    cube = apart(time_engine, soup("cube:50"), 10_000)
    print(f"  {'hexlife':24}{cube}")
    print(f"  {'wrapping':24}{apart(time_engine, soup('cube:50', wrap=True), 10_000)}")
    print(f"  {'the plain stepper':24}{apart(time_core, soup('cube:50'), 5):9,.1f} generations/s")
    print(f"  Target 1,000: {verdict(cube.rate >= 1000)}")
    against_golly()


if __name__ == "__main__":
    main()
