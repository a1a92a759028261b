"""Where the indirect calls lead that ingest cannot trace: virtual calls, suggested lists and stale ones."""

import re
import tomllib

import pytest

from support import build, index

BARE = "-nostdlib -static -ffreestanding -fno-exceptions -fno-rtti -fno-stack-protector -Wl,-e,begin,--build-id=none"
COMPILERS = {
    "x86": "g++ -fno-pie -no-pie -mno-red-zone -O2",
    "i386": "g++ -m32 -fno-pie -no-pie -O2",
    "pie": "clang++ -fuse-ld=lld -fpie -static-pie -mno-red-zone -O2",
    "aarch64": "clang++ --target=aarch64-none-elf -fuse-ld=lld -O2",
    "aarch64-O0": "clang++ --target=aarch64-none-elf -fuse-ld=lld -O0",
    "m0": "arm-none-eabi-gcc -mcpu=cortex-m0 -Os",
    "m4": "arm-none-eabi-gcc -mcpu=cortex-m4 -O2",
    "m4-O0": "arm-none-eabi-gcc -mcpu=cortex-m4 -O0",
    "arm-clang": "clang++ --target=armv7a-none-eabi -fuse-ld=lld -O2",
    "rv32": "clang++ --target=riscv32-none-elf -march=rv32imac -fuse-ld=lld -Os",
    "rv64": "clang++ --target=riscv64-none-elf -mcmodel=medany -fuse-ld=lld -O2",
}
PRELUDE = """#define N __attribute__((noinline))
#define USE(bytes) { volatile char b[bytes]; b[n] = 1; }
volatile int n;
"""
CLASSES = """
struct Sink { virtual void put(int) = 0; virtual void flush() { n = 1; } virtual void idle() { n = 2; } };
struct Clock { virtual void tick() = 0; virtual void stop() { n = 3; } virtual void reset() { n = 4; } };
struct Uart : Sink { void put(int) override USE(100) void flush() override USE(2000) };
struct Log : Sink { void put(int) override USE(300) };
struct Timer : Sink, Clock {
  void put(int) override USE(200) void tick() override USE(700) void reset() override USE(3000)
};
Uart uart; Log journal; Timer timer;
Sink *volatile sinks[] = {&uart, &journal, &timer};
extern "C" {
N void emit(Sink *sink) { sink->put(1); n = 0; }
N void drain(Sink *sink) { sink->flush(); }
N void rest(Sink *sink) { for (int i = 0; i < n; i++) sink->idle(); }
N void either(Sink *sink) { if (n) sink->put(2); else sink->flush(); n = 0; }
void begin() { emit(sinks[n]); drain(sinks[n]); rest(sinks[n]); either(sinks[n]); }
}
"""


def stack(db, function, keys=""):
    """The findings' statuses, and their messages as one text."""
    findings = db.check(f"[[stack]]; function = '{function}'; max_bytes = 9000; interrupts = []; {keys}")
    return {each.status for each in findings}, "\n".join(each.message for each in findings)


def bound(db, function, keys=""):
    statuses, text = stack(db, function, keys)
    assert statuses == {"passed"}, text
    return int(re.search(r"at most ([\d,]+)", text)[1].replace(",", ""))


def stub(db, function, keys=""):
    statuses, text = stack(db, function, keys)
    assert statuses == {"broken"}
    return re.search(r"targets\.[^ ].*", text)[0]


def suggested(db, function, keys=""):
    [names] = tomllib.loads(stub(db, function, keys))["targets"].values()
    return set(names)


def lacked(db, function, listed, keys=""):
    statuses, text = stack(db, function, f"targets.{function} = {listed}; {keys}")
    found = re.search(r"lacks.*: add (.*), with a `!`", text)
    assert statuses == ({"broken"} if found else {"passed"}), text
    return set(tomllib.loads(f"names = [{found[1]}]")["names"]) if found else set()


def program(folder, source, compiler=COMPILERS["m4"], flags=BARE):
    return index(folder, build(folder, {"x.cpp": PRELUDE + source}, f"{compiler} {flags} x.cpp -o out/fw"))


