"""The `baddie` command."""

import signal
import sys

from baddie._native import run_program


def main() -> int:
    # Python would hold back Ctrl-C until the program had finished.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_program(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
