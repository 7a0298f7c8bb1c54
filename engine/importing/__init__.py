"""An import puts the records that the readers give into the store."""
