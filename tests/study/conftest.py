import pytest

from engine.application import Application
from engine.study import study_file
from engine.study.study import Study
from tests.study.lab import SHORT


@pytest.fixture(scope="session")
def prepared(tmp_path_factory):
    """The starter cookbook with the study's model already pinned, for tests to copy."""
    folder = tmp_path_factory.mktemp("prepared")
    (folder / "lab.toml").write_text(SHORT, encoding="utf-8")
    app = Application(folder / "whydish.db")
    Study.ready_to_run(app, study_file.read(folder / "lab.toml"))
    return app


@pytest.fixture
def app(prepared, tmp_path):
    prepared.db.back_up(tmp_path / "whydish.db")
    return Application(tmp_path / "whydish.db")


@pytest.fixture
def path(tmp_path):
    (tmp_path / "lab.toml").write_text(SHORT, encoding="utf-8")
    return tmp_path / "lab.toml"


@pytest.fixture
def study_from(app, path):
    def ready(source=SHORT, simulated=False):
        path.write_text(source, encoding="utf-8")
        return Study.ready_to_run(app, study_file.read(path), simulated=simulated)

    return ready


@pytest.fixture
def study(study_from):
    return study_from()


@pytest.fixture
def default_source(tmp_path):
    (tmp_path / "default").mkdir()
    study_file.write_design(tmp_path / "default" / "lab.toml")
    return (tmp_path / "default" / "lab.toml").read_text(encoding="utf-8")
