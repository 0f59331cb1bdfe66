"""Composes ending.wav: ten seconds of soft bells and felt piano in E flat.

Run `python sounds/compose.py [OUT.wav]`. The score follows the light of the ending:

    0-2 s   the survivors bleach to white   two high bells, a bare fourth
    1-6 s   rings of colour flood outward   rising arpeggios, each quicker than the last
    6 s     the light is brightest          the home chord, under the tune's highest note
    6-9 s   the light drains to the centre  the tune steps down, and slows
    9 s     the next game fades in          the last bell rings out

The tune is pentatonic, so its notes can ring over one another. Nothing is lower than A flat 3
(208 Hz), because a small speaker would only rattle.
"""

import sys
import wave
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Signal = NDArray[np.float64]

RATE = 32000
SECONDS = 10
PEAK = 10 ** (-3 / 20)
TIME = np.arange(RATE * SECONDS, dtype=np.float64) / RATE

# second, note, strength
TUNE = [
    (0.04, "Bb5", 0.48),
    (0.60, "Eb6", 0.32),
    (2.00, "Eb5", 0.46),
    (2.40, "F5", 0.42),
    (2.80, "G5", 0.62),
    (3.60, "F5", 0.45),
    (4.00, "G5", 0.56),
    (4.40, "Bb5", 0.70),
    (5.20, "Bb5", 0.56),
    (5.60, "C6", 0.58),
    (6.00, "Eb6", 0.74),
    (6.80, "Bb5", 0.56),
    (7.22, "G5", 0.44),
    (7.72, "F5", 0.33),
    (8.40, "Eb5", 0.42),
]
# first second, seconds between notes, the second at which the pedal lifts, strength, notes
ARPEGGIOS = [
    (1.20, 0.400, 2.80, 0.42, "Ab3 Eb4 Bb4 C5"),
    (2.80, 0.267, 4.40, 0.50, "C4 G4 Bb4 Eb5 Bb4 C5"),
    (4.40, 0.200, 5.95, 0.58, "Bb3 F4 Bb4 Eb5 F4 Bb4 D5 F5"),
    (5.93, 0.035, 10.0, 0.68, "Eb4 Bb4 Eb5 G5"),
    (6.40, 0.400, 10.0, 0.36, "F5 Eb5 Bb4"),
    (8.33, 0.035, 10.0, 0.27, "Eb4 G4 Bb4"),
]
# A held sound that glows behind them: the seconds of its start, its height and its end
GLOW = [
    (0.1, 1.4, 3.0, 0.030, "Eb5 Bb5"),
    (1.2, 2.4, 3.3, 0.045, "Ab3 Eb4 C5"),
    (2.6, 3.9, 4.9, 0.055, "C4 G4 Eb5"),
    (4.2, 5.6, 6.3, 0.070, "Bb3 F4 Bb4"),
    (5.6, 6.3, 9.2, 0.080, "Eb4 G4 Bb4 G5"),
]

# multiple of the pitch, level, how many times faster than the pitch it dies away
BELL_PARTIALS = [(1, 1, 1), (2, 0.16, 1.8), (3, 0.05, 3), (4, 0.07, 5), (6.27, 0.012, 14)]


def pitch(note: str) -> float:
    """The frequency of a note such as `Eb5`."""
    semitones = "C D EF G A B".index(note[0]) - note.count("b") + 12 * int(note[-1])
    return float(440 * 2 ** ((semitones - 57) / 12))


def rise(start: float, end: float) -> Signal:
    """From 0 to 1 between two moments, with no corner that could click."""
    return np.sin(np.pi / 2 * np.clip((TIME - start) / (end - start), 0, 1)) ** 2


def ring(start: float, frequency: float, lifetime: float) -> Signal:
    """One struck partial. Its faint, slightly sharp twin makes it shimmer."""
    age = np.maximum(TIME - start, 0)
    # The phase runs on the piece's clock, so a note that is struck again never cancels itself.
    tone = np.sin(2 * np.pi * frequency * TIME) + 0.15 * np.sin(
        2 * np.pi * frequency * (TIME + 0.0012 * age)
    )
    decay: Signal = 0.45 * np.exp(-4 * age / lifetime) + 0.55 * np.exp(-age / lifetime)
    return tone * decay


def bell(start: float, note: str, strength: float) -> Signal:
    frequency = pitch(note)
    lifetime = 1.1 * (800 / frequency) ** 0.4
    sound = np.zeros_like(TIME)
    for multiple, level, haste in BELL_PARTIALS:
        sound += level * ring(start, frequency * multiple, lifetime / haste)
    return strength * sound * rise(start, start + 0.006)


def felt_piano(start: float, note: str, strength: float, damped: float) -> Signal:
    frequency = pitch(note)
    lifetime = 1.5 * (300 / frequency) ** 0.5
    sound = np.zeros_like(TIME)
    for number in range(1, 9):
        partial = frequency * number * (1 + 0.00012 * (number**2 - 1))  # strings are stiff
        felt = np.exp(-(partial - frequency) / (600 + 900 * strength))  # softer is darker
        sound += felt / number * ring(start, partial, lifetime / number**0.7)
    return strength * sound * rise(start, start + 0.012) * (1 - rise(damped, damped + 0.35))


def glow(start: float, height: float, end: float, note: str) -> Signal:
    phase = 2 * np.pi * pitch(note) * TIME
    sound = np.zeros_like(TIME)
    for detune, level in ((1, 1), (0.9983, 0.25), (1.0021, 0.25)):
        sound += level * (np.sin(phase * detune) + 0.2 * np.sin(2 * phase * detune))
    return sound * rise(start, height) * (1 - rise(height, end))


def in_room(dry: Signal) -> Signal:
    """Add the echo of a soft room: noise that dies away, its treble first."""
    size = 2 * len(TIME)
    frequencies = np.fft.rfftfreq(size, 1 / RATE)
    # Any room favours some pitches, and this one is even across the score's. NumPy never changes
    # RandomState's numbers.
    noise = np.random.RandomState(8).standard_normal(len(TIME))
    echo = np.zeros_like(frequencies, dtype=np.complex128)
    for centre, seconds_to_silence, level in ((350, 2.2, 0.8), (1100, 1.9, 1), (3400, 1.0, 0.6)):
        tail = noise * 1000 ** (-TIME / seconds_to_silence) * rise(0.015, 0.05)
        band = np.exp(-(np.log2(np.maximum(frequencies, 1) / centre) ** 2))
        echo += level * band * np.fft.rfft(tail / np.linalg.norm(tail), size)
    return dry + 0.38 * np.fft.irfft(np.fft.rfft(dry, size) * echo)[: len(TIME)]


def compose() -> NDArray[np.int16]:
    dry = np.zeros_like(TIME)
    for start, note, strength in TUNE:
        dry += bell(start, note, strength)
    for first, gap, damped, strength, notes in ARPEGGIOS:
        for index, note in enumerate(notes.split()):
            touch = 0.62 if index else 0.85  # lean on the bass, and stay under the tune
            dry += touch * felt_piano(first + index * gap, note, strength, damped)
    for start, height, end, level, notes in GLOW:
        for note in notes.split():
            dry += level * glow(start, height, end, note)
    sound = in_room(dry) * (1 - rise(8.9, SECONDS - 0.02))
    samples: Signal = np.round(sound * (32767 * PEAK / np.abs(sound).max()))
    return samples.astype(np.int16)


def write(path: Path) -> None:
    with wave.open(str(path), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(compose().tobytes())


if __name__ == "__main__":
    write(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).with_name("ending.wav"))
