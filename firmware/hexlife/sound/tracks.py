"""Where tracks are kept, a WAV file's header, and what to say of one that cannot be played."""

from struct import unpack

from hexlife.errors import InputError, PartError
from hexlife.runtime import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

    Finding = tuple[str, str, str]  # a store's name, a code for programs, and words for people

TRACK = "ending.wav"
MUSIC = "music"  # a folder of more tracks
TONE = "tone.wav"
_NO_SUCH_FILE = const(2)
LONGEST_SECONDS = 3600
_MOST_CHUNKS = const(32)
_PCM = const(1)
_EXTENSIBLE = const(0xFFFE)


class Wav:
    """The format of a 16-bit PCM file, and where its samples lie: `size` bytes from `start`."""

    def __init__(self, file: "BinaryIO") -> None:
        file_size = file.seek(0, 2)
        file.seek(0)
        head = file.read(12)
        if head[:4] != b"RIFF" or head[8:] != b"WAVE":
            raise InputError("not a WAV file")
        self.rate = self.channels = 0
        self.plain_layout = True  # the format comes first and nothing before the data is padded
        position = 12
        for _ in range(_MOST_CHUNKS):
            if position + 8 > file_size:
                break
            file.seek(position)
            name, size = unpack("<4sI", file.read(8))
            position += 8
            if name == b"fmt ":
                self._read_format(file.read(min(size, 26)))
            elif name == b"data" and self.rate:
                self._place_samples(position, size, file_size - position)
                return
            if size % 2 or not self.rate:
                self.plain_layout = False
            position += size + size % 2  # chunks are padded to an even length
        raise InputError("a damaged WAV file, with no format or no samples")

    def _read_format(self, chunk: bytes) -> None:
        if len(chunk) < 16:
            raise InputError("a damaged WAV file, cut short in its header")
        encoding, self.channels, self.rate, _, _, bits = unpack("<HHIIHH", chunk[:16])
        if encoding == _EXTENSIBLE and len(chunk) == 26:
            encoding = unpack("<H", chunk[24:])[0]
        if encoding != _PCM or bits != 16:
            raise InputError("not 16-bit PCM")
        if self.channels not in (1, 2):
            raise InputError(f"{self.channels} channels, not mono or stereo")
        if not 8000 <= self.rate <= 96000:
            raise InputError(f"{self.rate} Hz, not a rate from 8000 to 96000")

    def _place_samples(self, start: int, declared: int, present: int) -> None:
        # A program writing to a pipe cannot know the length, and declares a huge one.
        self.cut_short = present < declared < 0x7FFF0000
        frames = min(declared, present) // (2 * self.channels)
        if not 0 < frames <= LONGEST_SECONDS * self.rate:
            raise InputError("longer than an hour" if frames else "a WAV file with no samples")
        self.start = start
        self.size = frames * 2 * self.channels
        self.milliseconds = frames * 1000 // self.rate


def is_missing(error: Exception) -> bool:
    return error.args[:1] == (_NO_SUCH_FILE,)


def described(wav: Wav) -> str:
    seconds = "%d.%d" % divmod(wav.milliseconds // 100, 10)
    return "%s s, %d Hz %s" % (seconds, wav.rate, "mono" if wav.channels == 1 else "stereo")


def explained(error: Exception, name: str) -> tuple[str, str]:
    """A code, and the same in words."""
    if isinstance(error, PartError):
        return error.args[0], error.args[1]
    if isinstance(error, InputError):
        return "bad_file", f"{name} is {error} (`hexlife sound` converts it)"
    if isinstance(error, MemoryError):
        return "no_memory", "no memory is left for sound"
    if is_missing(error):
        return "no_file", "no " + name
    cause = error.args[0] if error.args else ""
    return "unreadable", cause if isinstance(cause, str) else f"cannot be read (error {cause})"
