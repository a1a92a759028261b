	.file	"calc.c"
	.text
.Ltext0:
	.file 0 "." "src/calc.c"
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC0:
	.string	"calc: %s\n"
	.text
	.p2align 4
	.type	fail, @function
fail:
.LFB22:
	.file 1 "src/calc.c"
	.loc 1 15 35
	.cfi_startproc
	subq	$8, %rsp
	.cfi_def_cfa_offset 16
	.loc 1 15 35
	movq	%rdi, %rdx
	.loc 1 16 5
	movq	stderr(%rip), %rdi
	xorl	%eax, %eax
	leaq	.LC0(%rip), %rsi
	call	fprintf@PLT
	.loc 1 17 5
	movl	$1, %edi
	call	exit@PLT
	.cfi_endproc
.LFE22:
	.size	fail, .-fail
	.section	.rodata.str1.1
.LC1:
	.string	"too long"
.LC2:
	.string	"expected )"
	.text
	.p2align 4
	.type	factor, @function
factor:
.LFB25:
	.loc 1 32 36
	.cfi_startproc
	pushq	%rbx
	.cfi_def_cfa_offset 16
	.cfi_offset 3, -16
	movq	%rdi, %rbx
	subq	$16, %rsp
	.cfi_def_cfa_offset 32
.LBB38:
.LBB39:
	.loc 1 26 19
	movq	(%rdi), %rdi
	.loc 1 26 12
	movzbl	(%rdi), %edx
	.loc 1 26 26
	cmpb	$32, %dl
	jne	.L5
	leaq	1(%rdi), %rax
	.p2align 4,,10
	.p2align 3
.L6:
	.loc 1 26 46
	movq	%rax, (%rbx)
	movq	%rax, %rdi
	.loc 1 26 12
	movzbl	(%rax), %edx
	.loc 1 26 26
	addq	$1, %rax
	cmpb	$32, %dl
	je	.L6
.L5:
	.loc 1 27 8
	cmpb	$45, %dl
	jne	.L7
	.loc 1 28 17
	addq	$1, %rdi
	movq	%rdi, (%rbx)
.LBE39:
.LBE38:
	.loc 1 34 9
	movq	%rbx, %rdi
	call	factor
.LBB40:
.LBB41:
	.loc 1 21 15
	movslq	16(%rbx), %rax
	.loc 1 21 8
	cmpl	$255, %eax
	je	.L13
	.loc 1 22 11
	movq	8(%rbx), %rdx
	.loc 1 22 32
	leal	1(%rax), %ecx
	movl	%ecx, 16(%rbx)
	.loc 1 22 36
	movq	$5, (%rdx,%rax,8)
.LBE41:
.LBE40:
	.loc 1 45 1
	addq	$16, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 16
	popq	%rbx
	.cfi_def_cfa_offset 8
	ret
	.p2align 4,,10
	.p2align 3
.L7:
	.cfi_restore_state
.LBB45:
.LBB46:
	.loc 1 27 8
	cmpb	$40, %dl
	je	.L29
.LBE46:
.LBE45:
.LBB48:
.LBB49:
.LBB50:
	.loc 1 21 15
	movslq	16(%rbx), %rax
	.loc 1 21 8
	cmpl	$255, %eax
	je	.L13
	.loc 1 22 11
	movq	8(%rbx), %rdx
	.loc 1 22 32
	leal	1(%rax), %ecx
.LBE50:
.LBE49:
	.loc 1 42 9
	leaq	8(%rsp), %rsi
.LBB52:
.LBB51:
	.loc 1 22 32
	movl	%ecx, 16(%rbx)
	.loc 1 22 36
	movq	$0, (%rdx,%rax,8)
.LBE51:
.LBE52:
	.loc 1 42 9
	movl	$10, %edx
	call	strtol@PLT
