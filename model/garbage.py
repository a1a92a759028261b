"""Sets Python's garbage collector for a process that is wholly ours, and never for a user's program."""

import gc


def collect_seldom() -> None:
    """Importing, reading and writing make many objects and few cycles, so frequent collection is wasted."""
    gc.set_threshold(700_000, 20, 1000)
