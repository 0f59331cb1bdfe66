"""The fuzzer's checks, on seeded changes to its inputs and on everything that it has found."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fuzz.fuzz_targets import TARGETS

FOUND = Path(__file__).parent / "found"


@pytest.mark.parametrize("parser", TARGETS)
@settings(max_examples=150)
@given(data=st.data())
def test_a_good_input_with_a_piece_replaced(parser, data):
    check, seeds = TARGETS[parser]
    seed = data.draw(st.sampled_from(seeds))
    start = data.draw(st.integers(0, len(seed)))
    piece = data.draw(st.binary(max_size=4) | st.text('0129-,/ e"', max_size=12).map(str.encode))
    check(seed[:start] + piece + seed[start + data.draw(st.integers(0, 4)) :])


@pytest.mark.parametrize("parser", TARGETS)
def test_the_good_inputs_and_any_that_once_failed(parser):
    check, seeds = TARGETS[parser]
    for data in [*seeds, *(path.read_bytes() for path in FOUND.glob(f"{parser}-*"))]:
        check(data)


@pytest.mark.parametrize("number", ["NaN", "1e999", "-1", "1e-9", "9" * 400])
def test_a_viewer_ignores_impossible_numbers(number):
    check, seeds = TARGETS["protocol"]
    lines = next(seed for seed in seeds if seed.startswith(b"S")).decode()
    for found in re.finditer(r"(?<= )[\d.]+(?=[, ]|$)", lines):
        check((lines[: found.start()] + number + lines[found.end() :]).encode())
