"""`carom build DIR`: write the sandbox as a static site."""

import argparse
from pathlib import Path

from carom.site import folder
from carom.site.current import current_site


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "directory",
        metavar="DIR",
        type=Path,
        help="where to write it; files that Carom did not write there are left alone",
    )


def run(args: argparse.Namespace) -> None:
    site = current_site()
    folder.write(site, args.directory)
    megabytes = sum(map(len, site.values())) / 1e6
    print(f"Wrote {len(site)} files ({megabytes:.1f} MB) to {args.directory}")
