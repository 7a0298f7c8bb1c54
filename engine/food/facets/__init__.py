"""Works out what kind of dish a recipe is: its cuisine, family, methods, flavours and moods.

A facet is written "kind:name", such as "cuisine:thai". docs/matching.md describes the tables.
"""
