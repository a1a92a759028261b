"""Marks of the assembly languages and instruction sets that are not read, so that they are refused by name."""

import re
from functools import cache
from typing import Final

# Each pattern is tried at the start of a statement. One line of these settles the matter.
_DECLARATIONS: Final = {
    "MASM": r"(?i:[\w@?$]+\s+(?:proc(?:\s+(?:near|far|frame|public|private|c|stdcall|uses)\b.*)?\s*(?:;.*)?$"
    r"|segment(?:\s|$))|\.model\s+(?:flat|small|tiny|large)|includelib\s|\.[3-6]86p?\s*$|extrn\s+\S+:|\.code\s*$)",
    "NASM": r"(?i:\[?(?:section|segment)\s+\.\w+|\[?bits\s+(?:16|32|64)\b|default\s+rel\b|global\s+[\w.$]+"
    r"\s*(?:[:;,]|$)|%(?:define|include|macro|ifdef|assign)\s|cglobal\s|\w+:?\s+(?:d[bwdq]|res[bwdq])\s+[\d'\"])",
    "armasm": r"AREA\s+\S+?\s*,",
    "Go": r"(?:TEXT|GLOBL)\s+\S+\(SB\)|\S+ STEXT ",
    "WebAssembly": r"\.(?:functype|globaltype|tabletype)\s|\(module\b",
    "MIPS": r"\.set\s+(?:noreorder|nomips16|nomicromips|noat|mips\w+)\s*$|\.abicalls|\.section\s+\.mdebug"
    r"|\.f?mask\s+0x",
    "PowerPC": r"\.abiversion\s|\.localentry\s|\.machine\s+\"?(?:ppc|power|pwr)|\.csect\s|\.section\s+\"?\.opd",
    "s390": r"\.machinemode\s|\.machine\s+\"?(?:z\d|arch\d)",
    "SPARC": r"\.register\s+%g|\.proc\s+0\d*\s*$",
    "PTX": r"\.target\s+sm_",
    "AMDGPU": r"\.amd(?:gcn|hsa)_|\.section\s+\.AMDGPU",
    "AVR": r"(?:\.set\s+)?__(?:tmp_reg|zero_reg|SREG)__\s*[=,]",
    "MSP430": r"\.mspabi_attribute\s",
    "Xtensa": r"\.literal_position",
}
# These are weighed against the statements that are evidence of an ISA that is read.
_INSTRUCTIONS: Final = {
    "LoongArch": r"(?:addi|ld|st|add|slli|fadd)\.[wdbhs]u?\s+\$|(?:pcalau12i|jirl|pcaddu18i|addi\.d|[ls][dt]\.d)\s",
    "Alpha": r"(?:ldq|stq|lda|ldah|ldgp|ldq_u|[as][du][db]q|bis|cmov\w\w)\s+(?:\$\d+|[atsv]\d|sp|gp|ra|zero),",
    "IA-64": r"\(p\d+\)\s|[a-z][\w.]* [rfpb]\d+ ?= ?\S|nop\.[imfb] |br\.(?:ret|cond|call)",
    "SuperH": r"[a-z]+\.[lwb] (?:@\(?r\d|r\d+, ?@|pr,)|jsr @r",
    "MIPS": r"(?:d?addi?u|[ls][wdbh]u?|lui|jr|jalr|move|beqz?|bnez?|d?sll)\s+\$(?:\d+|[a-z]\w{1,3})\s*(?:,|$)"
    r"|(?:d?addi?u|move)\s+[atsv]\d,|jr\s+t9",
    "PowerPC": r"(?:mflr|mtlr|mtctr|stwu|stdu|lwz|rlwinm|rldicl|addis|extsw|cmp[wd]i|mullw)\s+%?r?\d|(?:blr|bctrl?)\s*$"
    r"|(?:addi?|li|mr|std|stw|ld)\s+\d+,\s*-?\d",
    "s390": r"(?:stmg|lmg|lgr|lgfr|aghi|lghi|brasl|larl|lhi|ahi|lg|stg|ltgr|br)\s+%r\d",
    "SPARC": r"\w+\s.{0,60}%[goil][0-7]\b|(?:restore|retl\s+!.*)$|f[a-z]+[sd] %f\d+,",
    "m68k": r"(?:move[amq]?|lea|link|addq?|subq?|cmpi?|tst|clr)(?:\.[bwl])?\s.{0,60}%[ad][0-7]\b|rts\s*$",
    "BPF": r"[rw]\d+ (?:[-+*|&^]|<<|s?>>)?= (?:[rw]\d+|-?\d+|\*\(u\d+ \*\).*)\s*$|if [rw]\d+ .* goto |exit\s*$",
    "Hexagon": r"(?:\{\s*)?(?:[rp]\d+(?::\d+)? = \w+\(|jumpr r31|allocframe\(|.{0,30}dealloc_return)",
    "AVR": r"(?:ldi|sbiw|adiw|cpi|cpc|sbci)\s+r\d+,",
    "MSP430": r"(?:mov|add|sub|cmp|and|bis)(?:\.[bw])?\s+(?:[#&@]|-?\d+\(r)\S+,\s*r\d+\s*(?:;.*)?$",
    "Xtensa": r"(?:entry|[ls]32i(?:\.n)?|l32r|movi?\.n|addi?\.n)\s+(?:a\d+|sp),|retw?\.n",
    "6502": r"(?i:(?:ld[axy]|st[axy])\s+[#$(])",
    "Z80": r"(?i:ld\s+(?:[abcdehl]|hl|de|bc|\(hl\))\s*,)",
}


def declared(text: str) -> str | None:
    """The foreign language that `text`, which has no comments of C's, declares itself to be."""
    found = _declarations().search("\n" + text)
    return None if found is None or found.lastindex is None else list(_DECLARATIONS)[found.lastindex - 1]


def likeliest(statements: list[str]) -> tuple[str, float]:
    """The foreign ISA that most of the statements look like, and the share of them that do."""
    counts = {
        name: sum([re.match(pattern, statement) is not None for statement in statements]) / len(statements)
        for name, pattern in _INSTRUCTIONS.items()
    }
    return max(counts.items(), key=lambda item: item[1])


@cache
def _declarations() -> re.Pattern[str]:
    choices = "|".join([f"({pattern})" for pattern in _DECLARATIONS.values()])
    return re.compile(rf"\n[ \t]*+(?:{choices})".replace(r"\s", r"[^\S\n]"), re.MULTILINE)
