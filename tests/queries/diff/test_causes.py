"""One source built twice by real compilers, with NEW defined the second time."""

import re

import pytest

from codegendb import Cause, CauseKind, Fact
from codegendb.queries.text.wording import short_name
from support import run_tool

SOURCE = r"""
#ifdef NEW
#define PICK(old, new) new
double arrives(double x) { extern void say(const char *); say("moves every number below"); return x * 7.25; }
#else
#define PICK(old, new) old
#endif
#define WITH(...) __attribute__((__VA_ARGS__))
void say(const char *), use(void *), first(int), second(int), *memset(void *, int, unsigned long);

void steady(int n) { static int calls; if (calls++ > n) say("steady"); first(n * 2.5); }
void string(void) { say(PICK("north", "south")); }
double constant(double x) { return x * PICK(3.14159, 2.71828); }
int offset(const int *p) { return p[PICK(3, 4)]; }
int predicate(int x, int y) { return PICK(x < y, (unsigned)x < (unsigned)y); }
void frame(void) { char buffer[PICK(16, 4096)]; use(buffer); }
void clears(char *p, long n) { PICK(*p = 0, memset(p, 0, n)); first(1); }
void order(int x) { PICK(first, second)(x); PICK(second, first)(x); use(0); }
int both(int x, int y) { return PICK(x * 1001, x * 1003 ^ y); }
int divides(int x, int y) { return PICK(x * y, x / y); }
static PICK(WITH(noinline), WITH(always_inline) inline) int parse(const char *p) {
    int n = 0;
    while (*p > '/')
        n = n * 10 + (*p++ ^ '0');
    return n;
}
void inlines(const char *p) { first(parse(p)); second(0); }
WITH(target("avx2")) void scales(int *restrict p, const int *restrict q, long n) {
    for (long i = 0; i < n; i++) { p[i] = q[i] * 7 + 1; PICK(, __asm__ volatile("")); }
}
PICK(, WITH(target("avx512f"))) void widens(float *restrict p, const float *restrict q) {
    for (int i = 0; i < 4096; i++) p[i] += q[i];
}
PICK(, WITH(no_stack_protector)) void guarded(void) { char buffer[64]; use(buffer); }
void jumps(int n) {
    switch (n) { case 0: first(1); break; case 1: second(2); break;
    PICK(, case 2: use(0); break; case 3: first(7); say(0); break; case 4: second(n); use(&n); break; case 5: say(0);) }
    first(9);
}
long spills(long *p) {
    long a = p[0], b = p[1], c = p[2], d = p[3], e = p[4], f = p[5], g = p[6], h = p[7], i = p[8], j = p[9];
    PICK(, use(p));
    return ((((p[0] * a * b - c) * d - e) * f - g) * h - i) * j;
}
int loads(PICK(, volatile) int *p) { return *p; }
float promotes(float x) { return x * PICK(0.1f, 0.1); }
WITH(target("avx2")) void loses_one(int *restrict p, int *restrict q, long n) {
    for (long i = 0; i < n; i++) p[i] += 1;
    for (long i = 1; i < n; i++) q[i] = q[i - PICK(0, 1)] * 3 + p[i];
}
WITH(target("avx2")) void trades(int *restrict p, int *restrict q) {
    for (long i = 1; i < 1025; i++) p[i] = p[i - PICK(0, 1)] * 3;
    for (long i = 1; i < 1025; i++) q[i] = q[i - PICK(1, 0)] * 3;
}
WITH(target("avx2")) void unrolls(int *restrict p) { for (long i = 0; i < PICK(1024, 32); i++) p[i] *= 77; }
static inline int scaled(int x) {
    return x * PICK(1001, 1003);
}
int hosts(int x) {
    first(x);
    return scaled(x);
}
int swaps(int x, int y) { return PICK(x - y, y - x); }
"""
BUILDS = {"gcc.s": "gcc -S", "clang.s": "clang -S", "clang.ll": "clang -g -S -emit-llvm", "gcc.o": "gcc -g -c"}
MACHINE, ALL = ("gcc.s", "clang.s", "gcc.o"), tuple(BUILDS)
CAUSES = [
    ("string", ALL, 'string changed: `"north"` -> `"south"`'),
    ("constant", ALL, "constant changed: `3.14159` -> `2.71828`"),
    ("offset", MACHINE, "offset changed: `12` -> `16`"),
    ("predicate", MACHINE, "gained 1 `setb`; lost 1 `setl`"),
    ("predicate", ["clang.ll"], "`icmp`: `slt` -> `ult`"),
    ("frame", MACHINE, r"frame \d\d -> 4,1\d\d bytes"),
    ("clears", ALL, r"new call to `(llvm\.)?memset`"),
    ("order", ALL, "calls in another order"),
    ("both", ALL, "constant changed: `1001` -> `1003`"),
    ("divides", ALL, "divisions 0 -> 1"),
    ("inlines", ALL, "`parse` now inlined"),
    ("scales", ALL, r"no longer vectorised \(was 256-bit\)"),
    ("loses_one", ALL, r"vector loops \d -> \d"),
    ("trades", ["clang.ll", "gcc.o"], r"the loop at `<stdin>:\d+` is no longer vectorised"),
    ("promotes", ALL, "now converts float to double"),
    ("promotes", ALL, "now converts double to float"),
    ("widens", MACHINE, "now needs avx512f"),
    ("widens", ALL, "vectors 128-bit -> 512-bit"),
    ("guarded", ALL, "stack protector lost"),
    ("jumps", MACHINE, "indirect jumps 0 -> 1"),
    ("spills", ["clang.s"], r"spills 0 -> \d+"),
    ("loads", ["clang.ll"], "`load` gained `volatile`"),
    ("swaps", ["clang.ll"], "operands of `sub` swapped"),
    ("swaps", MACHINE, "same instructions, but the data flow may differ"),
]


