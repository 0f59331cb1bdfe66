"""Patterns as they come from forums, chats and other programs: whole, or with a word of warning."""

from textwrap import indent

import pytest

from fuzz.pattern_fuzzing import facts
from hexlife import InputError
from hexlife_host.patterns import format_rle, library, open_pattern, parse_pattern
from support.patterns import live

GLIDERS = {
    "rle": "x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!",
    "rle with comments": "#N Glider\n#C It's small.\nx = 3, y = 3, rule = B36/S23\nbo$2b\no$3o!",
    "bare rle": "bo$2bo$3o!",
    "cells": ".O.\n..O\nOOO",
    "cells with comments": "!Name: Glider\n!\n.O\n..O\nOOO",
    "stars": "***\n*..\n.*.",
    "hashes": "###\n#..\n.#.",
}
SURROUNDINGS = [
    "Code: Select all\n{}",
    "CODE: SELECT ALL\n\n{}\nShow in Viewer",
    "\u041a\u043e\u0434:\n{}",
    "Look at this! Found on 3 May, 10:42...\n{}\n\nIsn't it good? Enjoy!\n",
    "**Glider**, by Richard O. Guy:\n{}",
    "```\n{}\n```",
    "Here you go:\n```rle\n{}\n```\nHave fun",
    "```{}```",
    "A glider\n========\n{}\n-- \nSent from my phone",
    "~~~text\n{}\n~~~",
    "`{}`",
    '"{}"',
    "\u201c{}\u201d",
    "[code]{}[/code]",
    '[quote="Ann" post_id=7]Try this\n[CODE]\n{}\n[/CODE][/quote]',
    '<pre><code class="rle">{}</code></pre>',
]
CHANGES = {
    "replied to": lambda text: "Ann wrote:\n>\n" + indent(text, "> "),
    "replied to twice": lambda text: indent(f"```\n{text}\n```", ">> "),
    "indented": lambda text: indent(text, "    "),
    "no-break spaces": lambda text: indent(text, "  ").replace(" ", "\xa0"),
    "narrow spaces": lambda text: text.replace(" ", "\u202f"),
    "zero-width spaces": lambda text: "\u200b".join(text),
    "line separators": lambda text: text.replace("\n", "\u2028"),
    "escaped": lambda text: text.replace("$", r"\$").replace("*", r"\*"),
}


def same_with_no_notice(pasted, clean):
    pattern = parse_pattern(pasted)
    assert (facts(pattern), pattern.notices) == (facts(parse_pattern(clean)), ())


@pytest.mark.parametrize("surroundings", SURROUNDINGS)
def test_what_is_round_a_pattern_makes_no_difference(surroundings):
    for text in GLIDERS.values():
        assert len(live(parse_pattern(text, "grid:3x3"))) == 5
        same_with_no_notice(surroundings.format(text), text)


@pytest.mark.parametrize("change", CHANGES)
def test_what_is_done_to_each_line_makes_no_difference(change):
    for text in GLIDERS.values():
        same_with_no_notice(CHANGES[change](text), text)


@pytest.mark.parametrize(
    "pasted",
    [
        "x = 3, y = 3, rule = B36/S23 bo$2bo$3o!",
        "Code: Select allx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!",
        "RLE: x=3,y=3,rule=b36/s23 bo$2 bo$3o! as promised",
        "#C A comment that was\nwrapped at 70\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!",
        "Put it at x = 5, y = 9\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!",
        "x = 3, y = 3,\nrule = B36/S23\nbo$2bo$3o!",
        "x = 3,\ny = 3, rule =\nB36/S23 bo$2bo\n$3o!",
        "x = 3, y = 3, rule = B36/S23\n.O.\n..O\nOOO",
    ],
)
def test_lines_that_were_wrapped_or_joined(pasted):
    same_with_no_notice(pasted, GLIDERS["rle"])


@pytest.mark.parametrize(
    "text", ["!Name: Nothing\n...\n...", "#N Nothing\n3b!", "Empty:\nx = 3, y = 3\n!"]
)
def test_an_empty_pattern_still_opens(text):
    assert not live(parse_pattern(text))


def test_whole_files_on_one_line():
    for text in (library()["gosper-gun"].text, format_rle(open_pattern("crawler"))):
        same_with_no_notice(text.replace("\n", " "), text)


