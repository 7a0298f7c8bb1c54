"""The study's web pages, without a browser. Everything here runs on the loopback address."""

import asyncio
from contextlib import asynccontextmanager
from functools import partial
from io import BytesIO

import pytest
from aiohttp.test_utils import TestServer as Served
from PIL import Image
from yarl import URL

from benchmarks.study_load import Visitor, serving
from benchmarks.study_load import take_part as fill_in
from engine.study import Page, Study, Ticket, read, turn_together
from engine.study.results import collect
from store.errors import DataError, UsageError
from tests.store.test_schema_1 import opened
from tests.study.lab import SHORT, give_photos, take_part, visit_of
from whydish.serving.addresses import Address
from whydish.serving.admission import ServingLimits
from whydish.serving.listening import listen
from whydish.serving.server import StudyServer


@asynccontextmanager
async def running(study, public=None, **limits):
    listener = listen("127.0.0.1", 0)
    direct = Address.direct("127.0.0.1", listener.getsockname()[1])
    server = StudyServer(study, public or direct, ServingLimits(**limits))
    async with Served(server.application(), socket_factory=lambda *_: listener):
        yield direct.url


def token_of(study, id_):
    return study.tickets.token(Ticket(study.pseudonym_for(id_)))


@asynccontextmanager
async def arrived_at(study, question, **limits):
    take_part(study, "ann", until=question)
    async with running(study, **limits) as address, Visitor(address) as ann:
        await ann.enter(token=token_of(study, "ann"))
        yield ann


def answers_to(study, question):
    return [row["answer"] for row in collect(study).responses if row["question"] == question]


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
        assert visitor.url == URL(f"{address}{ticket.participant}/")
        async with visitor.http.get(visitor.url) as response:
            assert "default-src 'none'" in response.headers["Content-Security-Policy"]
        assert "//" not in visitor.html and "<script" not in visitor.html
        assert await visitor.send(choice=1) == 200 and "not agreed" in visitor.html
    assert not collect(study).participants


async def test_a_study_can_be_by_invitation_only(study_from):
    study = study_from(f'id_parameter = ""\n{SHORT}')
    async with running(study) as address, Visitor(address) as visitor:
        assert await visitor.enter(PROLIFIC_PID="ann") == 403
        assert await visitor.enter(**{"": "ann"}) == 403


async def test_knowing_an_id_opens_nobody_elses_study(study):
    async with (
        running(study) as address,
        Visitor(address) as ann,
        Visitor(address) as early,
        Visitor(address) as late,
    ):
        assert await early.enter(PROLIFIC_PID="ann") == await ann.enter(PROLIFIC_PID="ann") == 200
        await ann.send(choice=0)
        home, form = ann.url, early.hidden

        assert await late.enter(PROLIFIC_PID="ann") == 403
        assert await late.enter(PROLIFIC_PID=home.parts[1]) == 200  # It is a new id like any other.
        assert late.url != home
        for stranger in (early, late):
            for page in (home, home / "closed", home / "withdraw"):
                assert await stranger.load(stranger.http.get(page)) == 403
            for page in (home, home / "withdraw"):
                data = form | {"page": "diets", "choice": 0, "sure": "yes"}
                assert await stranger.load(stranger.http.post(page, data=data)) == 403
        assert await ann.enter(PROLIFIC_PID="ann") == 200 and ann.hidden["page"] == "diets"

        # Had she lost her cookie, the researcher's link would let her back in.
        assert await late.enter(token=token_of(study, "ann")) == 200 and late.url == home


async def test_a_form_from_another_site_changes_nothing(study):
    async with arrived_at(study, "trust") as ann:
        home, form = ann.url, ann.hidden | {"choice": 1, "sure": "yes"}
        for page in (home, home / "withdraw"):
            for key in ("", "é", "0" * 32):
                assert await ann.load(ann.http.post(page, data=form | {"key": key})) == 403
            elsewhere = {"Origin": "http://other.example"}
            assert await ann.load(ann.http.post(page, data=form, headers=elsewhere)) == 403
    assert collect(study).responses and not answers_to(study, "trust")


async def test_a_form_sent_twice_or_from_an_old_tab_answers_once(study, monkeypatch):
    async with arrived_at(study, "taste") as ann:
        old = ann.hidden
        await asyncio.gather(ann.send(choice=4), ann.send(choice=4))
        assert ann.hidden["page"] == "taste.2" and "already answered" not in ann.html
        monkeypatch.setattr("engine.study.answers._DOUBLE_CLICK_SECONDS", 0)
        await ann.send(choice=0, **old)
        assert ann.hidden["page"] == "taste.2" and "already answered" in ann.html
        await ann.send(choice=0, page="taste.3")
    assert [answer.count("★") for answer in answers_to(study, "taste")] == [5]


async def test_a_typed_draft_survives_every_error_and_stays_text(study, monkeypatch):
    draft = "</textarea><b>bold</b>\n\nsecond paragraph"
    async with arrived_at(study, "comments") as ann:
        assert await ann.send(text="  ") == 422 and "Nothing to add" in ann.html
        assert await ann.send(text=draft * 100) == 422 and "shorten" in ann.html
        assert ann.html.count("second paragraph") == 100 and "<b>" not in ann.html
        with monkeypatch.context() as patch:

            def full(*_):
                raise DataError("The disk is full.")

            patch.setattr("store.studies.participants.record", full)
            assert await ann.send(text=draft) == 503 and "second paragraph" in ann.html
        form = ann.hidden
        assert await ann.send(text="x" * 300_000) == 413
        assert await ann.send(text=draft, **form) == 200 and "DONE42" in ann.html
    assert answers_to(study, "comments") == [draft]


