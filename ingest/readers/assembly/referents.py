"""Says what a numbered name stands for, in a record that neither numbering nor layout changes."""

import re
from dataclasses import replace
from typing import Final

from codegendb.ingest.analysis.constants.describer import Describer, Descriptions
from codegendb.ingest.formats.place import ORDINARY, Place
from codegendb.ingest.readers.assembly.memory import AssemblyMemory, position_of
from codegendb.ingest.readers.assembly.outlines import FunctionOutline, Outlines
from codegendb.ingest.readers.assembly.unit import Unit
from codegendb.model.referents import LABEL, NOT_FOUND, Referent, code, displaced, symbol

# +16
_ADDEND: Final = re.compile(r"[-+]\d{1,18}(?!\d)")


class Referents(AssemblyMemory):
    def __init__(self, unit: Unit, outlines: Outlines) -> None:
        super().__init__(unit, outlines)
        self._known: Descriptions = {}

    def describe(self, name: str) -> Referent:
        return self.within(name, 0)

    def within(self, name: str, offset: int, size: int | None = None) -> Referent:
        """Describes what lies at an offset from a shared base. `size` is how much is read there, if that is all."""
        return self._describer().describe(Place(ORDINARY, name, offset), size)

    def contents(self, name: str) -> Referent:
        """Describes all of a data object, whether or not its name counts."""
        return self._describer().complete(self.whole(name))

    def excerpt(self, name: str, start: int, end: int | None) -> Referent:
        """Describes some bytes of a data object."""
        return self._describer().complete(self.part(name, start, end))

    def expression(self, text: str) -> Referent:
        target = self.target_of(text)
        return target if isinstance(target, Referent) else self._describer().describe(target)

    def literal(self, name: str, suffix: str) -> Referent:
        """Describes an address in a literal pool. `suffix` has the addends and specifiers after the name."""
        target = self.describe(name) if self.is_anonymous(name) else symbol(name)
        return displaced(target, sum([int(each) for each in _ADDEND.findall(suffix)]), _ADDEND.sub("", suffix))

    def label(self, name: str, user: FunctionOutline) -> Referent:
        """Describes a label in another function than `user`."""
        place = self._outlines.sites.get(name)
        if place is None:
            return NOT_FOUND
        if place.outline.family() == user.family():
            return code(LABEL, [position_of(place)])
        return replace(symbol(place.outline.name, place.position), kind=LABEL)

    def _describer(self) -> Describer:
        """A describer that was kept would make a cycle, which would hold the whole unit until it was collected."""
        return Describer(self, self._known)
