import json
import re
import sys
from collections import Counter

import pytest
from markdown_it import MarkdownIt

import codegendb
from codegendb.queries.report import markdown
from support import cli, index, ir_function, run_tool

HOSTILE = ["<img src=x>", "</script><b>", "red\\1B[31m", "a|b`c`[link](x)", "line\\0A# heading", "@someone **bold**"]
MANY = 230


def tree(value):
    names = "".join(
        f'define i32 @"{name}"() {{\n  call void @"{name}{value}"()\n  ret i32 {value}\n}}\n' for name in HOSTILE
    )
    many = "".join(
        f".globl f{n:03}\nf{n:03}:\n" + "incl %eax\n" * (n % 7 + 1) * value + f"addl ${n}, %eax\nret\n"
        for n in range(MANY)
    )
    frame = (
        f".globl big\nbig:\nsubq ${8 + 2048 * (value - 1)}, %rsp\ncall g\naddq ${8 + 2048 * (value - 1)}, %rsp\nret\n"
    )
    files = {
        "<i>a|b.ll": names + f"@table = global i32 {value}\n",
        "many.s": many + frame + '.ident "cc 1.' + f'{value}"\n',
    }
    return files | ({"cut.ll": "define void @`<u>`("} if value > 1 else {})


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    index(folder, tree(1), snapshot="first")
    index(folder, tree(1), snapshot="old", labels={"flags": "-O2"})
    return index(folder, tree(2), snapshot="new", labels={"flags": "-O3 <s>`"}).db


@pytest.fixture(scope="module")
def report(db):
    with codegendb.open(db) as database:
        whole = database.diff()
        yield lambda format, top=10, **only: database.report(database.diff(**only) if only else whole, format, top)


def test_the_text_says_things_in_order_of_urgency(report):
    text = report("text")
    assert re.findall(r"(?m)^[A-Z][\w ]+$", text) == [
        *("Compared", "Coverage", "Better and worse", "Totals", "Alerts"),
        *("Top movers in machine code", "Top movers in IR", "Top movers by share", "Common rewrites", "Data"),
    ]
    assert re.search(r"compiler +cc 1.1 +cc 1.2", text) and re.search(r"label flags +-O2 +-O3", text)
    assert re.search(r"machine code +231 +1,381 -> 2,298 \(\+917, \+66.4%\)\n +IR +6 +12\n", text)
    assert re.search(r"Alerts\n +big .*\n +frame 16 -> 2,064 bytes", text)
    assert (
        "nothing -> `inc reg`: 33 places in 33 functions of machine code, +33 instructions\n    example: f000" in text
    )
    assert "Left out: 209 functions." in text


def test_json_leaves_nothing_out(db):
    done = cli("diff", "--db", db, "--format", "json", "--exit-code")
    found = json.loads(done.stdout)
    assert (done.returncode, found["old"], found["new"]) == (1, "old", "new")
    assert len(found["functions"]) == found["summary"]["changed"] == MANY + len(HOSTILE) + 1
    wanted = {"path": "many.s", "old_path": "many.s", "name": "f006", "old_name": "f006", "status": "changed"}
    wanted |= {"old_instructions": 9, "new_instructions": 16, "causes": ["gained 7 `inc`"]}
    assert found["functions"][0].items() >= wanted.items()
    assert [(each["name"], each["status"]) for each in found["symbols"]] == [("table", "changed")]


def test_choosing_snapshots(db):
    assert cli("diff", "first", "old", "--db", db, "--exit-code").returncode == 0
    with codegendb.open(db, snapshot="first") as database:
        assert database.diff("old").new.snapshot.name == "new"
        with pytest.raises(codegendb.CodegendbError, match="first snapshot of series 'main'"):
            database.diff()


@pytest.mark.parametrize("only", [{}, {"function": "*", "path": "*.ll"}])
def test_names_do_not_become_markup_or_escapes(report, only):
    assert "\x1b" not in (text := report("text", **only)) and "red\\x1b[31m" in text and "\n# heading" not in text
    made = MarkdownIt("commonmark").enable("table").render(report("markdown", **only))
    tags = set("h2 h3 p code pre table thead tbody tr th td br ul li details summary".split())  # noqa: SIM905
    assert set(re.findall(r"<(\w+)", made)) <= tags and "<code>a|b`c`[link](x)</code>" in made
    assert "@someone" not in re.sub(r"(?s)<code.*?</code>", "", made)
    assert not re.search("<(img|b|i|s|u)[ >]", page := report("html", **only)) and page.count("</script>") == 2


