"""Compiles the hot modules with mypyc when building a wheel. Everything else is in pyproject.toml.

An editable install, CODEGENDB_PURE=1, or a machine with no C compiler gets the same modules as plain Python.
"""

import os
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

LINKED = ("ingest", "model", "queries", "migrations")
# Chosen by profile, since every line costs time at install. A class and its base must both be here, or neither.
HOT = {
    "ingest/rows": "batch blanks columns directive_runs dominators layouts loops nodes uses",
    "ingest/readers": "frames uses",
    "ingest/readers/assembly": "assignments builder conditions data directives exceptions expander functions "
    "instructions labels lexer memory outlines parser raw_bytes referents sample source spool symbols unit unwind uses",
    "ingest/readers/binary": "boundaries canaries code_map data_names disassembler exceptions extents function_uses "
    "functions locator memory pointers program ranges sizes/atoms sizes/graph sizes/partition sizes/reachability "
    "starts uses",
    "ingest/readers/binary/recognition": "entries memo questions recorder results stable_addresses",
    "ingest/readers/llvm": "bodies calls entities functions headers instructions lexer locations metadata node_forms "
    "referents sources splitter statement templates types values variables",
    "ingest/readers/listing": "program",
    "ingest/analysis": "call_tables callees flow offsets origins table_tracing",
    "ingest/analysis/frames": "exits joining paths probes proving records states steps walk",
    "ingest/analysis/addresses": "finish places premises switches uses",
    "ingest/analysis/constants": "describer memory",
    "ingest/isa": "references shapes common/aliases common/expression common/instruction "
    "powerpc/decode aarch64/addresses arm/addresses avr/addresses other/addresses "
    "powerpc/addresses riscv/addresses s390/addresses wasm/addresses xtensa/addresses",
    "ingest/isa/addresses": "disassembly fields holes jump_tables program symbolizer walk",
    "ingest/isa/x86": "addresses aliases att decode guard operands plans",
    "ingest/formats": "cursor dwarf/encodings dwarf/entries dwarf/forms dwarf/lines dwarf/lsda dwarf/variables "
    "elf/relocations elf/symbols image place relocations wasm/code",
    "ingest/common": "numbers source_paths",
    "model": "body_facts cache expressions ir_tokens json_text junctions links records referent_json referents "
    "schema/packing specifiers spellings symbol_names vectors",
    "model/effects": "aarch64 arm avr interpreter powerpc records riscv s390 semantics solver values x86 xtensa",
    "model/flow": "code liveness reaching usage",
    "queries/likeness": "features index",
    "queries/search": "machine operands statements",
    "queries/text": "escaping formats",
    "model/store": "bodies",
    "model/stack": "depths graph storing",
    "model/canonical": "fingerprint ir machine",
}


class ParallelBuild(build_ext):
    """setuptools compiles the sources of one extension in turn, and mypyc makes one extension of many."""

    def build_extensions(self) -> None:
        compile_in_turn = self.compiler.compile

        def compile_at_once(sources: list[str], **options: Any) -> list[str]:
            with ThreadPoolExecutor(os.cpu_count()) as threads:
                objects = threads.map(lambda source: compile_in_turn([source], **options), sources)
                return [file for files in objects for file in files]

        self.compiler.compile = compile_at_once
        super().build_extensions()


def can_compile() -> bool:
    compiler = os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc"
    probe = [*compiler.split(), "-fsyntax-only", "-I", sysconfig.get_path("include"), "-x", "c", "-"]
    try:
        return subprocess.run(probe, input=b"#include <Python.h>\n", capture_output=True).returncode == 0
    except OSError:
        return False


def extensions() -> list[Extension]:
    if "bdist_wheel" not in sys.argv or os.environ.get("CODEGENDB_PURE") or not can_compile():
        return []
    from mypyc.build import mypycify

    files = [f"codegendb/{folder}/{name}.py" for folder, names in HOT.items() for name in names.split()]
    # The package's dependencies are not installed while it is built.
    checks = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports", "--no-site-packages"]
    made = mypycify([*checks, *files], opt_level="2", debug_level="0", multi_file=True, group_name="codegendb.compiled")
    for extension in made:
        extension.include_dirs.append("build/codegendb")  # where mypyc puts the headers, and does not look
        extension.extra_compile_args = [flag for flag in extension.extra_compile_args if flag != "-Werror"]
        if sys.platform == "linux":  # calls between the modules and into Python then skip a stub
            extension.extra_compile_args += ["-fno-plt", "-fno-semantic-interposition"]
    return made


for name in LINKED:
    if not Path("codegendb", name).is_dir():
        sys.exit(
            f"codegendb/{name} should be a symbolic link to ../{name}, and this checkout has no links: "
            "clone with `git clone -c core.symlinks=true`, or install from a wheel or sdist"
        )

setup(ext_modules=extensions(), cmdclass={"build_ext": ParallelBuild})
