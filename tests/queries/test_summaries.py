"""A report on a build in which nearly everything changed."""

import json
import re

import pytest

from support import build, cli, index

REGISTERS = ["eax", "ecx", "edx", "esi", "edi"]


def function(name, *instructions):
    return "\n".join(
        [f".globl {name}", f".type {name}, @function", f"{name}:", *instructions, "ret", f".size {name}, .-{name}\n"]
    )


def night(is_new):
    """Each function first differs in a way of its own, and only later by the rewrite that it shares."""
    files = {"shrinks.s": "", "grows.s": ""}
    for n in range(18):
        register, own = f"%{REGISTERS[n % 5]}", [f"xorl ${n + 2 + 50 * is_new}, %r8d", *["bswap %r9d"] * (4 + n)]
        test = [f"testl {register}, {register}"] if is_new else [f"cmpl $1, {register}", f"adcl $0, {register}"]
        files["shrinks.s"] += function(f"s{n}", *own, *test)
    for n in range(6):
        added = [f"shll ${n + 2}, %eax", "subl %edi, %eax"] * (1 + 10 * (n == 3))
        files["grows.s"] += function(f"g{n}", *["bswap %r9d"] * (3 if n == 3 else 9), *(added if is_new else []))
    return files


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    folder = tmp_path_factory.mktemp("upgrade")
    for is_new in (False, True):
        out = build(folder / str(is_new), night(is_new), *(f"gcc -c {n}.s -o out/{n}.o" for n in ("shrinks", "grows")))
        db = index(folder, out).db
    return db


def sections(db, *options):
    parts = cli("diff", "--db", db, *options).stdout.split("\n\n")
    return {title: re.sub(" {2,}", "  ", body) for title, _, body in (each.partition("\n") for each in parts)}


def test_it_leads_with_better_against_worse(db):
    found = sections(db)
    assert list(found)[2:4] == ["Better and worse", "Better and worse by file"]
    assert "instructions  -18 in 18 functions  +32 in 6 functions  +14" in found["Better and worse"]
    assert "bytes  -72 in 18 functions  +80 in 6 functions  +8" in found["Better and worse"]
    assert re.findall(r"(\w+)\.o .*  (\S+)", found["Better and worse by file"]) == [
        ("grows", "+32"),
        ("shrinks", "-18"),
    ]


def test_the_largest_by_share_are_of_both_signs(db):
    found = re.findall(r"(\w+)  \(.*, (\S+)%\)", sections(db, "--top", "2")["Top movers by share"])
    assert found == [("g3", "+550"), ("s2", "-10")]


def test_a_rewrite_is_counted_whatever_its_registers_and_shown_by_its_own_hunk(db):
    first = sections(db, "--top", "1")["Common rewrites"]
    assert (
        "`cmp reg, 1; adc reg, 0` -> `test reg, reg`: 18 places in 18 functions, -18 instructions, -72 bytes" in first
    )
    assert re.findall(r"(?m)^ *([-+]) +(\w+)", first) == [("-", "cmpl"), ("-", "adcl"), ("+", "testl")]
    assert "example: s0 " in first
    assert json.loads(cli("diff", "--db", db, "-f", "json").stdout)["rewrites"][0] == {
        "old": ["cmp reg, 1", "adc reg, 0"],
        "new": ["test reg, reg"],
        "code": "machine code",
        "places": 18,
        "functions": 18,
        "instructions": -18,
        "bytes": -72,
    }


@pytest.mark.parametrize("output", ["-c -o out/a.o", "-S -emit-llvm -o out/a.ll"])
def test_a_structure_that_grew_is_one_line(tmp_path, output):
    fields = "".join(f"long f{n};" for n in range(40))
    users = "".join(f"long get{n}(struct s *p) {{ return p->f{n} ^ p->f{n + 1}; }}\n" for n in range(39))
    for number, added in enumerate(("", "long added;")):
        source = f"struct s {{ long first; {added} {fields} }};\n{users}"
        db = index(tmp_path, build(tmp_path / str(number), {"a.c": source}, f"clang-22 -O2 a.c {output}")).db
    found = sections(db)
    assert "offsets from 8 on moved by +8: 39 functions" in found["Moved offsets"]
    assert "Top movers" not in found and "Left out" not in str(found)
