"""Addresses in a form that relinking does not change."""


class StableAddresses:
    """An address within the function is its offset. The others count down from -1, in the order that they are met."""

    def __init__(self, start: int, end: int) -> None:
        self._start = start
        self._end = end
        self._addresses: list[int] = []
        self._points: dict[int, int] = {}

    def meet(self, address: int) -> int:
        if not self._start <= address <= self._end and address not in self._points:
            self._addresses.append(address)
            self._points[address] = -len(self._addresses)
        return self.point(address)

    def point(self, address: int) -> int:
        """Raises LookupError for an address that was not met."""
        return address - self._start if self._start <= address <= self._end else self._points[address]

    def address(self, point: int) -> int:
        """Raises LookupError for a point that was not met."""
        return self._start + point if point >= 0 else self._addresses[-1 - point]
