"""What an ingest is asked to do, and what it reports when it is done."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final, NamedTuple

DEFAULT_SERIES: Final = "main"
DEFAULT_TIMEOUT: Final = 900.0


@dataclass(frozen=True, kw_only=True)
class IngestOptions:
    """The options of `codegendb ingest`, whose `--help` says what each does."""

    snapshot: str | None = None
    series: str | None = None
    labels: Mapping[str, str] = field(default_factory=dict)
    replace: bool = False
    root: str | Path | None = None
    include: Sequence[str] = ()
    exclude: Sequence[str] = ()
    shard: tuple[int, int] | None = None
    compile_commands: str | Path | None = None
    emit: Sequence[str] = ("asm",)
    debug_dirs: Sequence[str | Path] = ()
    linker_scripts: Sequence[str | Path] = ()
    packages: bool = False
    only: Sequence[str] = ()
    isa: str | None = None
    objdump: str | None = None
    inlines: bool = False
    metadata: bool = True
    all_remarks: bool = False
    jobs: int | None = None
    timeout: float = DEFAULT_TIMEOUT
    scheduler: str | None = None
    progress: bool = False  # a bar on standard error, if that is a terminal
    notify: Callable[[str], None] | None = None  # is told when the ingest has to wait, and of files to add or leave out


class Problem(NamedTuple):
    """A file that is not `ok`, with its first error."""

    path: str
    status: str
    line: int | None
    message: str


@dataclass(frozen=True)
class IngestSummary:
    snapshot: str
    series: str
    files: dict[str, int]  # by status
    parsed: int  # the rest were known by their content
    functions: int
    instructions: int
    seconds: float
    problems: list[Problem]
    warnings: list[Problem] = field(default_factory=list)  # of debug files, maps and scripts that were not used
    recognised: int = 0  # functions of relinked files that were not disassembled again
    copies: int = 0  # files whose code a more final file holds, and which `functions` and `instructions` leave out

    @property
    def is_whole(self) -> bool:
        """No file is `partial` or `failed`."""
        return all(problem.status == "skipped" for problem in self.problems)
