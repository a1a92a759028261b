"""Finding the inputs under the paths given."""

import os
import shutil
import stat
import sys
import tempfile
import zlib
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import IO, Final

from codegendb.ingest.inputs.archive import DamagedArchive, members
from codegendb.ingest.inputs.formats import ARCHIVE, CLAIMED_BY_SUFFIX, recognise
from codegendb.ingest.inputs.sources import COMPRESSIONS, Source, Unreadable, head_of, unpacked, write_chunks
from codegendb.ingest.readers.job import ReadError
from codegendb.model.errors import CodegendbError

Input = Source | Unreadable

STANDARD_INPUT: Final = "-"
_VERSION_CONTROL: Final = (".git", ".hg", ".svn")
_DEEPEST_ARCHIVE: Final = (
    3  # builds nest two, a library in a universal file; the limit ends an archive that holds itself
)


@dataclass(frozen=True)
class Selection:
    include: Sequence[str] = ()
    exclude: Sequence[str] = ()
    shard: tuple[int, int] | None = None  # (which, of how many), from 1

    def excludes(self, path: str) -> bool:
        return _matches(path, self.exclude)

    def includes(self, path: str) -> bool:
        return (not self.include or _matches(path, self.include)) and not self.excludes(path)

    def in_shard(self, path: str) -> bool:
        return self.shard is None or zlib.crc32(path.encode()) % self.shard[1] == self.shard[0] - 1


def storable(text: str) -> str:
    """Bytes that are not UTF-8 become `\\xNN`."""
    return os.fsencode(text).decode("utf-8", "backslashreplace")


def common_root(paths: Sequence[Path]) -> Path | None:
    folders = [path if path.is_dir() else path.parent for path in paths if path.is_dir() or path.is_file()]
    return Path(os.path.commonpath(folders)) if folders else None


def relative(file: Path, root: Path) -> str:
    return storable(os.path.relpath(file, root).replace(os.sep, "/"))


def discover(paths: Sequence[Path], root: Path, selection: Selection, scratch: Path) -> list[Input]:
    """`paths` are absolute, or STANDARD_INPUT. The selection's shard is left to the caller."""
    finder = _Finder(root, selection, scratch)
    found: list[Input] = []
    for path in paths:
        if str(path) == STANDARD_INPUT:
            found += finder.stream("<stdin>", sys.stdin.buffer)
        elif path.is_fifo():
            with open(path, "rb") as stream:
                found += finder.stream(storable(path.name), stream)
        elif not path.exists():
            raise CodegendbError(f"there is no file or folder {storable(str(path))}")
    return found + finder.files([path for path in paths if path.is_absolute() and not path.is_fifo()])


def _matches(path: str, patterns: Sequence[str]) -> bool:
    """A pattern matches the path, a folder that holds it, or any one name in it. `*` also matches `/`."""
    if not patterns:
        return False
    names = path.split("/")
    candidates = [*names, *("/".join(names[:end]) for end in range(2, len(names) + 1))]
    wanted = {each for pattern in patterns for each in (pattern, pattern.removeprefix("**/"))}
    return any(fnmatchcase(each, pattern.removeprefix("./").rstrip("/")) for pattern in wanted for each in candidates)


