"""Who the server lets in. Everything here runs on the loopback address."""

import asyncio
import re
from contextlib import asynccontextmanager

import aiohttp
import psutil
import pytest
from aiohttp.test_utils import TestServer as Served
from yarl import URL

from benchmarks.study_load import Visitor, serving
from engine.study.results import collect
from engine.study.tickets import Ticket
from store.errors import UsageError
from tests.study.lab import SHORT, take_part
from whydish.serving.addresses import Address
from whydish.serving.server import Limits, StudyServer, listen


@asynccontextmanager
async def running(study, connections=5, idle_seconds=600, public=None, spares=0):
    listener = listen("127.0.0.1", 0)
    direct = Address.direct("127.0.0.1", listener.getsockname()[1])
    server = StudyServer(study, public or direct, Limits(connections, idle_seconds, spares))
    async with Served(server.application(), socket_factory=lambda *_: listener):
        yield direct.url


async def refusal(visitor, origin=None, home=None):
    with pytest.raises(aiohttp.WSServerHandshakeError) as refused:
        await visitor.http.ws_connect((home or visitor.home) / "socket", origin=origin)
    return refused.value.status


async def until_closed(socket):
    async with asyncio.timeout(120):
        async for _ in socket:
            pass


async def test_a_link_needs_a_true_token_or_an_id(study):
    ticket = study.tickets.for_stranger()
    token = study.tickets.token(ticket)
    other = token.replace(ticket.participant, study.tickets.pseudonym("ann"))
    async with running(study) as address, Visitor(address) as visitor:
        for wrong in ("", other, "é.."):
            assert await visitor.enter(token=wrong) == 403
        for wrong in ("", " ", "{{%PROLIFIC_PID%}}", "x" * 300):
            assert await visitor.enter(PROLIFIC_PID=wrong) == 403
        assert await visitor.enter(token=token) == 200
        assert visitor.home == URL(f"{address}{ticket.participant}/")
        async with visitor.http.get(visitor.home.with_query(ping="x")) as response:
            assert response.url == visitor.home
            assert "default-src 'self'" in response.headers["Content-Security-Policy"]
        assert "//" not in visitor.html
        for place in ("assets/", "assets/..%2fserver.py", "assets/server.py", "static/", "ws"):
            async with visitor.http.get(URL(address + place, encoded=True)) as response:
                assert response.status == 404
    assert not collect(study).participants


async def test_a_study_can_be_by_invitation_only(study_from):
    study = study_from(f'id_parameter = ""\n{SHORT}')
    async with running(study) as address, Visitor(address) as visitor:
        assert await visitor.enter(PROLIFIC_PID="ann") == 403
        assert await visitor.enter(**{"": "ann"}) == 403


async def test_knowing_an_id_opens_nobody_elses_study(study, tmp_path):
    id_ = f"ann; touch {tmp_path / 'made'} $(touch {tmp_path / 'made'})"[:200]
    async with (
        running(study) as address,
        Visitor(address) as ann,
        Visitor(address) as early,
        Visitor(address) as late,
    ):
        origin = address.rstrip("/")
        assert await early.enter(PROLIFIC_PID=id_) == await ann.enter(PROLIFIC_PID=id_) == 200
        for wrong in (None, "null", "http://127.0.0.1:1", f"{origin}.example"):
            assert await refusal(ann, wrong) == 403
        await ann.connect()
        await ann.answer(1)

        assert await late.enter(PROLIFIC_PID=id_) == 403
        assert await late.enter(PROLIFIC_PID=ann.home.parts[1]) == 200  # a new id like any other
        assert late.home != ann.home
        for stranger in (early, late):
            assert await refusal(stranger, origin, ann.home) == 403
            for page in (ann.home, ann.home / "closed"):
                async with stranger.http.get(page) as response:
                    assert response.status == 403
        assert await ann.enter(PROLIFIC_PID=id_) == 200

        # Had she lost her cookie, the researcher's link would let her back in.
        token = study.tickets.token(Ticket(study.pseudonym_for(id_)))
        assert await late.enter(token=token) == 200 and late.home == ann.home
    assert not (tmp_path / "made").exists()


async def test_connections_are_capped_and_a_second_tab_replaces_the_first(study):
    async with running(study, connections=1) as address, Visitor(address) as ann:
        await ann.enter(PROLIFIC_PID="ann")
        origin, url = address.rstrip("/"), ann.home / "socket"
        first = await ann.http.ws_connect(url, origin=origin)
        async with Visitor(address) as bob:
            assert await bob.enter(PROLIFIC_PID="bob") == 503
            assert await refusal(bob, origin) == 503
        closing = asyncio.create_task(until_closed(first))
        await ann.connect()
        await closing
        await ann.socket.send_str("not what the page sends")
        await until_closed(ann.socket)


