"""The progress bar."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Final

if TYPE_CHECKING:
    from tqdm import tqdm

_LARGE_FILE_INSTRUCTIONS: Final = 100_000  # a second or more of reading


class Progress:
    def __init__(self, bar: "tqdm[Any] | None") -> None:
        self._bar = bar

    def advance(self, amount: int) -> None:
        if self._bar is not None:
            self._bar.update(amount)

    def within_file(self, path: str, instructions: int) -> None:
        """A large file moves the bar only when it is done, so show that it is alive."""
        if self._bar is not None and instructions >= _LARGE_FILE_INSTRUCTIONS:
            self._bar.set_postfix_str(f"{ascii(path)[1:-1][-30:]}: {instructions:,} instructions")


@contextmanager
def progress(is_wanted: bool, doing: str, total: int, unit: str = "B") -> Iterator[Progress]:
    if not (is_wanted and total and sys.stderr.isatty()):
        yield Progress(None)
        return
    from tqdm import tqdm

    with tqdm(desc=doing, total=total, unit=unit, unit_scale=unit == "B", leave=False, dynamic_ncols=True) as bar:
        yield Progress(bar)
