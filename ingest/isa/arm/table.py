"""What ARM's instructions do, in the notation of `rules`.

Tags: `target` (the last operand is an address, whatever it is called), `words` (bare words are constants, not
symbols), `binary` (written with two operands, it also reads the first), `pair` (two registers move, though the
second may go unwritten), `multiple` (a base register and a list).
"""

from functools import cache
from typing import Final

from codegendb.ingest.isa.common.rules import Rule, read_rules

_INTEGER: Final = """
arithmetic w binary: add sub rsb addw subw mul
arithmetic w binary >flags: adds subs rsbs
arithmetic w binary <flags: adc sbc rsc
arithmetic w binary <flags >flags: adcs sbcs rscs muls
arithmetic w: mla mls ssat usat
arithmetic w <flags >flags: mlas
arithmetic ww: {s,u}mull
arithmetic ww <flags >flags: {s,u}mulls
arithmetic xx: {s,u}mlal umaal
arithmetic xx <flags >flags: {s,u}mlals
arithmetic w target: adr adrl
arithmetic w +dsp: q{,d}{add,sub} {q,sh,uq,uh}{add8,add16,sub8,sub16,asx,sax} sm{ul,la}{bb,bt,tb,tt,wb,wt}
  smm{ul,la,ls}{,r} sm{ua,us,la,ls}d{,x} usad8 usada8 {s,u}sat16 {s,u}xta{b,b16,h}
arithmetic w +dsp <flags >flags: {s,u}{add8,add16,sub8,sub16,asx,sax}
arithmetic xx +dsp: smlal{bb,bt,tb,tt} sml{a,s}ld{,x}
divide w binary +idiv: sdiv udiv
logic w binary: and orr eor bic orn lsl lsr asr ror
logic w binary <flags >flags: ands orrs eors bics orns lsls lsrs asrs rors
logic w: mvn clz rbit {s,u}bfx
logic w <flags: rrx
logic w <flags >flags: mvns rrxs
logic x: bfi bfc
logic xx +mve: asrl lsll lsrl {sq,uq}shll {s,u}rshrl sqrshrl uqrshll
logic x +mve: {sq,uq}shl {s,u}rshr sqrshr uqrshl
compare r >flags: cmp cmn
compare r <flags >flags: tst teq
move w: mov movw
move w <flags >flags: movs
move x: movt
move w +dsp <flags: sel
move w words +v8.1m <flags: csel csinc csinv csneg cset csetm cinc cinv cneg
move r words <flags: it{,t,e} it{t,e}{t,e}{,t,e}
convert w: {s,u}xt{b,h}
convert w +dsp: {s,u}xtb16
shuffle w: rev rev16 revsh
shuffle w +dsp: pkhbt pkhtb
crypto w +crc: crc32{,c}{b,h,w}
"""

_MEMORY: Final = """
load w m32: ldr ldrt
load w m8: ldr{,s}b{,t}
load w m16: ldr{,s}h{,t}
load ww m64 pair: ldrd
store r m32: str strt
store r m8: strb strbt
store r m16: strh strht
store r m64 pair: strd
load rw multiple <memory: ldm ldm{ib,da,db}
store r multiple >memory: stm stm{ib,da,db}
stack w <sp >sp <memory: pop
stack r <sp >sp >memory: push
atomic w loads m32 <memory >memory: ldrex
atomic w loads m8 <memory >memory: ldrexb
atomic w loads m16 <memory >memory: ldrexh
atomic ww loads m64 pair +ldrexd <memory >memory: ldrexd
atomic w stores m32 <memory >memory: strex
atomic w stores m8 <memory >memory: strexb
atomic w stores m16 <memory >memory: strexh
atomic w stores m64 pair +ldrexd <memory >memory: strexd
atomic w loads m32 +acquire-release <memory >memory: lda ldaex
atomic w loads m8 +acquire-release <memory >memory: {lda,ldaex}b
atomic w loads m16 +acquire-release <memory >memory: {lda,ldaex}h
atomic ww loads m64 pair +acquire-release +ldrexd <memory >memory: ldaexd
atomic w stores m32 +acquire-release <memory >memory: stlex
atomic w stores m8 +acquire-release <memory >memory: stlexb
atomic w stores m16 +acquire-release <memory >memory: stlexh
atomic w stores m64 pair +acquire-release +ldrexd <memory >memory: stlexd
atomic r stores m32 +acquire-release <memory >memory: stl
atomic r stores m8 +acquire-release <memory >memory: stlb
atomic r stores m16 +acquire-release <memory >memory: stlh
atomic w m32 <memory >memory: swp
atomic w m8 <memory >memory: swpb
atomic r words <memory >memory: dmb dsb clrex
system r loads: pld pldw pli
"""

