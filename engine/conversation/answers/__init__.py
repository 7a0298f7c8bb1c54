"""One module for each family of answers."""