async def test_an_idle_connection_ends_with_its_process(study):
    before = set(psutil.Process().children())
    async with running(study, idle_seconds=0.05) as address, Visitor(address) as ann:
        await ann.enter(PROLIFIC_PID="ann")
        await until_closed(await ann.http.ws_connect(ann.home / "socket", origin=address[:-1]))
        assert set(psutil.Process().children()) <= before


async def new_children(before, count):
    async with asyncio.timeout(120):
        while len(new := set(psutil.Process().children()) - before) != count:
            await asyncio.sleep(0.02)
    return new


async def test_a_waiting_process_serves_one_person_and_loads_no_model(study):
    take_part(study, "ann", until="avoided_foods")
    before = set(psutil.Process().children())
    async with running(study, connections=1, spares=5) as address, Visitor(address) as ann:
        [spare] = await new_children(before, 1)
        token = study.tickets.token(Ticket(study.pseudonym_for("ann")))
        await ann.enter(token=token)
        await ann.connect()
        for _ in range(6):
            await ann.answer(4)
        assert collect(study).trials
        assert await new_children(before, 1) == {spare}
        assert not any("numpy" in each.path for each in spare.memory_maps())

        await ann.socket.close()
        [another] = await new_children(before | {spare}, 1)
        assert not spare.is_running()
        another.kill()
        await new_children(before, 0)
        await ann.enter(token=token)  # by when the server has seen its output end
        await ann.connect()
        assert ann.number == 9
    assert set(psutil.Process().children()) <= before


async def test_spares_go_on_starting_when_one_is_taken_before_it_has_drawn(study):
    before = set(psutil.Process().children())
    async with running(study, spares=2) as address, Visitor(address) as ann:
        await ann.enter(PROLIFIC_PID="ann")
        await ann.connect()
        assert len(await new_children(before, 3)) == 3


async def test_a_participant_goes_on_when_the_server_cannot_prepare(study, monkeypatch):
    take_part(study, "ann", until="avoided_foods")
    monkeypatch.setattr("engine.study.participation.Participation.prepare", lambda _: 1 / 0)
    async with running(study) as address, Visitor(address) as ann:
        await ann.enter(token=study.tickets.token(Ticket(study.pseudonym_for("ann"))))
        await ann.connect()
        await ann.answer(4)
        assert "Your taste" in ann.output


async def test_a_process_that_starts_late_takes_the_browsers_size(study):
    async with running(study) as address, Visitor(address) as ann:
        await ann.enter(PROLIFIC_PID="ann")
        await ann.connect()
        await ann.answer(1)
        assert max(map(int, re.findall(r"\x1b\[(\d+);\d+H", ann.output))) > 24


async def test_the_code_is_only_for_someone_who_finished(study):
    take_part(study, "ann")
    take_part(study, "bob", until="trust")
    async with running(study) as address:
        for id_, has_code in (("ann", True), ("bob", False), ("nobody", False)):
            async with Visitor(address) as visitor:
                await visitor.enter(token=study.tickets.token(Ticket(study.pseudonym_for(id_))))
                async with visitor.http.get(visitor.home / "closed") as response:
                    assert ("DONE42" in await response.text()) == has_code


async def test_behind_a_proxy_the_cookie_is_secure_and_links_are_relative(study):
    public = Address("https://Study.example:443/food")
    assert (public.url, public.origins) == (
        "https://study.example/food/",
        {"https://study.example"},
    )
    async with running(study, public=public) as address, Visitor(address) as ann:
        response = await ann.http.get(f"{address}?PROLIFIC_PID=ann", allow_redirects=False)
        pseudonym = study.pseudonym_for("ann")
        assert response.headers["Location"] == f"{pseudonym}/"
        cookie = response.cookies[pseudonym]
        assert cookie["secure"] and cookie["httponly"] and cookie["path"] == "/food/"


@pytest.mark.parametrize("url", ["study.example", "ftp://x", "https://x:port", "https://x/?a=1"])
def test_a_public_address_is_checked(url):
    with pytest.raises(UsageError):
        Address(url)


async def test_confirmed_answers_survive_killing_the_participant_and_the_server(study, path):
    with serving(study.db.path, path, "--connections", "1") as (server, address):
        async with Visitor(address) as ann:
            await ann.enter(PROLIFIC_PID="ann")
            await ann.connect()
            for digit in (1, 0, 0, 0, 5, 2):
                await ann.answer(digit)
            [screens] = psutil.Process(server.pid).children()
            screens.kill()
            await until_closed(ann.socket)

            await ann.connect()
            assert ann.number == 6
            await ann.answer(3)
            [screens] = psutil.Process(server.pid).children()
            server.kill()
            async with asyncio.timeout(
                120
            ):  # it ends by itself, and nobody may be there to reap it
                while not is_dead(screens):
                    await asyncio.to_thread(psutil.wait_procs, [screens], 0.1)
    stars = [row["value"] for row in collect(study).responses if row["phase"] == "taste"]
    assert stars == [5, 2, 3]
    assert study.db.value("PRAGMA integrity_check") == "ok"


def is_dead(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
