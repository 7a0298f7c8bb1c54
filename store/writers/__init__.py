"""The writers put recipes and rows in forms that other programs and people read."""
