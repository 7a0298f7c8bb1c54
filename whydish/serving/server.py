"""This module holds the study's web pages.

Their links are all relative, so a proxy may put them under any path.
"""

import asyncio
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from aiohttp import web
from jinja2 import Environment, PackageLoader
from msgspec.structs import replace

from engine.study import (
    DECLINED,
    TAKEN,
    WITHDRAWAL_WARNING,
    Page,
    Study,
    Ticket,
    notice,
)
from store.errors import UsageError, WhydishError
from whydish.serving.addresses import Address
from whydish.serving.admission import Admission, ServingLimits
from whydish.serving.worker import StudyWorker

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]
OwnHandler = Callable[[web.Request, Ticket], Awaitable[web.StreamResponse]]

_LARGEST_FORM = 1 << 18
_TIDY_SECONDS = 30
_REFUSAL_SECONDS = 600
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; img-src 'self' data:; form-action 'self'; "
        "frame-ancestors 'none'; base-uri 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_UNINVITED = notice(
    "This link is not complete", "Please open the link that you were given, and allow cookies."
)
_FOREIGN = notice("That was not saved", "The form did not come from this study's own page.")
_BUSY = notice("The study is busy", "Any answers that you gave are saved. Please try again soon.")
_TOO_LARGE = notice("That was not saved", "It is far too long. Please go back, and shorten it.")
_NOT_SAVED = "Your answer could not be saved just now. Please try again."


class Refusal(NamedTuple):
    """An answer that was not saved is held for a while, to show again with its problem."""

    mark: str
    text: str
    chosen: list[int]
    problem: str
    status: int
    until: float


