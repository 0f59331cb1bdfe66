"""Pattern files, to and from the browser."""

import asyncio
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from aiohttp import web

from hexlife import InputError
from hexlife_host.common.messages import OperationError
from hexlife_host.patterns import Pattern, format_cells, format_rle, open_pattern
from hexlife_host.patterns.reading import MOST_BYTES
from hexlife_host.viewers.browser.own_words import in_pages_words
from hexlife_host.viewers.browser.worker import Worker

_FORMATTERS = {"rle": format_rle, "cells": format_cells}


async def receive_pattern(worker: Worker, request: web.Request) -> web.Response:
    """The upload is read as the command line would read it. Its name never reaches the disk."""
    name = request.query.get("name", "the file")[:200]
    if request.content_length is None:
        raise web.HTTPLengthRequired
    if request.content_length > MOST_BYTES:
        text = f"{name} is larger than the limit of {MOST_BYTES:,} bytes"
        return web.Response(status=413, text=text)
    with TemporaryDirectory(prefix="hexlife-", ignore_cleanup_errors=True) as folder:
        path = Path(folder, "upload.gz" if name.lower().endswith(".gz") else "upload")
        try:
            with path.open("wb") as file:
                async for chunk in request.content.iter_any():
                    file.write(chunk)
            await worker.call(lambda stage: stage.open(partial(open_pattern, str(path))))
        except (InputError, OperationError, OSError) as error:
            return web.Response(status=422, text=in_pages_words(error).replace(str(path), name))
    return web.Response(status=204)


async def send_pattern(worker: Worker, request: web.Request) -> web.Response:
    suffix = request.match_info["suffix"]
    try:
        now = await worker.call(lambda stage: stage.board.glance())
    except (InputError, OperationError) as error:
        return web.Response(status=503, text=str(error))
    pattern = Pattern(now.shape, now.rule, now.board)
    return web.Response(text=await asyncio.to_thread(_FORMATTERS[suffix], pattern))
