"""The pages of the main screen."""
