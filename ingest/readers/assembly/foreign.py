"""Marks of the assembly languages and instruction sets that are not read, so that they are refused by name."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Final

# Each pattern is tried at the start of a statement. One such line settles it, unless the file is plainly ours.
_DECLARATIONS: Final = {
    # main PROC
    "MASM": r"(?i:[\w@?$]+\s+(?:proc(?:\s+(?:near|far|frame|public|private|c|stdcall|uses)\b.*)?\s*(?:;.*)?$"
    r"|segment(?:\s|$))|\.model\s+(?:flat|small|tiny|large)|includelib\s|\.[3-6]86p?\s*$|extrn\s+\S+:|\.code\s*$)",
    # section .text
    "NASM": r"(?i:\[?(?:section|segment)\s+\.\w+|\[?bits\s+(?:16|32|64)\b|default\s+rel\b|global\s+[\w.$]+"
    r"\s*(?:[:;,]|$)|%(?:define|include|macro|ifdef|assign)\s|cglobal\s|\w+:?\s+(?:d[bwdq]|res[bwdq])\s+[\d'\"])",
    # AREA code, CODE
    "armasm": r"AREA\s+\S+?\s*,",
    # TEXT ·Add(SB),NOSPLIT,$0
    "Go": r"(?:TEXT|GLOBL)\s+\S+\(SB\)|\S+ STEXT ",
    # .functype f () -> ()
    "WebAssembly": r"\.(?:functype|globaltype|tabletype)\s|\(module\b",
    # .set noreorder
    "MIPS": r"\.set\s+(?:noreorder|nomips16|nomicromips|noat|mips\w+)\s*$|\.abicalls|\.section\s+\.mdebug"
    r"|\.f?mask\s+0x",
    # .abiversion 2
    "PowerPC": r"\.abiversion\s|\.localentry\s|\.machine\s+\"?(?:ppc|power|pwr)|\.csect\s|\.section\s+\"?\.opd",
    # .machinemode zarch
    "s390": r"\.machinemode\s|\.machine\s+\"?(?:z\d|arch\d)",
    # .register %g2, #scratch
    "SPARC": r"\.register\s+%g|\.proc\s+0\d*\s*$",
    # .target sm_52
    "PTX": r"\.target\s+sm_",
    # .amdhsa_kernel f
    "AMDGPU": r"\.amd(?:gcn|hsa)_|\.section\s+\.AMDGPU",
    # __SREG__ = 0x3f
    "AVR": r"(?:\.set\s+)?__(?:tmp_reg|zero_reg|SREG)__\s*[=,]",
    # .mspabi_attribute 4, 1
    "MSP430": r"\.mspabi_attribute\s",
    # .literal_position
    "Xtensa": r"\.literal_position",
}
# These are weighed against the statements that are evidence of an ISA that is read.
_INSTRUCTIONS: Final = {
    # addi.d $sp, $sp, -16
    "LoongArch": r"(?:addi|ld|st|add|slli|fadd)\.[wdbhs]u?\s+\$|(?:pcalau12i|jirl|pcaddu18i|addi\.d|[ls][dt]\.d)\s"
    r"|bl? %plt\(|(?:move|ori) \$a\d, \$zero",
    # addq $16,$17,$0
    "Alpha": r"(?:ldq|stq|lda|ldah|ldgp|ldq_u|(?:addq|subq|bis|cmov\w\w)(?=[^(]*,[^(]*,))"
    r"\s+(?:\$\d+|[atsv]\d|sp|gp|ra|zero),",
    # (p6) br.cond .L3
    "IA-64": r"\(p\d+\)\s|[a-z][\w.]* [rfpb]\d+ ?= ?\S|nop\.[imfb] |br\.(?:ret|cond|call)",
    # mov.l r14,@-r15
    "SuperH": r"[a-z]+\.[lwb] (?:@\(?r\d|r\d+, ?@|pr,)|jsr @r",
    # addiu $sp,$sp,-32
    "MIPS": r"(?:d?addi?u|[ls][wdbh]u?|lui|jr|jalr|move|beqz?|bnez?|d?sll)\s+\$(?:\d+|[a-z]\w{1,3})\s*(?:,|$)"
    r"|(?:d?addi?u|d?subu|move|s(?:ll|rl|ra)v|nor|mov[nz]|mf(?:hi|lo))\s+[atsv]\d\b|jr\s+t9",
    # stwu 1, -16(1)
    "PowerPC": r"(?:mflr|mtlr|mtctr|stwu|stdu|lwz|rlwinm|rldicl|addis|extsw|cmp[wd]i|mullw)\s+%?r?\d|(?:blr|bctrl?)\s*$"
    r"|(?:addi?|li|mr|std|stw|ld)\s+\d+,\s*-?\d",
    # stmg %r14, %r15, 112(%r15)
    "s390": r"(?:stmg|lmg|lgr|lgfr|aghi|lghi|brasl|larl|lhi|ahi|lg|stg|ltgr|br)\s+%r\d",
    # add %i0, %i1, %o0
    "SPARC": r"\w+\s.{0,60}%[goil][0-7]\b|(?:restore|retl\s+!.*)$|f[a-z]+[sd] %f\d+,",
    # move.l (4,%sp), %d0
    "m68k": r"(?:move[amq]?|lea|link|addq?|subq?|cmpi?|tst|clr)(?:\.[bwl])?\s.{0,60}%[ad][0-7]\b|rts\s*$"
    r"|(?:add|sub)a\.l #|jsr \(\S+,%pc\)",
    # r0 += r1
    "BPF": r"[rw]\d+ (?:[-+*|&^]|<<|s?>>)?= (?:[rw]\d+|-?\d+|\*\(u\d+ \*\).*)\s*$|if [rw]\d+ .* goto |exit\s*$",
    # r0 = add(r0,r1)
    "Hexagon": r"(?:\{\s*)?(?:[rp]\d+(?::\d+)? = \w+\(|jumpr r31|allocframe\(|jump \S+$)"
    r"|(?:if \S+ )?(?:\S+ = )?dealloc_return",
    # ldi r24, 1
    "AVR": r"(?:ldi|sbiw|adiw|cpi|cpc|sbci)\s+r\d+,",
    # mov #1, r12
    "MSP430": r"(?:mov|add|sub|cmp|and|bis)(?:\.[bw])?\s+(?:[#&@]|-?\d+\(r)\S+,\s*r\d+\s*(?:;.*)?$"
    r"|(?:call|br) #[a-zA-Z_]\w*$|clr r1[2-5]$",
    # entry a1, 32
    "Xtensa": r"(?:entry|[ls]32i(?:\.n)?|l32r|movi?\.n|addi?\.n)\s+(?:a\d+|sp),|retw?\.n",
    # lda #$01
    "6502": r"(?i:(?:ld[axy]|st[axy])\s+[#$(])",
    # ld a, (hl)
    "Z80": r"(?i:ld\s+(?:[abcdehl]|hl|de|bc|\(hl\))\s*,)",
}


def declarations(head: str) -> Iterator[tuple[str, str]]:
    """The lines that seem to declare a foreign language, each after that language's name."""
    for found in _declarations().finditer("\n" + head):
        yield list(_DECLARATIONS)[(found.lastindex or 0) - 1], found[0][1:]


def likeliest(statements: list[str]) -> tuple[str, int]:
    """The foreign ISA that most of the statements look like, and how many do."""
    counts = {
        name: sum([re.match(pattern, statement) is not None for statement in statements])
        for name, pattern in _INSTRUCTIONS.items()
    }
    return max(counts.items(), key=lambda item: item[1])


@cache
def _declarations() -> re.Pattern[str]:
    choices = "|".join([f"({pattern})" for pattern in _DECLARATIONS.values()])
    return re.compile(rf"\n[ \t]*+(?:{choices}).*".replace(r"\s", r"[^\S\n]"), re.MULTILINE)
