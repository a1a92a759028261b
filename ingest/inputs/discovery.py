"""Finding the inputs under the paths given."""

import os
import shutil
import stat
import sys
import tempfile
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from operator import attrgetter
from pathlib import Path
from typing import IO, TYPE_CHECKING, Final, NamedTuple

from codegendb.ingest.inputs.archive import DamagedArchive, members
from codegendb.ingest.inputs.debug_files import may_be_debug_file
from codegendb.ingest.inputs.formats import ARCHIVE, CLAIMED_BY_SUFFIX, PACKAGE, RECORD_SUFFIX, recognise
from codegendb.ingest.inputs.magic import THIN_AR
from codegendb.ingest.inputs.selection import Selection
from codegendb.ingest.inputs.sources import Source, Unreadable, head_of, split_suffixes, unpacked, write_chunks
from codegendb.ingest.readers.job import ReadError
from codegendb.model import remarks
from codegendb.model.errors import CodegendbError
from codegendb.model.paths import OBJECT_SUFFIXES, storable

if TYPE_CHECKING:
    from codegendb.ingest.inputs.packages import Budget

Input = Source | Unreadable
_Candidate = tuple[str, str, str, bool]  # a file's path as stored, as found and resolved, and whether it is a link

STANDARD_INPUT: Final = "-"
_VERSION_CONTROL: Final = (".git", ".hg", ".svn")
# A library in a universal file in a package is three deep. The limit ends an archive that holds itself.
_DEEPEST_ARCHIVE: Final = 3


class Discovered(NamedTuple):
    inputs: list[Input]
    unchosen: list[Input]  # debug files and optimisation records that `include` left out, and that may yet serve
    unopened: list[str]  # packages


def common_root(paths: Sequence[Path]) -> Path | None:
    folders = [path if path.is_dir() else path.parent for path in paths if path.is_dir() or path.is_file()]
    return Path(os.path.commonpath(folders)) if folders else None


def relative(file: Path, root: Path) -> str:
    return storable(os.path.relpath(file, root).replace(os.sep, "/"))


def discover(paths: Sequence[Path], root: Path, selection: Selection, scratch: Path) -> Discovered:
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
    found += finder.files([path for path in paths if path.is_absolute() and not path.is_fifo()])
    return Discovered(found, finder.unchosen, finder.unopened)


def records_beside(inputs: list[Input], unchosen: list[Input]) -> list[Input]:
    """The optimisation records of the inputs."""
    records = [each for each in unchosen if each.format == remarks.FORMAT]
    stems = {stem for each in inputs if records for stem in remarks.stems_of_output(each.path.rstrip(")"))}
    return [each for each in records if not stems.isdisjoint(remarks.stems_of_record(each.path.rstrip(")")))]


