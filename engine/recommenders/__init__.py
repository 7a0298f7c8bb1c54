"""Black boxes: models that score recipes for a person."""