@pytest.fixture(scope="module", params=COMPILERS)
def classes(request, tmp_path_factory):
    flags = BARE.replace("-static ", "") if request.param == "pie" else BARE
    source = CLASSES + 'extern "C" void __cxa_pure_virtual() USE(8000)'
    return program(tmp_path_factory.mktemp("classes"), source, COMPILERS[request.param], flags)


def test_a_virtual_call_reaches_its_slot_in_every_vtable(classes):
    # The first slot of Timer's second base is a thunk to `tick`, and its third one to `reset`.
    assert 700 <= bound(classes, "emit") < 1000
    assert 2000 <= bound(classes, "drain") < 2300
    assert 3000 <= bound(classes, "rest") < 3300
    assert 2000 <= bound(classes, "either") < 2300


def test_a_list_narrows_a_virtual_call(classes):
    assert 300 <= bound(classes, "emit", "targets.emit = ['*::put']") < 600
    assert 300 <= bound(classes, "emit", "targets.emit = ['!*::tick*']") < 600
    assert bound(classes, "emit", "targets.emit = []") < 100


def test_a_list_that_lacks_an_override_is_stale(classes):
    assert lacked(classes, "emit", ["Uart::put", "Timer::put"]) == {"Log::put"}
    assert lacked(classes, "emit", ["Uart::put", "Timer::put", "!Log::put"]) == set()
    assert lacked(classes, "emit", ["Timer::tick"]) == {"non-virtual thunk to Timer::tick"}
    assert "Uart::flush" in lacked(classes, "either", ["*::put"])


def test_a_ban_follows_virtual_calls(classes):
    rule = "[[forbidden_calls]]; callee = 'Uart::flush'; transitive = true; function = "
    assert classes.broken(rule + "'emit'") == []
    assert [function for function, _ in classes.broken(rule + "'drain'")] == ["drain"]
    [(_, message)] = classes.broken(rule + "'emit'; targets.emit = ['Uart::put', 'Timer::put']")
    assert '"Log::put"' in message


OPERATIONS = """
struct Device; struct Operations { void (*open)(Device *); void (*close)(Device *); };
struct Device { const Operations *operations; };
static void shallow(Device *) { n = 7; }
static void deep(Device *) USE(5000)
extern "C" N void shut(Device *device) { device->operations->close(device); n = 0; }
Device device;
"""
FILLINGS = {
    "constant": "const Operations fixed = {shallow, deep}; void attach() { device.operations = &fixed; }",
    "at run time": "Operations filled; void attach() { filled.close = deep; device.operations = &filled; }",
    "from a table": """Operations filled; void (*const choices[])(Device *) = {deep, shallow};
        void attach() { choices[n](0); filled.close = choices[n]; device.operations = &filled; }""",
    "a row": """const Operations rows[] = {{shallow, shallow}, {shallow, deep}};
        void attach() { device.operations = &rows[n]; rows[n].open(0); }""",
}


@pytest.mark.parametrize("filling", FILLINGS)
def test_a_structure_of_operations_is_not_taken_for_a_vtable(tmp_path, filling):
    assert bound(program(tmp_path, CLASSES + OPERATIONS + FILLINGS[filling]), "shut") >= 5000


def test_operations_that_are_copied_through_a_vector_register_count_too(tmp_path):
    source = """Operations filled; extern const Operations rows[] = {{shallow, shallow}, {shallow, deep}};
    void attach() { rows[n].open(0); filled = rows[n]; device.operations = &filled; }"""
    assert bound(program(tmp_path, CLASSES + OPERATIONS + source, COMPILERS["x86"]), "shut") >= 5000


def test_an_operation_in_rom_leaves_the_call_unknown(tmp_path):
    source = """const Operations mixed = {shallow, (void (*)(Device *))0x1ffe0101};
    void attach() { device.operations = &mixed; }"""
    statuses, text = stack(program(tmp_path, CLASSES + OPERATIONS + source), "shut")
    assert statuses == {"broken"} and "unknown targets" in text


