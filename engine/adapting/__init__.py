"""Substitutes, and recipes rewritten with them. docs/substitutes.md gives the method."""
