"""Holds the black boxes, which are models that score recipes for a person."""
