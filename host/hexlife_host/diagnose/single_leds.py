"""Lighting single LEDs, and asking what the owner sees."""

import time
from collections.abc import Sequence

from hexlife.light.strip import MOST_LEDS
from hexlife_host.common.messages import OperationError
from hexlife_host.common.questions import choose
from hexlife_host.link.client import Client

_STEP_SECONDS = 0.1
_LONGEST_SWEEP_SECONDS = 30
_COLOURS = ["red", "green", "blue", "white"]


def tell(client: Client, command: str) -> str:
    """A command's answer. A person may take longer to reply than the link stays open."""
    client.send("watch")
    answer = client.ask(command)
    if not answer.ok:
        raise OperationError(answer.text)
    return answer.text


class SingleLeds:
    """`channels` is the bytes that each LED really takes, whatever the sculpture's settings say."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self.channels = self._channels_sent = len(client.status["colour_order"])

    def light(self, led: int, channel: int | None = None) -> None:
        if channel is None and self.channels == self._channels_sent:
            tell(self._client, f"led {led}")
            return
        # Any one byte of the strip can be lit, however the sculpture divides them into LEDs.
        as_sent, place = divmod(led * self.channels + (channel or 0), self._channels_sent)
        if as_sent >= MOST_LEDS:
            raise OperationError("the strip is too long to test so: set colour_order, and flash")
        tell(self._client, f"led {as_sent} {place}")

    def sweep(self, leds: Sequence[int]) -> None:
        step = min(_STEP_SECONDS, _LONGEST_SWEEP_SECONDS / len(leds))
        for led in leds:
            started = time.monotonic()
            self.light(led)
            time.sleep(max(0, started + step - time.monotonic()))

    def ask_colour_order(self, led: int) -> str | None:
        """The order in which the strip takes its colours, or None if the answers fit no order."""
        letters, seen = "RGBW"[: self.channels], ""
        for channel in range(self.channels - 1):
            self.light(led, channel)
            colour = choose("What colour is the lit cell?", [*_COLOURS[: self.channels], "none"])
            if colour == "none" or colour[0].upper() in seen:
                return None
            seen += colour[0].upper()
        return seen + "".join(letter for letter in letters if letter not in seen)
