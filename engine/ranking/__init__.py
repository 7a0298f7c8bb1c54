"""From taste scores to the list that a person sees."""
