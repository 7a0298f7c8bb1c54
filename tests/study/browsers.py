"""Real browsers, and the accessibility check that runs in them."""

import asyncio
import json
import os
import shutil
from contextlib import asynccontextmanager, contextmanager

import aiohttp
import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import sync_playwright

_PATIENCE_SECONDS = 120
_RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
_SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll("body *")]
    .filter(e => e.checkVisibility())
    .filter(e => [...e.childNodes].some(n => n.nodeType == 3 && n.data.trim()))
    .map(e => parseFloat(getComputedStyle(e).fontSize)))"""


def program(name):
    if not (found := shutil.which(name)):
        (pytest.fail if os.environ.get("WHYDISH_NO_SKIPS") else pytest.skip)(f"needs {name}")
    return found


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program("chromium"), args=["--disable-quic"]
        )
        yield browser
        browser.close()


def faults(tab):
    """List what axe-core finds against WCAG 2.2 AA, any sideways scrolling, and tiny text."""
    tab.evaluate(AXE_SCRIPT)
    found = tab.evaluate("tags => axe.run({runOnly: tags})", _RULES)
    assert found["passes"]
    named = [(each["id"], each["nodes"][0]["html"]) for each in found["violations"]]
    if tab.evaluate("document.documentElement.scrollWidth") > tab.viewport_size["width"]:
        named.append(("wider than the screen", tab.title()))
    if tab.evaluate(_SMALLEST_TEXT) < 12:
        named.append(("tiny text", tab.title()))
    return named


class FirefoxTab:
    """Speaks WebDriver BiDi, since Playwright drives only its own build of Firefox."""

    def __init__(self, socket):
        self._socket, self._sent, self._loads, self.context = socket, 0, 0, None

    async def call(self, method, **params):
        self._sent += 1
        await self._socket.send_json({"id": self._sent, "method": method, "params": params})
        while (message := await self._receive()).get("id") != self._sent:
            pass
        assert message["type"] == "success", message
        return message["result"]

    async def go(self, url):
        await self.call("browsingContext.navigate", context=self.context, url=url, wait="complete")

    async def evaluate(self, code):
        wrapped = f"(async () => JSON.stringify(await ({code}) ?? null))()"
        target = {"context": self.context}
        found = await self.call(
            "script.evaluate", expression=wrapped, target=target, awaitPromise=True
        )
        return json.loads(found["result"]["value"])

    async def click(self, element, *, loads=False):
        """Click with the mouse in the middle of the element that this script gives."""
        box = await self.evaluate(
            f'(e => (e.scrollIntoView({{block: "center"}}), e.getBoundingClientRect()))({element})'
        )
        x, y = int(box["x"] + box["width"] / 2), int(box["y"] + box["height"] / 2)
        steps = [{"type": "pointerMove", "x": x, "y": y}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        mouse, before = {"type": "pointer", "id": "mouse", "actions": steps}, self._loads
        await self.call("input.performActions", context=self.context, actions=[mouse])
        while loads and self._loads == before:
            await self._receive()

    async def violations(self):
        await self.evaluate(f"void (0, eval)({json.dumps(AXE_SCRIPT)})")
        return await self.evaluate(
            f"axe.run({{runOnly: {_RULES}}}).then(r => r.violations.map(v => v.id))"
        )

    async def _receive(self):
        message = await self._socket.receive_json(timeout=_PATIENCE_SECONDS)
        self._loads += message.get("method") == "browsingContext.load"
        return message


@asynccontextmanager
async def firefox(profile):
    """It trusts any certificate, and looks up no names, so it reaches only the loopback address."""
    profile.mkdir()
    (profile / "user.js").write_text('user_pref("network.dns.disabled", true);', encoding="utf-8")
    options = "--headless", "--no-remote", "--remote-debugging-port", "0", "--profile", profile
    process = await asyncio.create_subprocess_exec(
        program("firefox-esr"), *options, stderr=asyncio.subprocess.PIPE
    )
    try:
        await asyncio.wait_for(process.stderr.readuntil(b"BiDi listening on "), _PATIENCE_SECONDS)
        address = (await process.stderr.readline()).decode().strip()
        async with aiohttp.ClientSession() as http, http.ws_connect(f"{address}/session") as socket:
            tab = FirefoxTab(socket)
            await tab.call(
                "session.new", capabilities={"alwaysMatch": {"acceptInsecureCerts": True}}
            )
            tab.context = (await tab.call("browsingContext.create", type="tab"))["context"]
            await tab.call(
                "session.subscribe", events=["browsingContext.load"], contexts=[tab.context]
            )
            yield tab
    finally:
        process.terminate()
        await process.communicate()
