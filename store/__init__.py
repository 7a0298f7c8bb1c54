"""Records, the database and the file readers."""
