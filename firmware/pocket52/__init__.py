"""Pocket52: card games for SAMD51 handhelds."""

VERSION = "0.1.0"
