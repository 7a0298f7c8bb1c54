"""A recipe's grade from A to E. docs/grade.md gives the method."""