@pytest.mark.parametrize("choice", ["", "-1", "7", "٣x", "9" * 5000, ["1", "2"]])
async def test_an_impossible_choice_is_asked_again(study, choice):
    async with arrived_at(study, "trust") as ann:
        assert await ann.send(choice=choice) == 422 and "Choose an answer" in ann.html
    assert not answers_to(study, "trust")


def test_one_persons_failure_costs_nobody_else_their_answer(study):
    visits = []
    for id_ in ("ann", "bob", "eve"):
        take_part(study, id_, until="trust")
        visits.append(visit_of(study, id_))
        visits[-1].begin()

    def failing():
        visits[1].answer([1])
        raise DataError("It went wrong.")

    # Each turn names its page, as a form does, since it may be tried twice.
    first = partial(visits[0].answer, [0], to="1.trust")
    results = turn_together(study, [first, failing, partial(visits[2].answer, [], to="1.trust")])
    assert [type(each) for each in results] == [Page, DataError, UsageError]
    assert answers_to(study, "trust") == ["Strongly disagree"]


async def test_withdrawing_takes_a_second_step(study):
    async with arrived_at(study, "trust") as ann:
        await ann.load(ann.http.get(ann.url / "withdraw"))
        assert await ann.send() == 422 and collect(study).responses
        assert await ann.send(sure="yes") == 200 and "were erased" in ann.html
    assert not collect(study).responses


async def test_places_are_capped_and_someone_idle_loses_nothing(study):
    async with arrived_at(study, "trust", people=1) as ann, Visitor(ann.address) as bob:
        assert await bob.enter(PROLIFIC_PID="bob") == 503
    async with (
        arrived_at(study, "trust", people=1, idle_seconds=0) as ann,
        Visitor(ann.address) as bob,
    ):
        assert await bob.enter(PROLIFIC_PID="bob") == await bob.send(choice=0) == 200
        assert await ann.send(choice=1) == 200
    assert answers_to(study, "trust") == ["Disagree"]


async def test_one_persons_flood_of_requests_stops_only_them(study):
    async with arrived_at(study, "trust", requests_a_minute=3) as ann, Visitor(ann.address) as bob:
        assert 429 in [await ann.load(ann.http.get(ann.url)) for _ in range(7)]
        assert await bob.enter(PROLIFIC_PID="bob") == 200


async def test_only_photos_on_the_page_are_served_and_without_metadata(study):
    give_photos(study)
    async with arrived_at(study, "taste") as ann:
        shown, other = study.snapshot.dishes[:2]
        assert f'src="photo-{shown}.jpg"' in ann.html
        async with ann.http.get(ann.url / f"photo-{shown}.jpg") as response:
            photo = Image.open(BytesIO(await response.read()))
        assert max(photo.size) <= 960 and not photo.getexif()
        async with ann.http.get(ann.url / f"photo-{other}.jpg") as response:
            assert response.status == 404


async def test_the_code_is_only_for_someone_who_finished(study):
    take_part(study, "ann")
    take_part(study, "bob", until="trust")
    async with running(study) as address:
        for id_, has_code in (("ann", True), ("bob", False), ("nobody", False)):
            async with Visitor(address) as visitor:
                await visitor.enter(token=token_of(study, id_))
                async with visitor.http.get(visitor.url / "closed") as response:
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


async def test_a_study_file_and_a_cookie_from_the_first_release_carry_on(tmp_path):
    cookie = "P842fac571a3a.abababab.131ba1d528c2d4f44834a1a5fde5d207"
    app, path = opened("schema-1.db.gz", tmp_path), tmp_path / "study.toml"
    path.write_text(Study.named(app, "study").snapshot.source, encoding="utf-8")
    study = Study.ready_to_run(app, read(path))
    async with running(study) as address, Visitor(address) as ann:
        ann.http.cookie_jar.update_cookies({"P842fac571a3a": cookie})
        await ann.enter(PROLIFIC_PID="5f3a")
        await ann.send(choice=0)
        assert study.participant("P842fac571a3a").claim == "abababab"
        while ann.hidden:
            last = len(ann.options) - 1
            assert await ann.send(choice=last if "checkbox" in ann.html else min(last, 4)) == 200
    assert [(row["status"], row["trials"]) for row in collect(study).participants] == [
        ("completed", 10)
    ]


async def test_a_crowd_finishes_and_confirmed_answers_survive_killing_the_server(study, path):
    with serving(study.db.path, path) as (server, address):
        visits = await asyncio.gather(*(fill_in(address, f"id{n}", 0) for n in range(8)))
        async with Visitor(address) as ann:
            await ann.enter(PROLIFIC_PID="ann")
            for choice in (0, 0, 0, 0, 4, 1):
                await ann.send(choice=choice)
            server.kill()
    responses = collect(study).responses
    assert len(responses) == 5 + sum(len(chosen) for chosen, _ in visits)
    assert [row["value"] for row in responses[-2:]] == [5, 2]
    assert study.db.value("PRAGMA integrity_check") == "ok"
