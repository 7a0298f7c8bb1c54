"""Containers that only place their children, and so cost next to nothing to paint."""

from textual.containers import Container


class Box(Container):
    """Textual paints every layer, even one that is covered. It can have no border."""

    BLANK = True


class Across(Box):
    DEFAULT_CSS = "Across { layout: horizontal; }"
