/* -DSHIFTED adds code and constants above the rest. -DEDITED changes one thing in each edited_* name. */
#ifdef EDITED
#define PICK(old, new) new
#else
#define PICK(old, new) old
#endif
#ifdef _WIN32
#define API __declspec(dllexport)
int _fltused;
#else
#define API
#endif

void say(const char *), first(int), second(int), third(int), fourth(int), fifth(int);

#ifdef SHIFTED
API double added(double x, int n) { say("a new string"); while (n--) { fifth(n); x *= 7.123; } return x; }
#endif

#define CASES(a, b) switch (n) { case a: first(1); break; case b: second(2); break; case 2: third(3); break; \
  case 3: fourth(4); break; case 4: fifth(5); break; case 5: first(6); break; case 6: second(7); break; \
  case 7: third(8); break; case 8: fourth(9); break; case 9: fifth(10); break; case 10: first(11); break; \
  case 11: second(12); break; case 12: third(13); break; }

static __attribute__((noinline)) int helper(int x) { second(x); return x + 3; }
API int caller(int x) { first(x); return helper(x) * helper(x + 1); }
API void forward(int x) { third(x + 1); }
API void greet(void) { say("steady words"); first(0); }
API double scale(double x) { return x * 1.2345678; }
API int choose(int n) { CASES(0, 1) return n; }

API void edited_string(void) { say(PICK("north", "south")); first(0); }
API double edited_constant(double x) { return x * PICK(3.14159, 2.71828); }
API int edited_switch(int n) { PICK(CASES(0, 1), CASES(1, 0)) return -n; }

const int numbers[4] = {9, 8, 7, 6};
const char *const words[2] = {"alpha", "beta"};
const int edited_numbers[4] = {1, 2, 3, PICK(4, 5)};
const char *const edited_words[2] = {"gamma", PICK("delta", "kappa")};
