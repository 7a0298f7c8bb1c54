"""Pseudonyms, and the signed tokens that prove who someone is without anything being stored."""

import hmac
import secrets
from typing import NamedTuple

from store.errors import UsageError
from store.text import clean_text

_LONGEST_ID = 200


class Ticket(NamedTuple):
    """`claim` is a random number given to one browser. It is blank where the researcher vouches
    for the person: in a terminal, or with an invitation."""

    participant: str
    claim: str = ""

    def opens(self, held_by: str) -> bool:
        """Say whether it gives access to the answers that were started under that claim."""
        return self.claim in ("", held_by)


class Tickets:
    def __init__(self, secret: str) -> None:
        self._secret = secret.encode()

    def pseudonym(self, id_: str) -> str:
        """Give a salted hash, after a letter that keeps spreadsheets from seeing a number."""
        id_ = clean_text(id_).casefold()
        if not 0 < len(id_) <= _LONGEST_ID:
            raise UsageError(f"An id has 1 to {_LONGEST_ID} characters.")
        return f"P{self._digest(f'id {id_}')[:12]}"

    def for_stranger(self) -> Ticket:
        return Ticket(self.pseudonym(secrets.token_hex(16)))

    def for_browser(self, id_: str) -> Ticket:
        """Anyone may ask for one. Only the first to consent with it gets that id's study."""
        return Ticket(self.pseudonym(id_), secrets.token_hex(16))

    def token(self, ticket: Ticket) -> str:
        body = ".".join(ticket)
        return f"{body}.{self._digest(f'token {body}')[:32]}"

    def form_key(self, ticket: Ticket) -> str:
        """Each of their forms carries this, to prove that it came from the study's own page."""
        return self._digest(f"form {'.'.join(ticket)}")[:32]

    def read(self, token: str) -> Ticket | None:
        if not token.isascii() or token.count(".") != 2:
            return None
        ticket = Ticket(*token.split(".")[:2])
        return ticket if hmac.compare_digest(self.token(ticket), token) else None

    def _digest(self, text: str) -> str:
        return hmac.digest(self._secret, text.encode(), "sha256").hex()
