"""What each tool prints, with each option, gives the rows that the binary gives."""

import pytest

from codegendb.ingest.inputs.listings import is_listing
from support import CASES, index, run_tool

SOURCE = """void abort(void); int puts(const char *), rand(void); void srand(unsigned);
int level = 3;
__attribute__((noinline)) static int checked(int x) {
  if (x > 99) goto bad;
  return x + level;
bad:
  abort();
}
__attribute__((noinline)) int choose(int n) {
  switch (n) {
  case 0: puts("a"); break;
  case 1: srand(2); break;
  case 2: level *= 3; break;
  case 3: return rand();
  case 4: return checked(n * level);
  case 5: level++; break;
  }
  return 9;
}
int main(int count, char **arguments) {
  int sum = 0;
  for (int i = 0; i < count; i++) sum += choose(i) + checked(sum);
  return sum;
}
"""
NAMES = ("main", "choose", "checked")
BUILDS = {
    "x86": "gcc",
    "x86.o": "gcc -c",
    "aarch64": "aarch64-linux-gnu-gcc",
    "aarch64.o": "aarch64-linux-gnu-gcc -c",
    "thumb.o": "arm-linux-gnueabihf-gcc -c",
    "riscv.o": "riscv64-linux-gnu-gcc -c",
}
LISTINGS = [
    ("x86", "objdump -d"),
    ("x86", "objdump -d -w -Mintel"),
    ("x86", "objdump -S -l"),
    ("x86", "objdump -S --no-show-raw-insn"),
    ("x86", "objdump -d --visualize-jumps=color --disassembler-color=on"),
    ("x86", "objdump -d --visualize-jumps --no-show-raw-insn"),
    ("x86", "objdump -d --prefix-addresses"),
    ("x86", "objdump -d --no-addresses"),
    ("x86", "objdump -D -F -x -s"),
    ("x86", "llvm-objdump -S -l --no-show-raw-insn"),
    ("x86", "llvm-objdump -d --symbolize-operands -Mintel"),
    ("x86", "llvm-objdump -d --no-leading-addr"),
    ("x86", "gdb disassemble"),
    ("x86", "gdb disassemble /rs"),
    ("x86", "lldb disassemble -b -m -n"),
    ("x86.o", "objdump -drw"),
    ("x86.o", "llvm-objdump -dr -Mintel"),
    ("aarch64", "aarch64-linux-gnu-objdump -d"),
    ("aarch64", "lldb disassemble -n"),
    ("aarch64.o", "llvm-objdump -dr"),
    ("thumb.o", "arm-linux-gnueabihf-objdump -dr"),
    ("thumb.o", "llvm-objdump -dr --no-show-raw-insn"),
    ("riscv.o", "riscv64-linux-gnu-objdump -dr"),
    ("riscv.o", "llvm-objdump -dr"),
]


def printed(command, file):
    tool, _, rest = command.partition(" ")
    if tool == "gdb":
        return run_tool(tool, "-nx", "-batch", *[f"--eval-command={rest} {name}" for name in NAMES], file)
    if tool == "lldb":
        return run_tool(tool, "-x", "-b", *[word for name in NAMES for word in ("-o", f"{rest} {name}")], file)
    return run_tool(tool, *rest.split(), file)


def path_of(build, command):
    return f"{build} {command.replace('/', '')}.txt"


@pytest.fixture(scope="module")
def listed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("listings")
    (folder / "unit.c").write_text(SOURCE)
    for build, compiler in BUILDS.items():
        run_tool(*compiler.split(), "-O2", "-g", "unit.c", "-o", build, cwd=folder)
    files = {path_of(build, command): printed(command, folder / build) for build, command in LISTINGS}
    return index(folder, {**files, **{build: folder / build for build in BUILDS}})


@pytest.mark.parametrize(("build", "command"), LISTINGS)
def test_a_listing_agrees_with_its_binary(listed, build, command):
    path = path_of(build, command)
    assert listed.rows("SELECT format, status FROM files WHERE path = ?", path) == [("listing", "ok")]
    for columns, view in (
        ("idx, opcode, block", "instructions"),
        ("idx, callee, kind, is_tail", "calls"),
        ("source, target", "edges"),
    ):
        sql = f"SELECT function, {columns} FROM {view} WHERE path = ? AND function IN {NAMES} ORDER BY 1, 2, 3"
        assert listed.rows(sql, path) == listed.rows(sql, build) != []


