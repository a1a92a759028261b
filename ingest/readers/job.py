"""What a reader is given."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from codegendb.ingest.common.other_files import OtherFiles

if TYPE_CHECKING:
    from codegendb.ingest.formats.linker.script import LinkerScript


@dataclass(frozen=True)
class ReadOptions:
    """The choices that change what is read from a file."""

    isa: str | None = None
    objdump: str | None = None
    inlines: bool = False
    metadata: bool = True
    all_remarks: bool = False
    linker_script: "LinkerScript | None" = None


@dataclass(frozen=True)
class Job:
    """One file, ready to read: regular, seekable and not compressed.

    Text has no byte order mark, is not UTF-16 and ends its lines with LF. It may hold NUL and bytes that are not
    UTF-8: decode it with errors="backslashreplace".
    """

    file: Path
    suffix: str  # of the name it came under, less any compression: ".S", ".ll", "" for none
    scratch: Path  # a folder for temporary files, emptied after the job
    options: ReadOptions
    others: OtherFiles = field(default_factory=OtherFiles)  # the way to any other file
    share: tuple[int, int] | None = None  # to read only this share of so many, from 0
    carried: Iterable[bytes] = ()  # what its shares handed on; any share may be missing
    memo: Path | None = None  # the `Output.memo` of an earlier build, whose code is still stored
