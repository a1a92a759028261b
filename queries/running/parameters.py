"""What the parameters of the shipped queries take, beyond a number or some text."""

import re
from collections.abc import Callable
from typing import Final

from codegendb.model.targets import TARGETS

_BASELINES: Final = [baseline for target in TARGETS.values() for baseline in target.baselines]
_LEVELS: Final = sorted({baseline.level for baseline in _BASELINES if baseline.level})


def _whole(least: int, most: int = (1 << 63) - 1) -> Callable[[object], bool]:
    return lambda value: isinstance(value, int) and least <= value <= most


# By the parameter's name, which means the same in every query: what it takes, in words and as a test.
TAKES: Final[dict[str, tuple[str, Callable[[object], bool]]]] = {
    "limit": ("a whole number, or -1 for all", _whole(-1)),
    "depth": ("a whole number from 1", _whole(1)),
    "least": ("a whole number", _whole(0)),
    "dispatched": ("0 or 1", _whole(0, 1)),
    "copies": ("0 or 1", _whole(0, 1)),
    "node": ("a node's number", lambda value: re.fullmatch(r"!?[0-9]+", str(value)) is not None),
    "level": (
        f"{_LEVELS[0]} to {_LEVELS[-1]}, or a name from the `baselines` view",
        lambda value: value in _LEVELS or any(value == baseline.name for baseline in _BASELINES),
    ),
}
