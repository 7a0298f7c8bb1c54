"""The names of the styles of explanation."""

from typing import Literal, get_args

Style = Literal["content", "collaborative", "global-rules", "local-rules", "lire", "counterfactual"]
STYLES: tuple[Style, ...] = get_args(Style)
