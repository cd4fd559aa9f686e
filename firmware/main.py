"""Starts Pocket52. Hold any button at power-on, or press Ctrl-C, to reach the REPL instead."""

from pocket52 import boards
from pocket52.drivers.hardware import Hardware

hardware = Hardware(boards.identify())
try:
    if hardware.buttons.down:
        print("Pocket52: a button is held, so the game is skipped.")
    else:
        from pocket52 import app

        app.run(hardware)
finally:
    hardware.close()
