"""GNU as and the C preprocessor as the oracle: a file and its object must have the same calls and frames."""

import random
from typing import NamedTuple

import pytest

from support import index, run_tool, write_tree


class Machine(NamedTuple):
    compiler: str
    call: str
    grow: str
    shrink: str
    skip: str  # a conditional branch
    leave: str


MACHINES = {
    "x86": Machine("gcc", "call {}", "subq ${}, %rsp", "addq ${}, %rsp", "testl %edi, %edi; jz {}", "ret"),
    "aarch64": Machine("aarch64-linux-gnu-gcc", "bl {}", "sub sp, sp, #{}", "add sp, sp, #{}", "cbz x0, {}", "ret"),
    "arm": Machine("arm-none-eabi-gcc", "bl {}", "sub sp, sp, #{}", "add sp, sp, #{}", "cmp r0, #0; beq {}", "bx lr"),
    "riscv": Machine("riscv64-linux-gnu-gcc", "call {}", "addi sp, sp, -{}", "addi sp, sp, {}", "beqz a0, {}", "ret"),
}
FILES = 12


class Program:
    """A random file of macros that use the earlier ones, and of functions that use them all."""

    def __init__(self, seed, machine, is_preprocessed):
        self.chance, self.machine, self.is_preprocessed = random.Random(seed), machine, is_preprocessed
        self.macros, self.labels, self.files = [], 0, {}
        self.name = f"p{seed}"
        header = [".set turn, 0", f".equ TWO, {self.chance.choice(['2', '1 + 1', '(8 >> 2)'])}"]
        header += [".macro all first, rest:vararg", machine.call.format("\\first"), ".ifnb \\rest", "all \\rest"]
        header += [".endif", ".endm"]
        if is_preprocessed:
            header += [f"#define LEVEL {self.chance.randrange(4)}", "#define GLUE(a, b) a ## b", "#undef ABSENT"]
            header += ["#define JOIN(a, b) GLUE(a, b)", "#define EACH(...) all __VA_ARGS__"]
            header += ["#define BOTH(a, b) \\", f"{machine.call.format('a')}; /* and */ {machine.call.format('b')}"]
        for number in range(4):
            body = self.block(["\\who", "\\who\\()_x"], ["\\n", "(\\n+1)"], 2, True)
            if self.chance.random() < 0.4:
                body += [".if \\n > 0", f"m{number} \\who, (\\n-1)", ".endif"]
            header += [f".macro m{number} who:req{self.chance.choice([',', ''])} n=1", *body, ".endm"]
            self.macros.append(f"m{number}")
        header += [".macro whole name", *self.function("\\name", True), ".endm"]
        self.files[f"{self.name}/macros.inc"] = "\n".join(header) + "\n"
        lines = [f'{"#" if is_preprocessed else "."}include "{self.name}/macros.inc"', ".text"]
        lines += [*self.function("plain", False), "whole made", ".irp name, first, second"]
        lines += [*self.function("\\name", False), ".endr"]
        self.files[f"{self.name}.{'S' if is_preprocessed else 's'}"] = "\n".join(lines) + "\n"

    def function(self, name, in_macro):
        body = self.block([], [], 2, in_macro)
        return [
            f".globl {name}",
            f".type {name}, %function",
            f"{name}:",
            *body,
            self.machine.leave,
            f".size {name}, .-{name}",
        ]

    def block(self, names, numbers, depth, in_macro):
        return [line for _ in range(self.chance.randint(1, 3)) for line in self.piece(names, numbers, depth, in_macro)]

    def piece(self, names, numbers, depth, in_macro):
        choice, machine = self.chance.choice, self.machine
        name, other = (choice([*names, f"c{self.chance.randrange(30)}"]) for _ in range(2))
        number = choice([*numbers, "0", "1", "2", "TWO", "(turn&1)"])
        label = self.labels = self.labels + 1

        def inner(more_names=(), more_numbers=()):
            return self.block([*names, *more_names], [*numbers, *more_numbers], depth - 1, in_macro)

        kinds = ["call", "use", "use", "all", "count"] + ["c_use"] * self.is_preprocessed
        if depth:
            kinds += ["frame", "frame", "rept", "irp", "irpc", "if", "if", "skip"] + ["c_if"] * self.is_preprocessed
            kinds += ["exit"] * bool(in_macro and numbers and depth == 2 and "\\n" in numbers)
        match choice(kinds):
            case "use" if self.macros:
                forms = ["{} {}", "{} {}, {}", "{} {},", "{0} n={2}, who={1}", '{} "{}" {}', "{} {}, n = {}"]
                return [choice(forms).format(choice([str, str.upper])(choice(self.macros)), name, number)]
            case "all":
                return [f"all {name}, {other}{choice([',', ''])} last"]
            case "count":
                return [choice([".set turn, turn + 1", "turn = turn + 3"])]
            case "frame":
                size = f"16*({choice([*numbers, '1', 'TWO'])}+1)"
                return [machine.grow.format(size), *inner(), machine.shrink.format(size)]
            case "rept":
                return [f".rept {number}", *inner(), ".endr"]
            case "irp":
                return [f".irp v{depth}, {name}, {other}", *inner([f"\\v{depth}"]), ".endr"]
            case "irpc":
                return [f".irpc d{depth}, 02", *inner([f"d\\d{depth}"], [f"\\d{depth}"]), ".endr"]
            case "if":
                tests = [f".if {number} == 1 || {number} > 1 && turn", f".ifeq {number}", f".ifgt {number} - 1"]
                tests += [f".ifc {name}, {other}", f".ifnc {name},{name}", f".ifb {name}", ".ifdef TWO", ".ifndef turn"]
                tests += [f'.ifeqs "{name}", "{other}"', f".if {number} <> 2"]
                return [choice(tests), *inner(), f".elseif {number}", *inner(), ".else", *inner(), ".endif"]
            case "skip":
                return [machine.skip.format(f"{label}f"), *inner(), f"{label}:"]
            case "exit":
                return [f".if {number} == 2", ".exitm", ".endif"]
            case "c_use":
                return [choice([f"BOTH({name}, JOIN(level, LEVEL))", f"EACH({name}, GLUE(of, LEVEL), {other})"])]
            case "c_if":
                tests = ["#if LEVEL > 1", "#if LEVEL & 1 == 1", "#ifdef ABSENT", "#if defined(LEVEL) || UNKNOWN"]
                tests += ["#if ABSENT && UNKNOWN", "#if !(LEVEL % 2) /* even */", "#ifndef __ASSEMBLER__"]
                return [choice(tests), *inner(), "#elif LEVEL == 0", *inner(), "#else", *inner(), "#endif"]
        return [machine.call.format(name)]


