"""Finds evidence for why a recipe is recommended, in every style."""
