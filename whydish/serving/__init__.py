"""Serves a study to browsers, as plain HTML forms from one process."""