def test_operations_near_address_0_count_too(tmp_path):
    source = """const struct { Operations operations; int limits[9]; } wide = {
        {0, deep}, {2, 4, 6, 8, 10, 12, 14, 16, 18}};
    void attach() { device.operations = &wide.operations; }"""
    assert bound(program(tmp_path, CLASSES + OPERATIONS + source, flags=f"{BARE} -Wl,-Ttext=0"), "shut") >= 5000


def test_a_repeated_method_is_in_each_of_its_slots(tmp_path):
    methods = "".join(f"virtual void m{number}() {{ n = {number}; }} " for number in range(70))
    source = f"""struct Wide {{ virtual void a() USE(900) virtual void b() USE(900) {methods}
        virtual void z() USE(900) }};
    struct Other : Wide {{ void b() override {{ n = -1; }} void z() override {{ n = -2; }} }};
    Wide wide; Other other;
    extern "C" {{ void second(Wide *w) {{ w->b(); n = 0; }}
    void last(Wide *w) {{ w->z(); n = 0; }} void begin() {{}} }}"""
    compiler = f"{COMPILERS['aarch64']} -ffunction-sections -Wl,--icf=all"
    db = program(tmp_path, source, compiler)
    assert db.value("SELECT count(*) FROM functions WHERE frame_size >= 900") == 1
    assert bound(db, "second") >= 900 and bound(db, "last") >= 900


def test_virtual_bases_have_their_own_address_points(tmp_path):
    source = """struct Root { int id; virtual void walk() { n = 1; } virtual void jump() { n = 2; } };
    struct Left : virtual Root { virtual void lean() { n = 3; } void jump() override USE(1500) };
    struct Right : virtual Root { virtual void turn() { n = 4; } };
    struct Both : Left, Right {};
    Both both;
    extern "C" { void leap(Root *root) { root->jump(); n = 0; } void begin() {} }"""
    assert 1500 <= bound(program(tmp_path, source), "leap") < 1700


FIRMWARE = """#include <stdio.h>
#include <string.h>
void operator delete(void *, size_t) {}
struct Guard { ~Guard() { n = 9; } } guard;
struct Owned { virtual ~Owned() { n = 8; } } owned;
static void show() { emit(sinks[0]); }
static void halt() USE(6000)
const struct { const char *name; void (*run)(); } commands[] = {{"show", show}, {"halt", halt}, {"again", show}};
N void obey(const char *line) { for (auto &each : commands) if (!strcmp(each.name, line)) each.run(); }
extern "C" void on_timer() { emit(sinks[1]); }
extern "C" void _start();
extern "C" int __cxa_atexit(void (*)(void *), void *, void *);
__attribute__((section(".isr_vector"), used)) void (*const vectors[])() = {(void (*)())0x20008000, _start, on_timer};
extern "C" int __aeabi_atexit(void *object, void (*destroy)(void *), void *) {
  return __cxa_atexit(destroy, object, 0);
}
char line[8];
int main() { printf("%d", n); obey(line); begin(); }
"""


@pytest.mark.parametrize("flags", ["-Os --specs=nano.specs", "-O2 -ffunction-sections -Wl,--gc-sections"])
def test_firmware_with_newlib_needs_no_list(tmp_path, flags):
    db = program(
        tmp_path, CLASSES + FIRMWARE, COMPILERS["m4"], f"--specs=nosys.specs -fno-exceptions -fno-rtti {flags}"
    )
    assert 3000 <= bound(db, "rest") < 3300


TASK = """void (*volatile started)();
static void task() { emit(sinks[n]); n = 0; }
void spawn() { started = task; }"""


