"""The local server. It is for the browser on this machine, and for no other page or host."""

import asyncio
import errno
import os
import socket
from collections.abc import AsyncGenerator, Callable
from pathlib import PurePosixPath
from typing import Final

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from tutor.app.hosting.processes import ServiceProcesses
from tutor.app.hosting.shell import assets, policy, shell
from tutor.model.errors import InputError
from tutor.system.files import MEGABYTE

LOOPBACK: Final = "127.0.0.1"
LARGEST_REQUEST: Final = 2 * MEGABYTE
# Not from `mimetypes`, which on Windows believes whatever the registry says.
_TYPES: Final = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
_HEADERS: Final = {
    "Content-Security-Policy": f"{policy('server')}; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class _OwnPagesOnly:
    """Another site can point its own name at loopback, or post to it from a visitor's browser."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app = app
        suffix = "" if port == 80 else f":{port}"
        self._hosts = [name + suffix for name in (LOOPBACK, "localhost")]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if host in self._hosts and headers.get("origin") in (None, f"http://{host}"):
            await self._app(scope, receive, send)
        else:
            refusal = f"the tutor answers only its own page; open http://{self._hosts[0]}/"
            await PlainTextResponse(refusal, 403)(scope, receive, send)


class _EventStream(StreamingResponse):
    """It stops its search when the page goes, even if the search has nothing to say."""

    def __init__(self, events: AsyncGenerator[bytes, None]) -> None:
        super().__init__(events, headers=_HEADERS, media_type="application/x-ndjson")
        self._events = events

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        work = self.stream_response(send), self.listen_for_disconnect(receive)
        tasks = [asyncio.create_task(each) for each in work]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            await self._events.aclose()


def application(port: int, processes: ServiceProcesses) -> Starlette:
    _, contents = shell("server", assets())

    async def file(request: Request) -> Response:
        name = request.path_params["name"] or "index.html"
        if name not in contents:
            return PlainTextResponse("there is no such page", 404)
        return Response(contents[name], 200, _HEADERS, _TYPES[PurePosixPath(name).suffix])

    async def service(request: Request) -> Response:
        if request.headers.get("content-type", "").partition(";")[0] != "application/json":
            return PlainTextResponse("send the request as application/json", 415)
        body = bytearray()
        try:
            async for chunk in request.stream():
                body += chunk
                if len(body) > LARGEST_REQUEST:
                    limit = f"{LARGEST_REQUEST // MEGABYTE} MB"
                    return PlainTextResponse(f"that is over {limit}; send less at a time", 413)
        except ClientDisconnect:
            return Response(status_code=400)
        return _EventStream(processes.events(bytes(body)))

    routes = [Route("/service", service, methods=["POST"]), Route("/{name:path}", file)]
    return Starlette(routes=routes, middleware=[Middleware(_OwnPagesOnly, port=port)])


def listen(port: int) -> socket.socket:
    """Port 0 is any that is free."""
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
        if error.errno == errno.EADDRINUSE:
            cause = f"it is in use. If the app is running, open http://{LOOPBACK}:{port}/"
        raise InputError(
            f"cannot listen on port {port}: {cause}; or choose another with --port"
        ) from None


class LocalServer(uvicorn.Server):
    """`ready` is told the address, once a browser can open it."""

    def __init__(self, listener: socket.socket, ready: Callable[[str], None]) -> None:
        self.processes = ServiceProcesses()
        self._listener, self._ready = listener, ready
        self._port = listener.getsockname()[1]
        app = application(self._port, self.processes)
        options = uvicorn.Config(
            app, log_level="error", lifespan="off", ws="none", proxy_headers=False
        )
        super().__init__(options)

    def run_until_stopped(self) -> None:
        asyncio.run(self.serve([self._listener]))

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        await self.processes.prepare()
        self._ready(f"http://{LOOPBACK}:{self._port}/")

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """The searches go first, or it would wait for them."""
        await self.processes.close()
        await super().shutdown(sockets)
