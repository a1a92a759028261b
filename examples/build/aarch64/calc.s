	.file	"calc.c"
	.text
	.globl	run                             // -- Begin function run
	.p2align	2
	.type	run,@function
run:                                    // @run
	.cfi_startproc
// %bb.0:
	stp	x29, x30, [sp, #-32]!           // 16-byte Folded Spill
	.cfi_def_cfa_offset 32
	str	x28, [sp, #16]                  // 8-byte Spill
	mov	x29, sp
	.cfi_def_cfa w29, 32
	.cfi_offset w28, -16
	.cfi_offset w30, -24
	.cfi_offset w29, -32
	.cfi_remember_state
	sub	sp, sp, #1024
	mov	x8, sp
	b	.LBB0_2
.LBB0_1:                                //   in Loop: Header=BB0_2 Depth=1
	ldur	x9, [x8, #-8]
	neg	x9, x9
	stur	x9, [x8, #-8]
.LBB0_2:                                // =>This Inner Loop Header: Depth=1
	add	x0, x0, #8
	ldur	x9, [x0, #-8]
	cmp	x9, #5
	b.eq	.LBB0_1
// %bb.3:                               //   in Loop: Header=BB0_2 Depth=1
	cmp	x9, #2
	b.gt	.LBB0_8
// %bb.4:                               //   in Loop: Header=BB0_2 Depth=1
	cbz	x9, .LBB0_12
// %bb.5:                               //   in Loop: Header=BB0_2 Depth=1
	cmp	x9, #1
	b.eq	.LBB0_11
// %bb.6:                               //   in Loop: Header=BB0_2 Depth=1
	cmp	x9, #2
	b.ne	.LBB0_16
// %bb.7:                               //   in Loop: Header=BB0_2 Depth=1
	ldr	x9, [x8, #-8]!
	ldur	x10, [x8, #-8]
	sub	x9, x10, x9
	stur	x9, [x8, #-8]
	b	.LBB0_2
.LBB0_8:                                //   in Loop: Header=BB0_2 Depth=1
	cmp	x9, #3
	b.eq	.LBB0_13
// %bb.9:                               //   in Loop: Header=BB0_2 Depth=1
	cmp	x9, #4
	b.ne	.LBB0_14
// %bb.10:                              //   in Loop: Header=BB0_2 Depth=1
	ldr	x9, [x8, #-8]!
	ldur	x10, [x8, #-8]
	sdiv	x9, x10, x9
	stur	x9, [x8, #-8]
	b	.LBB0_2
.LBB0_11:                               //   in Loop: Header=BB0_2 Depth=1
	ldr	x9, [x8, #-8]!
	ldur	x10, [x8, #-8]
	add	x9, x10, x9
	stur	x9, [x8, #-8]
	b	.LBB0_2
.LBB0_12:                               //   in Loop: Header=BB0_2 Depth=1
	ldr	x9, [x0], #8
	str	x9, [x8], #8
	b	.LBB0_2
.LBB0_13:                               //   in Loop: Header=BB0_2 Depth=1
	ldr	x9, [x8, #-8]!
	ldur	x10, [x8, #-8]
	mul	x9, x10, x9
	stur	x9, [x8, #-8]
	b	.LBB0_2
.LBB0_14:
	cmp	x9, #6
	b.ne	.LBB0_16
// %bb.15:
	ldur	x0, [x8, #-8]
	add	sp, sp, #1024
	.cfi_def_cfa wsp, 32
	ldr	x28, [sp, #16]                  // 8-byte Reload
	ldp	x29, x30, [sp], #32             // 16-byte Folded Reload
	.cfi_def_cfa_offset 0
	.cfi_restore w28
	.cfi_restore w30
	.cfi_restore w29
	ret
.LBB0_16:
	.cfi_restore_state
	adrp	x0, .L.str
	add	x0, x0, :lo12:.L.str
	bl	fail
.Lfunc_end0:
	.size	run, .Lfunc_end0-run
	.cfi_endproc
                                        // -- End function
	.section	.text.unlikely.,"ax",@progbits
	.p2align	2                               // -- Begin function fail
	.type	fail,@function
fail:                                   // @fail
	.cfi_startproc
// %bb.0:
	stp	x29, x30, [sp, #-16]!           // 16-byte Folded Spill
	.cfi_def_cfa_offset 16
	mov	x29, sp
	.cfi_def_cfa w29, 16
	.cfi_offset w30, -8
	.cfi_offset w29, -16
	adrp	x8, :got:stderr
	mov	x2, x0
	adrp	x1, .L.str.1
	add	x1, x1, :lo12:.L.str.1
	ldr	x8, [x8, :got_lo12:stderr]
	ldr	x8, [x8]
	mov	x0, x8
	bl	fprintf
	mov	w0, #1                          // =0x1
	bl	exit
.Lfunc_end1:
	.size	fail, .Lfunc_end1-fail
	.cfi_endproc
                                        // -- End function
	.text
	.globl	evaluate                        // -- Begin function evaluate
	.p2align	2
	.type	evaluate,@function
evaluate:                               // @evaluate
	.cfi_startproc
// %bb.0:
	stp	x29, x30, [sp, #-32]!           // 16-byte Folded Spill
	.cfi_def_cfa_offset 32
	str	x28, [sp, #16]                  // 8-byte Spill
	mov	x29, sp
	.cfi_def_cfa w29, 32
	.cfi_offset w28, -16
	.cfi_offset w30, -24
	.cfi_offset w29, -32
	.cfi_remember_state
	sub	sp, sp, #3104
	add	x8, sp, #32
	str	xzr, [sp, #24]
	stp	x0, x8, [sp, #8]
	add	x0, sp, #8
	bl	sum
	ldrsw	x8, [sp, #24]
	cmp	w8, #255
	b.eq	.LBB2_18
// %bb.1:
	ldr	x9, [sp, #16]
	mov	w10, #6                         // =0x6
	str	x10, [x9, x8, lsl #3]
	add	x8, sp, #2080
	add	x9, sp, #32
	b	.LBB2_3
.LBB2_2:                                //   in Loop: Header=BB2_3 Depth=1
	ldur	x10, [x8, #-8]
	neg	x10, x10
	stur	x10, [x8, #-8]
.LBB2_3:                                // =>This Inner Loop Header: Depth=1
	add	x9, x9, #8
	ldur	x10, [x9, #-8]
	cmp	x10, #5
	b.eq	.LBB2_2
// %bb.4:                               //   in Loop: Header=BB2_3 Depth=1
	cmp	x10, #2
	b.gt	.LBB2_9
// %bb.5:                               //   in Loop: Header=BB2_3 Depth=1
	cbz	x10, .LBB2_13
// %bb.6:                               //   in Loop: Header=BB2_3 Depth=1
	cmp	x10, #1
	b.eq	.LBB2_12
// %bb.7:                               //   in Loop: Header=BB2_3 Depth=1
	cmp	x10, #2
	b.ne	.LBB2_17
// %bb.8:                               //   in Loop: Header=BB2_3 Depth=1
	ldr	x10, [x8, #-8]!
	ldur	x11, [x8, #-8]
	sub	x10, x11, x10
	stur	x10, [x8, #-8]
	b	.LBB2_3
.LBB2_9:                                //   in Loop: Header=BB2_3 Depth=1
	cmp	x10, #3
	b.eq	.LBB2_14
// %bb.10:                              //   in Loop: Header=BB2_3 Depth=1
	cmp	x10, #4
	b.ne	.LBB2_15
// %bb.11:                              //   in Loop: Header=BB2_3 Depth=1
	ldr	x10, [x8, #-8]!
	ldur	x11, [x8, #-8]
	sdiv	x10, x11, x10
	stur	x10, [x8, #-8]
	b	.LBB2_3
.LBB2_12:                               //   in Loop: Header=BB2_3 Depth=1
	ldr	x10, [x8, #-8]!
	ldur	x11, [x8, #-8]
	add	x10, x11, x10
	stur	x10, [x8, #-8]
	b	.LBB2_3
.LBB2_13:                               //   in Loop: Header=BB2_3 Depth=1
	ldr	x10, [x9], #8
	str	x10, [x8], #8
	b	.LBB2_3
.LBB2_14:                               //   in Loop: Header=BB2_3 Depth=1
	ldr	x10, [x8, #-8]!
	ldur	x11, [x8, #-8]
	mul	x10, x11, x10
	stur	x10, [x8, #-8]
	b	.LBB2_3
.LBB2_15:
	cmp	x10, #6
	b.ne	.LBB2_17
// %bb.16:
	ldur	x0, [x8, #-8]
	add	sp, sp, #3104
	.cfi_def_cfa wsp, 32
	ldr	x28, [sp, #16]                  // 8-byte Reload
	ldp	x29, x30, [sp], #32             // 16-byte Folded Reload
	.cfi_def_cfa_offset 0
	.cfi_restore w28
	.cfi_restore w30
	.cfi_restore w29
	ret
.LBB2_17:
	.cfi_restore_state
	adrp	x0, .L.str
	add	x0, x0, :lo12:.L.str
	bl	fail
.LBB2_18:
	adrp	x0, .L.str.3
	add	x0, x0, :lo12:.L.str.3
	bl	fail
.Lfunc_end2:
	.size	evaluate, .Lfunc_end2-evaluate
	.cfi_endproc
                                        // -- End function
	.p2align	2                               // -- Begin function sum
	.type	sum,@function
sum:                                    // @sum
	.cfi_startproc
// %bb.0:
	stp	x29, x30, [sp, #-48]!           // 16-byte Folded Spill
	.cfi_def_cfa_offset 48
	str	x21, [sp, #16]                  // 8-byte Spill
	stp	x20, x19, [sp, #32]             // 16-byte Folded Spill
	mov	x29, sp
	.cfi_def_cfa w29, 48
	.cfi_offset w19, -8
	.cfi_offset w20, -16
	.cfi_offset w21, -32
	.cfi_offset w30, -40
	.cfi_offset w29, -48
	.cfi_remember_state
	mov	x19, x0
	bl	factor
.LBB3_1:                                // =>This Loop Header: Depth=1
                                        //     Child Loop BB3_3 Depth 2
	ldr	x8, [x19]
	ldrb	w9, [x8]
	cmp	w9, #32
	b.ne	.LBB3_5
// %bb.2:                               //   in Loop: Header=BB3_1 Depth=1
	add	x8, x8, #1
.LBB3_3:                                //   Parent Loop BB3_1 Depth=1
                                        // =>  This Inner Loop Header: Depth=2
	str	x8, [x19]
	ldrb	w9, [x8], #1
	cmp	w9, #32
	b.eq	.LBB3_3
// %bb.4:                               //   in Loop: Header=BB3_1 Depth=1
	sub	x8, x8, #1
.LBB3_5:                                //   in Loop: Header=BB3_1 Depth=1
	cmp	w9, #42
	b.eq	.LBB3_8
// %bb.6:                               //   in Loop: Header=BB3_1 Depth=1
	cmp	w9, #47
	b.ne	.LBB3_13
// %bb.7:                               //   in Loop: Header=BB3_1 Depth=1
	mov	w20, #4                         // =0x4
	b	.LBB3_9
.LBB3_8:                                //   in Loop: Header=BB3_1 Depth=1
	mov	w20, #3                         // =0x3
.LBB3_9:                                //   in Loop: Header=BB3_1 Depth=1
	add	x8, x8, #1
	mov	x0, x19
	str	x8, [x19]
	bl	factor
	ldrsw	x8, [x19, #16]
	cmp	w8, #255
	b.eq	.LBB3_33
// %bb.10:                              //   in Loop: Header=BB3_1 Depth=1
	ldr	x9, [x19, #8]
	add	w10, w8, #1
	str	w10, [x19, #16]
	str	x20, [x9, x8, lsl #3]
	b	.LBB3_1
.LBB3_11:                               //   in Loop: Header=BB3_13 Depth=1
	ldrsw	x9, [x19, #16]
	cmp	w9, #255
	b.eq	.LBB3_33
// %bb.12:                              //   in Loop: Header=BB3_13 Depth=1
	ldr	x10, [x19, #8]
	add	w11, w9, #1
	str	w11, [x19, #16]
	str	x20, [x10, x9, lsl #3]
	ldrb	w9, [x8]
.LBB3_13:                               // =>This Loop Header: Depth=1
                                        //     Child Loop BB3_15 Depth 2
                                        //     Child Loop BB3_22 Depth 2
                                        //       Child Loop BB3_24 Depth 3
	cmp	w9, #32
	b.ne	.LBB3_17
// %bb.14:                              //   in Loop: Header=BB3_13 Depth=1
	add	x8, x8, #1
.LBB3_15:                               //   Parent Loop BB3_13 Depth=1
                                        // =>  This Inner Loop Header: Depth=2
	str	x8, [x19]
	ldrb	w9, [x8], #1
	cmp	w9, #32
	b.eq	.LBB3_15
// %bb.16:                              //   in Loop: Header=BB3_13 Depth=1
	sub	x8, x8, #1
.LBB3_17:                               //   in Loop: Header=BB3_13 Depth=1
	cmp	w9, #43
	b.eq	.LBB3_20
// %bb.18:                              //   in Loop: Header=BB3_13 Depth=1
	cmp	w9, #45
	b.ne	.LBB3_32
// %bb.19:                              //   in Loop: Header=BB3_13 Depth=1
	mov	w20, #2                         // =0x2
	b	.LBB3_21
.LBB3_20:                               //   in Loop: Header=BB3_13 Depth=1
	mov	w20, #1                         // =0x1
.LBB3_21:                               //   in Loop: Header=BB3_13 Depth=1
	add	x8, x8, #1
	mov	x0, x19
	str	x8, [x19]
	bl	factor
.LBB3_22:                               //   Parent Loop BB3_13 Depth=1
                                        // =>  This Loop Header: Depth=2
                                        //       Child Loop BB3_24 Depth 3
	ldr	x8, [x19]
	ldrb	w9, [x8]
	cmp	w9, #32
	b.ne	.LBB3_26
// %bb.23:                              //   in Loop: Header=BB3_22 Depth=2
	add	x8, x8, #1
.LBB3_24:                               //   Parent Loop BB3_13 Depth=1
                                        //     Parent Loop BB3_22 Depth=2
                                        // =>    This Inner Loop Header: Depth=3
	str	x8, [x19]
	ldrb	w9, [x8], #1
	cmp	w9, #32
	b.eq	.LBB3_24
// %bb.25:                              //   in Loop: Header=BB3_22 Depth=2
	sub	x8, x8, #1
.LBB3_26:                               //   in Loop: Header=BB3_22 Depth=2
	cmp	w9, #42
	b.eq	.LBB3_29
// %bb.27:                              //   in Loop: Header=BB3_22 Depth=2
	cmp	w9, #47
	b.ne	.LBB3_11
// %bb.28:                              //   in Loop: Header=BB3_22 Depth=2
	mov	w21, #4                         // =0x4
	b	.LBB3_30
.LBB3_29:                               //   in Loop: Header=BB3_22 Depth=2
	mov	w21, #3                         // =0x3
.LBB3_30:                               //   in Loop: Header=BB3_22 Depth=2
	add	x8, x8, #1
	mov	x0, x19
	str	x8, [x19]
	bl	factor
	ldrsw	x8, [x19, #16]
	cmp	w8, #255
	b.eq	.LBB3_33
// %bb.31:                              //   in Loop: Header=BB3_22 Depth=2
	ldr	x9, [x19, #8]
	add	w10, w8, #1
	str	w10, [x19, #16]
	str	x21, [x9, x8, lsl #3]
	b	.LBB3_22
.LBB3_32:
	.cfi_def_cfa wsp, 48
	ldp	x20, x19, [sp, #32]             // 16-byte Folded Reload
	ldr	x21, [sp, #16]                  // 8-byte Reload
	ldp	x29, x30, [sp], #48             // 16-byte Folded Reload
	.cfi_def_cfa_offset 0
	.cfi_restore w19
	.cfi_restore w20
	.cfi_restore w21
	.cfi_restore w30
	.cfi_restore w29
	ret
.LBB3_33:
	.cfi_restore_state
	adrp	x0, .L.str.3
	add	x0, x0, :lo12:.L.str.3
	bl	fail
.Lfunc_end3:
	.size	sum, .Lfunc_end3-sum
	.cfi_endproc
                                        // -- End function
	.p2align	2                               // -- Begin function factor
	.type	factor,@function
factor:                                 // @factor
	.cfi_startproc
// %bb.0:
	stp	x29, x30, [sp, #-32]!           // 16-byte Folded Spill
	.cfi_def_cfa_offset 32
	str	x19, [sp, #16]                  // 8-byte Spill
	mov	x29, sp
	.cfi_def_cfa w29, 32
	.cfi_offset w19, -16
	.cfi_offset w30, -24
	.cfi_offset w29, -32
	.cfi_remember_state
	mov	x19, x0
	ldr	x0, [x0]
	ldrb	w8, [x0]
	cmp	w8, #32
	b.ne	.LBB4_4
// %bb.1:
	add	x9, x0, #1
.LBB4_2:                                // =>This Inner Loop Header: Depth=1
	str	x9, [x19]
	ldrb	w8, [x9], #1
	cmp	w8, #32
	b.eq	.LBB4_2
// %bb.3:
	sub	x0, x9, #1
.LBB4_4:
	cmp	w8, #40
	b.eq	.LBB4_8
// %bb.5:
	cmp	w8, #45
	b.ne	.LBB4_14
// %bb.6:
	add	x8, x0, #1
	mov	x0, x19
	str	x8, [x19]
	bl	factor
	ldrsw	x8, [x19, #16]
	cmp	w8, #255
	b.eq	.LBB4_18
// %bb.7:
	ldr	x9, [x19, #8]
	add	w10, w8, #1
	str	w10, [x19, #16]
	mov	w10, #5                         // =0x5
	str	x10, [x9, x8, lsl #3]
	b	.LBB4_17
.LBB4_8:
	add	x8, x0, #1
	mov	x0, x19
	str	x8, [x19]
	bl	sum
	ldr	x9, [x19]
	ldrb	w8, [x9]
	cmp	w8, #32
	b.ne	.LBB4_12
// %bb.9:
	add	x9, x9, #1
.LBB4_10:                               // =>This Inner Loop Header: Depth=1
	str	x9, [x19]
	ldrb	w8, [x9], #1
	cmp	w8, #32
	b.eq	.LBB4_10
// %bb.11:
	sub	x9, x9, #1
.LBB4_12:
	cmp	w8, #41
	b.ne	.LBB4_19
// %bb.13:
	add	x8, x9, #1
	str	x8, [x19]
	b	.LBB4_17
.LBB4_14:
	ldrsw	x8, [x19, #16]
	cmp	w8, #255
	b.eq	.LBB4_18
// %bb.15:
	ldr	x9, [x19, #8]
	add	w10, w8, #1
	add	x1, x29, #24
	mov	w2, #10                         // =0xa
	str	w10, [x19, #16]
	str	xzr, [x9, x8, lsl #3]
	bl	strtol
	ldrsw	x8, [x19, #16]
	cmp	w8, #255
	b.eq	.LBB4_18
// %bb.16:
	ldr	x9, [x19, #8]
	ldr	x11, [x29, #24]
	add	w10, w8, #1
	str	w10, [x19, #16]
	str	x0, [x9, x8, lsl #3]
	str	x11, [x19]
.LBB4_17:
	.cfi_def_cfa wsp, 32
	ldr	x19, [sp, #16]                  // 8-byte Reload
	ldp	x29, x30, [sp], #32             // 16-byte Folded Reload
	.cfi_def_cfa_offset 0
	.cfi_restore w19
	.cfi_restore w30
	.cfi_restore w29
	ret
.LBB4_18:
	.cfi_restore_state
	adrp	x0, .L.str.3
	add	x0, x0, :lo12:.L.str.3
	bl	fail
.LBB4_19:
	adrp	x0, .L.str.2
	add	x0, x0, :lo12:.L.str.2
	bl	fail
.Lfunc_end4:
	.size	factor, .Lfunc_end4-factor
	.cfi_endproc
                                        // -- End function
	.type	.L.str,@object                  // @.str
	.section	.rodata.str1.1,"aMS",@progbits,1
.L.str:
	.asciz	"bad code"
	.size	.L.str, 9

	.type	.L.str.1,@object                // @.str.1
.L.str.1:
	.asciz	"calc: %s\n"
	.size	.L.str.1, 10

	.type	.L.str.2,@object                // @.str.2
.L.str.2:
	.asciz	"expected )"
	.size	.L.str.2, 11

	.type	.L.str.3,@object                // @.str.3
.L.str.3:
	.asciz	"too long"
	.size	.L.str.3, 9

	.ident	"Debian clang version 22.1.8 (1~deb12u1)"
	.section	".note.GNU-stack","",@progbits
	.addrsig
