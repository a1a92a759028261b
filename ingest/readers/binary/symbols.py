"""The rows of `symbols` for all that a binary names but its functions."""

from collections.abc import Iterator

from codegendb.ingest.readers.binary.coff.loader import IMPORT_PREFIX
from codegendb.ingest.readers.binary.contents import Binary
from codegendb.ingest.readers.binary.image import CONSTANTS, DATA, LABEL, Name
from codegendb.model.records import Symbol
from codegendb.model.referents import digest_text
from codegendb.model.symbol_names import is_compilers_constant, is_label, is_made_up, stable


def symbols_of(program: Binary) -> Iterator[Symbol]:
    for name, original in program.code_map.others:
        section = None if name.section is None else name.section.name
        if original is None:
            yield Symbol(name.name, _kind(name), True, name.linkage, section, size=name.size)
        else:
            kind = "ifunc" if name.kind == "ifunc" else "alias"
            yield Symbol(
                name.name, kind, True, name.linkage, section, None, name.size, original, digest_text(stable(original))
            )
    for name in program.data_names:
        is_place = not name.name or is_label(name.name)
        if not is_place and not (program.image.is_linked and name.name.startswith(IMPORT_PREFIX)):
            yield _data(program, name)
    for name in dict.fromkeys(program.image.names):
        if name.section is None and name.name:
            is_common = name.is_defined and name.kind == DATA and name.size is not None
            value, fingerprint = (f".zero {name.size}", digest_text(f"{name.size} ")) if is_common else (None, None)
            size = name.size if name.is_defined else None
            yield Symbol(name.name, _kind(name), name.is_defined, name.linkage, None, None, size, value, fingerprint)


def _kind(name: Name) -> str:
    return "unknown" if name.kind == LABEL else name.kind


def _data(program: Binary, name: Name) -> Symbol:
    size, section = program.size_of(name), None if name.section is None else name.section.name
    # What follows a constant of no stated size counts for the code that names it.
    is_open = not size or (name.size is None and name.section is not None and name.section.holds == CONSTANTS)
    if is_open and name.kind == DATA and program.image.container != "elf":
        size = program.end_of_data(name.address) - name.address
    value, fingerprint = program.initialiser(name.address, size, name.size is None) if size else (None, None)
    is_anonymous = is_made_up(name.name) or is_compilers_constant(name.name)
    kind = DATA if size else _kind(name)
    return Symbol(name.name, kind, True, name.linkage, section, None, name.size, value, fingerprint, is_anonymous)
