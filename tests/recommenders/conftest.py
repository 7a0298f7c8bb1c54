import sys

import pytest


@pytest.fixture(autouse=True)
def without_the_images_extra(monkeypatch):
    """Where the extra is installed, it would download half a gigabyte."""
    monkeypatch.setitem(sys.modules, "timm", None)
