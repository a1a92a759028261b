"""A constant counts with all that it leads to, in every form of input and in either byte order."""

import pytest

import codegendb
from codegendb.model.links import MOST_LINKS
from support import index, run_tool, write_tree

FORMS = {"x.s": None, "x.o": "gcc -c", "x.so": "gcc -shared -nostdlib -s"}


def assembly(constants, **users):
    """Makes a file in which each function takes the address of one of the constants."""
    code = [
        f".globl {name}\n.type {name}, @function\n{name}: leaq {label}(%rip), %rax\nret\n.size {name}, .-{name}"
        for name, label in users.items()
    ]
    return "\n".join([".text", *code, '.section .data.rel.ro,"aw"\n.p2align 3', *constants, ""])


def chain(length, last):
    return [*(f".Lc{at}: .quad .Lc{at + 1}" for at in range(length)), f".Lc{length}: .quad {last}"]


def ring(prefix, numbers, order=None):
    order = order or range(len(numbers))
    following = dict(zip(order, [*order[1:], order[0]], strict=True))
    return [f".L{prefix}{at}: .quad .L{prefix}{following[at]}, {number}" for at, number in enumerate(numbers)]


@pytest.fixture
def changes(tmp_path):
    """Gives the functions that differ between two texts of assembly, in each of the forms."""

    def compared(old, new, forms=FORMS):
        for side, text in (("old", old), ("new", new)):
            folder = write_tree(tmp_path / side, {"x.s": text})
            for name in [each for each in forms if FORMS[each]]:
                run_tool(*FORMS[name].split(), "x.s", "-o", name, cwd=folder)
            indexed = index(tmp_path, folder, snapshot=side)
        with codegendb.open(indexed.db) as database:
            return {(each.path, each.name): each.status for each in database.diff().functions}

    return compared


def in_all_forms(*names):
    return {(path, name): "changed" for path in FORMS for name in names}


@pytest.mark.parametrize("length", [4, 3000])
def test_a_change_at_the_end_of_a_chain_reaches_its_user(changes, length):
    old, new = (assembly([*chain(length, last), ".Lother: .quad 5"], f=".Lc0", g=".Lother") for last in (1, 2))
    assert changes(old, new) == in_all_forms("f")


def test_all_of_a_long_pointee_counts(changes):
    old, new = (assembly([".La: .quad .Lb", ".Lb: .fill 200, 8, 7", f".quad {last}"], f=".La") for last in (1, 2))
    assert changes(old, new) == in_all_forms("f")


def test_constants_that_are_shared_at_each_level_are_read_once(changes):
    levels = [f".Lc{at}: .quad .Lc{at + 1}, .Lc{at + 1}" for at in range(200)]
    old, new = (assembly([*levels, f".Lc200: .quad {last}"], f=".Lc0") for last in (1, 2))
    assert changes(old, new) == in_all_forms("f")


def test_a_change_anywhere_in_a_ring_reaches_every_user(changes):
    old, new = (assembly(ring("r", [*range(1, 40), last]), f=".Lr0", g=".Lr20") for last in (98, 99))
    assert changes(old, new) == in_all_forms("f", "g")


def test_the_order_of_a_ring_counts(changes):
    old, new = (assembly(ring("r", range(1, 22), [*range(19), *end]), f=".Lr0") for end in ((19, 20), (20, 19)))
    assert changes(old, new) == in_all_forms("f")


def test_a_ring_is_the_same_however_it_is_numbered_laid_out_or_entered(changes):
    old = assembly(ring("r", range(1, 9)), f=".Lr0", g=".Lr5")
    new = assembly(ring("other", range(1, 9))[::-1], g=".Lother5", f=".Lother0")
    assert changes(old, new) == {}


def test_a_function_that_leads_to_more_links_than_are_kept_is_unknown(changes):
    statics = range(MOST_LINKS + 1)
    constants = [".La: .quad .Lb", ".Lb:", *(f".quad n.{at}" for at in statics), ".Lother: .quad 5"]
    text = assembly([*constants, ".bss", *(f"n.{at}: .zero 4" for at in statics)], f=".La", g=".Lother")
    assert changes(text, text + ".globl more\nmore: .zero 4\n", ["x.s"]) == {("x.s", "f"): "unknown"}


def test_a_ring_in_ir_counts_whole(compare):
    def module(last):
        numbers = [*range(19), last]
        constants = [
            f"@.str.{at} = private constant {{ ptr, i32 }} {{ ptr @.str.{(at + 1) % 20}, i32 {number} }}"
            for at, number in enumerate(numbers)
        ]
        return {"a.ll": "\n".join([*constants, "define ptr @f() {", "  ret ptr @.str.0", "}", ""])}

    assert [(each.name, each.status) for each in compare(module(98), module(99)).functions] == [("f", "changed")]


def test_a_name_that_looks_like_an_address_is_a_name(compare):
    def module(name):
        return {"a.ll": f'@"{name}" = internal global i32 0\ndefine ptr @f() {{\n  ret ptr @"{name}"\n}}\n'}

    assert not compare(module("n.1.a#2"), module("n.2.a#2")).functions


def test_a_change_in_a_table_is_shown_at_its_place(compare):
    def table(number):
        return {"a.s": assembly([".La: .fill 100, 4, 7", f".long {number}"], f=".La")}

    [change] = compare(table(8), table(9)).functions
    assert [cause.text for cause in change.causes] == ["constant changed at byte 400 (read as int32): `8` -> `9`"]


@pytest.mark.parametrize(
    "command",
    [
        "clang --target=armeb-linux-gnueabihf",
        "clang --target=arm-linux-gnueabihf",
        "arm-linux-gnueabihf-gcc -mbig-endian -g",
        "aarch64-linux-gnu-gcc -mbig-endian -fverbose-asm",
    ],
)
def test_numbers_are_read_in_the_files_byte_order(compare, command):
    def built(factor, weight):
        source = f"double f(double x) {{ return x * {factor}; }} short weights[] = {{ 1, 2, {weight}, 4, 5, 6 }};"
        return {"a.s": run_tool(*command.split(), "-O2", "-S", "-xc", "-", "-o", "-", input=source)}

    diff = compare(built(3.14159, 3), built(2.71828, 9))
    causes = [cause.text for change in diff.functions + diff.symbols for cause in change.causes]
    assert causes == [
        "constant changed: `3.14159` -> `2.71828`",
        "initialiser changed at byte 4 (read as int16): `3` -> `9`",
    ]


def test_a_big_endian_listing_has_its_literals_in_that_order(compare, tmp_path):
    def listed(factor):
        source = f"double f(double x) {{ return x * {factor}; }}"
        run_tool(
            "arm-linux-gnueabihf-gcc", "-mbig-endian", "-marm", "-O2", "-c", "-xc", "-", input=source, cwd=tmp_path
        )
        return {"a.lst": run_tool("arm-linux-gnueabihf-objdump", "-dr", "./-.o", cwd=tmp_path)}

    [change] = compare(listed(3.14159), listed(2.71828)).functions
    assert [cause.text for cause in change.causes] == ["constant changed: `3.14159` -> `2.71828`"]


def test_one_word_among_zeros_is_read_whole(compare):
    old, new = ({"a.s": assembly([f".La: .long {number << 24}, 0, 0, 0"], f=".La")} for number in (10, 20))
    [change] = compare(old, new).functions
    assert change.causes[0].facts[0][1:3] == (str(10 << 24), str(20 << 24))
