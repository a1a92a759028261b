"""What AArch64's instructions do, in the notation of `rules`.

Tags: `target` (the last operand is an address, whatever it is called), `condition` (it is a condition), `words`
(bare words are constants, not symbols), `pair` (two registers move), `mixed` (its vectors differ in arrangement).
"""

from functools import cache
from typing import Final

from codegendb.ingest.isa.common.rules import Rule, read_rules

_INTEGER: Final = """
arithmetic w: add sub neg mul madd msub mneg {s,u}{maddl,msubl,mnegl,mulh} abs {s,u}{max,min} {add,sub,madd,msub}pt
arithmetic w >flags: adds subs negs subps
arithmetic w <flags: adc sbc ngc
arithmetic w <flags >flags: adcs sbcs ngcs
arithmetic w target: adr adrp
arithmetic w: adrl addg subg subp gmi
divide w: {s,u}div{,r} fdiv{,r} fsqrt
logic w: and orr eor bic orn eon mvn not cnot lsl lsr asr ror {lsl,lsr,asr}r asrd clz cls ctz cnt rbit
  {s,u}bf{m,x,iz} extr
logic x: bfm bfi bfxil bfc
logic w >flags: ands bics orrs eors orns nands nors nots
compare r >flags: cmp cmn tst cmpp fcmp{,e} ptest
compare r <flags >flags condition: ccmp ccmn fccmp{,e}
compare r +sve <flags >flags: cterm{eq,ne}
compare r <flags >flags: rmif setf{8,16} cfinv axflag xaflag
move w: mov movz movn fmov movi mvni
move x: movk
move w <flags condition: csel csinc csinv csneg cset csetm cinc cinv cneg fcsel
convert w: {s,u}xt{b,h,w}
crypto w: crc32{,c}{b,h,w,x}
"""

_MEMORY: Final = """
load w: ld{,u,t}r
load w m8: ld{,u,t}r{,s}b ld1r{,s}b
load w m16: ld{,u,t}r{,s}h ld1r{,s}h
load w m32: ld{,u,t}rsw ld1r{,s}w
load w m64: ldra{a,b} ld1rd
load w m128: ld1rq{b,h,w,d}
load w m256: ld1ro{b,h,w,d}
load ww pair: ld{,t}{,n}p
load ww m64: ldpsw
load w: ld{1,2,3,4}{,r,b,h,w,d,q} ld1s{b,h,w} ldnt1{b,h,w,d,sb,sh,sw}
load w <ffr >ffr: ld{ff,nf}1{b,h,w,d,sb,sh,sw}
store r: st{,u,t}r st{1,2,3,4}{,b,h,w,d,q} stnt1{b,h,w,d}
store r m8: st{,u,t}rb
store r m16: st{,u,t}rh
store r pair: st{,t}{,n}p
atomic w loads <memory >memory: ld{ar,lar,xr,axr,apr,apur,txr,atxr} ldap1
atomic w loads m8 <memory >memory: ld{ar,lar,xr,axr,apr,apur,apurs}b
atomic w loads m16 <memory >memory: ld{ar,lar,xr,axr,apr,apur,apurs}h
atomic w loads m32 <memory >memory: ldapursw
atomic ww loads pair <memory >memory: ld{,a}xp ldiapp
atomic r stores <memory >memory: st{lr,llr,lur} stl1
atomic r stores m8 <memory >memory: st{lr,llr,lur}b
atomic r stores m16 <memory >memory: st{lr,llr,lur}h
atomic r stores pair <memory >memory: stilp
atomic w stores <memory >memory: st{,l}{,t}xr
atomic w stores m8 <memory >memory: st{,l}xrb
atomic w stores m16 <memory >memory: st{,l}xrh
atomic w stores pair <memory >memory: st{,l}xp
atomic x +lse <memory >memory: cas{,a,al,l}
atomic x +lse m8 <memory >memory: cas{,a,al,l}b
atomic x +lse m16 <memory >memory: cas{,a,al,l}h
atomic xx +lse pair <memory >memory: casp{,a,al,l}
atomic rw +lse <memory >memory: {swp,ldadd,ldclr,ldeor,ldset,ldsmax,ldsmin,ldumax,ldumin}{,a,al,l}
atomic rw +lse m8 <memory >memory: {swp,ldadd,ldclr,ldeor,ldset,ldsmax,ldsmin,ldumax,ldumin}{,a,al,l}b
atomic rw +lse m16 <memory >memory: {swp,ldadd,ldclr,ldeor,ldset,ldsmax,ldsmin,ldumax,ldumin}{,a,al,l}h
atomic r +lse <memory >memory: st{add,clr,eor,set,smax,smin,umax,umin}{,l}
atomic r +lse m8 <memory >memory: st{add,clr,eor,set,smax,smin,umax,umin}{,l}b
atomic r +lse m16 <memory >memory: st{add,clr,eor,set,smax,smin,umax,umin}{,l}h
atomic xx +lse128 pair <memory >memory: {swp,ldclr,ldset}p{,a,al,l}
atomic rw +lsfe <memory >memory: ld{,b}f{add,max,min,maxnm,minnm}{,a,al,l}
atomic r +lsfe <memory >memory: st{,b}f{add,max,min,maxnm,minnm}{,l}
atomic x +lsui <memory >memory: cas{,a,al,l}t
atomic xx +lsui pair <memory >memory: casp{,a,al,l}t
atomic rw +lsui <memory >memory: {swpt,ldtadd,ldtclr,ldtset}{,a,al,l}
atomic r +lsui <memory >memory: stt{add,clr,set}{,l}
atomic x +the ?: rcw{,s}{cas,clr,set,swp}{,a,al,l}
atomic xx +the pair ?: rcw{,s}{cas,clr,set,swp}p{,a,al,l}
atomic r words <memory >memory: dmb dsb clrex
load w +ls64 m512 ?: ld64b
store r +ls64 m512 ?: st64b
store w +ls64 m512 ?: st64bv st64bv0
store rrx +mops copies <flags >flags: cpy{,f}{p,m,e}{,wt,rt,t}{,wn,rn,n}
store rx +mops <flags >flags: set{,g}{p,m,e}{,t}{,n}
load x ?: ldg ldgm
store r ?: st{,z}{,2}g stgp st{,z}gm
system r words loads: prfm prfum rprfm prf{b,h,w,d}
"""

