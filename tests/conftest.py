import os
from pathlib import Path

import pytest

from engine.application import Application
from store.readers.options import ReadOptions
from tests.kitchen import write_kitchen
from whydish import main


def pytest_configure():
    # The test processes use every core between them already.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    # No test may depend on whether this machine's user has downloaded the encoder.
    os.environ["WHYDISH_CACHE"] = str(Path(__file__).with_name("no-cache"))


SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def shared_data():
    if not SHARED_DATA.is_dir():
        reason = "needs the reference data in ../shared"
        if os.environ.get("WHYDISH_NO_SKIPS"):
            pytest.fail(reason)
        pytest.skip(reason)
    return SHARED_DATA


@pytest.fixture(scope="session")
def kitchen_files(tmp_path_factory):
    return write_kitchen(tmp_path_factory.mktemp("kitchen"))


@pytest.fixture(scope="session")
def kitchen_template(kitchen_files, tmp_path_factory):
    app = Application(tmp_path_factory.mktemp("template") / "kitchen.db", fill_empty=False)
    app.cookbook.import_files([kitchen_files], ReadOptions())
    app.models.current()
    return app


@pytest.fixture
def kitchen(kitchen_template, tmp_path):
    """An application on a database of its own, with the made-up recipes and raters imported."""
    kitchen_template.db.back_up(tmp_path / "whydish.db")
    app = Application(tmp_path / "whydish.db")
    yield app
    app.db.close()


@pytest.fixture
def whydish(tmp_path, monkeypatch, capsys):
    """Runs the command in this process, on the test's own database."""
    monkeypatch.setenv("WHYDISH_DB", str(tmp_path / "whydish.db"))

    def run(*arguments, status=0):
        monkeypatch.setattr("sys.argv", ["whydish", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main.run()
        printed = capsys.readouterr()
        assert (stop.value.code or 0) == status, printed.err
        return printed

    return run
