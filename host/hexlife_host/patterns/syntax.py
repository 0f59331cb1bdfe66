"""The text of RLE and .cells files: which of them it is, and what it states above its cells."""

import re
from dataclasses import dataclass, field

from hexlife import InputError
from hexlife.errors import quoted
from hexlife_host.patterns.drawn import drawing_as_cells
from hexlife_host.patterns.pasting import CONTENT, plain_text, without_opening_labels

LONGEST_HEADER = 1000
Point = tuple[int, int, int]

# Patterns that are tried on every line start with a line end: the search for one is fast.
_STATEMENT = re.compile(
    r"\n *+(#cxrle|#r(?= +[bs0-9/]+h? *\n)|(?:#c|!) *hexlife(?= +\w+ *=))(.*)", re.I
)
_HEADER = re.compile(r"x=(\d{1,10}),?y=(\d{1,10})(?:,?z=(\d{1,10}))?,?(?:rule=(.*))?", re.I)
_POSITION = re.compile(r"pos=([-+]?\d{1,18}),([-+]?\d{1,18})(?:,([-+]?\d{1,18}))?(?:gen=.*)?", re.I)
_RULE = re.compile(r"\bb[0-8]{1,9}/s[0-8]{0,9}", re.I)
_ONLY_ROWS = re.compile(r"(?:\s*+[.oO*#]++ *+\n){2,}+\s*+")
_WORDS = re.compile(r"\n *+(?!!|#[A-Z]\b).*[^\W\d_b]")  # outside a pattern's own comments
_OTHER_FORMATS = {
    "#life 1.0": "a Life 1.05 or 1.06",
    "[m2]": "a macrocell",
    "#mcell": "an MCell",
    "3d version": "an RLE3",
}


@dataclass
class Source:
    """What a file says. None is what it leaves unsaid."""

    text: str
    is_rle: bool = True
    size: Point = (0, 0, 0)
    position: Point | None = None
    is_cube: bool = False
    shape: str | None = None
    wrap: bool | None = None
    rule: str | None = None
    mentioned_rule: str | None = None  # in a comment or a label, where it does not count
    may_be_prose: bool = False
    cells_start: int = 0
    notices: list[str] = field(default_factory=list)

    @property
    def cells_line(self) -> int:
        """The number of the line that ends at `cells_start`."""
        return self.text.count("\n", 0, self.cells_start)


def read_source(text: str) -> Source:
    text = plain_text(text)
    for start, name in _OTHER_FORMATS.items():
        if text[:100].lstrip().lower().startswith(start):
            raise InputError(f"this is {name} file: open it in Golly and save it as RLE")
    mention, has_words = _RULE.search(text, 0, LONGEST_HEADER), bool(_WORDS.search(text))
    text = without_opening_labels(drawing_as_cells(text))
    source, first = Source(text, mentioned_rule=mention and mention[0]), CONTENT.search(text)
    for statement in _STATEMENT.finditer(text, 0, first.start() + 1 if first else len(text)):
        _read_statement(source, statement)
    source.may_be_prose = has_words and not source.shape
    if first and re.match(r"x *=", first[1], re.I):
        _read_header(source, first)
        # Rows with nothing of RLE in them would otherwise run together into one.
        source.is_rle = source.size[1] < 2 or not _ONLY_ROWS.fullmatch(text, first.end())
    elif first and re.search(r"[0-9b$]|!\s*$", first[1][:LONGEST_HEADER], re.I):
        source.cells_start = first.start()
    else:
        source.is_rle = False
        source.is_cube = bool(re.search(r"\n *+/ *\n", text))
    return source


def _mistake(text: str, place: int, problem: str) -> InputError:
    line = text.count("\n", 0, place)
    return InputError(f"line {line}: {problem}")


def _squeezed(line: re.Match[str], group: int) -> str:
    if len(line[group].rstrip()) > LONGEST_HEADER:
        problem = f"a header is longer than the limit of {LONGEST_HEADER:,} characters"
        raise _mistake(line.string, line.end(), problem)
    return line[group].partition("#")[0].replace(" ", "")


def _read_header(source: Source, line: re.Match[str]) -> None:
    header = _HEADER.fullmatch(_squeezed(line, 1))
    if not header:
        problem = f"{quoted(line[1])} is not a header such as x = 3, y = 3, rule = B3/S23"
        raise _mistake(source.text, line.end(), problem)
    source.size = int(header[1]), int(header[2]), int(header[3] or 0)
    source.is_cube = header[3] is not None
    source.rule = header[4] or source.rule
    source.cells_start, source.may_be_prose = line.end(), False


def _read_statement(source: Source, line: re.Match[str]) -> None:
    """A comment that carries meaning: Golly's position, XLife's rule, or our own."""
    kind, words = line[1].lower(), _squeezed(line, 2)
    if kind == "#r":
        source.rule = words if "/" in words else source.rule
    elif kind == "#cxrle" and "pos" in words.lower():
        found = _POSITION.fullmatch(words, words.lower().index("pos"))
        if not found:
            raise _mistake(source.text, line.end(), "write the position as Pos=x,y")
        source.position = int(found[1]), int(found[2]), int(found[3] or 0)
    elif kind != "#cxrle":
        unknown, *pairs = re.split(r",?(shape|wrap|rule)=", words.lower())
        stated = dict(zip(pairs[::2], pairs[1::2], strict=True))
        if unknown or stated.get("wrap", "true") not in ("true", "false"):
            problem = "write hexlife shape=SHAPE wrap=true|false rule=RULE, or some of these"
            raise _mistake(source.text, line.end(), problem)
        source.shape = stated.get("shape", source.shape)
        source.rule = stated.get("rule", source.rule)
        source.wrap = stated["wrap"] == "true" if "wrap" in stated else source.wrap