_CONTROL: Final = """
branch r target !jump: b
branch r target !branch <flags: {b,bc}.{eq,ne,hs,lo,mi,pl,vs,vc,hi,ls,ge,lt,gt,le}
branch r target !jump: b.al b.nv bc.al bc.nv
branch r target !branch: cbz cbnz tbz tbnz
branch r target !branch +cmpbr: cb{,b,h}{eq,ne,gt,ge,lt,le,hi,hs,lo,ls}
branch r !jump: br br{aa,ab}{,z}
call r target !call >x30: bl
call r !call >x30: blr blr{aa,ab}{,z}
return r !return: ret
return r !return <x30 <sp: reta{a,b} reta{a,b}sppc{,r}
return r !return ?: eret ereta{a,b} drps
system r !stop ?: brk udf hlt
nop r: nop
system r words: bti
system r <x30 <sp >x30: {pac,aut}i{a,b}sp {pac,aut}i{a,b}sppc
system r <x30 >x30: {pac,aut}i{a,b}z xpaclri
system r <x16 <x17 >x17: {pac,aut}i{a,b}1716
system x: {pac,aut}{i,d}{,z}{a,b} xpac{i,d}
system w: pacga
system w ?: irg tstart ttest
system w words ?: mrs sysl gcspopm gcsss2
system ww words ?: mrrs
system r words ?: msr msrr sys sysp dc ic at tlbi tlbip cfp cpp dvp cosp brb trcit isb sb ssbb pssbb csdb esb psb tsb
  dgh hint svc hvc smc dcps{1,2,3} yield wf{e,i}{,t} sev sevl smstart smstop clrbhb chkfeat tcommit tcancel pacm
  gcsb gcspushm gcsss1 gcspushx gcspopx gcspopcx gcsstr gcssttr stshh
"""

_FLOATING: Final = """
arithmetic w: f{add,sub,mul,nmul,mulx,abs,neg,abd,madd,msub,nmadd,nmsub,subr,scale,logb,cadd,amax,amin}
  f{max,min}{,nm}{,p,v,qv} fadd{p,v,a,qv} frecp{e,s,x} frsqrt{e,s} frint{a,i,m,n,p,x,z,32x,32z,64x,64z}
  fts{mul,sel} ftmad fexpa bf{add,sub,mul,max,min,maxnm,minnm,scale}
arithmetic x: f{,n}{mla,mls,mad,msb} fcmla {,b}fclamp bf{mla,mls}
arithmetic x mixed: fml{a,s}l{,2,b,t} fmlall{,bb,bt,tb,tt} bfml{a,s}l{,b,t} {,b}f{dot,vdot,mmla} fvdot{b,t}
compare w: fcm{eq,ge,gt,le,lt,ne,uo} fac{ge,gt,le,lt}
convert w: fcvt fcvt{a,m,n,p,z}{s,u} {s,u}cvtf bfcvt fcvtx
convert w >flags: fjcvtzs
convert w mixed: fcvtl{,2,t} fcvt{,x}n bfcvtn fcvtnb {,b}f{1,2}cvt{,l,l2,lt}
convert x mixed: {fcvt,fcvtx,bfcvt}n{2,t}
"""