@pytest.mark.parametrize(
    ("pasted", "clean"),
    [
        ("O\u2026O\n\u2026.O", "O...O\n....O"),
        ("    OO\n    OO", "OO\nOO"),
        (".....\n#####\n.....", ".....\nOOOOO\n....."),
        ("##\n##", "OO\nOO"),
        ("#####\n# Boat\n#####\nOO.\n# halfway\nO.O\n.O.\n#####", "OO.\nO.O\n.O."),
        ("#\n#P -1 -1\n**\n**", "OO\nOO"),
        ("x = 3, y = 1, rule = LifeHistory\n3A!", "x = 3, y = 1\n3o!"),
        ("x = 7, y = 1, rule = LifeHistory\nAB.CD\nE.!", "x = 7, y = 1\no2bobo!"),
        (
            "x = 4, y = 1, rule = B36/S23Super:T9,9\nGXpAO!",
            "x = 4, y = 1, rule = B36/S23:T9,9\nob2o!",
        ),
    ],
)
def test_other_ways_to_draw_cells(pasted, clean):
    same_with_no_notice(pasted, clean)


@pytest.mark.parametrize(
    ("text", "alive", "notice"),
    [
        ("x = 6, y = 9, rule = B3/S23\n2o$2o3$3b3o$3b", 7, "may have been cut short"),
        ("x = 6, y = 9\n2o$2o1", 4, "may have been cut short"),
        ("```\nx = 6, y = 9\n2o$2o\n```\nRead more", 4, "may have been cut short"),
        ("x = 6, y = 9\n", 0, "may have been cut short"),
        ("x = 3, y = 1\n3o!\n\nand this:\nx = 2, y = 2\n2o$2o!", 3, "Line 6 may hold more cells"),
        ("x = 3, y = 3\n3o!$$3o!", 3, "Line 2 may hold more cells"),
        ("x = 3, y = 1, rule = LifeHistory\n2AF!", 2, "state 6"),
        ("Rule: B36/S23\n3o!", 3, "No header states B36/S23, so the rule is B3/S23."),
        (".O.\n\n..O\n\nOOO\n", 5, "Every second line is blank"),
    ],
)
def test_a_pattern_that_may_not_be_whole_opens_with_a_notice(text, alive, notice):
    pattern = parse_pattern(text)
    assert len(live(pattern)) == alive
    assert [notice in said for said in pattern.notices] == [True]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#P 0 0\n**\n**\n#P 10 0\n**\n**\n", "line 4: #P starts another block of a Life 1.05"),
        ("x = 0, y = 0\n2o$2o\n#R 10 0\n2o$2o!", "line 3: #R starts another block"),
        ("OO...\n#####\n.....", "line 2: '#' is not a cell"),
        ("#O.\n.O.", "line 1: '#' is not a cell"),
        ("# A title\n###\n#..\n.#.", "line 2: '#' is not a cell"),
        ("OQO\n.O.", "line 1: 'Q' is not a cell"),
        (".O.\nO.Oops", "line 2: 'p' is not a cell"),
        ("Glider: .O.\n..O\nOOO", "line 1: 'G' is not a cell"),
        ("Glider: bo$\n2bo$3o!", "line 1: 'G' is not a cell"),
        ("2o$2o$\nx = 3, y = 1\n3o!", "line 2: '=' is not a cell"),
        ("OO\nOO\nand a blinker\nOOO", "line 3: 'a' is not a cell"),
        ("```\nOO\nOO\n```\n```\nOOO\n```", "line 4: '`' is not a cell"),
        ("Some words\n" * 300 + "OO\nx = 3, y = 1\n3o!", "line 201: 'S' is not a cell"),
        ("x = 3, y = 1\n\ufffd3o!", "line 2 is not UTF-8"),
        ("x = 3, y = 1\nsome words", "line 2: 's' is not a cell"),
        ("Only some words\n", "no pattern"),
        ("Notes\n...\nmore to come", "no pattern"),
        ("# Notes\n\n\u2026\n.\n", "no pattern"),
        ("Notes\n3b\nthat is all", "no pattern"),
        ("{\\rtf1\\ansi x = 3, y = 1\\\n3o!}", "rich text"),
    ],
    ids=lambda text: text[:20],
)
def test_a_line_that_may_hold_cells_is_never_dropped(text, message):
    with pytest.raises(InputError, match=message):
        parse_pattern(text)
