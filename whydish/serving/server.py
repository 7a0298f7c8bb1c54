"""The study's web pages: who is let in, and to whose screens."""

import asyncio
import socket
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from aiohttp import web
from jinja2 import Environment, PackageLoader

from engine.study import pages
from engine.study.pages import Page, Passage
from engine.study.participation import Participation
from engine.study.study import Study
from engine.study.tickets import Ticket
from engine.study.trials import warm_up
from store.errors import DataError, UsageError
from whydish.serving.addresses import Address
from whydish.serving.connection import Connection
from whydish.serving.processes import Screens, Spares
from whydish.serving.seat import Seat

_COOKIE_SECONDS = 90 * 24 * 3600
_LARGEST_MESSAGE = 1 << 15
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; "
        "frame-ancestors 'none'; base-uri 'none'; form-action 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_BORROWED = Path(str(files("textual_serve"))) / "static"
_ASSETS = {
    "textual.js": _BORROWED / "js" / "textual.js",
    "xterm.css": _BORROWED / "css" / "xterm.css",
    "mono.ttf": _BORROWED / "fonts" / "RobotoMono-VariableFont_wght.ttf",
    "study.js": Path(__file__).with_name("study.js"),
}
_UNINVITED = Page(
    "This link is not complete", [Passage("Please open the link that you were given.")]
)
_FULL = Page("The study is busy", [Passage("Please try again in a few minutes.")])
_PAUSED = Page("Paused", [Passage("Any answers that you gave are saved.")])


@dataclass(frozen=True)
class Limits:
    connections: int
    idle_seconds: float
    spares: int  # the most processes that wait for someone to arrive


