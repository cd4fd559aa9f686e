"""One short file a board."""
