"""The samples that `perf script` prints, and perf.data by way of that."""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterable
from itertools import chain, pairwise
from pathlib import Path
from typing import Final

from codegendb.ingest.profiles.events import event_name
from codegendb.ingest.profiles.hits import UNKNOWN_FILE, Hit, Recorded
from codegendb.ingest.profiles.mappings import Mappings
from codegendb.ingest.profiles.perf_lines import DELETED, Frame, Mapping, Sample, parse
from codegendb.model.errors import CodegendbError

_MAGIC: Final = (b"PERFILE2", b"2ELIFREP")
# What --header prints for each event, in the order of recording: # event : name = cycles:u, , id = { 38, 39 }, …
_EVENT_IN_HEADER: Final = re.compile(r"# event : name = (.+?), ")
_LARGEST_OFFSET: Final = (1 << 32) - 1  # at which a file has code
_SOURCE_LINE: Final = re.compile(r"  \S.*(?::\d+|\[[0-9a-f]+\])(?: \(inlined\))?\s*")  # of the field `srcline`
HEADER_IN_FOLDER: Final = "data"  # `perf record --threads` and `--kcore` write a folder


def is_data(start: bytes) -> bool:
    """The size of the header follows the magic. Text may begin with the same word, as a thread's name."""
    return start.startswith(_MAGIC) and b"\0" in start[:16]


def read_data(file: Path) -> Recorded:
    tool = shutil.which("perf")
    if tool is None:
        raise CodegendbError("perf.data needs perf: install it (the package linux-perf), or give `perf script`'s text")
    # With no symbols asked for, it opens none of the programs.
    common, env = ["--force", "--input", str(file.absolute())], {**os.environ, "DEBUGINFOD_URLS": "", "PERF_PAGER": ""}
    script = [tool, "script", *common, "--show-mmap-events", "--hide-call-graph", "--fields=pid,period,event,ip,dso"]
    with tempfile.TemporaryFile("w+", errors="replace") as said:
        with subprocess.Popen(
            script,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=said,
            env=env,
            text=True,
            errors="backslashreplace",
        ) as process:
            found = read_text(process.stdout or ())
        said.seek(0)
        if process.returncode:
            raise CodegendbError(f"perf cannot read it: {' '.join(said.read(300).split()) or 'it is damaged'}")

    def printed_by(command: str) -> list[str]:
        done = subprocess.run(
            [tool, command, *common], stdin=subprocess.DEVNULL, capture_output=True, env=env, check=False
        )
        return done.stdout.decode(errors="backslashreplace").splitlines()

    for line in printed_by("buildid-list"):
        build_id, _, path = line.partition(" ")
        if build_id:
            found.build_ids.setdefault(path.strip().removesuffix(DELETED), build_id)
    found.events = [event_name(line) for line in printed_by("evlist") if not line.startswith("#")]
    return found


def read_text(lines: Iterable[str]) -> Recorded:
    reader = _Reader()
    for number, (line, following) in enumerate(pairwise(chain(lines, [""])), 1):
        try:
            reader.take(line, following, number)
        except ValueError:
            raise CodegendbError(f"line {number} is damaged: {line.strip()[:80]!r}") from None
    reader.finish_sample()
    return reader.recorded


class _Reader:
    """A sample with a call chain lies at the address of the chain's first frame.

    Each inlined function there has a frame of its own, with no file, and then comes the function that holds them. That
    one is called inlined as well if its symbol is not its name in the source, as with `spin.constprop.0`.
    """

    def __init__(self) -> None:
        self.recorded = Recorded()
        self._mappings = Mappings()
        self._previous: Sample | None = None
        self._waiting: Sample | None = None  # for its call chain
        self._place: Frame | None = None  # the outermost frame so far at the waiting sample's address
        self._is_in_chain = False

    def take(self, line: str, following: str, number: int) -> None:
        if self._previous is None and (event := _EVENT_IN_HEADER.match(line)):
            self.recorded.events.append(event_name(event[1]))
            return
        match parse(line, self._previous):
            case Frame() as frame if self._is_in_chain:
                self._take_frame(frame)
            case Sample(frame=None) if line.startswith("#") and following.startswith("#"):
                pass  # a comment, such as `# CPU cache info:`; a thread of that name would have a call chain next
            case Sample() as sample:
                self.finish_sample()
                self._previous, self._is_in_chain = sample, sample.frame is None
                if sample.frame is None:
                    self._waiting = sample
                else:
                    self._add(sample, sample.frame, is_in_chain=False)
            case Mapping() as mapping:
                self.finish_sample()
                self._take_mapping(mapping)
            case None if not line.strip():
                self._is_in_chain = self._waiting is not None and self._place is None
            case None if line.startswith("#") and self._previous is None:
                pass  # what --header prints
            case None if self._previous is not None and _SOURCE_LINE.fullmatch(line):
                pass
            case None | Frame():
                # It may have been the sample's own frame, and then those that follow are only its callers'.
                self.finish_sample()
                self._is_in_chain = self._is_in_chain and line[0].isspace()
                self.recorded.unread_lines += 1
                self.recorded.first_unread = self.recorded.first_unread or f"line {number}: {line.strip()[:80]!r}"

    def finish_sample(self) -> None:
        if self._waiting is not None:
            self._add(self._waiting, self._place, is_in_chain=True)
        self._waiting = self._place = None

    def _take_frame(self, frame: Frame) -> None:
        if frame.path is not None:
            self.recorded.paths.add(frame.path)
        if self._waiting is not None:
            is_caller = self._place is not None and frame.address != self._place.address
            self._place = self._place if is_caller else frame
            if is_caller or frame.path is not None:
                self.finish_sample()

    def _take_mapping(self, mapping: Mapping) -> None:
        self._mappings.add(mapping)
        self.recorded.paths.add(mapping.path)
        if mapping.build_id is not None:
            self.recorded.build_ids[mapping.path] = mapping.build_id
        if mapping.inode is not None:
            self.recorded.inodes.setdefault(mapping.path, set()).add(mapping.inode)

    def _add(self, sample: Sample, frame: Frame | None, is_in_chain: bool) -> None:
        path, hit = (UNKNOWN_FILE, Hit()) if frame is None else self._hit(sample, frame, is_in_chain)
        self.recorded.add(path, hit, sample.event, 1 if sample.period is None else sample.period)

    def _hit(self, sample: Sample, frame: Frame, is_in_chain: bool) -> tuple[str, Hit]:
        hit = Hit(file_offset=frame.file_offset, symbol=frame.symbol, symbol_offset=frame.symbol_offset)
        if frame.file_offset is not None:
            return frame.path or UNKNOWN_FILE, hit
        if is_in_chain and frame.address <= _LARGEST_OFFSET:
            hit = hit._replace(possible_offset=frame.address)
        # An offset in one file could by chance be an address in another.
        may_look_up = frame.path is not None or hit.possible_offset is None
        if not may_look_up or (mapping := self._mappings.find(sample.process, frame.address, frame.path)) is None:
            return frame.path or UNKNOWN_FILE, hit._replace(runtime_address=frame.address)
        if frame.path is None:  # its name is then the source's, and not a symbol
            hit = Hit()
        return mapping.path, hit._replace(file_offset=frame.address - mapping.start + mapping.offset)
