"""Chooses the disassembler."""

import os
import shutil
import subprocess
from functools import cache
from pathlib import Path

from codegendb.ingest import isa as isas
from codegendb.ingest.common import tools
from codegendb.ingest.readers.job import ReadOptions


def identity(options: ReadOptions) -> str:
    """Changes when a tool that reads binaries does."""
    return _identity(options.objdump, options.inlines, os.environ.get("PATH", ""))


@cache
def _identity(chosen: str | None, inlines: bool, _search_path: str) -> str:
    paths = {find(chosen, isa) for isa in isas.NAMES} | {tools.newest("llvm-symbolizer") if inlines else None}
    stats = [(os.path.realpath(path), os.stat(path)) for path in sorted(filter(None, paths))]
    return " ".join([f"{path}:{stat.st_size}:{stat.st_mtime_ns}" for path, stat in stats])


def find(chosen: str | None, isa: str) -> str | None:
    if chosen is not None:
        return shutil.which(chosen)
    if llvm := tools.newest("llvm-objdump"):
        return llvm
    names = [f"{prefix}objdump" for prefix in (*isas.load(isa).binary.gnu_prefixes, "", "g")]
    return next(filter(None, map(shutil.which, names)), None)


@cache
def is_llvm(tool: str) -> bool:
    if Path(os.path.realpath(tool)).name.startswith("llvm-objdump"):
        return True
    return b"LLVM" in subprocess.run([tool, "--version"], stdin=subprocess.DEVNULL, capture_output=True).stdout


def advice(isa: str) -> str:
    triples = [prefix.removesuffix("-").replace("_", "-") for prefix in isas.load(isa).binary.gnu_prefixes]
    package = "-".join(["binutils", *triples[:1]])
    return f"install LLVM (the package llvm) or GNU binutils for {isa} ({package}), or name an objdump with --objdump"
