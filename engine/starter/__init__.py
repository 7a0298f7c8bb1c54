"""This package holds the cookbook and simulated community
that make whydish useful before any import."""
