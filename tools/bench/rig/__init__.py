"""The half of the latency benchmark that runs on MicroPython, where it is the package `rig`."""
