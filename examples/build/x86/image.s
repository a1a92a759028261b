	.file	"image.c"
	.text
.Ltext0:
	.file 0 "." "src/image.c"
	.p2align 4
	.globl	brighten
	.type	brighten, @function
brighten:
.LFB12:
	.file 1 "src/image.c"
	.loc 1 13 67
	.cfi_startproc
.LBB12:
	.loc 1 14 26
	testq	%rsi, %rsi
	je	.L1
	addq	%rdi, %rsi
	.p2align 4,,10
	.p2align 3
.L3:
	.loc 1 14 64 discriminator 3
	movzbl	(%rdi), %eax
.LBB13:
.LBB14:
	.loc 1 11 83 discriminator 3
	movl	$255, %ecx
.LBE14:
.LBE13:
	.loc 1 14 52 discriminator 3
	addl	%edx, %eax
.LBB16:
.LBB15:
	.loc 1 11 83 discriminator 3
	cmpl	%ecx, %eax
	cmovg	%ecx, %eax
.LBE15:
.LBE16:
	.loc 1 14 50 discriminator 3
	xorl	%ecx, %ecx
	testl	%eax, %eax
	cmovs	%ecx, %eax
	.loc 1 14 26 discriminator 3
	addq	$1, %rdi
	.loc 1 14 50 discriminator 3
	movb	%al, -1(%rdi)
	.loc 1 14 26 discriminator 3
	cmpq	%rdi, %rsi
	jne	.L3
.L1:
.LBE12:
	.loc 1 15 1
	ret
	.cfi_endproc
.LFE12:
	.size	brighten, .-brighten
	.p2align 4
	.globl	blend
	.type	blend, @function
blend:
.LFB13:
	.loc 1 17 92
	.cfi_startproc
.LBB17:
	.loc 1 18 26
	testq	%rcx, %rcx
	je	.L9
	.loc 1 18 74
	movss	.LC0(%rip), %xmm3
	.loc 1 18 17
	xorl	%eax, %eax
	.loc 1 18 74
	subss	%xmm0, %xmm3
	.p2align 4,,10
	.p2align 3
.L11:
	.loc 1 18 54 discriminator 3
	movss	(%rsi,%rax,4), %xmm1
	.loc 1 18 69 discriminator 3
	movss	(%rdx,%rax,4), %xmm2
	.loc 1 18 54 discriminator 3
	mulss	%xmm0, %xmm1
	.loc 1 18 69 discriminator 3
	mulss	%xmm3, %xmm2
	.loc 1 18 62 discriminator 3
	addss	%xmm2, %xmm1
	.loc 1 18 47 discriminator 3
	movss	%xmm1, (%rdi,%rax,4)
	.loc 1 18 36 discriminator 3
	addq	$1, %rax
	.loc 1 18 26 discriminator 3
	cmpq	%rax, %rcx
	jne	.L11
.L9:
.LBE17:
	.loc 1 19 1
	ret
	.cfi_endproc
.LFE13:
	.size	blend, .-blend
	.p2align 4
	.globl	blur
	.type	blur, @function
blur:
.LFB14:
	.loc 1 21 36
	.cfi_startproc
	pushq	%r15
	.cfi_def_cfa_offset 16
	.cfi_offset 15, -16
	pushq	%r14
	.cfi_def_cfa_offset 24
	.cfi_offset 14, -24
	pushq	%r13
	.cfi_def_cfa_offset 32
	.cfi_offset 13, -32
	pushq	%r12
	.cfi_def_cfa_offset 40
	.cfi_offset 12, -40
	movq	%rdi, %r12
	pushq	%rbp
	.cfi_def_cfa_offset 48
	.cfi_offset 6, -48
	pushq	%rbx
	.cfi_def_cfa_offset 56
	.cfi_offset 3, -56
	movl	%esi, %ebx
	subq	$40, %rsp
	.cfi_def_cfa_offset 96
	.loc 1 22 32
	movslq	(%rdi), %rdx
	.loc 1 22 20
	movq	%rdx, %rdi
	movl	%edx, 28(%rsp)
	movq	%rdx, (%rsp)
	call	malloc@PLT
	.loc 1 23 8
	testq	%rax, %rax
	je	.L24
	movq	%rax, %r9