.LBB53:
.LBB54:
	.loc 1 21 15
	movslq	16(%rbx), %rdx
	.loc 1 21 8
	cmpl	$255, %edx
	je	.L13
	.loc 1 22 11
	movq	8(%rbx), %rcx
	.loc 1 22 32
	leal	1(%rdx), %esi
	movl	%esi, 16(%rbx)
	.loc 1 22 36
	movq	%rax, (%rcx,%rdx,8)
.LBE54:
.LBE53:
	.loc 1 43 22
	movq	8(%rsp), %rax
	movq	%rax, (%rbx)
.LBE48:
	.loc 1 45 1
	addq	$16, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 16
	popq	%rbx
	.cfi_def_cfa_offset 8
	ret
	.p2align 4,,10
	.p2align 3
.L29:
	.cfi_restore_state
.LBB55:
.LBB47:
	.loc 1 28 17
	addq	$1, %rdi
	movq	%rdi, (%rbx)
.LBE47:
.LBE55:
	.loc 1 37 9
	movq	%rbx, %rdi
	call	sum
.LBB56:
.LBB57:
	.loc 1 26 19
	movq	(%rbx), %rcx
	.loc 1 26 12
	movzbl	(%rcx), %edx
	leaq	1(%rcx), %rax
	.loc 1 26 26
	cmpb	$32, %dl
	jne	.L12
	.p2align 4,,10
	.p2align 3
.L14:
	.loc 1 26 46
	movq	%rax, (%rbx)
	movq	%rax, %rcx
	.loc 1 26 12
	movzbl	(%rax), %edx
	.loc 1 26 26
	addq	$1, %rax
	cmpb	$32, %dl
	je	.L14
.L12:
	.loc 1 27 8
	cmpb	$41, %dl
	je	.L30
.LBE57:
.LBE56:
	.loc 1 38 35
	leaq	.LC2(%rip), %rdi
	call	fail
	.p2align 4,,10
	.p2align 3
.L30:
.LBB59:
.LBB58:
	.loc 1 28 17
	addq	$1, %rcx
	movq	%rcx, (%rbx)
.LBE58:
.LBE59:
	.loc 1 45 1
	addq	$16, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 16
	popq	%rbx
	.cfi_def_cfa_offset 8
	ret
.L13:
	.cfi_restore_state
.LBB60:
.LBB44:
.LBB42:
.LBB43:
	.loc 1 21 32
	leaq	.LC1(%rip), %rdi
	call	fail
.LBE43:
.LBE42:
.LBE44:
.LBE60:
	.cfi_endproc
.LFE25:
	.size	factor, .-factor
	.p2align 4
	.type	product, @function
product:
.LFB26:
	.loc 1 47 37
	.cfi_startproc
	pushq	%rbp
	.cfi_def_cfa_offset 16
	.cfi_offset 6, -16
	pushq	%rbx
	.cfi_def_cfa_offset 24
	.cfi_offset 3, -24
	movq	%rdi, %rbx
	subq	$8, %rsp
	.cfi_def_cfa_offset 32
	.loc 1 48 5
	call	factor
.L32:
.LBB70:
.LBB71:
.LBB72:
	.loc 1 26 19
	movq	(%rbx), %rcx
	.loc 1 26 12
	movzbl	(%rcx), %edx
	.loc 1 26 26
	cmpb	$32, %dl
	jne	.L34
	leaq	1(%rcx), %rax
	.p2align 4,,10
	.p2align 3
.L35:
	.loc 1 26 46
	movq	%rax, (%rbx)
	movq	%rax, %rcx
	.loc 1 26 12
	movzbl	(%rax), %edx
	.loc 1 26 26
	addq	$1, %rax
	cmpb	$32, %dl
	je	.L35
.L34:
	.loc 1 27 8
	cmpb	$42, %dl
	jne	.L36
	.loc 1 28 17
	addq	$1, %rcx
.LBE72:
.LBE71:
	movl	$3, %ebp
.L37:
.LBB74:
.LBB73:
	movq	%rcx, (%rbx)
.LBE73:
.LBE74:
	.loc 1 50 9
	movq	%rbx, %rdi
	call	factor
