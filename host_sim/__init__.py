"""The simulator. Importing it also lets CPython import the firmware's rules and kernels."""

import sys

if sys.implementation.name != "micropython":
    from pocket52.host_sim import dialect

    dialect.install()
