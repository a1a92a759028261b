"""What must hold for any spelling, renumbering, chunking or truncation of a file."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from support import CASES

PROGRAM = """\
\t.file\t"p.c"
\t.section\t.rodata
.L1:
\t.string\t"a; b"
\t.text
\t.globl\tf
\t.type\tf, @function
f:
\t.cfi_startproc
\t.loc 1 2 3
\tsubq\t$24, %rsp
\t.cfi_def_cfa_offset 32
\tcmpl\t$2, %edi
\tja\t.L2
\tleaq\t.L3(%rip), %rdx
\tmovslq\t(%rdx,%rdi,4), %rax
\taddq\t%rdx, %rax
\tjmp\t*%rax
\t.section\t.rodata
.L3:
\t.long\t.L4-.L3
\t.long\t.L5-.L3
\t.long\t.L2-.L3
\t.text
.L4:
\tleaq\t.L1(%rip), %rdi
\tcall\tsay@PLT
.L5:
\tmulsd\t.L6(%rip), %xmm0
\tlock
\taddl\t$7, 16(%rsi)
.L2:
\taddq\t$24, %rsp
\tret
\t.cfi_endproc
\t.size\tf, .-f
\t.section\t.debug_info,"",@progbits
\t.long\t0x5
\t.quad\t.L4
\t.section\t.rodata.cst8,"aM",@progbits,8
.L6:
\t.quad\t4611686018427387904
\t.ident\t"GCC"
"""
LINES = PROGRAM.splitlines()
FILES = [PROGRAM.encode(), *[file.read_bytes() for file in sorted(CASES.glob("*.s"))]]
SPACES = st.text(" \t", min_size=1, max_size=3)
WORDS = st.text("ab;:\"'#.,%$ é", max_size=8)
QUICK = settings(max_examples=40)


def everything(out):
    functions = {
        name: (f.line, f.line_offsets, f.comments, f.sources, f.labels, f.successors, f.frame_size, out.texts(name))
        for name, f in out.functions.items()
    }
    return functions, out.fingerprints, out.symbols, out.rows, out.diagnostics


@QUICK
@given(st.dictionaries(st.integers(0, len(LINES) - 1), st.tuples(SPACES, WORDS, st.booleans())))
def test_spacing_and_comments_change_no_fingerprint(read, edits):
    lines = list(LINES)
    for position, (space, words, is_block) in edits.items():
        comment = f"/*{words}\n{words}*/" if is_block else f"#{words}\n"
        lines[position] = space + lines[position].replace("\t", space).replace(", ", "," + space) + space + comment
    out = read("\n".join(lines).encode())
    assert out.is_clean and out.fingerprints == read(PROGRAM).fingerprints


@QUICK
@given(st.lists(st.integers(0, 999), min_size=6, max_size=6, unique=True), st.sampled_from([".L", ".LBB0_", ".Lx"]))
def test_renaming_labels_changes_no_fingerprint(read, numbers, prefix):
    renamed = re.sub(r"\.L(\d)", lambda label: f"{prefix}{numbers[int(label[1]) - 1]}", PROGRAM)
    assert read(renamed).fingerprints == read(PROGRAM).fingerprints


@QUICK
@given(st.sampled_from(["$2,", "$7,", " 16(", "4611686018427387904", "a; b"]), st.integers(25, 1 << 20))
def test_a_changed_operand_or_constant_changes_the_fingerprint(read, old, number):
    assert old in PROGRAM
    changed = PROGRAM.replace(old, re.sub(r"\d+|a", str(number), old))
    assert read(changed).fingerprints != read(PROGRAM).fingerprints


@QUICK
@given(st.sampled_from(FILES), st.integers(1, 200), st.sampled_from([0, 5, 1000]))
def test_neither_chunks_nor_spooling_change_anything(read, data, chunk_bytes, resident):
    assert everything(read(data, chunk_bytes=chunk_bytes, resident=resident)) == everything(read(data))


@settings(max_examples=150)
@given(st.sampled_from(FILES), st.floats(0, 1))
def test_any_prefix_reads_without_a_crash(read, data, share):
    whole, cut = read(data), read(data[: int(len(data) * share)])
    assert sum(cut.counts.values()) <= sum(whole.counts.values()) + 1


def test_a_compilers_file_that_is_cut_before_its_last_constant_is_never_clean(read):
    for end in range(LINES.index("f:") + 2, LINES.index(".L6:") + 1):
        assert read("\n".join(LINES[:end])).has_errors
