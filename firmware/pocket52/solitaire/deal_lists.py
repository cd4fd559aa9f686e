"""Deal numbers that the solver has won. `make deals` writes this file; `winnable.py` reads it."""

LISTS = b"""
"""
