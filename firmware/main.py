"""Starts Pocket52. Hold any button at power-on, or press Ctrl-C, to reach the REPL instead."""

from pocket52 import start

start.run()
