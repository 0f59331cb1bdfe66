"""Everything about the sculpture that scenes do not carry."""

import sys

from hexlife import __version__
from hexlife.life.board import format_board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hexlife.loop import Sculpture


def gather(wall: "Sculpture") -> "dict[str, Any]":
    controls, show, game, sound = wall.controls, wall.show, wall.show.game, wall.sound
    home, notes = controls.home, _notes(wall)
    return {
        "version": __version__,
        "target": wall.devices.name,
        "runtime": "%d.%d.%d" % sys.implementation.version[:3],
        "image": getattr(sys.implementation, "_machine", ""),
        "frames_per_second": wall.pace.frames_per_second(),
        "frame_ms": wall.frame_ms,
        "on": not controls.off_by(),
        "off_by": controls.off_by(),
        "hushed_by": home.hushed_by(),
        "timer_seconds": home.timer.seconds_left() if home.timer and home.on else None,
        "room": home.room and home.room.status(),
        "remembers": wall.devices.record_store is not None,
        "shape": game.shape.name,
        "wrap": game.shape.wrap,
        "rule": controls.rule,
        "game": show.scene.game,
        "generation": game.generation,
        "seed": show.seed,
        "chance": controls.chance,
        "symmetry": show.symmetry,
        "first": format_board(game.first, game.shape),
        "speed": controls.speed,
        "paused": controls.paused,
        "held": controls.is_held,
        "games": len(controls.games or ()),
        "playing": show.schedule.playing,
        "chosen": controls.chosen,
        "looking": show.forecast.looking,
        "ends": show.forecast.ends,
        "seconds_left": show.seconds_left(),
        "ended_by": show.ended_by,
        "period": game.period or None,
        "palette": controls.palette,
        "palettes": controls.palettes or {},
        "living_effect": controls.living_effect,
        "ending_effect": controls.ending_effect,
        "brightness": controls.brightness,
        "full_brightness": show.scene.full_brightness,
        "dimmed": show.scene.is_gentle,
        "dither": wall.dither is not None,
        "gamma": controls.gamma,
        "current_limit_ma": controls.current_limit_ma,
        "charger_ma": wall.devices.charger_ma,
        "leds": wall.strip.length,
        "leds_per_cell": wall.strip.leds_per_cell,
        "colour_order": controls.colour_order,
        "volume": controls.volume,
        "mute": controls.mute,
        "track": sound.source,
        "sound": sound.note,
        "sound_findings": sound.findings,
        "free_bytes": wall.free_bytes,
        "notes": [text for _, text in notes],
        "note_codes": [code for code, _ in notes],
    }


def _notes(wall: "Sculpture") -> list[tuple[str, str]]:
    devices, home = wall.devices, wall.controls.home
    faults = devices.settings_fault, devices.last_restart, home.record_fault
    notes = [fault for fault in faults if fault]
    if home.room and home.room.is_broken:
        notes.append(
            ("sensor_dark", "the light sensor has seen no light for 20 hours: ignoring it")
        )
    if wall.controls.current_limit_ma < wall.strip.least_limit_ma:
        notes.append(("too_dark", too_dark_note(wall.strip.least_limit_ma)))
    if wall.show.schedule_note:
        notes.append(("schedule", wall.show.schedule_note))
    return notes


def too_dark_note(least_ma: int) -> str:
    needs = f"it needs {least_ma} or more, and a supply that gives that"
    return "current_limit_ma is too low to light this many LEDs: " + needs
