"""These tests download the real encoder, into a cache of their own."""

import json
import os

import numpy as np
import pytest
from msgspec.structs import replace

from engine.matching import encoder
from engine.matching.limits import Allergy
from engine.matching.request import Request
from store import vectors
from store.errors import DataError
from store.records import ME, Person


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cache")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WHYDISH_CACHE", str(folder))
        try:
            encoder.download()
        except DataError as error:
            if os.environ.get("WHYDISH_NO_SKIPS"):
                raise
            pytest.skip(str(error))
    return folder


@pytest.fixture
def downloaded(cache, monkeypatch):
    monkeypatch.setenv("WHYDISH_CACHE", str(cache))


class StopError(Exception):
    pass


def names(found):
    return [item.card.name for item in found.items]


def test_nothing_is_downloaded_unasked(app, find, monkeypatch):
    monkeypatch.setattr(encoder, "download", pytest.fail)
    app.finder.warm_up()
    assert find("something for a hangover").items
    assert not app.meaning.is_downloaded()
    assert app.meaning.waiting() == app.cookbook.size()


def test_similar_texts_have_similar_vectors(downloaded):
    soup, broth, cake = map(encoder.load_encoder().encode, ["chicken soup", "hen broth", "cake"])
    assert np.linalg.norm(soup) == pytest.approx(1)
    assert soup @ broth > soup @ cake + 0.1


def test_indexing_is_best_known_first_and_resumes(app, find, downloaded):
    def stop(task, done, total):
        if done:
            raise StopError

    app.progress = stop
    with pytest.raises(StopError):
        app.meaning.index()
    indexed = [key for _, key, _ in vectors.since(app.db, 0, 1000)]
    assert indexed == [card.key for card in app.cookbook.search(limit=len(indexed))]
    assert 0 < len(indexed) < app.cookbook.size()

    # A recipe that is still waiting is found by its words, and the request starts the rest.
    last = app.cookbook.search(limit=1000)[-1]
    assert last.name in names(find(f"{last.name} zorblax"))
    app.meaning.indexer.wait()
    assert app.meaning.waiting() == 0

    found = find("something from the ocean")
    assert sum("seafood" in item.card.facts.families for item in found.items) >= 6
    assert not found.unmet
    for item in find("something from the ocean", Allergy("seafood")).items:
        assert "seafood" not in item.card.facts.families

    app.cookbook.save_edit(replace(app.cookbook.page("pad-thai").recipe, name="Moon Noodles"))
    app.cookbook.save_edit(replace(app.cookbook.page("hummus").recipe, minutes=7))
    assert app.meaning.waiting() == 1


def test_the_nearest_resemble_the_recipes_that_meet_the_wish(app, find, downloaded):
    app.meaning.index()
    found = find("soup, with chorizo", count=12)
    assert all(len(item.lacks) < 2 for item in found.items)
    assessment = app.finder.assess(Request(wishes=found.request.wishes[:1]), Person(None, ME))
    [degree] = assessment.degrees.values()
    assert assessment.relevance[degree.extent == 0].max() > 0
    assert assessment.relevance[degree.extent < 1].max() < assessment.relevance.max()


def test_the_command_indexes_once(whydish, downloaded, tmp_path):
    recipe = {"@type": "Recipe", "name": "Leek Soup", "recipeIngredient": ["2 leeks"]}
    (tmp_path / "soup.json").write_text(json.dumps(recipe))
    whydish("import", tmp_path / "soup.json")
    assert json.loads(whydish("get", "encoder", "--json").out) == {"indexed": 1, "waiting": 0}
    assert "every recipe is indexed" in whydish("get", "encoder").out


def test_a_damaged_encoder_is_replaced_and_requests_work_meanwhile(
    app, find, tmp_path, monkeypatch
):
    monkeypatch.setenv("WHYDISH_CACHE", str(tmp_path))
    (encoder.encoder_folder() / "onnx").mkdir(parents=True)
    for name in ("tokenizer.json", "onnx/model_quantized.onnx"):
        (encoder.encoder_folder() / name).write_text("cut short")
    assert find("thai").items
    with pytest.raises(DataError, match="get encoder"):
        app.meaning.index()
    downloads = []
    monkeypatch.setattr(encoder, "download", lambda: downloads.append(encoder.is_downloaded()))
    app.meaning.download()
    assert downloads == [False]
