"""Fitting a model, and working out lists and their evidence for one person or for all."""
