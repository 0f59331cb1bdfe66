"""A wall at the end of a serial link, as the firmware's net/ wants one: its Remote."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from hexlife import InputError
from hexlife.interfaces import Port
from hexlife.light.renderer import Renderer
from hexlife.link import SEALED, Inbox, Outbox
from hexlife.net.remote import AbsentError, obey
from hexlife.protocol import seal, unseal
from hexlife.scene import Scene
from hexlife.tasks import Task
from hexlife_host.link.client import Answer, Client, has_answer
from hexlife_host.viewers.shared.led_colours import WallColours

_PATIENCE_SECONDS = 4


class Relay:
    def __init__(self) -> None:
        self._client: Client | None = None
        self.viewers: list[Viewer] = []
        self._statuses = 0
        self._is_stale = False  # a command has been run since the last status

    def attach(self, client: Client | None) -> None:
        self._client = client
        if client:
            self._colours, client.overhear = WallColours(client), self._overhear

    def poll(self, seconds: float) -> None:
        if self._client:
            self._client.poll(seconds)
        else:
            time.sleep(seconds)

    def run(self, line: str) -> str:
        if line.lower() == "text":  # that ends a hold, and the watching must go on
            if self._client:
                self._client.send("text")
                self._client.send("watch")
            return ""
        client = self._present()
        client.poll()  # a late answer must not pass for this one's
        client.send(line)
        if not has_answer(line):
            return ""
        answers: list[Answer] = []
        self._wait_for(lambda: answers, answers)
        self._is_stale = True
        if not answers[0].ok:
            raise InputError(answers[0].text)
        return answers[0].text

    def status(self) -> dict[str, Any]:
        self._wait_for(lambda: not self._is_stale, [])
        return self._present().status

    def revision(self) -> int:
        return -1 if self._why_absent() else self._statuses

    def on_show(self) -> tuple[Scene, Renderer]:
        scene = self._present().scene
        self._colours.words()
        assert scene and self._colours.renderer
        return scene, self._colours.renderer

    def link(self, port: Port) -> "Viewer":
        self.viewers.append(Viewer(self, port))
        return self.viewers[-1]

    def _why_absent(self) -> str:
        if self._client and self._client.other_version:
            return str(self._client.silence())
        if not self._client or self._client.problem or not self._client.scene:
            return "the wall is unplugged, or is being updated"
        return ""

    def _present(self) -> Client:
        if why := self._why_absent():
            raise AbsentError(why)
        assert self._client
        return self._client

    def _wait_for(self, is_met: Callable[[], object], answers: list[Answer]) -> None:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not is_met():
            if time.monotonic() > deadline:
                raise AbsentError("the wall does not answer")
            for event in self._present().events(0.02):
                if isinstance(event, Answer):
                    answers.append(event)
                    break  # so that the status that follows it is seen as new

    def _overhear(self, kind: str, payload: str) -> None:
        if kind == "S":
            self._statuses, self._is_stale = self._statuses + 1, False
        for viewer in self.viewers if kind in "SF" else ():
            viewer.pass_on(kind, payload)


class Viewer(Task):
    """A program that shares the link. It hears all that the wall says, and its own answers."""

    def __init__(self, relay: Relay, port: Port) -> None:
        self._relay, self._inbox, self._outbox = relay, Inbox(port), Outbox(port)
        self._has_held = False

    def pass_on(self, kind: str, payload: str) -> None:
        self._outbox.put(seal(kind, payload))
        self._outbox.flush()

    def take_turn(self) -> bool:
        line = self._inbox.take()
        self._inbox.echo.clear()
        if message := line and line[0] == SEALED and unseal(line):
            self._obey(message[1])
        return self._outbox.flush() or line is not None

    def close(self) -> None:
        self._relay.viewers.remove(self)
        self._obey("text")

    def _obey(self, line: str) -> None:
        if line == "text" and not self._has_held:  # it must not end another's hold
            return
        self._has_held = line != "text" and (self._has_held or line.startswith(("hold", "restore")))
        try:
            with suppress(AbsentError):
                if answer := obey(self._relay, line.encode()):
                    self.pass_on("R", json.dumps(answer))
        except InputError as error:
            self.pass_on("E", json.dumps(str(error)))
