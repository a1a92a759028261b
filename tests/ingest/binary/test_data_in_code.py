"""Linker scripts put data among code, code at shared addresses, and things at address 0."""

import pytest

from support import build, cli, index, stack_usage

ARM = "arm-none-eabi-gcc -mcpu=cortex-m3 -mthumb -nostdlib"
RISCV = (
    "riscv64-linux-gnu-gcc -march=rv32imac -mabi=ilp32 -fno-pie -no-pie -static -Wl,--build-id=none -nostdlib "
    "-fno-asynchronous-unwind-tables -msmall-data-limit=0"
)
X86 = "gcc -fno-pie -no-pie -static -Wl,--build-id=none -nostdlib -fno-asynchronous-unwind-tables"
COMPILERS = {"arm": ARM, "riscv": RISCV, "x86": X86}
SOURCE = """volatile int v; const char *volatile note; int gain = 3; static const short curve[300] = {1, 2, 3};
__attribute__((noipa)) static void low(void) { note = "low water: %d of %s"; }
__attribute__((noipa)) static void high(void) { v = curve[v]; }
static void (*const actions[])(void) = {low, high};
__attribute__((section(".quick"), noipa)) int quick(int n) { return n * gain; }
void start(void) { for (;;) { actions[v](); v = quick(v); } }
"""
APART = """ENTRY(start) SECTIONS { .text 0x10000000 : { *(.text*) } .rodata : { *(.rodata* .srodata*) }
  .data 0x20000000 : { *(.data*) } .quick : { *(.quick) } .bss : { *(.bss*) } }"""
MIXED = """ENTRY(start) SECTIONS { .text 0x10000000 : { _stext = .; *(.text*) %s *(.rodata* .srodata*) %s }
  .data 0x20000000 : { %s *(.data*) *(.quick) _edata = .; } .bss : { *(.bss*) } }"""
FACTS = {
    "functions": "SELECT name, n_instructions FROM functions",
    "data": "SELECT name, kind, memory_size FROM sizes WHERE is_own AND kind != 'code'",
    "strings": "SELECT name, memory_size FROM sizes WHERE kind = 'strings'",
    "uses": "SELECT DISTINCT source, target FROM uses",
    "roots": "SELECT name, root FROM reachability",
    "diagnostics": "SELECT message FROM diagnostics",
}


def facts_of(db, path):
    return {
        name: sorted(db.rows(f"SELECT * FROM ({sql}{' AND' if 'WHERE' in sql else ' WHERE'} path = ?)", path), key=str)
        for name, sql in FACTS.items()
    }


@pytest.mark.parametrize("isa", COMPILERS)
def test_where_a_script_puts_data_makes_no_difference(tmp_path, isa):
    scripts = {
        "apart": APART,
        "bare": MIXED % ("", "", ""),
        "usual": MIXED % ("_etext = .;", "_end_ro = .;", "_sdata = .;"),
    }
    scripts["odd"] = MIXED % ("mark = .;", ". = ALIGN(16); last = .; LONG(0);", "here = .;")
    commands = [f"{COMPILERS[isa]} -Os a.c -T {name}.ld -o out/{name}" for name in scripts]
    db = index(tmp_path, build(tmp_path, {"a.c": SOURCE} | {f"{n}.ld": text for n, text in scripts.items()}, *commands))
    apart = facts_of(db, "apart")
    assert ("low", len("low water: %d of %s\0")) in apart["strings"] and ("start", "high") in apart["uses"]
    for name in ("bare", "usual", "odd"):
        assert facts_of(db, name) == apart, name