def facts(db, suffix):
    functions = db.rows("SELECT function_id, path, name, frame_size FROM functions WHERE path GLOB ?", f"*.{suffix}")
    called = "SELECT DISTINCT target FROM uses WHERE function_id = ? AND kind = 'call' ORDER BY 1"
    return {(path[:-2], name): (frame, db.column(called, key)) for key, path, name, frame in functions}


@pytest.mark.parametrize("isa", MACHINES)
def test_generated_macros_give_the_calls_and_frames_of_the_object(tmp_path, isa):
    folder = tmp_path / "tree"
    for seed in range(FILES):
        program = Program(seed, MACHINES[isa], is_preprocessed=seed % 2 == 1)
        write_tree(folder, program.files)
        run_tool(MACHINES[isa].compiler, "-c", list(program.files)[-1], cwd=folder)
    db = index(tmp_path, folder)
    assert db.rows("SELECT DISTINCT status, isa, unexpanded FROM files") == [("ok", isa, None)]
    assert db.column("SELECT DISTINCT unexpanded FROM functions") == [None]
    truth = facts(db, "o")
    assert len(truth) == 4 * FILES and len({frame for frame, _ in truth.values()}) > 5
    assert facts(db, "[sS]") == truth


ARGUMENTS = [
    *("1 2 3 4", "1, 2, 3,  4 ,5", "1 + 2", "1 +2 3", "1 -2 3", "a - b", "(1 + 2) 3", "(1, 2) 3", "(a b) 3", "[a b] 3"),
    *("{a, b} 3", "8(%rax, %rbx), %rcx", "%rax %rbx", "$1 $2", "x (y)", "x [y]", '"a b" c', '"a, b", c', '"a" "b"'),
    *(",2", '"",2', "b=3", "b = 3 a=4", "1 b=3", "'a', 'b'", "a * b c", "1 <2 3> 4", "", "1,,3", "x {y}", "{x} y"),
]


@pytest.mark.parametrize("isa", MACHINES)
def test_arguments_are_cut_up_as_the_assembler_does(read, tmp_path, isa):
    lines = [".data", ".macro show a=D, b, c:vararg", 'text\\@: .ascii "[\\a] [\\b] [\\c] \\a\\()x &b&"']
    lines += ['.print "[\\a] [\\b] [\\c] \\a\\()x &b&"', ".endm", *[f"show {each}" for each in ARGUMENTS]]
    text = "\n".join(lines) + "\n"
    printed = run_tool(MACHINES[isa].compiler, "-c", "-xassembler", "-", "-o", tmp_path / "a.o", input=text)
    out = read(text, isa=isa)
    assert out.is_known
    values = [out.symbols[f"text{number}"].value for number in range(len(ARGUMENTS))]
    assert values == [f'.ascii "{line}"' for line in printed.splitlines()]


@pytest.mark.parametrize(
    ("target", "statement"),
    [("x86_64", "vminmaxps $1, %zmm1, %zmm2, %zmm3"), ("riscv64 -march=rv64gc_xtheadba", "th.addsl a0, a1, a2, 1")],
)
def test_an_instruction_that_we_lack_has_no_features_in_assembly_or_its_object(tmp_path, target, statement):
    folder = write_tree(tmp_path / "tree", {"a.s": f".text\n.type f, @function\nf: {statement}\nret\n.size f, .-f\n"})
    run_tool("clang", *f"--target={target}".split(), "-c", "a.s", cwd=folder)
    db = index(tmp_path, folder)
    found = db.rows("SELECT path, category, features FROM instructions WHERE idx = 0 ORDER BY 1")
    assert found == [("a.o", None, None), ("a.s", None, None)]
