"""Playing a store's tracks in a shuffled order. Only a store with a music folder loads this.

The folder is listed afresh at each ending, because the card may have changed. Between endings a
track is remembered by a checksum of its path, which takes far less memory than the path.
"""

from binascii import crc32
from random import getrandbits

from hexlife.errors import InputError, quoted
from hexlife.runtime import const, ticks_between
from hexlife.sound.tracks import MUSIC, TRACK, described, explained, is_missing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from hexlife.interfaces import Store
    from hexlife.sound.tracks import Finding, Wav

MOST_TRACKS = 100
MOST_FILES = 400  # of any kind; the light stands still while they are listed
_PATIENCE_MS = const(300)  # for trying tracks, likewise
_MOST_NAMED = const(3)  # bad tracks, so that the status stays short
_SMALL_INTEGER = const(0x3FFFFFFF)


def is_track(name: str) -> bool:
    """macOS puts a hidden `._name.wav` beside each file on a card."""
    return name[-4:].lower() == ".wav" and not name.startswith(".")


class Playlist:
    def __init__(
        self, load: "Callable[[Store, str, bool], Wav]", store: "Store", clock: "Callable[[], int]"
    ) -> None:
        self._load = load
        self._store = store
        self._clock = clock
        self._played: list[int] = []  # in this round, the latest last
        self._is_playable: dict[int, bool] = {}  # for those that have been tried
        self._faults: dict[int, tuple[str, str]] = {}

    def choose(self, names: "Iterable[str]", play: bool) -> "tuple[Wav | None, list[Finding]]":
        """Play the next track, or else check as many as there is time for."""
        paths, is_whole = self._list(names)
        self._played = [key for key in self._played if key in paths]
        self._is_playable = {key: good for key, good in self._is_playable.items() if key in paths}
        self._faults = {key: fault for key, fault in self._faults.items() if key in paths}
        wav, key = self._try_in_turn(paths, play)

        found = []
        if wav:
            found.append(("playable", self._summary(paths, key, wav, play)))
        elif not paths:
            found.append(("no_file", f"no {TRACK}, and no WAV file in {MUSIC}/"))
        found += self._faults.values()
        unnamed = list(self._is_playable.values()).count(False) - len(self._faults)
        if unnamed:
            found.append(("bad_file", f"{unnamed} more in {MUSIC}/ cannot be played"))
        if not is_whole:
            limits = f"{MOST_TRACKS} tracks, among its first {MOST_FILES} files"
            found.append(("too_many", f"{MUSIC}/ is too full: it plays at most {limits}"))
        return wav, [(self._store.name, code, text) for code, text in found]

    def _list(self, names: "Iterable[str]") -> tuple[dict[int, str], bool]:
        """The tracks' paths by their checksums, and whether that is all of them."""
        paths: list[str] = []
        files, is_whole = 0, True
        for name in names:
            files += 1
            if files > MOST_FILES or (is_track(name) and len(paths) == MOST_TRACKS):
                is_whole = False
                break
            if is_track(name):
                paths.append(MUSIC + "/" + name)
        # A card that fails in a listing only ends it early. Here it raises.
        try:
            self._store.open(TRACK).close()
            paths.append(TRACK)
        except OSError as error:
            if not is_missing(error):
                raise
        return {crc32(path.encode()) & _SMALL_INTEGER: path for path in paths}, is_whole

    def _try_in_turn(self, paths: dict[int, str], play: bool) -> "tuple[Wav | None, int]":
        rank = self._rank_to_play if play else self._rank_to_check
        order = sorted([(rank(key), getrandbits(16), key) for key in paths])
        started, wav, chosen = self._clock(), None, 0
        for _, _, key in order:
            is_late = ticks_between(started, self._clock()) > _PATIENCE_MS
            if is_late and not self._is_playable.get(key):
                continue
            if is_late and wav:
                break
            tried = self._try(key, paths[key], play)
            if tried:
                wav, chosen = tried, key
            if is_late or (wav and play):
                break
        if wav and play:
            if chosen in self._played:  # so every other has had its turn
                self._played = []
            self._played.append(chosen)
        return wav, chosen

    def _rank_to_play(self, key: int) -> int:
        """Bad tracks get another chance at the end of each round, in case they were put right."""
        if not self._is_playable.get(key, True):
            return 1
        if key not in self._played:
            return 0
        return 3 if key == self._played[-1] else 2

    def _rank_to_check(self, key: int) -> int:
        """The untried come first, so that each check gets further than the last."""
        return 1 + self._is_playable[key] if key in self._is_playable else 0

    def _try(self, key: int, path: str, play: bool) -> "Wav | None":
        try:
            wav = self._load(self._store, path, play)
        except (InputError, OSError) as error:
            if isinstance(error, OSError) and not (error.args and isinstance(error.args[0], int)):
                raise  # drivers give words, not numbers: the card or the speaker is at fault
            self._is_playable[key] = False
            if key in self._faults or len(self._faults) < _MOST_NAMED:
                self._faults[key] = _fault(path, error)
            return None
        self._is_playable[key] = True
        self._faults.pop(key, None)
        return wav

    def _summary(self, paths: dict[int, str], key: int, wav: "Wav", play: bool) -> str:
        verdicts = list(self._is_playable.values())
        count, untried = len(paths) - verdicts.count(False), len(paths) - len(verdicts)
        if count == 1:
            return described(wav) if paths[key] == TRACK else _with_name(paths[key], wav)
        tracks = f"{count} tracks" + (f" ({untried} not yet checked)" if untried else "")
        return f"{_with_name(paths[key], wav)}, one of {tracks}" if play else tracks


def _shown(path: str) -> str:
    return quoted(path.rpartition("/")[2])


def _with_name(path: str, wav: "Wav") -> str:
    return _shown(path) + ", " + described(wav)


def _fault(path: str, error: Exception) -> tuple[str, str]:
    if isinstance(error, InputError):
        return explained(error, _shown(path))
    return "bad_file", f"{_shown(path)} cannot be read (error {error.args[0]})"
