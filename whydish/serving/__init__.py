"""Serves a study to browsers: textual-serve's terminal and protocol, behind a door of our own."""
