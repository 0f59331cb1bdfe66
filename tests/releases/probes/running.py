"""Running the command, and speaking to a board, as an owner's program would."""

import io
import json
import re
import runpy
import shlex
import sys
import wave
import zlib
from contextlib import redirect_stderr, redirect_stdout
from unittest.mock import patch

_SEALED = re.compile(r"(@1 (\w) (.*))\*([0-9a-f]{8})\r$")
_SCENE = "beat game generation phase board previous palette hue brightness age span"


def hexlife(line):
    """Exit code, output and messages. In this process, which is quick."""
    output, messages, code = io.StringIO(), io.StringIO(), 0
    with (
        patch.multiple(sys, argv=["hexlife", *shlex.split(line)], stdin=io.StringIO()),
        redirect_stdout(output),
        redirect_stderr(messages),
    ):
        try:
            runpy.run_module("hexlife_host", run_name="__main__")
        except SystemExit as leaving:
            code = leaving.code or 0
    return code, output.getvalue(), messages.getvalue()


def succeed(line):
    code, output, messages = hexlife(line)
    assert code == 0, messages
    return output


def write_song(path, seconds):
    with wave.open(str(path), "wb") as song:
        song.setparams((1, 2, 16000, 0, "NONE", ""))
        song.writeframes(bytes(range(256)) * 125 * seconds)


# These follow docs/serial.md, and share no code with the firmware.


def sealed(command):
    body = f"@1 C {command}"
    return f"{body}*{zlib.crc32(body.encode()):08x}\r\n"


def heard(serial):
    """The kind and content of each line. Text has the kind ""; unknown kinds are left out."""
    for line in serial.split("\n"):
        match = _SEALED.search(line)
        if not match:
            yield "", line.rstrip("\r")
            continue
        body, kind, payload, checksum = match.groups()
        assert zlib.crc32(body.encode()) == int(checksum, 16), line
        if kind == "F":
            yield kind, dict(zip(_SCENE.split(), payload.split(), strict=False))
        elif kind in "RES":
            yield kind, json.loads(payload)


def wire_text(frame):
    """A frame's bytes as sent, in threes. It may come as bytes or as 24-bit words."""
    if isinstance(frame, list) or memoryview(frame).itemsize > 1:
        frame = b"".join(word.to_bytes(3) for word in frame)
    return bytes(frame).hex(" ", -3)