.LBB75:
.LBB76:
	.loc 1 21 15
	movslq	16(%rbx), %rax
	.loc 1 21 8
	cmpl	$255, %eax
	je	.L42
	.loc 1 22 11
	movq	8(%rbx), %rdx
	.loc 1 22 32
	leal	1(%rax), %ecx
	movl	%ecx, 16(%rbx)
	.loc 1 22 36
	movq	%rbp, (%rdx,%rax,8)
	.loc 1 23 1
	jmp	.L32
	.p2align 4,,10
	.p2align 3
.L36:
.LBE76:
.LBE75:
.LBB80:
.LBB81:
	.loc 1 27 8
	cmpb	$47, %dl
	jne	.L31
	.loc 1 28 17
	addq	$1, %rcx
	movl	$4, %ebp
	jmp	.L37
	.p2align 4,,10
	.p2align 3
.L31:
.LBE81:
.LBE80:
.LBE70:
	.loc 1 53 1
	addq	$8, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 24
	popq	%rbx
	.cfi_def_cfa_offset 16
	popq	%rbp
	.cfi_def_cfa_offset 8
	ret
.L42:
	.cfi_restore_state
.LBB83:
.LBB82:
.LBB79:
.LBB77:
.LBB78:
	.loc 1 21 32
	leaq	.LC1(%rip), %rdi
	call	fail
.LBE78:
.LBE77:
.LBE79:
.LBE82:
.LBE83:
	.cfi_endproc
.LFE26:
	.size	product, .-product
	.p2align 4
	.type	sum, @function
sum:
.LFB27:
	.loc 1 55 33
	.cfi_startproc
	pushq	%rbp
	.cfi_def_cfa_offset 16
	.cfi_offset 6, -16
	pushq	%rbx
	.cfi_def_cfa_offset 24
	.cfi_offset 3, -24
	movq	%rdi, %rbx
	subq	$8, %rsp
	.cfi_def_cfa_offset 32
	.loc 1 56 5
	call	product
.L44:
.LBB93:
.LBB94:
.LBB95:
	.loc 1 26 19
	movq	(%rbx), %rcx
	.loc 1 26 12
	movzbl	(%rcx), %edx
	.loc 1 26 26
	cmpb	$32, %dl
	jne	.L46
	leaq	1(%rcx), %rax
	.p2align 4,,10
	.p2align 3
.L47:
	.loc 1 26 46
	movq	%rax, (%rbx)
	movq	%rax, %rcx
	.loc 1 26 12
	movzbl	(%rax), %edx
	.loc 1 26 26
	addq	$1, %rax
	cmpb	$32, %dl
	je	.L47
.L46:
	.loc 1 27 8
	cmpb	$43, %dl
	jne	.L48
	.loc 1 28 17
	addq	$1, %rcx
.LBE95:
.LBE94:
	movl	$1, %ebp
.L49:
.LBB97:
.LBB96:
	movq	%rcx, (%rbx)
.LBE96:
.LBE97:
	.loc 1 58 9
	movq	%rbx, %rdi
	call	product
.LBB98:
.LBB99:
	.loc 1 21 15
	movslq	16(%rbx), %rax
	.loc 1 21 8
	cmpl	$255, %eax
	je	.L54
	.loc 1 22 11
	movq	8(%rbx), %rdx
	.loc 1 22 32
	leal	1(%rax), %ecx
	movl	%ecx, 16(%rbx)
	.loc 1 22 36
	movq	%rbp, (%rdx,%rax,8)
	.loc 1 23 1
	jmp	.L44
	.p2align 4,,10
	.p2align 3
.L48:
.LBE99:
.LBE98:
.LBB103:
.LBB104:
	.loc 1 27 8
	cmpb	$45, %dl
	jne	.L43
	.loc 1 28 17
	addq	$1, %rcx
	movl	$2, %ebp
	jmp	.L49
	.p2align 4,,10
	.p2align 3
