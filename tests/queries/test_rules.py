# ruff: noqa: E501
import json
import re

import pytest

import codegendb
from support import REPOSITORY, cli, index


def function(name, *lines):
    return f".globl {name}\n.type {name}, @function\n{name}:\n" + "\n".join(lines) + f"\nret\n.size {name}, .-{name}\n"


def tree(filler):
    loop = ("1:", "decl %esi", "jne 1b")
    return {
        "hot/math.s": function("scale", loop[0], "vpaddd (%rdi), %ymm0, %ymm0", *loop[1:])
        + function("slow", "paddd %xmm1, %xmm0", loop[0], "addl (%rdi), %eax", *loop[1:]),
        "net/parse.s": function(
            "parse",
            "endbr64",
            "subq $5000, %rsp",
            "call malloc",
            "call __stack_chk_fail",
            *["incl %eax"] * filler,
            "addq $5000, %rsp",
        )
        + function("_ZN3net4openEi", "pushq %rax", "call _Znwm", "popq %rcx"),
        "a.ll": "define void @f() {\n  call void @free(ptr null)\n  ret void\n}\n",
    }


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rules")
    index(folder, {**tree(4), "net/cut.ll": "define void @g() {\n"}, snapshot="damaged", series="other")
    index(folder, tree(4), snapshot="old")
    return index(folder, tree(9), snapshot="new").db


@pytest.fixture
def check(db, tmp_path):
    def findings(text, snapshot=None, **options):
        (tmp_path / "rules.toml").write_bytes(text if isinstance(text, bytes) else text.replace("; ", "\n").encode())
        with codegendb.open(db, snapshot=snapshot) as database:
            return database.check(tmp_path / "rules.toml", **options)

    return findings


