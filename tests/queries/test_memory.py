"""Flash, RAM and regions against the linkers' own figures, on seeded linker scripts. $CODEGENDB_SEEDS gives more."""

import json
import os
import random
import re
import shutil

import pytest

from support import build, cli, index, run_tool

COMPILERS = {
    "arm": "arm-none-eabi-gcc -mcpu=cortex-m3 -mthumb",
    "riscv": "riscv64-linux-gnu-gcc -march=rv32imac -mabi=ilp32 -fno-pie -fno-asynchronous-unwind-tables",
}
LINKERS = {"arm": "arm-none-eabi-ld", "riscv": "riscv64-linux-gnu-ld -m elf32lriscv"}
SOURCE = """#define IN(name) __attribute__((section(name), used, noipa))
#define AT(name) __attribute__((section(name), used))
const char glyphs[GLYPHS] = {1}; short volume = 3; char frame[FRAME] __attribute__((aligned(ALIGNED)));
__thread int own = 4; __thread char own_zeros[20];
AT(".retained") int boots[5]; AT(".tuning") char tuning[13] = {2};
void *__aeabi_read_tp(void) { return frame; }
IN(".quick") int scale(int n) { return n * volume; }
IN(".first") int first(int n) { return n * n * n; }
IN(".second") int second(int n) { return n + 1; }
void start(void) { for (;;) frame[volume] = glyphs[scale(boots[volume])] + tuning[own++] + own_zeros[volume]; }
AT(".table") void (*QUALIFIER table[])(void) = {(void *)0x20008000, start};
"""
SCALES = {"B": 0, "KB": 10, "MB": 20, "GB": 30}


def script_of(chance, linker):
    def maybe(text):
        return text if chance.random() < 0.5 else ""

    def aligned():
        return maybe(f"ALIGN({chance.choice((8, 64, 512, 2048))})")

    stack = f".stack (NOLOAD) : {aligned()} {{ . += {chance.randrange(8, 3000, 8)}; }} >RAM AT>RAM"
    is_stack_first, quick = chance.random() < 0.5, chance.choice(("text", "data", "own"))
    template = chance.choice((">ROM", ">RAM AT>ROM"))
    overlay = f"OVERLAY : {{ .first {{ *(.first) }} .second {{ *(.second) }} }} >{chance.choice(('RAM', 'TCM'))} AT>ROM"
    overlay = maybe(overlay) * (linker == "ld")  # lld takes no `AT>` there
    return f"""SKIPPED = {chance.choice(("0", "0x400", "32K"))};
MEMORY {{ ROM (rx) : ORIGIN = {chance.choice(("0", "0x08000000"))} + SKIPPED, LENGTH = 512K - SKIPPED
  TCM (rwx) : ORIGIN = 0x10000000, LENGTH = 8K  RAM (rwx) : ORIGIN = 0x20000000, LENGTH = 32K }}
ENTRY(start)
SECTIONS {{
  .table : {{ KEEP(*(.table)) }} >ROM
  .text : {aligned()} {{ *(.text*) {"*(.quick)" * (quick == "text")} {"*(.first .second)" * (not overlay)}
    {maybe("code_ends = .;")} {maybe("*(.rodata* .srodata*)")} }} >ROM
  .rodata : {{ *(.rodata* .srodata*) }} >ROM
  {maybe(f".gap : {{ . = ALIGN({chance.choice((16, 256))}); }} >ROM")}
  {maybe(f".journal (NOLOAD) : {aligned()} {{ . += 1000; }} >ROM")}
  {stack * is_stack_first}
  .data : {aligned()} {{ {maybe("variables = .;")} *(.data* .sdata*) {"*(.quick)" * (quick == "data")} }} >RAM AT>ROM
  {".quick : { *(.quick) } >TCM AT>ROM" * (quick == "own")}
  .tuning : {{ *(.tuning) }} {chance.choice((">ROM", ">TCM AT>ROM", ">RAM AT>ROM"))}
  {overlay}
  .tdata : {{ *(.tdata*) }} {template}
  .tbss (NOLOAD) : {{ *(.tbss*) }} {">ROM" if template == ">ROM" else ">RAM AT>RAM"}
  {maybe(".settings (NOLOAD) : { . += 512; } >ROM")}
  .bss (NOLOAD) : {aligned()} {{ *(.bss* .sbss*) }} >RAM AT>RAM
  .retained (NOLOAD) : {{ *(.retained) }} {chance.choice((">RAM AT>RAM", ">TCM AT>TCM"))}
  {stack * (not is_stack_first)}
  /DISCARD/ : {{ *(.ARM.exidx*) *(.note*) }}
}}
"""