.L43:
.LBE104:
.LBE103:
.LBE93:
	.loc 1 61 1
	addq	$8, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 24
	popq	%rbx
	.cfi_def_cfa_offset 16
	popq	%rbp
	.cfi_def_cfa_offset 8
	ret
.L54:
	.cfi_restore_state
.LBB106:
.LBB105:
.LBB102:
.LBB100:
.LBB101:
	.loc 1 21 32
	leaq	.LC1(%rip), %rdi
	call	fail
.LBE101:
.LBE100:
.LBE102:
.LBE105:
.LBE106:
	.cfi_endproc
.LFE27:
	.size	sum, .-sum
	.section	.rodata.str1.1
.LC3:
	.string	"bad code"
	.text
	.p2align 4
	.globl	run
	.type	run, @function
run:
.LFB28:
	.loc 1 63 28
	.cfi_startproc
	subq	$1032, %rsp
	.cfi_def_cfa_offset 1040
	.loc 1 65 14
	leaq	.L59(%rip), %rsi
	.loc 1 64 23
	movq	%rsp, %rcx
	.p2align 4,,10
	.p2align 3
.L56:
	.loc 1 65 14
	cmpq	$6, (%rdi)
	.loc 1 65 27
	leaq	8(%rdi), %r8
	.loc 1 65 14
	ja	.L57
	movq	(%rdi), %rax
	movslq	(%rsi,%rax,4), %rax
	addq	%rsi, %rax
	jmp	*%rax
	.section	.rodata
	.align 4
	.align 4
.L59:
	.long	.L65-.L59
	.long	.L64-.L59
	.long	.L63-.L59
	.long	.L62-.L59
	.long	.L61-.L59
	.long	.L60-.L59
	.long	.L58-.L59
	.text
	.p2align 4,,10
	.p2align 3
.L60:
	.loc 1 71 32
	negq	-8(%rcx)
	.loc 1 65 27
	movq	%r8, %rdi
	.loc 1 71 42
	jmp	.L56
	.p2align 4,,10
	.p2align 3
.L61:
	.loc 1 70 37
	movq	-16(%rcx), %rax
	.loc 1 65 27
	movq	%r8, %rdi
	.loc 1 70 37
	cqto
	idivq	-8(%rcx)
	.loc 1 70 25
	subq	$8, %rcx
	.loc 1 70 37
	movq	%rax, -8(%rcx)
	.loc 1 70 46
	jmp	.L56
	.p2align 4,,10
	.p2align 3
.L62:
	.loc 1 69 39
	movq	-16(%rcx), %rax
	imulq	-8(%rcx), %rax
	.loc 1 65 27
	movq	%r8, %rdi
	.loc 1 69 27
	subq	$8, %rcx
	.loc 1 69 39
	movq	%rax, -8(%rcx)
	.loc 1 69 48
	jmp	.L56
	.p2align 4,,10
	.p2align 3
.L63:
	.loc 1 68 39
	movq	-8(%rcx), %rax
	.loc 1 65 27
	movq	%r8, %rdi
	.loc 1 68 39
	subq	%rax, -16(%rcx)
	.loc 1 68 27
	subq	$8, %rcx
	.loc 1 68 48
	jmp	.L56
	.p2align 4,,10
	.p2align 3
.L64:
	.loc 1 67 34
	movq	-8(%rcx), %rax
	.loc 1 65 27
	movq	%r8, %rdi
	.loc 1 67 34
	addq	%rax, -16(%rcx)
	.loc 1 67 22
	subq	$8, %rcx
	.loc 1 67 43
	jmp	.L56
	.p2align 4,,10
	.p2align 3
.L65:
	.loc 1 66 27
	movq	8(%rdi), %rax
	.loc 1 66 24
	addq	$8, %rcx
	.loc 1 66 34
	addq	$16, %rdi
	.loc 1 66 27
	movq	%rax, -8(%rcx)
	.loc 1 66 38
	jmp	.L56
	.p2align 4,,10
	.p2align 3
