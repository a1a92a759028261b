"""The regions of `--linker-script`, against what GNU ld makes of the same script."""

import random
import re

import pytest

from codegendb.model.errors import CodegendbError
from support import build, index, run_tool, write_tree

SOURCE = "int level = 1; void start(void) { for (;;) level++; }"
SECTIONS = "ENTRY(start) SECTIONS { .text : { *(.text*) } >ROM .data : { *(.data*) } >RAM AT>ROM }\n"
MEMORY = "MEMORY { ROM (rx) : ORIGIN = 0x1000, LENGTH = 8K\n RAM : ORIGIN = 0x20000000, LENGTH = %s }\n"


def linked(folder, files, *flags):
    """The origin and length of each region, from the map, which is not left beside the program."""
    command = (
        f"arm-none-eabi-gcc -mthumb -mcpu=cortex-m3 -O1 -nostdlib a.c -Wl,-Map=a.map {' '.join(flags)} -o out/fw.elf"
    )
    build(folder, {"a.c": SOURCE, **files}, command)
    table = (folder / "a.map").read_text().partition("*default*")[0]
    return [(name, int(a, 16), int(b, 16)) for name, a, b in re.findall(r"(?m)^(\w+) +0x(\w+) +0x(\w+)", table)]


def regions(folder, *scripts):
    db = index(folder, folder / "out", linker_scripts=[folder / each for each in scripts])
    query = "SELECT region, origin, length FROM regions WHERE snapshot = ? ORDER BY pos"
    return db, db.rows(query, db.summary.snapshot)


def expression(chance, depth):
    if not depth:
        numbers = ["7", "0x1F", "4K", "1M", "010", "20h", "101b", "17o", "12d", "$ff", "0x2k", "GIVEN", "ZERO", "own"]
        return chance.choice([*numbers, "LENGTH(ROM)", "ORIGIN(BOOT)", "DEFINED(GIVEN)", "DEFINED(ABSENT)", "later"])
    a, b, c = (expression(chance, chance.randrange(depth)) for _ in range(3))
    operator = chance.choice(["+", "-", "*", "&", "|", "<", ">=", "==", "!=", "&&", "||"])
    forms = [f"{a} {operator} {b}"] * 4 + [
        f"({a})",
        f"({a} ? {b} : {c})",
        f"(({a}) / 3)",
        f"(({a}) % 7)",
        f"(({a}) << 2)",
    ]
    return chance.choice(
        [*forms, f"MAX({a}, {b})", f"MIN({a}, {b})", f"ALIGN({a}, 16)", f"-({a})", f"~({a})", f"!({a})"]
    )


def test_seeded_expressions_have_the_linkers_values(tmp_path):
    chance = random.Random(1)
    more = "".join(
        f"R{n} : org = 0x40000000 + {n} * 1M, len = ({expression(chance, 4)}) & 0xfffff\n" for n in range(150)
    )
    script = (
        f'own = 3; own *= 5; later = own + 1;\n{MEMORY % "4K"} REGION_ALIAS("BOOT", ROM) MEMORY {{ {more} }} {SECTIONS}'
    )
    stated = linked(tmp_path, {"a.ld": script}, "-Wl,--defsym=GIVEN=0x30,--defsym=ZERO=0 -T a.ld")
    assert regions(tmp_path, "a.ld")[1] == stated and len({length for _, _, length in stated}) > 30


def test_includes_and_several_scripts(tmp_path):
    files = {
        "board/memory.x": "MEMORY { INCLUDE rom.ld\n RAM (!rx) : o = 0x20000000, l = 4K }",
        "board/rom.ld": "/* a comment } */ ROM (rx) : ORIGIN = 0x1000, LENGTH = 8K",
        "rt/link.x": 'OUTPUT_FORMAT("elf32-littlearm") INCLUDE memory.x\n' + SECTIONS,
    }
    stated = linked(tmp_path, files, "-Lboard -T rt/link.x")
    for scripts in (["rt/link.x", "board/memory.x"], ["board/memory.x", "rt/link.x"], ["board/memory.x"]):
        assert regions(tmp_path, *scripts)[1] == stated
    with pytest.raises(CodegendbError, match=r"link\.x:1: cannot find memory\.x"):
        regions(tmp_path, "rt/link.x")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_script_as_windows_saves_it(tmp_path, encoding):
    script = "/* © Größe */\n" + MEMORY % "4K" + SECTIONS
    stated = linked(tmp_path, {"a.ld": script, "saved.ld": script.replace("\n", "\r\n").encode(encoding)}, "-T a.ld")
    assert regions(tmp_path, "saved.ld")[1] == stated


@pytest.mark.parametrize(
    ("script", "message"),
    [
        (MEMORY % "4K +", r"a\.ld:2: cannot read the linker script at '}'"),
        (MEMORY % "09", r"a\.ld:2: 09 is not a number"),
        ("\n\n#include <board.h>\n" + MEMORY % "4K", r"a\.ld:3: .* C preprocessor"),
        ((MEMORY % "4K").replace("}", ""), r"a\.ld:2: .* ends in the middle"),
        ("INCLUDE a.ld", r"a\.ld:1: includes are nested"),
        (MEMORY % ("1 + " * 5000 + "1"), r"a\.ld:2: .* nested more than"),
        ("SECTIONS { .text : { *(.text) } }", "has no MEMORY command"),
        (" " * (9 << 20), "8 MB at most"),
    ],
    ids=range(8),
)
def test_a_script_that_cannot_be_read_names_its_line_and_stores_nothing(tmp_path, script, message):
    write_tree(tmp_path, {"a.ld": script, "out/a.ll": "define void @f() {\n  ret void\n}\n"})
    with pytest.raises(CodegendbError, match=message):
        regions(tmp_path, "a.ld")
    assert not (tmp_path / "test.db").exists()


def test_the_script_counts_in_the_key_and_must_be_this_programs(tmp_path):
    others = {
        "longer.ld": MEMORY % "6K" + SECTIONS,
        "foreign.ld": (MEMORY % "4K").replace("0x20000000", "0x30000000"),
        "open.ld": MEMORY % "SIZE",
    }
    linked(tmp_path, {"a.ld": MEMORY % "4K" + SECTIONS, **others}, "-T a.ld")
    runs = [regions(tmp_path, each) for each in ("a.ld", "a.ld", "longer.ld")]
    assert [(db.summary.parsed, rows[1][2]) for db, rows in runs] == [(1, 4096), (0, 4096), (1, 6144)]
    db, rows = regions(tmp_path, "foreign.ld")
    assert rows == [] and "another program's, as .data at 0x20000000" in db.summary.warnings[0].message
    db, rows = regions(tmp_path, "open.ld")
    assert rows == [] and re.search(r"open\.ld:2 was not used: .* defines SIZE", db.summary.problems[0].message)


def test_a_stripped_program_does_not_tell_what_was_defined(tmp_path):
    stated = linked(tmp_path, {"a.ld": MEMORY % "DEFINED(BIG) ? 8K : 4K" + SECTIONS}, "-Wl,--defsym=BIG=0 -T a.ld")
    assert regions(tmp_path, "a.ld")[1] == stated and stated[1][2] == 8192
    run_tool("arm-none-eabi-strip", tmp_path / "out/fw.elf")
    db, rows = regions(tmp_path, "a.ld")
    assert rows == [] and "it is not known what BIG was" in db.summary.warnings[0].message
