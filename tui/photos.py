"""Draws a recipe's photo in the best way that the terminal allows."""

import io
import logging
from typing import TYPE_CHECKING

from textual.widget import Widget

if TYPE_CHECKING:
    from PIL.Image import Image

_LARGEST_SIDE = 640  # pixels


def ask_the_terminal() -> None:
    """Importing textual-image asks what the terminal can draw, which fails once Textual runs."""
    logging.getLogger("textual_image").addHandler(logging.NullHandler())
    import textual_image.widget  # noqa: F401


def thumbnail(photo: bytes) -> "Image | None":
    """A photo that cannot be read is left out, since the recipe is whole without it."""
    from PIL import Image, ImageOps

    try:
        image = Image.open(io.BytesIO(photo))
        image.thumbnail((_LARGEST_SIDE, _LARGEST_SIDE))
        return ImageOps.exif_transpose(image).convert("RGB")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None


def photo_widget(image: "Image") -> Widget:
    from textual_image.widget import Image as Photo

    return Photo(image, classes="photo")
