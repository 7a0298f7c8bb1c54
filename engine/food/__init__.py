"""This package holds what foods are: their names, weights, nutrients and allergens."""
