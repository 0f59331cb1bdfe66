"""Patterns that the release saved, and those in its library. A question is a file or a name."""

import hashlib
import json
import shlex

from releases.probes.running import succeed

_LONGEST_BOARD = 80


def answer(name, folder):
    """The board as it opens, and a little later, which shows the rule and the edges."""
    is_file = "/" in name
    pattern = shlex.quote(str(folder / name)) if is_file else name
    found = {f"generation {count}": _after(pattern, count) for count in (0, 3)[not is_file :]}
    if not is_file:
        entry = json.loads(succeed("run --list --json"))[name]
        found |= {"kind": entry["kind"], "is described": bool(entry["description"])}
    return found


def _after(pattern, generations):
    result = json.loads(succeed(f"run {pattern} --generations {generations} --json"))
    board = result.get("board", "too large to give")
    if len(board) > _LONGEST_BOARD:
        board = "SHA-256 " + hashlib.sha256(board.encode()).hexdigest()[:16]
    return f"{result['shape']}, {result['population']} alive: {board}"
