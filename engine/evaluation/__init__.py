"""Measurements of accuracy, fidelity and faithfulness."""
