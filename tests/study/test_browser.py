"""A whole study in real browsers, on the loopback address."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.study_load import serving
from engine.study import Ticket
from engine.study.research import collect, report_page, simulate, summarise
from tests.study.browsers import chromium, faults
from tests.study.lab import EVERY_TASK, give_photos, take_part

PHONE = {
    "viewport": {"width": 320, "height": 568},
    "device_scale_factor": 3,
    "has_touch": True,
    "is_mobile": True,
}


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


def step_of(tab):
    marks = tab.locator("[name=page]")
    return marks.first.get_attribute("value") if marks.count() else None


def usual_option(tab):
    options = tab.locator("label")
    if step_of(tab).startswith("consent") or tab.locator(".about").count():
        return options.first
    return options.last if tab.locator("[type=checkbox]").count() else options.nth(3)


def test_every_kind_of_page_is_accessible_on_a_dense_phone_and_a_desktop(browser, study_from, path):
    study = study_from(EVERY_TASK)
    give_photos(study)
    tab, checked, requests = browser.new_page(**PHONE), set(), []
    tab.on("request", lambda request: requests.append(request.url))

    def check():
        tab.emulate_media(color_scheme="light")
        assert not faults(tab)
        tab.set_viewport_size({"width": 1280, "height": 800})
        tab.emulate_media(color_scheme="dark")
        assert not faults(tab)
        tab.set_viewport_size(PHONE["viewport"])

    def tap(target):
        with tab.expect_navigation():
            target.tap()

    with serving(study.db.path, path) as (_, address):
        tab.goto(f"{address}?PROLIFIC_PID=5f3a")
        assert "5f3a" not in tab.url and tab.evaluate("document.cookie") == ""
        tap(tab.locator("button"))
        assert tab.evaluate("document.activeElement.innerText") == "Choose an answer first."
        while step := step_of(tab):
            if (kind := re.sub(r"^[\d.]+|(?<=taste).*", "", step)) not in checked:
                checked.add(kind)
                check()
            if step == "taste.1":
                assert tab.evaluate("document.images[0].naturalWidth") == 960
            if step.endswith("message.1"):
                tab.locator("textarea").fill("a quick soup")
            else:
                usual_option(tab).tap()
            tap(tab.locator("button").first)
        assert tab.locator("code").inner_text() == "DONE42"
        assert tab.get_attribute("#completion", "href") == "https://panel.example/done?cc=DONE42"
        check()
        assert sum(row["chosen"] is True for row in collect(study).trials) == 2
        tap(tab.get_by_text("Withdraw"))
        check()
    assert all(url.startswith(address) for url in requests)


def test_by_keyboard_without_scripts_through_reloads_back_and_a_second_tab(browser, study, path):
    context = browser.new_context(java_script_enabled=False)
    tab, steps = context.new_page(), []
    with serving(study.db.path, path) as (_, address):
        tab.goto(f"{address}?PROLIFIC_PID=ann")
        while step := step_of(tab):
            steps.append(step)
            if step == "taste.2":
                tab.reload()
                assert step_of(tab) == step
                tab.go_back()
                assert step_of(tab) == step
                other = context.new_page()
                other.goto(tab.url)
            keys = ["Tab", "Space"]
            if step == "comments":
                tab.keyboard.press("Tab")
                tab.keyboard.insert_text("Pasted,\nin two lines ✓")
                keys = ["Tab"]
            elif step == "avoided_foods":
                keys = ["Tab", *keys]
            elif step.startswith("taste") or "." in step[:2] or "check" in step:
                keys += ["ArrowDown"] * 3
            for key in keys:
                tab.keyboard.press(key)
            with tab.expect_navigation():
                tab.keyboard.press("Enter")
        other.locator("label").first.click()
        other.locator("button").dblclick()
        assert other.locator("code").inner_text() == "DONE42"
    responses = collect(study).responses
    assert [row["step"] for row in responses] == steps[1:]
    assert responses[-1]["answer"] == "Pasted,\nin two lines ✓"
    assert {row["value"] for row in responses if row["phase"] == "taste"} == {4}


def test_back_works_after_a_refused_answer_and_a_new_question_is_in_view(browser, study, path):
    take_part(study, "ann", until="trust")
    tab = browser.new_page(**PHONE)

    def send():
        with tab.expect_navigation():
            tab.locator("button").tap()

    with serving(study.db.path, path) as (_, address):
        tab.goto(f"{address}?token={study.tickets.token(Ticket(study.pseudonym_for('ann')))}")
        send()
        tab.reload()
        assert "Choose an answer first." in tab.inner_text("main")
        usual_option(tab).tap()
        send()
        step = step_of(tab)
        tab.go_back()
        assert step_of(tab) == step and "Choose an answer" not in tab.inner_text("main")

        recipes, skipped = None, 0
        while step_of(tab) != "comments":
            before, recipes = recipes, tab.locator("h1, article").all_inner_texts()
            if before == recipes and len(recipes) > 1:
                skipped += 1
                assert tab.url.endswith("#answer")
                expect(tab.locator("label").nth(3)).to_be_in_viewport()
            elif before:
                assert tab.evaluate("scrollY") == 0
            usual_option(tab).tap()
            send()
        assert skipped


def test_a_report_reads_on_a_phone(browser, study_from, tmp_path):
    study = study_from(simulated=True)
    simulate(study, 6, effects={"arm-fans": 3})
    results = collect(study)
    tab = browser.new_page(**PHONE | {"viewport": {"width": 390, "height": 844}})
    tab.set_content(report_page(study, results, summarise(results)))
    assert not faults(tab)
    plots = tab.evaluate("[...document.images].map(i => i.width / i.naturalWidth)")
    assert len(plots) == 6 and min(plots) > 0.95  # Labels are drawn at 12 pixels or more.
    tables = tab.evaluate(
        """[...document.querySelectorAll(".scroller")].map(
            s => [s.scrollWidth > s.clientWidth + 1, s.querySelector(".cue").offsetHeight > 0])"""
    )
    assert {tuple(each) for each in tables} == {(True, True), (False, False)}
