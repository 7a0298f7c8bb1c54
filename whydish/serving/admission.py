"""Decides who is let in: links, cookies, forms from this site only, and limits on numbers."""

import hmac
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

from aiohttp import web

from engine.study import Study, Ticket
from store.errors import UsageError
from whydish.serving.addresses import Address

_COOKIE_SECONDS = 90 * 24 * 3600


@dataclass(frozen=True)
class ServingLimits:
    """Nothing is counted by network address, since a whole campus may share one."""

    people: int = 1000
    idle_seconds: float = 600
    requests_a_minute: int = 1200  # This is for one participant.
    consents_a_minute: int = 1000  # This is for everyone together.


class Admission:
    def __init__(self, study: Study, address: Address, limits: ServingLimits) -> None:
        self._tickets, self._address, self._limits = study.tickets, address, limits
        self._last_seen: dict[str, float] = {}
        self._minute, self._counts = 0, Counter[str]()

    def from_link(self, request: web.Request, id_parameter: str) -> Ticket | None:
        if "token" in request.query:
            return self._tickets.read(request.query["token"])
        # An id with a brace is the recruiting site's placeholder, which everyone would share.
        if id_parameter and "{" not in (id_ := request.query.get(id_parameter, "")):
            with suppress(UsageError):
                held = self.from_cookie(request, self._tickets.pseudonym(id_))
                return held or self._tickets.for_browser(id_)
        return None

    def from_cookie(self, request: web.Request, participant: str) -> Ticket | None:
        ticket = self._tickets.read(request.cookies.get(participant, ""))
        return ticket if ticket and ticket.participant == participant else None

    def set_cookie(self, response: web.Response, ticket: Ticket) -> None:
        response.set_cookie(
            ticket.participant,
            self._tickets.token(ticket),
            max_age=_COOKIE_SECONDS,
            path=self._address.path,
            httponly=True,
            samesite="Lax",
            secure=self._address.is_secure,
        )

    def is_own_form(self, request: web.Request, ticket: Ticket, key: str) -> bool:
        """Another site cannot know the key. Some browsers hide a form's origin, as "null"."""
        known = request.headers.get("Origin", "null") in {"null", *self._address.origins}
        expected = self._tickets.form_key(ticket)
        return known and key.isascii() and hmac.compare_digest(key, expected)

    def may_request(self, ticket: Ticket) -> bool:
        return self._count(self._tickets.token(ticket)) <= self._limits.requests_a_minute

    def may_consent(self) -> bool:
        return self._count("consent") <= self._limits.consents_a_minute

    def has_room_for(self, ticket: Ticket) -> bool:
        if ticket.participant in self._last_seen or len(self._last_seen) < self._limits.people:
            return True
        since = time.monotonic() - self._limits.idle_seconds
        self._last_seen = {who: seen for who, seen in self._last_seen.items() if seen > since}
        return len(self._last_seen) < self._limits.people

    def hold_place(self, ticket: Ticket, *, is_answering: bool) -> None:
        if is_answering:
            self._last_seen[ticket.participant] = time.monotonic()
        else:
            self._last_seen.pop(ticket.participant, None)

    def _count(self, name: str) -> int:
        if (minute := int(time.monotonic() // 60)) != self._minute:
            self._minute, self._counts = minute, Counter()
        self._counts[name] += 1
        return self._counts[name]
