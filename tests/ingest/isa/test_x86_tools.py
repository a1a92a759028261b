"""x86 against iced-x86, the disassemblers and GCC's own stack report."""

import re
import runpy
from itertools import product

import pytest

from codegendb.ingest.isa.base import Dialect
from codegendb.ingest.isa.x86 import table
from codegendb.ingest.isa.x86.isa import ISA
from codegendb.model.targets.x86 import TARGET
from support import REPOSITORY, index, need, run_tool

TABLE = REPOSITORY / "ingest/isa/x86/forms.tsv"
# Those that compilers emit, and that every release of both disassemblers knows.
COMMON = {*TARGET.levels, "aes", "sha", "adx", "gfni", "avx512_vbmi", "avx512_vbmi2"}
# Second encodings that no assembler chooses, and relics of the 8087.
TWINS = re.compile(r"^f.*_d[9cdef][cd][08]$|^fn(eni|disi|setpm)|^fstpnce|_f[67]r1$|fence_|^pextrw_r32m16")
GENERAL = {"mov", "add", "shl", "movzx", "movsx", "imul", "test", "bt", "cmpxchg", "xadd"}


@pytest.fixture(scope="module")
def generator():
    pytest.importorskip("iced_x86")
    return runpy.run_path(str(REPOSITORY / "tools/generate_x86_table.py"))


def test_the_table_is_what_the_generator_makes(generator):
    assert [tuple(line.split("\t")) for line in TABLE.read_text().splitlines()[1:]] == generator["merged"]()


def test_every_extension_with_a_level_is_in_the_table():
    opcodes = {line.partition("\t")[0] for line in TABLE.read_text().splitlines()[1:]}
    features = {feature for opcode in opcodes for form in table.forms(opcode) for feature in form.features}
    assert set(TARGET.levels) - features == {"lahf_sahf"}


def encoded_forms(generator):
    """The bytes of a sample of each form, and the features that iced-x86 gives it."""
    iced = generator["iced"]
    for code in generator["CODES"]:
        form, features = iced.OpCodeInfo(code), generator["features_of"](code)
        kinds = [generator["KINDS"][kind] for kind in form.op_kinds()]
        if (
            not (form.is_instruction and form.mode64 and set(features) <= COMMON)
            or form.fwait
            or form.operand_size == 16
        ):
            continue
        is_general = features == ["base"] and generator["MNEMONICS"][form.mnemonic] not in GENERAL
        # A W bit that changes nothing is printed differently by each tool.
        is_ignored_width = (kinds[:1] == ["r64_reg"] and any("mm" in kind for kind in kinds)) or "r64_or_mem" in kinds
        is_twin = TWINS.search(generator["CODES"][code])
        if is_general or is_twin or (is_ignored_width and features != ["base"]) or "seg_reg" in kinds:
            continue
        for chosen in product(*[kind.split("_or_") for kind in kinds]):
            instruction = iced.Instruction()
            instruction.code = code
            classes = [generator["place"](instruction, position, kind) for position, kind in enumerate(chosen)]
            if form.can_use_op_mask_register:
                instruction.op_mask = iced.Register.K3
            instruction.is_broadcast = form.can_broadcast and "m" in classes and code % 2 == 0
            encoder = iced.Encoder(64)
            try:
                encoder.encode(instruction, 0)
            except ValueError:
                continue
            # Without a mask, an EVEX form may be written just like its VEX twin.
            is_told = form.encoding != iced.EncodingKind.EVEX or form.can_use_op_mask_register
            if is_told:
                yield bytes(encoder.take_buffer()), features


