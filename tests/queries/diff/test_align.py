import random

import pytest

import codegendb
from support import index

PADDING = "".join(f"addl ${n}, %eax\n" for n in range(1, 9))


def assembly(n, extra, target, word):
    return f""".file 1 "src/demo.c"
.text
.type f, @function
f:
.loc 1 10
testl %edi, %edi
je .L{n}
leaq .LC{n}(%rip), %rdi
jmp *.L{n + 2}(,%rsi,8)
.L{n + 1}:
{PADDING}.loc 1 12
{extra}{PADDING.replace("addl", "subl")}.L{n}:
{PADDING.replace("addl", "xorl")}jne .L{n + 1}
ret
.size f, .-f
.type g, @function
g:
leaq .LC{n + 1}(%rip), %rdi
jl .L{n + 3 + target}
.L{n + 3}:
incl %eax
.L{n + 4}:
ret
.size g, .-g
.section .rodata
.LC{n}: .string "same"
.LC{n + 1}: .string "{word}"
.L{n + 2}: .quad .L{n}, .L{n + 1}
"""


def module(is_new):
    lines = ["%c = icmp eq i32 %0, 0", "br i1 %c, label %a, label %b", "a:"]
    lines += ["call void @g()"] * is_new + ["%v0 = mul i32 %0, 3"]
    lines += [f"%v{n + 1} = add i32 %v{n}, 1" for n in range(9)]
    lines += ["br label %b", "b:", f"%r = sub i32 {'%1, %0' if is_new else '%0, %1'}", "ret i32 %r"]
    text = "define i32 @h(i32 %0, i32 %1) {\n" + "\n".join(lines) + "\n}\n"
    return text.replace("%v", "%other").replace("%b", "%end").replace("b:", "end:") if is_new else text


def long_function(is_new):
    chance = random.Random(1)
    lines = [f"addl ${chance.randrange(4)}, %eax\n" for _ in range(50_000)]
    if is_new:
        lines[::5000] = [f"incl %ecx\n{line}" for line in lines[::5000]]
    return "long:\n" + "".join(lines) + "ret\n"


@pytest.fixture(scope="module")
def differing(tmp_path_factory):
    folder = tmp_path_factory.mktemp("align")
    for is_new, text in enumerate((assembly(2, "", 0, "north"), assembly(40, "negl %ecx\n", 1, "south"))):
        indexed = index(folder, {"a.s": text, "a.ll": module(is_new), "long.s": long_function(is_new)})

    def rows(function):
        with codegendb.open(indexed.db) as database:
            [change] = database.diff(function=function).functions
        return [row for hunk in change.hunks for row in hunk if row.differs]

    return rows


def texts(rows):
    return [tuple(line and line.text for line in (row.old, row.new)) for row in rows]


def test_renumbered_labels_constants_and_tables_make_no_hunks(differing):
    [row] = differing("f")
    assert (row.old, row.new.text, row.new.source) == (None, "negl %ecx", "demo.c:12")


def test_another_target_or_string_is_shown(differing):
    assert texts(differing("g")) == [
        ('leaq .LC3(%rip), %rdi  ; string "north"', 'leaq .LC41(%rip), %rdi  ; string "south"'),
        ("jl .L5", "jl .L44"),
    ]


def test_values_match_by_meaning(differing):
    assert texts(differing("h")) == [(None, "call void @g()"), ("%r = sub i32 %0, %1", "%r = sub i32 %1, %0")]


def test_a_function_of_50_000_instructions(differing):
    assert texts(differing("long")) == [(None, "incl %ecx")] * 10
