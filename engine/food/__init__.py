"""What foods are: their names, weights, nutrients and allergens."""
