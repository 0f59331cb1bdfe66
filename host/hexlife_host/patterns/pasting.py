"""Taking off what forums, chats and mail put round a pattern, but no line that may hold cells.

Here, as in the syntax, every line starts with a line end: the search for one is fast.
"""

import re
from itertools import islice

from hexlife import InputError
from hexlife_host.common.pasted_text import RICH_TEXT, with_ordinary_spaces

MOST_LABELS = 200  # lines of other text, before a pattern or after it
CONTENT = re.compile(r"\n *+([^#!\n].*)")  # a line that is not blank or a comment

_UTF_16 = re.compile("\ufffd{0,2}\0?(?:[\t-~]\0){3}")
_REPLY_MARKS = re.compile(r"\n(?: *+>)++ ?")
_MARKDOWN_ESCAPE = re.compile(r"\\(?=[$*.!#])")

_FENCE = "```"
_TAG = r"(?:code|quote|spoiler|pre|tt|font|size|viewer|rle|br|[bip])\b"
_QUOTES = "`\"'\u2018-\u201e\xab\xbb"
_MARK = (
    r"(?:```|~~~)(?![box]+$)[a-z]+$"  # a fence that names a language
    rf"|~~~|[{_QUOTES}]"
    rf"|\[/?{_TAG}[^][\n]{{0,200}}\]|</?{_TAG}[^<>\n]{{0,200}}>"  # BBCode and HTML
)
_MARKS = re.compile(rf"((?:(?:{_MARK}) *+)++)", re.I)
_MARKED_LINE = re.compile(rf"\n(?! *+[#!])[^\n{_QUOTES}~<[]*+.+")

_SIZE = r"x *+= *+\d++ *+,? *+y *+= *+\d++"
_HEADER_STARTS = [  # on its own line, after a label, or with its cells after a comment
    re.compile(r"\n *+(?=x *=)", re.I),
    re.compile(rf"\n *+[^#!\n][^$!\n]*?(?={_SIZE} *+(?:,? *+(?:rule|z) *+=|$))", re.I | re.M),
    re.compile(rf"\n *+#.*? (?={_SIZE}.{{0,200}}[bo\d][$!])", re.I),
]
_END_OF_HEADER = re.compile(r"\n(?! *+(?:rule|[yz] *=|=|b\d*/s|s\d*/b|life))", re.I)
_BEFORE_JOINED_CELLS = re.compile(r"^[^#]{0,200}?[^ =#] ++(?=[0-9b.]*+[oA$!])")

_ONLY_CELLS = re.compile(r"[ .0-9bB$]*+[oOAxX*][ .0-9bBoOAxX*$!]*+")
_SOME_CELLS = re.compile(
    r"[boA-F.]\d{0,7}\$"  # the end of a row of RLE
    r"|(?<![\w.])[0-9b.]*+[oA][0-9boA-F.]*+!"  # or of the last row
    r"|(?<![\w.*#])(?=[.O*#]{3})[.O*#]*?(?:\.[O*#]|[O*#]\.)"  # live cells beside dots
)
_DIVIDER = re.compile(rf"{_FENCE}|[-=_]{{2,}}+ *")
_WORD = re.compile(r"[^\W\d_]{2,}")


def plain_text(text: str) -> str:
    """With ordinary spaces and line ends, and without fences, tags and quote marks."""
    if _UTF_16.match(text):
        raise InputError("this text is in UTF-16: save it again as UTF-8")
    if text.startswith(RICH_TEXT):
        raise InputError("this is rich text: save it again as plain text")
    if "\0" in text:
        raise InputError("this is not a pattern: a pattern is plain text, as RLE or .cells")
    text = with_ordinary_spaces(text).replace("\r", "").replace("\t", " ")
    text = _REPLY_MARKS.sub("\n", "\n" + text.replace("\N{HORIZONTAL ELLIPSIS}", "...") + "\n")
    return _MARKED_LINE.sub(_unmarked, _MARKDOWN_ESCAPE.sub("", text))


def without_opening_labels(text: str) -> str:
    """Lines of words above the pattern become blank, and an RLE header gets a line to itself."""
    lines = list(islice(CONTENT.finditer(text), MOST_LABELS))
    end = lines[-1].end() if len(lines) == MOST_LABELS else len(text) - 1
    end = next((line.end() for line in lines if may_hold_cells(line[1])), end)
    for form in _HEADER_STARTS:
        if found := form.search(text, 0, end):
            above = text[: found.start()] + re.sub(r" (?=#[A-Za-z])", "\n", found[0].rstrip())
            return CONTENT.sub("\n", above) + "\n" + _with_header_apart(text[found.end() :])
    start = next((line.start() for line in lines if not _is_label(line[1])), end)
    return CONTENT.sub("\n", text[:start]) + text[start:]


def without_closing_labels(text: str) -> str:
    lines = text.rsplit("\n", MOST_LABELS)
    for number in range(len(lines) - 1, 0, -1):
        if line := CONTENT.match("\n" + lines[number]):
            if not _is_label(line[1]):
                break
            lines[number] = ""
    return "\n".join(lines)


def may_hold_cells(line: str) -> bool:
    return bool(_ONLY_CELLS.fullmatch(line) or _SOME_CELLS.search(line))


def _is_label(line: str) -> bool:
    """A word has two letters that are not cells, which a row with one slip in it does not."""
    if may_hold_cells(line) or line.startswith("."):
        return False
    words = (set(word[0].lower()) - set("ox") for word in _WORD.finditer(line))
    return bool(_DIVIDER.fullmatch(line)) or any(
        len(word) > 1 and word - set("abyz") for word in words
    )


def _unmarked(line: re.Match[str]) -> str:
    """Without marks at either end. A line of marks alone stays, to part one block from the next."""
    parts = _MARKS.split(line[0].strip())
    start, stop = 0 if parts[0] else 2, None if parts[-1] else -2
    return "\n" + ("".join(parts[start:stop]) or _FENCE)


def _with_header_apart(text: str) -> str:
    """The text starts with a header, which may have been wrapped, or joined to its cells."""
    header, rest = _END_OF_HEADER.split(text, maxsplit=1)
    blank_lines = "\n" * header.count("\n")  # so that later lines keep their numbers
    header = _BEFORE_JOINED_CELLS.sub("\\g<0>\n", header.replace("\n", " "))
    return header + blank_lines + "\n" + rest