@pytest.mark.parametrize(
    ("source", "compiler", "flags"),
    [
        (CLASSES + "int main() { begin(); }", "g++ -O2", ""),
        (CLASSES, "g++ -O2", "-c"),
        (CLASSES, "g++ -O2", "-S"),
        (CLASSES + TASK, COMPILERS["m4"], BARE),
    ],
    ids=["loads libraries", "object", "assembly", "callback"],
)
def test_what_is_not_proved_gets_a_stub_that_passes(tmp_path, source, compiler, flags):
    out = build(tmp_path, {"x.cpp": PRELUDE + source}, f"{compiler} {flags} x.cpp -o out/x{'.s' * (flags == '-S')}")
    db = index(tmp_path, out)
    assert suggested(db, "drain") >= {"Uart::flush", "Sink::flush"}
    assert not suggested(db, "drain") & {"Uart::put", "Sink::idle"}
    assert 1800 <= bound(db, "drain", stub(db, "drain")) < 2300


HANDLERS = """
#define F(name, bytes) static void name(int) USE(bytes)
F(sd_read, 10) F(sd_write, 20) F(sd_erase, 30) F(nor_read, 40) F(nor_write, 50) F(nor_erase, 60)
F(ram_read, 70) F(ram_write, 80) F(usb_read, 90) F(usb_write, 100) F(on_a, 110) F(on_b, 120) F(on_c, 130)
F(get, 140) F(set, 150) F(help_get, 160) F(help_set, 170) F(early, 180) F(late, 190) F(passed, 200)
F(relayed, 210) F(blink, 220) F(beep, 230)
#define MANY int, int, int, int, int, int, int, int
typedef void (*action)(int);
struct Alarm { long spare[11]; action ring; };
struct Disk { int blocks; action read, write, erase; };
extern const Disk sd = {8, sd_read, sd_write, sd_erase}, nor = {16, nor_read, nor_write, nor_erase};
struct Pipe { long spare[6]; action read, write; };
struct Command { const char *name; action run, help; } commands[] = {{"get", get, help_get}, {"set", set, help_set}};
action events[] = {on_a, on_b, on_c}, hook;
extern "C" {
N void open_ram(Pipe *pipe) { pipe->read = ram_read; n = 0; pipe->write = ram_write; }
N void open_usb(Pipe *pipe) { pipe->read = usb_read; n = 0; pipe->write = usb_write; }
N void load(const Disk *disk) { disk->read(1); n = 0; }
N void move(const Disk *disk) { disk->read(1); disk->write(2); }
N void pump(Pipe *pipe) { pipe->write(1); n = 0; }
N void event() { events[n](1); n = 0; }
N void indexed() { commands[n].run(1); n = 0; }
N void found(Command *command) { command->run(1); n = 0; }
N void hooked() { hook(1); n = 0; }
N void each(action visit) { visit(1); n = 0; }
N void at_boot() { hook = early; }
N void each_of_many(MANY, action visit) { visit(1); n = 0; }
N void relay(action visit) { each_of_many(n, n, n, n, n, n, n, n, visit); n = 0; }
N void arm(Alarm *alarm, action ring) { alarm->ring = ring; }
N void expire(Alarm *alarm) { alarm->ring(1); n = 0; }
Alarm *volatile alarms;
void begin() { hook = late; each(passed); relay(relayed); arm(alarms, blink); arm(alarms, beep); }
}
"""


@pytest.fixture(scope="module", params=["x86", "aarch64", "m4", "m4-O0", "rv32"])
def handlers(request, tmp_path_factory):
    return program(tmp_path_factory.mktemp("handlers"), HANDLERS, COMPILERS[request.param] + " -fno-tree-vectorize")


@pytest.mark.parametrize(
    ("function", "listed", "missing"),
    [
        ("load", ["sd_read"], {"nor_read"}),
        ("load", ["sd_read", "nor_read"], set()),
        ("load", ["*_read", "!nor_read"], set()),
        ("move", ["sd_read", "nor_read"], {"sd_write", "nor_write"}),
        ("move", ["sd_read", "nor_read", "sd_write", "nor_write"], set()),
        ("pump", ["ram_write"], {"usb_write"}),
        ("event", ["on_a", "on_c"], {"on_b"}),
        ("indexed", ["get"], {"set"}),
        ("found", ["get"], {"set"}),
        ("found", ["get", "set"], set()),
        ("hooked", ["early"], {"late"}),
        ("expire", ["blink"], {"beep"}),
        ("each", ["passed"], set()),
        ("each", ["sd_read"], set()),
        ("event", [], set()),
    ],
)
def test_a_list_that_lacks_a_neighbour_is_stale(handlers, function, listed, missing):
    assert lacked(handlers, function, listed) == missing


