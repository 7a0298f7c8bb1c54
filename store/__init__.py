"""The store holds the records, the database, and the readers and writers of files."""
