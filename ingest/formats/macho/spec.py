"""Mach-O's structures and numbers, under the names that <mach-o/loader.h>, nlist.h and fixup-chains.h give them."""

from typing import NamedTuple

from codegendb.ingest.formats.structs import I32, U8, U16, U32, U64, Bytes16, Word

MH_MAGIC_64 = 0xFEEDFACF
MH_OBJECT, MH_EXECUTE, MH_DSYM = 1, 2, 10
MH_TWOLEVEL, MH_ALLOW_STACK_EXECUTION, MH_PIE = 0x80, 0x20000, 0x200000
SG_READ_ONLY = 0x10
VM_PROT_READ, VM_PROT_WRITE, VM_PROT_EXECUTE = 1, 2, 4

LC_REQ_DYLD = 0x80000000
LC_SEGMENT, LC_SYMTAB, LC_DYSYMTAB, LC_SEGMENT_64, LC_ENCRYPTION_INFO, LC_DYLD_INFO = 1, 2, 0xB, 0x19, 0x21, 0x22
LC_FUNCTION_STARTS, LC_DATA_IN_CODE, LC_ENCRYPTION_INFO_64, LC_DYLD_CHAINED_FIXUPS = 0x26, 0x29, 0x2C, 0x34
LC_LOAD_DYLIB, LC_ID_DYLIB, LC_LOAD_WEAK_DYLIB, LC_UUID, LC_RPATH = 0xC, 0xD, 0x18, 0x1B, 0x1C
UUID_BYTES = 16
LC_REEXPORT_DYLIB, LC_LAZY_LOAD_DYLIB, LC_LOAD_UPWARD_DYLIB = 0x1F, 0x20, 0x23
LC_CODE_SIGNATURE, LC_SEGMENT_SPLIT_INFO, LC_MAIN, LC_DYLIB_CODE_SIGN_DRS = 0x1D, 0x1E, 0x28, 0x2B
LC_LINKER_OPTIMIZATION_HINT, LC_DYLD_EXPORTS_TRIE = 0x2E, 0x33

SECTION_TYPE = 0xFF
S_ZEROFILL, S_CSTRING_LITERALS, S_4BYTE_LITERALS, S_8BYTE_LITERALS = 1, 2, 3, 4
S_NON_LAZY_SYMBOL_POINTERS, S_LAZY_SYMBOL_POINTERS, S_SYMBOL_STUBS, S_GB_ZEROFILL, S_16BYTE_LITERALS = 6, 7, 8, 0xC, 0xE
S_LAZY_DYLIB_SYMBOL_POINTERS, S_THREAD_LOCAL_ZEROFILL, S_THREAD_LOCAL_VARIABLE_POINTERS = 0x10, 0x12, 0x14
S_INIT_FUNC_OFFSETS = 0x16
S_ATTR_PURE_INSTRUCTIONS, S_ATTR_SOME_INSTRUCTIONS, S_ATTR_DEBUG = 0x80000000, 0x400, 0x02000000
POINTER_SECTIONS = (
    S_NON_LAZY_SYMBOL_POINTERS, S_LAZY_SYMBOL_POINTERS, S_LAZY_DYLIB_SYMBOL_POINTERS, S_THREAD_LOCAL_VARIABLE_POINTERS,
)  # fmt: skip

N_STAB, N_PEXT, N_TYPE, N_EXT = 0xE0, 0x10, 0xE, 1
N_OSO = 0x66  # a note that names an object file
N_UNDF, N_ABS, N_SECT = 0, 2, 0xE
N_WEAK_REF, N_WEAK_DEF = 0x40, 0x80
CPU_SUBTYPE_MASK = 0xFF000000  # the bits of a subtype that are capabilities


class MachHeader(NamedTuple):
    """A 64-bit file pads this, and a section's header, to a multiple of 8 bytes."""

    magic: U32
    cputype: U32
    cpusubtype: U32
    filetype: U32
    ncmds: U32
    sizeofcmds: U32
    flags: U32


