"""Golly's rule strings, which also name the board: B3/S23:T64,48 is Life on a 64 x 48 torus."""

import re
from typing import NamedTuple

from hexlife import InputError, Rule, Shape
from hexlife.errors import quoted
from hexlife_host.common.rule_names import counts_of

_OTHER_FAMILIES = {
    r"r\d+,c\d.*": "a Larger than Life rule",
    r"[bs]?\d*/[bs]?\d*/[cg]?\d+[hv]?": "a Generations rule, with more than two states",
    r"[bs0-9/]+v": "a rule for the four-cell von Neumann neighbourhood",
    r"map.{20,}|b(?=.*\d-?[ac-gi-rt-z])(\d[-a-z0-9/]*)": "a non-totalistic rule",
    r"(?![bs]+h?(?![a-z]))[a-z].*": "a named rule that Golly keeps in a table",
}
_OTHER_SURFACES = {"k": "a Klein bottle", "c": "a cross-surface", "s": "a sphere"}


class OtherSurfaceError(InputError):
    """The rule names a board that hexlife does not have. Naming another shape gets round it."""


class GollyRule(NamedTuple):
    counts: str
    bounds: str
    has_states: bool  # as LifeHistory has, to mark cells. The odd ones are alive

    @classmethod
    def split(cls, text: str) -> "GollyRule":
        counts, _, bounds = "".join(text.split()).partition(":")
        counts, suffixes = re.subn("(?i)(?<=.)(history|super)$", "", counts)
        return cls(counts_of(counts), bounds.lower(), bool(suffixes))

    @property
    def is_hexagonal(self) -> bool:
        return self.counts.upper().endswith("H")

    @property
    def wrap(self) -> bool | None:
        return self.bounds.startswith("t") if self.bounds else None

    def check_family(self) -> None:
        for form, family in _OTHER_FAMILIES.items():
            if re.fullmatch(form, self.counts.lower().replace("_", "/")):
                raise InputError(
                    f"{quoted(self.counts)} is {family}; hexlife plays B/S rules such as B3/S23"
                )

    def rule(self, shape: Shape) -> Rule:
        self.check_family()
        return Rule(self.counts.replace("_", "/"), shape)

    def shape(self) -> str | None:
        """The shape that the bounds name, if they name one."""
        if not self.bounds:
            return None
        plain = re.fullmatch(r"[pt](\d{1,10}(?:,\d{1,10}){0,2})", self.bounds)
        sides = [int(side) for side in plain[1].split(",")] if plain else []
        if plain and not any(sides):
            return None
        if not plain:
            shifted = re.fullmatch(r"t[0-9,]+[-+][-+0-9,]+", self.bounds)
            other = "a shifted torus" if shifted else "not a plane or torus such as :T64,48"
            surface = _OTHER_SURFACES.get(self.bounds[0], other)
        elif 0 in sides:
            surface = "an infinite tube or strip"
        elif self.is_hexagonal:
            surface = "a rhombus of hexagonal cells"
        elif len(sides) < 3:
            return f"grid:{sides[0]}x{sides[-1]}"
        elif len(set(sides)) == 1:
            return f"cube:{sides[0]}"
        else:
            surface = "a box with unequal sides"
        raise OtherSurfaceError(
            f"the board {quoted(':' + self.bounds.upper())} is {surface}; "
            "hexlife plays on a hexagon, a grid or a cube"
        )


def golly_rule_text(shape: Shape, rule: Rule) -> str:
    if shape.kind == "hex":
        return f"{rule}H"
    sides = f"{shape.width},{shape.height}" + (f",{shape.depth}" if shape.kind == "cube" else "")
    return f"{rule}:{'T' if shape.wrap else 'P'}{sides}"