.LBB18:
	.loc 1 24 23
	movl	4(%r12), %eax
	testl	%eax, %eax
	jle	.L16
.LBB19:
.LBB20:
.LBB21:
.LBB22:
	.loc 1 29 22
	movl	%ebx, %r13d
.LBE22:
	.loc 1 30 38
	leal	(%rbx,%rbx), %r11d
	.loc 1 30 47
	xorl	%r15d, %r15d
	movq	(%rsp), %rdx
.LBB23:
	.loc 1 29 22
	negl	%r13d
	movl	%r11d, 24(%rsp)
.LBE23:
	.loc 1 30 47
	leal	1(%r11), %ebp
	movslq	%r13d, %r10
	leaq	(%r9,%r10), %r14
	movq	%r10, 8(%rsp)
	movq	%r15, %r10
	movl	%r13d, %r15d
	movq	%r14, 16(%rsp)
	movq	%r12, %r14
	movl	28(%rsp), %r12d
	.p2align 4,,10
	.p2align 3
.L23:
.LBE21:
.LBE20:
	.loc 1 25 51
	movq	%rdx, %r13
	.loc 1 26 9
	movq	%r9, %rdi
	.loc 1 25 51
	movq	%r10, (%rsp)
	imulq	%r10, %r13
	.loc 1 25 18
	addq	8(%r14), %r13
	.loc 1 26 9
	movq	%r13, %rsi
	call	memcpy@PLT
.LBB31:
	.loc 1 27 47
	movl	%r12d, %ecx
	.loc 1 27 32
	movq	(%rsp), %r10
	.loc 1 27 47
	subl	%ebx, %ecx
.LBE31:
	.loc 1 26 9
	movq	%rax, %r9
.LBB32:
	.loc 1 27 32
	cmpl	%ecx, %ebx
	jge	.L22
	movq	8(%rsp), %rax
	movslq	%ebx, %rdi
	movq	16(%rsp), %r8
	leaq	1(%rdi), %rsi
	leaq	(%rsi,%rax), %rcx
	movl	24(%rsp), %eax
	addq	%rax, %rcx
	addq	%r9, %rcx
.LBB29:
.LBB24:
	.loc 1 29 37
	cmpl	%r15d, %ebx
	jl	.L25
	.p2align 4,,10
	.p2align 3
.L30:
	leaq	(%r8,%rdi), %rdx
.LBE24:
	.loc 1 28 17
	xorl	%eax, %eax
	.p2align 4,,10
	.p2align 3
.L20:
.LBB25:
	.loc 1 29 63 discriminator 3
	movzbl	(%rdx), %r11d
	.loc 1 29 37 discriminator 3
	addq	$1, %rdx
	.loc 1 29 57 discriminator 3
	addl	%r11d, %eax
	.loc 1 29 37 discriminator 3
	cmpq	%rdx, %rcx
	jne	.L20
.LBE25:
	.loc 1 30 23
	cltd
	idivl	%ebp
.LBB26:
.LBB27:
	.loc 1 11 83
	movl	$255, %edx
	cmpl	%edx, %eax
	cmovg	%edx, %eax
	xorl	%edx, %edx
	testl	%eax, %eax
	cmovs	%edx, %eax
.L19:
.LBE27:
.LBE26:
	.loc 1 30 21 discriminator 2
	movb	%al, 0(%r13,%rdi)
.LBE29:
	.loc 1 27 47 discriminator 2
	movl	(%r14), %eax
	.loc 1 27 32 discriminator 2
	movq	%rsi, %rdi
	addq	$1, %rcx
	.loc 1 27 47 discriminator 2
	subl	%ebx, %eax
	.loc 1 27 32 discriminator 2
	cmpl	%esi, %eax
	jle	.L22
	addq	$1, %rsi
.LBB30:
.LBB28:
	.loc 1 29 37
	cmpl	%r15d, %ebx
	jge	.L30
.L25:
	xorl	%eax, %eax
	jmp	.L19
	.p2align 4,,10
	.p2align 3
.L22:
.LBE28:
.LBE30:
.LBE32:
.LBE19:
	.loc 1 24 23
	addq	$1, %r10
	cmpl	%r10d, 4(%r14)
	jle	.L16