_CONTROL: Final = """
branch r target !jump: b
branch r target !branch: cbz cbnz
branch r !jump: bx bxj
branch r +v8m !jump: bxns
branch r loads m8 !jump: tbb
branch r loads m16 !jump: tbh
branch x target !branch +lob: le letp
branch w target !branch +lob: wls wlstp
move w +lob: dls dlstp
system r words +lob ?: bf bfx bfl bflx bfcsel
call r target !call >lr: bl
call r !call >lr: blx
call r +v8m !call >lr: blxns
return r !return ?: eret rfe{,ia,ib,da,db}
return r !return +pacbti ?: bxaut
system r !stop ?: udf trap hlt __brkdiv0
nop r: nop
system r +pacbti: bti
system w +pacbti: pac pacbti pacg
system r +pacbti ?: aut autg
system w words ?: mrs
system w words +v8m ?: tt{,a}{,t}
system rrw words ?: mrc mrc2
system rrww words ?: mrrc mrrc2
system r words ?: msr mcr{,r}{,2} cdp{,2} svc hvc smc bkpt isb sb ssbb pssbb csdb esb dbg hint yield wfe wfi sev sevl
  cps{,ie,id} setend setpan srs{,ia,ib,da,db} dcps{1,2,3} tsb clrbhb lctp
system r words +v8m ?: sg vlldm vlstm
system r words +v8.1m ?: clrm vscclrm
load r words ?: ldc{,2}{,l}
store r words ?: stc{,2}{,l}
arithmetic w words +cde ?: {,v}cx{1,2,3}
arithmetic x words +cde ?: {,v}cx{1,2,3}a
arithmetic ww words +cde ?: cx{1,2,3}d
arithmetic xx words +cde ?: cx{1,2,3}da
"""

# Those with `binary` or no tag serve VFP, NEON and MVE alike; their registers and data type tell which.
_FLOATING: Final = """
load w: vldr vld{1,2,3,4}
store r: vstr vst{1,2,3,4}
load rw multiple <memory: vldmia vldmdb fldm{ia,db}x
store r multiple >memory: vstmia vstmdb fstm{ia,db}x
stack w <sp >sp <memory: vpop
stack r <sp >sp >memory: vpush
move w: vmov vmovx
move x: vins
move w <flags: vsel{eq,ge,gt,vs}
move w words: vmrs vmsr
compare r >fpscr: vcmp vcmpe
compare w binary: vc{eq,ge,gt,le,lt} vac{ge,gt,le,lt} vtst
divide w binary: vdiv
divide w: vsqrt
arithmetic w binary: v{add,sub,mul,nmul,abd,max,min,maxnm,minnm,padd,pmax,pmin,hadd,hsub,rhadd,qadd,qsub,recps,rsqrts}
  vq{,r}dmulh v{add,sub}w
arithmetic w: v{abs,neg,qabs,qneg,recpe,rsqrte,addl,subl,abdl,mull,qdmull,paddl} v{,r}{add,sub}hn vrint{a,m,n,p,r,x,z}
arithmetic x: v{,n}ml{a,s} vf{,n}m{a,s} vml{a,s}l vqdml{a,s}l vaba{,l} vpadal
arithmetic x +rdm +neon: vqrdml{a,s}h
arithmetic x +dotprod +neon: v{s,u}dot
arithmetic x +i8mm +neon: v{us,su}dot v{s,u,us}mmla
arithmetic x +bf16 +neon: vdot vmmla vfma{b,t}
arithmetic x +fp16fml +neon: vfm{a,s}l
arithmetic x: vcmla
arithmetic w: vcadd
logic w binary: v{and,orr,eor,bic,orn} v{,q}{,r}shl vqshlu v{,r}shr
logic w: vmvn vcls vclz vcnt vshll v{,q}{,r}shrn vq{,r}shrun
logic x: vbsl vbit vbif vsli vsri v{,r}sra
convert w: vcvt{,r,a,m,n,p} vjcvt vmovl vmovn vqmovn vqmovun
convert x: vcvt{b,t}
shuffle w: vdup vtbl vrev{16,32,64}
shuffle w binary: vext
shuffle x: vtbx
shuffle xx: vzip vuzp vtrn vswp
crypto x +aes +neon: aes{e,d}
crypto w +aes +neon: aes{,i}mc
crypto x +sha2 +neon: sha1{c,m,p,su0,su1} sha256{h,h2,su0,su1}
crypto w +sha2 +neon: sha1h
"""

_MVE: Final = """
load w +mve ?: vldr{b,h,w,d} vld{20,21,40,41,42,43}
store r +mve ?: vstr{b,h,w,d} vst{20,21,40,41,42,43}
compare r words +mve ?: vctp vp{,s}t{,t,e} vp{,s}t{t,e}{t,e}{,t,e} vpnot
move w +mve ?: vpsel
arithmetic w +mve ?: vaddv vml{a,s}{,da}v{,x} v{,r}mulh v{,qd}mull{b,t} v{i,d}{,w}dup vhcadd vcmul v{adc,sbc}{,i}
arithmetic ww +mve ?: vaddlv vml{a,s}ldav{,x} vmlalv vrml{a,s}ldavh{,x} vrmlalvh
arithmetic x +mve ?: vaddva vml{a,s}{,da}va{,x} v{max,min}{,nm}{a,v,av} vabav vmlas vfmas vq{,r}dmlash vqdmlah
  vq{,r}dml{a,s}dh{,x}
arithmetic xx +mve ?: vaddlva vml{a,s}ldava{,x} vmlalva vrml{a,s}ldavha{,x} vrmlalvha
logic w +mve ?: vbrsr vshll{b,t}
logic x +mve ?: vshlc v{,q}{,r}shrn{b,t} vq{,r}shrun{b,t}
convert w +mve ?: vmovl{b,t}
convert x +mve ?: v{mov,qmov,qmovu}n{b,t}
"""


@cache
def rules() -> dict[str, Rule]:
    return read_rules(_INTEGER + _MEMORY + _CONTROL + _FLOATING + _MVE)