.L58:
	.loc 1 72 30
	movq	-8(%rcx), %rax
	.loc 1 75 1
	addq	$1032, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 8
	ret
.L57:
	.cfi_restore_state
	.loc 1 73 18
	leaq	.LC3(%rip), %rdi
	call	fail
	.cfi_endproc
.LFE28:
	.size	run, .-run
	.p2align 4
	.globl	evaluate
	.type	evaluate, @function
evaluate:
.LFB29:
	.loc 1 77 33
	.cfi_startproc
	pushq	%rbx
	.cfi_def_cfa_offset 16
	.cfi_offset 3, -16
	subq	$2080, %rsp
	.cfi_def_cfa_offset 2096
	.loc 1 79 12
	movq	%rdi, (%rsp)
	leaq	32(%rsp), %rbx
	.loc 1 80 5
	movq	%rsp, %rdi
	.loc 1 79 12
	movq	%rbx, 8(%rsp)
	movl	$0, 16(%rsp)
	.loc 1 80 5
	call	sum
.LBB111:
.LBB112:
	.loc 1 21 15
	movslq	16(%rsp), %rax
	.loc 1 21 8
	cmpl	$255, %eax
	je	.L72
	.loc 1 22 32
	leal	1(%rax), %edx
.LBE112:
.LBE111:
	.loc 1 82 12
	movq	%rbx, %rdi
.LBB117:
.LBB115:
	.loc 1 22 32
	movl	%edx, 16(%rsp)
	.loc 1 22 36
	movq	8(%rsp), %rdx
	movq	$6, (%rdx,%rax,8)
.LBE115:
.LBE117:
	.loc 1 82 12
	call	run
	.loc 1 83 1
	addq	$2080, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 16
	popq	%rbx
	.cfi_def_cfa_offset 8
	ret
.L72:
	.cfi_restore_state
.LBB118:
.LBB116:
.LBB113:
.LBB114:
	.loc 1 21 32
	leaq	.LC1(%rip), %rdi
	call	fail
.LBE114:
.LBE113:
.LBE116:
.LBE118:
	.cfi_endproc
.LFE29:
	.size	evaluate, .-evaluate
.Letext0:
	.file 2 "/usr/include/stdlib.h"
	.file 3 "/usr/include/stdio.h"
	.section	.debug_info,"",@progbits
