/* Each function has something that a reader must work out. build.sh makes the files in inputs/ from this. */

#define APART __attribute__((noinline))

static int hits, misses, history[4];
static const char *const names[] = {"none", "some"};
__thread int depth;

APART int report(const char *text, int *value) {
    __asm__ volatile("" : : "r"(text), "r"(value) : "memory");
    return *value;
}

/* GCC reaches these variables from one section anchor. */
APART int count(int slot) { return ++hits + misses-- + history[slot & 3]++; }

/* A constant in a pool, and a thread-local variable. */
APART double scale(double value) { return depth++, value * 3.14159; }

/* A frame, and a constant that leads to other constants. */
APART int framed(int which) {
    int local[20];
    local[0] = which;
    return report(names[which & 1], local) + 1;
}

/* A jump table, with a tail call in one case. */
APART int choose(int key, int value) {
    switch (key) {
    case 0: return value + 7;
    case 1: return value * value;
    case 2: return value ^ 5;
    case 3: return count(value);
    case 4: return value >> 2;
    case 5: return -value;
    }
    return 0;
}

static int (*const handlers[])(int) = {count, framed};

/* A loop, and a call through a table. */
int start(int n) {
    while (n > 9) n = handlers[n & 1](n);
    return n;
}
