import pytest

from engine.application import Application
from store.records import Recipe


@pytest.fixture(scope="session")
def starter(tmp_path_factory):
    return Application(tmp_path_factory.mktemp("adapting") / "starter.db")


@pytest.fixture
def app(starter, tmp_path):
    starter.db.back_up(tmp_path / "whydish.db")
    return Application(tmp_path / "whydish.db")


@pytest.fixture
def adapted(app):
    """Adapt a recipe that the test writes itself."""

    def adapt(changes, name, *lines, **more):
        app.cookbook.save_edit(Recipe("test", "mine", name, lines, **more))
        return app.adapting.adapt("mine", changes)

    return adapt
