"""Fetching, against servers on loopback. Names are resolved by a stand-in, always to loopback."""

import gzip
import json
import select
import socket
import ssl
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import trustme

from store.errors import DataError
from store.readers import web


def page(**more):
    data = {"@type": "Recipe", "name": "Crème", "recipeIngredient": ["2 eggs"], **more}
    script = json.dumps(data, ensure_ascii=False)
    return f'<html><script type="application/ld+json">{script}</script></html>'


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append((self.headers["Host"], self.path))
        status, headers, body = self.server.pages.get(self.path, (404, {}, ""))
        if body is None:
            self.server.done.wait()
            return
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode() if isinstance(body, str) else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def site(monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Site)
    server.pages, server.asked, server.looked_up, server.done = {}, [], [], threading.Event()
    server.address = f"http://127.0.0.1:{server.server_port}"
    server.named = f"http://recipes.test:{server.server_port}"
    resolve = socket.getaddrinfo

    def to_loopback(host, *rest, **options):
        server.looked_up.append(host)
        return resolve("127.0.0.1", *rest, **options)

    monkeypatch.setattr(socket, "getaddrinfo", to_loopback)
    monkeypatch.setattr(web, "getproxies", dict)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.done.set()
    server.shutdown()
    server.server_close()


@pytest.fixture
def public(site, monkeypatch):
    """The same site, taken for one on the internet."""
    monkeypatch.setattr(web, "is_public", lambda _: True)
    return site


def test_the_command_imports_an_address_once(site, whydish):
    header = {"Content-Type": "text/html; charset=mac-roman", "Content-Encoding": "gzip"}
    site.pages["/a?b=1"] = 200, header, gzip.compress(page().encode("mac-roman"))
    for new in (1, 0):
        assert f"({new} new" in whydish("import", f"{site.address}/a?b=1#top").out
    shown = json.loads(whydish("show", "Crème", "--json").out)
    assert (shown["url"], shown["allergens"]) == (f"{site.address}/a?b=1", {"eggs": "contains"})


def test_redirects_and_the_photo_are_followed_to_what_was_checked(public, read, photo):
    public.pages["/old"] = 301, {"Location": "/new/a"}, ""
    public.pages["/new/a"] = 200, {}, page(image="p.jpg") + '<img src="/ad.png">'
    public.pages["/new/p.jpg"] = 200, {}, photo
    (recipe,) = read(f"{public.named}/old").recipes
    assert (recipe.photo, recipe.url) == (photo, f"{public.named}/new/a")
    host = public.named.removeprefix("http://")
    assert public.asked == [(host, "/old"), (host, "/new/a"), (host, "/new/p.jpg")]
    # A name that is looked up again for the connection could give another address by then.
    assert public.looked_up == ["recipes.test", "127.0.0.1"] * 3


def test_a_server_at_home_may_lead_to_itself(site, read, photo):
    site.pages = {
        "/old": (301, {"Location": "/new"}, ""),
        "/new": (200, {}, page(image=f"{site.address}/p.jpg")),
        "/p.jpg": (200, {}, photo),
    }
    assert read(f"{site.address}/old").recipes[0].photo == photo


@pytest.mark.parametrize("host", ["127.0.0.1", "recipes.test"])
def test_a_page_never_leads_to_another_private_address(site, read, host):
    with socket.create_server(("127.0.0.1", 0)) as other:
        target = f"http://{host}:{other.getsockname()[1]}/secret"
        site.pages = {
            "/photo": (200, {}, page(image=target)),
            "/moved": (302, {"Location": target}, ""),
        }
        assert read(f"{site.address}/photo").recipes[0].photo is None
        with pytest.raises(DataError, match="private address"):
            read(f"{site.address}/moved")
        assert not select.select([other], [], [], 0)[0]
    assert [path for _, path in site.asked] == ["/photo", "/moved"]


def test_which_addresses_are_public():
    private = (
        "127.0.0.1 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 0.0.0.0 224.0.0.1 :: ::1 "
        "fe80::1%eth0 fd00::1 fec0::1 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1:: ::10.0.0.1"
    )
    assert not any(map(web.is_public, private.split()))
    assert all(map(web.is_public, ["93.184.215.14", "2606:2800:21f::1", "64:ff9b::5db8:d70e"]))


@pytest.mark.parametrize(
    ("response", "message"),
    [
        ((403, {}, "No robots"), "refuses programs.*save it with Ctrl"),
        ((200, {}, "<html><body>Subscribe to read on.</body></html>"), "login.*save it with Ctrl"),
        ((404, {}, ""), "no such page"),
        ((302, {"Location": "/a"}, ""), "more than 5 times"),
        ((302, {"Location": "file:recipe.html"}, ""), "no http or https address"),
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(b" " * 200_000)), "over the limit"),
        ((200, {"Content-Length": "5000"}, page()), "broke off"),
        ((200, {}, None), "took more than"),
    ],
)
def test_a_failure_says_what_to_do(public, read, monkeypatch, response, message):
    monkeypatch.setattr(web, "MAX_BYTES", 100_000)
    if response[2] is None:
        monkeypatch.setattr(web, "MAX_SECONDS", 0.2)
    public.pages["/a"] = response
    with pytest.raises(DataError, match=message):
        read(f"{public.address}/a")


def test_a_certificate_is_checked_against_the_name(site, read, monkeypatch):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("recipes.test").configure_cert(context)
    accept = site.get_request

    def accept_securely():
        connection, address = accept()
        return context.wrap_socket(connection, server_side=True), address

    site.get_request = accept_securely
    site.pages["/a"] = 200, {"Content-Length": len(page().encode())}, page()
    address = f"https://recipes.test:{site.server_port}/a"
    with pytest.raises(DataError, match="certificate"):
        read(address)
    with authority.cert_pem.tempfile() as trusted:
        monkeypatch.setattr(web.certifi, "where", lambda: trusted)
        assert read(address).recipes[0].name == "Crème"
        with pytest.raises(DataError, match="certificate"):
            read(address.replace("recipes", "other"))


def test_one_refusal_does_not_stop_the_others(site, read):
    site.pages = {"/a.md": (200, {}, "# Tea\n## Ingredients\n- tea"), "/b": (403, {}, "")}
    found = read(f"{site.address}/a.md", f"{site.address}/b")
    assert ([r.name for r in found.recipes], found.skipped[0].where) == (
        ["Tea"],
        f"{site.address}/b",
    )


def test_a_saved_page_fetches_nothing(public, read_one):
    assert read_one("a.html", page(image=f"{public.address}/p.jpg")).photo is None
    assert not public.asked and not public.looked_up
