import json
import os
import re
import subprocess
from html import unescape

import pytest
from markdown_it import MarkdownIt

import codegendb
from codegendb.queries.report import markdown
from support import cli, index, need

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
        *("Compared", "Coverage", "Totals", "Alerts"),
        *("Top movers in machine code", "Top movers in IR", "Common patterns", "Data and aliases"),
    ]
    assert re.search(r"compiler +cc 1.1 +cc 1.2", text) and re.search(r"label flags +-O2 +-O3", text)
    assert re.search(r"machine code +231 +1,381 -> 2,298 \(\+917, \+66.4%\)\n +IR +6 +12\n", text)
    assert re.search(r"Alerts\n +big .*\n +frame 16 -> 2,064 bytes", text)
    assert "gained `inc`: 230 functions of machine code, +917 instructions\n    smallest: f000" in text
    assert "Left out: 219 functions." in text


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


PROBE = """
const names = () => [...document.querySelectorAll("#rows .name")].map((name) => name.textContent);
const seen = { first: names().length };
document.getElementById("more").click();
seen.all = names().length;
document.querySelector('[data-sort="name"]').click();
seen.sorted = names()[0];
Object.assign(document.getElementById("search"), { value: "F013 inc" }).dispatchEvent(new Event("input"));
seen.filtered = names();
document.querySelector("#rows tr").click();
seen.diff = [".gone", ".come"].map((side) => document.querySelectorAll(`#rows ${side}`).length);
document.querySelector("[data-pattern]").click();
seen.pattern = document.getElementById("count").textContent;
seen.points = document.querySelector("svg").querySelectorAll("circle").length;
document.title = JSON.stringify(seen);
"""


def test_the_page_in_a_browser(report, tmp_path):
    page = report("html")
    assert not re.search(r"""(src|href)=["']?(?!#|x)""", re.sub(r'href="#\w+"', "", page))
    # The page's policy admits its own script alone, so the probe is let in by a nonce.
    page = page.replace("script-src", "script-src 'nonce-probe'")
    (tmp_path / "page.html").write_text(page.replace("</body>", f'<script nonce="probe">{PROBE}</script>'), "utf-8")
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-sync"
    flags += " --disable-component-update --dump-dom" + " --no-sandbox" * (os.geteuid() == 0)
    command = [
        need("chromium"),
        *flags.split(),
        f"--user-data-dir={tmp_path / 'profile'}",
        (tmp_path / "page.html").as_uri(),
    ]
    dom = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout
    assert json.loads(unescape(re.search("<title>(.*?)</title>", dom)[1])) == {
        "first": 200,
        "all": MANY + len(HOSTILE) + 2,
        "sorted": "</script><b>",
        "filtered": ["f013"],
        "diff": [0, 7],
        "pattern": f"Showing 200 of {MANY}",
        "points": 3,
    }