def link(folder, isa, linker, script, *flags, source=SOURCE):
    """Makes out/fw.elf and fw.map. Returns the linker's use and length of each region."""
    build(folder, {"fw.c": source, "fw.ld": script}, f"{COMPILERS[isa]} -Os -g {' '.join(flags)} -c fw.c")
    command = LINKERS[isa] if linker == "ld" else "ld.lld"
    arguments = ["-T", "fw.ld", "fw.o", "--print-memory-usage", "-Map", "fw.map", "-o", "out/fw.elf"]
    printed = run_tool(*command.split(), *arguments, cwd=folder)
    rows = re.findall(r"(\w+): +(\d+) (\w?B)(?: +(\d+) (\w?B))?", printed)
    return {name: (int(used) << SCALES[a], int(length or 0) << SCALES[b or "B"]) for name, used, a, length, b in rows}


def regions_of(db):
    return {name: (used, length) for name, used, length in db.query("regions", "region used length")}


@pytest.mark.parametrize("linker", ["ld", "lld"])
@pytest.mark.parametrize("isa", COMPILERS)
@pytest.mark.parametrize("seed", range(int(os.environ.get("CODEGENDB_SEEDS", 4))))
def test_the_figures_are_the_linkers(tmp_path, seed, isa, linker):
    chance = random.Random(f"{seed} {isa} {linker}")
    sizes = [f"-D{name}={chance.randrange(9, 6000)}" for name in ("GLYPHS", "FRAME")]
    flags = [*sizes, f"-DALIGNED={chance.choice((1, 4, 128))}", f"-DQUALIFIER={chance.choice(('', 'const'))}"]
    stated = link(tmp_path, isa, linker, script_of(chance, linker), *flags)
    totals = [(stated["ROM"][0], stated["RAM"][0] + stated["TCM"][0])]
    db = index(tmp_path, tmp_path / "out")
    assert db.query("memory-use", "flash ram") == totals
    assert db.rows("SELECT * FROM diagnostics") == []
    own = db.column("SELECT name FROM functions WHERE name NOT LIKE '%veneer' AND name NOT LIKE '%Thunk%'")
    assert set(own) == {"__aeabi_read_tp", "scale", "first", "second", "start"}
    assert db.rows("SELECT name, kind FROM sizes WHERE name = 'volume' AND memory_size = 2") == [("volume", "data")]

    shutil.copy(tmp_path / "fw.map", tmp_path / "out")
    db = index(tmp_path, tmp_path / "out", linker_scripts=[tmp_path / "fw.ld"] * (linker == "lld"))
    assert (regions_of(db), db.query("memory-use", "flash ram")) == (stated, totals)
    assert db.rows("SELECT * FROM diagnostics") == []


PLAIN = """const char glyphs[GLYPHS] = {1}; int volume = 3; char frame[FRAME];
__attribute__((section(".extra"), used)) int extra[4];
__attribute__((noipa)) int mix(int n) { volatile char sum[DEPTH]; sum[n] = glyphs[n]; return sum[1]; }
void start(void) { for (;;) frame[volume] = mix(volume); }
"""
SECTIONS = """ENTRY(start)
SECTIONS { .text : { *(.text*) } >%s  .rodata : { *(.rodata*) } >FLASH  .data : { *(.data*) } >RAM AT>FLASH
  .bss : { *(.bss*) } >RAM  .extra %s  /DISCARD/ : { *(.ARM.exidx*) } }
"""
MEMORY = "MEMORY { FLASH (rx) : ORIGIN = 0x08000000, LENGTH = 64K  RAM (rw) : ORIGIN = 0x20000000, LENGTH = 16K %s }\n"
USUAL = MEMORY % "" + SECTIONS % ("FLASH", "(NOLOAD) : { *(.extra) } >RAM")


def plain(folder, script=USUAL, linker="ld", glyphs=100, frame=200, depth=16, has_map=True):
    stated = link(folder, "arm", linker, script, f"-DGLYPHS={glyphs} -DFRAME={frame} -DDEPTH={depth}", source=PLAIN)
    if has_map:
        shutil.copy(folder / "fw.map", folder / "out")
    return stated


