"""What the `stack` rule says of hand-written code, start-up code and vector tables."""

import pytest

from support import build, index, stack_usage

THUMB = "arm-none-eabi-gcc -mcpu=cortex-m4 -mthumb"
LINK = "-nostdlib -Wl,-Ttext=0x08000400,--defsym,top=0x20008000,--defsym,rom=0x1fff0001"


def functions(header, **bodies):
    each = ".globl {0}; .type {0},%function; {0}:; {1}; .size {0},.-{0}\n"
    return "".join([f"{header}\n.text\n", *(each.format(*body) for body in bodies.items())]).replace("; ", "\n")


def verdict(db, function, keys=""):
    findings = db.check(f"[[stack]]; function = '{function}'; max_bytes = 100000; {keys}")
    return " | ".join(f"{each.status}: {each.message}" for each in findings)


def bound(db, function, keys=""):
    words = verdict(db, function, keys).split()
    assert words[:3] == ["passed:", "at", "most"], words
    return int(words[3].replace(",", ""))


BY_HAND = functions(
    ".syntax unified; .thumb",
    leaf="sub sp, #200; add sp, #200; bx lr",
    hangs="sub sp, #96; 1: b 1b",
    saves_then_hangs="push {r4-r7}; b hangs",
    saves_then_returns="push {r4-r7}; b leaf",
    pushes_in_loop="push {r7, lr}; mov r7, sp; 1: push {r1}; subs r0, #1; bne 1b; mov sp, r7; pop {r7, pc}",
    takes_stack="mov sp, r0; bl leaf; 1: b 1b",
    keeps_room="sub sp, #8; bx lr",
    returns_elsewhere="mov lr, r0; bx lr",
    calls_then_ends="push {r4, lr}; bl leaf",
    hangs_at_end="push {r4, lr}; bl hangs",
    two_ways="push {r4, lr}; sub sp, #16; .Lshared: add sp, #16; pop {r4, pc}",
    shares_tail="push {r4, lr}; sub sp, #16; b .Lshared",
    misfits_tail="push {r4, lr}; sub sp, #64; b .Lshared",
    has_subroutine="push {r4, lr}; bl 1f; sub sp, #8; bl 1f; add sp, #8; pop {r4, pc}; "
    "1: push {r0, r1}; pop {r0, r1}; bx lr",
    resets="ldr r0, =top; msr msp, r0; bl leaf; bx lr; .ltorg",
    borrows_stack="mov r1, sp; ldr sp, =top; push {r1, lr}; bl leaf; pop {r1, lr}; mov sp, r1; bx lr; .ltorg",
    names_size=".equ ROOM, 24; sub sp, #2*ROOM; ldr r0, =ROOM; sub sp, sp, r0; add sp, #3*ROOM; bx lr; .ltorg",
    ends_early="movs r0, #1",
)


