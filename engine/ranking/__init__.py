"""Turns taste scores into the list that a person sees."""

DEEPEST_EXACT_RANK = 100  # a rank after a removal is exact down to here
