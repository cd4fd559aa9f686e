"""`pocket52 games`: one slug a line."""

import argparse

import pocket52.host_sim  # noqa: F401  (the firmware's modules need its `micropython`)
from pocket52.solitaire import catalog


def run(args: argparse.Namespace) -> None:
    print("\n".join(catalog.slugs()))
