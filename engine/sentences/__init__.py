"""Holds the plain sentences that the rest of the engine shares."""
