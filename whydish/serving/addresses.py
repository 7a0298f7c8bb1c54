"""Says where participants find a study, and makes the links that they are given."""

from urllib.parse import urlsplit

from engine.study import Study, Ticket
from store.errors import UsageError

LOOPBACK = ("127.0.0.1", "localhost", "::1")
_USUAL_PORTS = {"http": 80, "https": 443}


class Address:
    def __init__(self, url: str) -> None:
        try:
            parts = urlsplit(url)
            host, port = (parts.hostname or "").encode("idna").decode(), parts.port
        except ValueError as error:
            raise UsageError(f'"{url}" is not an address: {error}.') from error
        if parts.scheme not in _USUAL_PORTS or not host or parts.query or parts.fragment:
            raise UsageError("Give an address such as https://study.example.org/.")
        suffix = "" if port in (None, _USUAL_PORTS[parts.scheme]) else f":{port}"

        def origin(name: str) -> str:
            return f"{parts.scheme}://{_bracketed(name)}{suffix}"

        self.is_secure, self.is_loopback = parts.scheme == "https", host in LOOPBACK
        self.path = f"{parts.path.rstrip('/')}/"
        self.url = origin(host) + self.path
        self.origins = {origin(name) for name in (LOOPBACK if self.is_loopback else [host])}

    @classmethod
    def direct(cls, host: str, port: int) -> "Address":
        return cls(f"http://{_bracketed(host)}:{port}")

    def invitation(self, study: Study, ticket: Ticket) -> str:
        return f"{self.url}?token={study.tickets.token(ticket)}"


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host
