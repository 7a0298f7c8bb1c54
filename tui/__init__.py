"""This package holds the Textual screens and widgets."""

import os

# A key is echoed in one frame and answered in the next. Textual reads this when it is imported.
os.environ.setdefault("TEXTUAL_FPS", "240")
# Products for one person are small, and shared among threads they would wait for a free core.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
