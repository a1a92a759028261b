"""The rules of the layout that the contracts of `lint-imports`, in pyproject.toml, cannot hold."""

import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter

from codegendb.model.schema.tables import Base
from codegendb.model.targets import TARGETS
from support import REPOSITORY


def run_time_imports(node):
    """Those inside functions too, which hide a cycle and do not end it."""
    if isinstance(node, ast.Import):
        yield from ((alias.name, "") for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield from ((node.module, alias.name) for alias in node.names)
    is_for_types = isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING")
    for child in node.orelse if is_for_types else ast.iter_child_nodes(node):
        yield from run_time_imports(child)


def test_migrations_import_nothing_of_ours():
    """A released migration must not change when other code does. Its folder is no package, so the linter skips it."""
    modules = {
        module for file in source_files("migrations") for module, _ in run_time_imports(ast.parse(file.read_text()))
    }
    assert "alembic" in modules and [each for each in modules if each.startswith("codegendb")] == []


def test_no_modules_import_each_other():
    files = {}
    for folder in ("codegendb", "ingest", "migrations", "model", "queries"):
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
from codegendb.ingest.readers import READERS
from codegendb.ingest.run import worker
from codegendb.ingest import isa
for name in [*READERS.values(), *(f"codegendb.cli.{name}" for name in ("sql", "query", "show", "diff"))]:
    importlib.import_module(name)
for name in (*isa.OF_ASSEMBLY, "wasm"):
    isa.load(name)
print("sqlalchemy" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-P", "-c", script], capture_output=True, text=True).stdout == "False\n"


def words_in_code(file):
    """Names and the words of strings, with their lines. Comments and docstrings may give examples."""
    tree = ast.parse(file.read_text())
    docstrings = {id(node.value) for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    for node in ast.walk(tree):
        fields = ("value", "id", "attr", "name", "arg", "module") if id(node) not in docstrings else ()
        for text in (getattr(node, field, None) for field in fields):
            if isinstance(text, str):
                yield from ((node.lineno, word) for word in re.findall(r"\w+", text))


def source_files(*folders):
    return [file for folder in folders for file in sorted((REPOSITORY / folder).rglob("*.py"))]


def is_of_one_isa(file):
    return file.parent.name in (*TARGETS, "other", "targets") or (
        file.parent.name == "effects" and file.stem in TARGETS
    )


def test_only_an_isas_own_files_name_it_or_its_stack_registers():
    # One letter is a name for much else, and WebAssembly is also a container, which shared code must name.
    registers = {name for target in TARGETS.values() for name in target.stack_registers if len(name) > 1}
    names = "|".join(TARGETS.keys() - {"wasm"})
    is_name = re.compile(rf"(?:^|_)(?:{names}|arm64e?c?|thumb|amd64|i386|rv32|rv64)(?:_|$)", re.I).search
    found = {
        (str(file.relative_to(REPOSITORY)), word)
        for file in source_files("codegendb", "ingest", "model", "queries")
        if not is_of_one_isa(file)
        for _, word in words_in_code(file)
        if is_name(word) or word in registers
    }
    llvm_types = {"x86_fp80", "x86_mmx", "x86_amx"}
    released_view = "model/schema/target_views.py"  # x86_levels
    assert {each for each in found if each[1] not in llvm_types and each[0] != released_view} == {
        ("ingest/readers/llvm/splitter.py", "x86"),  # the prefix of those types
        ("ingest/formats/magic.py", "PowerPC"),  # whose Mach-O and PE files are not read
    }


def test_no_shared_file_names_a_machine_opcode(examples):
    used = examples.column(
        "SELECT DISTINCT opcode FROM functions JOIN opcode_counts USING (function_id) WHERE isa != 'llvm'"
    )
    listed = [each.rewritten_opcodes + each.compatible_opcodes + each.commutative for each in TARGETS.values()]
    # `nop` is the name of padding on every ISA. These are IR's opcodes or flags too.
    of_ir = ["add", "sub", "mul", "sdiv", "fadd", "fmul", "and", "or", "xor", "shl", "call", "tail", "ret"]
    other_words = ["b", "str", "lsl"]  # as in the label `1b`, Python's type, and the modifier of a shifted operand
    opcodes = set(used).union(*listed) - {"nop", *of_ir, *other_words}
    shared = [file for file in source_files("codegendb", "ingest", "model", "queries") if not is_of_one_isa(file)]
    found = {
        (file.name, node.value)
        for file in shared
        for node in ast.walk(ast.parse(file.read_text()))
        if isinstance(node, ast.Constant) and node.value in opcodes
    }
    for file in (REPOSITORY / "queries/sql").glob("*.sql"):
        found |= {(file.name, word) for word in re.findall(r"'(\w+)'", file.read_text()) if word in opcodes}
    assert found == set()


def test_an_isas_files_are_named_for_their_jobs():
    for name in TARGETS:
        files = {file.stem for file in (REPOSITORY / "ingest/isa" / name).glob("*.py")}
        assert {"addresses", "decode", "isa", "table"} <= files, name


def test_a_class_is_compiled_with_its_base():
    """A compiled class cannot be the base of an interpreted one, and only a compiled install would show that."""
    setup = ast.parse((REPOSITORY / "setup.py").read_text())
    [hot] = [each.value for each in setup.body if isinstance(each, ast.Assign) and each.targets[0].id == "HOT"]
    folders = ast.literal_eval(hot).items()
    compiled = {f"codegendb.{folder}.{name}".replace("/", ".") for folder, names in folders for name in names.split()}
    mixed = []
    for file in source_files("ingest", "model", "queries"):
        module, tree = (
            ".".join(["codegendb", *file.relative_to(REPOSITORY).with_suffix("").parts]),
            ast.parse(file.read_text()),
        )
        homes = {member: home for home, member in run_time_imports(tree)}
        bases = [ast.unparse(base) for node in ast.walk(tree) if isinstance(node, ast.ClassDef) for base in node.bases]
        mixed += [(module, base) for base in bases if homes.get(base) in compiled and module not in compiled]
    assert "codegendb.model.records" in compiled and mixed == []


def test_three_modules_of_queries_read_the_private_tables():
    tables = "|".join(Base.metadata.tables)
    files = [*source_files("queries"), *(REPOSITORY / "queries/sql").glob("*.sql")]
    readers = [file.name for file in files if re.search(rf"(?:FROM|JOIN) (?:main\.)?(?:{tables})\b", file.read_text())]
    assert sorted(readers) == ["indexes.py", "loader.py", "places.py", "stored.py"]