@pytest.mark.parametrize(
    ("more", "text", "extra", "flash", "ram"),
    [
        ("KEPT (r) : o = 0x08020000, l = 1K", "FLASH", "(NOLOAD) : { *(.extra) } >KEPT", "FLASH KEPT", "RAM"),
        ("SEEN (rx) : o = 0x200000, l = 64K", "SEEN AT>FLASH", "(NOLOAD) : { *(.extra) } >RAM", "FLASH", "RAM"),
        ("FAST (rx) : o = 0x200000, l = 8K", "FAST AT>FLASH", "(NOLOAD) : { *(.extra) } >RAM", "FLASH", "RAM FAST"),
        ("", "FLASH", "0x20003f00 (NOLOAD) : { *(.extra) } >RAM", "FLASH", "RAM"),
    ],
    ids=["reserved flash", "a second view of flash", "code in RAM", "a hole"],
)
def test_what_only_the_regions_tell(tmp_path, more, text, extra, flash, ram):
    stated = plain(tmp_path, MEMORY % more + SECTIONS % (text, extra))
    db = index(tmp_path, tmp_path / "out")
    assert regions_of(db) == stated
    assert db.query("memory-use", "flash ram") == [
        tuple(sum(stated[name][0] for name in names.split()) for names in (flash, ram))
    ]


def test_regions_that_overlap_are_told_apart_by_the_script(tmp_path):
    script = MEMORY % "LOW : o = 0x20000000, l = 8K" + SECTIONS % ("FLASH", "(NOLOAD) : { *(.extra) } >RAM")
    stated = plain(
        tmp_path, script.replace(">RAM", ">VARIABLES").replace("ENTRY", 'REGION_ALIAS("VARIABLES", LOW) ENTRY')
    )
    [warning] = index(tmp_path, tmp_path / "out").summary.warnings
    assert "does not tell whether .data is in RAM or LOW" in warning.message
    db = index(tmp_path, tmp_path / "out", linker_scripts=[tmp_path / "fw.ld"])
    assert regions_of(db) == stated and stated["LOW"][0] > 0 and db.summary.warnings == []


def test_an_image_that_is_loaded_into_ram_takes_ram(tmp_path):
    script = "MEMORY { RAM : o = 0x20000000, l = 16K }" + SECTIONS % ("RAM", "(NOLOAD) : { *(.extra) } >RAM")
    stated = plain(tmp_path, script.replace(" AT>FLASH", "").replace("FLASH", "RAM"), has_map=False)
    [(flash, ram)] = index(tmp_path, tmp_path / "out").query("memory-use", "flash ram")
    assert ram == stated["RAM"][0] and flash == ram - 200 - 16


@pytest.mark.parametrize("flags", ["-fuse-ld=lld", "-static", "-fuse-ld=lld -static -nostdlib -Wl,-e,main"])
def test_a_hosted_program_has_no_flash_and_no_padding(tmp_path, flags):
    source = 'int count; int main(int n) { __asm__(".fill " N ", 1, 0x90"); return count += n; }'
    for name, size in (("old", 1), ("new", 641)):
        command = f"clang -O2 -w -std=c89 -Wno-main {flags} -DN='\"{size}\"' -ffreestanding a.c -o out/app"
        db = index(tmp_path, build(tmp_path / name, {"a.c": source}, command), snapshot=name)
    old, new = db.rows("SELECT flash, ram, is_firmware FROM binaries ORDER BY file_id")
    assert (new[0] - old[0], new[1] - old[1], new[2]) == (640, 0, 0)
    reports = [cli("diff", "--db", db.db, "--format", each).stdout for each in ("text", "markdown", "html")]
    reports += [cli("history", "--db", db.db).stdout, db.check("[[size]]; max_flash = 1")[0].message]
    assert all("flash" not in each and "image" in each for each in reports)


@pytest.fixture(scope="module")
def nights(tmp_path_factory):
    folder = tmp_path_factory.mktemp("regions")
    before, after = plain(folder / "old"), plain(folder / "new", glyphs=2100, depth=416)
    index(folder, folder / "old/out", snapshot="old")
    return index(folder, folder / "new/out", snapshot="new"), before, after


