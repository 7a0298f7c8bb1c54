"""Kaggle's own client downloads the Food.com data set."""

import sys
from contextlib import redirect_stdout
from pathlib import Path

from store.errors import DataError
from store.text import clean_text

FOODCOM = "shuyangli94/food-com-recipes-and-user-interactions"


def download_foodcom() -> Path:
    """Give the unpacked folder in kagglehub's cache, which a second call reuses."""
    # kagglehub prints, and on import it points its logger at whatever sys.stdout then is.
    with redirect_stdout(sys.stderr):
        import kagglehub

        try:
            return Path(kagglehub.dataset_download(FOODCOM))
        except Exception as error:  # Its errors have no common base.
            raise DataError(
                f"Food.com's data could not be downloaded: {_cause(error)}\n"
                f"Download the zip from https://www.kaggle.com/datasets/{FOODCOM} "
                "and run `whydish import archive.zip`."
            ) from error


def _cause(error: Exception) -> str:
    from requests import ConnectionError, Timeout

    if isinstance(error, ConnectionError | Timeout):
        return "Kaggle cannot be reached."
    return clean_text(str(error))
