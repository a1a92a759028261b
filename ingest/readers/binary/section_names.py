"""What a section's name tells of how its bytes come about."""

import re
from typing import Final

from codegendb.ingest.readers.binary.image import GOT, STUBS, Section

# Build ids, and tables that the assembler or linker works out from code and symbols: .eh_frame_hdr, .rela.dyn, .pdata.
_DERIVED: Final = re.compile(
    r"""\.(?:eh_frame(?:_hdr)?|sframe|\w+\.exidx.*|gnu\.hash|hash|dyn(?:sym|str|amic)|gnu\.version.*|c?rel[ar]?\..*
        |note\.gnu\.build-id|note\.go\.buildid|go\.buildinfo
        |(?:data\.rel\.ro\.)?(?:gopclntab|gosymtab|typelink|itablink)
        |[px]data.*|[ie]data.*|reloc|buildid|didat|llvm_addrsig|debug_gdb_scripts|rustc)
    | __\w+,__(?:eh_frame|unwind_info|compact_unwind|gopclntab|go_buildinfo|typelink|itablink)""",
    re.VERBOSE,
)
# These hold facts of their own, among distances into code: .gcc_except_table, __ex_table, __TEXT,__objc_methlist.
# A linked PE file keeps unwind and import tables in .rdata, and a file without section headers all in its segments.
_FOLLOWS_CODE: Final = re.compile(
    r"""\.gcc_except_table | \.\w+\.extab | __(?:bug|ex|jump)_table | __patchable_function_entries | __mcount_loc
    | \.(?:altinstr|orc_|smp_locks|static_call|ret(?:poline|urn)_sites|stapsdt|kcfi_traps) | xray_
    | __TEXT,__(?:gcc_except_tab|objc_methlist|swift|init_offsets|constg_swiftt)""",
    re.VERBOSE,
)
_MIXED_WHEN_LINKED: Final = re.compile(r"\.rdata$|LOAD\d+$")
# The name under which a linker joins an object's sections: .text for .text.parse, and for .text$mn.
_JOINED: Final = re.compile(
    r"(\.(?:text|s?rodata|data\.rel\.ro|[stlrpx]?data|[stl]?bss"
    r"|gcc_except_table|(?:init|fini)_array|\w+\.ex(?:idx|tab)))[.$].*"
)


def is_derived(section: Section) -> bool:
    return section.holds in (GOT, STUBS) or _DERIVED.fullmatch(section.name) is not None


def is_initialiser_array(section: Section) -> bool:
    """Such a section is marked as writable, but only the loader writes to it."""
    return section.name.startswith((".init_array", ".fini_array", ".preinit_array"))


def follows_code(name: str, is_linked: bool) -> bool:
    return _FOLLOWS_CODE.match(name) is not None or (is_linked and _MIXED_WHEN_LINKED.match(name) is not None)


def joined_name(name: str) -> str:
    found = _JOINED.fullmatch(name)
    return name if found is None else found[1]