def test_each_budget_of_a_region_holds_to_the_byte(nights):
    db, before, after = nights
    used, length = after["FLASH"]
    limits = {"max_bytes": (used, 1), "max_growth": (used - before["FLASH"][0], 1)}
    for key, (limit, step) in (limits | {"max_percent": (100 * used / length, 100 / length)}).items():
        findings = [db.check(f'[[size]]; region = "FL*"; {key} = {each}') for each in (limit, limit - step)]
        assert [each.status for [each] in findings] == ["passed", "broken"], key
    [passed] = db.check('[[size]]; region = ["FLASH", "RAM"]; max_percent = 50')
    assert f"FLASH {used:,}, {32768 - used:,} of 32,768 left; RAM 220" in passed.message
    [error] = db.check('[[size]]; region = "SRAM"; max_bytes = 1')
    assert (error.status, error.message) == ("error", "no region matches 'SRAM'; there are FLASH and RAM")


@pytest.mark.parametrize("keys", ['region = "RAM"', "max_percent = 3", 'region = "A"; section = "b"; max_bytes = 1'])
def test_a_rule_that_sets_no_clear_budget_is_refused(nights, tmp_path, keys):
    (tmp_path / "rules.toml").write_text(f"[[size]]; {keys}".replace("; ", "\n"))
    done = cli("check", tmp_path / "rules.toml", "--db", nights[0].db)
    assert done.returncode == 2 and "region" in done.stderr


def test_the_history_and_the_reports_show_each_region(nights):
    db, before, after = nights
    history = json.loads(cli("history", "--db", db.db, "--format", "json").stdout)
    assert [{each["region"]: (each["used"], each["length"]) for each in row["regions"]} for row in history] == [
        before,
        after,
    ]
    assert f"{after['FLASH'][0]:,} of 65,536" in cli("history", "--db", db.db).stdout
    report = json.loads(cli("diff", "--db", db.db, "--format", "json").stdout)
    assert [(each["old_used"], each["new_used"]) for each in report["regions"]] == [
        (before[name][0], after[name][0]) for name in after
    ]
    assert re.search(r"RAM +220 +16,384 +16,164 \(98.7%\)", cli("diff", "--db", db.db).stdout)
    assert "Bytes of FLASH, of 65,536" in cli("diff", "--db", db.db, "--format", "html").stdout


def test_a_comment_has_only_what_changed(nights, tmp_path):
    db, before, after = nights
    (tmp_path / "rules.toml").write_text('[[stack]]\nname = "main stack"\nfunction = "start"\nmax_bytes = 400\n')
    comment = cli("diff", "--db", db.db, "--format", "markdown", "--rules", tmp_path / "rules.toml").stdout
    (old, _), (new, length) = before["FLASH"], after["FLASH"]
    assert re.search(rf"\| `FLASH` \| {old:,} → {new:,} .* \| {length - new:,} ", comment)
    was, now = map(int, re.search(r"\| `main stack` \| (\d+) → (\d+) .* \| 400 \| \d+ over \|", comment).groups())
    assert now - was == 400
    assert comment.count("`mix`") == 1 and not re.search("RAM|Compared|Sections|Minor", comment)


def test_a_night_without_its_map_is_not_known_and_has_not_shrunk(tmp_path):
    plain(tmp_path, MEMORY % "" + SECTIONS % ("FLASH", "0x20003f00 (NOLOAD) : { *(.extra) } >RAM"))
    index(tmp_path, tmp_path / "out", snapshot="mapped")
    (tmp_path / "out/fw.map").unlink()
    db = index(tmp_path, tmp_path / "out", snapshot="bare")
    assert db.column("SELECT ram FROM binaries ORDER BY file_id") == [0x3F10, 220]
    text = cli("diff", "--db", db.db).stdout
    assert "In bytes" not in text and "16,144 -> unknown" in text
    [(_, message)] = db.broken('[[size]]; region = "RAM"; max_bytes = 99999')
    assert message.startswith("its regions are not known")
    for query in ("SELECT path FROM regions WHERE used > length", "SELECT path FROM sizes WHERE library = 'libm.a'"):
        assert "are not known: link with" in cli("sql", query, "--db", db.db).stderr
        assert "are not known" in db.broken(f'[[sql]]; query = "{query}"')[0][1]
    assert db.broken("[[sql]]; query = \"SELECT path FROM sizes WHERE name = 'library'\"") == []
    assert "needs the regions of firmware" in cli("query", "regions", "--db", db.db).stderr

    shutil.copy(tmp_path / "fw.map", tmp_path / "out")
    db = index(tmp_path, tmp_path / "out", snapshot="again")
    assert db.broken("[[size]]; max_ram_growth = 0") == []
    assert db.broken('[[size]]; region = "RAM"; max_growth = 99999') == [
        ("fw.elf", "RAM: its use in bare is not known")
    ]