.LBB33:
	.loc 1 25 58
	movslq	(%r14), %rdx
	movq	%rdx, %r12
	jmp	.L23
.L16:
.LBE33:
.LBE18:
	.loc 1 33 5
	movq	%r9, %rdi
	call	free@PLT
	.loc 1 34 12
	xorl	%eax, %eax
.L14:
	.loc 1 35 1
	addq	$40, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 56
	popq	%rbx
	.cfi_def_cfa_offset 48
	popq	%rbp
	.cfi_def_cfa_offset 40
	popq	%r12
	.cfi_def_cfa_offset 32
	popq	%r13
	.cfi_def_cfa_offset 24
	popq	%r14
	.cfi_def_cfa_offset 16
	popq	%r15
	.cfi_def_cfa_offset 8
	ret
.L24:
	.cfi_restore_state
	.loc 1 23 22
	orl	$-1, %eax
	jmp	.L14
	.cfi_endproc
.LFE14:
	.size	blur, .-blur
	.p2align 4
	.globl	median
	.type	median, @function
median:
.LFB15:
	.loc 1 37 32
	.cfi_startproc
	subq	$912, %rsp
	.cfi_def_cfa_offset 920
	.loc 1 37 32
	movq	%rdi, %rdx
	.loc 1 38 14
	xorl	%eax, %eax
	movl	$128, %ecx
	leaq	-120(%rsp), %r8
	movq	%r8, %rdi
	rep stosq
	.loc 1 39 20
	movslq	(%rdx), %rdi
	.loc 1 39 48
	movslq	4(%rdx), %rax
	.loc 1 39 12
	imulq	%rax, %rdi
.LBB34:
	.loc 1 40 26
	testq	%rdi, %rdi
	je	.L35
	movq	8(%rdx), %rax
	leaq	(%rdi,%rax), %rcx
	.p2align 4,,10
	.p2align 3
.L34:
	.loc 1 40 67 discriminator 3
	movzbl	(%rax), %edx
	.loc 1 40 26 discriminator 3
	addq	$1, %rax
	.loc 1 40 67 discriminator 3
	addl	$1, -120(%rsp,%rdx,4)
	.loc 1 40 26 discriminator 3
	cmpq	%rcx, %rax
	jne	.L34
.LBE34:
.LBB35:
	.loc 1 42 31
	movl	-120(%rsp), %edx
	.loc 1 42 40
	leaq	(%rdx,%rdx), %rax
	.loc 1 42 12
	cmpq	%rdi, %rax
	jnb	.L35
	movl	$1, %eax
	jmp	.L36
	.p2align 4,,10
	.p2align 3
.L42:
	movq	%rsi, %rax
.L36:
	.loc 1 41 31 discriminator 2
	cmpq	$256, %rax
	je	.L41
	.loc 1 42 31
	movl	(%r8,%rax,4), %ecx
	.loc 1 42 12
	leaq	1(%rax), %rsi
	.loc 1 42 19
	addq	%rcx, %rdx
	.loc 1 42 40
	leaq	(%rdx,%rdx), %rcx
	.loc 1 42 12
	cmpq	%rdi, %rcx
	jb	.L42
.LBE35:
	.loc 1 44 1
	addq	$912, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 8
	ret
.L41:
	.cfi_restore_state
	.loc 1 43 12
	movl	$255, %eax
	.loc 1 44 1
	addq	$912, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 8
	ret
.L35:
	.cfi_restore_state
.LBB36:
	.loc 1 41 14
	xorl	%eax, %eax
.LBE36:
	.loc 1 44 1
	addq	$912, %rsp
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
.LFE15:
	.size	median, .-median
	.section	.rodata.cst4,"aM",@progbits,4
	.align 4
.LC0:
	.long	1065353216
	.text
.Letext0:
	.file 2 "/usr/include/stdlib.h"
	.file 3 "/usr/include/string.h"
	.section	.debug_info,"",@progbits