class StudyServer:
    """All links between its pages are relative, so a proxy may put it under any path."""

    def __init__(self, study: Study, address: Address, limits: Limits) -> None:
        self._study, self._address, self._limits = study, address, limits
        self._templates = Environment(loader=PackageLoader(__package__, "."), autoescape=True)
        self._connections: dict[Connection, Ticket] = {}
        self._planner = ThreadPoolExecutor(1)
        self._spares = Spares(
            lambda: Screens(study.db.path, self._prepare),
            lambda: min(limits.spares, limits.connections - len(self._connections)),
        )

    def application(self) -> web.Application:
        app = web.Application()
        app.router.add_get("/", self._enter)
        app.router.add_get("/assets/{name}", _asset)
        app.router.add_get(r"/{participant:P[0-9a-f]+}/", self._terminal)
        app.router.add_get(r"/{participant:P[0-9a-f]+}/socket", self._connect)
        app.router.add_get(r"/{participant:P[0-9a-f]+}/closed", self._closed)
        app.on_response_prepare.append(_add_headers)
        app.on_shutdown.append(self._close_all)
        app.cleanup_ctx.append(self._work_ahead)
        return app

    async def _work_ahead(self, _: web.Application) -> AsyncIterator[None]:
        self._planner.submit(warm_up, self._study)
        self._spares.top_up()
        yield
        self._planner.shutdown(cancel_futures=True)

    async def _prepare(self, seat: Seat) -> None:
        """Should it fail, the participant's own process tries, and says why it cannot."""

        def prepare() -> None:
            Participation(seat.open(self._study.app), seat.ticket).prepare()

        with suppress(Exception):
            await asyncio.wrap_future(self._planner.submit(prepare))

    def _seat(self, ticket: Ticket) -> Seat:
        return Seat(self._study.snapshot.name, self._study.cohort.simulated, ticket)

    async def _enter(self, request: web.Request) -> web.Response:
        """Swaps a link's token or id for a cookie, and takes it out of the address bar."""
        tickets, ticket = self._study.tickets, None
        parameter = self._study.protocol.id_parameter
        if "token" in request.query:
            ticket = tickets.read(request.query["token"])
        elif parameter and "{" not in (id_ := request.query.get(parameter, "")):
            # With a brace, it is the recruiting site's placeholder, which everyone would share.
            with suppress(UsageError):
                ticket = self._held(request, tickets.pseudonym(id_)) or tickets.for_browser(id_)
        if ticket is None:
            return self._message(_UNINVITED, 403)
        if not self._study.admits(ticket):
            return self._message(pages.TAKEN, 403)
        response = web.Response(status=303, headers={"Location": f"{ticket.participant}/"})
        response.set_cookie(
            ticket.participant,
            tickets.token(ticket),
            max_age=_COOKIE_SECONDS,
            path=self._address.path,
            httponly=True,
            samesite="Lax",
            secure=self._address.is_secure,
        )
        return response

    async def _terminal(self, request: web.Request) -> web.Response:
        if request.query_string:  # textual-serve's script would act on ?ping= and ?delay=
            raise web.HTTPSeeOther("./")
        if not (ticket := self._ticket(request)):
            return self._message(_UNINVITED, 403)
        if self._is_full(ticket):
            return self._message(_FULL, 503, way_back=True)
        return self._page("terminal.html", 200)

    async def _closed(self, request: web.Request) -> web.Response:
        """A real page, from which the completion code can be copied."""
        if not (ticket := self._ticket(request)):
            return self._message(_UNINVITED, 403)
        study = self._study
        if ending := Participation(self._seat(ticket).open(study.app), ticket).ending():
            return self._message(ending)
        if study.participant(ticket.participant):
            return self._message(_PAUSED, way_back=True)
        return self._message(pages.DECLINED, way_back=True)

    async def _connect(self, request: web.Request) -> web.StreamResponse:
        ticket = self._ticket(request)
        if not ticket or request.headers.get("Origin") not in self._address.origins:
            raise web.HTTPForbidden
        if self._is_full(ticket):
            raise web.HTTPServiceUnavailable
        websocket = web.WebSocketResponse(timeout=2, heartbeat=30, max_msg_size=_LARGEST_MESSAGE)
        connection = Connection(websocket, self._seat(ticket), self._limits.idle_seconds)
        earlier = [other for other, held in self._connections.items() if held == ticket]
        self._connections[connection] = ticket  # before any await, so that the cap holds
        try:
            await websocket.prepare(request)
            for other in earlier:  # a reload, or a second tab
                await other.close()
            size = request.query.get("width"), request.query.get("height")
            await connection.serve(await self._spares.take(), *size)
        finally:
            del self._connections[connection]
            self._spares.top_up()
        return websocket

    def _held(self, request: web.Request, participant: str) -> Ticket | None:
        ticket = self._study.tickets.read(request.cookies.get(participant, ""))
        return ticket if ticket and ticket.participant == participant else None

    def _ticket(self, request: web.Request) -> Ticket | None:
        ticket = self._held(request, request.match_info["participant"])
        return ticket if ticket and self._study.admits(ticket) else None

    def _is_full(self, ticket: Ticket) -> bool:
        """Someone who reloads keeps their place, though their last process may still be ending."""
        held = list(self._connections.values())
        return len({*held, ticket}) > self._limits.connections or held.count(ticket) > 2

    async def _close_all(self, _: web.Application) -> None:
        await self._spares.end()
        await asyncio.gather(*(connection.close() for connection in self._connections))

    def _message(self, page: Page, status: int = 200, *, way_back: bool = False) -> web.Response:
        return self._page("message.html", status, page=page, way_back=way_back)

    def _page(self, template: str, status: int, **values: object) -> web.Response:
        html = self._templates.get_template(template).render(
            title=self._study.protocol.title, **values
        )
        headers = {"Cache-Control": "no-store"}
        return web.Response(text=html, status=status, content_type="text/html", headers=headers)


async def _asset(request: web.Request) -> web.FileResponse:
    if path := _ASSETS.get(request.match_info["name"]):
        return web.FileResponse(path)
    raise web.HTTPNotFound


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except OSError as error:
        raise DataError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error


def serve(server: StudyServer, listener: socket.socket) -> None:
    """Until Ctrl-C. Requests are not logged, since that would record people's ids and addresses."""
    web.run_app(server.application(), sock=listener, access_log=None, print=None)
