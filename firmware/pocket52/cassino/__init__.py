"""Cassino rules and opponents: no pixels, buttons or files."""
