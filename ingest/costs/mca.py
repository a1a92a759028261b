"""Asks llvm-mca for the cycles of many loops at once, so that one which it cannot model costs only its own."""

import json
import re
import subprocess
from bisect import bisect_right
from typing import Final

from codegendb.ingest.readers import tools
from codegendb.model.errors import CodegendbError

_ITERATIONS: Final = 100  # the tool's default
# <stdin>:12:7: error: invalid operand for instruction
_ERROR: Final = re.compile(r"(?m)^<stdin>:(\d+):\d+: error")
# The 1 of `jne 1b`
_NUMERIC_LABEL: Final = re.compile(r"(?<![\w.$#])(\d{1,4})[bf]\b")

Loop = tuple[str, ...]  # its instructions


def find_tool() -> str:
    tool = tools.newest("llvm-mca")
    if tool is None:
        raise CodegendbError("estimate needs llvm-mca: install LLVM 13 or later (the package llvm)")
    return tool


class Model:
    """One processor, in one dialect."""

    def __init__(self, tool: str, cpu: str, triple: str, directive: str, timeout: float) -> None:
        self._command = [tool, f"-mtriple={triple}", f"-mcpu={cpu}", "--json", "--all-views=false", "--summary-view"]
        self._directive = directive
        self._timeout = timeout

    def name(self) -> str | None:
        """The processor's, which tells what `native` is. None if the tool has no model of it for this ISA."""
        done = self._run(["nop"])
        if done.returncode or "not a recognized processor" in done.stderr:
            return None
        return str(json.loads(done.stdout)["TargetInfo"]["CPUName"])

    def cycles(self, loops: list[Loop]) -> dict[Loop, float]:
        """Of those that it can model."""
        if not loops:
            return {}
        labels = [
            f"{number}:" for number in sorted({n for loop in loops for n in _NUMERIC_LABEL.findall(" ".join(loop))})
        ]
        lines, starts = [" ".join(labels)], []
        for number, loop in enumerate(loops):
            starts.append(len(lines) + 2)  # from 1, after the directive
            lines += [f"# LLVM-MCA-BEGIN {number}", *loop, "# LLVM-MCA-END"]
        done = self._run([*lines, *labels])
        # Some releases drop a line that they cannot parse, and go on.
        faulty = {bisect_right(starts, int(line)) - 1 for line in _ERROR.findall(done.stderr)} - {-1}
        if faulty:
            return self.cycles([loop for number, loop in enumerate(loops) if number not in faulty])
        if done.returncode:
            half = len(loops) // 2
            return self.cycles(loops[:half]) | self.cycles(loops[half:]) if half else {}
        regions = [(loops[int(each["Name"])], each["SummaryView"]) for each in json.loads(done.stdout)["CodeRegions"]]
        return {
            loop: summary["TotalCycles"] / _ITERATIONS
            for loop, summary in regions
            if summary["Instructions"] >= len(loop) * _ITERATIONS
        }

    def _run(self, lines: list[str]) -> subprocess.CompletedProcess[str]:
        text = "\n".join([self._directive, *lines, ""])
        try:
            return subprocess.run(
                self._command, input=text, capture_output=True, errors="replace", timeout=self._timeout, check=False
            )
        except subprocess.TimeoutExpired:
            raise CodegendbError(f"llvm-mca took over {self._timeout:g} s; see --timeout") from None
