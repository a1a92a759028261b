/* Compiled for many targets. -DMOVED renumbers every label and constant; -DCHANGED alters the changes_* functions. */
#ifdef CHANGED
#define PICK(old, new) new
#else
#define PICK(old, new) old
#endif

void say(const char *), use(const void *), first(int), second(int), third(int);

#define CASES(a, b)                                                                                     \
  switch (n) {                                                                                          \
  case a: first(1); break;  case b: second(2); break;  case 2: third(3); break;  case 3: say("3"); break; \
  case 4: use(0); break;    case 5: first(5); break;   case 6: second(6); break; case 7: third(7); break; \
  case 8: first(8); break;  case 9: second(9); break;  case 10: third(10); break; case 11: first(11);     \
  }

#ifdef MOVED
double above(double x, int n) { say("above"); CASES(0, 1) return x * 7.123456; }
#endif

void chooses(int n, void (*next)(int)) { CASES(0, 1) next(n); }
void interprets(const unsigned char *code) {
  static void *const steps[] = {&&one, &&two, &&stop};
  goto *steps[*code++];
one:  first(1);  goto *steps[*code++];
two:  second(2); goto *steps[*code++];
stop: third(3);  say("stopped");
}
int counts(void) { static int calls = 5; return calls++; }
void punctuates(void) { say("a;b # c @ d // e /* \"f\" \\"); first(0); }
void grows(int n) { char buffer[n]; use(buffer); first(0); }

void changes_string(void) { say(PICK("north", "south")); first(0); }
double changes_constant(double x) { return x * PICK(3.14159, 2.71828); }
void changes_table(int n) { PICK(CASES(0, 1), CASES(1, 0)) first(12); }
void changes_initialiser(void) { int row[40] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20,
  21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, PICK(40, 41)}; use(row); first(0); }

const char *const changes_names[] = {"left", PICK("right", "rite")};
const char *const names[] = {"up", "down"};
