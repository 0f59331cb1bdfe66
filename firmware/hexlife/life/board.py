"""Boards, and the first board of each seed. Cell i is bit i % 8 of byte i // 8 of a bytearray."""

from binascii import hexlify, unhexlify

from hexlife.errors import InputError, quoted
from hexlife.life.shape import Shape


def empty_board(shape: Shape) -> bytearray:
    return bytearray((shape.cells + 7) // 8)


def is_alive(board: bytearray, cell: int) -> int:
    return board[cell >> 3] >> (cell & 7) & 1


def set_cell(board: bytearray, cell: int, alive: int) -> None:
    board[cell >> 3] = board[cell >> 3] & ~(1 << (cell & 7)) | alive << (cell & 7)


def copy_board(source: bytearray, target: bytearray) -> None:
    """Slice assignment would allocate on older runtimes."""
    for index in range(len(source)):
        target[index] = source[index]


def population(board: bytearray) -> int:
    """How many cells are alive."""
    return sum(bin(byte).count("1") for byte in board)


def format_board(board: bytearray, shape: Shape) -> str:
    """The board as one hexadecimal number whose bit i is cell i."""
    return hexlify(bytes(reversed(board))).decode()[-((shape.cells + 3) // 4) :]


def parse_board(text: str, shape: Shape) -> bytearray:
    """The reverse of format_board. Leading zeros and `0x` are optional."""
    digits = text.strip().lower()
    digits = digits[2:] if digits.startswith("0x") else digits
    if not digits or digits.strip("0123456789abcdef"):
        raise InputError(f"{quoted(text)} is not a board: write hexadecimal digits, 0-9 and a-f")
    digits = digits.lstrip("0")
    padding = 2 * ((shape.cells + 7) // 8) - len(digits)
    board = bytearray(reversed(unhexlify("0" * padding + digits))) if padding >= 0 else None
    if board is None or board[-1] >> ((shape.cells - 1) % 8 + 1):
        raise InputError(
            f"the board {quoted(text)} has live cells beyond the {shape.cells} of {shape.name}"
        )
    return board
