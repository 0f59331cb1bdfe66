"""Noticing live cells at a dead edge."""

import pytest

from hexlife import Shape
from hexlife.life.board import empty_board, is_alive
from hexlife_host.compute.edge import steps_to_edge
from hexlife_host.compute.run import Start, engine_fate, find_fate, play
from hexlife_host.patterns import open_pattern


def outermost(shape):
    return {cell for cell, others in enumerate(shape.neighbours()) if len(others) < shape.degree}


@pytest.mark.parametrize("name", ["hex:5", "grid:13x9", "grid:1x3", "cube:6"])
def test_the_steps_are_those_of_a_walk_from_neighbour_to_neighbour(name):
    shape = Shape(name)
    neighbours, ring, seen, steps = shape.neighbours(), outermost(shape), set(), 0
    while ring:
        for cell in ring:
            board = bytearray((1 << cell).to_bytes(len(empty_board(shape)), "little"))
            assert steps_to_edge(shape, board) == steps
        seen |= ring
        ring, steps = {other for cell in ring for other in neighbours[cell]} - seen, steps + 1
    assert len(seen) == shape.cells


@pytest.mark.parametrize(
    ("name", "shape", "rule"),
    [
        ("glider", "grid:30x31", None),
        ("glider", "grid:30x31", "B03/S23"),
        ("spark", "hex:12", None),
        ("bays-glider", "cube:12", None),
    ],
)
def test_the_core_and_the_engine_find_the_first_generation_at_the_edge(name, shape, rule):
    start = Start(*open_pattern(name, shape, False, rule)[:3], edge_chosen=False)
    game, edge = start.game(), outermost(start.shape)
    while not any(is_alive(game.board, cell) for cell in edge):
        game.advance()
    first = game.generation
    for compute in (play, find_fate, engine_fate):
        assert compute(start, first).reached_edge is None  # the edge has had no say yet
        assert compute(start, first + 30).reached_edge == first


def test_the_engines_long_strides_do_not_skip_it():
    start = Start(*open_pattern("lwss", "grid:605x600")[:3], edge_chosen=False)
    reached = play(start, 2000).reached_edge
    before, at = (steps_to_edge(start.shape, play(start, n).board) for n in (reached - 1, reached))
    assert (before, at) == (1, 0)


@pytest.mark.parametrize(("name", "shape"), [("glider", "grid:30x31"), ("spark", "hex:12")])
def test_an_edge_that_wraps_is_reached_as_a_dead_one_is(name, shape):
    dead, wrapping = (
        play(Start(*open_pattern(name, shape, wrap)[:3], edge_chosen=False), 200).reached_edge
        for wrap in (False, True)
    )
    assert wrapping == dead > 0