class _Finder:
    def __init__(self, root: Path, selection: Selection, scratch: Path) -> None:
        self._root = root
        self._selection = selection
        self._scratch = scratch
        self._unlisted: list[Input] = []

    def stream(self, path: str, stream: IO[bytes]) -> list[Input]:
        file = self._temporary_file()
        with open(file, "wb") as copy:
            shutil.copyfileobj(stream, copy)
        if not (size := file.stat().st_size):
            return []
        format = recognise("", head_of(file), was_named=True) or "assembly"
        return list(self._expand(Source(path, file, size, format)))

    def files(self, paths: list[Path]) -> list[Input]:
        named = [path for path in paths if not path.is_dir()]
        candidates = [(file, True) for file in named]
        candidates += [(file, False) for file in self._walk([path for path in paths if path.is_dir()])]
        # Of the names that lead to one file, the one that is no link wins, and then the shortest.
        best: dict[object, tuple[tuple[bool, int, str], Input]] = {}
        for file, was_named in candidates:
            path = relative(file, self._root)
            if self._selection.includes(path) and (found := self._inspect(path, file, was_named)):
                real = os.path.realpath(file)
                rank = (file.is_symlink(), len(path), path)
                identity = _linked_image(found) or real
                if identity not in best or rank < best[identity][0]:
                    best[identity] = rank, found
        return self._unlisted + [each for _, found in best.values() for each in self._expand(found)]

    def _walk(self, folders: list[Path]) -> Iterator[Path]:
        """Linked folders wait until last, so that what can be reached without a link has that path."""
        pending, seen = deque(folders), set()
        above = {parent for folder in folders for parent in folder.resolve().parents} | {self._scratch.resolve()}
        while pending:
            folder = pending.popleft()
            real = folder.resolve()
            if real in seen or (real in above and folder not in folders):
                continue
            seen.add(real)
            try:
                with os.scandir(folder) as listing:
                    entries = sorted(listing, key=lambda entry: entry.name)
            except OSError as error:
                message = f"cannot list the folder: {error.strerror}"
                self._unlisted.append(Unreadable(relative(folder, self._root), None, "failed", message))
                continue
            for entry in entries:
                child = Path(entry.path)
                if not os.path.isdir(child):
                    yield child
                elif entry.name not in _VERSION_CONTROL and not self._selection.excludes(relative(child, self._root)):
                    (pending.append if entry.is_symlink() else pending.appendleft)(child)

    def _inspect(self, path: str, file: Path, was_named: bool) -> Input | None:
        compression = file.suffix if file.suffix in COMPRESSIONS else ""
        suffix = os.path.splitext(file.stem)[1] if compression else file.suffix
        claimed = CLAIMED_BY_SUFFIX.get(suffix.lower())
        must_explain = was_named or claimed is not None
        try:
            status = file.stat()
            if not stat.S_ISREG(status.st_mode):
                return Unreadable(path, claimed, "skipped", "it is not a regular file") if must_explain else None
            must_explain = must_explain or bool(status.st_mode & stat.S_IXUSR)
            format = recognise(suffix, head_of(file, compression), was_named)
        except OSError as error:
            if not must_explain:
                return None
            if file.is_symlink() and not os.path.exists(file):
                return Unreadable(path, claimed, "skipped", "it is a link that leads nowhere")
            return Unreadable(path, claimed, "failed", f"cannot read the file: {error.strerror}")
        return None if format is None else Source(path, file, status.st_size, format, storable(suffix), compression)

    def _expand(self, found: Input, depth: int = 0) -> Iterator[Input]:
        """An archive's members, or anything else as it is."""
        if isinstance(found, Unreadable) or found.format != ARCHIVE:
            yield found
            return
        try:
            if depth > _DEEPEST_ARCHIVE:
                raise ReadError(f"archives are nested more than {_DEEPEST_ARCHIVE} deep")
            listed = members(self._on_its_own(found))
        except ReadError as error:
            listed = error.members if isinstance(error, DamagedArchive) else []
            yield Unreadable(found.path, "binary", "partial" if listed else "failed", error.message)
        times: Counter[str] = Counter()
        for member in listed:
            name = storable(member.name)
            times[name] += 1
            path = f"{found.path}({name}{f'#{times[name]}' if times[name] > 1 else ''})"
            try:
                if not member.file.is_file():
                    raise FileNotFoundError(0, "it is not there")
                head = head_of(member.file, offset=member.offset)[: member.size]
            except OSError as error:
                yield Unreadable(path, "binary", "failed", f"cannot read the thin archive's member: {error.strerror}")
                continue
            # Import libraries hold many members with a code suffix and no code, so only `.o` has to explain itself.
            format = recognise(".o" if name.endswith(".o") else "", head)
            if format is not None and not self._selection.excludes(path):
                source = Source(path, member.file, member.size, format, os.path.splitext(name)[1], "", member.offset)
                yield from self._expand(source, depth + 1)

    def _on_its_own(self, archive: Source) -> Path:
        if not archive.compression and archive.offset is None:
            return archive.file
        file = self._temporary_file()
        if problem := write_chunks(file, unpacked(archive)):
            raise problem
        return file

    def _temporary_file(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self._scratch)) / "input"


def _linked_image(found: Input) -> tuple[int, int] | None:
    """Hard links to a library or program are one file, as in Cargo's output. Those of objects are ccache's."""
    if isinstance(found, Unreadable) or found.format not in ("binary", ARCHIVE) or found.suffix in (".o", ".obj"):
        return None
    try:
        status = found.file.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino
