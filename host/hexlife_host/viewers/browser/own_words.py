"""Messages in terms of the page, which has buttons in place of commands and flags."""

from hexlife_host.patterns import OtherSurfaceError

_BUTTONS = {
    "use `end` instead": "use End now instead",
    "press its button, or send the command `on`": "switch it on first",
    "sends `on`": "switches it on here",
}


def in_pages_words(message: str | Exception) -> str:
    if isinstance(message, OtherSurfaceError):
        return f"{message}: make a grid with New board, and open it again to try it there"
    text = str(message)
    for command, button in _BUTTONS.items():
        text = text.replace(command, button)
    return text