class StudyServer:
    def __init__(self, study: Study, address: Address, limits: ServingLimits) -> None:
        self._worker, self._admission = StudyWorker(study), Admission(study, address, limits)
        self._refusals: dict[Ticket, Refusal] = {}
        self._templates = Environment(
            loader=PackageLoader(__package__),
            autoescape=True,
            auto_reload=False,
            trim_blocks=True,
            lstrip_blocks=True,
        )

    def application(self) -> web.Application:
        app, home = web.Application(client_max_size=_LARGEST_FORM), "/{participant:P[0-9a-f]+}/"
        app.add_routes(
            [
                web.get("/", self._enter),
                web.get("/study.css", _stylesheet),
                web.get(home, self._own(self._show), allow_head=False),
                web.post(home, self._own(self._answer)),
                web.get(home + "closed", self._own(self._closed)),
                web.get(home + "withdraw", self._own(self._leaving)),
                web.post(home + "withdraw", self._own(self._withdraw)),
                web.get(home + r"photo-{recipe:\d{1,12}}.jpg", self._own(self._photo)),
            ]
        )
        app.on_response_prepare.append(_add_headers)
        app.cleanup_ctx.append(self._in_the_background)
        return app

    async def _in_the_background(self, _: web.Application) -> AsyncIterator[None]:
        async def keep_tidy() -> None:
            while True:
                await asyncio.sleep(_TIDY_SECONDS)
                now = time.monotonic()
                self._refusals = {who: r for who, r in self._refusals.items() if r.until > now}
                await self._worker.tidy()

        tidying = asyncio.create_task(keep_tidy())
        yield
        tidying.cancel()
        self._worker.close()

    async def _enter(self, request: web.Request) -> web.Response:
        """Swap a link's token or id for a cookie, and take it out of the address bar."""
        study = self._worker.study
        ticket = self._admission.from_link(request, study.protocol.id_parameter)
        if ticket is None:
            return self._render(_UNINVITED, 403, root="")
        if not study.admits(ticket):
            return self._render(TAKEN, 403, root="")
        self._refusals.pop(ticket, None)
        response = _go_to(f"{ticket.participant}/")
        self._admission.set_cookie(response, ticket)
        return response

    def _own(self, handler: OwnHandler) -> Handler:
        """Let only the participant, on one of this study's pages, reach the handler."""

        async def guarded(request: web.Request) -> web.StreamResponse:
            ticket = self._admission.from_cookie(request, request.match_info["participant"])
            if ticket is None:
                return self._render(_UNINVITED, 403)
            if not self._admission.may_request(ticket):
                return self._render(_BUSY, 429, way_back=True)
            try:
                if request.method == "POST":
                    key = await _field(request, "key")
                    if not self._admission.is_own_form(request, ticket, key):
                        return self._render(_FOREIGN, 403, way_back=True)
                return await handler(request, ticket)
            except web.HTTPRequestEntityTooLarge:
                return self._render(_TOO_LARGE, 413)
            except WhydishError as error:
                _tell_researcher(error)
                return self._render(_BUSY, 503, way_back=True)

        return guarded

    async def _show(self, _: web.Request, ticket: Ticket) -> web.Response:
        if not self._admission.has_room_for(ticket):
            return self._render(_BUSY, 503, way_back=True)
        if refusal := self._refusals.get(ticket):
            mark, text, chosen, problem, status, _until = refusal
            if (page := await self._worker.glance(ticket)).mark == mark:
                page = replace(page, draft=text)
                return self._render(page, status, ticket, problem=problem, chosen=chosen)
        page = await self._worker.current(ticket)
        self._admission.hold_place(ticket, is_answering=page.number > 0)
        return self._render(page, 403 if page is TAKEN else 200, ticket)

    async def _answer(self, request: web.Request, ticket: Ticket) -> web.Response:
        """A redirect follows even a refused answer, so that reload and Back never send it again."""
        self._refusals.pop(ticket, None)
        mark, text = await _field(request, "page"), await _field(request, "text")
        given = map(str, (await request.post()).getall("choice", []))
        chosen = [int(each) if each.isdecimal() and len(each) < 4 else -1 for each in given]
        if mark.startswith("consent") and not self._admission.may_consent():
            return self._render(_BUSY, 429, way_back=True)
        try:
            page = await self._worker.turn(ticket, lambda visit: visit.answer(chosen, text, mark))
        except UsageError as error:
            problem, status = str(error), 422
        except WhydishError as error:
            _tell_researcher(error)
            problem, status = _NOT_SAVED, 503
        else:
            if page is DECLINED:
                return _go_to("closed")
            self._worker.keep(ticket, page)
            return _go_to("./" + _first_new_part(page, await _field(request, "read")))
        until = time.monotonic() + _REFUSAL_SECONDS
        self._refusals[ticket] = Refusal(mark, text, chosen, problem, status, until)
        return _go_to("./")

    async def _closed(self, _: web.Request, ticket: Ticket) -> web.Response:
        page = await self._worker.glance(ticket)
        if page.step == "consent":
            return self._render(DECLINED, 200, way_back=True)
        return _go_to("./")

    async def _leaving(self, request: web.Request, ticket: Ticket) -> web.Response:
        page = await self._worker.glance(ticket)
        if not page.can_withdraw:
            return _go_to("./")
        unticked = "unticked" in request.query
        problem = "To withdraw, tick the box first." * unticked
        return self._render(page, 422 if unticked else 200, ticket, "leaving", problem=problem)

    async def _withdraw(self, request: web.Request, ticket: Ticket) -> web.Response:
        if not await _field(request, "sure"):
            return _go_to("withdraw?unticked")
        self._refusals.pop(ticket, None)
        await self._worker.withdraw(ticket)
        return _go_to("./")

    async def _photo(self, request: web.Request, ticket: Ticket) -> web.Response:
        """Only a photo on their current page is theirs to see."""
        recipe = int(request.match_info["recipe"])
        page = await self._worker.glance(ticket)
        if recipe in page.photos and (
            photo := await asyncio.to_thread(self._worker.study.photo, recipe)
        ):
            headers = {"Cache-Control": "private, max-age=3600"}
            return web.Response(body=photo, content_type="image/jpeg", headers=headers)
        raise web.HTTPNotFound

    def _render(
        self,
        page: Page,
        status: int,
        ticket: Ticket | None = None,
        template: str = "page",
        root: str = "../",
        **values: object,
    ) -> web.Response:
        study = self._worker.study
        html = self._templates.get_template(f"{template}.html").render(
            title=study.protocol.title + " (preview)" * study.cohort.simulated,
            page=page,
            key=ticket and study.tickets.form_key(ticket),
            read=_recipes_digest(page),
            root=root,
            warning=WITHDRAWAL_WARNING,
            **values,
        )
        return web.Response(text=html, status=status, content_type="text/html")


async def _field(request: web.Request, name: str) -> str:
    try:
        value = (await request.post()).get(name, "")
    except (ValueError, LookupError):
        raise web.HTTPBadRequest from None
    return value if isinstance(value, str) else ""


def _recipes_digest(page: Page) -> str:
    shown = "".join(each.title + each.text for each in page.passages if each.title)
    return shown and str(crc32(f"{page.heading}{shown}".encode()))


def _first_new_part(page: Page, read: str) -> str:
    """Skip what they have just read. On a phone it fills the screen, and hides what has changed."""
    if any(passage.speaker for passage in page.passages):
        return "#latest"
    return "#answer" if read and read == _recipes_digest(page) and not page.remark else ""


def _go_to(place: str) -> web.Response:
    return web.Response(status=303, headers={"Location": place})


def _tell_researcher(error: WhydishError) -> None:
    print(f"whydish: {error}", file=sys.stderr)


async def _stylesheet(_: web.Request) -> web.FileResponse:
    path = Path(__file__).with_name("templates") / "study.css"
    return web.FileResponse(path, headers={"Cache-Control": "max-age=3600"})


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
