"""The rules that walk the call graph: `forbidden_calls` and `stack`."""

import random
import re

import pytest

from codegendb.model.errors import CodegendbError
from support import build, index, stack_usage

SPELLED = """#include <fcntl.h>
#include <stdio.h>
void use(char *);
int f(int n) { char b[20]; sprintf(b, "%d", n); sscanf(b, "%d", &n); use(b); return open(b, n); }
"""
FOREIGN = "void *malloc(__SIZE_TYPE__); void __stdcall Sleep(unsigned); void *f(int n) { Sleep(n); return malloc(n); }"


def test_a_callee_has_all_its_spellings(tmp_path):
    out = build(
        tmp_path,
        {"x.c": SPELLED, "y.c": FOREIGN, "d.c": "double _start(double a, double b) { return a * b + 1; }"},
        "gcc -O2 -D_FORTIFY_SOURCE=2 -D_FILE_OFFSET_BITS=64 -c x.c -o out/x.o",
        "clang --target=i686-pc-windows-msvc -O1 -c y.c -o out/y.obj",
        "clang -w --target=arm64-apple-macos12 -O1 -c y.c -o out/y.o",
        "arm-none-eabi-gcc -mcpu=cortex-m3 -O1 -nostdlib d.c -lgcc -o out/fw",
    )
    db = index(tmp_path, out)
    banned = {
        "x.o": ["sprintf", "sscanf", "open", "open64"],
        "y.obj": ["malloc", "Sleep"],
        "y.o": ["malloc"],
        "fw": ["__aeabi_dmul", "__muldf3"],
    }
    for path, callees in banned.items():
        for callee in callees:
            assert len(db.broken(f"[[forbidden_calls]]; path = '{path}'; callee = '{callee}'")) == 1, (path, callee)
    assert db.broken("[[forbidden_calls]]; callee = ['printf', 'scanf', 'alloc']") == []
    assert db.query("callers", "callee", function="sprintf") == [("__sprintf_chk",)]


CHAINS = """#include <stdlib.h>
#define N __attribute__((noinline))
void *volatile kept; void (*hook)(void); void outside(void);
N void grow(void) { kept = malloc(4); }
N void push(void) { grow(); kept = 0; }
N void clear(void) { kept = 0; }
void audio(void) { push(); kept = 0; }
void quiet(void) { clear(); kept = 0; }
void hooked(void) { hook(); kept = 0; }
void leaves(void) { outside(); kept = 0; }
"""


@pytest.fixture(scope="module")
def chains(tmp_path_factory):
    folder = tmp_path_factory.mktemp("chains")
    return index(folder, build(folder, {"x.c": CHAINS}, "gcc -O1 -g -c x.c -o out/x.o"))


@pytest.mark.parametrize(
    ("keys", "breaches"),
    [
        ("function = 'audio'", [("audio", "reaches malloc: audio > push > grow > malloc")]),
        ("function = 'grow'", [("grow", "calls malloc")]),
        ("function = 'quiet'", []),
        ("function = 'audio'; trust = 'push'", []),
        ("function = 'hooked'", [("hooked", "makes an indirect call with unknown targets: declare them in `targets`")]),
        ("function = 'hooked'; targets = { hooked = ['clear'] }", []),
        ("function = 'hooked'; targets = { hooked = 'gr*' }", [("hooked", "reaches malloc: hooked > grow > malloc")]),
        ("function = 'hooked'; targets = { hooked = 'malloc' }", [("hooked", "reaches malloc: hooked > malloc")]),
        ("function = 'leaves'", [("leaves", "calls outside, whose body is in no file: name it in `trust`")]),
        ("function = 'leaves'; trust = 'out*'", []),
    ],
)
def test_calls_through_other_functions(chains, keys, breaches):
    assert chains.broken(f"[[forbidden_calls]]; callee = 'malloc'; transitive = true; {keys}") == breaches


def test_a_stripped_static_program_cannot_pass(tmp_path):
    source = "__attribute__((noinline)) int gets(int n) { return n * 3; } int _start(int n) { return gets(n) + 1; }"
    db = index(tmp_path, build(tmp_path, {"x.c": source}, "gcc -w -O1 -static -nostdlib -s x.c -o out/bare"))
    [(path, message)] = db.broken("[[forbidden_calls]]; callee = 'gets'")
    assert path == "bare" and "stripped" in message


FIRMWARE = """#include <string.h>
#define N __attribute__((noinline))
volatile int v; void (*volatile hook)(void); char name[8];
N void leaf(void) { volatile char b[200]; b[v] = strlen(name); }
static void small(void) { v = 1; }
static void large(void) { volatile char b[1000]; leaf(); b[v] = 1; }
static void (*const commands[])(void) = {small, large};
N void dispatch(void) { commands[v](); v = 2; }
void reset(void) { for (;;) dispatch(); }
void on_timer(void) { volatile char b[40]; b[v] = 1; }
void on_uart(void) { volatile char b[80]; b[v] = 1; }
N void hooked(void) { hook(); v = 1; }
N int walk(int n) { return n ? walk(n - 1) ^ walk(v) >> 1 : v; }
N void grows(void) { volatile char b[v]; b[0] = 1; }
void task(void) { hooked(); walk(v); grows(); v = 3; }
"""


