"""The cells of RLE and .cells files, as the bare runs that find_runs takes."""

import re
from itertools import islice
from string import ascii_uppercase
from textwrap import dedent

from hexlife import InputError
from hexlife_host.patterns.golly_rule import GollyRule
from hexlife_host.patterns.pasting import (
    CONTENT,
    MOST_LABELS,
    may_hold_cells,
    without_closing_labels,
)
from hexlife_host.patterns.syntax import Source

_RLE_ADVICE = "RLE has b for dead, o for alive and $ to end a row"
_CELLS_ADVICE = ".cells has . for dead and O for alive, and comments start with !"
_FROM_RLE = bytes.maketrans(b"B.OAxXyYzZ", b"bboooooooo")
_FROM_STATES = bytes.maketrans(ascii_uppercase[:24].encode(), b"ob" * 12)  # odd ones are alive
_FROM_CELLS = bytes.maketrans(b".O*xX#\n", b"booooo$")

_HASH_LINE = re.compile(r"(?<=\n) *+#.*")
_HASH_COMMENT = re.compile(r"\n *+#(?![ #.oO*xX]*+\n).*")  # it cannot be a row
_BANNER = re.compile(r"\n *+#[^.\n]*+(?=\n)")
_LONE_HASH = re.compile(r"\n *+# *+(?=\n)")
_LIVE_LETTER = re.compile(r"\n *+(?![#!]).*[oO*xX]")
_BLOCK = re.compile(r"\n *+#[PR] *+[-+]?\d+ +[-+]?\d+ *+(?=\n)", re.I)
_DOUBLE_SPACED = re.compile(r"(?:[^\n]++\n\n){2,}+[^\n]++")


def bare_runs(source: Source) -> bytes:
    """Slower than reading the rest of the file, so it is asked for last."""
    cells = source.text[source.cells_start :]
    runs = _rle_runs(source, cells) if source.is_rle else _row_runs(source, cells)
    if source.may_be_prose and b"o" not in runs:
        raise InputError("there is no pattern in it: it has words, and no live cell")
    return runs


def _rle_runs(source: Source, whole: str) -> bytes:
    cells, end, rest = (_HASH_LINE.sub("", whole) if "#" in whole else whole).partition("!")
    if end:
        _notice_more_cells(source, cells.count("\n"), rest)
    else:
        cells = without_closing_labels(cells).rstrip() or cells  # words alone are refused
        if source.size[0] or "$" in cells:
            cells = cells.rstrip("0123456789 \n")
        source.notices.append("The RLE has no ! at its end, so it may have been cut short.")
    _refuse_blocks(source, whole, cells.count("\n"))
    has_states = GollyRule.split(source.rule or "").has_states
    letters = ("A-Xp" if has_states else "") + ("/" if source.is_cube else "")
    _refuse_strays(source, cells, rf"[^0-9bBoO.AxXyYzZ$ \n{letters}]", _RLE_ADVICE)
    if has_states and "F" in cells:
        source.notices.append("Cells of state 6 kill their neighbours in Golly, but not here.")
    runs = cells.encode().translate(_FROM_STATES, b"p") if has_states else cells.encode()
    return runs.translate(_FROM_RLE, b" \n")


def _row_runs(source: Source, whole: str) -> bytes:
    cells = without_closing_labels(whole)
    _refuse_blocks(source, cells, cells.count("\n"))
    comments, live = _comments_and_live_letters(cells)
    lines_kept = dedent(comments.sub("\n", cells))
    # Spaces round a row are stray, unless there are no dots and they may stand for dead cells.
    spaces = r"(?<=[^ \n])" if "." in lines_kept else r"(?<! )"
    _refuse_strays(source, lines_kept, rf"[^.{live}/ \n]", _CELLS_ADVICE)
    if " " in lines_kept:
        _refuse_strays(source, lines_kept, spaces + r" (?= *+[^\n])", _CELLS_ADVICE)
    if "/" in lines_kept:
        _refuse_strays(source, lines_kept.replace(" ", ""), r"(?<!\n)/|/(?=[^\n])", _CELLS_ADVICE)
    rows = comments.sub("", cells).replace(" ", "").strip("\n")
    if not rows:
        raise InputError("there is no pattern in it")
    if _DOUBLE_SPACED.fullmatch(rows):
        source.notices.append("Every second line is blank, and each of them is an empty row.")
    return rows.replace("\n/", "/").replace("/\n", "/").encode().translate(_FROM_CELLS)


def _comments_and_live_letters(cells: str) -> tuple[re.Pattern[str], str]:
    """# starts comments in some files, and is the live cell in others. Where it may be either, it
    is neither, and so is refused."""
    has_comments, has_letters = _HASH_COMMENT.search(cells), _LIVE_LETTER.search(cells)
    forms = [r"\n *+!.*", _HASH_COMMENT.pattern]
    if has_letters:
        forms.append((_BANNER if has_comments else _LONE_HASH).pattern)
    return re.compile("|".join(forms)), "oO*xX" if has_comments or has_letters else "#"


def _notice_more_cells(source: Source, lines_before: int, rest: str) -> None:
    for line in islice(CONTENT.finditer("\n" + rest), MOST_LABELS):
        if may_hold_cells(line[1]):
            number = source.cells_line + lines_before + rest.count("\n", 0, line.start())
            source.notices.append(
                f"Line {number} may hold more cells, but ! has ended the pattern."
            )
            return


def _refuse_blocks(source: Source, cells: str, lines: int) -> None:
    """A position among the first so many lines, below some cells, moves the cells after it."""
    first = CONTENT.search(cells)
    block = first and _BLOCK.search(cells, first.start())
    if block and (line := cells.count("\n", 0, block.end())) <= lines:
        raise InputError(
            f"line {source.cells_line + line}: {block[0].strip()[:2]} starts another block of a "
            "Life 1.05 file: open it in Golly and save it as RLE"
        )


def _refuse_strays(source: Source, cells: str, stray: str, advice: str) -> None:
    if found := re.search(stray, cells):
        line = source.cells_line + cells.count("\n", 0, found.end())
        if found[0] == "\ufffd":
            raise InputError(f"line {line} is not UTF-8 text: save it again as UTF-8")
        raise InputError(f"line {line}: {found[0]!a} is not a cell: {advice}")
