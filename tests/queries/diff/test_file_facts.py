"""What a binary's headers say can change while its code does not."""

import json

import pytest

from support import build, cli, index

SOURCE = """int puts(const char *);
int opened(void) { return puts("open"); }
#ifndef CLOSED
#define CLOSED
#endif
CLOSED int closed(void) { return 2; }
"""
LIBRARY = "gcc -O1 -fPIC -shared a.c -o out/liba.so -Wl,--no-as-needed"
PROGRAM = "gcc -O1 -fPIE -Dopened=main a.c -o out/a"
HIDDEN = "'-DCLOSED=__attribute__((visibility(\"hidden\")))'"


def nights(tmp_path, command, *flags):
    for number, each in enumerate(flags):
        indexed = index(tmp_path, build(tmp_path / str(number), {"a.c": SOURCE}, f"{command} {each}"))
    return indexed


@pytest.mark.parametrize(
    ("command", "old", "new", "cause", "allowed_by"),
    [
        (LIBRARY, "", HIDDEN, "no longer exports `closed`", "exports"),
        (LIBRARY, HIDDEN, "", "now exports `closed`", None),
        (LIBRARY, "", "-z execstack", "non-executable stack lost", "hardening"),
        (LIBRARY, "-z execstack", "", "non-executable stack gained", None),
        (LIBRARY, "-z relro -z now", "-z relro -z lazy", "RELRO full -> partial", "hardening"),
        (LIBRARY, "-Wl,-h,liba.so.1", "-Wl,-h,liba.so.2", "soname `liba.so.1` -> `liba.so.2`", "loading"),
        (LIBRARY, "", "-lm", "now needs `libm.so.6`", None),
        (LIBRARY, "-Wl,-rpath,/opt/a", "", "no longer looks for libraries in `/opt/a`", "loading"),
        (LIBRARY, "-Wl,-rpath,/a:/b", "-Wl,-rpath,/b:/a", "RUNPATH in another order", None),
        (LIBRARY, "", "-Dputs=remove", "now imports `remove`", None),
        (PROGRAM, "-pie", "-no-pie", "position independence lost", "hardening"),
        (PROGRAM, "-no-pie", "-no-pie -Wl,-Ttext-segment=0x800000", "load address 0x400000 -> 0x800000", "loading"),
    ],
)
def test_a_fact_of_the_file_is_a_change(tmp_path, command, old, new, cause, allowed_by):
    indexed = nights(tmp_path, command, old, new)
    done = cli("diff", "--exit-code", "--format", "json", "--db", indexed.db)
    [file] = json.loads(done.stdout)["files"]
    assert done.returncode == 1 and cause in file["causes"]
    assert file["alerts"] == ([cause] if allowed_by else [])
    assert [message for _, message in indexed.broken("[[alerts]]")] == [
        each.replace("`", "") for each in file["alerts"]
    ]
    assert indexed.broken(f'[[alerts]]; allow = ["{allowed_by or "frame"}"]') == []


def test_a_report_leads_with_what_a_file_lost(tmp_path):
    report = cli("diff", "--db", nights(tmp_path, LIBRARY, "", "-z execstack").db).stdout
    assert "The headers of 1 file differ" in report
    assert "non-executable stack lost" in report.partition("Alerts in files")[2]


def test_a_run_path_within_the_tree_moves_with_it(tmp_path):
    flags = [f"-Wl,-rpath,{tmp_path / name / 'out'}" for name in "01"]
    assert json.loads(cli("diff", "-f", "json", "--db", nights(tmp_path, LIBRARY, *flags).db).stdout)["files"] == []
