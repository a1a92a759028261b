"""Asks Linux which user is at the other end of a connection over loopback. sock_diag(7) describes the messages."""

import socket
import struct
import sys
from typing import Final

_NETLINK_SOCK_DIAG: Final = 4
_SOCK_DIAG_BY_FAMILY: Final = 20
_NLM_F_REQUEST: Final = 1
_ALL_STATES: Final = 0xFFFFFFFF
_INET_DIAG_NOCOOKIE: Final = -1
_NLMSGHDR: Final = struct.Struct("=IHHII")
_INET_DIAG_REQ_V2: Final = struct.Struct("=BBxxI36sIq")
_ENDS: Final = struct.Struct("!HH16s16s")  # the ports and addresses with which `inet_diag_sockid` starts
_IDIAG_UID: Final = struct.Struct("=64xI")  # within `inet_diag_msg`

Address = tuple[str, int]


def user_at(client: Address, server: Address) -> int | None:
    """Returns the id of the user who owns the client's socket, or None where the system does not tell."""
    if sys.platform != "linux":
        return None
    ends = _ENDS.pack(client[1], server[1], socket.inet_aton(client[0]), socket.inet_aton(server[0]))
    request = _INET_DIAG_REQ_V2.pack(socket.AF_INET, socket.IPPROTO_TCP, _ALL_STATES, ends, 0, _INET_DIAG_NOCOOKIE)
    header = _NLMSGHDR.pack(_NLMSGHDR.size + len(request), _SOCK_DIAG_BY_FAMILY, _NLM_F_REQUEST, 0, 0)
    try:
        with socket.socket(socket.AF_NETLINK, socket.SOCK_DGRAM, _NETLINK_SOCK_DIAG) as kernel:
            kernel.send(header + request)
            answer = kernel.recv(4096, socket.MSG_DONTWAIT)  # the kernel answers before `send` returns
    except OSError:
        return None
    _, kind, *_ = _NLMSGHDR.unpack_from(answer)
    return int(_IDIAG_UID.unpack_from(answer, _NLMSGHDR.size)[0]) if kind == _SOCK_DIAG_BY_FAMILY else None
