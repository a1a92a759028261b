"""What compilers make for each processor that they offer must read in full."""

import re

import pytest

from support import build, index, need, run_tool

SOURCE = """#ifdef __arm__
#include <arm_acle.h>
#endif
#define LOOP(name, to, from, step) \\
  void name(to *restrict d, const from *restrict a, const from *restrict b, int n) { \\
    for (int i = 0; i < n; i++) d[i] = step; }
#define REAL(T, s) \\
  T line_##T(T a, T b) { return a * b + 1; } \\
  T pick_##T(T a, T b, T c) { return a > c ? __builtin_fma##s(a, b, c) : __builtin_fmax##s(a / b, -c); } \\
  T round_##T(T a) { \\
    return __builtin_floor##s(a) + __builtin_sqrt##s(__builtin_fabs##s(a)) + __builtin_lround##s(a); } \\
  unsigned whole_##T(T a, int b, unsigned c) { return (int)(a * b) + (unsigned)(a + c) * 0.3; } \\
  LOOP(scale_##T, T, T, a[i] * b[i] + 1.7##s)
REAL(float, f)
REAL(double, )
LOOP(mix, short, signed char, a[i] * b[i] >> 3)
LOOP(clamp, unsigned char, int, a[i] > 255 ? 255 : a[i] < b[i] ? 0 : a[i])
LOOP(convert, int, float, a[i] - b[i])
#if defined __ARM_FP16_FORMAT_IEEE
LOOP(half, __fp16, __fp16, a[i] * b[i])
#endif
#if defined __ARM_FEATURE_FP16_SCALAR_ARITHMETIC
LOOP(full_half, _Float16, _Float16, a[i] * b[i] + 1)
#endif
int dot(const signed char *a, const signed char *b, int n) {
  int s = 0; for (int i = 0; i < n; i++) s += a[i] * b[i]; return s; }
long long wide(long long s, int a, int b, short c, short d) {
  return (s << (b & 31)) + (long long)a * b + c * d + a / b
    + __builtin_clz(a) + __builtin_bswap32(b) + __builtin_popcount(a); }
int call(int (*f)(int), int a) { return f(a) + 1; }
void stop(int a) { if (a) __builtin_trap(); }
#if __GCC_ATOMIC_INT_LOCK_FREE == 2
int count(int *p, int old) {
  return __atomic_fetch_add(p, 1, __ATOMIC_SEQ_CST)
    + __atomic_compare_exchange_n(p, &old, 2, 0, __ATOMIC_ACQUIRE, __ATOMIC_ACQUIRE); }
#endif
#if defined __arm__ && __ARM_FEATURE_DSP
int saturate(int a, int b) { return __qadd(a, __qdbl(b)); }
#endif
#if defined __arm__ && __ARM_FEATURE_SIMD32
int pairs(int a, int b) { return __smlad(a, b, __sadd16(a, b)); }
#endif
#if defined __arm__ && __ARM_FEATURE_CRC32
unsigned crc(unsigned a, unsigned b) { return __crc32w(a, b); }
#endif
#if __ARM_FEATURE_CMSE == 3
__attribute__((cmse_nonsecure_entry)) int enter(int a) { return a + 1; }
int leave(int __attribute__((cmse_nonsecure_call)) (*f)(int)) { return f(1) + 1; }
#endif
#if __ARM_FEATURE_CDE
#include <arm_cde.h>
unsigned custom(unsigned a, unsigned b) { return __arm_cx3a(0, a, b, __arm_cx1(0, 5), 1) + __arm_cx2d(0, a, 2); }
#if __ARM_FP
unsigned custom_float(unsigned a) { return __arm_vcx2a_u32(0, a, __arm_vcx1_u32(0, 3), 1); }
#endif
#endif
"""
MAIN = """#include <math.h>
#include <stdio.h>
int main(int c, char **v) { return printf("%f", sin(c) * powf(c, 1.3f)); }
"""
COMMON = "-O3 -ffast-math -ffreestanding"
GCC, CLANG = "arm-none-eabi-gcc -mfp16-format=ieee", "clang --target=arm-none-eabi"
# One for each architecture and each extension that changes what a disassembler must be told.
ARM_CHOICES = [
    *(f"-mcpu=cortex-{core} -mthumb -mfloat-abi=soft" for core in ("m0", "m3", "m55")),
    *(f"-mcpu=cortex-{core} -mthumb -mfloat-abi=hard" for core in ("m4", "m7", "m33", "m55", "r5", "r52", "a55")),
    *(f"-mcpu=cortex-{core} -mthumb -mfloat-abi=softfp -mcmse" for core in ("m23", "m33", "m55")),
    *(f"-mcpu={core} -marm -mfloat-abi=hard" for core in ("arm1176jzf-s", "cortex-r7", "cortex-a9", "cortex-a53")),
    "-mcpu=arm7tdmi -marm",
    "-mcpu=cortex-m7 -mfpu=fpv5-sp-d16 -mthumb -mfloat-abi=hard",
    "-march=armv7-a -mfpu=neon-fp-armv8 -marm -mfloat-abi=hard",
    "-march=armv8.2-a+fp16+i8mm -mthumb -mfloat-abi=softfp",
    "-march=armv8-m.main+fp+cdecp0 -mthumb -mfloat-abi=hard",
]
UNCLASSED = "SELECT DISTINCT path, opcode FROM instructions WHERE features IS NULL OR category IS NULL"
UNREAD = "SELECT path, message FROM diagnostics JOIN files USING (snapshot, path) WHERE status != 'ok'"
ADDRESSES = "SELECT address FROM instructions WHERE path = ? AND opcode != 'nop'"


