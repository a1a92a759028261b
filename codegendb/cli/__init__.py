"""The `codegendb` command. Each command is the function of its name in the module of its name."""

import gc
import sys


def main() -> None:
    # Importing and writing make many objects and few cycles, so garbage is collected seldom, and not at exit.
    gc.set_threshold(100_000, 50, 1000)
    try:
        from codegendb.cli.app import run
    except KeyboardInterrupt:
        sys.exit(130)
    status = run()
    gc.freeze()
    sys.exit(status)