.Ldebug_info0:
	.long	0xe8
	.value	0x5
	.byte	0x1
	.byte	0x8
	.long	.Ldebug_abbrev0
	.uleb128 0x3
	.long	.LASF9
	.byte	0x1d
	.long	.LASF0
	.long	.LASF1
	.quad	.Ltext0
	.quad	.Letext0-.Ltext0
	.long	.Ldebug_line0
	.uleb128 0x1
	.long	.LASF2
	.value	0x238
	.byte	0xd
	.uleb128 0x4
	.long	.LASF3
	.byte	0x3
	.byte	0x2b
	.byte	0xe
	.uleb128 0x1
	.long	.LASF4
	.value	0x229
	.byte	0xe
	.uleb128 0x2
	.long	.LASF5
	.byte	0x25
	.byte	0x5
	.quad	.LFB15
	.quad	.LFE15-.LFB15
	.uleb128 0x1
	.byte	0x9c
	.uleb128 0x5
	.long	.LASF7
	.byte	0x1
	.byte	0x15
	.byte	0x5
	.quad	.LFB14
	.quad	.LFE14-.LFB14
	.uleb128 0x1
	.byte	0x9c
	.long	0x96
	.uleb128 0x6
	.long	0xe2
	.quad	.LBB26
	.quad	.LBE26-.LBB26
	.byte	0x1
	.byte	0x1e
	.byte	0x17
	.byte	0
	.uleb128 0x2
	.long	.LASF6
	.byte	0x11
	.byte	0x6
	.quad	.LFB13
	.quad	.LFE13-.LFB13
	.uleb128 0x1
	.byte	0x9c
	.uleb128 0x7
	.long	.LASF8
	.byte	0x1
	.byte	0xd
	.byte	0x6
	.quad	.LFB12
	.quad	.LFE12-.LFB12
	.uleb128 0x1
	.byte	0x9c
	.long	0xe2
	.uleb128 0x8
	.long	0xe2
	.quad	.LBB13
	.long	.LLRL0
	.byte	0x1
	.byte	0xe
	.byte	0x34
	.byte	0
	.uleb128 0x9
	.long	.LASF10
	.byte	0x1
	.byte	0xb
	.byte	0x17
	.byte	0x3
	.byte	0
	.section	.debug_abbrev,"",@progbits