def objects(folder, commands):
    named = {re.sub(r"[ =]+", "_", command): command for command in commands}
    return build(folder, {"a.c": SOURCE}, *(f"{each} {COMMON} -c a.c -o out/{name}.o" for name, each in named.items()))


def gnu_addresses(file):
    """Of the instructions that GNU objdump shows, less data and the padding of zeros and nops."""
    listing = run_tool("arm-none-eabi-objdump", "-d", "-z", file)
    lines = re.findall(r"(?m)^ *([0-9a-f]+):\t([0-9a-f ]+)\t(\S*)", listing)
    return {int(at, 16) for at, code, name in lines if code.strip("0 ") and not name.startswith((".", "nop"))}


@pytest.fixture(scope="module")
def arm_objects(tmp_path_factory):
    commands = [f"{compiler} {choice}" for compiler in (GCC, CLANG) for choice in ARM_CHOICES]
    commands.append(f"{CLANG} -march=armv8.1-m.main+mve.fp+pacbti -mfloat-abi=hard -mbranch-protection=standard")
    return objects(tmp_path_factory.mktemp("arm"), commands)


@pytest.mark.parametrize("objdump", ["llvm-objdump", "llvm-objdump-14", "arm-none-eabi-objdump"])
def test_objects_for_every_kind_of_arm_core(tmp_path, arm_objects, objdump):
    db = index(tmp_path, arm_objects, objdump=need(objdump))
    assert db.rows(UNREAD) == [] and db.rows(UNCLASSED) == []
    for file in arm_objects.iterdir():
        assert set(db.column(ADDRESSES, file.name)) == gnu_addresses(file), file.name
    opcodes = set(db.column("SELECT DISTINCT opcode FROM instructions WHERE path GLOB '*cortex-m55*'"))
    assert opcodes >= {"vfma", "vldrw", "le", "lsll", "csel", "bxns"} and not opcodes & {"cdp", "ldc", "stc"}
    assert db.rows("SELECT DISTINCT features, vector_bits FROM instructions WHERE opcode = 'vlstm'") == [
        ('["v8m"]', None)
    ]


def test_the_custom_datapath_extension_is_classed_in_assembly(tmp_path):
    command = f"{CLANG} -mcpu=cortex-m55+cdecp0 -mfloat-abi=hard {COMMON} -S a.c -o out/a.s"
    db = index(tmp_path, build(tmp_path, {"a.c": SOURCE}, command))
    assert db.rows(UNCLASSED) == []
    custom = db.column("SELECT opcode FROM instructions WHERE extension = 'cde' ORDER BY 1")
    assert custom == ["cx1", "cx2d", "cx3a", "vcx1", "vcx2a"]


def test_programs_with_newlib_read_with_and_without_symbols_and_attributes(tmp_path):
    if "/" not in run_tool("arm-none-eabi-gcc", "-print-file-name=nosys.specs"):
        pytest.skip("newlib is not installed")
    cores = {
        "m7": "-mcpu=cortex-m7 -mthumb -mfloat-abi=hard",
        "m55": "-mcpu=cortex-m55 -mthumb -mfloat-abi=hard",
        "a9": "-mcpu=cortex-a9 -marm -mfloat-abi=hard",
        "arm7": "-mcpu=arm7tdmi -marm",
    }
    commands = []
    for name, flags in cores.items():
        commands.append(f"{GCC} {flags} -O3 -ffast-math --specs=nosys.specs a.c main.c -lm -o out/{name}")
        commands.append(f"arm-none-eabi-strip -R .ARM.attributes out/{name} -o out/{name}-bare")
    out = build(tmp_path, {"a.c": SOURCE, "main.c": MAIN}, *commands)
    db = index(tmp_path, out, objdump=need("llvm-objdump"))
    assert db.rows(UNREAD) == [] and db.rows(UNCLASSED) == []
    for name in cores:
        whole, bare = (set(db.column(ADDRESSES, path)) for path in (name, f"{name}-bare"))
        # Without mapping symbols, a few words of a table can pass for code.
        assert len(gnu_addresses(out / name) ^ whole) <= 1 and len(whole ^ bare) < len(whole) / 500, name


@pytest.mark.parametrize("objdump", ["llvm-objdump", "llvm-objdump-14"])
def test_objects_for_aarch64_and_risc_v_cores(tmp_path, objdump):
    commands = [f"clang --target=aarch64-none-elf -mcpu={core}" for core in ("cortex-a55", "neoverse-n2", "a64fx")]
    commands += ["clang --target=riscv32 -mcpu=sifive-e76", "clang --target=riscv64 -march=rv64gcv_zba_zbb"]
    db = index(tmp_path, objects(tmp_path, commands), objdump=need(objdump))
    assert db.summary.files == {"ok": len(commands)} and db.rows(UNCLASSED) == []
    assert set(db.column("SELECT DISTINCT extension FROM instructions")) >= {"sve", "lse", "v"}
