"""The symbol table of a COFF object, which some PE files keep too."""

from typing import Final

from codegendb.ingest.formats.coff import spec
from codegendb.ingest.formats.image import CODE, DATA, FUNCTION, LABEL, Image, Name, Section, SymbolRef, text_at
from codegendb.model.json_text import compact_json
from codegendb.model.symbol_names import is_made_up
from codegendb.model.targets import CONTROL_FLOW_GUARD

_LISTED: Final = (spec.IMAGE_SYM_CLASS_EXTERNAL, spec.IMAGE_SYM_CLASS_STATIC, spec.IMAGE_SYM_CLASS_LABEL)


def read_symbols(
    image: Image, entry: type, table: bytes, strings: bytes, sections: list[Section]
) -> dict[int, SymbolRef]:
    """Lists them in the image, and returns them by number. Auxiliary records take numbers too."""
    layout, order = image.structs.layout(entry), image.byte_order
    symbols: dict[int, SymbolRef] = {}
    weak: list[tuple[int, str, int]] = []
    defined: dict[int, Name] = {}
    number = 0
    while (at := number * layout.size) < len(table):
        field, value, section_number, type_bits, storage_class, aux_symbols = layout.unpack_from(table, at)
        name = text_at(field, 0) if any(field[:4]) else text_at(strings, int.from_bytes(field[4:], order))
        is_external, is_function = (
            storage_class == spec.IMAGE_SYM_CLASS_EXTERNAL,
            type_bits >> 4 & spec.IMAGE_SYM_DTYPE_FUNCTION,
        )
        linkage = "global" if is_external else "local"
        if storage_class == spec.IMAGE_SYM_CLASS_WEAK_EXTERNAL and aux_symbols:
            tag_index = int.from_bytes(table[at + layout.size : at + layout.size + 4], order)
            weak.append((number, name, tag_index))
        elif 0 < section_number <= len(sections):
            section = sections[section_number - 1]
            is_section = name.startswith(".") and not name.startswith((".L", ".refptr", ".weak"))
            kind = DATA if section.holds != CODE else FUNCTION if is_function or is_external else LABEL
            address = section.address + value
            symbols[number] = None if is_section or is_made_up(name) else name, address
            defined[number] = Name(name, kind, linkage, section, address)
            if storage_class in _LISTED and not is_section and not name.startswith(".weak."):
                image.names.append(defined[number])
        else:
            symbols[number] = name, None
            if name == spec.FEATURES_SYMBOL and value & spec.FEATURE_GUARD_CF:
                image.facts = image.facts._replace(properties=compact_json([CONTROL_FLOW_GUARD.name]))
            if section_number == spec.IMAGE_SYM_UNDEFINED and is_external:
                kind = DATA if value else FUNCTION if is_function else LABEL  # a common symbol's value is its size
                image.names.append(Name(name, kind, linkage, None, 0, value or None, value > 0))
            elif is_function and 0 < section_number <= spec.IMAGE_SYM_SECTION_MAX:
                image.problems.append(f"the file is damaged: {name} is in a section that it does not have")
        number += 1 + aux_symbols
    for number, name, tag_index in weak:
        default = defined.get(tag_index)
        symbols[number] = name, None if default is None else default.address
        undefined = Name(name, LABEL, "weak", None, is_defined=False)
        image.names.append(undefined if default is None else default._replace(name=name, linkage="weak"))
    return symbols
