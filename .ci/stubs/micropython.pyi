"""The port's `micropython`, but for `viper`: such a function converts its arguments as it is
called, so a parameter that is a `ptr8` inside takes any buffer outside."""

from collections.abc import Callable
from typing import TypeVar

_Result = TypeVar("_Result")

def viper(function: Callable[..., _Result], /) -> Callable[..., _Result]: ...

from port_micropython import *  # noqa: E402, F403
