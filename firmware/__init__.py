"""Carries the board's main.py into the installed package."""
