	.arch armv7-a
	.fpu vfpv3-d16
	.eabi_attribute 28, 1
	.eabi_attribute 20, 1
	.eabi_attribute 21, 1
	.eabi_attribute 23, 3
	.eabi_attribute 24, 1
	.eabi_attribute 25, 1
	.eabi_attribute 26, 2
	.eabi_attribute 30, 2
	.eabi_attribute 34, 1
	.eabi_attribute 18, 4
	.file	"sample.c"
	.text
	.align	1
	.global	count
	.syntax unified
	.thumb
	.thumb_func
	.type	count, %function
count:
	@ args = 0, pretend = 0, frame = 0
	@ frame_needed = 0, uses_anonymous_args = 0
	@ link register save eliminated.
	ldr	r2, .L4
	and	r3, r0, #3
	push	{r4}
.LPIC0:
	add	r2, pc
	add	r3, r2, r3, lsl #2
	ldrd	r1, r0, [r2]
	adds	r1, r1, #1
	subs	r4, r0, #1
	strd	r1, r4, [r2]
	add	r0, r0, r1
	ldr	r2, [r3, #8]
	ldr	r4, [sp], #4
	adds	r1, r2, #1
	add	r0, r0, r2
	str	r1, [r3, #8]
	bx	lr
.L5:
	.align	2
.L4:
	.word	.LANCHOR0-(.LPIC0+4)
	.size	count, .-count
	.align	1
	.global	report
	.syntax unified
	.thumb
	.thumb_func
	.type	report, %function
report:
	@ args = 0, pretend = 0, frame = 0
	@ frame_needed = 0, uses_anonymous_args = 0
	@ link register save eliminated.
	ldr	r0, [r1]
	bx	lr
	.size	report, .-report
	.align	1
	.global	framed
	.syntax unified
	.thumb
	.thumb_func
	.type	framed, %function
framed:
	@ args = 0, pretend = 0, frame = 80
	@ frame_needed = 0, uses_anonymous_args = 0
	push	{lr}
	and	r2, r0, #1
	ldr	r3, .L9
	sub	sp, sp, #84
.LPIC6:
	add	r3, pc
	mov	r1, sp
	str	r0, [sp]
	ldr	r0, [r3, r2, lsl #2]
	bl	report(PLT)
	adds	r0, r0, #1
	add	sp, sp, #84
	@ sp needed
	ldr	pc, [sp], #4
.L10:
	.align	2
.L9:
	.word	.LANCHOR1-(.LPIC6+4)
	.size	framed, .-framed
	.align	1
	.global	scale
	.syntax unified
	.thumb
	.thumb_func
	.type	scale, %function
scale:
	@ args = 0, pretend = 0, frame = 0
	@ frame_needed = 0, uses_anonymous_args = 0
	@ link register save eliminated.
	ldr	r1, .L12+8
	mrc	p15, 0, r2, c13, c0, 3	@ load_tp_hard
	vldr.64	d7, .L12
	ldr	r3, [r1, r2]
	vmul.f64	d0, d0, d7
	adds	r3, r3, #1
	str	r3, [r1, r2]
	bx	lr
.L13:
	.align	3
.L12:
	.word	-266631570
	.word	1074340345
	.word	.LANCHOR2(tpoff)
	.size	scale, .-scale
	.align	1
	.global	choose
	.syntax unified
	.thumb
	.thumb_func
	.type	choose, %function
choose:
	@ args = 0, pretend = 0, frame = 0
	@ frame_needed = 0, uses_anonymous_args = 0
	@ link register save eliminated.
	cmp	r0, #5
	bhi	.L23
	tbb	[pc, r0]
.L17:
	.byte	(.L22-.L17)/2
	.byte	(.L21-.L17)/2
	.byte	(.L20-.L17)/2
	.byte	(.L19-.L17)/2
	.byte	(.L18-.L17)/2
	.byte	(.L16-.L17)/2
	.p2align 1
.L22:
	adds	r0, r1, #7
	bx	lr
.L21:
	mul	r0, r1, r1
	bx	lr
.L20:
	eor	r0, r1, #5
	bx	lr
.L19:
	mov	r0, r1
	b	count(PLT)
.L18:
	asrs	r0, r1, #2
	bx	lr
.L16:
	rsbs	r0, r1, #0
	bx	lr
.L23:
	movs	r0, #0
	bx	lr
	.size	choose, .-choose
	.align	1
	.global	start
	.syntax unified
	.thumb
	.thumb_func
	.type	start, %function
start:
	@ args = 0, pretend = 0, frame = 0
	@ frame_needed = 0, uses_anonymous_args = 0
	cmp	r0, #9
	ble	.L29
	push	{r4, lr}
	ldr	r4, .L32
.LPIC7:
	add	r4, pc
.L26:
	and	r3, r0, #1
	add	r3, r4, r3, lsl #2
	ldr	r3, [r3, #8]
	blx	r3
	cmp	r0, #9
	bgt	.L26
	pop	{r4, pc}
.L29:
	bx	lr
.L33:
	.align	2
.L32:
	.word	.LANCHOR1-(.LPIC7+4)
	.size	start, .-start
	.global	depth
	.section	.rodata.str1.4,"aMS",%progbits,1
	.align	2
.LC0:
	.ascii	"none\000"
	.align	2
.LC1:
	.ascii	"some\000"
	.bss
	.align	2
	.set	.LANCHOR0,. + 0
	.type	hits, %object
	.size	hits, 4
hits:
	.space	4
	.type	misses, %object
	.size	misses, 4
misses:
	.space	4
	.type	history, %object
	.size	history, 16
history:
	.space	16
	.section	.data.rel.ro.local,"aw"
	.align	2
	.set	.LANCHOR1,. + 0
	.type	names, %object
	.size	names, 8
names:
	.word	.LC0
	.word	.LC1
	.type	handlers, %object
	.size	handlers, 8
handlers:
	.word	count
	.word	framed
	.section	.tbss,"awT",%nobits
	.align	2
	.set	.LANCHOR2,. + 0
	.type	depth, %object
	.size	depth, 4
depth:
	.space	4
	.section	.note.GNU-stack,"",%progbits
