import pytest

from codegendb.api import Database
from codegendb.model.errors import CodegendbError
from codegendb.queries.contents import find
from codegendb.queries.listing import blocks, show
from support import cli, index, run_tool

SUM = """\t.file 1 "sum.c"
\t.globl sum
\t.type sum,@function
sum:
\t.loc 1 1
\txorl %eax, %eax
.L2:
\t.loc 1 2
\taddl (%rdi), %eax # next
\tdecl %esi
\tjne .L2
\tret
\t.size sum,.-sum
"""
ODD = 'a"b\\<i>&\x1b[31m'
NAMES = ["_ZN2ns6Parser5parseEi", "_ZN2ns6Parser5parseEd", "_Z3maxIiET_S0_S0_", "twin", "clone.isra.0"]
IR = "".join(f"define void @{name}() {{\n  ret void\n}}\n" for name in [*NAMES, '"a\\22b\\5C<i>&\\1B[31m"'])
FILES = {
    "sum.s": SUM,
    "sum.c": "int total = 0;\n  while (n--)   total += *p;\n",
    "a.ll": IR + "declare void @puts()\n@nickname = alias void (), ptr @twin\n",
    "b.ll": "define void @twin() {\n  ret void\n}\n",
}


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    return index(tmp_path_factory.mktemp("show"), FILES).db


@pytest.fixture
def connection(db):
    with Database(db) as database:
        yield database.connection


def test_text_has_blocks_loops_and_source_lines(db):
    assert cli("show", "sum", "--db", db).stdout.splitlines() == [
        "sum",
        "sum.s: x86, 5 instructions, 3 blocks, 1 loop, frame 8 bytes",
        "",
        "block 0  -> 1",
        "     ; sum.c:1  int total = 0;",
        "  0  xorl %eax, %eax",
        "",
        "| block 1 (.L2), loop header at depth 1  -> 1, 2",
        "|      ; sum.c:2  while (n--) total += *p;",
        "|   1  addl (%rdi), %eax  ; next",
        "|   2  decl %esi",
        "|   3  jne .L2",
        "",
        "block 2",
        "     ; sum.c:2  while (n--) total += *p;",
        "  4  ret",
    ]


def test_colour_is_ours_alone(db):
    with Database(db) as database:
        assert "\x1b" not in database.show(ODD)
    assert "\x1b[33mjne .L2\x1b[0m" in cli("show", "sum", "--color", "--db", db).stdout


def test_graphviz_draws_the_flow(db, connection):
    drawn = run_tool("dot", "-Tplain", input=cli("show", "sum", "--format", "dot", "--db", db).stdout)
    edges = [(words[1], words[2], words[-1]) for words in map(str.split, drawn.splitlines()) if words[0] == "edge"]
    assert sorted(edges) == [("b0", "b1", "black"), ("b1", "b1", "red"), ("b1", "b2", "black")]
    odd = blocks.load(connection, find.find_one(connection, ODD).function_id)
    assert "a&quot;b\\&lt;i&gt;&amp;\\x1b[31m</text>" in run_tool("dot", "-Tsvg", input="\n".join(show.as_dot(odd)))


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("_ZN2ns6Parser5parseEi", NAMES[:1]),
        ("ns::Parser::parse(int)", NAMES[:1]),
        ("ns::Parser::parse", NAMES[1::-1]),
        ("Parser::parse", NAMES[1::-1]),
        ("*parse(d*", NAMES[1:2]),
        ("max", NAMES[2:3]),
        ("max<int>", NAMES[2:3]),
        ("clone", ["clone.isra.0"]),
    ],
)
def test_ways_to_name_a_function(connection, text, names):
    assert [each.name for each in find.find_all(connection, text)] == names


@pytest.mark.parametrize(
    ("text", "path", "message", "choices"),
    [
        ("twin", None, "names 2 functions", ["a.ll: twin", "b.ll: twin"]),
        ("sum", "*.ll", "in no file that matches", ["sum.s: sum"]),
        ("twinn", None, "come close", ["twin"]),
        ("parze", None, "come close", ["ns::Parser::parse(double)"]),
        ("puts", None, "only declared", []),
        ("nickname", None, "alias of twin", []),
        ("\udcff", None, "there is no function", []),
    ],
)
def test_a_name_that_does_not_do_is_explained(connection, text, path, message, choices):
    with pytest.raises(CodegendbError, match=message) as caught:
        find.find_one(connection, text, path)
    assert list(caught.value.choices) == choices


def test_the_command_lists_candidates_and_takes_a_choice(db):
    done = cli("show", "twin", "--db", db)
    assert (done.returncode, done.stdout, done.stderr.splitlines()[1:]) == (2, "", ["  a.ll: twin", "  b.ll: twin"])
    assert "b.ll: llvm, 1 instruction" in cli("show", "twin", "--path", "b*", "--db", db).stdout
    assert cli("show", "twin", "--all", "--db", db).stdout.count("ret void") == 2
