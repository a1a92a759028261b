"""A profile is taken for the build that it was made from and for no other, wherever its samples fell."""

import shutil

import pytest

import codegendb
from support import build, cli, index, run_tool

# All samples fall on the one instruction of `spin`, which every build has at the same address.
SOURCE = """#include <signal.h>
#include <sys/time.h>
#include <unistd.h>
__attribute__((noinline)) void spin(void) { for (;;); }
int idle(int x) { return x * %s; }
void stop(int number) { _exit(0); }
int main(void) {
  signal(SIGVTALRM, stop);
  setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_usec = 50000}, 0);
  spin();
}
"""
SAME_SIZE, LONGER = "1001", "x * x + 1001"


def program(folder, factor="1000"):
    return build(folder, {"a.c": SOURCE % factor}, "gcc -O1 -no-pie -Wl,--build-id=none a.c -o out/app")


def record(out):
    """Returns perf.data, and its text with and without mmap events."""
    data, mapped, plain = (out.parent / name for name in ("perf.data", "mapped.txt", "plain.txt"))
    run_tool("perf", "record", "-N", "-e", "cpu-clock:u", "-c", 1_000_000, "-o", data, out / "app")
    mapped.write_text(run_tool("perf", "script", "-i", data, "--show-mmap-events"))
    plain.write_text(run_tool("perf", "script", "-i", data))
    return data, mapped, plain


@pytest.mark.parametrize(("factor", "is_kept"), [(SAME_SIZE, True), (LONGER, True), (LONGER, False)])
def test_another_build_is_refused_though_every_sample_fits_it(tmp_path, factor, is_kept):
    profiles, other = record(program(tmp_path / "ran")), program(tmp_path / "other", factor)
    indexed = index(tmp_path, other)
    if not is_kept:
        shutil.rmtree(other)
    for file in profiles:
        with pytest.raises(codegendb.CodegendbError, match=r"another build of app .*ran/out/app, which ran, has other"):
            codegendb.profile(file, indexed.db)
    assert indexed.rows("SELECT * FROM profiles") == []


@pytest.mark.parametrize("is_kept", [True, False])
@pytest.mark.parametrize("strip", ["--strip-all", "--strip-symbol=idle"])
def test_a_stripped_copy_is_the_same_build(tmp_path, strip, is_kept):
    out = program(tmp_path / "built")
    copy = shutil.copytree(out, tmp_path / "installed/out")
    run_tool("strip", strip, copy / "app")
    indexed, profiles = index(tmp_path, out), record(copy)
    if not is_kept:
        shutil.rmtree(out)
    summaries = [codegendb.profile(file, indexed.db) for file in profiles]
    assert all(each.placed["app"] > each.total / 2 for each in summaries)
    assert summaries[0].unproven == ([] if is_kept else ["app"])


def test_a_later_build_in_the_same_place_is_not_taken_for_what_ran(tmp_path):
    out = program(tmp_path)
    indexed, profiles = index(tmp_path, out), record(out)
    assert [codegendb.profile(file, indexed.db).unproven for file in profiles] == [[], [], ["app"]]
    program(tmp_path, LONGER)
    assert [codegendb.profile(file, indexed.db).unproven for file in profiles] == [["app"]] * 3
    for file in profiles[1:]:
        done = cli("profile", "-", "--db", indexed.db, input=file.read_text())
        assert done.returncode == 0 and "no build id to prove" in done.stderr


def test_one_sample_within_an_instruction_refuses_unless_it_follows_a_prefix(tmp_path):
    source = ".globl f\n.type f,@function\nf: lock incl (%rdi)\nmovl $1, %eax\n" + "nop\n" * 1000 + "ret\n.size f,.-f\n"
    indexed = index(tmp_path, build(tmp_path, {"a.s": source}, "as a.s -o a.o", "ld -e f a.o -o out/app"))
    start = indexed.value("SELECT address FROM functions")

    def attach(*offsets):
        lines = [f"app 1 1.000000: 1 cycles: {start + each:16x} f+{each:#x} (/gone/app)\n" for each in offsets]
        (tmp_path / "text").write_text("".join(lines))
        return codegendb.profile(tmp_path / "text", indexed.db)

    assert attach(1, 3).placed == {"app": 2}
    with pytest.raises(codegendb.CodegendbError, match=f"at {start + 5:#x}, which is within an instruction"):
        attach(5, *range(8, 1008))


def test_a_function_may_jump_into_another_but_not_move(tmp_path):
    source = """.globl main
.type main,@function; main: call first; xorl %%eax, %%eax; ret; .size main,.-main
.org 32 + %d; .type first,@function; first: nop; nop; nop; nop; jmp 1f; .size first,.-first
.org 64; .type second,@function; second: nop; 1: nop; nop; ret; .size second,.-second
.section .note.GNU-stack,""
"""
    ran, moved = (build(tmp_path / str(gap), {"a.s": source % gap}, "gcc a.s -o out/app") for gap in (0, 2))
    run_tool("valgrind", "--tool=callgrind", "--dump-instr=yes", f"--callgrind-out-file={tmp_path}/run", ran / "app")
    indexed = index(tmp_path, ran)
    codegendb.profile(tmp_path / "run", indexed.db)
    assert indexed.value("SELECT sum(weight) FROM samples WHERE function = 'second'") == 3
    with pytest.raises(codegendb.CodegendbError, match="another build"):
        codegendb.profile(tmp_path / "run", index(tmp_path, moved).db)
