"""All that the proof knows of the machine that a function runs on."""

from collections.abc import Mapping

from codegendb.model.records import Function, Register
from codegendb.model.targets import target_of
from codegendb.queries.diff.minor.graph import Doubt


class Platform:
    """Registers are named by their families."""

    def __init__(self, function: Function, registers: Mapping[str, Register], file_target: str | None) -> None:
        self.target = target_of(function.isa)
        self.registers = registers
        self.stack_pointer = self.target.stack_pointers[0]
        self.frame_pointer = self.target.frame_pointers[0]
        convention = self.target.convention_of(function, file_target)
        if convention is None or self.stack_pointer not in registers:
            raise Doubt
        self.convention = convention
        self.bits = convention.bits
        self.saved = frozenset(convention.saved)
        # What a function must hand back as it got it, or must return to.
        self.preserved = self.saved | {self.target.link_register} if self.target.link_register else self.saved

    def family(self, name: str | None) -> str:
        return self.registers[name].family if name and name in self.registers else ""

    def whole(self, name: str | None) -> str:
        """The family of a general register of full width that can hold a value, else nothing."""
        register = self.registers.get(name or "")
        if register is None or register.register_class != "general" or register.bits != self.bits:
            return ""
        return "" if register.family in self.target.constant_registers else register.family