@pytest.mark.parametrize(
    ("rule", "breaches"),
    [
        ("[[growth]]; max_percent = 22", []),
        ("[[growth]]; max_percent = 21", [(None, None, "machine code: 23 -> 28 (+5, +21.7%) instructions, over +21%")]),
        ("[[growth]]; path = 'hot/*'; max_instructions = 0", []),
        ("[[growth]]; per = 'file'; max_instructions = 4", [("net/parse.s", None, "machine code: 14 -> 19 (+5, +35.7%) instructions, over +4")]),
        ("[[growth]]; per = 'function'; max_percent = 49.5", [("net/parse.s", "parse", "10 -> 15 (+5, +50.0%) instructions, over +49.5%")]),
        ("[[growth]]; per = 'function'; max_percent = 1; min_instructions = 16", []),
        ("[[frame]]; max_bytes = 5008", []),
        ("[frame]; max_bytes = 4096", [("net/parse.s", "parse", "frame of 5,008 bytes, over 4,096")]),
        ("[[frame]]; max_bytes = 4096; exclude_function = 'pa*'", []),
        ("[[baseline]]; level = 'x86-64-v3'", []),
        ("[[baseline]]; allow = ['avx', 'avx2']", []),
        ("[[baseline]]; level = 'x86-64-v2'; allow = 'avx'", [("hot/math.s", "scale", "needs avx2, as in vpaddd (%rdi), %ymm0, %ymm0")]),
        ("[[forbidden_calls]]; path = 'hot/*'; callee = 'malloc'", []),
        ("[[forbidden_calls]]; function = ['net::open', 'f']; callee = ['operator new', 'fr?e', 'malloc']", [("a.ll", "f", "calls free"), ("net/parse.s", "net::open(int)", "calls operator new(unsigned long)")]),
        ("[[vectorised]]; function = 'scale'; min_bits = 256", []),
        ("[[vectorised]]; function = 's*'; min_bits = 512", [("hot/math.s", "scale", "its vectors are 256-bit, under 512"), ("hot/math.s", "slow", "none of its loops is vectorised")]),
        ("[[vectorised]]; function = 'parse'", [("net/parse.s", "parse", "is not vectorised")]),
        ("[[hardening]]; function = 'parse'; require = ['stack_protector', 'landing_mark']", []),
        ("[[hardening]]; path = 'net/*'; require = 'landing_mark'", [("net/parse.s", "net::open(int)", "has no landing mark")]),
        ("[[hardening]]; per = 'file'; require = 'stack_protector'", [("hot/math.s", None, "has no stack protector in any function")]),
        ("[[sql]]; query = 'SELECT 1 FROM functions WHERE snapshot != :snapshot'", []),
        ("[[sql]]; query = 'SELECT path, name AS function, frame_size FROM functions WHERE frame_size > 99'", [("net/parse.s", "parse", "frame_size = 5008")]),
    ],
)  # fmt: skip
def test_rule(check, rule, breaches):
    findings = check(rule)
    assert {each.status for each in findings} == {"broken" if breaches else "passed"}
    assert [each[2:5] for each in findings if each.status == "broken"] == breaches


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("[[vectorised]]; function = ['scale', 'gone']", "no function matches function 'gone'"),
        ("[[frame]]; path = 'a.ll'; max_bytes = 1", "no function of machine code matches path 'a.ll'"),
        ("[[forbidden_calls]]; exclude_path = '*'; callee = 'x'", "it covers no function"),
        ("[[growth]]; max_bytes = 10", "max_bytes needs binaries"),
        ("[[hardening]]; require = 'pointer_authentication'", "applies to none"),
        ("[[sql]]; query = 'SELECT nope FROM functions'", "no such column"),
        ("[[sql]]; query = 'DELETE FROM _file'", "can only read"),
    ],
)
def test_a_rule_that_cannot_be_checked_is_an_error(check, rule, message):
    [finding] = check(rule)
    assert finding.status == "error" and message in finding.message


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[vectorized]]; function = 'f'", "did you mean 'vectorised'"),
        (
            "[[frame]]; name = 'small'; max_byte = 1",
            "rule 'small': there is no key 'max_byte'; did you mean 'max_bytes'",
        ),
        ("[[frame]]", "max_bytes is missing"),
        ("[[growth]]", "sets no limit"),
        ("[[growth]]; max_percent = '2%'", "takes a number"),
        ("[[growth]]; max_percent = nan", "takes a number"),
        ("[[baseline]]; level = 'x86-64-v9'", "cannot be 'x86-64-v9'"),
        ("[[forbidden_calls]]; callee = []", "takes a string or a list"),
        ("frame = 4096", "must head a table"),
        ("# nothing", "holds no rules"),
        ("[[frame]; max_bytes = 1", "not valid TOML"),
        (b"# caf\xe9", "not UTF-8"),
    ],
)
def test_a_mistake_in_the_file_is_refused(check, text, message):
    with pytest.raises(codegendb.CodegendbError, match=re.escape(message)):
        check(text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_windows(check, encoding):
    assert [each.status for each in check("[[frame]]\r\nmax_bytes = 9\r\npath = 'hot/*'\r\n".encode(encoding))] == [
        "passed"
    ]


def test_growth_needs_an_earlier_snapshot(check):
    rule = "[[growth]]; max_percent = 0"
    assert [each.status for each in check(rule, "old")] == ["error"]
    assert [each.status for each in check(rule, "old", allow_first=True)] == ["skipped"]
    assert [each.status for each in check(rule, "old", against="new")] == ["passed"]


def test_a_file_that_did_not_read_breaks_the_rules_that_cover_it(check):
    rule = "[[forbidden_calls]]; callee = 'exit'; path = '{}/*'"
    assert [(each.status, each.path) for each in check(rule.format("net"), "damaged")] == [("broken", "net/cut.ll")]
    assert [each.status for each in check(rule.format("hot"), "damaged")] == ["passed"]


@pytest.mark.parametrize(("function", "status"), [("scale", 0), ("slow", 1), ("gone", 2)])
def test_exit_status(db, tmp_path, function, status):
    (tmp_path / "rules.toml").write_text(f"[[vectorised]]\nfunction = '{function}'\n")
    done = cli("check", tmp_path / "rules.toml", "--db", db, "--format", "json")
    assert (done.returncode, [row["status"] for row in json.loads(done.stdout)]) == (
        status,
        [("passed", "broken", "error")[status]],
    )


def test_the_manual_shows_every_kind_and_key(tmp_path):
    from codegendb.queries.rules.parse import KINDS, read_rules

    page = "\n".join((REPOSITORY / "docs" / name).read_text() for name in ("rules.md", "stack.md"))
    (tmp_path / "rules.toml").write_text("\n".join(re.findall(r"(?s)```toml\n(.*?)```", page)))
    assert {rule.kind for rule in read_rules(tmp_path / "rules.toml")} == set(KINDS)
    assert [key for keys in KINDS.values() for key in keys if f"`{key}`" not in page] == []
