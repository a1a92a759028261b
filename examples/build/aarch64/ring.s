	.file	"ring.cpp"
	.section	.text._ZN4demo4RingIiLi64EE4pushEi,"axG",@progbits,_ZN4demo4RingIiLi64EE4pushEi,comdat
	.weak	_ZN4demo4RingIiLi64EE4pushEi    // -- Begin function _ZN4demo4RingIiLi64EE4pushEi
	.p2align	2
	.type	_ZN4demo4RingIiLi64EE4pushEi,@function
_ZN4demo4RingIiLi64EE4pushEi:           // @_ZN4demo4RingIiLi64EE4pushEi
	.cfi_startproc
// %bb.0:
	stp	x29, x30, [sp, #-32]!           // 16-byte Folded Spill
	.cfi_def_cfa_offset 32
	stp	x20, x19, [sp, #16]             // 16-byte Folded Spill
	mov	x29, sp
	.cfi_def_cfa w29, 32
	.cfi_offset w19, -8
	.cfi_offset w20, -16
	.cfi_offset w30, -24
	.cfi_offset w29, -32
	mov	w19, w1
	mov	x20, x0
	add	x1, x0, #256
	mov	w0, #1                          // =0x1
	bl	__aarch64_ldadd4_acq_rel
	and	w8, w0, #0x3f
	str	w19, [x20, w8, uxtw #2]
	.cfi_def_cfa wsp, 32
	ldp	x20, x19, [sp, #16]             // 16-byte Folded Reload
	ldp	x29, x30, [sp], #32             // 16-byte Folded Reload
	.cfi_def_cfa_offset 0
	.cfi_restore w19
	.cfi_restore w20
	.cfi_restore w30
	.cfi_restore w29
	ret
.Lfunc_end0:
	.size	_ZN4demo4RingIiLi64EE4pushEi, .Lfunc_end0-_ZN4demo4RingIiLi64EE4pushEi
	.cfi_endproc
                                        // -- End function
	.section	.text._ZNK4demo4RingIiLi64EE5totalEv,"axG",@progbits,_ZNK4demo4RingIiLi64EE5totalEv,comdat
	.weak	_ZNK4demo4RingIiLi64EE5totalEv  // -- Begin function _ZNK4demo4RingIiLi64EE5totalEv
	.p2align	2
	.type	_ZNK4demo4RingIiLi64EE5totalEv,@function
_ZNK4demo4RingIiLi64EE5totalEv:         // @_ZNK4demo4RingIiLi64EE5totalEv
	.cfi_startproc
// %bb.0:
	ldp	q0, q1, [x0]
	ldp	q2, q3, [x0, #32]
	ldp	q4, q5, [x0, #64]
	ldp	q6, q7, [x0, #96]
	ldp	q16, q17, [x0, #128]
	add	v0.4s, v2.4s, v0.4s
	ldp	q18, q19, [x0, #160]
	add	v1.4s, v3.4s, v1.4s
	add	v2.4s, v6.4s, v4.4s
	add	v3.4s, v7.4s, v5.4s
	ldp	q6, q7, [x0, #192]
	add	v4.4s, v18.4s, v16.4s
	add	v5.4s, v19.4s, v17.4s
	add	v0.4s, v2.4s, v0.4s
	add	v1.4s, v3.4s, v1.4s
	add	v2.4s, v6.4s, v4.4s
	add	v3.4s, v7.4s, v5.4s
	add	v0.4s, v2.4s, v0.4s
	add	v1.4s, v3.4s, v1.4s
	ldp	q2, q3, [x0, #224]
	add	v0.4s, v2.4s, v0.4s
	add	v1.4s, v3.4s, v1.4s
	add	v0.4s, v1.4s, v0.4s
	addv	s0, v0.4s
	fmov	w0, s0
	ret
.Lfunc_end1:
	.size	_ZNK4demo4RingIiLi64EE5totalEv, .Lfunc_end1-_ZNK4demo4RingIiLi64EE5totalEv
	.cfi_endproc
                                        // -- End function
	.section	.text._ZN4demo4RingIjLi64EE4pushEj,"axG",@progbits,_ZN4demo4RingIjLi64EE4pushEj,comdat
	.weak	_ZN4demo4RingIjLi64EE4pushEj    // -- Begin function _ZN4demo4RingIjLi64EE4pushEj
	.p2align	2
	.type	_ZN4demo4RingIjLi64EE4pushEj,@function
_ZN4demo4RingIjLi64EE4pushEj:           // @_ZN4demo4RingIjLi64EE4pushEj
	.cfi_startproc
// %bb.0:
	stp	x29, x30, [sp, #-32]!           // 16-byte Folded Spill
	.cfi_def_cfa_offset 32
	stp	x20, x19, [sp, #16]             // 16-byte Folded Spill
	mov	x29, sp
	.cfi_def_cfa w29, 32
	.cfi_offset w19, -8
	.cfi_offset w20, -16
	.cfi_offset w30, -24
	.cfi_offset w29, -32
	mov	w19, w1
	mov	x20, x0
	add	x1, x0, #256
	mov	w0, #1                          // =0x1
	bl	__aarch64_ldadd4_acq_rel
	and	w8, w0, #0x3f
	str	w19, [x20, w8, uxtw #2]
	.cfi_def_cfa wsp, 32
	ldp	x20, x19, [sp, #16]             // 16-byte Folded Reload
	ldp	x29, x30, [sp], #32             // 16-byte Folded Reload
	.cfi_def_cfa_offset 0
	.cfi_restore w19
	.cfi_restore w20
	.cfi_restore w30
	.cfi_restore w29
	ret
.Lfunc_end2:
	.size	_ZN4demo4RingIjLi64EE4pushEj, .Lfunc_end2-_ZN4demo4RingIjLi64EE4pushEj
	.cfi_endproc
                                        // -- End function
	.section	.text._ZNK4demo4RingIjLi64EE5totalEv,"axG",@progbits,_ZNK4demo4RingIjLi64EE5totalEv,comdat
	.weak	_ZNK4demo4RingIjLi64EE5totalEv  // -- Begin function _ZNK4demo4RingIjLi64EE5totalEv
	.p2align	2
	.type	_ZNK4demo4RingIjLi64EE5totalEv,@function
_ZNK4demo4RingIjLi64EE5totalEv:         // @_ZNK4demo4RingIjLi64EE5totalEv
	.cfi_startproc
// %bb.0:
	ldp	q0, q1, [x0]
	ldp	q2, q3, [x0, #32]
	ldp	q4, q5, [x0, #64]
	ldp	q6, q7, [x0, #96]
	ldp	q16, q17, [x0, #128]
	add	v0.4s, v2.4s, v0.4s
	ldp	q18, q19, [x0, #160]
	add	v1.4s, v3.4s, v1.4s
	add	v2.4s, v6.4s, v4.4s
	add	v3.4s, v7.4s, v5.4s
	ldp	q6, q7, [x0, #192]
	add	v4.4s, v18.4s, v16.4s
	add	v5.4s, v19.4s, v17.4s
	add	v0.4s, v2.4s, v0.4s
	add	v1.4s, v3.4s, v1.4s
	add	v2.4s, v6.4s, v4.4s
	add	v3.4s, v7.4s, v5.4s
	add	v0.4s, v2.4s, v0.4s
	add	v1.4s, v3.4s, v1.4s
	ldp	q2, q3, [x0, #224]
	add	v0.4s, v2.4s, v0.4s
	add	v1.4s, v3.4s, v1.4s
	add	v0.4s, v1.4s, v0.4s
	addv	s0, v0.4s
	fmov	w0, s0
	ret
.Lfunc_end3:
	.size	_ZNK4demo4RingIjLi64EE5totalEv, .Lfunc_end3-_ZNK4demo4RingIjLi64EE5totalEv
	.cfi_endproc
                                        // -- End function
	.section	.text._ZN4demo4RingIdLi24EE4pushEd,"axG",@progbits,_ZN4demo4RingIdLi24EE4pushEd,comdat
	.weak	_ZN4demo4RingIdLi24EE4pushEd    // -- Begin function _ZN4demo4RingIdLi24EE4pushEd
	.p2align	2
	.type	_ZN4demo4RingIdLi24EE4pushEd,@function
_ZN4demo4RingIdLi24EE4pushEd:           // @_ZN4demo4RingIdLi24EE4pushEd
	.cfi_startproc
// %bb.0:
	str	d8, [sp, #-32]!                 // 8-byte Folded Spill
	.cfi_def_cfa_offset 32
	stp	x29, x30, [sp, #8]              // 16-byte Folded Spill
	str	x19, [sp, #24]                  // 8-byte Spill
	add	x29, sp, #8
	.cfi_def_cfa w29, 24
	.cfi_offset w19, -8
	.cfi_offset w30, -16
	.cfi_offset w29, -24
	.cfi_offset b8, -32
	mov	x19, x0
	add	x1, x0, #192
	mov	w0, #1                          // =0x1
	fmov	d8, d0
	bl	__aarch64_ldadd4_acq_rel
	mov	w8, #43691                      // =0xaaab
	mov	w9, #24                         // =0x18
	movk	w8, #43690, lsl #16
	umull	x8, w0, w8
	lsr	x8, x8, #36
	msub	w8, w8, w9, w0
	str	d8, [x19, w8, uxtw #3]
	.cfi_def_cfa wsp, 32
	ldp	x29, x30, [sp, #8]              // 16-byte Folded Reload
	ldr	x19, [sp, #24]                  // 8-byte Reload
	ldr	d8, [sp], #32                   // 8-byte Folded Reload
	.cfi_def_cfa_offset 0
	.cfi_restore w19
	.cfi_restore w30
	.cfi_restore w29
	.cfi_restore b8
	ret
.Lfunc_end4:
	.size	_ZN4demo4RingIdLi24EE4pushEd, .Lfunc_end4-_ZN4demo4RingIdLi24EE4pushEd
	.cfi_endproc
                                        // -- End function
	.section	.text._ZNK4demo4RingIdLi24EE5totalEv,"axG",@progbits,_ZNK4demo4RingIdLi24EE5totalEv,comdat
	.weak	_ZNK4demo4RingIdLi24EE5totalEv  // -- Begin function _ZNK4demo4RingIdLi24EE5totalEv
	.p2align	2
	.type	_ZNK4demo4RingIdLi24EE5totalEv,@function
_ZNK4demo4RingIdLi24EE5totalEv:         // @_ZNK4demo4RingIdLi24EE5totalEv
	.cfi_startproc
// %bb.0:
	movi	d0, #0000000000000000
	ldp	d1, d2, [x0]
	fadd	d0, d1, d0
	fadd	d0, d0, d2
	ldp	d1, d2, [x0, #16]
	fadd	d0, d0, d1
	fadd	d0, d0, d2
	ldp	d1, d2, [x0, #32]
	fadd	d0, d0, d1
	fadd	d0, d0, d2
	ldp	d1, d2, [x0, #48]
	fadd	d0, d0, d1
	fadd	d0, d0, d2
	ldp	d1, d2, [x0, #64]
	fadd	d0, d0, d1
	fadd	d0, d0, d2
	ldp	d1, d2, [x0, #80]
	fadd	d0, d0, d1
	fadd	d0, d0, d2
	ldp	d1, d2, [x0, #96]
	fadd	d0, d0, d1
	fadd	d0, d0, d2
	ldp	d1, d2, [x0, #112]
	fadd	d0, d0, d1
	fadd	d0, d0, d2
	ldp	d1, d2, [x0, #128]
	fadd	d0, d0, d1
	fadd	d0, d0, d2
	ldp	d1, d2, [x0, #144]
	fadd	d0, d0, d1
	fadd	d0, d0, d2
	ldp	d1, d2, [x0, #160]
	fadd	d0, d0, d1
	fadd	d0, d0, d2
	ldp	d1, d2, [x0, #176]
	fadd	d0, d0, d1
	fadd	d0, d0, d2
	ret
.Lfunc_end5:
	.size	_ZNK4demo4RingIdLi24EE5totalEv, .Lfunc_end5-_ZNK4demo4RingIdLi24EE5totalEv
	.cfi_endproc
                                        // -- End function
	.ident	"Debian clang version 22.1.8 (1~deb12u1)"
	.section	".note.GNU-stack","",@progbits
	.addrsig
