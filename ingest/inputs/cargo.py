"""What Cargo leaves beside the files that it was asked for."""

import posixpath
import re
from typing import Final

from codegendb.ingest.inputs.discovery import Input

# release/deps/app-0123456789abcdef, build/libc-0123456789abcdef/build-script-build
_WORKING_FILE: Final = re.compile(r"((?:.*/)?)(?:deps|build)/[^/]+-[0-9a-f]{16}(?![0-9a-z])")


def cargo_hint(inputs: list[Input]) -> str | None:
    """`deps` keeps every earlier build, so that a tree's totals grow though its program does not."""
    binaries = [each.path for each in inputs if each.format == "binary"]
    working = [found for path in binaries if (found := _WORKING_FILE.match(path))]
    folders = {posixpath.join(posixpath.dirname(path), "") for path in binaries} if working else set()
    first = next((found.string for found in working if found[1] in folders), None)
    return (
        first
        and f"totals count Cargo's working files, such as {first}: `--exclude deps --exclude build` leaves them out"
    )