@pytest.fixture(scope="module", params=["cortex-m0 -Os", "cortex-m4 -O2"])
def firmware(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("firmware")
    compiler = f"arm-none-eabi-gcc -mcpu={request.param}"
    out = build(
        folder,
        {"fw.c": FIRMWARE},
        f"{compiler} -g -fstack-usage -c fw.c",
        f"{compiler} -nostartfiles --specs=nano.specs -e reset fw.o -o out/fw.elf",
    )
    db = index(folder, out)
    return db, stack_usage(folder) | dict(db.rows("SELECT name, frame_size FROM functions WHERE name = 'strlen'"))


def least_that_passes(db, keys):
    [finding] = db.check(f"[[stack]]; max_bytes = 1_000_000; {keys}")
    assert finding.status == "passed", finding
    size = int(re.match(r"at most ([\d,]+)", finding.message)[1].replace(",", ""))
    assert [len(db.broken(f"[[stack]]; max_bytes = {limit}; {keys}")) for limit in (size, size - 1)] == [0, 1]
    return size


def test_stack_is_the_sum_of_the_compilers_figures(firmware):
    db, sizes = firmware
    total = sum(sizes[name] for name in ("reset", "dispatch", "large", "leaf", "strlen"))
    assert least_that_passes(db, "function = 'reset'") == total
    [(_, message)] = db.broken("[[stack]]; function = 'reset'; max_bytes = 1000")
    assert re.search(r"reset \(\d+\) > dispatch \(\d+\) > large \(1,0\d\d\) > leaf", message)
    timer, uart = sizes["on_timer"], sizes["on_uart"]
    for keys, more in (
        ("interrupts = 'on_*'", timer + uart + 2 * 36),
        ("interrupts = [['on_timer', 'on_uart']]", uart + 36),
        ("interrupts = ['on_timer']; interrupt_frame = 32", timer + 32),
    ):
        assert least_that_passes(db, f"function = 'reset'; {keys}") == total + more


def test_each_doubt_breaks_it_until_it_is_answered(firmware):
    db, sizes = firmware
    findings = db.check("[[stack]]; function = 'task'; max_bytes = 9000; assume = { '*' = 0 }")
    lines = FIRMWARE.splitlines()
    assert {each.function: re.sub(r"`\S+ sp, .*?`", "`sp`", each.message) for each in findings} == {
        "hooked": "makes an indirect call with unknown targets (task > hooked): declare them in `targets`. "
        'The likeliest are: targets.hooked = ["large", "small"]',
        "walk": "recursion: calls itself (task > walk): name it in `assume`",
        "grows": "its frame grows at run time, at `sp` (task > grows): name it in `assume`",
    }
    assert all(f" {each.function}(" in lines[each.source_line - 1] for each in findings)
    answers = "function = 'task'; assume = { walk = 64, grows = 70, rom = 500 }; targets = { hooked = [%s] }"
    assert least_that_passes(db, answers % "") == sizes["task"] + 70
    assert least_that_passes(db, answers % "'on_*'") == sizes["task"] + sizes["hooked"] + sizes["on_uart"]
    assert least_that_passes(db, answers % "'rom'") == sizes["task"] + sizes["hooked"] + 500
    [(_, message)] = db.broken("[[stack]]; max_bytes = 9000; " + answers % "'misspelt'")
    assert "calls misspelt, whose body is in no file" in message


def test_a_handler_that_is_not_there_is_an_error(firmware):
    [finding] = firmware[0].check("[[stack]]; function = 'reset'; max_bytes = 9000; interrupts = ['on_spi']")
    assert finding.status == "error" and "'on_spi'" in finding.message


@pytest.mark.parametrize("keys", ["targets = ['f']", "targets = { f = 3 }", "assume = { f = -1 }", "interrupts = [[]]"])
def test_a_wrongly_typed_key_is_refused(chains, keys):
    with pytest.raises(CodegendbError, match=f"{keys.split()[0]} takes"):
        chains.check(f"[[stack]]; function = 'f'; max_bytes = 1; {keys}")


def test_the_rule_and_the_query_agree_on_random_graphs(tmp_path):
    """Each function may call later ones, and jump to any: rings of tail calls are loops, unless a call is in them."""
    generator, files = random.Random(1), {}
    for graph in range(12):
        text = ""
        for n in range(9):
            calls = "".join(f"call g{graph}_{m}\n" for m in range(n + 1, 9) if generator.random() < 0.2)
            end = f"jmp g{graph}_{generator.randrange(9)}" if generator.random() < 0.5 else "ret"
            size = 8 * generator.randrange(1, 99)
            text += (
                f".type g{graph}_{n}, @function\ng{graph}_{n}:\nsubq ${size}, %rsp\n{calls}addq ${size}, %rsp\n{end}\n"
            )
        files[f"{graph}.s"] = text
    db = index(tmp_path, files)
    rows = db.query("deepest-calls", "function stack_bytes is_recursive", function="g*_[01]", limit=-1)
    findings = db.check(
        "".join(f"[[stack]]; name = '{name}'; function = '{name}'; max_bytes = 1e6; " for name, *_ in rows)
    )
    by_rule = {each.rule: each.message for each in findings}
    assert {is_recursive for *_, is_recursive in rows} == {0, 1}
    for name, size, is_recursive in rows:
        assert by_rule[name].startswith("recursion" if is_recursive else f"at most {size:,} bytes"), name


def test_a_chain_longer_than_pythons_own_stack(tmp_path):
    text = "".join(f".type f{n}, @function\nf{n}:\ncall f{n + 1}\nret\n" for n in range(3000))
    db = index(tmp_path, {"x.s": text})
    assert least_that_passes(db, "function = 'f0'; assume = { f3000 = 0 }") == 3000 * 8
