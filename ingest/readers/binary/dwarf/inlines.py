"""Asks llvm-symbolizer which inlined calls each instruction is in. Its failure costs only those, with a warning."""

import json
import os
import subprocess
from contextlib import suppress
from typing import Final, NamedTuple

from codegendb.ingest.readers import tools
from codegendb.ingest.readers.binary.dwarf.lines import LineTables
from codegendb.ingest.readers.binary.elf import scratch
from codegendb.ingest.readers.binary.image import DAMAGE, Image
from codegendb.ingest.readers.job import Job, ReadError
from codegendb.ingest.readers.other_files import OWN_NAME
from codegendb.ingest.readers.source_paths import source_path
from codegendb.ingest.rows.output import Output
from codegendb.model.records import Function

# The questions of one round fit a pipe, so that writing them never waits on answers not yet read.
_ROUND: Final = 200
_SECTIONS: Final = ("info", "abbrev", "line", "line_str", "str", "str_offsets", "addr", "ranges", "rnglists")
_LONGEST_MESSAGE: Final = 300


class _Frame(NamedTuple):
    function: str | None
    file: str | None
    line: int | None
    column: int | None
    start: str | None  # of the function, in hexadecimal


class Symbolizer:
    def __init__(self, job: Job, image: Image, lines: LineTables, out: Output) -> None:
        self._lines = lines
        self._out = out
        self._folder = job.scratch.resolve()
        self._process: subprocess.Popen[bytes] | None = None
        self._said: set[str] = set()
        try:
            self._start(job, image)
        except (OSError, ReadError, *DAMAGE) as error:
            self._warn(f"inlined calls were not read: {error}")
            out.is_repeatable = out.is_repeatable and not isinstance(error, OSError)

    def _start(self, job: Job, image: Image) -> None:
        tool = tools.newest("llvm-symbolizer")
        if tool is None:
            raise ReadError("--inlines needs llvm-symbolizer: install LLVM (the package llvm)")
        file = self._folder / "debug.elf"
        scratch.write_debug(file, image, [name for name in _SECTIONS if name in image.debug])
        options = ["--output-style=JSON", "--inlines", "--no-demangle"]
        split = [unit for unit in self._lines.compilation_units().values() if unit.dwo_name]
        for unit in split:  # the tool reads these where the compiler wrote them
            job.others.find(source_path(unit.dwo_name or "", unit.comp_dir, None))
        if split and (package := job.others.find(f"{OWN_NAME}.dwp")):
            options.append(f"--dwp={package.resolve()}")
        with (self._folder / "symbolizer.log").open("wb") as log:
            self._process = subprocess.Popen(
                [tool, f"--obj={file}", "--relativenames", *options],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                cwd=job.others.origin.parent,  # from which it finds a .dwo whose folder is relative
                env={**os.environ, "DEBUGINFOD_URLS": "", "LLVM_SYMBOLIZER_OPTS": ""},
            )

    def close(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            with suppress(BrokenPipeError), process:
                process.kill()
            with (self._folder / "symbolizer.log").open(errors="replace") as log:
                if said := log.readline(_LONGEST_MESSAGE).strip().replace(str(self._folder), ""):
                    self._warn(f"inlined calls may be missing: llvm-symbolizer said: {said}")

    def add_sites(self, function: Function, addresses: list[int]) -> None:
        """Fills `inline_sites`, and the last field of `sources`."""
        answers = self._ask(function, addresses)
        if not answers:
            return
        unit = self._lines.compilation_unit(addresses[0])
        if unit is not None and unit.dwo_name and not any(frames[-1].function for frames in answers):
            self._warn(f"inlined calls were not read: {unit.dwo_name} is missing, unreadable or of another build")
        numbers: dict[tuple[str | None, str | None, int | None, int | None, int | None], int] = {}
        for idx, frames in enumerate(answers):
            if self._lines.has_discarded and frames[-1].start == "0x0" and frames[-1].function != function.name:
                self._warn(f"inlined calls were not read in {function.name}: discarded code claims its addresses")
                continue
            site: int | None = None
            # The innermost frame comes first, and each frame's position is the call of the one before it.
            for depth in range(len(frames) - 1, 0, -1):
                name, call = frames[depth - 1].function, frames[depth]
                key = name, call.file, call.line, call.column, site
                if key not in numbers:
                    numbers[key] = len(function.inline_sites)
                    file = call.file and source_path(call.file, None, None if unit is None else unit.comp_dir)
                    function.inline_sites.append((name, file, call.line, site))
                site = numbers[key]
            if site is not None:
                source = function.sources[idx] or (None, None, None, None)
                function.sources[idx] = source[0], source[1], source[2], site

    def _ask(self, function: Function, addresses: list[int]) -> list[list[_Frame]]:
        if self._process is None:
            return []
        questions, replies = self._process.stdin, self._process.stdout
        assert questions is not None and replies is not None
        answers = []
        try:
            for start in range(0, len(addresses), _ROUND):
                asked = addresses[start : start + _ROUND]
                questions.write("".join([f"{address:#x}\n" for address in asked]).encode())
                questions.flush()
                answers += [_frames(replies.readline(), address) for address in asked]
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            self._warn(f"inlined calls were not read from {function.name} on: llvm-symbolizer stopped answering")
            self._out.is_repeatable = False
            self.close()
            return []
        return answers

    def _warn(self, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            self._out.warning(None, message)


def _frames(reply: bytes, address: int) -> list[_Frame]:
    """{"Address":"0x1139","Symbol":[{"Column":3,"FileName":"a.c","FunctionName":"f","Line":2,"StartAddress":""}]}"""
    answer = json.loads(reply.decode(errors="replace"))
    if int(answer["Address"], 16) != address or not answer["Symbol"]:
        raise ValueError("an answer to another question")
    return [
        _Frame(
            str(each["FunctionName"]) or None,
            str(each["FileName"]) or None,
            int(each["Line"]) or None,
            int(each["Column"]),
            each.get("StartAddress"),
        )
        for each in answer["Symbol"]
    ]
