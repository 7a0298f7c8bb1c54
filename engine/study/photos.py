"""Makes a recipe's photo fit for a web page."""

from io import BytesIO

from PIL import Image, ImageOps

_LARGEST = (960, 960)


def small_jpeg(photo: bytes) -> bytes | None:
    """The copy has no metadata, such as where it was taken. A damaged photo gives None."""
    try:
        with Image.open(BytesIO(photo)) as image:
            image.thumbnail(_LARGEST)
            upright = ImageOps.exif_transpose(image).convert("RGB")
    except (OSError, ValueError, Image.DecompressionBombError):
        return None
    upright.info.clear()
    upright.save(copy := BytesIO(), "JPEG", quality=80)
    return copy.getvalue()
