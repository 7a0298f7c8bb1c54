"""Matches recipes to a request: its limits must hold, and its wishes rank."""
