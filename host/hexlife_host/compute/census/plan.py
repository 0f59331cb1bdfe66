"""Which games a census plays."""

from dataclasses import dataclass

from hexlife import InputError, Rule, Shape
from hexlife.life.board import MOST_LIT_CELLS
from hexlife.life.seeding import LAST_SEED, chance_steps, check_symmetry
from hexlife.settings import LIMITS

GAMES = 10_000
MAX_GENERATIONS = 100_000
MOST_GENERATIONS = 10_000_000
MOST_THREADS = 256


@dataclass(frozen=True)
class Plan:
    shape: Shape
    rule: Rule
    seed: int = 0
    chance: float = 0.5
    games: int = GAMES
    max_generations: int = MAX_GENERATIONS
    speed: float = 1.0
    symmetry: str = "none"

    def __post_init__(self) -> None:
        if self.shape.cells > MOST_LIT_CELLS:
            raise InputError(
                f"{self.shape} has {self.shape.cells:,} cells, and a census takes at most "
                f"{MOST_LIT_CELLS}, as a sculpture does; `hexlife run` plays larger boards"
            )
        chance_steps(self.seed, self.chance)
        check_symmetry(self.symmetry, self.shape)
        check_range("--games", self.games, 1, LAST_SEED + 1)
        check_range("--max-generations", self.max_generations, 1, MOST_GENERATIONS)
        check_range("--speed", self.speed, *LIMITS["speed"])


def check_range(flag: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise InputError(f"{flag} must be from {low} to {high}")
