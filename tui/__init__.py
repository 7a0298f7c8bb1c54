"""This package holds the Textual screens and widgets."""

import os

# A key is echoed in one frame and answered in the next. Textual reads this when it is imported.
os.environ.setdefault("TEXTUAL_FPS", "240")
