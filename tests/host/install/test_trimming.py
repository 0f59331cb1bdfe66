"""The source that CircuitPython and mpy-cross are given. tests/targets runs all of it."""

import ast

import pytest

from hexlife_host.common.files import FIRMWARE_PACKAGE
from hexlife_host.install.trimming import all_trimmed, trimmed

SAMPLE = '''"""A module."""

from math import floor
from numbers import Real

TYPE_CHECKING = False
if TYPE_CHECKING:
    from nowhere import Thing

# A remark.
_BITS, _SPARE = 4, 1
_MASK = (1 << _BITS) - _SPARE
_NAMED = 7
PUBLIC = _MASK * 2


class Empty:
    """Nothing but this."""


class Box:
    later: "Thing"
    size: tuple[
        Real, int
    ] = (1, _MASK)


def say(value: Real, colon: "dict[str, Thing] | None" = None) -> "str":
    """Not # this."""
    return f"é {_NAMED} # {floor(value)}", _MASK**2 - -_BITS, not TYPE_CHECKING
'''.encode()


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_a_module_does_the_same_without_its_types_docstrings_and_private_constants(line_end):
    source, names = trimmed(SAMPLE.replace(b"\n", line_end)), {}
    exec(source, names)
    assert names["say"](2.5) == ("é 7 # 2", 229, True)
    assert (names["PUBLIC"], names["Box"].size, names["Empty"].__doc__) == (30, (1, 15), None)
    for gone in (b"Real", b"Thing", b"_MASK", b"_BITS", b"remark", b"module", b"TYPE_"):
        assert gone not in source


LOCALS = b"""
shared = 10

def outer(given, named=1):
    from math import floor
    first, shown, counted = given + shared, 2, 0
    def inner():
        nonlocal counted
        counted += first
    inner()
    squares = [shared * item for item in range(first) if (latest := item) < named]
    try:
        raise KeyError(floor(latest / 2))
    except KeyError as error:
        return squares, f"{shown}", counted, error.args, dict(first=first)

def other():
    shared = 3
    class Inside:
        kept = shared
    return Inside.kept
"""


def test_local_variables_lose_their_names_and_nothing_else_does():
    source, names = trimmed(LOCALS), {}
    exec(source, names)
    assert names["outer"](given=1, named=2) == ([0, 10], "2", 11, (5,), {"first": 11})
    assert (names["other"](), names["shared"]) == (3, 10)
    assert not any(gone in source for gone in (b"squares", b"item", b"shown"))


BASE = b"""
class Base:
    def __init__(self):
        self._shared, self._zebra = 1, 2
    def _hook(self):
        return 0
    def total(self):
        return self._hook() + self._zebra
"""
HEIR = b"""
class Heir(Base):
    def _hook(self):
        self._antelope = 10
        return 2 * (self._shared + self._antelope)
"""


def test_private_names_are_numbered_unless_a_class_in_another_module_shares_them():
    modules, names = all_trimmed({"base.py": BASE, "heir.py": HEIR}), {}
    exec(modules["base.py"], names)
    heir = {"Base": names["Base"]}
    exec(modules["heir.py"], heir)
    assert heir["Heir"]().total() == 24
    assert b"_zebra" not in modules["base.py"]


def test_a_librarys_base_class_still_finds_the_private_method_that_it_calls():
    library = {}
    exec(BASE, library)
    exec(all_trimmed({"heir.py": HEIR})["heir.py"], library)
    assert library["Heir"]().total() == 24


def test_a_swap_gains_no_brackets_for_which_a_board_would_allocate():
    assert trimmed(b"a, b = b, a\nc = (a,)\n") == b"a, b = b, a; c = (a,)\n"


def test_viper_keeps_its_types():
    function = b"@micropython.viper\ndef first(data: ptr8) -> int:\n    return data[0]\n"
    assert ast.dump(ast.parse(trimmed(function))) == ast.dump(ast.parse(function))


def test_the_firmware_shares_lines_and_every_statement_stays_in_its_block():
    def outline(source):
        kinds = ast.Call, ast.Return, ast.Raise, ast.If, ast.For, ast.While, ast.FunctionDef
        functions = (n for n in ast.walk(ast.parse(source)) if isinstance(n, ast.FunctionDef))
        return [[type(n) for n in ast.walk(f) if isinstance(n, kinds)] for f in functions]

    sources = [path.read_bytes() for path in FIRMWARE_PACKAGE.rglob("*.py")]
    for source in sources:
        assert outline(trimmed(source)) == outline(source)
    assert sum(trimmed(s).count(b"\n") for s in sources) < sum(s.count(b"\n") for s in sources) / 3
