	.file	"sample.c"
	.option pic
	.attribute arch, "rv64i2p1_m2p0_a2p1_f2p2_d2p2_c2p0_zicsr2p0_zifencei2p0"
	.attribute unaligned_access, 0
	.attribute stack_align, 16
	.text
	.align	1
	.globl	count
	.type	count, @function
count:
	andi	a5,a0,3
	lla	a4,.LANCHOR0
	slli	a5,a5,2
	lw	a2,0(a4)
	add	a5,a4,a5
	lw	a3,4(a4)
	lw	a0,8(a5)
	addiw	a2,a2,1
	addiw	a6,a3,-1
	addiw	a1,a0,1
	addw	a3,a2,a3
	sw	a2,0(a4)
	sw	a6,4(a4)
	sw	a1,8(a5)
	addw	a0,a3,a0
	ret
	.size	count, .-count
	.align	1
	.globl	report
	.type	report, @function
report:
	lw	a0,0(a1)
	ret
	.size	report, .-report
	.align	1
	.globl	framed
	.type	framed, @function
framed:
	andi	a3,a0,1
	slli	a3,a3,3
	lla	a4,.LANCHOR1
	add	a4,a4,a3
	mv	a5,a0
	ld	a0,0(a4)
	addi	sp,sp,-96
	mv	a1,sp
	sd	ra,88(sp)
	sw	a5,0(sp)
	call	report
	ld	ra,88(sp)
	addiw	a0,a0,1
	addi	sp,sp,96
	jr	ra
	.size	framed, .-framed
	.align	1
	.globl	scale
	.type	scale, @function
scale:
	lui	a5,%tprel_hi(.LANCHOR2)
	add	a5,a5,tp,%tprel_add(.LANCHOR2)
	addi	a5,a5,%tprel_lo(.LANCHOR2)
	lw	a4,0(a5)
	fld	fa5,.LC0,a3
	fmul.d	fa0,fa0,fa5
	addiw	a4,a4,1
	sw	a4,0(a5)
	ret
	.size	scale, .-scale
	.align	1
	.globl	choose
	.type	choose, @function
choose:
	li	a4,5
	bgtu	a0,a4,.L16
	lla	a4,.L10
	slli	a5,a0,2
	add	a5,a5,a4
	lw	a5,0(a5)
	add	a5,a5,a4
	jr	a5
	.section	.rodata
	.align	2
	.align	2
.L10:
	.word	.L15-.L10
	.word	.L14-.L10
	.word	.L13-.L10
	.word	.L12-.L10
	.word	.L11-.L10
	.word	.L9-.L10
	.text
.L15:
	addiw	a0,a1,7
	ret
.L14:
	mulw	a0,a1,a1
	ret
.L13:
	xori	a0,a1,5
	ret
.L12:
	mv	a0,a1
	tail	count
.L11:
	srai	a0,a1,2
	ret
.L9:
	negw	a0,a1
	ret
.L16:
	li	a0,0
	ret
	.size	choose, .-choose
	.align	1
	.globl	start
	.type	start, @function
start:
	li	a5,9
	ble	a0,a5,.L22
	addi	sp,sp,-32
	sd	s0,16(sp)
	sd	s1,8(sp)
	sd	ra,24(sp)
	lla	s1,.LANCHOR1
	li	s0,9
.L19:
	andi	a5,a0,1
	slli	a5,a5,3
	add	a5,s1,a5
	ld	a5,16(a5)
	jalr	a5
	bgt	a0,s0,.L19
	ld	ra,24(sp)
	ld	s0,16(sp)
	ld	s1,8(sp)
	addi	sp,sp,32
	jr	ra
.L22:
	ret
	.size	start, .-start
	.globl	depth
	.section	.rodata.str1.8,"aMS",@progbits,1
	.align	3
.LC1:
	.string	"none"
	.align	3
.LC2:
	.string	"some"
	.section	.rodata.cst8,"aM",@progbits,8
	.align	3
.LC0:
	.word	-266631570
	.word	1074340345
	.bss
	.align	3
	.set	.LANCHOR0,. + 0
	.type	hits, @object
	.size	hits, 4
hits:
	.zero	4
	.type	misses, @object
	.size	misses, 4
misses:
	.zero	4
	.type	history, @object
	.size	history, 16
history:
	.zero	16
	.section	.data.rel.ro.local,"aw"
	.align	3
	.set	.LANCHOR1,. + 0
	.type	names, @object
	.size	names, 16
names:
	.dword	.LC1
	.dword	.LC2
	.type	handlers, @object
	.size	handlers, 16
handlers:
	.dword	count
	.dword	framed
	.section	.tbss,"awT",@nobits
	.align	2
	.set	.LANCHOR2,. + 0
	.type	depth, @object
	.size	depth, 4
depth:
	.zero	4
	.section	.note.GNU-stack,"",@progbits
