"""An indirect call that is traced keeps every target, or else says that it has others."""

import pytest

from support import build, index

UNKNOWN = "?"
BARE = "-nostdlib -static -Wl,-e,0,--build-id=none"
COMPILERS = {
    "x86": "gcc -fno-pie -no-pie",
    "clang": "clang -fno-pie -fuse-ld=lld -Qunused-arguments",
    "aarch64": "aarch64-linux-gnu-gcc -fno-pie -no-pie",
    "m0": "arm-none-eabi-gcc -mcpu=cortex-m0",
    "m4": "arm-none-eabi-gcc -mcpu=cortex-m4",
    "riscv": "riscv64-linux-gnu-gcc -march=rv32imac -mabi=ilp32 -msmall-data-limit=0 -fno-pie -no-pie",
}


def targets(db, path, function):
    found = db.column(
        "SELECT target FROM uses WHERE path = ? AND function = ? AND kind = 'call' AND via IS NOT 'part'",
        *(path, function),
    )
    return {each or UNKNOWN for each in found}


TABLES = """typedef void (*action)(void);
volatile unsigned n; void boot_loader(void); char scratch[64];
void lamp(void) { n = 1; } void horn(void) { n = 2; } void pump(void) { n = 3; }
struct row { int id; const char *name; action run; };
struct port { unsigned long base; action run; };
struct driver { action start, stop; };
#define CALLS(name, call) void name(void) { call; n = 0; }
const action with_symbol[] = {lamp, boot_loader, horn};
const action with_number[] = {lamp, (action)0x1ffe0101, horn, (action)0x1ffe0201};
const action with_small_number[] = {lamp, (action)0x101, horn, pump};
const action with_buffer[] = {lamp, (action)scratch, horn};
const action with_null[] = {lamp, 0, horn, 0};
const struct row rows[] = {{1, "lamp", lamp}, {-2, "horn", horn}, {300, "none", 0}};
const struct row rows_with_number[] = {{1, "lamp", lamp}, {2, "rom", (action)0x1ffe0101}, {3, "horn", horn}};
const struct driver first = {lamp, horn}, second = {pump, lamp};
const struct driver *const drivers[] = {&first, &second};
const struct driver *const drivers_with_number[] = {&first, (const struct driver *)0x1ffe0400, &second};
const struct { const char *name; const struct driver *driver; } named[] = {{"one", &first}, {"two", &second}};
CALLS(symbol, with_symbol[n]())
CALLS(number, with_number[n]())
CALLS(small_number, with_small_number[n]())
CALLS(buffer, with_buffer[n]())
CALLS(null, with_null[n]())
CALLS(row, rows[n].run())
CALLS(row_loop, for (const struct row *r = rows; r->id != n; r++) r->run())
CALLS(row_number, rows_with_number[n].run())
CALLS(driver, drivers[n]->stop())
CALLS(driver_number, drivers_with_number[n]->stop())
CALLS(named_driver, named[n].driver->stop())
CALLS(either, (n ? lamp : (action)scratch)())
"""


@pytest.fixture(scope="module", params=COMPILERS)
def tables(request, tmp_path_factory):
    folder, compiler = tmp_path_factory.mktemp("tables"), COMPILERS[request.param] + " -O2 x.c"
    commands = [f"{compiler} -c -o out/x.o", f"{compiler} -S -o out/x.s"]
    commands.append(f"{compiler} {BARE} -Wl,-Ttext=0x400000,--defsym,boot_loader=0x1ffe0001 -o out/x")
    return index(folder, build(folder, {"x.c": TABLES}, *commands))


@pytest.mark.parametrize("path", ["x", "x.o", "x.s"])
def test_no_entry_of_a_table_is_lost(tables, path):
    assert targets(tables, path, "symbol") == {"lamp", "horn", "boot_loader"}
    for function in ("number", "small_number", "buffer", "row_number", "driver_number", "either"):
        assert UNKNOWN in targets(tables, path, function), function


@pytest.mark.parametrize("path", ["x", "x.o", "x.s"])
def test_ordinary_tables_are_known_in_full(tables, path):
    for function in ("null", "row", "row_loop", "driver", "named_driver"):
        assert targets(tables, path, function) == {"lamp", "horn"}, function


