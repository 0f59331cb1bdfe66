"""What web pages and word processors leave in text, where it cannot be seen."""

import re

RICH_TEXT = "{\\rtf"  # how TextEdit's and WordPad's files start
_INVISIBLE = re.compile("[\x1a\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]")
_LINE_END = re.compile("\r(?!\n)|[\u2028\u2029]")


def with_ordinary_spaces(text: str) -> str:
    """And with no line ends but LF and CRLF."""
    text = _SPACE.sub(" ", _INVISIBLE.sub("", text))
    return _LINE_END.sub("\n", text.replace("\r\r\n", "\r\n"))
