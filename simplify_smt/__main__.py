"""Lets `python -m simplify_smt` run the command line."""

import sys

from simplify_smt.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
