"""Downloads the address that a person names, and its photo. Nothing else is ever fetched.

The person may name any address. A redirect or a photo is named by someone else, so it must be on
the public internet, or on the very server and port that the person named. Its host is looked up
once, and the connection goes to what was checked.
"""

import codecs
import io
import ipaddress
import socket
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from email.message import Message
from functools import partial
from pathlib import PurePosixPath
from typing import Any, NamedTuple
from urllib.parse import unquote, urljoin
from urllib.request import getproxies, proxy_bypass

import certifi
import urllib3
from urllib3.util import Url, parse_url

from store.errors import DataError
from store.readers.files import MB, File
from store.readers.options import SAVE_THE_PAGE
from store.readers.photos import MAX_PHOTO
from store.text import clean_text

MAX_SECONDS = 20.0  # for the page with all its redirects, and as long again for a photo
MAX_BYTES = 20 * MB
MAX_REDIRECTS = 5
MAX_PHOTOS_TRIED = 2
_HEADERS = {
    "User-Agent": "Mozilla/5.0 (compatible; whydish)",
    "Accept": "text/html,*/*;q=0.8",
    "Accept-Encoding": "gzip",
}
_IPV4_INSIDE = [ipaddress.ip_network(net) for net in ("::ffff:0:0/96", "64:ff9b::/96", "::/96")]

Endpoint = tuple[str, int]  # It is an IP address and a port.


class _FetchError(Exception):
    """Says why an address gave nothing."""


class _Download(NamedTuple):
    address: str  # after any redirects
    content: bytes


def download(address: str) -> File:
    """Give the page or file at an address, or a `DataError` that says what to do instead."""
    named: set[Endpoint] = set()
    try:
        place = clean_text(_url(address)._replace(auth=None, fragment=None).url)
        final, content = _in_time(partial(_get, address, MAX_BYTES, named))
    except _FetchError as error:
        raise DataError(f"{clean_text(address)}: {error}") from error
    tried: list[str] = []

    def photo(photo_address: str) -> bytes | None:
        tried.append(photo_address)
        if len(tried) <= MAX_PHOTOS_TRIED:
            with suppress(_FetchError, ValueError):  # a recipe is whole without its photo
                return _in_time(
                    partial(_get, urljoin(final, photo_address), MAX_PHOTO, named)
                ).content
        return None

    name = PurePosixPath(PurePosixPath(unquote(_url(final).path or "")).name or "page")
    opened = partial(io.BytesIO, content)
    return File(place, place, name, opened, lambda _: None, 10 * MAX_BYTES, True, final, photo)


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):
        if any(ip in network for network in _IPV4_INSIDE):
            return is_public(str(ipaddress.IPv4Address(int(ip) & 0xFFFFFFFF)))
        if ip.sixtofour or ip.teredo or ip.is_site_local or ip.is_reserved:
            return False
    return ip.is_global and not ip.is_multicast


def _in_time(get: Callable[[], _Download]) -> _Download:
    """A socket's timeout covers neither a look-up nor a server that sends a byte at a time."""
    result: Future[_Download] = Future()

    def run() -> None:
        try:
            result.set_result(get())
        except Exception as error:
            result.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    try:
        return result.result(MAX_SECONDS)
    except TimeoutError:
        raise _FetchError(f"it took more than {MAX_SECONDS:g} seconds. {SAVE_THE_PAGE}") from None


def _url(address: str) -> Url:
    with suppress(ValueError):
        url = parse_url(address.strip())
        if url.scheme in ("http", "https") and url.host:
            return url
    raise _FetchError(f'"{clean_text(address)[:200]}" is no http or https address.')


def _get(address: str, most_bytes: int, named: set[Endpoint]) -> _Download:
    for _ in range(MAX_REDIRECTS + 1):
        url = _url(address)._replace(auth=None, fragment=None)
        try:
            with _open(url, named) as response:
                if not (location := response.get_redirect_location()):
                    return _Download(url.url, _content(response, most_bytes))
            address = urljoin(url.url, location)
        except urllib3.exceptions.SSLError as error:
            raise _FetchError("its secure connection or its certificate is faulty.") from error
        except (urllib3.exceptions.HTTPError, OSError, ValueError) as error:
            raise _FetchError(
                f"{url.host} cannot be reached, or broke off. Check the address and the network."
            ) from error
    raise _FetchError(f"it redirects more than {MAX_REDIRECTS} times. {SAVE_THE_PAGE}")


def _open(url: Url, named: set[Endpoint]) -> urllib3.BaseHTTPResponse:
    """The first address is the person's own choice, and it fills `named`."""
    host, is_secure = str(url.host).strip("[]"), url.scheme == "https"
    port = url.port or (443 if is_secure else 80)
    found = [str(info[4][0]) for info in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]
    endpoints = {(ip, port) for ip in found}
    if not named:
        named.update(endpoints)
    if not (all_public := all(map(is_public, found))) and not endpoints <= named:
        raise _FetchError(
            f"it leads to a private address, {clean_text(url.url)[:200]}, which whydish fetches "
            "only if you give it yourself."
        )
    options: dict[str, Any] = {"preload_content": False, "redirect": False, "retries": False}
    options |= {"headers": _HEADERS | {"Host": url.netloc}, "timeout": 2 * MAX_SECONDS}
    proxy = getproxies().get(str(url.scheme))
    if proxy and all_public and not proxy_bypass(host):
        return urllib3.ProxyManager(proxy, ca_certs=certifi.where()).urlopen(
            "GET", url.url, **options
        )
    for ip in found:
        pool = urllib3.HTTPConnectionPool(ip, port)
        if is_secure:
            pool = urllib3.HTTPSConnectionPool(
                ip, port, server_hostname=host, ca_certs=certifi.where()
            )
        try:
            return pool.urlopen("GET", url.request_uri, assert_same_host=False, **options)
        except urllib3.exceptions.NewConnectionError:
            continue  # a host may have IPv6 addresses where this machine has only IPv4
    raise ConnectionError(host)


def _content(response: urllib3.BaseHTTPResponse, most_bytes: int) -> bytes:
    if response.status in (404, 410):
        raise _FetchError(f"there is no such page ({response.status}). Check the address.")
    if response.status != 200:
        what = (
            "has a fault"
            if response.status in (500, 502, 504)
            else "refuses programs, or wants a login"
        )
        raise _FetchError(f"the site {what} ({response.status}). {SAVE_THE_PAGE}")
    content = bytearray()
    for block in response.stream(2**16):
        content += block
        if len(content) > most_bytes:
            raise _FetchError(f"it is over the limit of {most_bytes // MB} MB for a download.")
    header = Message()
    header["Content-Type"] = response.headers.get("Content-Type", "")
    if (charset := header.get_content_charset()) and header.get_content_maintype() == "text":
        with suppress(LookupError, UnicodeError):  # the mark outranks what the page says of itself
            return codecs.BOM_UTF8 + content.decode(charset).lstrip("\ufeff").encode()
    return bytes(content)
