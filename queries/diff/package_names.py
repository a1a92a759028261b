"""Takes the versions out of a path that leads into a package."""

import re
from typing import Final

# A package's name, and what follows it: app_1.0-2_amd64.deb(usr/bin/app)
_PACKAGE: Final = re.compile(
    r"""(?<![^/(])(?P<stem>[^/(]+?)(?P<suffix>\.(?:[ud]?deb|rpm|whl|egg|apk|ipk|ipa|aab|aar|[jw]ar|zip|crate|conda|gem
    |nupkg|vsix|xbps|pkg|tar(?:\.\w+)?|t[gx]z|tbz2?|tzst))(?P<rest>\(.*|$)""",
    re.VERBOSE,
)
# The groups of each are what changes from release to release, the version first. The last two are for files that are
# named by no rule.
_VERSIONS: Final = (
    re.compile(r"(_[^_]+)_[^_]+\.[ud]?deb$"),  # app_1%3a1.0-2+b1_amd64.deb
    re.compile(r"^[^_]+(_[^_]+)_.+\.ipk$"),  # app_1.0-r2_mips_24kc.ipk
    re.compile(r"(-[^-]+-[^-]+)\.\w+\.rpm$"),  # app-1.0-2.fc40.x86_64.rpm
    re.compile(r"(-[^-]+-[^-]+)-\w+\.pkg\.tar(?:\.\w+)?$"),  # Arch's app-1:r12.1a2b3c4-2-x86_64.pkg.tar.zst
    re.compile(r"(-\d[^-]*-r\d+)\.apk$"),  # Alpine's app-9.6_p1-r0.apk
    re.compile(r"^[^-]+(-[^-]+(?:-\d[^-]*)?)(?:-[^-]+){3}\.whl$"),  # app-1.0rc1-py3-none-linux_x86_64.whl
    # conda's build string is the variant, a hash of the dependencies and a number: app-1.0-py311h1a2b3c4_2.tar.bz2
    re.compile(r"(-[^-]+)-[\w.]*?(h[0-9a-f]{7})[\w.]*?(_\d+)(?:_[a-z]\w*)?\.(?:conda|tar\.bz2)$"),
    re.compile(r"(-[^-]+)-[\w.]*?((?<=[-_])\d+)\.conda$"),
    re.compile(r"(-[^-]+)-(?:py|np|cuda|cpu|mkl)[\w.]*?(_\d+)\.tar\.bz2$"),
    re.compile(
        r"""((?:[-_ ]v?|(?<=[a-z]{2})\.?(?=\d+\.\d+\.\d))                # app-1.2, app v1.2, go1.22.1, App.Core.1.2.3
        (?:\d+(?:\.\d+)+[a-z]?\d*|\d{4}-\d\d-\d\d|\d{8}t\d{4,6}z?|\d{4}[a-z]|(?<!\d[-_])\d+)  # 1.2p1, 2026-03-01, 17
        (?:[-+~._,](?:
            (?:rc|cr|alpha|beta|dev|pre|preview|post|git|svn|sha|build|nightly|canary|rel|update|r)\.?\d*
            |snapshot|final|ga|dirty|\d+|g?[0-9a-f]{7,40}
        )|(?<=\d)(?:rc|alpha|beta|dev|pre)\d*)*)                          # -rc1, +build.7, -2, -g1a2b3c4, -SNAPSHOT
        (?=[-_. ])""",
        re.VERBOSE | re.IGNORECASE,
    ),
    re.compile(r"([-_]g?(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{7,40})(?=[-_.])"),  # only a commit: app-1a2b3c4-linux.zip
)
_NUMBER: Final = re.compile(r"\d+(?:\.\d+)+")
_COMPRESSED_TAR: Final = re.compile(r"\.(?:tar\.\w+|t[gx]z|tbz2?|tzst)$")
# auditwheel names the libraries that it copies in for their contents: libgfortran-040039e1.so.5
_COPIED_LIBRARY: Final = re.compile(r"(?:-[0-9a-f]{8})+(?=[.\d]*\.so)")


def without_versions(path: str) -> str:
    """A folder in a package is often named for the package's version, which goes from there too."""
    before = ""
    while found := _PACKAGE.search(path):
        name = found["stem"] + found["suffix"]
        rest = _COPIED_LIBRARY.sub("", found["rest"])
        if version := next(filter(None, [pattern.search(name) for pattern in _VERSIONS]), None):
            for group in range(len(version.groups()), 0, -1):
                name = name[: version.start(group)] + name[version.end(group) :]
            rest = rest.replace(found["stem"], name.removesuffix(found["suffix"]))
            for text in [version[1].lstrip("-_. "), *_NUMBER.findall(version[1])[:1]]:
                rest = re.sub(rf"[-_/]{re.escape(text)}(?![.]?\d)", "", rest)
        before, path = before + path[: found.start()] + _COMPRESSED_TAR.sub(".tar", name), rest
    return before + path
