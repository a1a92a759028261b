"""Asks llvm-symbolizer which inlined calls each instruction is in."""

import json
import os
import shutil
import subprocess
from typing import Any, Final

from codegendb.ingest.readers import tools
from codegendb.ingest.readers.binary.image import Image
from codegendb.ingest.readers.job import Job, ToolFailure
from codegendb.model.records import Function

# The questions of one round fit a pipe, so that writing them never waits on answers not yet read.
_ROUND: Final = 200


class Symbolizer:
    def __init__(self, job: Job, image: Image) -> None:
        tool = tools.newest("llvm-symbolizer")
        if tool is None:
            raise ToolFailure("--inlines needs llvm-symbolizer: install LLVM (the package llvm)")
        file = job.file.resolve()
        if image.patches:  # an object's sections all start at 0, which would leave addresses ambiguous
            file = job.scratch.resolve() / "placed.o"
            shutil.copyfile(job.file, file)
            with file.open("r+b") as stream:
                for position, field in image.patches:
                    stream.seek(position)
                    stream.write(field)
        self._process = subprocess.Popen(
            [tool, f"--obj={file}", "--output-style=JSON", "--inlines", "--no-demangle", "--relativenames"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "DEBUGINFOD_URLS": "", "LLVM_SYMBOLIZER_OPTS": ""},
        )

    def close(self) -> None:
        self._process.kill()
        self._process.communicate()

    def add_sites(self, function: Function, addresses: list[int]) -> None:
        """Fills `inline_sites`, and the last field of `sources`."""
        numbers: dict[tuple[str | None, str | None, int | None, int | None, int | None], int] = {}
        for start in range(0, len(addresses), _ROUND):
            for idx, frames in enumerate(self._ask(addresses[start : start + _ROUND]), start):
                site: int | None = None
                # The innermost frame comes first, and each frame's position is the call of the one before it.
                for depth in range(len(frames) - 1, 0, -1):
                    name, call = frames[depth - 1].get("FunctionName") or None, frames[depth]
                    file, line = call.get("FileName") or None, call.get("Line") or None
                    key = name, file, line, call.get("Column"), site
                    if key not in numbers:
                        numbers[key] = len(function.inline_sites)
                        function.inline_sites.append((name, file, line, site))
                    site = numbers[key]
                if site is not None:
                    source = function.sources[idx] or (None, None, None, None)
                    function.sources[idx] = source[0], source[1], source[2], site

    def _ask(self, addresses: list[int]) -> list[list[dict[str, Any]]]:
        questions, answers = self._process.stdin, self._process.stdout
        assert questions is not None and answers is not None
        try:
            questions.write("".join([f"{address:#x}\n" for address in addresses]).encode())
            questions.flush()
            return [json.loads(answers.readline().decode(errors="replace")).get("Symbol", []) for _ in addresses]
        except (OSError, ValueError):
            raise ToolFailure("llvm-symbolizer stopped answering") from None
