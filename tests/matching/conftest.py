import pytest

from engine.application import Application
from engine.matching.request import Request


@pytest.fixture(scope="package")
def starter_template(tmp_path_factory):
    app = Application(tmp_path_factory.mktemp("matching") / "starter.db")
    app.models.current()
    return app


@pytest.fixture
def app(starter_template, tmp_path):
    """An application of its own, on the starter cookbook."""
    starter_template.db.back_up(tmp_path / "whydish.db")
    app = Application(tmp_path / "whydish.db")
    yield app
    app.meaning.indexer.stop()
    app.db.close()


@pytest.fixture
def find(app):
    """Finds recipes for wanted words, refused words and any further parts."""

    def find(wanted="", *parts, no="", **options):
        vocabulary = app.finder.vocabulary
        request = Request.of([*vocabulary.wants(wanted), *vocabulary.refused(no), *parts])
        return app.finder.find(request, **options)

    return find
