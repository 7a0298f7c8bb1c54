"""Likes are never taken for one-star ratings, and the later of a day's ratings counts."""

import json

import pytest

from store.errors import DataError
from store.readers.options import ReadOptions
from tests.kitchen import write_csv


def stars_after(app, path, **options):
    app.cookbook.import_files([path], ReadOptions(**options))
    return [card.rating.stars for card in sorted(app.people.rated("me"), key=lambda c: c.key)]


def table(tmp_path, cells, title="rating"):
    rows = [[100 + number, cell] for number, cell in enumerate(cells)]
    return write_csv(tmp_path / "likes.csv", [["recipe", title], *rows])


@pytest.mark.parametrize(
    ("cells", "stars"),
    [
        ([1, 1], [5, 5]),
        ([1, 0, 1], [5, 1, 5]),
        (["1.0", "0.0", ""], [5, 1, None]),
        ([1, -1, 1], [5, 1, 5]),
        (["0.9", "0,25", 1, 0], [4.6, 2, 5, 1]),
        ([0.8], [4.2]),
        ([1] * 19 + [5], [5] * 19),
    ],
)
def test_likes_stop_the_import_until_their_scale_is_given(kitchen, tmp_path, cells, stars):
    with pytest.raises(DataError, match="--scale 1"):
        stars_after(kitchen, path := table(tmp_path, cells))
    assert stars_after(kitchen, path, scale=1) == stars


@pytest.mark.parametrize(
    ("title", "cells", "stars"),
    [
        ("Liked?", ["yes", "No", "TRUE", 0], [5, 1, 5, 1]),
        ("Rating (0-1)", [1, 0.5], [5, 3]),
        ("Rating (1-5)", [1, 1], [1, 1]),
        ("rating", ["1/5", "★", "1 star"], [1, 1, 1]),
        ("rating", [1], [1]),
        ("rating", [1, 1, 2, 0], [1, 1, 2, None]),
    ],
)
def test_a_column_that_shows_its_scale_needs_no_option(kitchen, tmp_path, title, cells, stars):
    assert stars_after(kitchen, table(tmp_path, cells, title)) == stars


def test_one_star_ratings_come_back_from_an_export(kitchen, whydish, tmp_path):
    assert stars_after(kitchen, table(tmp_path, [1, 1]), scale=5) == [1, 1]
    whydish("export", "ratings", "--user", "me", "-o", tmp_path / "out.csv")
    assert stars_after(kitchen, tmp_path / "out.csv") == [1, 1]


@pytest.mark.parametrize("name", ["mine.csv", "mine.json"])
def test_beside_recipes_a_one_is_a_like_and_a_zero_is_unrated(kitchen, tmp_path, name):
    header, path = ["name", "ingredients", "my rating"], tmp_path / name
    rows = [["Mash", "swede", 1], ["Toast", "bread", 0], ["Rice", "rice", 1]]
    path.write_text(json.dumps([dict(zip(header, row, strict=True)) for row in rows]))
    if name.endswith("csv"):
        write_csv(path, [header, *rows])
    with pytest.raises(DataError, match="--scale 1"):
        stars_after(kitchen, path)
    assert stars_after(kitchen, path, scale=1) == [5, 5]


@pytest.mark.parametrize(
    ("later", "earlier"),
    [
        ("2024-06-01 20:00:00", "2024-06-01 08:00:00"),
        ("2024-06-01T10:00:00.750Z", "2024-06-01T10:00:00.250Z"),
        ("2024-06-01T09:00:00-05:00", "2024-06-01T11:00:00+02:00"),
        ("6/25/2024 1:15 PM", "6/25/2024 12:30 PM"),
        ("25/06/2024 10:05", "25/06/2024 9:55"),
        (1717272000, 1717228800),
        (1717272000000, 1717228800000),
        ("45444.83", "45444.33"),
    ],
)
def test_the_later_rating_of_a_day_counts_in_any_order(kitchen, tmp_path, later, earlier):
    header, new, old = ["recipe", "rating", "date"], [100, 2, later], [100, 5, earlier]
    assert stars_after(kitchen, write_csv(tmp_path / "a.csv", [header, new, old])) == [2]
    assert stars_after(kitchen, write_csv(tmp_path / "b.csv", [header, old])) == [2]
