"""The one thread that touches the stage, so that the server never waits for a board."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from hexlife_host.common.messages import OperationError
from hexlife_host.viewers.browser.stage import Stage

Result = TypeVar("Result")


class Worker:
    def __init__(self, make_stage: Callable[[], Stage]) -> None:
        self._thread = ThreadPoolExecutor(1, "hexlife-board")
        self._side_thread = ThreadPoolExecutor(1, "hexlife-aside")
        self._stage = self._thread.submit(make_stage)

    async def call(self, job: Callable[[Stage], Result]) -> Result:
        """Jobs run in the order they were asked for."""
        return await _result(self._thread.submit(lambda: job(self._stage.result())))

    async def aside(self, job: Callable[[], Result]) -> Result:
        """For a slow job that does not touch the stage."""
        return await _result(self._side_thread.submit(job))

    async def play(self) -> None:
        while True:
            await asyncio.sleep(await self.call(lambda stage: stage.tick()))

    def close(self) -> None:
        """Waits for the job in hand, which may be saving to the sculpture."""
        self._side_thread.shutdown(cancel_futures=True)
        self._thread.shutdown(cancel_futures=True)
        if not self._stage.cancelled() and not self._stage.exception():
            self._stage.result().close()


async def _result(job: Future[Result]) -> Result:
    try:
        return await asyncio.wrap_future(job)
    except MemoryError:
        raise OperationError("this computer has too little free memory for that") from None
