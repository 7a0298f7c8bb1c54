"""Measures whether the ratings that an explanation cites are why the recipe was recommended."""
