	.file	"image.c"
	.section	.rodata.cst16,"aM",@progbits,16
	.p2align	4, 0x0                          // -- Begin function brighten
.LCPI0_0:
	.byte	0                               // 0x0
	.byte	4                               // 0x4
	.byte	8                               // 0x8
	.byte	12                              // 0xc
	.byte	16                              // 0x10
	.byte	20                              // 0x14
	.byte	24                              // 0x18
	.byte	28                              // 0x1c
	.byte	32                              // 0x20
	.byte	36                              // 0x24
	.byte	40                              // 0x28
	.byte	44                              // 0x2c
	.byte	48                              // 0x30
	.byte	52                              // 0x34
	.byte	56                              // 0x38
	.byte	60                              // 0x3c
	.text
	.globl	brighten
	.p2align	2
	.type	brighten,@function
brighten:                               // @brighten
	.cfi_startproc
// %bb.0:
	cbz	x1, .LBB0_14
// %bb.1:
	cmp	x1, #4
	b.hs	.LBB0_3
// %bb.2:
	mov	x8, xzr
	b	.LBB0_12
.LBB0_3:
	dup	v0.4s, w2
	cmp	x1, #16
	b.hs	.LBB0_5
// %bb.4:
	mov	x8, xzr
	b	.LBB0_9
.LBB0_5:
	movi	v1.2d, #0000000000000000
	movi	v2.2d, #0x0000ff000000ff
	adrp	x8, .LCPI0_0
	ldr	q3, [x8, :lo12:.LCPI0_0]
	and	x9, x1, #0xc
	and	x8, x1, #0xfffffffffffffff0
	mov	x10, x0
	and	x11, x1, #0xfffffffffffffff0
.LBB0_6:                                // =>This Inner Loop Header: Depth=1
	ldr	q4, [x10]
	subs	x11, x11, #16
	ushll2	v5.8h, v4.16b, #0
	ushll	v4.8h, v4.8b, #0
	uaddw2	v6.4s, v0.4s, v5.8h
	uaddw	v5.4s, v0.4s, v5.4h
	uaddw2	v7.4s, v0.4s, v4.8h
	uaddw	v4.4s, v0.4s, v4.4h
	smax	v6.4s, v6.4s, v1.4s
	smax	v5.4s, v5.4s, v1.4s
	smax	v7.4s, v7.4s, v1.4s
	smax	v4.4s, v4.4s, v1.4s
	smin	v19.4s, v6.4s, v2.4s
	smin	v18.4s, v5.4s, v2.4s
	smin	v17.4s, v7.4s, v2.4s
	smin	v16.4s, v4.4s, v2.4s
	tbl	v4.16b, { v16.16b, v17.16b, v18.16b, v19.16b }, v3.16b
	str	q4, [x10], #16
	b.ne	.LBB0_6
// %bb.7:
	cmp	x1, x8
	b.eq	.LBB0_14
// %bb.8:
	cbz	x9, .LBB0_12
.LBB0_9:
	movi	v1.2d, #0000000000000000
	movi	v2.2d, #0x0000ff000000ff
	mov	x10, x8
	and	x8, x1, #0xfffffffffffffffc
	sub	x9, x10, x8
	add	x10, x0, x10
.LBB0_10:                               // =>This Inner Loop Header: Depth=1
	ldr	s3, [x10]
	adds	x9, x9, #4
	ushll	v3.8h, v3.8b, #0
	uaddw	v3.4s, v0.4s, v3.4h
	smax	v3.4s, v3.4s, v1.4s
	smin	v3.4s, v3.4s, v2.4s
	xtn	v3.4h, v3.4s
	uzp1	v3.8b, v3.8b, v0.8b
	st1	{ v3.s }[0], [x10], #4
	b.ne	.LBB0_10
// %bb.11:
	cmp	x1, x8
	b.eq	.LBB0_14
.LBB0_12:
	sub	x9, x1, x8
	add	x8, x0, x8
	mov	w10, #255                       // =0xff