.Ldebug_info0:
	.long	0x278
	.value	0x5
	.byte	0x1
	.byte	0x8
	.long	.Ldebug_abbrev0
	.uleb128 0x6
	.long	.LASF8
	.byte	0x1d
	.long	.LASF0
	.long	.LASF1
	.quad	.Ltext0
	.quad	.Letext0-.Ltext0
	.long	.Ldebug_line0
	.uleb128 0x7
	.long	.LASF9
	.byte	0x3
	.byte	0x91
	.byte	0xe
	.uleb128 0x8
	.long	.LASF2
	.byte	0x2
	.byte	0xb1
	.byte	0x11
	.uleb128 0x9
	.long	.LASF10
	.byte	0x2
	.value	0x27d
	.byte	0xd
	.uleb128 0xa
	.long	.LASF3
	.byte	0x3
	.value	0x15e
	.byte	0xc
	.uleb128 0xb
	.long	.LASF11
	.byte	0x1
	.byte	0x4d
	.byte	0x6
	.quad	.LFB29
	.quad	.LFE29-.LFB29
	.uleb128 0x1
	.byte	0x9c
	.long	0x9b
	.uleb128 0xc
	.long	0x25a
	.quad	.LBB111
	.long	.LLRL8
	.byte	0x1
	.byte	0x51
	.byte	0x5
	.uleb128 0x1
	.long	0x25a
	.quad	.LBB113
	.quad	.LBE113-.LBB113
	.byte	0x14
	.byte	0xd
	.byte	0
	.byte	0
	.uleb128 0xd
	.string	"run"
	.byte	0x1
	.byte	0x3f
	.byte	0x6
	.quad	.LFB28
	.quad	.LFE28-.LFB28
	.uleb128 0x1
	.byte	0x9c
	.uleb128 0xe
	.string	"sum"
	.byte	0x1
	.byte	0x37
	.byte	0xd
	.quad	.LFB27
	.quad	.LFE27-.LFB27
	.uleb128 0x1
	.byte	0x9c
	.long	0x12c
	.uleb128 0x2
	.long	0x253
	.quad	.LBB94
	.long	.LLRL6
	.byte	0x39
	.byte	0x18
	.uleb128 0x3
	.long	0x25a
	.quad	.LBB98
	.long	.LLRL7
	.byte	0x3b
	.long	0x114
	.uleb128 0x1
	.long	0x25a
	.quad	.LBB100
	.quad	.LBE100-.LBB100
	.byte	0x14
	.byte	0xd
	.byte	0
	.uleb128 0x1
	.long	0x253
	.quad	.LBB103
	.quad	.LBE103-.LBB103
	.byte	0x39
	.byte	0x34
	.byte	0
	.uleb128 0x4
	.long	.LASF4
	.byte	0x2f
	.quad	.LFB26
	.quad	.LFE26-.LFB26
	.uleb128 0x1
	.byte	0x9c
	.long	0x1a1
	.uleb128 0x2
	.long	0x253
	.quad	.LBB71
	.long	.LLRL4
	.byte	0x31
	.byte	0x18
	.uleb128 0x3
	.long	0x25a
	.quad	.LBB75
	.long	.LLRL5
	.byte	0x33
	.long	0x189
	.uleb128 0x1
	.long	0x25a
	.quad	.LBB77
	.quad	.LBE77-.LBB77
	.byte	0x14
	.byte	0xd
	.byte	0
	.uleb128 0x1
	.long	0x253
	.quad	.LBB80
	.quad	.LBE80-.LBB80
	.byte	0x31
	.byte	0x39
	.byte	0
	.uleb128 0x4
	.long	.LASF5
	.byte	0x20
	.quad	.LFB25
	.quad	.LFE25-.LFB25
	.uleb128 0x1
	.byte	0x9c
	.long	0x253
	.uleb128 0x1
	.long	0x253
	.quad	.LBB38
	.quad	.LBE38-.LBB38
	.byte	0x21
	.byte	0x9
	.uleb128 0x3
	.long	0x25a
	.quad	.LBB40
	.long	.LLRL0
	.byte	0x23
	.long	0x202
	.uleb128 0x1
	.long	0x25a
	.quad	.LBB42
	.quad	.LBE42-.LBB42
	.byte	0x14
	.byte	0xd
	.byte	0
	.uleb128 0x2
	.long	0x253
	.quad	.LBB45
	.long	.LLRL1
	.byte	0x24
	.byte	0x10
	.uleb128 0x2
	.long	0x25a
	.quad	.LBB49
	.long	.LLRL2
	.byte	0x29
	.byte	0x9
	.uleb128 0x1
	.long	0x25a
	.quad	.LBB53
	.quad	.LBE53-.LBB53
	.byte	0x2a
	.byte	0x9
	.uleb128 0x2
	.long	0x253
	.quad	.LBB56
	.long	.LLRL3
	.byte	0x26
	.byte	0xe
	.byte	0
	.uleb128 0x5
	.long	.LASF6
	.byte	0x19
	.byte	0xc
	.uleb128 0x5
	.long	.LASF7
	.byte	0x14
	.byte	0xd
	.uleb128 0xf
	.long	.LASF12
	.byte	0x1
	.byte	0xf
	.byte	0xd
	.quad	.LFB22
	.quad	.LFE22-.LFB22
	.uleb128 0x1
	.byte	0x9c
	.byte	0
	.section	.debug_abbrev,"",@progbits
