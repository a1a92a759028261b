"""What unwind directives and exception tables tell: the size of a frame, and where the landing pads are."""

from typing import Final

from codegendb.ingest.readers.assembly.data import constant

_STACK_POINTERS: Final = {
    ("x86", 64): ("7", "rsp"),
    ("x86", 32): ("4", "esp"),
    ("aarch64", 64): ("31", "sp", "wsp"),
    ("arm", 32): ("13", "sp"),
    ("riscv", 64): ("2", "sp", "x2"),
    ("riscv", 32): ("2", "sp", "x2"),
}


class Unwind:
    """One region, from `.cfi_startproc` or `.seh_proc` to its end."""

    def __init__(self, isa: str | None, bits: int, line: int) -> None:
        self.line = line
        self.is_told = False  # some directive gave the frame a size
        self.is_whole = True  # every move of the stack pointer is described: no frame pointer took over
        self.deepest = bits // 8 if isa == "x86" else 0
        self._offset = self.deepest
        self._remembered: list[int] = []
        self._stack_pointers = _STACK_POINTERS.get((isa or "", bits), ())
        self._is_x86 = isa == "x86"

    def note(self, directive: str, arguments: str) -> None:
        if directive == ".cfi_def_cfa_offset":
            self._move(0, arguments)
        elif directive == ".cfi_adjust_cfa_offset" or (directive == ".seh_stackalloc" and self._is_x86):
            self._move(self._offset, arguments)
        elif directive == ".seh_pushreg":
            self._move(self._offset, "8")
        elif directive == ".cfi_remember_state":
            self._remembered.append(self._offset)
        elif directive == ".cfi_restore_state" and self._remembered:
            self._offset = self._remembered.pop()
        elif directive in (".cfi_def_cfa", ".cfi_def_cfa_register"):
            register, _, offset = arguments.partition(",")
            if register.strip("% ") not in self._stack_pointers:
                self.is_whole = False
            elif offset:
                self._move(0, offset)
        elif directive == ".seh_setframe" or (directive == ".cfi_escape" and _defines_frame(arguments)):
            self.is_whole = False

    def _move(self, start: int, distance: str) -> None:
        value = constant(distance)
        if value is None or abs(value) >= 1 << 48:
            self.is_whole = False
        else:
            self._offset = start + value
            self.deepest = max(self.deepest, self._offset)
            self.is_told = True


def _defines_frame(escape: str) -> bool:
    """Whether the bytes start with DW_CFA_def_cfa_expression."""
    return constant(escape.partition(",")[0]) == 0x0F


class CallSites:
    """Picks the landing pads out of exception tables, whose records run `start-base, end-start, pad-base`."""

    def __init__(self) -> None:
        self.landing_pads: set[str] = set()
        self._start = ""
        self._is_pad_next = False

    def note(self, field: str) -> None:
        left, _, right = field.replace(" ", "").strip("()").partition("-")
        if self._is_pad_next:
            if right:
                self.landing_pads.add(left)
            self._start, self._is_pad_next = "", False
        elif right and right == self._start:
            self._is_pad_next = True
        else:
            self._start = left if right else ""
