"""A whole study in real Chromium. The terminal is a canvas, so the test reads what it is sent."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from benchmarks.study_load import hint_in, next_page, serving
from engine.study.results import collect
from tests.study.lab import QUESTIONS_IN_SHORT

PATIENCE_MS = 120_000


@pytest.fixture
def tab():
    chromium = shutil.which("chromium")
    if not chromium:
        (pytest.fail if os.environ.get("WHYDISH_NO_SKIPS") else pytest.skip)("needs chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])
        page = browser.new_page(viewport={"width": 860, "height": 560})
        page.set_default_timeout(PATIENCE_MS)
        yield page
        browser.close()


class Terminal:
    def __init__(self, tab):
        self.tab, self.output, self.hint = tab, "", ""
        tab.on("websocket", self._opened)

    def _opened(self, socket):
        def received(frame):
            self.output += frame.decode() if socket is self.socket else ""

        self.socket, self.output = socket, ""
        socket.on("framereceived", received)

    def load(self, go):
        with self.tab.expect_websocket():
            go()

    def wait(self, shown):
        while not shown(self.output):
            self.socket.wait_for_event("framereceived", timeout=PATIENCE_MS)

    def press(self, *keys):
        self.output = ""
        for key in keys:
            self.tab.keyboard.press(key)

    def answer(self, number):
        self.hint = hint_in(self.output, self.hint)
        keys = ["End", "Enter", "n"] if self.hint == "Tick with" else ["4", "Enter"]
        self.press(*keys)
        self.wait(lambda output: next_page(output, number))


def test_a_whole_study_with_a_reload_in_the_middle(tab, study, path):
    requests, problems = [], []
    tab.on("request", lambda request: requests.append(request.url))
    tab.on("pageerror", lambda error: problems.append(error))
    tab.on("console", lambda line: "Security Policy" in line.text and problems.append(line.text))
    terminal = Terminal(tab)
    with serving(study.db.path, path, "--connections", "2") as (_, address):
        link = f"{address}?PROLIFIC_PID=5f3a&ping={address}pinged"
        terminal.load(lambda: tab.goto(link))
        terminal.wait(lambda output: "Will you take part?" in output)
        assert "5f3a" not in tab.url and tab.title() == study.protocol.title
        assert tab.evaluate("document.cookie") == ""
        assert not collect(study).participants

        terminal.press("1", "Enter")
        terminal.wait(lambda output: next_page(output, 0))
        for number in range(1, QUESTIONS_IN_SHORT + 1):
            if number == 9:
                terminal.load(tab.reload)
                terminal.wait(lambda output: next_page(output, 0))
                assert "Question 9" in terminal.output
            terminal.answer(number)
        terminal.wait(lambda output: "DONE42" in output and "Withdraw (Esc)" in output)

        screen = tab.locator(".xterm-screen").bounding_box()
        tab.mouse.click(screen["x"] + 80, screen["y"] + screen["height"] - 10)  # on Finish
        assert tab.locator("code").inner_text() == "DONE42"
        assert tab.get_attribute("#completion", "href") == "https://panel.example/done?cc=DONE42"

    results = collect(study, with_events=True)
    assert [(row["status"], row["included"]) for row in results.participants] == [
        ("completed", True)
    ]
    assert len(results.responses) == QUESTIONS_IN_SHORT
    assert [row["event"] for row in results.events].count("resumed") == 1
    assert all(url.startswith(address) and not url.endswith("/pinged") for url in requests[1:])
    assert not problems