@pytest.mark.parametrize("flags", ["-c", "-shared -nostdlib"])
def test_a_table_needs_no_size_and_a_function_no_type(tmp_path, flags):
    source = """.text\n.globl look, _queue_start, plain\n.hidden _queue_start\n.type look, @function
look: lea table(%rip), %rax; call _queue_start; call helper; ret\n.size look, .-look
.type table, @object\ntable: .long 0xc1fefdc5, 0xc1fefdc5, 0x407de2c4
helper: mov $1, %eax; ret\n_queue_start: xor %eax, %eax; ret\nplain: inc %eax; ret\n"""
    db = index(tmp_path, build(tmp_path, {"a.s": source}, f"gcc {flags} a.s -o out/a"))
    functions = [("look", 4), ("helper", 2), ("_queue_start", 2), ("plain", 2)]
    assert db.rows("SELECT name, n_instructions FROM functions") == functions
    assert db.rows("SELECT kind, memory_size FROM sizes WHERE name = 'table'") == [("constants", 12)]


def test_start_up_code_with_no_sizes_stays_code_beside_the_scripts_labels(tmp_path):
    source = """.syntax unified\n.section .vectors, "ax"\n.globl _vectors\n_vectors: .word 0x20001000, entry
.text\n.globl entry, _copy_start\n.thumb_func\nentry: movs r0, #1\n_copy_start: movs r1, #2; b entry\n"""
    script = "ENTRY(entry) SECTIONS { .vectors 0x8000000 : { *(.vectors) } .text : { __text_base__ = .; *(.text) } }"
    db = index(tmp_path, build(tmp_path, {"a.s": source, "a.ld": script}, f"{ARM} a.s -T a.ld -o out/a"))
    assert db.rows("SELECT name, n_instructions FROM functions") == [("entry", 1), ("_copy_start", 2)]
    assert db.rows("SELECT kind, memory_size FROM sizes WHERE name = '_vectors'") == [("constants", 8)]


OVERLAID = """#define IN(name) __attribute__((section(name), noipa))
volatile int v; const char *volatile note; __attribute__((noipa)) void shared(void) { v = 1; }
IN(".one") int small(int i) { volatile char b[40]; b[i] = 1; note = "in the first"; return b[1]; }
IN(".one") int near(int i) { return small(i) + 1; }
IN(".two") int large(int i) { volatile char b[1000]; b[i] = 2; shared(); return b[2] + STEP; }
IN(".two") int last(int i) { return i * v * 12345 + large(i) * large(v); }
__attribute__((section(".left"))) int left[8] = {1}; __attribute__((section(".right"))) char right[100] = {2};
void start(void) { for (;;) v = large(v); }
void other(void) { v = last(v) + right[v]; }
"""
OVERLAYS = """MEMORY { ROM : o = 0x10000, l = 64K  RAM : o = 0x100000, l = 64K } ENTRY(start)
SECTIONS { .text : { *(.text*) *(.rodata*) } >ROM .bss (NOLOAD) : { *(.bss*) } >RAM
  OVERLAY 0x101000 : AT(0x18000) { .one { *(.one) } .two { *(.two) } }
  OVERLAY 0x102000 : AT(0x19000) { .left { *(.left) } .right { *(.right) } } /DISCARD/ : { *(.ARM.exidx*) } }"""


def overlaid(folder, isa, step=0):
    command = f"{COMPILERS[isa]} -O1 -g -mno-red-zone" if isa == "x86" else f"{COMPILERS[isa]} -O1 -g"
    command += f" -fno-toplevel-reorder -fstack-usage -DSTEP={step} a.c -T a.ld -o out/fw"
    return build(folder, {"a.c": OVERLAID, "a.ld": OVERLAYS}, command)


