"""Holds the 20 content similarities of Trattner and Elsweiler, and their combinations."""
