"""Refusing bad input."""


class InputError(ValueError):
    """Something that a person typed or saved is wrong. The message is written for them."""


def quoted(text: str) -> str:
    """A person's text, made short and printable for a message."""
    shown = "".join(char if " " <= char <= "~" else "?" for char in text[:40])
    return "'" + shown + ("...'" if len(text) > 40 else "'")


def is_digits(text: str) -> bool:
    """Stricter than int(), which also takes signs, underscores and other scripts' digits."""
    return 0 < len(text) <= 10 and all("0" <= char <= "9" for char in text)
