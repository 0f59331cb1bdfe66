"""The status keys that firmware 0.1.0 does not send, from its wording, which cannot change."""

import re
from typing import Any

OLDER_VERSIONS = ("0.1.0",)

_NOTE_CODES = {
    "settings.dat is missing": "settings_missing",
    "settings.dat is damaged": "settings_damaged",
    "restarted after a crash": "crashed",
    "restarted by the watchdog": "hung",
    "this target refuses": "settings_refused",
    "the show would not start": "settings_refused",
}
_SOUND_CODES = {
    " Hz mono": "playable",
    " Hz stereo": "playable",
    "not found": "no_card",
    "no SD card": "no_card",
    "no ending.wav": "no_file",
    "converts it)": "bad_file",
    "codec does not answer": "no_codec",
    "no memory is left for sound": "no_memory",
}


def completed(status: dict[str, Any]) -> dict[str, Any]:
    if "note_codes" in status:
        return status
    return {
        "on": True,
        **dict.fromkeys(["off_by", "hushed_by", "timer_seconds", "room"]),
        **dict.fromkeys(["remembers", "held", "dimmed"], False),
        "living_effect": "bloom",
        "ending_effect": "ripples",
        "leds_per_cell": "1",
        "symmetry": "none",
        "games": 0,
        "image": "",
        "charger_ma": None,
        **dict.fromkeys(["frames_per_second", "frame_ms", "full_brightness"], 0),
        "playing": None,
        "chosen": {},
        "palettes": {},
        "dither": False,
        "free_bytes": None,
        "sound_findings": _sound_findings(status["sound"]),
        "note_codes": [_note_code(str(note)) for note in status["notes"]],
    } | status


def free_bytes(status: dict[str, Any], answer_to_check: str) -> int | None:
    in_words = re.search(r"free bytes: (\d{1,15})", answer_to_check)
    counted: int | None = status["free_bytes"]
    return int(in_words[1]) if counted is None and in_words else counted


def _note_code(note: str) -> str:
    return next((code for start, code in _NOTE_CODES.items() if note.startswith(start)), "schedule")


def _sound_findings(sound: str) -> list[list[str]]:
    if sound.startswith("silent: "):
        return [["", "no_speaker", sound.removeprefix("silent: ")]]
    findings = []
    for finding in sound.removeprefix("silent; ").split("; "):
        store, colon, text = finding.partition(": ")
        codes = (code for end, code in _SOUND_CODES.items() if text.endswith(end))
        if colon:
            findings.append([store, next(codes, "unreadable"), text])
    return findings
