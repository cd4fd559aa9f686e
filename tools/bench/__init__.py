"""Measurements: one module for each name that `make bench ONLY=name` takes."""