_VECTOR: Final = """
arithmetic w: add{p,v,qv} subr {s,u}q{add,sub,subr} {s,u}h{add,sub,subr} {s,u}rhadd {s,u}abd {s,u}{max,min}{p,v,qv}
  sq{abs,neg} sq{,r}dmulh pmul {s,u}add{v,lv} urecpe ursqrte {,sq}cadd index
arithmetic x: mla mls mad msb {s,u}aba suqadd usqadd sqrdml{a,s}h cmla sqrdcmlah {s,u}clamp {adc,sbc}l{b,t}
arithmetic w mixed: {s,u}{add,sub}{l,w}{,2,b,t} {s,u}{abdl,mull}{,2,b,t} sqdmull{,2,b,t} {s,u}addlp pmull{,2,b,t}
  {,r}{add,sub}hn{,b} s{add,sub}lbt ssubltb
arithmetic x mixed: {s,u}{abal,mlal,mlsl}{,2,b,t} sqdml{a,s}l{,2,b,t,bt} {s,u}adalp {,r}{add,sub}hn{2,t}
  {s,u,us,su}{dot,vdot,mlall} {s,u}mlsll cdot {s,u,us}mmla
logic w: shl {s,u}{,r}shr {s,u}{,q}{,r}shl{,r} sqshlu nand nor {and,or,eor}{v,qv} eor3 bcax xar rax1
  b{dep,ext,grp} nbsl bsl{1,2}n
logic x: bsl bit bif sli sri {s,u}{,r}sra eor{bt,tb}
logic w mixed: {,s,u}shll{,2,b,t} {,sq,uq}{,r}shrn{,b} sq{,r}shrun{,b} {s,u}qrshr sqrshru
logic x mixed: {,sq,uq}{,r}shrn{2,t} sq{,r}shrun{2,t}
compare w: cm{eq,ge,gt,hi,hs,le,lt,tst} hist{cnt,seg}
compare w >flags: cmp{eq,ne,ge,gt,hi,hs,le,lt,lo,ls} {,n}match
convert w mixed: {,sq,uq}xtn{,b} sqxtun{,b} {s,u}unpk{,lo,hi} punpk{lo,hi} {s,u}qcvt{,n} sqcvtu{,n}
convert x mixed: {,sq,uq}xtn{2,t} sqxtun{2,t}
shuffle w: dup{,q} smov umov ext{,q} {zip,uzp,trn}{1,2} {zip,uzp}{,q1,q2} tbl{,q} splice compact expand {,c}last{a,b}
  luti{2,4} pmov rev{,16,32,64,b,h,w,d}
shuffle x: ins insr tbx{,q}
crypto x: aes{e,d} sha1{c,m,p,su0,su1} sha{256,512}{h,h2,su0,su1} sm3{partw1,partw2,tt1a,tt1b,tt2a,tt2b} sm4e
crypto w: aes{,i}mc sha1h sm3ss1 sm4ekey
"""

_SCALABLE: Final = """
move w: sel cpy fcpy fdup dupm movprfx pfalse psel pext
move w >flags: movs
move w words: ptrue
move w words >flags: ptrues
arithmetic w +sve: addvl addpl rdvl
arithmetic w +sme: addsvl addspl rdsvl
arithmetic w words +sve: cnt{b,h,w,d,p}
arithmetic w +sve2p2: firstp lastp
arithmetic x words +sve: {,sq,uq}{inc,dec}{b,h,w,d,p}
compare w words >flags: while{lt,le,lo,ls,gt,ge,hi,hs,rw,wr}
logic w: brk{a,b,n,pa,pb}
logic w >flags: brk{a,b,n,pa,pb}s pfirst pnext
system w +sve <ffr: rdffr
system w +sve <ffr >flags: rdffrs
system r +sve >ffr: setffr wrffr
arithmetic x: {b,f,bf,s,u,su,us}mop{a,s} {f,bf,s,u,su,us}mop4{a,s} {f,bf,s,u,su,us}tmopa add{h,v}a
move w: mova movaz movt zero
"""


@cache
def rules() -> dict[str, Rule]:
    return read_rules(_INTEGER + _MEMORY + _CONTROL + _FLOATING + _VECTOR + _SCALABLE)
