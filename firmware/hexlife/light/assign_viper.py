"""strip.py's assign_paints in MicroPython's machine code. Tests compare the two."""

import micropython

from hexlife.light.paints import PAINTS, RINGS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hexlife.runtime import ptr8, ptr16


@micropython.viper
def assign_paints(
    board: ptr8, previous: ptr8, cells: object, leds: ptr16, rings: ptr8, paints: ptr8, uses: ptr16
) -> object:
    cell_at, per_state = ptr16(cells), int(RINGS)
    for paint in range(int(PAINTS)):
        uses[paint] = 0
    for index in range(int(len(cells))):  # type: ignore[arg-type]  # noqa: RUF046
        cell = cell_at[index]
        alive = (board[cell >> 3] >> (cell & 7)) & 1
        was_alive = (previous[cell >> 3] >> (cell & 7)) & 1
        paint = (2 * was_alive + alive) * per_state + rings[cell]
        paints[leds[index]] = paint
        uses[paint] += 1
    return None  # viper refuses `-> None`
