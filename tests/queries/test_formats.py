import io
import json

import pytest

from codegendb.queries.text.formats import Format, write_rows


def written(format, rows, columns=("name", "n"), **options):
    out = io.StringIO()
    write_rows(columns, rows, Format(format), out, **options)
    return out.getvalue()


@pytest.mark.parametrize(
    ("format", "expected"),
    [
        ("table", "name     n\n----  ----\na, b     7\nc     NULL\n"),
        ("csv", 'name,n\n"a, b",7\nc,\n'),
        ("tsv", "name\tn\na, b\t7\nc\t\n"),
        ("json", '[\n{"name": "a, b", "n": 7},\n{"name": "c", "n": null}\n]\n'),
        ("jsonl", '{"name": "a, b", "n": 7}\n{"name": "c", "n": null}\n'),
        ("markdown", "| name | n |\n| --- | --- |\n| a, b | 7 |\n| c |  |\n"),
    ],
)
def test_each_format(format, expected):
    assert written(format, [("a, b", 7), ("c", None)]) == expected


def test_json_is_always_valid():
    assert json.loads(written("json", [])) == []
    assert json.loads(written("json", [(b"\x01", float("inf"))], ("a", "a"))) == [{"a": "01", "a_2": "inf"}]


@pytest.mark.parametrize("format", Format)
def test_no_escape_reaches_a_terminal(format):
    assert written(format, [("red\x1b[31m\x9b\u202e", 1)]).replace("\n", "").replace("\t", "").isprintable()


def test_formulas_are_guarded_unless_raw():
    rows = [("=1+1", -3), ("@f", "-3"), (" +x", "-8(%rbp)")]
    assert written("csv", rows).splitlines()[1:] == ["'=1+1,-3", "'@f,-3", "' +x,'-8(%rbp)"]
    assert written("csv", rows, raw=True).splitlines()[1:] == ["=1+1,-3", "@f,-3", " +x,-8(%rbp)"]


def test_names_are_not_markup():
    row = written("markdown", [("<img src=x>|[a](b) *c*\n`d`", "snake_case")]).splitlines()[2]
    assert row == r"| &lt;img src=x&gt;\|\[a\](b) \*c\*\\n\`d\` | snake_case |"


def test_a_table_fits_the_terminal():
    lines = written("table", [("x" * 200, 12345)], width=40).splitlines()
    assert lines[2] == "x" * 32 + "…  12345"


@pytest.mark.parametrize("format", Format)
def test_rows_are_written_as_they_come(format):
    out = io.StringIO()

    def rows():
        yield from [("a", 1)] * 2000
        assert out.getvalue().count("\n") >= 2000

    write_rows(("name", "n"), rows(), format, out)
