"""Defines the similarity of photos as VGG-16 sees them. Fitting needs the "images" extra."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import TYPE_CHECKING

import numpy as np
from scipy.sparse import csr_array

from engine.catalog import Catalog, Floats
from engine.recommenders.content.images import photos
from engine.recommenders.content.similarity import CosineSimilarity, per_catalog
from engine.recommenders.signals import NotAvailableError
from engine.runs import in_runs
from store.errors import MissingExtraError

if TYPE_CHECKING:
    from PIL.Image import Image

WEIGHTS = "timm/vgg16.tv_in1k"
DIMENSIONS = 4096
_PHOTOS_AT_ONCE = 8


class Embedding(CosineSimilarity):
    """This is the cosine of the last hidden layer."""

    NEEDS = "photos"

    def _vectors(self, catalog: Catalog, seed: int) -> csr_array:
        return _embeddings(catalog)


@per_catalog
def _embeddings(catalog: Catalog) -> csr_array:
    """The vectors are sparse, since most of each is 0 and many recipes have no photo."""
    sizes = np.zeros(len(catalog) + 1, dtype=np.intp)
    active, values = [np.empty(0, dtype=np.intp)], [np.empty(0, dtype=np.float32)]
    for batch in map(dict, in_runs(photos(catalog), _PHOTOS_AT_ONCE)):
        for row, vector in zip(batch, _network()(batch.values()), strict=True):
            active.append(np.flatnonzero(vector))
            values.append(vector[active[-1]])
            sizes[row + 1] = len(active[-1])
    entries = np.concatenate(values), np.concatenate(active), np.cumsum(sizes)
    return csr_array(entries, (len(catalog), DIMENSIONS))


@cache
def _network() -> Callable[[Iterable["Image"]], Floats]:
    try:
        import timm
        import torch
    except ImportError as error:
        raise MissingExtraError("The VGG-16 embedding", "images") from error
    try:
        network = timm.create_model(f"hf-hub:{WEIGHTS}", pretrained=True, num_classes=0).eval()
    except Exception as error:  # The hub's client has no one class for a failed download.
        raise NotAvailableError(f"Cannot load {WEIGHTS} from Hugging Face: {error}") from error
    prepare = timm.data.create_transform(**timm.data.resolve_model_data_config(network))

    def embed(images: Iterable["Image"]) -> Floats:
        with torch.inference_mode():
            return np.asarray(network(torch.stack([*map(prepare, images)])).numpy())

    return embed
