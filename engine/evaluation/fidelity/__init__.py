"""Runs the experiments of Yera, Alzahrani and Martínez (2022): how often some explanation
exists."""
