"""The web server, which only this computer can reach."""

import asyncio
import json
import threading
import webbrowser
import zlib
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from aiohttp import WSCloseCode, web
from aiohttp.typedefs import Handler

from hexlife import Rule, Shape
from hexlife.life.board import MOST_LIT_CELLS
from hexlife_host.common.messages import say
from hexlife_host.patterns import library
from hexlife_host.patterns.reading import MOST_BYTES
from hexlife_host.viewers.browser import guard, pictures
from hexlife_host.viewers.browser.stage import Stage
from hexlife_host.viewers.browser.tab import MOST_MESSAGE_BYTES, Tab
from hexlife_host.viewers.browser.transfers import receive_pattern, send_pattern
from hexlife_host.viewers.browser.worker import Worker
from hexlife_host.viewers.shared.remote import SPEED_STEPS

_PAGE = Path(__file__).with_name("page")
# Not from `mimetypes`: on Windows it asks the registry, which may call a script plain text.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".glsl": "text/plain",
}


def serve(make_stage: Callable[[], Stage], wav: bytes) -> None:
    with suppress(KeyboardInterrupt), closing(Worker(make_stage)) as worker:
        asyncio.run(_serve(worker, wav))


async def _serve(worker: Worker, wav: bytes) -> None:
    runner = web.AppRunner(_application(worker, wav), access_log=None, shutdown_timeout=0.5)
    await runner.setup()
    try:
        await web.TCPSite(runner, guard.ADDRESS, 0).start()
        url = f"http://{guard.ADDRESS}:{runner.addresses[0][1]}/"
        print(url, flush=True)
        say("The viewer is opening in your browser. Ctrl-C stops it.")
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()  # it may block
        await worker.play()
    finally:
        await runner.cleanup()


def _application(worker: Worker, wav: bytes) -> web.Application:
    sockets: set[web.WebSocketResponse] = set()
    listeners: list[Tab] = []

    async def connect(request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(timeout=0.5, compress=False, max_msg_size=MOST_MESSAGE_BYTES)
        await socket.prepare(request)
        sockets.add(socket)
        try:
            await Tab(socket, worker, listeners).converse()
        finally:
            sockets.discard(socket)
        return socket

    async def send_latest_track(_: web.Request) -> web.Response:
        latest = await worker.call(lambda stage: stage.latest_track())
        return web.Response(body=latest or wav, content_type="audio/wav")

    async def say_goodbye(_: web.Application) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(1):  # a frozen tab must not hold up Ctrl-C
                await asyncio.gather(*(s.close(code=WSCloseCode.GOING_AWAY) for s in sockets))

    app = web.Application(middlewares=[guard.only_our_page])
    app.on_response_prepare.append(guard.add_headers)
    app.on_shutdown.append(say_goodbye)
    for path in _PAGE.rglob("*"):
        if path.suffix in _TYPES:
            route = "/" + path.relative_to(_PAGE).as_posix().removesuffix("index.html")
            app.router.add_get(route, _constant(path.read_bytes(), _TYPES[path.suffix]))
    facts = f"export const facts = {json.dumps(_facts(wav))};"
    app.router.add_get("/facts.js", _constant(facts.encode(), _TYPES[".js"]))
    app.router.add_get("/ending.wav", _constant(wav, "audio/wav"))
    app.router.add_get("/latest.wav", send_latest_track)
    app.router.add_get("/socket", connect)
    app.router.add_get("/pattern.{suffix:rle|cells}", partial(send_pattern, worker))
    app.router.add_post("/pattern", partial(receive_pattern, worker))
    return app


def _constant(body: bytes, content_type: str) -> Handler:
    async def send(_: web.Request) -> web.Response:
        return web.Response(body=body, content_type=content_type)

    return send


def _facts(wav: bytes) -> dict[str, object]:
    """What the page would otherwise have to know for itself."""
    shapes = [Shape(name) for name in ("hex:1", "grid:1x1", "cube:1")]
    return {
        "track": zlib.crc32(wav),
        "speeds": SPEED_STEPS,
        "library": [
            {"name": entry.name, "kind": entry.kind, "description": entry.description}
            for entry in library().values()
        ],
        "rules": {shape.kind: str(Rule(None, shape)) for shape in shapes},
        "mostLitCells": MOST_LIT_CELLS,
        "mostFileBytes": MOST_BYTES,
        "mostBlocks": pictures.MOST_BLOCKS,
        "longestSide": pictures.LONGEST_SIDE,
        "mostLayers": pictures.MOST_LAYERS,
    }
