"""Measures how well models rank held-out ratings, after Trattner and Elsweiler."""