def test_a_table_is_found_past_the_bias_of_its_index(tmp_path):
    source = """.text
    .type lamp, %function; lamp: ret
    .type horn, %function; horn: ret
    .type pick, %function
    pick: adrp x1, .LANCHOR0+8; add x1, x1, :lo12:.LANCHOR0+8; ldr x0, [x1, x0, lsl 3]; blr x0; ret
    .section .rodata; .balign 8; .set .LANCHOR0, . + 0
    .type before, %object; .size before, 16; before: .xword lamp, lamp
    .type meant, %object; .size meant, 16; meant: .xword horn, horn
    """.replace(";", "\n")
    out = build(tmp_path, {"x.s": source, "out/x.s": source}, f"{COMPILERS['aarch64']} -c x.s -o out/x.o")
    db = index(tmp_path, out)
    assert "horn" in targets(db, "x.s", "pick") & targets(db, "x.o", "pick")


def test_the_size_of_a_row_picks_one_column(tmp_path):
    source = """volatile unsigned n; void a(void) { n = 1; } void b(void) { n = 2; } void c(void) { n = 3; }
    const struct { unsigned base; void (*open)(void), (*close)(void); } ports[] = {
        {0x40001001, a, b}, {0x40002001, c, b}};
    void open_one(void) { ports[n].open(); n = 0; }
    void open_some(void) { for (unsigned i = 0; i < n; i++) ports[i].open(); }"""
    commands = [f"{COMPILERS['m4']} {level} x.c {BARE} -o out/{level}" for level in ("-O0", "-Os", "-O2")]
    db = index(tmp_path, build(tmp_path, {"x.c": source}, *commands))
    for path in ("-O0", "-Os", "-O2"):
        assert targets(db, path, "open_one") == targets(db, path, "open_some") == {"a", "c"}, path


ELSEWHERE = """#include <setjmp.h>
typedef void (*action)(void);
volatile unsigned n; action *volatile escaped; jmp_buf back; void other(void); void imported(void);
__attribute__((cold)) void complain(void);
#define N __attribute__((noinline))
N void lamp(void) { n = 1; } N void horn(void) { n = 2; }
static action choose(void) { return horn; }
static void chosen(void) __attribute__((ifunc("choose")));
__attribute__((weak)) const action defaults[] = {lamp, horn};
const action mixed[] = {lamp, imported, chosen};
void weak(void) { defaults[n](); n = 0; }
void foreign(void) { mixed[n](); n = 0; }
void twice(void) { action volatile f = lamp; if (setjmp(back)) { f(); n = 0; return; } f = horn; other(); n = 1; }
void rejoined(void) {
  action f = lamp;
  if (n) { complain(); f = *escaped; complain(); }
  for (unsigned i = n; i; i--) other();
  f(); n = 0;
}
"""


@pytest.fixture(scope="module")
def elsewhere(tmp_path_factory):
    folder, compiler = tmp_path_factory.mktemp("elsewhere"), "gcc -O2 -fno-stack-protector -fno-tree-pre x.c"
    commands = [f"{compiler} -c -o out/x.o", f"{compiler} -S -o out/x.s"]
    commands.append(f"{compiler} -fPIC -shared -Wl,-Bsymbolic -fvisibility=protected -o out/x.so")
    return index(folder, build(folder, {"x.c": ELSEWHERE}, *commands))


@pytest.mark.parametrize("path", ["x.o", "x.s"])
@pytest.mark.parametrize("function", ["weak", "twice", "rejoined"])
def test_a_pointer_that_other_code_can_change_is_not_known(elsewhere, path, function):
    assert UNKNOWN in targets(elsewhere, path, function)


@pytest.mark.parametrize("path", ["x.o", "x.s", "x.so"])
def test_a_table_keeps_its_imports_and_ifuncs(elsewhere, path):
    found = targets(elsewhere, path, "foreign")
    assert {"lamp", "imported"} < found and found - {"lamp", "imported"} <= {"chosen", "choose"}


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("mov %rax, %rbx; call other; call *%rbx", "lamp"),
        ("mov %rax, %rcx; call other; call *%rcx", UNKNOWN),
        ("push %rax; call other; call *(%rsp); pop %rax", "lamp"),
        ("push %rax; mov %rsp, escaped(%rip); call other; call *(%rsp); pop %rax", UNKNOWN),
        ("push %rax; mov %rsi, (%rsp,%rdi,8); call other; call *(%rsp); pop %rax", UNKNOWN),
    ],
)
def test_a_pointer_lasts_only_where_nothing_else_writes(tmp_path, code, expected):
    source = f".text; .type lamp,@function; lamp: ret; .type f,@function; f: lea lamp(%rip), %rax; {code}; ret;"
    source = source.replace(";", "\n")
    db = index(tmp_path, build(tmp_path, {"x.s": source, "out/x.s": source}, "gcc -c x.s -o out/x.o"))
    assert targets(db, "x.s", "f") == targets(db, "x.o", "f") == {"other", expected}