@pytest.mark.parametrize("command", ["objdump -S -l", "llvm-objdump -S -l --no-show-raw-insn", "gdb disassemble /rs"])
def test_source_lines(listed, command):
    sql = "SELECT source_line FROM instructions WHERE path = ? AND function = 'main' ORDER BY idx"
    assert listed.column(sql, path_of("x86", command))[-1] == listed.column(sql, "x86")[-1] == 23


def test_stubs_and_data_are_not_functions(listed):
    sql = "SELECT name FROM functions WHERE path = ?"
    assert sorted(listed.column(sql, path_of("x86", "objdump -D -F -x -s"))) == sorted(listed.column(sql, "x86"))


def test_relocations_become_symbols(tmp_path):
    found = index(tmp_path, {"a.lst": CASES / "listing-relocations.lst"})
    sql = "SELECT kind, symbol, displacement FROM operands WHERE function = 'relay' AND symbol NOT NULL ORDER BY idx"
    assert found.rows(sql) == [("memory", "seed", 0), ("symbol", "mix", 0), ("symbol", "table", 16)]


@pytest.mark.parametrize(
    ("target", "options", "names"),
    [("arm64-apple-macos12", "--macho -d", ["_scale"]), ("i686-pc-windows-msvc", "-dr", ["_scale@8"])],
)
def test_other_formats(tmp_path, target, options, names):
    source = "double __stdcall scale(double x) { return x * 1.234; }"
    run_tool("clang", f"--target={target}", "-O2", "-w", "-c", "-xc", "-", "-o", tmp_path / "a.o", input=source)
    found = index(tmp_path, {"a.dis": run_tool("llvm-objdump", *options.split(), tmp_path / "a.o")})
    assert found.column("SELECT name FROM functions JOIN files USING (file_id) WHERE status = 'ok'") == names


HEADING = "\na.o:     file format {}\n\nDisassembly of section .text:\n\n0000000000000000 <f>:\n"
X86 = HEADING.format("elf64-x86-64")


def test_odd_listings(tmp_path):
    found = index(
        tmp_path,
        {
            "bad.lst": X86 + "   0:\t06 \t(bad)\n   1:\tc3 \tret\n",
            "mips.lst": HEADING.format("elf32-tradbigmips") + "   0:\t03e00008 \tjr\tra\n",
            "unrelocated.lst": X86 + "   0:\te8 00 00 00 00 \tcall   5 <f+0x5>\n   5:\tc3 \tret\n",
            "pasted.txt": "  401000:\t48 01 d8 \tadd    %rbx,%rax\n  401003:\t75 fb \tjne    401000 <g+0x10>\n",
            "kernel.lst": X86.replace("0" * 16, "ffffffff81000000") + "ffffffff81000000:\tc3 \tret\n",
            # A literal within a function that seems to be a terabyte long.
            "far.lst": X86 + "   0:\t48 8d 05 09 00 00 00 \tlea 0x9(%rip),%rax\n   ffffffffff:\tc3 \tret\n",
        },
    )
    troubles = "SELECT path, status, line FROM files JOIN diagnostics USING (file_id, path) ORDER BY path"
    assert found.rows(troubles) == [("bad.lst", "partial", 7), ("mips.lst", "skipped", None)]
    assert found.rows("SELECT path, kind, callee FROM calls") == [("unrelocated.lst", "direct", None)]
    assert found.rows("SELECT function, source, target FROM edges WHERE path = 'pasted.txt'") == [("<toplevel>", 0, 0)]
    assert found.value("SELECT printf('%x', address) FROM functions WHERE path = 'kernel.lst'") == "ffffffff81000000"


@pytest.mark.parametrize(
    "text",
    [
        "00000000: 7f45 4c46 0201 0100 0000 0000 0000 0000  .ELF............\n" * 20,
        "12:00:01 started\n12:00:02 add user, ok\n",
        "# Notes\n\n```\n" + X86 + "   0:\tc3 \tret\n```\n",
        "f:\n1:\tadd r0, r0, #1\n\tbne 1b\n\tbx lr\n\t.size f, .-f\n",
    ],
)
def test_other_text_is_no_listing(text):
    assert not is_listing(text.encode())
