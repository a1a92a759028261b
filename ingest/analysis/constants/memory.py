"""What a reader tells the describer about a file's data."""

from codegendb.ingest.formats.place import Place
from codegendb.model.referents import ByteOrder, Pointer, Referent, constant, displaced


class Contents:
    """One object, with its pointers not yet followed."""

    def __init__(self, targets: list[Referent | Place]) -> None:
        # A pointer to something that is known by its name has its referent already. The others lead to places.
        self.targets = targets
        # These are the addresses of the bytes that were read for it, if the file has addresses.
        self.addresses = range(0)

    def referent(self, targets: list[Referent]) -> Referent:
        """Returns its referent, given one for each of its targets."""
        raise NotImplementedError


class Leaf(Contents):
    """An object that points to nothing, or one that is known by its name."""

    def __init__(self, referent: Referent) -> None:
        super().__init__([])
        self._referent = referent

    def referent(self, targets: list[Referent]) -> Referent:
        return self._referent


class Data(Contents):
    """Bytes, with zeros for the pointers among them."""

    def __init__(
        self, data: bytes, offsets: list[int], targets: list[Referent | Place], byte_order: ByteOrder, is_sized: bool
    ) -> None:
        """`offsets` says where each pointer lies. `is_sized` says that the object is known to end where `data` does."""
        super().__init__(targets)
        self.data = data
        self.offsets = offsets
        self._byte_order = byte_order
        self._is_sized = is_sized
        self.rest = ""  # This stands for any bytes beyond `data`.
        self.displacement = 0  # The place that was asked for lies so far into the object.

    def referent(self, targets: list[Referent]) -> Referent:
        pointers = [Pointer(offset, target) for offset, target in zip(self.offsets, targets, strict=True)]
        found = constant(self.data, pointers, self._byte_order, is_sized=self._is_sized, rest=self.rest)
        return displaced(found, self.displacement)


class Memory:
    """A file's data. Asking it changes nothing."""

    def __init__(self, byte_order: ByteOrder, pointer_bytes: int) -> None:
        self.byte_order: ByteOrder = byte_order
        self.pointer_bytes = pointer_bytes

    def contents_at(self, place: Place, size: int | None) -> Contents:
        """Returns the object at a place. `size` is how many bytes are read there, if that is all its use."""
        raise NotImplementedError
