"""A study's screens, the same in a terminal and in a browser."""
