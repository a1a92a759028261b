import pytest

from codegendb.ingest.isa.common.expression import Expression, evaluate, floating, signed, split_operands
from support import run_tool

CONSTANTS = ["010", "0b101", "-0x10", "1+2*3", "1<<3|1", "4+3&1", "1|2<<2", "-7/2", "-7%2", "~0xf", "'a'+1", "(1+2)*3"]


def test_constants_have_the_assemblers_precedence():
    source = "".join(f".quad {text}\n" for text in CONSTANTS)
    printed = run_tool("llvm-mc", "-triple=aarch64", input=source).split(".xword")[1:]
    assert [evaluate(text).addend for text in CONSTANTS] == [int(value) for value in printed]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("table+8", Expression("table", 8)),
        ("8+table-2", Expression("table", 6)),
        ("memcpy@PLT", Expression("memcpy", 0, "PLT")),
        ('"a b, c"@PAGEOFF+4', Expression("a b, c", 4, "PAGEOFF")),
        ("flag-(.LPIC0+4)", Expression("flag", -4, None, ".LPIC0")),
        ("(.L5-.L4)/4", Expression(".L5", None, None, ".L4")),
        ("1f", Expression("1f", 0)),
        ("größe+1", Expression("größe", 1)),
        ("?f@@YAXXZ", Expression("?f@@YAXXZ", 0)),
    ],
)
def test_symbols(text, expected):
    assert evaluate(text) == expected


@pytest.mark.parametrize(
    "text", ["", "a b", "1+", "(1", "1/0", "09", "3x", "%", '"open', "(" * 5000 + "1" + ")" * 5000]
)
def test_what_is_no_expression(text):
    assert evaluate(text) is None


def test_signed_by_width():
    assert [signed(0xFFFFFFFF, 32), signed(0xFFFFFFFF), signed(2**64 - 2), signed(2**64)] == [-1, 2**32 - 1, -2, None]


def test_floats_are_finite():
    assert [floating("2.0e+1"), floating("1e999"), floating("7")] == [20.0, None, None]


def test_commas_in_brackets_and_quotes_do_not_split():
    assert split_operands("a, [b, c]!, {d, e}, \"f, g\", #','") == ["a", "[b, c]!", "{d, e}", '"f, g"', "#','"]
    assert split_operands("a, [b") is None
    assert split_operands("a], [b") is None