def test_all_disassemblers_and_syntaxes_agree_with_iced(generator, tmp_path):
    samples = list(encoded_forms(generator))
    (tmp_path / "all.s").write_text("".join(f".byte {','.join(map(str, data))}\n" for data, _ in samples))
    run_tool("llvm-mc", "-triple=x86_64-linux-gnu", "-filetype=obj", tmp_path / "all.s", "-o", tmp_path / "all.o")
    if "i386:x86-64" not in run_tool("objdump", "--help"):
        pytest.skip("this objdump does not read x86")
    readings = []
    for tool, syntax in product(("llvm-objdump", "objdump"), ("intel", "att")):
        listing = run_tool(tool, "-d", "--no-show-raw-insn", "-M", syntax, tmp_path / "all.o")
        texts = [" ".join(text.split()) for text in re.findall(r"(?m)^ +[0-9a-f]+:\s+([^#\n]+)", listing)]
        readings.append([ISA.decode(text, Dialect(64, syntax, True)) for text in texts])
    assert len(samples) > 4000
    for (_, features), *shapes in zip(samples, *readings, strict=True):
        rows = [(each.opcode, each.features, [o._replace(text="") for o in each.operands]) for each in shapes]
        assert rows == [rows[0]] * 4, shapes
        assert shapes[0].opcode == shapes[0].text.split()[0], shapes
        assert shapes[0].features == str(features).replace("'", '"').replace(" ", ""), shapes


FRAMES = """
void use(void *, ...);
int leaf(int n) { return n + 1; }
void plain(int n) { char b[100]; use(b); use(b, n); }
void pushes(int n) { use(0, n, 1, 2, 3, 4, 5, 6, 7, 8, 9); }
void aligned(int n) { char b[100] __attribute__((aligned(64))); use(b); use(b, n); }
void page_aligned(int n) { char b[10] __attribute__((aligned(256))); use(b); use(b, n, 1, 2, 3, 4, 5, 6, 7, 8); }
void huge(void) { char b[100000]; use(b); }
void early(int n) { if (n) { char b[300]; use(b); } }
void dynamic(int n) { char b[n]; use(b); }
"""


def test_frames_without_unwind_directives_match_gcc(tmp_path):
    tree, compiler = tmp_path / "tree", need("x86_64-linux-gnu-gcc")
    tree.mkdir()
    variants = ["-O2", "-O0", "-O2 -m32", "-O2 -fstack-clash-protection", "-O2 -masm=intel -fno-omit-frame-pointer"]
    expected = {}
    for number, flags in enumerate(variants):
        options = [*flags.split(), "-S", "-fstack-usage", "-fno-asynchronous-unwind-tables", "-fcf-protection=none"]
        run_tool(compiler, *options, "-xc", "-", "-o", f"{number}.s", input=FRAMES, cwd=tree)
        for name, size, kind in re.findall(r":(\w+)\t(\d+)\t(\S+)", (tree / f"{number}.su").read_text()):
            expected[f"{number}.s", name] = (None, 1) if kind == "dynamic" else (int(size), 0)
    rows = index(tmp_path, tree).rows("SELECT path, name, frame_size, frame_is_dynamic FROM functions")
    found = {(path, name): (None if is_dynamic else size, is_dynamic) for path, name, size, is_dynamic in rows}
    assert len(expected) == 8 * len(variants)
    assert {key: found[key] for key in expected} == expected


def test_frames_made_by_probe_calls_and_loops(tmp_path):
    bodies = {
        "windows": "pushq %rsi\nmovl $8000, %eax\ncallq __chkstk\nsubq %rax, %rsp",
        "loop": "movq %rsp, %r11\nsubq $65536, %r11\n1: subq $4096, %rsp\ncmpq %r11, %rsp\njne 1b\nsubq $24, %rsp",
        "alloca": "pushq %rbp\nmovq %rsp, %rax\nsubq %rdi, %rax\nandq $-16, %rax\nmovq %rax, %rsp",
        "noreturn": "testl %edi, %edi\nje 2f\npushq $1\npushq $2\ncall abort\n2: subq $8, %rsp",
    }
    text = "".join(
        f".type {name},@function\n{name}:\n{body}\nret\n.size {name},.-{name}\n" for name, body in bodies.items()
    )
    indexed = index(tmp_path, {"a.s": text})
    assert indexed.rows("SELECT name, frame_size, frame_is_dynamic FROM functions ORDER BY 1") == [
        ("alloca", 16, 1), ("loop", 65568, 0), ("noreturn", 24, 0), ("windows", 8016, 0),
    ]  # fmt: skip
