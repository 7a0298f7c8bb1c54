import shutil
from contextlib import closing

import pytest

from engine.application import Application
from engine.application.session import Session
from engine.conversation import Conversation
from tests.conversation.scene import seated


@pytest.fixture(scope="session")
def starter_database(tmp_path_factory):
    path = tmp_path_factory.mktemp("starter") / "starter.db"
    app = Application(path)
    with closing(app.db):
        app.models.current()
    return path


@pytest.fixture
def app(starter_database, tmp_path):
    app = Application(shutil.copy(starter_database, tmp_path / "whydish.db"))
    with closing(app.db):
        yield app


@pytest.fixture
def talk(app):
    """With Moussaka in focus, and ratings of Lasagne and Chicken Biryani."""
    return seated(app, "me")


@pytest.fixture
def newcomer(app):
    return Conversation(Session(app, "me"))