def test_a_function_on_a_page_boundary_is_one_of_two_targets(tmp_path):
    source = """volatile int n;
    __attribute__((noinline, aligned(4096))) void lamp(void) { n = 1; }
    __attribute__((noinline)) void horn(void) { n = 2; }
    void pick(void) { void (*f)(void) = n ? lamp : horn; while (n) n = 5; f(); n = 0; }"""
    out = build(tmp_path, {"x.c": source}, f"{COMPILERS['riscv']} -Os x.c {BARE} -Wl,-Ttext=0x400000 -o out/x")
    db = index(tmp_path, out)
    assert targets(db, "x", "pick") == {"lamp", "horn"}
    assert db.column("SELECT callee FROM calls WHERE function = 'pick'") == [None]


X86_BASE = "call 3f; 3: pop %ecx; add $_GLOBAL_OFFSET_TABLE_+(.-3b), %ecx"
# Each has code that makes the first piece of an address, that overwrites it, that branches, that jumps, and that calls.
PIECES = {
    "riscv": ("lui a0, %hi(table)", "mv a0, a2", "beqz a1, 1f", "j 2f", "lw a0, %lo(table)(a0); jalr a0; j ."),
    "aarch64": ("adrp x0, table", "mov x0, x2", "cbz x1, 1f", "b 2f", "ldr x0, [x0, :lo12:table]; blr x0; b ."),
    "m4": ("movw r0, #:lower16:lamp", "mov r0, r2", "cbz r1, 1f", "b 2f", "movt r0, #:upper16:lamp; blx r0; b ."),
    "x86": (X86_BASE, "mov %edx, %ecx", "jz 1f", "jmp 2f", "call *table@GOTOFF(%ecx); ret"),
    "x86 import": (X86_BASE, "mov %edx, %ecx", "jz 1f", "jmp 2f", "call *lamp@GOT(%ecx); ret"),
}
HEADS = {"m4": ".syntax unified; .thumb", "riscv": ".option norelax", "x86 import": ".globl lamp"}


@pytest.mark.parametrize("name", PIECES)
def test_an_address_in_pieces_must_be_the_same_on_every_path(tmp_path, name):
    piece, overwrite, branch, jump, call = PIECES[name]
    functions = {
        "lamp": "nop",
        "alike": f"{branch}; {piece}; {jump}; 1: {piece}; 2: {call}",
        "unlike": f"{piece}; {branch}; {overwrite}; {jump}; 1: nop; 2: {call}",
        "unlike_too": f"{piece}; {branch}; nop; {jump}; 1: {overwrite}; 2: {call}",
    }
    source = HEADS.get(name, "") + "\n"
    for function, code in functions.items():
        source += f".type {function}, %function; {function}: {code}; .size {function}, .-{function}\n"
    source += ".section .data.rel.ro; .balign 8; .type table, %object; table: .dc.a lamp; .size table, .-table\n"
    compiler = "gcc -m32" if name.startswith("x86") else COMPILERS[name]
    flags = "-nostdlib -shared" if name == "x86 import" else f"{BARE} -Wl,-Ttext=0x400000"
    db = index(tmp_path, build(tmp_path, {"x.s": source}, f"{compiler} x.s {flags} -o out/x"))
    assert targets(db, "x", "alike") == {"lamp"}
    assert UNKNOWN in targets(db, "x", "unlike") & targets(db, "x", "unlike_too")


def test_a_handler_may_bring_another_import_to_a_call(tmp_path):
    source = """.text
    .type both, %function
    both: adrp x19, :got:lamp; ldr x19, [x19, :got_lo12:lamp]; bl risky
    1: blr x19; b .
    mov x19, x0; b 1b
    .type one, %function
    one: adrp x19, :got:lamp; ldr x19, [x19, :got_lo12:lamp]; bl risky; blr x19; b .
    """
    db = index(tmp_path, build(tmp_path, {"x.s": source}, "aarch64-linux-gnu-gcc -c x.s -o out/x.o"))
    assert (targets(db, "x.o", "both"), targets(db, "x.o", "one")) == ({"risky", UNKNOWN}, {"risky", "lamp"})
