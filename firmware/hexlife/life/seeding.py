"""First boards that are the same on every runtime.

Runtimes differ in `random` and in floats, so this is integer arithmetic, and it stays below 2**30,
where a microcontroller's integers are free. Each cell depends only on the seed and its own number.
Owners keep seeds, so these results must never change.
"""

from hexlife.errors import InputError, quoted
from hexlife.life.board import Shape, empty_board, is_alive, set_cell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

LAST_SEED = 0x3FFFFFFF
CHANCE_STEPS = 10000

# How many times a figure repeats in a full turn, and whether it is mirrored left to right.
# A cube's layers are each turned or mirrored alike.
SYMMETRIES = {
    "none": (1, False),
    "mirror": (1, True),
    "turn2": (2, False),
    "turn3": (3, False),
    "turn4": (4, False),
    "turn6": (6, False),
    "snowflake": (6, True),
}


def scramble(value: int) -> int:
    """A fixed shuffle of the numbers below 2**30: four Feistel rounds on 15-bit halves."""
    right = value & 0x7FFF
    product = (right ^ 0x243F) * 0x5BD3
    left = ((value >> 15) ^ product ^ (product >> 15)) & 0x7FFF
    product = (left ^ 0x6A88) * 0x5BD3
    right = (right ^ product ^ (product >> 15)) & 0x7FFF
    product = (right ^ 0x05A3) * 0x5BD3
    left = (left ^ product ^ (product >> 15)) & 0x7FFF
    product = (left ^ 0x4D31) * 0x5BD3
    return (left << 15) | ((right ^ product ^ (product >> 15)) & 0x7FFF)


def next_seed(seed: int) -> int:
    return scramble(seed ^ 0x15555555)


def chance_steps(seed: int, chance: float) -> int:
    """The chance in CHANCE_STEPS, once it and the seed are known to be in range."""
    if not 0 <= seed <= LAST_SEED:
        raise InputError(f"a seed is a whole number from 0 to {LAST_SEED}")
    if not 0 <= chance <= 1:
        raise InputError("a chance is a number from 0 to 1, such as 0.5")
    return round(chance * CHANCE_STEPS)


def random_board(shape: Shape, seed: int, chance: float = 0.5, symmetry: str = "none") -> bytearray:
    """The first board of a seed, with each cell alive at the given chance (to four decimals)."""
    board = empty_board(shape)
    for _ in sow(board, shape, seed, chance, symmetry):
        pass
    return board


def sow(
    board: bytearray, shape: Shape, seed: int, chance: float, symmetry: str
) -> "Iterator[None]":
    """Fill an empty board, pausing after each byte: the whole would take a Pico a frame."""
    threshold = chance_steps(seed, chance)
    key = scramble(seed)
    for cell in range(shape.cells):
        if scramble(key ^ cell) % CHANCE_STEPS < threshold:
            board[cell >> 3] |= 1 << (cell & 7)
        if cell & 7 == 7:
            yield
    if symmetry != "none":
        yield from make_symmetric(board, shape, symmetry)


def symmetries_of(shape: Shape) -> list[str]:
    turns = 6 if shape.radius else 4 if shape.width == shape.height else 2
    has_mirror = not (shape.radius and shape.wrap)  # a hexagon's edges join with a twist
    return [
        name
        for name, (repeats, is_mirrored) in sorted(SYMMETRIES.items(), key=lambda item: item[1])
        if turns % repeats == 0 and (has_mirror or not is_mirrored)
    ]


def check_symmetry(name: str, shape: Shape) -> str:
    allowed = symmetries_of(shape)
    if name not in allowed:
        edges = " with wrapping edges" if shape.wrap else ""
        raise InputError(
            f"{quoted(name)} is not a symmetry of {shape.name}{edges}: use " + ", ".join(allowed)
        )
    return name


def make_symmetric(board: bytearray, shape: Shape, name: str) -> "Iterator[None]":
    """Each cell copies the first, in reading order, that the symmetry can move it to.

    Every rule then keeps the board so, and draws figures instead of noise. Pauses after each row.
    """
    repeats, is_mirrored = SYMMETRIES[check_symmetry(name, shape)]
    row_starts = []  # the number that each row's cell at x = 0 has, or would have
    cell = 0
    for _ in range(shape.depth):
        for y in range(shape.height):
            columns = shape.columns(y)
            row_starts.append(cell - columns[0])
            for x in columns:
                row, column = _first_alike(shape, x, y, repeats, is_mirrored)
                set_cell(board, cell, is_alive(board, row_starts[row - y - 1] + column))
                cell += 1
            yield


def _first_alike(shape: Shape, x: int, y: int, repeats: int, is_mirrored: bool) -> tuple[int, int]:
    """Its y and x."""
    is_hexagon = shape.radius > 0
    across, down = 2 * x + 1 - shape.width, 2 * y + 1 - shape.height  # from the centre, doubled
    first = (down, across)
    for _ in range(repeats):
        if is_mirrored:
            first = min(first, (down, down - across if is_hexagon else -across))
        for _ in range((6 if is_hexagon else 4) // repeats if repeats > 1 else 0):
            across, down = (across - down if is_hexagon else -down), across
        first = min(first, (down, across))
    return (first[0] + shape.height - 1) // 2, (first[1] + shape.width - 1) // 2
