"""Widgets that know how to show things, and nothing of where they come from."""
