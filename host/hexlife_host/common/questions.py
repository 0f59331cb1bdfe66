"""Asking the owner things at the command line."""

import sys
from collections.abc import Sequence

from hexlife_host.common.messages import OperationError, console, say


class NoAnswerError(OperationError):
    pass


def ask(question: str) -> str:
    console.print(question + " ", end="", style="bold")
    answer = sys.stdin.readline()
    if not sys.stdin.isatty():
        say(answer.strip())
    if not answer:
        raise NoAnswerError("that question needed an answer, so nothing was changed")
    return answer.strip().lower()


def choose(question: str, choices: Sequence[str]) -> str:
    """One of the choices, which may be given by its first letters."""
    while True:
        answer = ask(f"{question} [{'/'.join(choices)}]")
        matching = [choice for choice in choices if answer and choice.startswith(answer)]
        if answer in choices or len(matching) == 1:
            return answer if answer in choices else matching[0]


def confirm(question: str) -> bool:
    return choose(question, ["yes", "no"]) == "yes"
