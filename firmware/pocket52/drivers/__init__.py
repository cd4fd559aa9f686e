"""Panels, buttons, sound, battery and the flash chip."""
