"""Fits a model, and works out lists and their evidence for one person or for all."""
