"""The simulator's speaker."""

from typing import BinaryIO

from hexlife.interfaces import Speaker
from hexlife.sound.tracks import Wav
from hexlife_host.common.libraries import MissingLibraryError, naming_missing_libraries
from hexlife_host.common.messages import say


class SilentSpeaker:
    """Takes any track, so that endings have its length, and plays nothing."""

    def prepare(self, wav: Wav) -> None:
        pass

    def play(self, file: BinaryIO, wav: Wav) -> None:
        pass

    def feed(self) -> bool:
        return False

    def set_gain(self, gain: int) -> None:
        pass

    def stop(self) -> None:
        pass

    def close(self) -> None:
        pass


def computers_speaker() -> Speaker:
    try:
        with naming_missing_libraries():
            from hexlife_host.simulator.sound_card import SoundCard
    except MissingLibraryError as error:
        say(f"Endings are silent: {error}.", "yellow")
        return SilentSpeaker()
    return SoundCard()
