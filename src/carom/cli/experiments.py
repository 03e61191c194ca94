"""`carom experiments`: the built-in experiments, one a line, slug first."""

import argparse

from carom import experiments


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "A slug serves wherever a scene file does."


def run(args: argparse.Namespace) -> None:
    slugs = experiments.slugs()
    width = max(map(len, slugs), default=0)
    for slug in slugs:
        print(f"{slug:{width}}  {experiments.load(slug).title}")
