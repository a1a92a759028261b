"""Seeded C programs in two versions, whose differences are known."""

import random
from typing import NamedTuple

HEADER = """#define OWN __attribute__((noinline, used))
extern int sink(int), print(const char *), run(int (*)(int));
extern void escape(void *);
"""
LIBRARY = """int sink(int v) { return v; }
int print(const char *text) { return text[0]; }
int run(int (*step)(int)) { return step(0); }
void escape(void *p) { (void)p; }
int main(void) { return 0; }
"""


class Recipe(NamedTuple):
    """`$` is the unit's number. `?` is the first choice in the old version, and the second once edited."""

    around: str
    body: str
    choices: tuple[str, str]
    needs_symbols: bool = False  # a stripped file does not say where a variable ends


RECIPES = {
    "counter": Recipe("static int p$ = $, q$ = -$;", "p$ -= v; return ? | 3$;", ("p$", "q$")),
    "blank": Recipe("static short p$, q$;", "p$ |= v; return ? * 5$;", ("p$", "q$")),
    "slot": Recipe("static long p$[12], q$[2];", "p$[?] = v; return p$[v & 7] + 7$;", ("9", "10"), True),
    "perthread": Recipe("static __thread int p$, q$;", "p$ -= v; return ? + 9$;", ("p$", "q$")),
    "own": Recipe("", "static int calls = $; calls ^= v; return calls - ?;", ("11$", "12$")),
    "message": Recipe("", 'return print("unit $ is ?") - 13$;', ("ready", "tired")),
    "tail": Recipe("", 'return print("key $\\0?") ^ 15$;', ("left", "down")),
    "scale": Recipe("", "return v / ? + 17$;", ("2.$3", "2.$7")),
    "calls": Recipe(
        "static OWN int one$(int v) { return v * 19$ - 3; }\nstatic OWN int two$(int v) { return v % 21$ + 3; }",
        "return ?(v) - 23$;",
        ("one$", "two$"),
    ),
    "passes": Recipe(
        "static OWN int one$(int v) { return v * 25$ - 4; }\nstatic OWN int two$(int v) { return v / 27$ + 4; }",
        "return run(?) * v + 29$;",
        ("one$", "two$"),
    ),
}


def unit(kind, number, is_edited=False):
    recipe = RECIPES[kind]
    text = f"{recipe.around}\nOWN int {kind}$(int v) {{ {recipe.body.replace('?', recipe.choices[is_edited])} }}\n"
    if "p$" in recipe.around:
        text += "OWN int keeps$(void) { escape(&q$); sink(31$); escape(&p$); return 33$; }\n"
    return text.replace("$", str(number))


def versions(seed, each=3):
    """The old source, the new one, and the edited functions' names with their recipes. New units move all the rest."""
    generator = random.Random(seed)
    kinds = list(RECIPES) * each
    generator.shuffle(kinds)
    units = list(enumerate(kinds, 10))
    edited = {generator.choice([number for number, kind in units if kind == wanted]) for wanted in RECIPES}
    old = [unit(kind, number) for number, kind in units]
    new = [unit(kind, number, number in edited) for number, kind in units]
    for number, kind in enumerate(RECIPES, 80):
        new.insert(generator.randrange(len(new)), unit(kind, number))
    names = {f"{kind}{number}": RECIPES[kind] for number, kind in units if number in edited}
    return HEADER + "".join(old), HEADER + "".join(new), names
