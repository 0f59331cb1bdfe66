"""Birth and survival rules."""

from hexlife.errors import InputError, is_digits, quoted
from hexlife.life.board import Shape

_DEFAULTS = {"hex": "B23/S23", "grid": "B3/S23", "cube": "B7/S2-6,9-12"}


class Rule:
    """Which neighbour counts give birth, and which let a cell survive: bit n of each mask.

    Reads `B23/S23`, `S23/B23`, `B23S23` and the older `23/23` (survival first), in either case.
    Counts above 9 need commas or ranges, as in `B13-14,17/S13-26`. No text gives the shape's own.
    """

    def __init__(self, text: str | None, shape: Shape) -> None:
        self._degree = shape.degree
        text = _DEFAULTS[shape.kind] if text is None else text
        body = "".join(text.upper().split())
        try:
            if body.endswith("H"):  # Golly's mark for the hexagonal neighbourhood
                if shape.kind != "hex":
                    raise InputError(f"H marks a rule for hexagons, and the shape is {shape.name}")
                body = body[:-1]
            birth, survival = _halves(body)
            self.birth = _mask(birth, shape)
            self.survival = _mask(survival, shape)
        except InputError as error:
            raise InputError(f"{quoted(text)} is not a rule: {error}")

    def __str__(self) -> str:
        listed = self.birth | self.survival >= 1 << 10 or any(
            _could_be_one_count(_counts_text(mask, False), self._degree)
            for mask in (self.birth, self.survival)
        )
        return f"B{_counts_text(self.birth, listed)}/S{_counts_text(self.survival, listed)}"


def _halves(body: str) -> tuple[str, str]:
    first, slash, second = body.partition("/")
    if not slash:
        cut = max(body.find("B"), body.find("S"), 0)
        first, second = body[:cut], body[cut:]
    letters = first[:1] + second[:1]
    if letters == "BS":
        return first[1:], second[1:]
    if letters == "SB":
        return second[1:], first[1:]
    if slash and len(body) > 1 and "B" not in body and "S" not in body:
        return second, first
    raise InputError("write the counts for birth and survival, such as B23/S23")


def _mask(counts: str, shape: Shape) -> int:
    listed = "," in counts or "-" in counts
    if _could_be_one_count(counts, shape.degree):
        first, second = counts[0], counts[1]
        raise InputError(
            f"use a comma or a range: '{counts},' is one count and '{first},{second}' is two"
        )
    if shape.degree > 9 and not listed and list(counts) != sorted(set(counts)):
        raise InputError("counts above 9 need a comma or a range, such as B10,/S9-12")
    mask = 0
    for item in counts.rstrip(",").split(",") if listed else counts:
        ends = item.split("-")
        if len(ends) > 2 or not all(is_digits(end) for end in ends) or int(ends[0]) > int(ends[-1]):
            raise InputError(f"{quoted(item)} is not a count of neighbours")
        if int(ends[-1]) > shape.degree:
            raise InputError(f"a cell of {shape.name} has at most {shape.degree} neighbours")
        mask |= (2 << int(ends[-1])) - (1 << int(ends[0]))
    return mask


def _could_be_one_count(digits: str, degree: int) -> bool:
    return len(digits) == 2 and is_digits(digits) and 10 <= int(digits) <= degree


def _counts_text(mask: int, listed: bool) -> str:
    counts = [count for count in range(27) if mask >> count & 1]
    if not listed:
        return "".join(str(count) for count in counts)
    starts = [count for count in counts if count - 1 not in counts]
    stops = [count for count in counts if count + 1 not in counts]
    runs = [str(a) if a == b else f"{a}-{b}" for a, b in zip(starts, stops)]
    return ",".join(runs) + ("," if len(counts) == 1 and counts[0] > 9 else "")
