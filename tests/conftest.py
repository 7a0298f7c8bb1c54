import os
from pathlib import Path

import pytest

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def shared_data():
    if not SHARED_DATA.is_dir():
        reason = "needs the reference data in ../shared"
        if os.environ.get("WHYDISH_NO_SKIPS"):
            pytest.fail(reason)
        pytest.skip(reason)
    return SHARED_DATA
