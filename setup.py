"""Compiles the hot modules with mypyc when building a wheel. Everything else is in pyproject.toml.

An editable install, CODEGENDB_PURE=1, or a machine with no C compiler gets the same modules as plain Python.
"""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

from setuptools import Extension, setup

LINKED = ("ingest", "model", "queries", "migrations")
HOT = (
    *("ingest/llvm/*", "ingest/assembly/*", "ingest/machine/*", "ingest/listing/*", "ingest/binary/*"),
    *("ingest/isa/*", "ingest/isa/x86/*", "ingest/batch", "ingest/nodes", "ingest/loops"),
    *("model/records", "model/fingerprint", "model/canonical_*", "model/packing"),
)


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

    files = [
        str(file) for each in HOT for file in sorted(Path("codegendb").glob(f"{each}.py")) if file.stem != "__init__"
    ]
    # The package's dependencies are not installed while it is built.
    checks = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports", "--no-site-packages"]
    return mypycify([*checks, *files], opt_level="1", debug_level="0", group_name="codegendb.compiled")


for name in LINKED:
    if not Path("codegendb", name).is_dir():
        sys.exit(
            f"codegendb/{name} should be a symbolic link to ../{name}, and this checkout has no links: "
            "clone with `git clone -c core.symlinks=true`, or install from a wheel or sdist"
        )

setup(ext_modules=extensions())
