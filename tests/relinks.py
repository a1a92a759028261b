"""A program with many kinds of reference, linked again with its addresses moved or its data edited."""

from support import all_rows, build, index

COPIES = 12
SHARED = """#define OWN __attribute__((noinline, used))
#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)
int puts(const char *); void abort(void);
int first_count, second_count; __thread int depth;
OWN int left(int v) { return v * 3 + first_count; }
OWN int right(int v) { return v * 5 + second_count; }
__attribute__((cold, noinline)) void complain(int v) { puts(v ? "bad" : "worse"); }
"""
EACH = """
static int (*const steps@[])(int) = {STEPS};
static const int weights@[] = {2, 3, WEIGHT, 7, @};
static int JOIN(EARLIER, @), JOIN(LATER, @);
OWN int say@(void) { return puts(TEXT " @") + 1; }
OWN double scale@(double v) { return v * FACTOR + @.5; }
OWN int weigh@(int v) { return weights@[v] + seen@++ - missed@--; }
OWN int step@(int v) { return steps@[v & 3](v) + 1; }
OWN int call@(int v) { return CALLEE(v + @) + COUNT; }
OWN int nest@(int v) { return depth += v + @; }
OWN int guard@(int v) { if (v > 9@) { complain(v); left(v); complain(0); abort(); } return right(v) + 2; }
OWN int pick@(int v) {
  switch (v) {
  case FIRST_CASE: return left(@) + 1; case 1: return right(v) + 2; case 2: return puts("two") + 3;
  case SECOND_CASE: return left(v) * 7; case 4: return right(4) - v; case 5: return puts("five") ^ v;
  case 6: return left(6) << 2; case 7: return right(7) | 8; case 8: return left(8) / 3; case 9: return right(9) % 7;
  case 10: return left(10) & 5; case 11: return right(11) * 11; default: return 0;
  }
}
"""
SOURCES = {
    "all.c": SHARED + "".join(EACH.replace("@", str(n)) for n in range(COPIES)) + "int main(void) { return 0; }",
    "extra.c": 'int puts(const char *); int more[300] = {3}; int extra(void) { return puts("one more") + more[9]++; }',
}
MACROS = {
    "STEPS": "left,right,right,left",
    "WEIGHT": "5",
    "TEXT": r"\"hello\"",
    "FACTOR": "1.25",
    "CALLEE": "left",
    "COUNT": "first_count",
    "EARLIER": "seen",
    "LATER": "missed",
    "FIRST_CASE": "0",
    "SECOND_CASE": "3",
}
# Each leaves the bytes of the functions that it changes as they were, but for their address fields.
EDITS = {
    "moved": {},
    "data": {
        "STEPS": "left,left,left,left",
        "WEIGHT": "6",
        "TEXT": r"\"howdy\"",
        "FACTOR": "1.75",
        "EARLIER": "missed",
        "LATER": "seen",
    },
    "targets": {"CALLEE": "right", "COUNT": "second_count", "FIRST_CASE": "3", "SECOND_CASE": "0"},
}
LINKS = {
    "pie": "gcc -O2 -g",
    "fixed": "gcc -O2 -fno-pie -no-pie",
    "shared": "clang -O2 -g -fPIC -shared -fuse-ld=lld",
    "stripped": "gcc -O2 -s -fstack-protector-all",
    "arm64": "aarch64-linux-gnu-gcc -O2 -g",
    "arm64-shared": "aarch64-linux-gnu-gcc -O2 -fPIC -shared",
    "riscv": "riscv64-linux-gnu-gcc -O2",
}


def linked(folder, edits=None, links=LINKS):
    """With any edits, even none, other code and data come first."""
    macros = " ".join(f"-D{name}={value}" for name, value in (MACROS | (edits or {})).items())
    inputs = "all.c" if edits is None else "extra.c all.c"
    commands = [f"{link} -ffile-prefix-map={folder}=. {macros} {inputs} -o out/{name}" for name, link in links.items()]
    return build(folder, SOURCES, *commands)


def read_alone(folder, tree, **options):
    folder.mkdir()
    return index(folder, tree, snapshot="new", **options)


def stored(database):
    """The views, and the digests of what they do not show, such as referents and links."""
    bundles = database.rows(
        """SELECT f.path, b.digest FROM _file f JOIN _unit u ON u.id = f.unit_id
        JOIN _bundle b ON b.id IN (u.definitions_id, u.symbols_id, u.uses_id, u.sizes_id)
        WHERE f.snapshot_id = (SELECT id FROM _snapshot WHERE name = 'new') ORDER BY 1, 2"""
    )
    return all_rows(database.db, "new"), bundles
