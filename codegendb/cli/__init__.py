"""The `codegendb` command. Each command is the function of its name in the module of its name."""

import gc


def main() -> None:
    # Importing and writing make many objects and few cycles, so frequent collection is wasted.
    gc.set_threshold(100_000, 50, 1000)
    from codegendb.cli.app import run

    run()
