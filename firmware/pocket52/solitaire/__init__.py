"""Solitaire rules and solver: no pixels, buttons or files."""
