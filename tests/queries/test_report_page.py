"""The HTML report, in Chromium."""

import pytest

import codegendb
from browsing import OFF_SCREEN, PHONE, texts
from support import index

MANY = 230
FRAMES = 22
LONG = 900


def tree(night):
    def function(name, body):
        return f".globl {name}\n.type {name}, @function\n{name}:\n{body}ret\n"

    def framed(size):
        return f"subq ${size}, %rsp\ncall g\naddq ${size}, %rsp\n"

    many = "".join(
        function(f"f{n:03}", "incl %eax\n" * (n % 7 + 1) * night + f"addl ${n}, %eax\n") for n in range(MANY)
    )
    frames = "".join(function(f"g{n}", f"movl ${n}, %edi\n" + framed(8 + 16 * night)) for n in range(FRAMES))
    mover = function("mover", "".join(f"xorl ${n}, %ebx\n" for n in range(LONG * (night - 1))))
    table = f".data\n.globl table\ntable:\n.zero {4096 * night}\n"
    names = f'define i32 @"</script><img src=x>"() {{\n  ret i32 {night}\n}}\n'
    array = f'target datalayout = "e"\n@array = global [{100 * night} x i32] zeroinitializer\n'
    return {"many.s": many + mover + table, "frames.s": frames, "a.ll": array + names}


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    index(folder, tree(1), snapshot="monday")
    index(folder, tree(1) | {"many.s": b"\x7fELF cut short"}, snapshot="tuesday")
    index(folder, tree(1), snapshot="wednesday")
    db = index(folder, tree(2), snapshot="thursday").db
    with codegendb.open(db) as database:
        (folder / "report.html").write_text(database.report(database.diff(), "html"), "utf-8")
    return (folder / "report.html").as_uri()


def listed(page):
    return texts(page, "#rows .name")


def test_filters_sort_and_open_diffs_outlast_a_reload(page, report):
    page.goto(report)
    assert len(listed(page)) == 200
    page.click("#more")
    assert len(listed(page)) == MANY + FRAMES + 4
    page.click('[data-sort="name"]')
    assert listed(page)[0] == "</script><img src=x>"
    page.select_option("#file", "many.s")
    page.fill("#search", "F01")
    page.click('[data-sort="name"]')
    page.click("#rows >> text=f013")
    page.click('[data-list="top movers in machine code"] >> text=f006')
    for _ in range(2):
        assert listed(page) == [f"f01{n}" for n in reversed(range(10))]
        assert texts(page, '[aria-expanded="true"] .name') == ["f006", "f013"]
        assert texts(page, "#rows .come") == ["+incl %eax"] * 7
        assert texts(page, "#rows .diff thead th") == ["\u2212 old: wednesday", "+ new: thursday"]
        page.reload()


def test_each_kind_of_cause_finds_as_many_as_the_page_counts(page, report):
    page.goto(report)
    page.select_option("#cause", label=f"larger frame ({FRAMES})")
    assert sorted(listed(page)) == sorted(f"g{n}" for n in range(FRAMES))
    for link in page.locator("[data-pattern]").all():
        count = link.text_content().split()[0]
        link.click()
        page.locator("#count", has_text=f"of {count}").wait_for()
    assert page.locator("[data-pattern]").count() >= 2


def test_a_functions_link_opens_its_diff(page, report):
    page.goto(report + "#name=f1")
    hrefs = [page.locator(f"a:has-text('{name}')").first.get_attribute("href") for name in ("f101", "mover")]
    for href, name, rows in zip(hrefs, ("f101", "mover"), (4, LONG), strict=True):
        page.goto("about:blank")
        page.goto(report + href)
        assert (texts(page, '[aria-expanded="true"] .name'), page.locator(".come").count()) == ([name], rows)
        assert -1 < page.locator('[aria-expanded="true"]').bounding_box()["y"] < page.viewport_size["height"]


def test_data_has_its_sizes(page, report):
    page.goto(report + "#status=data&sort=name")
    assert texts(page, "#rows .old, #rows .new") == ["400 B", "800 B", "4,096 B", "8,192 B"]


def test_a_night_that_did_not_read_is_a_gap_in_its_own_plot(page, report):
    page.goto(report)
    machine, ir = (page.locator("figure", has_text=f"Instructions of {each}") for each in ("machine code", "IR"))
    assert [each.partition(":")[0] for each in texts(machine, "circle")] == ["monday", "wednesday", "thursday"]
    assert texts(machine, "line.gap") == ["tuesday: not known: many.s did not read in full"]
    assert texts(machine, "text[transform]") == ["monday", "tuesday", "wednesday", "thursday"]
    assert (machine.locator("polyline").count(), ir.locator("polyline").count(), ir.locator("circle").count()) == (
        2,
        1,
        4,
    )


def test_nothing_is_off_a_phones_screen(page, report):
    page.set_viewport_size(PHONE)
    page.goto(report + "#show=g1+in+frames.s")
    assert page.locator(".come").first.is_visible() and page.locator("#rows .cause").first.is_visible()
    assert page.evaluate(OFF_SCREEN) == []
