"""This package holds the shopping list: recipes' lines become needs,
and needs of one product become an item."""
