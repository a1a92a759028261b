"""Rewriting a GCC or clang command so that it emits assembly or IR, and writes nothing into the build."""

import os
import re
import shlex
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Final, NamedTuple


class Emit(NamedTuple):
    flags: tuple[str, ...]
    suffix: str
    format: str


class Unsupported(Exception):
    """This compiler cannot give what is asked."""


EMITS: Final = {"asm": Emit(("-S",), ".s", "assembly"), "ir": Emit(("-S", "-emit-llvm"), ".ll", "llvm-ir")}

_LAUNCHERS: Final = {"ccache", "sccache", "distcc", "icecc", "buildcache"}
_GCC: Final = re.compile(r"(?:.*-)?(?:gcc|g\+\+|gfortran)(?:-[\d.]+|-posix|-win32)?")
_OTHER_DRIVERS: Final = re.compile(r"(?:cl|clang-cl|nvcc|nasm|yasm|rustc|swiftc|valac)(?:-[\d.]+)?")
_DEEPEST_RESPONSE_FILE: Final = 16

# Options that choose the output, or write a file beside it: first those followed by a value, then whole words.
_DROPPED_WITH_VALUE: Final = {
    *("-o", "--output", "-MF", "-MT", "-MQ", "-MJ", "-aux-info", "-dumpdir", "-dumpbase", "-dumpbase-ext"),
    *("--serialize-diagnostics", "-serialize-diagnostics", "-serialize-diagnostic-file", "-index-store-path"),
    *("-dependency-file", "-dependency-dot", "-split-dwarf-file", "-split-dwarf-output", "-opt-record-file"),
    *("-gen-cdb-fragment-path", "-module-dependency-dir", "-stack-usage-file", "-header-include-file"),
}
_DROPPED: Final = re.compile(
    r"""-[cS] | -emit-llvm | -o(?!bj|pt|penmp).+ | --output=.* | -M{1,2}D? | -M[PGV] | -M[FTQJ].+ | -Wp,-M.*
    | --write-(user-)?dependencies | --?save-(temps|stats)(=.*)? | -gsplit-dwarf(=.*)? | -Wa,-a[a-z]*(=.*)?
    | -ftime-trace.* | -fsave-optimization-record.* | -foptimization-record-.* | -fproc-stat-report.*
    | -fdump-.* | -fopt-info.* | -fstack-usage | -fcallgraph-info.* | -ftest-coverage | -fprofile-note=.*
    | -fdeps-.* | -fmodule-output.* | -fthin-link-bitcode=.* | -fcrash-diagnostics.* | -aux-info=.*
    | -fdiagnostics-(format|add-output|set-output|color)(=.*)? | -fcolor-diagnostics""",
    re.VERBOSE,
)
# Options whose value is the next word, and may look like anything.
_KEPT_WITH_VALUE: Final = {"-mllvm", "-Xlinker", "-Xassembler", "-include", "-I", "-D", "-U", "-isystem", "-x"}
_PASSED_ON: Final = ("-Xclang", "-Xpreprocessor")
# With these, -S gives the compiler's own intermediate form instead of machine code.
_LINK_TIME: Final = re.compile(r"-flto.*|-ffat-lto-objects|-fwhole-program-vtables|-fvirtual-function-elimination")


def rewritten(arguments: list[str], directory: Path, emit: str, output: Path) -> list[str]:
    words = list(_expanded(arguments, directory, 0))
    while words and Path(words[0]).stem in _LAUNCHERS:
        del words[0]
    if not words:
        raise ValueError("the command is empty")
    compiler = words[0]
    real = os.path.realpath(shutil.which(directory / compiler if "/" in compiler else compiler) or compiler)
    names = {Path(each).name.removesuffix(".exe") for each in (compiler, real)}
    if any(map(_OTHER_DRIVERS.fullmatch, names)):
        raise Unsupported(f"{compiler} does not take GCC's options; index its objects instead")
    if emit == "ir" and any(map(_GCC.fullmatch, names)) and not any("clang" in name for name in names):
        raise Unsupported(f"{compiler} is GCC, which has no LLVM IR; configure the build with clang")
    kept = [word for word in _without_outputs(words[1:]) if emit == "ir" or not _LINK_TIME.fullmatch(word)]
    if "-fmodules" in kept:
        kept.append(f"-fmodules-cache-path={output.parent}")
    # Under -Werror, an option that no longer has a use would fail the unit.
    return [compiler, *kept, "-w", *EMITS[emit].flags, "-o", str(output)]


def _expanded(arguments: list[str], directory: Path, depth: int) -> Iterator[str]:
    for word in arguments:
        if not (word.startswith("@") and (file := directory / word[1:]).is_file()):
            yield word
        elif depth == _DEEPEST_RESPONSE_FILE:
            raise ValueError(f"the response file {word[1:]} includes itself")
        else:
            yield from _expanded(shlex.split(os.fsdecode(file.read_bytes())), directory, depth + 1)


def _without_outputs(words: list[str]) -> Iterator[str]:
    rest = iter(words)
    for word in rest:
        if word in _PASSED_ON:
            inner = next(rest, "")
            if inner in _DROPPED_WITH_VALUE or inner in ("-MD", "-MMD"):
                next(rest, ""), next(rest, "")
            elif not _DROPPED.fullmatch(inner):
                yield from (word, inner)
        elif word in _KEPT_WITH_VALUE:
            yield from (word, next(rest, ""))
        elif word in _DROPPED_WITH_VALUE:
            next(rest, "")
        elif word in ("--coverage", "-coverage"):
            yield "-fprofile-arcs"  # the same code, without the notes file
        elif not _DROPPED.fullmatch(word):
            yield word
