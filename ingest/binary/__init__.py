"""Reads objects, libraries and executables: their tables by itself, their code through a disassembler."""

from typing import TYPE_CHECKING

from codegendb.ingest.job import ReadError

if TYPE_CHECKING:
    from codegendb.ingest.binary.archive import Member


# Here because this module is never compiled: mypyc corrupts memory in a subclass of an interpreted exception.
class DamagedArchive(ReadError):
    """The rest of an archive cannot be read. `members` are the whole ones before that."""

    def __init__(self, message: str, members: "list[Member]") -> None:
        super().__init__(message)
        self.members = members
