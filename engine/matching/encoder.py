"""This module runs the sentence encoder all-MiniLM-L6-v2,
which turns a text into a vector of its meaning."""

import os
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_cache_path

from store.errors import DataError

if TYPE_CHECKING:
    from engine.catalog import Floats

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
# Another revision gives other vectors, so it needs a migration that empties the stored ones.
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
MEGABYTES = 24
DIMENSIONS = 384
_TOKENIZER, _MODEL = "tokenizer.json", "onnx/model_quantized.onnx"
_MOST_TOKENS = 64


def encoder_folder() -> Path:
    cache = os.environ.get("WHYDISH_CACHE") or user_cache_path("whydish", appauthor=False)
    return Path(cache) / "encoder" / REVISION


def is_downloaded() -> bool:
    return all((encoder_folder() / name).is_file() for name in (_TOKENIZER, _MODEL))


def download() -> None:
    """Fetch the encoder from Hugging Face. A file appears only once it is whole."""
    from huggingface_hub import hf_hub_download
    from huggingface_hub.utils import disable_progress_bars  # type: ignore[attr-defined]

    disable_progress_bars()
    try:
        for name in (_TOKENIZER, _MODEL):
            hf_hub_download(
                REPOSITORY, name, revision=REVISION, token=False, local_dir=encoder_folder()
            )
    except Exception as error:  # The errors of its HTTP client share no narrower class.
        raise DataError(
            f"The encoder could not be downloaded from Hugging Face: {error}"
        ) from error


class Encoder:
    """Any thread may use it."""

    def __init__(self, folder: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # Indexing then leaves the other cores to the person.
        self._tokenizer = Tokenizer.from_file(str(folder / _TOKENIZER))
        self._session = onnxruntime.InferenceSession(
            folder / _MODEL, options, providers=["CPUExecutionProvider"]
        )
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_TOKENS)

    def encode(self, text: str) -> "Floats":
        """Give a vector of length 1. Texts go singly,
        since a batch would change their quantisation."""
        import numpy as np

        ids = np.array([self._tokenizer.encode(text).ids], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
        pooled = self._session.run(None, inputs)[0][0].mean(axis=0)
        return np.asarray(pooled / np.linalg.norm(pooled), np.float32)


def load_encoder() -> Encoder | None:
    """None means that it is missing or damaged. Requests then go by words and families alone."""
    try:
        return _load(encoder_folder()) if is_downloaded() else None
    except Exception:  # Both libraries raise bare exceptions for a damaged file.
        return None


_load = lru_cache(maxsize=1)(Encoder)
