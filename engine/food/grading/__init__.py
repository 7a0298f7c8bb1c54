"""This package works out a recipe's grade from A to E. docs/grade.md gives the method."""
