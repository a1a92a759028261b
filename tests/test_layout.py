"""Imports run in one direction, and the hot path stays light."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter

import pytest

from support import REPOSITORY

MAY_IMPORT = {
    "model": {"model"},
    "migrations": set(),
    "ingest": {"ingest", "model"},
    "queries": {"queries", "model"},
}


def imported(file):
    for node in ast.walk(ast.parse(file.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{file} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_imports_run_one_way(folder):
    files = list((REPOSITORY / folder).rglob("*.py"))
    ours = {
        (file.name, name.split(".")[1]) for file in files for name in imported(file) if name.startswith("codegendb.")
    }
    assert files and not [(file, package) for file, package in ours if package not in MAY_IMPORT[folder]]


def run_time_imports(node):
    """Those inside functions too, which hide a cycle and do not end it."""
    if isinstance(node, ast.Import):
        yield from ((alias.name, "") for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield from ((node.module, alias.name) for alias in node.names)
    is_for_types = isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING")
    for child in node.orelse if is_for_types else ast.iter_child_nodes(node):
        yield from run_time_imports(child)


def test_no_modules_import_each_other():
    files = {}
    for folder in ("codegendb", *MAY_IMPORT):
        for file in (REPOSITORY / folder).rglob("*.py"):
            path = ".".join(file.relative_to(REPOSITORY).with_suffix("").parts)
            files[f"codegendb.{path.removeprefix('codegendb.')}".removesuffix(".__init__")] = file
    needs = {
        name: {
            f"{module}.{member}" if f"{module}.{member}" in files else module
            for module, member in run_time_imports(ast.parse(file.read_text()))
        }
        for name, file in files.items()
    }
    assert "codegendb.model.store.writing" in needs["codegendb.model.store.connection"]
    TopologicalSorter(needs).prepare()  # raises CycleError, which names the modules


def test_workers_and_reading_commands_load_no_sqlalchemy():
    script = """
import importlib, sys
from codegendb.ingest.inputs import formats
from codegendb.ingest.run import worker
from codegendb.ingest import isa
for name in [*formats.READERS.values(), *(f"codegendb.cli.{name}" for name in ("sql", "query", "show", "diff"))]:
    importlib.import_module(name)
for name in isa.NAMES:
    isa.load(name)
print("sqlalchemy" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-P", "-c", script], capture_output=True, text=True).stdout == "False\n"