.Ldebug_abbrev0:
	.uleb128 0x1
	.uleb128 0x2e
	.byte	0
	.uleb128 0x3f
	.uleb128 0x19
	.uleb128 0x3
	.uleb128 0xe
	.uleb128 0x3a
	.uleb128 0x21
	.sleb128 2
	.uleb128 0x3b
	.uleb128 0x5
	.uleb128 0x39
	.uleb128 0xb
	.uleb128 0x3c
	.uleb128 0x19
	.byte	0
	.byte	0
	.uleb128 0x2
	.uleb128 0x2e
	.byte	0
	.uleb128 0x3f
	.uleb128 0x19
	.uleb128 0x3
	.uleb128 0xe
	.uleb128 0x3a
	.uleb128 0x21
	.sleb128 1
	.uleb128 0x3b
	.uleb128 0xb
	.uleb128 0x39
	.uleb128 0xb
	.uleb128 0x11
	.uleb128 0x1
	.uleb128 0x12
	.uleb128 0x7
	.uleb128 0x40
	.uleb128 0x18
	.uleb128 0x7a
	.uleb128 0x19
	.byte	0
	.byte	0
	.uleb128 0x3
	.uleb128 0x11
	.byte	0x1
	.uleb128 0x25
	.uleb128 0xe
	.uleb128 0x13
	.uleb128 0xb
	.uleb128 0x3
	.uleb128 0x1f
	.uleb128 0x1b
	.uleb128 0x1f
	.uleb128 0x11
	.uleb128 0x1
	.uleb128 0x12
	.uleb128 0x7
	.uleb128 0x10
	.uleb128 0x17
	.byte	0
	.byte	0
	.uleb128 0x4
	.uleb128 0x2e
	.byte	0
	.uleb128 0x3f
	.uleb128 0x19
	.uleb128 0x3
	.uleb128 0xe
	.uleb128 0x3a
	.uleb128 0xb
	.uleb128 0x3b
	.uleb128 0xb
	.uleb128 0x39
	.uleb128 0xb
	.uleb128 0x3c
	.uleb128 0x19
	.byte	0
	.byte	0
	.uleb128 0x5
	.uleb128 0x2e
	.byte	0x1
	.uleb128 0x3f
	.uleb128 0x19
	.uleb128 0x3
	.uleb128 0xe
	.uleb128 0x3a
	.uleb128 0xb
	.uleb128 0x3b
	.uleb128 0xb
	.uleb128 0x39
	.uleb128 0xb
	.uleb128 0x11
	.uleb128 0x1
	.uleb128 0x12
	.uleb128 0x7
	.uleb128 0x40
	.uleb128 0x18
	.uleb128 0x7c
	.uleb128 0x19
	.uleb128 0x1
	.uleb128 0x13
	.byte	0
	.byte	0
	.uleb128 0x6
	.uleb128 0x1d
	.byte	0
	.uleb128 0x31
	.uleb128 0x13
	.uleb128 0x11
	.uleb128 0x1
	.uleb128 0x12
	.uleb128 0x7
	.uleb128 0x58
	.uleb128 0xb
	.uleb128 0x59
	.uleb128 0xb
	.uleb128 0x57
	.uleb128 0xb
	.byte	0
	.byte	0
	.uleb128 0x7
	.uleb128 0x2e
	.byte	0x1
	.uleb128 0x3f
	.uleb128 0x19
	.uleb128 0x3
	.uleb128 0xe
	.uleb128 0x3a
	.uleb128 0xb
	.uleb128 0x3b
	.uleb128 0xb
	.uleb128 0x39
	.uleb128 0xb
	.uleb128 0x11
	.uleb128 0x1
	.uleb128 0x12
	.uleb128 0x7
	.uleb128 0x40
	.uleb128 0x18
	.uleb128 0x7a
	.uleb128 0x19
	.uleb128 0x1
	.uleb128 0x13
	.byte	0
	.byte	0
	.uleb128 0x8
	.uleb128 0x1d
	.byte	0
	.uleb128 0x31
	.uleb128 0x13
	.uleb128 0x52
	.uleb128 0x1
	.uleb128 0x55
	.uleb128 0x17
	.uleb128 0x58
	.uleb128 0xb
	.uleb128 0x59
	.uleb128 0xb
	.uleb128 0x57
	.uleb128 0xb
	.byte	0
	.byte	0
	.uleb128 0x9
	.uleb128 0x2e
	.byte	0
	.uleb128 0x3
	.uleb128 0xe
	.uleb128 0x3a
	.uleb128 0xb
	.uleb128 0x3b
	.uleb128 0xb
	.uleb128 0x39
	.uleb128 0xb
	.uleb128 0x20
	.uleb128 0xb
	.byte	0
	.byte	0
	.byte	0
	.section	.debug_aranges,"",@progbits
	.long	0x2c
	.value	0x2
	.long	.Ldebug_info0
	.byte	0x8
	.byte	0
	.value	0
	.value	0
	.quad	.Ltext0
	.quad	.Letext0-.Ltext0
	.quad	0
	.quad	0
	.section	.debug_rnglists,"",@progbits
.Ldebug_ranges0:
	.long	.Ldebug_ranges3-.Ldebug_ranges2
.Ldebug_ranges2:
	.value	0x5
	.byte	0x8
	.byte	0
	.long	0
.LLRL0:
	.byte	0x4
	.uleb128 .LBB13-.Ltext0
	.uleb128 .LBE13-.Ltext0
	.byte	0x4
	.uleb128 .LBB16-.Ltext0
	.uleb128 .LBE16-.Ltext0
	.byte	0
.Ldebug_ranges3:
	.section	.debug_line,"",@progbits
.Ldebug_line0:
	.section	.debug_str,"MS",@progbits,1
.LASF6:
	.string	"blend"
.LASF8:
	.string	"brighten"
.LASF4:
	.string	"malloc"
.LASF2:
	.string	"free"
.LASF10:
	.string	"clamp"
.LASF5:
	.string	"median"
.LASF7:
	.string	"blur"
.LASF3:
	.string	"memcpy"
.LASF9:
	.string	"GNU C17 12.2.0 -mtune=generic -march=x86-64 -g1 -O2 -fasynchronous-unwind-tables"
	.section	.debug_line_str,"MS",@progbits,1
.LASF0:
	.string	"src/image.c"
.LASF1:
	.string	"."
	.ident	"GCC: (Debian 12.2.0-14+deb12u1) 12.2.0"
	.section	.note.GNU-stack,"",@progbits
