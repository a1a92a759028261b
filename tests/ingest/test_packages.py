"""Packages as their own tools make them, and as they should never be made."""

import io
import os
import tarfile
import zipfile

import pytest

from codegendb.api import Database
from codegendb.ingest import limits
from codegendb.model.errors import CodegendbError
from codegendb.queries.diff.identity import stable_path
from support import build, cli, index, ir_function, run_tool, write_tree

SOURCE = (
    "static __attribute__((noinline)) int hidden(int n) { return n * %d; }\nint main(int n) { return hidden(n) + 1; }"
)
CONTROL = "Package: {}\nVersion: {}\nArchitecture: amd64\nMaintainer: none\nDescription: none\n"
SPEC = """Name: app\nVersion: {version}\nRelease: 1\nSummary: none\nLicense: none\n%description\nnone
%install
cp -a {root}/usr %{{buildroot}}
ln %{{buildroot}}/usr/bin/app %{{buildroot}}/usr/bin/again\n%files\n/usr/bin/*
"""
IR = ir_function().encode()


def release(folder, version, factor):
    """One stripped program in each kind of package, and its debug file in one of its own."""
    sources = {
        "a.c": SOURCE % factor,
        "root/usr/bin/README": "text",
        "app.spec": SPEC.format(version=version, root=folder / "root"),
    }
    sources |= {
        "root/DEBIAN/control": CONTROL.format("app", version),
        "dbg/DEBIAN/control": CONTROL.format("app-dbgsym", version),
    }
    defined = [
        f"_topdir {folder}/rpm",
        f"_rpmdir {folder}/out",
        "_build_name_fmt %%{NAME}-%%{VERSION}-%%{RELEASE}.%%{ARCH}.rpm",
    ]
    defined += ["__os_install_post %{nil}", "_build_id_links none"]
    out = build(
        folder,
        sources,
        "gcc -O1 -g -w a.c -o whole",
        "strip whole -o root/usr/bin/app",
        "ln -s /bin/sh root/usr/bin/shell",
        "objcopy --only-keep-debug whole dbg/app.debug",
        f"dpkg-deb -Zzstd --build root out/app_{version}-1_amd64.deb",
        f"dpkg-deb -Zxz --build dbg out/app-dbgsym_{version}-1_amd64.deb",
        f"tar czf out/app-{version}-linux-x86_64.tgz --transform s,^usr,app-{version}, -C root usr",
        "rpmbuild -bb --quiet app.spec " + " ".join(f"--define '{each}'" for each in defined),
    )
    with zipfile.ZipFile(out / f"app-{version}-py3-none-linux_x86_64.whl", "w", zipfile.ZIP_DEFLATED) as wheel:
        wheel.write(folder / "root/usr/bin/app", f"app-{version}.data/scripts/app")
    return out


@pytest.fixture(scope="module")
def releases(tmp_path_factory):
    return [
        release(tmp_path_factory.mktemp("release"), version, factor) for version, factor in (("1.9", 77), ("1.10", 78))
    ]


def tar(members, mode="w"):
    """`members` are pairs of a name or a TarInfo, and contents."""
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=mode) as archive:
        for name, contents in members:
            info = tarfile.TarInfo(name) if isinstance(name, str) else name
            info.size = len(contents)
            archive.addfile(info, io.BytesIO(contents))
    return data.getvalue()


def statuses(db):
    return dict(db.rows("SELECT path, status FROM files"))


def test_members_are_read_with_their_debug_package_and_pair_through_versions(tmp_path, releases):
    for tree in releases:
        db = index(tmp_path, tree, packages=True)
    with Database(db.db) as database:
        diff = database.diff()
    assert sorted((each.path, each.name, each.status) for each in diff.functions) == [
        (path, "hidden", "changed")
        for path in (
            "app-1.10-1.x86_64.rpm(usr/bin/app)",
            "app-1.10-linux-x86_64.tgz(app-1.10/bin/app)",
            "app-1.10-py3-none-linux_x86_64.whl(app-1.10.data/scripts/app)",
            "app_1.10-1_amd64.deb(usr/bin/app)",
        )
    ]
    assert len(diff.new.files) == 4 and diff.symbols == [] and all(len(each.causes) == 1 for each in diff.functions)