@pytest.fixture(scope="module", params=["x.s", "x.o", "x.elf"])
def by_hand(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("by_hand")
    out = build(
        folder, {"out/x.s": BY_HAND}, f"{THUMB} -c out/x.s -o out/x.o", f"{THUMB} {LINK} -e leaf out/x.o -o out/x.elf"
    )
    return index(folder, {request.param: out / request.param})


def test_hand_written_code_that_has_a_bound(by_hand):
    wanted = {"saves_then_hangs": 112, "hangs_at_end": 104, "shares_tail": 24, "has_subroutine": 24, "resets": 200}
    wanted["names_size"] = 72
    assert {name: bound(by_hand, name) for name in wanted} == wanted


@pytest.mark.parametrize(
    ("function", "words"),
    [
        ("saves_then_returns", "once leaf has returned, at `b"),
        ("calls_then_ends", "once leaf has returned, at `bl leaf`"),
        ("pushes_in_loop", "grows at run time, at `push {r1}`"),
        ("takes_stack", "a value that is not known, at `mov sp, r0`"),
        ("borrows_stack", "a value that is not known, at `ldr"),
        ("keeps_room", "as it found it, at `bx lr`"),
        ("returns_elsewhere", "a jump, at `bx lr`, with unknown targets"),
        ("misfits_tail", "not known to suit its frame, at `b"),
        ("ends_early", "runs on past its end, at `movs"),
    ],
)
def test_what_has_no_bound_is_named(by_hand, function, words):
    found = verdict(by_hand, function)
    assert found.startswith("broken") and words in found and "`assume`" not in found
    flags = "has_indirect_call has_dynamic_frame has_unknown_callee"
    assert any(by_hand.query("deepest-calls", flags, function=function)[0])


def test_the_columns_and_the_query_keep_what_is_known(by_hand):
    query = "SELECT frame_size, frame_is_dynamic, frame_bound, frame_doubt FROM functions WHERE name = ?"
    assert by_hand.rows(query, "leaf") == [(200, 0, 200, None)]
    assert by_hand.rows(query, "pushes_in_loop") == [(12, 1, None, "grows")]
    assert by_hand.rows(query, "takes_stack") == [(None, None, None, "unknown write")]
    assert by_hand.query("deepest-calls", "stack_bytes", function="takes_stack") == [(200,)]


def test_a_size_whose_name_changes_its_meaning_is_not_known(tmp_path):
    text = functions(".thumb; .set N, 400", f="sub sp, #N; add sp, #N; bx lr", g=".set N, 8; bx lr")
    db = index(tmp_path, {"x.s": text})
    assert db.rows("SELECT frame_size, frame_doubt FROM functions WHERE name = 'f'") == [(None, "unknown write")]


def test_a_rule_cannot_assume_its_own_function(by_hand):
    assert verdict(by_hand, "leaf", "assume = { leaf = 1 }").startswith("error: `assume` names leaf")


def test_a_pass_says_what_is_left_and_a_task_has_its_context(by_hand):
    assert verdict(by_hand, "leaf").endswith("; 99,800 of 100,000 left")
    assert bound(by_hand, "leaf", "saved_context = 68") == 268


def test_the_bound_holds_realignment_and_the_red_zone(tmp_path):
    source = """void use(void *);
    void aligned(void) { _Alignas(256) char b[256]; use(b); }
    int leaf(int n) { volatile char b[100]; b[n] = 1; return b[0]; }"""
    db = index(tmp_path, build(tmp_path, {"x.c": source}, "gcc -O1 -fno-stack-protector -c x.c -o out/x.o"))
    rows = {name: rest for name, *rest in db.rows("SELECT name, frame_size, frame_bound FROM functions")}
    assert rows["aligned"][1] == 16 + 248 + 256
    assert rows["leaf"][0] == 8 and 108 <= rows["leaf"][1] <= 136
    assert [name for name, _ in db.broken("[[frame]]; max_bytes = 100")] == ["aligned", "leaf"]


ARITHMETIC = """volatile double d; volatile float f; volatile int i; volatile unsigned u; volatile long long q;
void start(void) { d = d * d / (d + i) - u + q; f = f * f / (f - i) + d;
  i = i / i + i % i + u / u + (d < f); q = q * q; }
"""


@pytest.mark.parametrize(
    "compiler",
    [
        "arm-none-eabi-gcc -mcpu=cortex-m0 -mthumb",
        "arm-none-eabi-gcc -mcpu=cortex-m3 -mthumb",
        "arm-none-eabi-gcc -mcpu=arm7tdmi -marm",
        "riscv64-linux-gnu-gcc -static -march=rv64gc -msave-restore",
    ],
)
def test_the_arithmetic_of_libgcc_has_a_bound(tmp_path, compiler):
    out = build(tmp_path, {"x.c": ARITHMETIC}, f"{compiler} -Os -nostdlib -e start x.c -lgcc -o out/fw")
    assert bound(index(tmp_path, out), "start") < 300


INTERPRETER = """volatile int v; void (*hook)(int);
__attribute__((noinline)) int use(int n) { return v + n; }
#define NEXT goto *steps[*p++]
#define STEPS static void *const steps[] = { &&add, &&triple, &&end }; \\
  NEXT; add: a += use(a); NEXT; triple: a *= 3; NEXT;
int run(const char *p, int a) { STEPS end: return a; }
void run_then_hook(const char *p, int a) { STEPS end: hook(a); }
int choose(int a, int b) {
  for (; b; b--) switch (use(a)) {
    case 0: a++; break; case 1: a *= 7; break; case 2: a -= use(2); break; case 3: a ^= 9; break;
    case 4: a = use(a); break; case 5: __builtin_trap();
  }
  return a;
}
"""


@pytest.mark.parametrize(
    "compiler",
    [
        "gcc -O2 -fno-pie -no-pie",
        "aarch64-linux-gnu-gcc -O2 -fno-pie -no-pie",
        "riscv64-linux-gnu-gcc -O2 -fno-pie -no-pie",
        "arm-none-eabi-gcc -mcpu=cortex-m0 -mthumb -O2",
        f"{THUMB} -O0",
        f"{THUMB} -O2",
        "clang -w --target=thumbv6m-none-eabi -fuse-ld=lld -O2",
    ],
)
def test_a_computed_goto_has_a_bound_and_a_call_beside_it_has_none(tmp_path, compiler):
    outputs = {"x.s": "-S", "x.o": "-c", "x.elf": "-nostdlib -static -Wl,-e,run"}
    out = build(
        tmp_path, {"x.c": INTERPRETER}, *(f"{compiler} {how} x.c -o out/{name}" for name, how in outputs.items())
    )
    db = index(tmp_path, out)
    for path in outputs:
        assert 0 < bound(db, "run", f"path = '{path}'") < 100 and 0 < bound(db, "choose", f"path = '{path}'") < 100
        assert "unknown targets" in verdict(db, "run_then_hook", f"path = '{path}'")


def test_a_case_that_lies_in_a_cold_part_counts(tmp_path):
    source = """volatile int v;
    __attribute__((cold, noinline)) void rare(int n) { volatile char b[3000]; b[n] = 0; }
    void start(int n) {
      switch (n) { case 0: v = 1; break; case 1: v *= 7; break; case 2: v ^= 9; break; case 3: v -= 2; break;
        case 4: rare(n); v = 5; rare(v); break; case 5: v += 3; break; default: __builtin_unreachable(); }
      v++;
    }"""
    link = "gcc -O2 -nostdlib -static -Wl,-e,start x.c -o"
    commands = ["gcc -O2 -S x.c -o out/x.s", "gcc -O2 -c x.c -o out/x.o", f"{link} out/x", f"{link} out/stripped -s"]
    db = index(tmp_path, build(tmp_path, {"x.c": source}, *commands))
    assert db.value("SELECT count(*) FROM functions WHERE name = 'start.cold'") == 3
    query = """SELECT path, stack_bytes FROM stack_depths JOIN functions f USING (function_id, path)
      LEFT JOIN binaries b USING (path) WHERE function = 'start' OR f.address = b.entry_point"""
    depths = dict(db.rows(query))
    assert len(depths) == 4 and min(depths.values()) > 3000


OUTLINED = "__attribute__((noinline)) int use(int *p, int n) { return p[n & 3]; }\n" + "".join(
    f"int f{n}(int a, int b) {{ int v[4] = {{a * b + 3, a ^ b << 2, a - 7 * b, a | 9}};"
    f" return use(v, {n}) + a * b; }}\n"
    f"void g{n}(int *p, int a, int b) {{ p[0] = a * b + 3; p[1] = a ^ b << 2; p[2] = a - 7 * b;"
    f" p[3] = {n}; p[9] = a; }}\n"
    for n in range(8)
)


@pytest.mark.parametrize("target", ["aarch64-none-elf", "thumbv7m-none-eabi", "riscv32-none-elf"])
def test_outlined_code_has_a_bound(tmp_path, target):
    command = f"clang --target={target} -Oz -mllvm -enable-machine-outliner=always -c x.c -o out/x.o"
    db = index(tmp_path, build(tmp_path, {"x.c": OUTLINED}, command))
    assert db.value("SELECT count(*) FROM functions WHERE name GLOB 'OUTLINED*'")
    assert bound(db, "[fg]?") < 200


FIRMWARE = """#define USES(name, n) __attribute__((noinline)) void name(void) { volatile char b[n]; b[v] = 0; }
volatile int v; extern char top[];
USES(on_timer, 400) USES(on_uart, 1000) USES(unused, 40) USES(work, 80)
__attribute__((noinline)) int main(void) { for (;;) work(); }
void reset(void) { main(); v = 1; }
PLACE void *const NAME[] = { top, reset, on_timer, 0, unused, unused, on_uart };
"""


@pytest.mark.parametrize(
    ("flags", "is_linked"),
    [
        ("""'-DPLACE=__attribute__((section(".isr_vector")))' -DNAME=table -c""", False),
        ("""'-DPLACE=__attribute__((section(".isr_vector")))' -DNAME=table -e main""", True),
        ("-DPLACE= -DNAME=__Vectors -e main", True),
        ("'-DPLACE=__attribute__((aligned(256)))' -DNAME=table -e reset", True),
        ("""'-DPLACE=__attribute__((section(".boot")))' -DNAME=table -e main -Wl,--section-start=.boot=0""", True),
    ],
)
def test_the_first_functions_count_the_vector_table(tmp_path, flags, is_linked):
    command = f"{THUMB} -Os -fstack-usage {LINK if is_linked else ''} {flags} x.c -o out/fw"
    db = index(tmp_path, build(tmp_path, {"x.c": FIRMWARE}, command), exclude=["*.su"])
    sizes = stack_usage(tmp_path)
    alone, handlers = sizes["main"] + sizes["work"], 3 * 36 + sizes["on_timer"] + sizes["on_uart"] + sizes["unused"]
    assert bound(db, "main") == alone + handlers
    assert bound(db, "reset") == sizes["reset"] + alone + handlers
    assert bound(db, "main", "interrupts = []") == alone
    assert bound(db, "main", "interrupts = ['on_timer']") == alone + 36 + sizes["on_timer"]
    assert bound(db, "work") == sizes["work"]


def test_an_ordinary_table_is_no_vector_table(tmp_path):
    command = f"{THUMB} -Os -fstack-usage {LINK} -DPLACE= -DNAME=commands -e main x.c -o out/fw"
    db = index(tmp_path, build(tmp_path, {"x.c": FIRMWARE}, command), exclude=["*.su"])
    assert "interrupt" not in verdict(db, "main")


def test_a_handler_in_rom_or_in_no_file_breaks_the_rule(tmp_path):
    source = FIRMWARE.replace("0, unused", "rom, unused").replace("extern", "void rom(void); extern")
    flags = """'-DPLACE=__attribute__((section(".vectors")))' -DNAME=table"""
    db = index(tmp_path, build(tmp_path, {"x.c": source}, f"{THUMB} -Os {flags} -c x.c -o out/x.o"))
    assert "the vector table holds rom, whose body is in no file" in verdict(db, "main")


def test_a_risc_v_trap_handler_is_counted(tmp_path):
    source = """volatile int v;
    __attribute__((interrupt, aligned(4))) void on_trap(void) { volatile char b[1000]; b[v] = 0; }
    int main(void) { __asm__ volatile("csrw mtvec, %0" :: "r"(on_trap)); for (;;); }
    __attribute__((naked)) void start(void) { __asm__("la sp, top; call main"); }"""
    compiler = "riscv64-linux-gnu-gcc -march=rv32imac_zicsr -mabi=ilp32 -fno-pie -static -Os -fstack-usage"
    out = build(tmp_path, {"x.c": source}, f"{compiler} {LINK},--build-id=none -e start x.c -o out/fw")
    db = index(tmp_path, out, exclude=["*.su"])
    assert bound(db, "start") == bound(db, "main") == stack_usage(tmp_path)["on_trap"]


def test_what_a_32_bit_callee_pops_is_counted_or_else_doubted(tmp_path):
    source = """struct big { int a[5]; }; struct big outside(int); int __attribute__((stdcall)) named(int, int);
    static __attribute__((noinline, stdcall)) int pops(int a, int b, int c, int d) { return a * b - c * d; }
    int calls_own(int n) { for (int i = 0; i < 9; i++) n = pops(n, i, n + 1, named(n, i)); return n; }
    int calls_outside(int n) { for (int i = 0; i < 9; i++) n += outside(n).a[2]; return n; }"""
    windows, linux = "clang --target=i686-pc-windows-msvc -O1", "gcc -m32 -O1 -fno-pic -fno-stack-protector"
    db = index(
        tmp_path, build(tmp_path, {"x.c": source}, f"{windows} -c x.c -o out/x.obj", f"{linux} -c x.c -o out/x.o")
    )
    query = "SELECT frame_doubt, frame_is_dynamic FROM functions WHERE name = ?"
    assert db.rows(query, "_calls_own") == [(None, 0)]
    assert db.rows(query, "calls_outside") == [("unbalanced", None)]


def test_a_function_with_too_many_paths_is_given_up(tmp_path):
    """Each case loads another number, and so must be followed by itself into all the others."""
    cases = "".join(f".L{n}: mov ${n}, %ecx; jmp *.Lcases(,%rdi,8); " for n in range(400))
    table = "".join(f".quad .L{n}; " for n in range(400))
    body = f"sub %rcx, %rsp; {cases} .section .rodata; .Lcases: {table} .text"
    db = index(tmp_path, {"x.s": functions("", f=f"mov $8, %ecx; {body}")})
    assert db.rows("SELECT frame_size, frame_doubt FROM functions") == [(None, "too complex")]
