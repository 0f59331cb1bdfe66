"""The flags that each command's help lists, and which of them take a value."""

import re

from releases.probes.running import succeed

_OPTION = re.compile(r"^  (-[\w-]+(?:(?:, | / )-[\w-]+)*)( \S)?", re.MULTILINE)


def answer(line, folder):
    return {
        flag: "value" if value else "switch"
        for spellings, value in _OPTION.findall(succeed(line))
        for flag in re.findall(r"-[\w-]+", spellings)
    }