def test_a_package_is_opened_if_it_is_named_or_asked_for(tmp_path, releases):
    with pytest.raises(CodegendbError, match=r"--packages would open .* and 4 more"):
        index(tmp_path, releases[0])
    done = cli("ingest", next(releases[0].glob("*.rpm")), "--db", tmp_path / "named.db")
    assert done.returncode == 0 and "1 file (1 ok)" in done.stderr
    db = index(tmp_path, releases[0], packages=True, include=["usr/bin/*", "bin"], exclude=["*.rpm", "*.tgz"])
    assert db.rows("SELECT path, debug_file FROM binaries") == [("app_1.9-1_amd64.deb(usr/bin/app)", "app.debug")]


def test_a_package_that_is_cut_short_or_damaged_is_never_ok(tmp_path, releases):
    whole = {file.name: file.read_bytes() for file in releases[0].iterdir()} | {
        "plain.tar": tar([("a.ll", IR), ("b.ll", IR)])[:2560]
    }
    files = {
        f"{cut}/{name}": data[: len(data) - cut]
        for name, data in whole.items()
        for cut in (3, 512, len(data) // 2, len(data))
    }
    # One flipped bit would not do: deflate may then copy the same bytes from another place.
    files |= {
        f"flip/{name}": data[:-700] + bytes(byte ^ 0xFF for byte in data[-700:-692]) + data[-692:]
        for name, data in whole.items()
        if name != "plain.tar"
    }
    found = statuses(index(tmp_path, files, packages=True))
    assert [name for name in files if found.get(name) not in ("partial", "failed")] == []


def test_nothing_lands_outside_the_scratch_folder_and_no_link_is_followed(tmp_path):
    outside = write_tree(tmp_path / "outside", {"secret.ll": ir_function("secret")})
    links = [tarfile.TarInfo(name) for name in ("door", "soft.ll", "hard.ll")]
    for info, kind, target in zip(
        links, (tarfile.SYMTYPE, tarfile.SYMTYPE, tarfile.LNKTYPE), ("", "secret.ll", "secret.ll"), strict=True
    ):
        info.type, info.linkname = kind, str(outside / target)
    run_tool("llvm-ar", "rcT", tmp_path / "thin.a", outside / "secret.ll")
    names = [
        f"{outside}/absolute.ll",
        f"{'../' * 9}{outside}/up.ll",
        "door/in.ll",
        "same.ll",
        "same.ll",
        "same.ll/below.ll",
        "n" * 300 + ".ll",
        "d/" * 3000 + "deep.ll",
    ]
    members = (
        [(info, b"") for info in links]
        + [(name, IR) for name in names]
        + [("thin.a", (tmp_path / "thin.a").read_bytes())]
    )
    db = index(tmp_path, {"odd.tar": tar(members)}, packages=True)
    assert os.listdir(outside) == ["secret.ll"] and db.column("SELECT name FROM functions") == ["f"] * len(names)
    assert statuses(db)["odd.tar(thin.a)"] == "skipped" and statuses(db)["odd.tar(same.ll#2)"] == "ok"


def test_the_limits_on_nesting_size_and_members_hold(tmp_path, monkeypatch):
    nested = [IR]
    for depth in range(5):
        nested.append(tar([("in.tar.gz" if depth else "a.ll", nested[-1])], "w:gz"))
    large = io.BytesIO()
    with zipfile.ZipFile(large, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("zeros", bytes(3_000_000))
    halves = tar([(f"{n}.tgz", tar([("zeros", bytes(600_000))], "w:gz")) for n in range(2)])
    files = {"fits.tgz": nested[4], "deep.tgz": nested[5], "large.zip": large.getvalue(), "halves.tar": halves}
    files["many.tar"] = tar([(str(n), b"") for n in range(30)])
    monkeypatch.setattr(limits, "DECOMPRESSED_BYTES", 1_000_000)
    monkeypatch.setattr(limits, "PACKAGE_MEMBERS", 20)
    db = index(tmp_path, files, packages=True)
    said = {path.partition("(")[0]: message for path, message in db.rows("SELECT path, message FROM diagnostics")}
    assert said.keys() == files.keys() - {"fits.tgz"} and db.value("SELECT count(*) FROM functions") == 1
    assert "nested" in said["deep.tgz"] and "20 members" in said["many.tar"]
    assert "1,000,000 bytes" in said["large.zip"] and "1,000,000 bytes" in said["halves.tar"]


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        (
            "libz1_1%3a1.2.13.dfsg-1_amd64.deb(lib/libz.so.1.2.13)",
            "libz1_1%3a1.3-2+b1_amd64.deb(lib/libz.so.1.3)",
            True,
        ),
        ("z_1.0_amd64.deb(a)", "z_1.0_arm64.deb(a)", False),
        ("gcc-c++-13.2.1-7.fc39.x86_64.rpm(a)", "gcc-c++-14.0.1-0.15.fc40.x86_64.rpm(a)", True),
        (
            "n-2.0.0rc1-cp311-cp311-linux.whl(n.libs/libg-040039e1.so.5)",
            "n-2.1-cp311-cp311-linux.whl(n.libs/libg-1a2b3c4d.so.5)",
            True,
        ),
        ("n-2.0-cp311-cp311-linux.whl(a)", "n-2.0-cp312-cp312-linux.whl(a)", False),
        (
            "app-v1.2.3-rc1-x86_64.tar.gz(app-v1.2.3-rc1/a)",
            "app-v1.3.0-4-g1a2b3c4-x86_64.tar.xz(app-v1.3.0-4-g1a2b3c4/a)",
            True,
        ),
        ("app-release-41.apk(lib/a.so)", "app-release-42.apk(lib/a.so)", True),
        ("fw-2026-03-01.zip(all.tar(fw-2026-03-01.elf))", "fw-2026-03-02.zip(all.tar(fw-2026-03-02.elf))", True),
        ("py-1.0.zip(python3.11/a)", "py-1.0.zip(python3.12/a)", False),
        ("board-1.0/a.o", "board-2.0/a.o", False),
        ("tool-1.2.13-hd590300_5.tar.bz2(bin/a)", "tool-1.3.1-hb9d3cd8_2.tar.bz2(bin/a)", True),
        (
            "n-1.26.4-py311h64a7726_0.conda(pkg-n-1.26.4-py311h64a7726_0.tar.zst(a.so))",
            "n-2.0.0rc1-py311h1461c94_12.conda(pkg-n-2.0.0rc1-py311h1461c94_12.tar.zst(a.so))",
            True,
        ),
        ("n-1.0-py311h64a7726_0.conda(a)", "n-1.0-py312h64a7726_0.conda(a)", False),
        ("n-1.0-cuda120_h64a7726_300.conda(a)", "n-1.0-cpu_h64a7726_100.conda(a)", False),
        ("python-3.12.1-hab00c5b_1_cpython.conda(a)", "python-3.12.3-h2ad013b_0_cpython.conda(a)", True),
        ("n-1.0-py27_0.tar.bz2(a)", "n-1.1-py27_3.tar.bz2(a)", True),
        ("jpeg-9d-0.conda(a)", "jpeg-9e-2.conda(a)", True),
        ("app-1.0-x86_64.tar.bz2(a)", "app-1.0-x86.tar.bz2(a)", False),
        ("zlib-1:1.3-2-x86_64.pkg.tar.zst(a)", "zlib-1:r41.1a2b3c4-1-x86_64.pkg.tar.xz(a)", True),
        ("openssh-9.6_p1-r0.apk(a)", "openssh-9.7_p1_git20260101-r12.apk(a)", True),
        ("app_1.0-r2_mips_24kc.ipk(a)", "app_2026.03.01~1a2b3c4d-r1_mips_24kc.ipk(a)", True),
        ("go1.21.13.linux-amd64.tar.gz(go/bin/go)", "go1.22.1.linux-amd64.tar.gz(go/bin/go)", True),
        ("App.Core.1.2.3.nupkg(a.dll)", "App.Core.2.0.0-preview.4.nupkg(a.dll)", True),
        ("app-1.0-SNAPSHOT.jar(a.so)", "app-1.1.0.Final.jar(a.so)", True),
        ("app-1.2.3+build.45-arm64.zip(a)", "app-1.3.0-nightly.20260301-arm64.zip(a)", True),
        ("app-1.2.3-arm64.zip(a)", "app-1.2.3-armhf.zip(a)", False),
        ("app-1.2.3-debug.zip(a)", "app-1.2.3-release.zip(a)", False),
        ("llvm-18.1.0rc2.tar.xz(llvm-18.1.0rc2/a)", "llvm-18.1.0.tar.xz(llvm-18.1.0/a)", True),
        ("boost_1_84_0.tar.gz(boost_1_84_0/a)", "boost_1_85_0.tar.gz(boost_1_85_0/a)", True),
        ("tc-13.2.Rel1-x86_64.tar.xz(a)", "tc-14.2.rel1-x86_64.tar.xz(a)", True),
        ("My App V1.2.zip(a)", "My App V1.10.zip(a)", True),
        ("app-1a2b3c4-linux.tgz(app-1a2b3c4/a)", "app-f00ba47-linux.tgz(app-f00ba47/a)", True),
        ("fw-20260301T120000Z.zip(a)", "fw-20260302T120512Z.zip(a)", True),
        ("fw-1.0-m4.zip(a)", "fw-1.0-m7.zip(a)", False),
        ("fw-1.0-a53.zip(a)", "fw-1.0-a72.zip(a)", False),
    ],
)
def test_paths_pair_through_versions_alone(one, other, is_same):
    assert (stable_path(one) == stable_path(other)) == is_same