class _Finder:
    def __init__(self, root: Path, selection: Selection, scratch: Path) -> None:
        self._root = root
        self._selection = selection
        self._scratch = scratch
        self._unlisted: list[Input] = []
        self.unchosen: list[Input] = []
        self.unopened: list[str] = []

    def stream(self, path: str, stream: IO[bytes]) -> list[Input]:
        file = self._temporary_file()
        with open(file, "wb") as copy:
            shutil.copyfileobj(stream, copy)
        if not (size := file.stat().st_size):
            return []
        format = recognise("", head_of(file), was_named=True) or "assembly"
        return list(self._expand(Source(path, file, size, format)))

    def files(self, paths: list[Path]) -> list[Input]:
        named = [self._candidate(path) for path in paths if not path.is_dir()]
        # Of the names that lead to one file, the one that is no link wins, and then the shortest.
        best: dict[object, tuple[tuple[bool, int, str], Input]] = {}
        for was_named, candidates in ((True, named), (False, self._walk([path for path in paths if path.is_dir()]))):
            for path, file, real, is_link in candidates:
                if found := self._choose(path, path, file, was_named, was_named or self._selection.packages):
                    rank, identity = (is_link, len(path), path), _linked_image(found) or real
                    if identity not in best or rank < best[identity][0]:
                        best[identity] = rank, found
        return self._unlisted + [each for _, found in best.values() for each in self._expand(found)]

    def _candidate(self, file: Path) -> _Candidate:
        return relative(file, self._root), str(file), os.path.realpath(file), file.is_symlink()

    def _walk(self, folders: list[Path]) -> Iterator[_Candidate]:
        """Linked folders wait until last, so that what can be reached without a link has that path."""
        pending, seen = deque(folders), set()
        above = {parent for folder in folders for parent in folder.resolve().parents} | {self._scratch.resolve()}
        while pending:
            folder = pending.popleft()
            real = folder.resolve()
            if real in seen or (real in above and folder not in folders):
                continue
            seen.add(real)
            stored, real_folder = relative(folder, self._root), os.path.join(real, "")
            try:
                with os.scandir(folder) as listing:
                    entries = sorted(listing, key=attrgetter("name"))
            except OSError as error:
                self._unlisted.append(Unreadable(stored, None, "failed", f"cannot list the folder: {error.strerror}"))
                continue
            prefix = "" if stored == "." else f"{stored}/"
            for entry in entries:
                if entry.is_file(follow_symlinks=False):
                    yield prefix + storable(entry.name), entry.path, real_folder + entry.name, False
                elif not os.path.isdir(child := Path(entry.path)):
                    yield self._candidate(child)
                elif entry.name not in _VERSION_CONTROL and not self._selection.excludes(relative(child, self._root)):
                    (pending.append if entry.is_symlink() else pending.appendleft)(child)

    def _choose(self, path: str, matched: str, file: str | Path, was_named: bool, opens_packages: bool) -> Input | None:
        """Globs are tried on `matched`. A package need not be included itself, since some of its members may be."""
        is_included = self._selection.includes(matched)
        may_serve = not is_included and (may_be_debug_file(matched) or split_suffixes(matched)[0] == RECORD_SUFFIX)
        if self._selection.excludes(matched) or not (is_included or opens_packages or may_serve):
            return None
        found = self._inspect(path, matched, file, was_named)
        if found is not None and found.format == PACKAGE:
            self.unopened += [] if opens_packages else [path]
            return found if opens_packages else None
        if found is not None and may_serve:
            self.unchosen += self._expand(found)
        return found if is_included else None

    def _inspect(self, path: str, name: str, file: str | Path, was_named: bool) -> Input | None:
        suffix, compression = split_suffixes(name)
        claimed = CLAIMED_BY_SUFFIX.get(suffix.lower())
        must_explain = (
            was_named or claimed is not None or (self._selection.packages and recognise(suffix, b"") == PACKAGE)
        )
        try:
            status = os.stat(file)
            if not stat.S_ISREG(status.st_mode):
                return Unreadable(path, claimed, "skipped", "it is not a regular file") if must_explain else None
            must_explain = must_explain or bool(status.st_mode & stat.S_IXUSR)
            format = recognise(suffix, head_of(file, compression), was_named)
        except OSError as error:
            if not must_explain:
                return None
            if os.path.islink(file) and not os.path.exists(file):
                return Unreadable(path, claimed, "skipped", "it is a link that leads nowhere")
            return Unreadable(path, claimed, "failed", f"cannot read the file: {error.strerror}")
        return None if format is None else Source(path, file, status.st_size, format, storable(suffix), compression)

    def _expand(self, found: Input, depth: int = 0, budget: "Budget | None" = None) -> Iterator[Input]:
        """The members of an archive or package, or anything else as it is. Within a package there is a `budget`."""
        if isinstance(found, Unreadable) or found.format not in (ARCHIVE, PACKAGE):
            yield found
        elif depth > _DEEPEST_ARCHIVE:
            yield Unreadable(found.path, "binary", "failed", f"archives are nested more than {_DEEPEST_ARCHIVE} deep")
        elif found.format == PACKAGE:
            yield from self._package_members(found, depth, budget)
        else:
            yield from self._archive_members(found, depth, budget)

    def _package_members(self, package: Source, depth: int, budget: "Budget | None") -> list[Input]:
        from codegendb.ingest.inputs.packages import Budget
        from codegendb.ingest.inputs.unpacking import unpack

        budget, times, found = budget or Budget(), Counter[str](), list[Input]()
        folder = package.path.replace("(", "/").replace(")", "")
        try:
            # A tarball's reader decompresses it as it goes.
            file = (
                package.file
                if package.suffix == ".tar" and package.offset is None
                else self._on_its_own(package, budget)
            )
            for name, copy in unpack(file, self._scratch, budget):
                path = _member_path(package.path, storable(name), times)
                if member := self._choose(path, f"{folder}/{storable(name)}", copy, False, True):
                    found += self._expand(member, depth + 1, budget)
        except ReadError as error:
            found.append(Unreadable(package.path, "binary", "partial" if found else "failed", error.message))
        return found

    def _archive_members(self, found: Source, depth: int, budget: "Budget | None") -> Iterator[Input]:
        try:
            file = self._on_its_own(found, budget)
            if budget is not None and head_of(file).startswith(THIN_AR):
                yield Unreadable(found.path, "binary", "skipped", "a thin archive, whose members are not in it")
                return
            listed = members(file)
        except ReadError as error:
            listed = error.members if isinstance(error, DamagedArchive) else []
            yield Unreadable(found.path, "binary", "partial" if listed else "failed", error.message)
        times: Counter[str] = Counter()
        for member in listed:
            name = storable(member.name)
            path = _member_path(found.path, name, times)
            try:
                if not member.file.is_file():
                    raise FileNotFoundError(0, "it is not there")
                head = head_of(member.file, offset=member.offset)[: member.size]
            except OSError as error:
                yield Unreadable(path, "binary", "failed", f"cannot read the thin archive's member: {error.strerror}")
                continue
            # Import libraries hold many members with a code suffix and no code, so only `.o` has to explain itself.
            format = recognise(".o" if name.endswith(".o") else "", head)
            if format is not None and format != PACKAGE and not self._selection.excludes(path):
                source = Source(path, member.file, member.size, format, os.path.splitext(name)[1], "", member.offset)
                yield from self._expand(source, depth + 1, budget)

    def _on_its_own(self, archive: Source, budget: "Budget | None") -> Path:
        if not archive.compression and archive.offset is None:
            return archive.file
        file = self._temporary_file()
        if problem := write_chunks(file, unpacked(archive)):
            raise problem
        if budget is not None:
            budget.spend(file.stat().st_size)
        return file

    def _temporary_file(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self._scratch)) / "input"


def _member_path(archive: str, name: str, times: Counter[str]) -> str:
    """`times` counts the names so far, since one may repeat."""
    times[name] += 1
    return f"{archive}({name}{f'#{times[name]}' if times[name] > 1 else ''})"


def _linked_image(found: Input) -> tuple[int, int] | None:
    """Hard links to a library or program are one file, as in Cargo's output. Those of objects are ccache's."""
    if isinstance(found, Unreadable) or found.format not in ("binary", ARCHIVE) or found.suffix in OBJECT_SUFFIXES:
        return None
    try:
        status = os.stat(found.location)
    except OSError:
        return None
    return status.st_dev, status.st_ino