.LBB0_13:                               // =>This Inner Loop Header: Depth=1
	ldrb	w11, [x8]
	add	w11, w2, w11
	bic	w11, w11, w11, asr #31
	cmp	w11, #255
	csel	w11, w11, w10, lt
	subs	x9, x9, #1
	strb	w11, [x8], #1
	b.ne	.LBB0_13
.LBB0_14:
	ret
.Lfunc_end0:
	.size	brighten, .Lfunc_end0-brighten
	.cfi_endproc
                                        // -- End function
	.globl	blend                           // -- Begin function blend
	.p2align	2
	.type	blend,@function
blend:                                  // @blend
	.cfi_startproc
// %bb.0:
                                        // kill: def $s0 killed $s0 def $q0
	cbz	x3, .LBB1_8
// %bb.1:
	fmov	s1, #1.00000000
	cmp	x3, #8
	fsub	s1, s1, s0
	b.hs	.LBB1_3
// %bb.2:
	mov	x8, xzr
	b	.LBB1_6
.LBB1_3:
	and	x8, x3, #0xfffffffffffffff8
	add	x9, x0, #16
	add	x10, x2, #16
	add	x11, x1, #16
	and	x12, x3, #0xfffffffffffffff8
.LBB1_4:                                // =>This Inner Loop Header: Depth=1
	ldp	q2, q3, [x10, #-16]
	subs	x12, x12, #8
	ldp	q4, q5, [x11, #-16]
	add	x10, x10, #32
	add	x11, x11, #32
	fmul	v2.4s, v2.4s, v1.s[0]
	fmul	v3.4s, v3.4s, v1.s[0]
	fmla	v2.4s, v4.4s, v0.s[0]
	fmla	v3.4s, v5.4s, v0.s[0]
	stp	q2, q3, [x9, #-16]
	add	x9, x9, #32
	b.ne	.LBB1_4
// %bb.5:
	cmp	x3, x8
	b.eq	.LBB1_8
.LBB1_6:
	lsl	x11, x8, #2
	sub	x8, x3, x8
	add	x9, x0, x11
	add	x10, x2, x11
	add	x11, x1, x11
.LBB1_7:                                // =>This Inner Loop Header: Depth=1
	ldr	s2, [x10], #4
	subs	x8, x8, #1
	ldr	s3, [x11], #4
	fmul	s2, s1, s2
	fmadd	s2, s3, s0, s2
	str	s2, [x9], #4
	b.ne	.LBB1_7
.LBB1_8:
	ret
.Lfunc_end1:
	.size	blend, .Lfunc_end1-blend
	.cfi_endproc
                                        // -- End function
	.globl	blur                            // -- Begin function blur
	.p2align	2
	.type	blur,@function
blur:                                   // @blur
	.cfi_startproc
// %bb.0:
	sub	sp, sp, #144
	.cfi_def_cfa_offset 144
	stp	x29, x30, [sp, #48]             // 16-byte Folded Spill
	stp	x28, x27, [sp, #64]             // 16-byte Folded Spill
	stp	x26, x25, [sp, #80]             // 16-byte Folded Spill
	stp	x24, x23, [sp, #96]             // 16-byte Folded Spill
	stp	x22, x21, [sp, #112]            // 16-byte Folded Spill
	stp	x20, x19, [sp, #128]            // 16-byte Folded Spill
	add	x29, sp, #48
	.cfi_def_cfa w29, 96
	.cfi_offset w19, -8
	.cfi_offset w20, -16
	.cfi_offset w21, -24
	.cfi_offset w22, -32
	.cfi_offset w23, -40
	.cfi_offset w24, -48
	.cfi_offset w25, -56
	.cfi_offset w26, -64
	.cfi_offset w27, -72
	.cfi_offset w28, -80
	.cfi_offset w30, -88
	.cfi_offset w29, -96
	ldr	w22, [x0]
	mov	x19, x0
	mov	w20, w1
	sxtw	x0, w22
	bl	malloc
	cbz	x0, .LBB2_22
// %bb.1:
	ldr	w8, [x19, #4]
	mov	x21, x0
	cmp	w8, #1
	stur	w8, [x29, #-20]                 // 4-byte Folded Spill
	b.lt	.LBB2_21
// %bb.2:
	neg	w8, w20
	mov	w24, #1                         // =0x1
	lsl	w25, w20, #1
	sxtw	x10, w20
	sxtw	x28, w8
	bfi	w24, w20, #1, #31
	orr	x8, x25, #0x1
	mov	x12, xzr
                                        // kill: def $w22 killed $w22 killed $x22 def $x22
	str	x10, [sp, #16]                  // 8-byte Spill
	add	x10, x10, x28
	and	x9, x24, #0xfffffffc
	and	x11, x8, #0xffffffe0
	add	x10, x10, x21
	and	x8, x8, #0xfffffffc
	add	x23, x9, x28
	add	x9, x10, #16
	neg	x27, x8
	stur	x11, [x29, #-8]                 // 8-byte Folded Spill
	str	x9, [sp, #8]                    // 8-byte Spill
	b	.LBB2_5
.LBB2_3:                                //   in Loop: Header=BB2_5 Depth=1
	ldr	w8, [x19, #4]
	stur	w8, [x29, #-20]                 // 4-byte Folded Spill
.LBB2_4:                                //   in Loop: Header=BB2_5 Depth=1
	ldur	x12, [x29, #-16]                // 8-byte Folded Reload
	ldur	w8, [x29, #-20]                 // 4-byte Folded Reload
	add	x12, x12, #1
	cmp	x12, w8, sxtw
	b.ge	.LBB2_21
.LBB2_5:                                // =>This Loop Header: Depth=1
                                        //     Child Loop BB2_8 Depth 2
                                        //       Child Loop BB2_14 Depth 3
                                        //       Child Loop BB2_17 Depth 3
                                        //       Child Loop BB2_20 Depth 3
	sxtw	x2, w22
	ldr	x8, [x19, #8]
	mov	x0, x21
	stur	x12, [x29, #-16]                // 8-byte Folded Spill
	madd	x26, x12, x2, x8
	mov	x1, x26
	bl	memcpy
	sub	w8, w22, w20
	mov	w2, #255                        // =0xff
	add	w1, w20, #1
	cmp	w20, w8
	ldp	x8, x9, [sp, #8]                // 16-byte Folded Reload
	add	x16, x21, x28
	and	x15, x24, #0xffffffe0
	and	x14, x24, #0x1c
	b.lt	.LBB2_8
	b	.LBB2_4
.LBB2_6:                                //   in Loop: Header=BB2_8 Depth=2
	mov	w10, wzr
.LBB2_7:                                //   in Loop: Header=BB2_8 Depth=2
	sdiv	w10, w10, w24
	add	x8, x8, #1
	bic	w10, w10, w10, asr #31
	cmp	w10, #255
	csel	w10, w10, w2, lt
	strb	w10, [x26, x9]
	add	x9, x9, #1
	ldr	w22, [x19]
	sub	w10, w22, w20
	cmp	x9, w10, sxtw
	b.ge	.LBB2_3
.LBB2_8:                                //   Parent Loop BB2_5 Depth=1
                                        // =>  This Loop Header: Depth=2
                                        //       Child Loop BB2_14 Depth 3
                                        //       Child Loop BB2_17 Depth 3
                                        //       Child Loop BB2_20 Depth 3
	tbnz	w20, #31, .LBB2_6
// %bb.9:                               //   in Loop: Header=BB2_8 Depth=2
	cmp	w25, #4
	b.hs	.LBB2_11
// %bb.10:                              //   in Loop: Header=BB2_8 Depth=2
	mov	w10, wzr
	mov	x12, x28
	b	.LBB2_19
.LBB2_11:                               //   in Loop: Header=BB2_8 Depth=2
	cmp	w25, #32
	b.hs	.LBB2_13
// %bb.12:                              //   in Loop: Header=BB2_8 Depth=2
	mov	x11, xzr
	mov	w10, wzr
	b	.LBB2_16
.LBB2_13:                               //   in Loop: Header=BB2_8 Depth=2
	movi	v0.2d, #0000000000000000
	movi	v1.2d, #0000000000000000
	ldur	x10, [x29, #-8]                 // 8-byte Folded Reload
	movi	v3.2d, #0000000000000000
	movi	v2.2d, #0000000000000000
	mov	x11, x8
	movi	v4.2d, #0000000000000000
	movi	v5.2d, #0000000000000000
	movi	v6.2d, #0000000000000000
	movi	v7.2d, #0000000000000000
.LBB2_14:                               //   Parent Loop BB2_5 Depth=1
                                        //     Parent Loop BB2_8 Depth=2
                                        // =>    This Inner Loop Header: Depth=3
	ldp	q16, q17, [x11, #-16]
	subs	x10, x10, #32
	add	x11, x11, #32
	ushll2	v18.8h, v16.16b, #0
	ushll	v16.8h, v16.8b, #0
	ushll2	v19.8h, v17.16b, #0
	ushll	v17.8h, v17.8b, #0
	uaddw2	v4.4s, v4.4s, v18.8h
	uaddw	v2.4s, v2.4s, v18.4h
	uaddw2	v3.4s, v3.4s, v16.8h
	uaddw	v1.4s, v1.4s, v16.4h
	uaddw2	v7.4s, v7.4s, v19.8h
	uaddw	v6.4s, v6.4s, v19.4h
	uaddw2	v0.4s, v0.4s, v17.8h
	uaddw	v5.4s, v5.4s, v17.4h
	b.ne	.LBB2_14
// %bb.15:                              //   in Loop: Header=BB2_8 Depth=2
	add	v0.4s, v0.4s, v3.4s
	add	v3.4s, v7.4s, v4.4s
	add	x12, x15, x28
	add	v1.4s, v5.4s, v1.4s
	add	v2.4s, v6.4s, v2.4s
	and	x11, x24, #0xffffffe0
	add	v0.4s, v0.4s, v3.4s
	add	v1.4s, v1.4s, v2.4s
	add	v0.4s, v1.4s, v0.4s
	addv	s0, v0.4s
	fmov	w10, s0
	cbz	x14, .LBB2_19
.LBB2_16:                               //   in Loop: Header=BB2_8 Depth=2
	movi	v0.2d, #0000000000000000
	mov	v0.s[0], w10
	add	x10, x16, x11
	add	x11, x27, x11
.LBB2_17:                               //   Parent Loop BB2_5 Depth=1
                                        //     Parent Loop BB2_8 Depth=2
                                        // =>    This Inner Loop Header: Depth=3
	ldr	s1, [x10, x9]
	adds	x11, x11, #4
	add	x10, x10, #4
	ushll	v1.8h, v1.8b, #0
	uaddw	v0.4s, v0.4s, v1.4h
	b.ne	.LBB2_17
// %bb.18:                              //   in Loop: Header=BB2_8 Depth=2
	addv	s0, v0.4s
	mov	x12, x23
	fmov	w10, s0
.LBB2_19:                               //   in Loop: Header=BB2_8 Depth=2
	add	x11, x21, x12
	sub	w12, w1, w12
.LBB2_20:                               //   Parent Loop BB2_5 Depth=1
                                        //     Parent Loop BB2_8 Depth=2
                                        // =>    This Inner Loop Header: Depth=3
	ldrb	w13, [x11, x9]
	subs	w12, w12, #1
	add	x11, x11, #1
	add	w10, w10, w13
	b.ne	.LBB2_20
	b	.LBB2_7
.LBB2_21:
	mov	x0, x21
	bl	free
	mov	w0, wzr
	b	.LBB2_23
.LBB2_22:
	mov	w0, #-1                         // =0xffffffff
.LBB2_23:
	.cfi_def_cfa wsp, 144
	ldp	x20, x19, [sp, #128]            // 16-byte Folded Reload
	ldp	x22, x21, [sp, #112]            // 16-byte Folded Reload
	ldp	x24, x23, [sp, #96]             // 16-byte Folded Reload
	ldp	x26, x25, [sp, #80]             // 16-byte Folded Reload
	ldp	x28, x27, [sp, #64]             // 16-byte Folded Reload
	ldp	x29, x30, [sp, #48]             // 16-byte Folded Reload
	add	sp, sp, #144
	.cfi_def_cfa_offset 0
	.cfi_restore w19
	.cfi_restore w20
	.cfi_restore w21
	.cfi_restore w22
	.cfi_restore w23
	.cfi_restore w24
	.cfi_restore w25
	.cfi_restore w26
	.cfi_restore w27
	.cfi_restore w28
	.cfi_restore w30
	.cfi_restore w29
	ret
.Lfunc_end2:
	.size	blur, .Lfunc_end2-blur
	.cfi_endproc
                                        // -- End function
	.globl	median                          // -- Begin function median
	.p2align	2
	.type	median,@function
median:                                 // @median
	.cfi_startproc
// %bb.0:
	stp	x29, x30, [sp, #-48]!           // 16-byte Folded Spill
	.cfi_def_cfa_offset 48
	str	x28, [sp, #16]                  // 8-byte Spill
	stp	x20, x19, [sp, #32]             // 16-byte Folded Spill
	mov	x29, sp
	.cfi_def_cfa w29, 48
	.cfi_offset w19, -8
	.cfi_offset w20, -16
	.cfi_offset w28, -32
	.cfi_offset w30, -40
	.cfi_offset w29, -48
	sub	sp, sp, #1024
	mov	x19, x0
	mov	x0, sp
	mov	w1, wzr
	mov	w2, #1024                       // =0x400
	mov	x20, sp
	bl	memset
	ldpsw	x8, x9, [x19]
	smull	x8, w9, w8
	cbz	x8, .LBB3_3
// %bb.1:
	ldr	x9, [x19, #8]
	mov	x10, x8
.LBB3_2:                                // =>This Inner Loop Header: Depth=1
	ldrb	w11, [x9], #1
	subs	x10, x10, #1
	ldr	w12, [x20, x11, lsl #2]
	add	w12, w12, #1
	str	w12, [x20, x11, lsl #2]
	b.ne	.LBB3_2
.LBB3_3:
	mov	x0, xzr
	mov	x9, xzr
.LBB3_4:                                // =>This Inner Loop Header: Depth=1
	ldr	w10, [x20, x0, lsl #2]
	add	x9, x9, x10
	cmp	x8, x9, lsl #1
	b.ls	.LBB3_7
// %bb.5:                               //   in Loop: Header=BB3_4 Depth=1
	add	x0, x0, #1
	cmp	x0, #256
	b.ne	.LBB3_4
// %bb.6:
	mov	w0, #255                        // =0xff
.LBB3_7:
                                        // kill: def $w0 killed $w0 killed $x0
	add	sp, sp, #1024
	.cfi_def_cfa wsp, 48
	ldp	x20, x19, [sp, #32]             // 16-byte Folded Reload
	ldr	x28, [sp, #16]                  // 8-byte Reload
	ldp	x29, x30, [sp], #48             // 16-byte Folded Reload
	.cfi_def_cfa_offset 0
	.cfi_restore w19
	.cfi_restore w20
	.cfi_restore w28
	.cfi_restore w30
	.cfi_restore w29
	ret
.Lfunc_end3:
	.size	median, .Lfunc_end3-median
	.cfi_endproc
                                        // -- End function
	.ident	"Debian clang version 22.1.8 (1~deb12u1)"
	.section	".note.GNU-stack","",@progbits
	.addrsig
