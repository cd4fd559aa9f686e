"""Carries the scripts that run on a board outside the package into the installed one."""
