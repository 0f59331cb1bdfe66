"""The rules that have names."""

_NAMED = {"life": "B3/S23", "conway": "B3/S23", "highlife": "B36/S23"}


def counts_of(rule: str) -> str:
    return _NAMED.get("".join(rule.lower().split()), rule)
