"""This package shows recipes and reasons as styled text. Nothing here is ever read as markup."""
