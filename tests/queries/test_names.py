"""A function is found by the name that people write, and a name that finds nothing is never taken for an answer."""

import pytest

import codegendb
from support import build, cli, index

SOURCE = """#include <string>
struct [[gnu::abi_tag("one", "two")]] Edge { std::string label(int) const; int label(char) const; };
std::string title = "t";
__attribute__((noinline)) std::string Edge::label(int n) const { return std::string(n, '%s'); }
__attribute__((noinline)) int Edge::label(char c) const { return c + 1; }
namespace n { template <class T> __attribute__((noinline)) std::string show(T t) { return Edge().label(t); } }
int main(int n, char **) { return n::show(n).size() + Edge().label(char(n)) + title.size(); }
"""
LABEL, OVERLOAD = "_ZNK4EdgeB3oneB3two5labelB5cxx11Ei", "_ZNK4EdgeB3oneB3two5labelEc"


@pytest.fixture(scope="module")
def indexed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("names")
    for fill in "xy":
        steps = "mkdir out/bin", "g++ -O1 -g a.cc -Wl,-Map=out/bin/app.map -o out/bin/app"
        found = index(folder, build(folder / fill, {"a.cc": SOURCE % fill}, *steps))
    return found


@pytest.mark.parametrize(
    "name", ["Edge::label(int) const", "Edge[abi:one][abi:two]::label[abi:cxx11](int) const", "Edge::label(i*"]
)
def test_abi_tags_may_be_left_out(indexed, name):
    for command in ("show", "diff", "history"):
        done = cli(command, *(["--function"] if command == "diff" else []), name, "--db", indexed.db)
        assert done.returncode == 0 and "label" in done.stdout, done.stderr
    assert {caller[:4] for (caller,) in indexed.query("callers", "caller", function=name)} == {"std:"}
    assert indexed.query("why-linked", "path", symbol=name)
    [(function, _)] = indexed.broken(f"[[frame]]; function = '{name}'; max_bytes = 1")
    assert "label" in function


def test_a_plain_name_finds_overloads_with_and_without_a_tag(indexed):
    said = cli("show", "Edge::label", "--db", indexed.db).stderr
    assert LABEL in said and OVERLOAD in said
    assert "show" in cli("show", "show", "--db", indexed.db).stdout
    assert indexed.query("why-linked", "path", symbol="title")


@pytest.mark.parametrize(
    ("query", "given", "offer"),
    [
        ("callers", {"function": "mian"}, "no symbol in the snapshot matches `mian`; did you mean `main`"),
        ("all-callers", {"function": "Edge::lable"}, "did you mean `Edge[abi:one][abi:two]::label"),
        ("loops", {"function": "zzz*"}, "matches `zzz*`"),
        ("why-linked", {"symbol": "titel"}, "did you mean `title[abi:cxx11]`"),
        ("largest-functions", {"path": "app"}, "no file in the snapshot matches `app`; did you mean `bin/app`?"),
        ("size-by-source-line", {"source": "a.c"}, "did you mean `a.cc`"),
        ("size-by-symbol", {"section": "text"}, "did you mean `.text`"),
        ("size-by-object", {"library": "libnone.a"}, "no library"),
    ],
)
def test_what_matches_nothing_is_refused_with_the_nearest(indexed, query, given, offer):
    with pytest.raises(codegendb.CodegendbError) as raised:
        indexed.query(query, "", **given)
    assert offer in str(raised.value)
    [(name, value)] = given.items()
    done = cli("query", query, "--param", f"{name}={value}", "--db", indexed.db)
    assert (done.returncode, done.stdout) == (2, "") and offer in done.stderr


def test_a_function_that_nothing_calls_has_no_rows(indexed):
    assert indexed.query("callers", "caller", function="_start") == []
