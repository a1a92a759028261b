	.arch armv8-a
	.file	"sample.c"
	.text
	.align	2
	.global	count
	.type	count, %function
count:
.LFB1:
	.cfi_startproc
	adrp	x5, .LANCHOR0
	ubfiz	x1, x0, 2, 2
	add	x4, x5, :lo12:.LANCHOR0
	add	x1, x4, x1
	ldr	w2, [x5, #:lo12:.LANCHOR0]
	ldr	w3, [x4, 4]
	add	w2, w2, 1
	ldr	w0, [x1, 16]
	str	w2, [x5, #:lo12:.LANCHOR0]
	add	w2, w2, w3
	sub	w3, w3, #1
	str	w3, [x4, 4]
	add	w3, w0, 1
	add	w0, w2, w0
	str	w3, [x1, 16]
	ret
	.cfi_endproc
.LFE1:
	.size	count, .-count
	.align	2
	.global	report
	.type	report, %function
report:
.LFB0:
	.cfi_startproc
	ldr	w0, [x1]
	ret
	.cfi_endproc
.LFE0:
	.size	report, .-report
	.align	2
	.global	framed
	.type	framed, %function
framed:
.LFB3:
	.cfi_startproc
	stp	x29, x30, [sp, -96]!
	.cfi_def_cfa_offset 96
	.cfi_offset 29, -96
	.cfi_offset 30, -88
	and	x3, x0, 1
	adrp	x2, .LANCHOR1
	add	x2, x2, :lo12:.LANCHOR1
	mov	x29, sp
	add	x1, sp, 16
	str	w0, [sp, 16]
	ldr	x0, [x2, x3, lsl 3]
	bl	report
	add	w0, w0, 1
	ldp	x29, x30, [sp], 96
	.cfi_restore 30
	.cfi_restore 29
	.cfi_def_cfa_offset 0
	ret
	.cfi_endproc
.LFE3:
	.size	framed, .-framed
	.align	2
	.global	scale
	.type	scale, %function
scale:
.LFB2:
	.cfi_startproc
	mrs	x0, tpidr_el0
	adrp	x1, .LC0
	add	x0, x0, #:tprel_hi12:.LANCHOR2, lsl #12
	add	x0, x0, #:tprel_lo12_nc:.LANCHOR2
	ldr	d1, [x1, #:lo12:.LC0]
	ldr	w1, [x0]
	fmul	d0, d0, d1
	add	w1, w1, 1
	str	w1, [x0]
	ret
	.cfi_endproc
.LFE2:
	.size	scale, .-scale
	.align	2
	.global	choose
	.type	choose, %function
choose:
.LFB4:
	.cfi_startproc
	cmp	w0, 5
	bhi	.L16
	adrp	x2, .L10
	add	x2, x2, :lo12:.L10
	ldrb	w2, [x2,w0,uxtw]
	adr	x0, .Lrtx10
	add	x2, x0, w2, sxtb #2
	br	x2
.Lrtx10:
	.section	.rodata
	.align	0
	.align	2
.L10:
	.byte	(.L15 - .Lrtx10) / 4
	.byte	(.L14 - .Lrtx10) / 4
	.byte	(.L13 - .Lrtx10) / 4
	.byte	(.L12 - .Lrtx10) / 4
	.byte	(.L11 - .Lrtx10) / 4
	.byte	(.L9 - .Lrtx10) / 4
	.text
.L15:
	add	w0, w1, 7
	b	.L7
.L14:
	mul	w0, w1, w1
	b	.L7
.L13:
	mov	w0, 5
	eor	w0, w1, w0
	b	.L7
.L12:
	mov	w0, w1
	b	count
.L11:
	asr	w0, w1, 2
	b	.L7
.L9:
	neg	w0, w1
	b	.L7
.L16:
	mov	w0, 0
.L7:
	ret
	.cfi_endproc
.LFE4:
	.size	choose, .-choose
	.align	2
	.global	start
	.type	start, %function
start:
.LFB5:
	.cfi_startproc
	cmp	w0, 9
	ble	.L22
	stp	x29, x30, [sp, -32]!
	.cfi_def_cfa_offset 32
	.cfi_offset 29, -32
	.cfi_offset 30, -24
	mov	x29, sp
	str	x19, [sp, 16]
	.cfi_offset 19, -16
	adrp	x19, .LANCHOR1
	add	x19, x19, :lo12:.LANCHOR1
.L19:
	ubfiz	x1, x0, 3, 1
	add	x1, x19, x1
	ldr	x1, [x1, 16]
	blr	x1
	cmp	w0, 9
	bgt	.L19
	ldr	x19, [sp, 16]
	ldp	x29, x30, [sp], 32
	.cfi_restore 30
	.cfi_restore 29
	.cfi_restore 19
	.cfi_def_cfa_offset 0
	ret
.L22:
	ret
	.cfi_endproc
.LFE5:
	.size	start, .-start
	.global	depth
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
	.align	4
	.set	.LANCHOR0,. + 0
	.type	hits, %object
	.size	hits, 4
hits:
	.zero	4
	.type	misses, %object
	.size	misses, 4
misses:
	.zero	4
	.zero	8
	.type	history, %object
	.size	history, 16
history:
	.zero	16
	.section	.data.rel.ro.local,"aw"
	.align	4
	.set	.LANCHOR1,. + 0
	.type	names, %object
	.size	names, 16
names:
	.xword	.LC1
	.xword	.LC2
	.type	handlers, %object
	.size	handlers, 16
handlers:
	.xword	count
	.xword	framed
	.section	.tbss,"awT",@nobits
	.align	2
	.set	.LANCHOR2,. + 0
	.type	depth, %object
	.size	depth, 4
depth:
	.zero	4
	.section	.note.GNU-stack,"",@progbits
