"""`python -m inkmatch`."""

from inkmatch.cli import main

main()
