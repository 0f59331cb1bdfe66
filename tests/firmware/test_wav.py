import io
import struct
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexlife import InputError
from hexlife.sound.tracks import Wav
from hexlife_host.audio.tracks import wav_bytes
from support.recording import ramp
from support.runtimes import tool

SAMPLES = ramp(0.05, 44100, 2).tobytes()
PLAIN = wav_bytes(SAMPLES, 44100, 2)
FORMAT, DATA = PLAIN[12:36], PLAIN[36:]


def chunk(name, body):
    return name + struct.pack("<I", len(body)) + body + b"\0" * (len(body) % 2)


def riff(*chunks):
    return chunk(b"RIFF", b"WAVE" + b"".join(chunks))


def samples_of(data):
    wav = Wav(io.BytesIO(data))
    assert not wav.cut_short
    return data[wav.start : wav.start + wav.size]


@pytest.mark.parametrize(
    "command",
    [
        "ffmpeg -i in.wav -metadata title=odd out.wav",
        "ffmpeg -i in.wav -write_bext 1 -rf64 auto out.wav",
        "ffmpeg -i in.wav -af channelmap=0|1:downmix out.wav",  # an extensible header
        "ffmpeg -i in.wav -f wav -",
        "sox in.wav out.wav",
        "sox --ignore-length in.wav -t wav -",
    ],
)
def test_files_as_real_programs_write_them(command, tmp_path):
    (tmp_path / "in.wav").write_bytes(PLAIN)
    program, *args = command.split()
    piped = subprocess.run([tool(program), *args], check=True, capture_output=True).stdout
    assert samples_of(piped or (tmp_path / "out.wav").read_bytes()) == SAMPLES


@given(st.lists(st.binary(max_size=9), min_size=3, max_size=3))
def test_extra_chunks_of_any_length_anywhere(bodies):
    junk, info, tags = map(chunk, (b"JUNK", b"LIST", b"id3 "), bodies)
    assert samples_of(riff(junk, FORMAT, info, DATA, tags)) == SAMPLES


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"ID3\x04" + bytes(50), "not a WAV"),
        (b"", "not a WAV"),
        (PLAIN[:30], "cut short"),
        (riff(FORMAT), "no samples"),
        (riff(DATA, FORMAT), "no format"),
        (PLAIN[:34] + b"\x18" + PLAIN[35:], "16-bit"),
        (PLAIN[:20] + b"\x03" + PLAIN[21:], "16-bit"),
        (PLAIN[:22] + b"\x06" + PLAIN[23:], "6 channels"),
        (PLAIN[:24] + bytes(4) + PLAIN[28:], "0 Hz"),
        (riff(FORMAT, chunk(b"JUNK", b"") * 100_000, DATA), "damaged"),
    ],
    ids=range(10),
)
def test_refusals_name_the_cause(data, reason):
    with pytest.raises(InputError, match=reason):
        Wav(io.BytesIO(data))


def test_length_and_truncation():
    assert Wav(io.BytesIO(PLAIN)).milliseconds == 50
    assert Wav(io.BytesIO(PLAIN[:-1])).cut_short


@given(st.dictionaries(st.integers(0, 47), st.integers(0, 255), max_size=6), st.integers(0, 200))
def test_a_damaged_header_is_refused_or_stays_within_the_file(damage, length):
    data = bytes(damage.get(place, byte) for place, byte in enumerate(PLAIN[:length]))
    try:
        wav = Wav(io.BytesIO(data))
    except InputError:
        return
    assert 0 < wav.size <= len(data) - wav.start
