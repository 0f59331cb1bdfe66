"""Today's code answers each release's questions as that release did."""

import json

import pytest
from releases.history import HERE, RELEASES, recorded

from releases.probes import PROBES


def cases():
    for release in RELEASES:
        for topic in PROBES:
            for question, answer in recorded(release, topic):
                name = question["name"] if isinstance(question, dict) else question
                yield pytest.param(release, topic, question, answer, id=f"{release}-{topic}-{name}")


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


def test_every_recording_is_replayed():
    assert {path.stem for path in HERE.glob("*/*.json")} == set(PROBES)