.Ldebug_abbrev0:
	.uleb128 0x1
	.uleb128 0x1d
	.byte	0
	.uleb128 0x31
	.uleb128 0x13
	.uleb128 0x11
	.uleb128 0x1
	.uleb128 0x12
	.uleb128 0x7
	.uleb128 0x58
	.uleb128 0x21
	.sleb128 1
	.uleb128 0x59
	.uleb128 0xb
	.uleb128 0x57
	.uleb128 0xb
	.byte	0
	.byte	0
	.uleb128 0x2
	.uleb128 0x1d
	.byte	0
	.uleb128 0x31
	.uleb128 0x13
	.uleb128 0x52
	.uleb128 0x1
	.uleb128 0x55
	.uleb128 0x17
	.uleb128 0x58
	.uleb128 0x21
	.sleb128 1
	.uleb128 0x59
	.uleb128 0xb
	.uleb128 0x57
	.uleb128 0xb
	.byte	0
	.byte	0
	.uleb128 0x3
	.uleb128 0x1d
	.byte	0x1
	.uleb128 0x31
	.uleb128 0x13
	.uleb128 0x52
	.uleb128 0x1
	.uleb128 0x55
	.uleb128 0x17
	.uleb128 0x58
	.uleb128 0x21
	.sleb128 1
	.uleb128 0x59
	.uleb128 0xb
	.uleb128 0x57
	.uleb128 0x21
	.sleb128 9
	.uleb128 0x1
	.uleb128 0x13
	.byte	0
	.byte	0
	.uleb128 0x4
	.uleb128 0x2e
	.byte	0x1
	.uleb128 0x3
	.uleb128 0xe
	.uleb128 0x3a
	.uleb128 0x21
	.sleb128 1
	.uleb128 0x3b
	.uleb128 0xb
	.uleb128 0x39
	.uleb128 0x21
	.sleb128 13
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
	.uleb128 0x5
	.uleb128 0x2e
	.byte	0
	.uleb128 0x3
	.uleb128 0xe
	.uleb128 0x3a
	.uleb128 0x21
	.sleb128 1
	.uleb128 0x3b
	.uleb128 0xb
	.uleb128 0x39
	.uleb128 0xb
	.uleb128 0x20
	.uleb128 0x21
	.sleb128 1
	.byte	0
	.byte	0
	.uleb128 0x6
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
	.uleb128 0x7
	.uleb128 0x34
	.byte	0
	.uleb128 0x3
	.uleb128 0xe
	.uleb128 0x3a
	.uleb128 0xb
	.uleb128 0x3b
	.uleb128 0xb
	.uleb128 0x39
	.uleb128 0xb
	.uleb128 0x3f
	.uleb128 0x19
	.uleb128 0x3c
	.uleb128 0x19
	.byte	0
	.byte	0
	.uleb128 0x8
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
	.uleb128 0x9
	.uleb128 0x2e
	.byte	0
	.uleb128 0x3f
	.uleb128 0x19
	.uleb128 0x3
	.uleb128 0xe
	.uleb128 0x3a
	.uleb128 0xb
	.uleb128 0x3b
	.uleb128 0x5
	.uleb128 0x39
	.uleb128 0xb
	.uleb128 0x87
	.uleb128 0x19
	.uleb128 0x3c
	.uleb128 0x19
	.byte	0
	.byte	0
	.uleb128 0xa
	.uleb128 0x2e
	.byte	0
	.uleb128 0x3f
	.uleb128 0x19
	.uleb128 0x3
	.uleb128 0xe
	.uleb128 0x3a
	.uleb128 0xb
	.uleb128 0x3b
	.uleb128 0x5
	.uleb128 0x39
	.uleb128 0xb
	.uleb128 0x3c
	.uleb128 0x19
	.byte	0
	.byte	0
	.uleb128 0xb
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
	.uleb128 0xc
	.uleb128 0x1d
	.byte	0x1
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
	.uleb128 0xd
	.uleb128 0x2e
	.byte	0
	.uleb128 0x3f
	.uleb128 0x19
	.uleb128 0x3
	.uleb128 0x8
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
	.byte	0
	.byte	0
	.uleb128 0xe
	.uleb128 0x2e
	.byte	0x1
	.uleb128 0x3
	.uleb128 0x8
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
	.uleb128 0xf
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
	.uleb128 0x11
	.uleb128 0x1
	.uleb128 0x12
	.uleb128 0x7
	.uleb128 0x40
	.uleb128 0x18
	.uleb128 0x7c
	.uleb128 0x19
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
	.uleb128 .LBB40-.Ltext0
	.uleb128 .LBE40-.Ltext0
	.byte	0x4
	.uleb128 .LBB60-.Ltext0
	.uleb128 .LBE60-.Ltext0
	.byte	0
