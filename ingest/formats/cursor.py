"""Reads the fixed and LEB128 fields that DWARF and Mach-O pack one after another."""

from codegendb.ingest.formats.image import text_at
from codegendb.model.referents import ByteOrder


class Cursor:
    """Raises IndexError past the end of the data."""

    def __init__(self, data: bytes, byte_order: ByteOrder, at: int = 0) -> None:
        self.data = data
        self.byte_order = byte_order
        self.at = at

    def byte(self) -> int:
        self.at += 1
        return self.data[self.at - 1]

    def fixed(self, width: int, is_signed: bool = False) -> int:
        self.at += width
        if width < 0 or self.at > len(self.data):
            raise IndexError("a field runs past the end")
        return int.from_bytes(self.data[self.at - width : self.at], self.byte_order, signed=is_signed)

    def unsigned(self) -> int:
        value = 0
        for shift in range(0, 128, 7):
            byte = self.byte()
            value |= (byte & 0x7F) << shift
            if byte < 0x80:
                return value
        raise IndexError("a number does not end")

    def signed(self) -> int:
        start = self.at
        value = self.unsigned()
        return value - (1 << 7 * (self.at - start)) if self.data[self.at - 1] & 0x40 else value

    def text(self) -> str:
        start = self.at
        self.skip_text()
        return text_at(self.data, start)

    def skip_text(self) -> None:
        end = self.data.find(b"\0", self.at)
        if end < 0:
            raise IndexError("a string does not end")
        self.at = end + 1