def stripped_payload(package):
    """As rpm 6 writes it. An older rpm does so only for a file of over 4 GB, so its payload is rewritten here."""
    data = package.read_bytes()
    if b"07070X" in data:
        return data
    names = run_tool("rpm", "-qp", "--qf", "[.%{FILENAMES}\\n]", package).split()
    at = data.index(b"070701")
    head, payload = data[:at], data[at:]
    while True:
        size, name_size = int(payload[54:62], 16), int(payload[94:102], 16)
        name, start = payload[110 : 109 + name_size].decode(), 110 + name_size + 3 & ~3
        if name == "TRAILER!!!":
            return head + payload
        end = start + size + 3 & ~3
        head, payload = head + b"07070X%08x\0\0" % names.index(name) + payload[start:end], payload[end:]


@pytest.fixture(scope="module")
def linked(tmp_path_factory):
    """One program and one piece of IR, each under two names, in each kind of package that has hard links."""
    folder = tmp_path_factory.mktemp("linked")
    spec = SPEC.format(version="1", root=folder / "root") + "%dir /usr/bin\n%ghost /usr/ghost\n"
    sources = {"a.c": SOURCE % 7, "app.spec": spec, "root/usr/bin/a.ll": IR, "root/usr/ghost": "odd"}
    defined = [f"_topdir {folder}/rpm", f"_rpmdir {folder}", "_build_name_fmt p.rpm", "__os_install_post %{nil}"]
    defined += ["_build_id_links none", "_binary_payload w.ufdio", "_rpmformat 6"]
    out = build(
        folder,
        sources,
        "gcc -O1 -w a.c -o root/usr/bin/app",
        "ln root/usr/bin/a.ll root/usr/bin/b.ll",
        "ln -s app root/usr/bin/alias",
        "rpmbuild -bb --quiet app.spec " + " ".join(f"--define '{each}'" for each in defined),
        "ln root/usr/bin/app root/usr/bin/again",
        "tar cf out/p.tar --sort=name -C root usr",
        "cp p.rpm out/",
    )
    (out / "six.rpm").write_bytes(stripped_payload(folder / "p.rpm"))
    return out


@pytest.mark.parametrize("package", ["p.tar", "p.rpm", "six.rpm"])
@pytest.mark.parametrize(
    ("options", "names"),
    [
        ({}, "a.ll app b.ll"),
        ({"include": ["app", "a.ll"]}, "a.ll app"),
        ({"include": ["again", "b.ll"]}, "again b.ll"),
        ({"exclude": ["app", "*.ll"]}, "again"),
    ],
)
def test_a_hard_link_is_chosen_by_either_name(tmp_path, linked, package, options, names):
    db = index(tmp_path, linked / package, **options)
    assert statuses(db) == {f"{package}(usr/bin/{name})": "ok" for name in names.split()}


def test_a_stripped_payload_that_is_cut_or_damaged_is_never_ok(tmp_path, linked):
    data = (linked / "six.rpm").read_bytes()
    at = data.rindex(b"07070X") + 6
    files = {"cut.rpm": data[:-500], "number.rpm": data[:at] + b"0000ffff" + data[at + 8 :]}
    found = statuses(index(tmp_path, files, packages=True))
    assert {found[name] for name in files} <= {"partial", "failed"}
