"""The numbers in WLED's files.

WLED scans a map's list for itself, so maps that work there are often not JSON: they may have a last
comma, or numbers padded with zeros.
"""

import re

from hexlife import InputError
from hexlife.errors import quoted
from hexlife_host.common.pasted_text import with_ordinary_spaces

_QUOTE = "[\"'\u2018-\u201e]"
_COMMENT = re.compile(r'("[^"\n]*+")|(?://|#|```).*|/\*(?s:.*?)(?:\*/|\Z)')
_WHOLE_NUMBER = re.compile(r"[-+]?[0-9]{1,10}(?=(?:\.0+)?$)")


class WledText:
    def __init__(self, text: str) -> None:
        self._text = _COMMENT.sub(
            lambda found: found[1] or "\n" * found[0].count("\n"), with_ordinary_spaces(text)
        )

    def number(self, key: str) -> int:
        """0 if the key is absent."""
        found = self._value(key, rf"{_QUOTE}?([-+.\w]*)")
        return self._whole(found[1], found.start(1)) if found else 0

    def list_at(self, key: str) -> list[int]:
        found = self._value(key, r"\[")
        return self._list_from(found.end()) if found else []

    def bare_list(self) -> list[int]:
        """Of a file that is nothing but a list."""
        found = re.match(r"\s*+\[", self._text)
        return self._list_from(found.end()) if found else []

    def _value(self, key: str, form: str) -> re.Match[str] | None:
        pattern = re.compile(rf"(?<![\w-]){key}{_QUOTE}?\s*+:\s*+{form}", re.I)
        found = pattern.search(self._text)
        if found and pattern.search(self._text, found.end()):
            raise InputError(f'"{key}" is in it twice: remove one')
        return found

    def _list_from(self, place: int) -> list[int]:
        entries, end, _ = self._text[place:].partition("]")
        if not end:
            raise InputError("its list has no ] at the end, so it may have been cut short")
        numbers = []
        for entry in entries.rstrip().removesuffix(",").split(",") if entries.strip() else []:
            numbers.append(self._whole(entry.strip(), place + len(entry) - len(entry.lstrip())))
            place += len(entry) + 1
        return numbers

    def _whole(self, word: str, place: int) -> int:
        if found := _WHOLE_NUMBER.match(word):
            return int(found[0])
        line = self._text.count("\n", 0, place) + 1
        problem = f"cannot read {quoted(' '.join(word.split()))}" if word else "a number is missing"
        raise InputError(
            f"line {line}: {problem}: write whole numbers, without quotes and with commas between"
        )
