"""``python -m polyseme`` is the ``polyseme`` command."""

import sys

from polyseme.cli import main

if __name__ == "__main__":
    sys.exit(main())
