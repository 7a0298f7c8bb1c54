"""From typed text to tokens, an act and its details. Nothing here changes anything."""
