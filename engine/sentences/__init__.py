"""From evidence to plain sentences."""
