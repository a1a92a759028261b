"""The reasons why a depth may be too low. Each is a bit of `_stack_depth.doubts`."""

from typing import Final

RECURSION: Final = 1
INDIRECT_CALL: Final = 2  # whose targets are not known
DYNAMIC_FRAME: Final = 4
UNKNOWN_FRAME: Final = 8
NO_BODY: Final = 16  # no file has the callee