.LLRL1:
	.byte	0x4
	.uleb128 .LBB45-.Ltext0
	.uleb128 .LBE45-.Ltext0
	.byte	0x4
	.uleb128 .LBB55-.Ltext0
	.uleb128 .LBE55-.Ltext0
	.byte	0
.LLRL2:
	.byte	0x4
	.uleb128 .LBB49-.Ltext0
	.uleb128 .LBE49-.Ltext0
	.byte	0x4
	.uleb128 .LBB52-.Ltext0
	.uleb128 .LBE52-.Ltext0
	.byte	0
.LLRL3:
	.byte	0x4
	.uleb128 .LBB56-.Ltext0
	.uleb128 .LBE56-.Ltext0
	.byte	0x4
	.uleb128 .LBB59-.Ltext0
	.uleb128 .LBE59-.Ltext0
	.byte	0
.LLRL4:
	.byte	0x4
	.uleb128 .LBB71-.Ltext0
	.uleb128 .LBE71-.Ltext0
	.byte	0x4
	.uleb128 .LBB74-.Ltext0
	.uleb128 .LBE74-.Ltext0
	.byte	0
.LLRL5:
	.byte	0x4
	.uleb128 .LBB75-.Ltext0
	.uleb128 .LBE75-.Ltext0
	.byte	0x4
	.uleb128 .LBB82-.Ltext0
	.uleb128 .LBE82-.Ltext0
	.byte	0
.LLRL6:
	.byte	0x4
	.uleb128 .LBB94-.Ltext0
	.uleb128 .LBE94-.Ltext0
	.byte	0x4
	.uleb128 .LBB97-.Ltext0
	.uleb128 .LBE97-.Ltext0
	.byte	0
.LLRL7:
	.byte	0x4
	.uleb128 .LBB98-.Ltext0
	.uleb128 .LBE98-.Ltext0
	.byte	0x4
	.uleb128 .LBB105-.Ltext0
	.uleb128 .LBE105-.Ltext0
	.byte	0
.LLRL8:
	.byte	0x4
	.uleb128 .LBB111-.Ltext0
	.uleb128 .LBE111-.Ltext0
	.byte	0x4
	.uleb128 .LBB117-.Ltext0
	.uleb128 .LBE117-.Ltext0
	.byte	0x4
	.uleb128 .LBB118-.Ltext0
	.uleb128 .LBE118-.Ltext0
	.byte	0
.Ldebug_ranges3:
	.section	.debug_line,"",@progbits
.Ldebug_line0:
	.section	.debug_str,"MS",@progbits,1
.LASF2:
	.string	"strtol"
.LASF12:
	.string	"fail"
.LASF8:
	.string	"GNU C17 12.2.0 -mtune=generic -march=x86-64 -g1 -O2 -fasynchronous-unwind-tables"
.LASF10:
	.string	"exit"
.LASF9:
	.string	"stderr"
.LASF3:
	.string	"fprintf"
.LASF6:
	.string	"accept"
.LASF7:
	.string	"emit"
.LASF5:
	.string	"factor"
.LASF4:
	.string	"product"
.LASF11:
	.string	"evaluate"
	.section	.debug_line_str,"MS",@progbits,1
.LASF1:
	.string	"."
.LASF0:
	.string	"src/calc.c"
	.ident	"GCC: (Debian 12.2.0-14+deb12u1) 12.2.0"
	.section	.note.GNU-stack,"",@progbits
