import pytest

from engine.application import Application
from engine.conversation import Conversation
from tests.conversation.scene import seated


@pytest.fixture(scope="session")
def starter_template(tmp_path_factory):
    app = Application(tmp_path_factory.mktemp("starter") / "starter.db")
    app.models.current()
    return app


@pytest.fixture
def app(starter_template, tmp_path):
    starter_template.db.back_up(tmp_path / "whydish.db")
    app = Application(tmp_path / "whydish.db")
    yield app
    app.db.close()


@pytest.fixture
def talk(app):
    """With Moussaka in focus, and ratings of Lasagne and Chicken Biryani."""
    return seated(app, "me")


@pytest.fixture
def newcomer(app):
    return Conversation(app, "me")
