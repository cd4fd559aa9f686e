"""Host tools: the command line, the build, the installer and the benchmarks."""

import pocket52.host_sim  # noqa: F401  (the firmware's modules need its `micropython`)
