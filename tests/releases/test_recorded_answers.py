"""Today's code answers each release's questions as that release did."""

import json
from pathlib import Path

import pytest

from releases.probes import PROBES
from support.virtual import Virtual

HERE = Path(__file__).parent


def cases():
    for path in sorted(HERE.glob("*/*.json")):
        release, topic = path.parent.name, path.stem
        for question, answer in json.loads(path.read_text()):
            yield pytest.param(release, topic, question, answer, id=f"{release}-{topic}-{question}")


def differences(then, today, place="answer"):
    """A later release may add keys to any object. It may change nothing else."""
    if isinstance(then, dict) and isinstance(today, dict):
        for key in then:
            yield from differences(then[key], today.get(key, "(missing)"), f"{place}[{key!r}]")
    elif isinstance(then, list) and isinstance(today, list) and len(then) == len(today):
        for index, pair in enumerate(zip(then, today, strict=True)):
            yield from differences(*pair, f"{place}[{index}]")
    elif then != today or isinstance(then, bool) != isinstance(today, bool):  # True is not 1
        yield f"{place}\n  released: {then!r}\n  today:    {today!r}"


@pytest.mark.parametrize(("release", "topic", "question", "then"), list(cases()))
def test_the_answer_is_the_same(release, topic, question, then):
    today = json.loads(json.dumps(PROBES[topic].answer(question, HERE / release)))
    found = list(differences(then, today))
    assert not found, "\n".join(found)


def test_only_added_keys_are_overlooked():
    then = {"a": [1, {"b": None}]}
    assert not list(differences(then, {"a": [1.0, {"b": None, "c": 2}], "d": 3}))
    for changed in ([2, {"b": None}], [True, {"b": None}], [1, {}], [1, {"b": None}, 3], None):
        assert list(differences(then, {"a": changed}))


def test_the_status_has_every_key_that_was_documented():
    assert set((HERE / "9216774/status-keys.txt").read_text().split()) <= Virtual().status().keys()


@pytest.mark.parametrize("line", (HERE / "9216774/serial-commands.txt").read_text().splitlines())
def test_a_documented_serial_command_is_obeyed(line):
    wall = Virtual()
    answer = wall.type(line)
    assert line in answer and "error" not in answer
