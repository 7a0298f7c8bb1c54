"""Real browsers, and the accessibility check that runs in them."""

import os
import shutil
from contextlib import contextmanager

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import sync_playwright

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