@pytest.fixture(scope="module")
def changes(compare, tmp_path_factory):
    if not run_tool("gcc", "-dumpmachine").startswith("x86_64"):
        pytest.skip("gcc does not build for x86-64")
    trees = []
    for define in ("-DOLD", "-DNEW"):
        trees.append(folder := tmp_path_factory.mktemp("build"))
        for path, command in BUILDS.items():
            flags = (define, "-O3", "-fPIC", "-fstack-protector-strong", "-x", "c")
            run_tool(*command.split(), *flags, "-", "-o", folder / path, input=SOURCE)
    return {(change.path, change.name): change for change in compare(*trees).functions}


@pytest.mark.parametrize(
    ("name", "path", "cause"), [(name, path, cause) for name, paths, cause in CAUSES for path in paths]
)
def test_cause(changes, name, path, cause):
    texts = [each.text for each in changes[path, name].causes]
    assert changes[path, name].status == "changed"
    assert any(re.fullmatch(cause, text) for text in texts), texts


def test_a_cause_holds_its_facts_as_values(changes):
    facts = {
        (name, cause.kind): cause.facts
        for name in ("divides", "guarded", "inlines", "scales", "widens")
        for cause in changes["gcc.o", name].causes
    }
    assert facts["divides", "divisions"] == (Fact(None, 0, 1),)
    assert facts["scales", "vector_width"] == (Fact(None, 256, 0),)
    assert facts["guarded", "stack_protector"] == (Fact(None, True, False),)
    assert facts["inlines", "inlined"] == (Fact("parse", 1, 0),)
    assert Fact("avx512f", False, True) in facts["widens", "extension"]


@pytest.mark.parametrize("kind", CauseKind)
def test_every_kind_of_cause_has_words(kind):
    cause = Cause(kind, (Fact("subject", 128, 256),), note="note")
    assert cause.text and "None" not in cause.text
    assert re.search("[a-z]{3}", cause.pattern)


def test_new_numbers_and_addresses_are_noise(changes):
    assert [path for path, name in changes if name == "steady"] == []
    assert {changes[path, "arrives"].status for path in BUILDS} == {"added"}


def test_only_what_may_hurt_is_an_alert(changes):
    alerted = {
        name
        for (path, name), change in changes.items()
        if path == "gcc.s" and any(each.is_alert for each in change.causes)
    }
    assert alerted == {"frame", "scales", "widens", "guarded", "loses_one"}


def test_sources_name_the_line_and_the_inlined_function(changes):
    line = SOURCE.splitlines().index("    return x * PICK(1001, 1003);") + 1
    for path, inlined in (("clang.ll", "scaled"), ("gcc.o", None)):  # a binary's inline frames are read on request
        found = [(each.side, each.line, each.inlined, each.instructions) for each in changes[path, "hosts"].sources]
        assert found == [("new", line, inlined, 1), ("old", line, inlined, 1)]
    assert changes["gcc.s", "hosts"].sources == []


def test_conversions_are_named_on_every_machine(compare, tmp_path):
    kinds = {
        "float to double": "double {}(float x)",
        "double to float": "float {}(double x)",
        "integers to floating point": "float {}(int x)",
        "floating point to integers": "int {}(double x)",
    }
    targets = "x86_64 aarch64 armv7a-linux-gnueabihf thumbv6m-none-eabi riscv64-linux-gnu riscv32"

    def tree(value):
        source = "".join(f"{head.format(f'f{n}')} {{ return {value}; }}" for n, head in enumerate(kinds.values()))
        flags = {f"{each}.s": f"--target={each}" for each in targets.split()} | {"a.ll": "-emit-llvm"}
        return {
            path: run_tool("clang", flag, "-O1", "-S", "-xc", "-", "-o-", input=source) for path, flag in flags.items()
        }

    functions = compare(tree("0"), tree("x")).functions
    assert len(functions) == 7 * len(kinds)
    for change in functions:
        named = [cause.text for cause in change.causes if "converts" in cause.text]
        assert named == [f"now converts {list(kinds)[int(change.name[1])]}"], change.path


def test_a_call_that_is_dropped_was_not_inlined(compare):
    callee = "check:\nimull %esi, %edi\nxorl $5, %edi\nshrl $3, %edi\njmp report\n"
    old, new = (
        f".globl check, f\n{callee}f:\npushq %rax\n{middle}\npopq %rcx\nret\n" for middle in ("call check", "incl %eax")
    )
    [change] = compare({"a.s": old}, {"a.s": new}).functions
    assert [cause.text for cause in change.causes] == ["no longer calls `check`"]


@pytest.mark.parametrize(
    ("demangled", "short"),
    [
        ("std::vector<int, std::allocator<int>>::push_back(int const&)", "std::vector::push_back"),
        ("void a::(anonymous namespace)::f<b<c>>(int) const", "a::f"),
        ("std::ostream& std::operator<< <char>(std::ostream&, char)", "std::operator<<"),
        ("A::operator()(int) const", "A::operator()"),
        ("demo::parse::<u8>", "demo::parse"),
        ("operator delete(void*, unsigned long)", "operator delete"),
        ("non-virtual thunk to A::f()", "non-virtual thunk to A::f"),
        ("<demo::A as core::fmt::Debug>::fmt", "<demo::A as core::fmt::Debug>::fmt"),
    ],
)
def test_short_names(demangled, short):
    assert short_name("_Z", demangled) == short
