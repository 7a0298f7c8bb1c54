"""Defines similarities in five measures of a photo's attractiveness."""

from collections.abc import Iterator
from io import BytesIO
from typing import TYPE_CHECKING, ClassVar, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from engine.catalog import Catalog, Floats
from engine.recommenders.content.similarity import NumberSimilarity, per_catalog
from engine.recommenders.content.texts import texts_of

if TYPE_CHECKING:
    from PIL.Image import Image

# Sharpness depends on scale, so every photo is measured at one size.
_SIZE = (256, 256)
_DECODED_SIZE = (512, 512)  # at least; a camera's JPEG takes far longer to decode in full


class Looks(NamedTuple):
    brightness: float  # mean luminance
    sharpness: float  # mean size of the Laplacian of luminance
    contrast: float  # deviation of luminance
    colourfulness: float  # Hasler and Süsstrunk's measure
    entropy: float  # bits, of the histogram of luminance


def photos(catalog: Catalog) -> Iterator[tuple[int, "Image"]]:
    """Yield each row that has a readable photo, upright and cropped to a square."""
    from PIL import Image, ImageOps

    for row, texts in enumerate(texts_of(catalog)):
        if not (photo := texts.has_photo and catalog.recipe(row).photo):
            continue
        try:
            file = Image.open(BytesIO(photo))
            file.draft("RGB", _DECODED_SIZE)
            image = ImageOps.exif_transpose(file).convert("RGB")
        except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
            continue
        yield row, ImageOps.fit(image, _SIZE)


def looks(image: "Image") -> Looks:
    grey = image.convert("L")
    light = np.asarray(grey, dtype=np.float32) / 255
    laplacian = np.diff(light, 2, axis=0)[:, 1:-1] + np.diff(light, 2, axis=1)[1:-1]
    red, green, blue = np.asarray(image, dtype=np.float32).reshape(-1, 3).T / 255
    opponents = np.array([red - green, (red + green) / 2 - blue])
    colour = np.hypot(*opponents.std(axis=1)) + 0.3 * np.hypot(*opponents.mean(axis=1))
    measures = light.mean(), np.abs(laplacian).mean(), light.std(), colour, grey.entropy()
    return Looks(*map(float, measures))


class LookSimilarity(NumberSimilarity):
    NEEDS = "photos"
    MEASURE: ClassVar[str]

    def _numbers(self, stars: csr_array, catalog: Catalog) -> Floats:
        return _all_looks(catalog)[:, Looks._fields.index(self.MEASURE)]


class Brightness(LookSimilarity):
    MEASURE = "brightness"


class Sharpness(LookSimilarity):
    MEASURE = "sharpness"


class Contrast(LookSimilarity):
    MEASURE = "contrast"


class Colourfulness(LookSimilarity):
    MEASURE = "colourfulness"


class Entropy(LookSimilarity):
    MEASURE = "entropy"


@per_catalog
def _all_looks(catalog: Catalog) -> Floats:
    table = np.full((len(catalog), len(Looks._fields)), np.nan, dtype=np.float32)
    for row, image in photos(catalog):
        table[row] = looks(image)
    return table
