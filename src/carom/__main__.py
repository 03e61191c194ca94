"""`python -m carom`, for when the `carom` script is not on the PATH."""

import sys

from carom.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
