"""Takes the versions out of a path that leads into a package."""

import re
from typing import Final

# A package's name, and what follows it: app_1.0-2_amd64.deb(usr/bin/app)
_PACKAGE: Final = re.compile(
    r"(?<![^/(])([^/(]+\.(?:[ud]?deb|rpm|whl|apk|aar|jar|zip|crate|conda|nupkg|tar(?:\.\w+)?|t[gx]z|tbz2?|tzst))(\(.*|$)"
)
# Each has the version as its first group. The last is for files that are named by no rule.
_VERSIONS: Final = (
    re.compile(r"(_[^_]+)_[^_]+\.[ud]?deb$"),  # app_1%3a1.0-2+b1_amd64.deb
    re.compile(r"(-[^-]+-[^-]+)\.\w+\.rpm$"),  # app-1.0-2.fc40.x86_64.rpm
    re.compile(r"^[^-]+(-[^-]+(?:-\d[^-]*)?)(?:-[^-]+){3}\.whl$"),  # app-1.0rc1-py3-none-linux_x86_64.whl
    re.compile(
        r"""([-_]v?(?:\d+(?:\.\d+)+[a-z]?\d*|\d{4}-\d\d-\d\d|(?<!\d[-_])\d+)         # app-1.2.3, app-2026-03-01, app-17
        (?:[-+~._](?:(?:rc|alpha|beta|dev|pre|post|git|r)\.?\d*|\d+|g?[0-9a-f]{7,40}))*)  # -rc1, -2, -g1a2b3c4
        (?=[-_.])""",
        re.VERBOSE,
    ),
)
_NUMBER: Final = re.compile(r"\d+(?:\.\d+)+")
_COMPRESSED_TAR: Final = re.compile(r"\.(?:tar\.\w+|t[gx]z|tbz2?|tzst)$")
# auditwheel names the libraries that it copies in for their contents: libgfortran-040039e1.so.5
_COPIED_LIBRARY: Final = re.compile(r"(?:-[0-9a-f]{8})+(?=[.\d]*\.so)")


def without_versions(path: str) -> str:
    """A folder in a package is often named for the package's version, which goes from there too."""
    before = ""
    while found := _PACKAGE.search(path):
        name, rest = found[1], _COPIED_LIBRARY.sub("", found[2])
        if version := next(filter(None, [pattern.search(name) for pattern in _VERSIONS]), None):
            name = name[: version.start(1)] + name[version.end(1) :]
            for text in [version[1][1:], *_NUMBER.findall(version[1])[:1]]:
                rest = re.sub(rf"[-_/]{re.escape(text)}(?![.]?\d)", "", rest)
        before, path = before + path[: found.start()] + _COMPRESSED_TAR.sub(".tar", name), rest
    return before + path