def test_a_stub_has_the_functions_that_are_kept_where_the_call_reads(handlers):
    assert suggested(handlers, "pump") == {"ram_write", "usb_write"}
    assert suggested(handlers, "event") == {"on_a", "on_b", "on_c"}
    assert suggested(handlers, "indexed") == {"get", "set"}
    assert suggested(handlers, "hooked") == {"early", "late"}
    assert {"sd_read", "nor_read"} <= suggested(handlers, "load") and "sd_write" not in suggested(handlers, "load")
    assert suggested(handlers, "each") == {"passed"}
    assert suggested(handlers, "each_of_many") == {"relayed"}
    assert suggested(handlers, "expire") == {"blink", "beep"}


def test_a_long_stub_is_cut_and_says_so(tmp_path):
    functions = "".join(f"void h{number}() {{ n = {number}; }}\n" for number in range(50))
    table = ", ".join(f"h{number}" for number in range(50))
    db = program(tmp_path, f'{functions} void (*table[])() = {{{table}}}; extern "C" void begin() {{ table[n](); }}')
    assert len(suggested(db, "begin")) == 20 and "# and more" in stub(db, "begin")
    assert "and more" in stack(db, "begin", stub(db, "begin"))[1]


def test_a_stub_tells_overloads_apart(tmp_path):
    source = """void take(char *) USE(100) void take(char *, int) USE(4000) void take(int) USE(5000)
    void (*hook)(char *) = take;
    namespace app { N void call(char *text) { hook(text); n = 0; } N void call(char *, int) { n = 1; } }
    extern "C" void begin() { app::call(0); }"""
    db = program(tmp_path, source)
    assert 100 <= bound(db, "begin", stub(db, "begin")) < 200


def test_a_list_is_checked_across_objects_and_in_ir(tmp_path):
    base = "struct Sink { virtual void put(int); };\n"
    sources = {
        "a.cpp": PRELUDE + base + 'void Sink::put(int) USE(10) extern "C" void emit(Sink *s) { s->put(1); n = 0; }',
        "b.cpp": base + "struct Log : Sink { void put(int) override; }; void Log::put(int) {}",
    }
    forms = {"o": "-c", "ll": "-S -emit-llvm"}
    commands = [f"clang++ -O2 {flags} {name}.cpp -o out/{name}.{end}" for name in "ab" for end, flags in forms.items()]
    db = index(tmp_path, build(tmp_path, sources, *commands))
    for end in forms:
        rule = f"[[forbidden_calls]]; callee = 'x'; transitive = true; path = '*.{end}'; function = 'emit'; "
        rule += "targets.emit = "
        [(_, message)] = db.broken(rule + "['Sink::put']")
        assert 'add "Log::put", with' in message
        assert db.broken(rule + "['*::put']") == []


def test_a_further_missing_target_is_a_new_breach(tmp_path):
    extra = "struct Radio : Sink { void put(int) override USE(50) } radio;"
    rule = "[[stack]]; function = 'emit'; max_bytes = 9000; interrupts = []; targets.emit = ['Uart::put', 'Timer::put']"
    for night, (source, is_new) in enumerate(
        [(CLASSES, None), (CLASSES + "int spare;", False), (CLASSES + extra, True)]
    ):
        db = index(
            tmp_path,
            build(tmp_path, {"x.cpp": PRELUDE + source}, f"{COMPILERS['m4']} {BARE} x.cpp -o out/fw"),
            snapshot=f"night{night}",
        )
        assert is_new is None or bool(db.broken(rule, new_only=True)) == is_new