class LoadCommand(NamedTuple):
    """The commands below are given without these two fields."""

    cmd: U32
    cmdsize: U32


class SegmentCommand(NamedTuple):
    segname: Bytes16
    vmaddr: Word
    vmsize: Word
    fileoff: Word
    filesize: Word
    maxprot: U32
    initprot: U32
    nsects: U32
    flags: U32


class SectionHeader(NamedTuple):
    sectname: Bytes16
    segname: Bytes16
    addr: Word
    size: Word
    offset: U32
    align: U32
    reloff: U32
    nreloc: U32
    flags: U32
    reserved1: U32  # its first entry among the indirect symbols
    reserved2: U32  # the size of a stub


class SymtabCommand(NamedTuple):
    symoff: U32
    nsyms: U32
    stroff: U32
    strsize: U32


class DysymtabCommand(NamedTuple):
    ilocalsym: U32
    nlocalsym: U32
    iextdefsym: U32
    nextdefsym: U32
    iundefsym: U32
    nundefsym: U32
    tocoff: U32
    ntoc: U32
    modtaboff: U32
    nmodtab: U32
    extrefsymoff: U32
    nextrefsyms: U32
    indirectsymoff: U32
    nindirectsyms: U32
    extreloff: U32
    nextrel: U32
    locreloff: U32
    nlocrel: U32


class DylibCommand(NamedTuple):
    """Only the command's first field is needed, which an `rpath_command` has too."""

    name: U32  # from the start of the command


class LinkeditDataCommand(NamedTuple):
    dataoff: U32
    datasize: U32


class DyldInfoCommand(NamedTuple):
    """Lazy and weak bindings name nothing that the others and the indirect symbols do not."""

    rebase_off: U32
    rebase_size: U32
    bind_off: U32
    bind_size: U32
    weak_bind_off: U32
    weak_bind_size: U32
    lazy_bind_off: U32
    lazy_bind_size: U32
    export_off: U32
    export_size: U32


class EntryPointCommand(NamedTuple):
    """Only the command's first field is needed."""

    entryoff: U64


class EncryptionInfoCommand(NamedTuple):
    cryptoff: U32
    cryptsize: U32
    cryptid: U32


class Nlist(NamedTuple):
    n_strx: U32
    n_type: U8
    n_sect: U8
    n_desc: U16
    n_value: Word


class RelocationInfo(NamedTuple):
    r_address: I32  # negative if R_SCATTERED is set
    bits: U32  # r_symbolnum:24, r_pcrel:1, r_length:2, r_extern:1, r_type:4


class DataInCodeEntry(NamedTuple):
    offset: U32
    length: U16
    kind: U16


class ChainedFixupsHeader(NamedTuple):
    fixups_version: U32
    starts_offset: U32
    imports_offset: U32
    symbols_offset: U32
    imports_count: U32
    imports_format: U32
    symbols_format: U32


class ChainedStartsInSegment(NamedTuple):
    """An array, page_start, follows."""

    size: U32
    page_size: U16
    pointer_format: U16
    segment_offset: U64
    max_valid_pointer: U32
    page_count: U16


class CompactUnwindEntry(NamedTuple):
    codeStart: Word
    codeLen: U32
    compactUnwindInfo: U32
    personality: Word
    lsda: Word


class UnwindInfoHeader(NamedTuple):
    """This and the next two are from <mach-o/compact_unwind_encoding.h>."""

    version: U32
    commonEncodingsArraySectionOffset: U32
    commonEncodingsArrayCount: U32
    personalityArraySectionOffset: U32
    personalityArrayCount: U32
    indexSectionOffset: U32
    indexCount: U32


class UnwindInfoIndexEntry(NamedTuple):
    functionOffset: U32
    secondLevelPagesSectionOffset: U32
    lsdaIndexArraySectionOffset: U32


class UnwindInfoLsdaEntry(NamedTuple):
    functionOffset: U32
    lsdaOffset: U32
