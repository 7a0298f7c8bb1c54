"""The same ratings load from every shape that researchers keep them in."""

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array

import whydish

RECIPES = pd.DataFrame(
    {"id": [10, 11, 12], "name": ["Satay", "Rice", "Toast"], "ingredients": ["1 lime"] * 3}
)
ROWS = [(7, 10, 5.0), (7, 11, 4.5), (8, 10, 1.0), (8, 12, 3.0)]
RATINGS = pd.DataFrame(ROWS, columns=["user", "recipe", "rating"])
MATRIX = RATINGS.pivot(index="user", columns="recipe", values="rating")


def titled(*titles):
    return RATINGS.set_axis(titles, axis=1)


def loaded(*given, **named):
    with whydish.open() as app:
        assert app.load(*given, **named).skipped == []
        rows = app.export("ratings")
    return sorted(zip(rows.user.astype(int), rows.recipe.astype(int), rows.stars, strict=True))


@pytest.mark.parametrize(
    "ratings",
    [
        ROWS,
        RATINGS.to_numpy(),
        RATINGS.to_dict("records"),
        titled(0, 1, 2),
        titled("u", "i", "rating"),
        titled("uid", "iid", "r_ui"),
        titled("subject_id", "dish", "liking"),
        titled("user_id:token", "item_id:token", "rating:float"),
        MATRIX,
        MATRIX.T,
        {7: {10: 5, 11: 4.5}, 8: {10: 1, 12: 3}},
        RATINGS.to_dict("list"),
        MATRIX.fillna(0).rename_axis(index=None, columns=None),
        MATRIX.set_axis(RECIPES.name, axis=1).reset_index().assign(Timestamp="2024-03-25"),
    ],
)
def test_ratings_load_from_any_usual_shape(ratings):
    assert loaded(recipes=RECIPES, ratings=ratings) == ROWS


def test_files_and_frames_go_in_any_argument(tmp_path):
    RECIPES.to_csv(recipes := tmp_path / "a.csv")
    RATINGS.to_csv(ratings := tmp_path / "b.csv")
    assert loaded(RATINGS, RECIPES) == loaded([recipes, ratings]) == ROWS
    assert loaded(recipes=str(recipes), ratings=ratings) == loaded(recipes, RATINGS) == ROWS
    assert ratings.exists()


def test_parquet_is_read_by_pandas_or_the_message_says_what_is_missing(monkeypatch):
    monkeypatch.setattr(pd, "read_parquet", lambda path: RATINGS)
    assert loaded(RECIPES, "ratings.parquet") == ROWS
    monkeypatch.undo()
    with pytest.raises(whydish.DataError, match=r"none\.parquet: .*(pyarrow|cannot be read)"):
        loaded("none.parquet")


@pytest.mark.parametrize("separator", ["\t", "::", ",", " "])
def test_a_file_of_ratings_needs_no_header(separator, tmp_path):
    lines = [separator.join(map(str, [*row, 881250949])) for row in ROWS]
    (tmp_path / "u.data").write_text("\n".join(lines), encoding="utf-8")
    assert loaded(recipes=RECIPES, ratings=tmp_path / "u.data") == ROWS


def test_events_may_be_listed_by_person():
    listed = RATINGS.groupby("user").recipe.agg(list)
    for events in (listed, listed.to_dict()):
        assert [row[:2] for row in loaded(recipes=RECIPES, ratings=events)] == [r[:2] for r in ROWS]


@pytest.mark.parametrize("matrix", [np.eye(5), csr_array(np.eye(5))])
def test_a_matrix_without_ids_is_refused(matrix):
    with pytest.raises(whydish.UsageError, match="which recipe each column is"):
        loaded(recipes=RECIPES.assign(id=[1, 2, 3]), ratings=matrix)


def test_unknown_titles_are_named():
    with pytest.raises(whydish.DataError, match=r"columns \(pid, stimulus, answer\)"):
        loaded(recipes=RECIPES, ratings=titled("pid", "stimulus", "answer"))


def test_ids_may_be_floats_and_several_where_that_has_a_meaning():
    with whydish.open() as app:
        app.load(RECIPES, RATINGS)
        row = RATINGS.iloc[0]
        assert app.explain(row.recipe, row.user).recipe[0] == "10"
        assert list(app.explain(RECIPES.id, 7, "content").recipe) == ["10", "11", "12"]
        assert list(app.export("recommendations", user=[8, 7]).user) == ["8", "7"]
        with pytest.raises(whydish.UsageError, match="this is a DataFrame"):
            app.explain(app.recommend(7), 7)
