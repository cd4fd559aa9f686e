"""Viper kernels: the loops that bytecode is too slow for."""
