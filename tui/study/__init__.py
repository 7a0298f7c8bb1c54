"""Shows a study's pages in a terminal."""