@pytest.mark.parametrize("options", [{"top": 1000}, {"function": "*"}])
def test_markdown_fits_a_comment_and_counts_the_rest(report, monkeypatch, options):
    monkeypatch.setattr(markdown, "LIMIT", 9000)
    text = report("markdown", **options)
    assert 4000 < len(text) <= 9000 and re.search(r"Left out: \d+ functions", text)


def test_a_rewrite_is_shown_once_and_sources_are_named(tmp_path):
    for name, body in (("old", "return x * 3;"), ("new", "g(x * 0.5); return x / y;")):
        source = "void g(int);\n" + "".join(f"int f{n}(int x, int y) {{ {body} }}\n" for n in range(2))
        text = run_tool("clang", "-g", "-O1", "-S", "-emit-llvm", "-xc", "-", "-o-", input=source)
        db = index(tmp_path, {"a.ll": text}, snapshot=name).db
    with codegendb.open(db) as database:
        reports = {format: database.report(database.diff(), format) for format in ("text", "markdown", "html", "json")}
    assert re.findall(r"example: (\w+)", reports["text"]) == ["f0"]
    assert "Common rewrites" in reports["text"] and "Common rewrites" not in reports["markdown"]
    with codegendb.open(db) as database:  # a comment gives rewrites once it cannot list every function
        assert "sdiv i32" in database.report(database.diff(), "markdown", top=1)
    assert "at `<stdin>:3`" in reports["text"] and "at `<stdin>:3`" in reports["markdown"]
    assert "at <code>&lt;stdin&gt;:3</code>" in reports["html"]
    source = json.loads(reports["json"])["functions"][0]["sources"][0]
    assert source.pop("file").endswith("<stdin>")
    assert source == {"side": "new", "line": 2, "inlined": None, "instructions": 5}


def test_work_grows_no_faster_than_a_switch(tmp_path, monkeypatch):
    """Work is counted as calls, characters of JSON parsed, and steps of SQLite's machine."""

    def work(cases):
        (tmp_path / str(cases)).mkdir()
        for changed in (0, 1):
            switch = "".join(f"i32 {n}, label %c{n}\n" for n in range(cases))
            blocks = "".join(f"c{n}:\nbr label %end\n" for n in range(cases))
            phi = "".join(f", [ {n + changed * (n % 9 == 7)}, %c{n} ]" for n in range(cases))
            body = f"e:\nswitch i32 %x, label %end [\n{switch}]\n{blocks}end:\n%r = phi i32 [ 0, %e ]{phi}\n"
            text = f"define i32 @f(i32 %x) {{\n{body}ret i32 %r\n}}\n"
            db = index(tmp_path / str(cases), {"a.ll": text}, snapshot=str(changed)).db
        counts, loads = Counter(), json.loads
        with codegendb.open(db) as database, monkeypatch.context() as patch:
            patch.setattr(json, "loads", lambda text: counts.update(json=len(text)) or loads(text))
            database.connection.set_progress_handler(lambda: counts.update(sqlite=1), 100)
            sys.setprofile(lambda *_: counts.update(calls=1))
            try:
                for diff in (database.diff(), database.diff(function="f")):
                    assert [change.status for change in diff.functions] == ["changed"]
                    for format in ("text", "markdown", "json"):
                        database.report(diff, format)
            finally:
                sys.setprofile(None)
        return counts

    work(10)  # the first diff imports modules
    small, large = work(100), work(400)
    assert [kind for kind in ("calls", "json", "sqlite") if not 0 < large[kind] < 5 * small[kind]] == []


def calls_made(action):
    counts = Counter()
    sys.setprofile(lambda *_: counts.update(calls=1))
    try:
        action()
    finally:
        sys.setprofile(None)
    return counts["calls"]


def test_a_diff_is_linear_in_a_functions_callees(tmp_path):
    def work(count):
        (folder := tmp_path / str(count)).mkdir()
        for name, body in (("was", "negl %eax\n"), ("now", "shll %cl, %eax\nxorl %edx, %eax\n")):
            names = [f"{name}{n}" for n in range(count)]
            text = ".globl start\nstart:\n" + "".join(f"call {each}\n" for each in names) + "ret\n"
            db = index(folder, {"a.s": text + "".join(f".globl {each}\n{each}:\n{body}ret\n" for each in names)}).db
        with codegendb.open(db) as database:
            return calls_made(lambda: database.diff(function="start"))

    work(5)
    assert work(400) < 5 * work(100)


def test_a_history_is_linear_in_the_files_that_hold_the_function(tmp_path):
    def work(count):
        (folder := tmp_path / str(count)).mkdir()
        for night in (0, 1):
            db = index(folder, {f"t{n}.ll": ir_function("main", 2 * n + night) for n in range(count)}).db
        with codegendb.open(db) as database:
            return calls_made(lambda: database.history("main"))

    work(5)
    assert work(200) < 5 * work(50)
