"""The canvas, card faces, fonts and layout."""
