"""This package holds the pages of the main screen."""
