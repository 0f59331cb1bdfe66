"""The drawings that `hexlife run` prints, given back to it."""

from pathlib import Path
from textwrap import indent

import pytest

from fuzz.pattern_fuzzing import facts
from hexlife import InputError, Rule, Shape, random_board
from hexlife.link import draw_board
from hexlife_host.compute.run import Start, play
from hexlife_host.compute.run_report import describe
from hexlife_host.patterns import Pattern, open_pattern, parse_pattern
from support.command import hexlife
from support.patterns import live


def report(start):
    outcome = play(start, 0)
    return describe(start, outcome, False), facts(Pattern(start.shape, start.rule, outcome.board))


@pytest.mark.parametrize("chance", [0, 0.4, 1])
@pytest.mark.parametrize(
    "name", ["hex:1", "hex:4", "hex:20", "grid:9x4", "grid:1x3", "grid:5x1", "cube:2", "cube:8"]
)
def test_a_report_gives_back_its_board_edges_and_rule(name, chance):
    shape = Shape(name, wrap=name in ("hex:4", "grid:9x4", "cube:8"))
    rule = Rule(None if shape.kind == "cube" else "B2/S", shape)
    text, wanted = report(Start(shape, rule, seed=3, chance=chance))
    for pasted in (text, "$ hexlife run\r\n" + text, indent(f"```\n{text}\n```", "> ")):
        pattern = parse_pattern(pasted)
        assert (facts(pattern), pattern.notices) == (wanted, ())


@pytest.mark.parametrize(("name", "shape"), [("glider", "grid:90x31"), ("knot", "cube:20")])
def test_the_live_part_of_a_large_board_goes_back_to_its_place(name, shape):
    start = Start(*open_pattern(name, shape)[:3])
    text, wanted = report(Start(start.shape, start.rule, play(start, 22).board))
    assert "Shown:" in text
    assert facts(parse_pattern(text)) == wanted


def test_a_hexagon_needs_neither_its_title_nor_its_indents():
    shape = Shape("hex:3")
    board = random_board(shape, 5)
    text = draw_board(board, shape)
    flat = "\n".join(line.strip() for line in text.splitlines())
    for pasted in (text, text.strip(), flat, text.replace("\n", "\n\n")):
        assert facts(parse_pattern(pasted)) == facts(Pattern(shape, Rule(None, shape), board))


def test_what_is_said_above_a_drawing_counts_as_it_does_above_any_pattern():
    hexagon = " # #\n# . #\n # #"
    stated = parse_pattern("!hexlife wrap=true rule=B2/S3\n" + hexagon)
    assert facts(stated)[:3] == ("hex:1", True, "B2/S3")
    assert "No header states B2/S3" in parse_pattern("Rule: B2/S3\n" + hexagon).notices[0]


def test_a_grid_with_no_title_is_a_pattern_like_any_other():
    assert facts(parse_pattern(". # .\n. . #\n# # #")) == facts(parse_pattern(".O.\n..O\nOOO"))


@pytest.mark.parametrize(
    ("cells", "alive"), [("3o!", 3), ("x = 3, y = 1\n3o!", 3), ("x = 3, y = 1\n!", 0)]
)
def test_a_banner_above_rle_is_still_a_comment(cells, alive):
    assert len(live(parse_pattern("# # # #\n" + cells))) == alive


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" # #\n# . #", "do not make a hexagon, a grid or a cube"),
        ("hex:2, dead edges, B23/S23\n\n # #\n# . #\n # #", "do not make hex:2"),
        ("grid:3x3, dead edges, B3/S23\n\n. # .\n. . #", "do not make grid:3x3"),
        (". # .\n\n. . #\n\n# # #", "no blank lines added"),
        ("# . #\n###\n. # .", "line 1: ' ' is not a cell"),
        (". # .\n# . Q\n# # #", "line 2: a drawing has # for alive"),
        ("# # .\n# Q .\n# # #", "line 2: a drawing has # for alive"),
    ],
)
def test_a_damaged_drawing_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        parse_pattern(text)


def test_run_carries_on_from_its_own_output():
    Path("out.txt").write_text(hexlife("run", "--seed", 1, "--generations", 2).stdout)
    resumed = hexlife("run", "out.txt", "--generations", 3).stdout
    straight = hexlife("run", "--seed", 1, "--generations", 5).stdout
    assert resumed.split("\n\n")[1] == straight.split("\n\n")[1]