@pytest.mark.parametrize("isa", COMPILERS)
def test_every_overlay_is_read_and_a_call_leads_to_all_that_it_can_mean(tmp_path, isa):
    db = index(tmp_path, overlaid(tmp_path / "old", isa))
    assert db.rows("SELECT message FROM diagnostics") == []
    places = {name: rest for name, *rest in db.rows("SELECT name, section, address, source_line FROM functions")}
    assert (places["small"], places["large"]) == ([".one", 0x101000, 3], [".two", 0x101000, 5])
    calls = db.rows("SELECT source, target FROM uses WHERE kind = 'call'")
    beside_last = {("other", name) for name, place in places.items() if place[1] == places["last"][1]}
    within = {("near", "small"), ("last", "large"), ("large", "shared")}
    assert set(calls) == {("start", "small"), ("start", "large"), *beside_last, *within}
    data = db.rows("SELECT name, address, memory_size, source_file FROM sizes WHERE section IN ('.left', '.right')")
    assert data == [("left", 0x102000, 32, "a.c"), ("right", 0x102000, 100, "a.c")]
    assert db.rows("SELECT name FROM sizes WHERE kind = 'strings'") == [("small",)]
    frames = stack_usage(tmp_path)
    [passed] = db.check('[[stack]]; function = "start"; max_bytes = 9999')
    assert passed.message.startswith(f"at most {frames['start'] + frames['large'] + frames['shared']:,} bytes")
    assert cli("verify", "--db", db.db).returncode == 0

    index(tmp_path, overlaid(tmp_path / "three", isa, 3))
    index(tmp_path, overlaid(tmp_path / "five", isa, 5))
    report = cli("diff", "--db", db.db).stdout
    assert "1 changed; 6 of 7 functions unchanged.\n" in report and "large  (fw" in report


def test_a_section_that_reserves_all_of_ram_hides_no_variable(tmp_path):
    covered = APART.replace(".bss : { *(.bss*) }", ".bss : { *(.bss*) } .all 0x20000000 (NOLOAD) : { . += 4K; }")
    commands = [f"{ARM} -Os a.c -Wl,--no-check-sections -T {name}.ld -o out/{name}" for name in ("apart", "covered")]
    db = index(tmp_path, build(tmp_path, {"a.c": SOURCE, "apart.ld": APART, "covered.ld": covered}, *commands))
    assert facts_of(db, "covered") == facts_of(db, "apart")


AT_ZERO = """volatile int v; const char *volatile note; static const int unused_table[4] = {1};
extern const int dropped[2]; const int dropped[2] = {1, 2};
struct Sensor { virtual int read() = 0; }; struct Clock { virtual void tick() {} };
struct Imu : Sensor, Clock { int read() override { return v; } void tick() override { note = "ticked"; } };
Imu imu; Sensor *volatile current = &imu; Clock *volatile timer = &imu;
extern "C" __attribute__((section(".lowest"), noipa)) void lowest() { v++; }
extern "C" void start() { for (;;) { v = current->read(); timer->tick(); lowest(); } }
extern "C" { __attribute__((section(".vectors"), used)) void (*vectors[])() = {(void (*)())0x20001000, start, lowest}; }
"""


@pytest.mark.parametrize("first", ["KEEP(*(.vectors)) *(.lowest)", "*(.lowest) KEEP(*(.vectors))"])
def test_what_lies_at_address_0_is_like_anything_else(tmp_path, first):
    script = f"ENTRY(start) SECTIONS {{ .text %s : {{ {first} *(.text*) }} .rodata : {{ *(.rodata*) }} "
    script += ".data 0x20000000 : { *(.data*) } .bss : { *(.bss*) } /DISCARD/ : { *(.ARM.exidx*) } }"
    flags = "-x c++ -Os -g -fno-rtti -fno-exceptions -fdata-sections -ffunction-sections -Wl,--gc-sections"
    commands = [f"{ARM} {flags} a.cc -T {name}.ld -o out/{name}" for name in ("zero", "high")]
    db = index(
        tmp_path,
        build(tmp_path, {"a.cc": AT_ZERO, "zero.ld": script % "0", "high.ld": script % "0x8000000"}, *commands),
    )
    zero = facts_of(db, "zero")
    assert zero == facts_of(db, "high") and ("_ZN3Imu4tickEv", None) in zero["roots"]
    sources = "SELECT name, source_file FROM sizes WHERE is_own AND path = ? ORDER BY 1"
    assert db.rows(sources, "zero") == db.rows(sources, "high") and ("vectors", "a.cc") in db.rows(sources, "zero")
