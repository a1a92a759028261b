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
.LBB50:
.LBB51:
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
.LBE51:
.LBE50:
	.loc 1 34 9
	movq	%rbx, %rdi
	call	factor
.LBB52:
.LBB53:
	.loc 1 21 15
	movslq	16(%rbx), %rax
	.loc 1 21 8
	cmpl	$255, %eax
	je	.L8
	.loc 1 22 11
	movq	8(%rbx), %rdx
	.loc 1 22 32
	leal	1(%rax), %ecx
	movl	%ecx, 16(%rbx)
	.loc 1 22 36
	movq	$5, (%rdx,%rax,8)
.LBE53:
.LBE52:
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
.LBB57:
.LBB58:
	.loc 1 27 8
	cmpb	$40, %dl
	je	.L37
.LBE58:
.LBE57:
.LBB60:
.LBB61:
.LBB62:
	.loc 1 21 15
	movslq	16(%rbx), %rax
	.loc 1 21 8
	cmpl	$255, %eax
	je	.L8
	.loc 1 22 11
	movq	8(%rbx), %rdx
	.loc 1 22 32
	leal	1(%rax), %ecx
.LBE62:
.LBE61:
	.loc 1 42 9
	leaq	8(%rsp), %rsi
.LBB64:
.LBB63:
	.loc 1 22 32
	movl	%ecx, 16(%rbx)
	.loc 1 22 36
	movq	$0, (%rdx,%rax,8)
.LBE63:
.LBE64:
	.loc 1 42 9
	movl	$10, %edx
	call	strtol@PLT
.LBB65:
.LBB66:
	.loc 1 21 15
	movslq	16(%rbx), %rdx
	.loc 1 21 8
	cmpl	$255, %edx
	je	.L8
	.loc 1 22 11
	movq	8(%rbx), %rcx
	.loc 1 22 32
	leal	1(%rdx), %esi
	movl	%esi, 16(%rbx)
	.loc 1 22 36
	movq	%rax, (%rcx,%rdx,8)
.LBE66:
.LBE65:
	.loc 1 43 22
	movq	8(%rsp), %rax
	movq	%rax, (%rbx)
.LBE60:
	.loc 1 45 1
	addq	$16, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 16
	popq	%rbx
	.cfi_def_cfa_offset 8
	ret
	.p2align 4,,10
	.p2align 3
.L37:
	.cfi_restore_state
.LBB67:
.LBB59:
	.loc 1 28 17
	addq	$1, %rdi
	movq	%rdi, (%rbx)
.LBE59:
.LBE67:
	.loc 1 37 9
	movq	%rbx, %rdi
	call	sum
.LBB68:
.LBB69:
	.loc 1 26 19
	movq	(%rbx), %rcx
	.loc 1 26 12
	movzbl	(%rcx), %edx
	leaq	1(%rcx), %rax
	.loc 1 26 26
	cmpb	$32, %dl
	jne	.L14
	.p2align 4,,10
	.p2align 3
.L16:
	.loc 1 26 46
	movq	%rax, (%rbx)
	movq	%rax, %rcx
	.loc 1 26 12
	movzbl	(%rax), %edx
	.loc 1 26 26
	addq	$1, %rax
	cmpb	$32, %dl
	je	.L16
.L14:
	.loc 1 27 8
	cmpb	$41, %dl
	je	.L38
.LBE69:
.LBE68:
	.loc 1 38 35
	leaq	.LC2(%rip), %rdi
	call	fail
	.p2align 4,,10
	.p2align 3
.L38:
.LBB71:
.LBB70:
	.loc 1 28 17
	addq	$1, %rcx
	movq	%rcx, (%rbx)
.LBE70:
.LBE71:
	.loc 1 45 1
	addq	$16, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 16
	popq	%rbx
	.cfi_def_cfa_offset 8
	ret
.L8:
	.cfi_restore_state
.LBB72:
.LBB56:
.LBB54:
.LBB55:
	.loc 1 21 32
	leaq	.LC1(%rip), %rdi
	call	fail
.LBE55:
.LBE54:
.LBE56:
.LBE72:
	.cfi_endproc
.LFE25:
	.size	factor, .-factor
	.p2align 4
	.type	sum, @function
sum:
.LFB27:
	.loc 1 55 33
	.cfi_startproc
	pushq	%r12
	.cfi_def_cfa_offset 16
	.cfi_offset 12, -16
	pushq	%rbp
	.cfi_def_cfa_offset 24
	.cfi_offset 6, -24
	pushq	%rbx
	.cfi_def_cfa_offset 32
	.cfi_offset 3, -32
	.loc 1 55 33
	movq	%rdi, %rbx
.LBB104:
.LBB105:
	.loc 1 48 5
	call	factor
.L40:
.LBB106:
.LBB107:
.LBB108:
	.loc 1 26 19
	movq	(%rbx), %rcx
	.loc 1 26 12
	movzbl	(%rcx), %edx
	.loc 1 26 26
	cmpb	$32, %dl
	jne	.L42
	leaq	1(%rcx), %rax
	.p2align 4,,10
	.p2align 3
.L43:
	.loc 1 26 46
	movq	%rax, (%rbx)
	movq	%rax, %rcx
	.loc 1 26 12
	movzbl	(%rax), %edx
	.loc 1 26 26
	addq	$1, %rax
	cmpb	$32, %dl
	je	.L43
.L42:
	.loc 1 27 8
	cmpb	$42, %dl
	jne	.L44
	.loc 1 28 17
	addq	$1, %rcx
.LBE108:
.LBE107:
	movl	$3, %ebp
.L45:
.LBB110:
.LBB109:
	movq	%rcx, (%rbx)
.LBE109:
.LBE110:
	.loc 1 50 9
	movq	%rbx, %rdi
	call	factor
.LBB111:
.LBB112:
	.loc 1 21 15
	movslq	16(%rbx), %rax
	.loc 1 21 8
	cmpl	$255, %eax
	je	.L48
	.loc 1 22 11
	movq	8(%rbx), %rdx
	.loc 1 22 32
	leal	1(%rax), %ecx
	movl	%ecx, 16(%rbx)
	.loc 1 22 36
	movq	%rbp, (%rdx,%rax,8)
	.loc 1 23 1
	jmp	.L40
	.p2align 4,,10
	.p2align 3
.L44:
.LBE112:
.LBE111:
.LBB116:
.LBB117:
	.loc 1 27 8
	cmpb	$47, %dl
	jne	.L46
	.loc 1 28 17
	addq	$1, %rcx
	movl	$4, %ebp
	jmp	.L45
	.p2align 4,,10
	.p2align 3
.L53:
.LBE117:
.LBE116:
.LBE106:
.LBE105:
.LBE104:
.LBB121:
.LBB122:
.LBB123:
	.loc 1 21 15
	movslq	16(%rbx), %rax
	.loc 1 21 8
	cmpl	$255, %eax
	je	.L48
	.loc 1 22 32
	leal	1(%rax), %ecx
	.loc 1 22 11
	movq	8(%rbx), %rdx
	.loc 1 22 32
	movl	%ecx, 16(%rbx)
.LBE123:
.LBE122:
.LBB125:
.LBB126:
	.loc 1 26 19
	movq	(%rbx), %rcx
.LBE126:
.LBE125:
.LBB129:
.LBB124:
	.loc 1 22 36
	movq	%rbp, (%rdx,%rax,8)
.LBE124:
.LBE129:
.LBB130:
.LBB127:
	.loc 1 26 12
	movzbl	(%rcx), %edx
.L46:
	.loc 1 26 26
	cmpb	$32, %dl
	jne	.L54
	leaq	1(%rcx), %rax
	.p2align 4,,10
	.p2align 3
.L55:
	.loc 1 26 46
	movq	%rax, (%rbx)
	movq	%rax, %rcx
	.loc 1 26 12
	movzbl	(%rax), %edx
	.loc 1 26 26
	addq	$1, %rax
	cmpb	$32, %dl
	je	.L55
.L54:
	.loc 1 27 8
	cmpb	$43, %dl
	jne	.L56
	.loc 1 28 17
	addq	$1, %rcx
.LBE127:
.LBE130:
	movl	$1, %ebp
.L57:
.LBB131:
.LBB128:
	movq	%rcx, (%rbx)
.LBE128:
.LBE131:
.LBB132:
.LBB133:
	.loc 1 48 5
	movq	%rbx, %rdi
	call	factor
.L47:
.LBB134:
.LBB135:
.LBB136:
	.loc 1 26 19
	movq	(%rbx), %rcx
	.loc 1 26 12
	movzbl	(%rcx), %edx
	.loc 1 26 26
	cmpb	$32, %dl
	jne	.L49
	leaq	1(%rcx), %rax
	.p2align 4,,10
	.p2align 3
.L50:
	.loc 1 26 46
	movq	%rax, (%rbx)
	movq	%rax, %rcx
	.loc 1 26 12
	movzbl	(%rax), %edx
	.loc 1 26 26
	addq	$1, %rax
	cmpb	$32, %dl
	je	.L50
.L49:
	.loc 1 27 8
	cmpb	$42, %dl
	jne	.L51
	.loc 1 28 17
	addq	$1, %rcx
.LBE136:
.LBE135:
	movl	$3, %r12d
.L52:
.LBB138:
.LBB137:
	movq	%rcx, (%rbx)
.LBE137:
.LBE138:
	.loc 1 50 9
	movq	%rbx, %rdi
	call	factor
.LBB139:
.LBB140:
	.loc 1 21 15
	movslq	16(%rbx), %rax
	.loc 1 21 8
	cmpl	$255, %eax
	je	.L48
	.loc 1 22 11
	movq	8(%rbx), %rdx
	.loc 1 22 32
	leal	1(%rax), %ecx
	movl	%ecx, 16(%rbx)
	.loc 1 22 36
	movq	%r12, (%rdx,%rax,8)
	.loc 1 23 1
	jmp	.L47
	.p2align 4,,10
	.p2align 3
.L51:
.LBE140:
.LBE139:
.LBB141:
.LBB142:
	.loc 1 27 8
	cmpb	$47, %dl
	jne	.L53
	.loc 1 28 17
	addq	$1, %rcx
	movl	$4, %r12d
	jmp	.L52
	.p2align 4,,10
	.p2align 3
.L56:
.LBE142:
.LBE141:
.LBE134:
.LBE133:
.LBE132:
.LBB143:
.LBB144:
	.loc 1 27 8
	cmpb	$45, %dl
	jne	.L39
	.loc 1 28 17
	addq	$1, %rcx
	movl	$2, %ebp
	jmp	.L57
.L39:
.LBE144:
.LBE143:
.LBE121:
	.loc 1 61 1
	popq	%rbx
	.cfi_remember_state
	.cfi_def_cfa_offset 24
	popq	%rbp
	.cfi_def_cfa_offset 16
	popq	%r12
	.cfi_def_cfa_offset 8
	ret
.L48:
	.cfi_restore_state
.LBB145:
.LBB120:
.LBB119:
.LBB118:
.LBB115:
.LBB113:
.LBB114:
	.loc 1 21 32
	leaq	.LC1(%rip), %rdi
	call	fail
.LBE114:
.LBE113:
.LBE115:
.LBE118:
.LBE119:
.LBE120:
.LBE145:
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
	leaq	.L77(%rip), %rsi
	.loc 1 64 23
	movq	%rsp, %rcx
	.p2align 4,,10
	.p2align 3
.L74:
	.loc 1 65 14
	cmpq	$6, (%rdi)
	.loc 1 65 27
	leaq	8(%rdi), %r8
	.loc 1 65 14
	ja	.L75
	movq	(%rdi), %rax
	movslq	(%rsi,%rax,4), %rax
	addq	%rsi, %rax
	jmp	*%rax
	.section	.rodata
	.align 4
	.align 4
.L77:
	.long	.L83-.L77
	.long	.L82-.L77
	.long	.L81-.L77
	.long	.L80-.L77
	.long	.L79-.L77
	.long	.L78-.L77
	.long	.L76-.L77
	.text
	.p2align 4,,10
	.p2align 3
.L78:
	.loc 1 71 32
	negq	-8(%rcx)
	.loc 1 65 27
	movq	%r8, %rdi
	.loc 1 71 42
	jmp	.L74
	.p2align 4,,10
	.p2align 3
.L79:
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
	jmp	.L74
	.p2align 4,,10
	.p2align 3
.L80:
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
	jmp	.L74
	.p2align 4,,10
	.p2align 3
.L81:
	.loc 1 68 39
	movq	-8(%rcx), %rax
	.loc 1 65 27
	movq	%r8, %rdi
	.loc 1 68 39
	subq	%rax, -16(%rcx)
	.loc 1 68 27
	subq	$8, %rcx
	.loc 1 68 48
	jmp	.L74
	.p2align 4,,10
	.p2align 3
.L82:
	.loc 1 67 34
	movq	-8(%rcx), %rax
	.loc 1 65 27
	movq	%r8, %rdi
	.loc 1 67 34
	addq	%rax, -16(%rcx)
	.loc 1 67 22
	subq	$8, %rcx
	.loc 1 67 43
	jmp	.L74
	.p2align 4,,10
	.p2align 3
.L83:
	.loc 1 66 27
	movq	8(%rdi), %rax
	.loc 1 66 24
	addq	$8, %rcx
	.loc 1 66 34
	addq	$16, %rdi
	.loc 1 66 27
	movq	%rax, -8(%rcx)
	.loc 1 66 38
	jmp	.L74
	.p2align 4,,10
	.p2align 3
.L76:
	.loc 1 72 30
	movq	-8(%rcx), %rax
	.loc 1 75 1
	addq	$1032, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 8
	ret
.L75:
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
.LBB150:
.LBB151:
	.loc 1 21 15
	movslq	16(%rsp), %rax
	.loc 1 21 8
	cmpl	$255, %eax
	je	.L90
	.loc 1 22 32
	leal	1(%rax), %edx
.LBE151:
.LBE150:
	.loc 1 82 12
	movq	%rbx, %rdi
.LBB156:
.LBB154:
	.loc 1 22 32
	movl	%edx, 16(%rsp)
	.loc 1 22 36
	movq	8(%rsp), %rdx
	movq	$6, (%rdx,%rax,8)
.LBE154:
.LBE156:
	.loc 1 82 12
	call	run
	.loc 1 83 1
	addq	$2080, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 16
	popq	%rbx
	.cfi_def_cfa_offset 8
	ret
.L90:
	.cfi_restore_state
.LBB157:
.LBB155:
.LBB152:
.LBB153:
	.loc 1 21 32
	leaq	.LC1(%rip), %rdi
	call	fail
.LBE153:
.LBE152:
.LBE155:
.LBE157:
	.cfi_endproc
.LFE29:
	.size	evaluate, .-evaluate
.Letext0:
	.file 2 "/usr/include/stdlib.h"
	.file 3 "/usr/include/stdio.h"
	.section	.debug_info,"",@progbits
.Ldebug_info0:
	.long	0x2c1
	.value	0x5
	.byte	0x1
	.byte	0x8
	.long	.Ldebug_abbrev0
	.uleb128 0x5
	.long	.LASF8
	.byte	0x1d
	.long	.LASF0
	.long	.LASF1
	.quad	.Ltext0
	.quad	.Letext0-.Ltext0
	.long	.Ldebug_line0
	.uleb128 0x6
	.long	.LASF9
	.byte	0x3
	.byte	0x91
	.byte	0xe
	.uleb128 0x7
	.long	.LASF2
	.byte	0x2
	.byte	0xb1
	.byte	0x11
	.uleb128 0x8
	.long	.LASF10
	.byte	0x2
	.value	0x27d
	.byte	0xd
	.uleb128 0x9
	.long	.LASF3
	.byte	0x3
	.value	0x15e
	.byte	0xc
	.uleb128 0xa
	.long	.LASF11
	.byte	0x1
	.byte	0x4d
	.byte	0x6
	.quad	.LFB29
	.quad	.LFE29-.LFB29
	.uleb128 0x1
	.byte	0x9c
	.long	0x9b
	.uleb128 0xb
	.long	0x2a3
	.quad	.LBB150
	.long	.LLRL10
	.byte	0x1
	.byte	0x51
	.byte	0x5
	.uleb128 0x1
	.long	0x2a3
	.quad	.LBB152
	.quad	.LBE152-.LBB152
	.byte	0x14
	.byte	0xd
	.byte	0
	.byte	0
	.uleb128 0xc
	.string	"run"
	.byte	0x1
	.byte	0x3f
	.byte	0x6
	.quad	.LFB28
	.quad	.LFE28-.LFB28
	.uleb128 0x1
	.byte	0x9c
	.uleb128 0xd
	.string	"sum"
	.byte	0x1
	.byte	0x37
	.byte	0xd
	.quad	.LFB27
	.quad	.LFE27-.LFB27
	.uleb128 0x1
	.byte	0x9c
	.long	0x1e0
	.uleb128 0x3
	.long	0x1e0
	.quad	.LBB104
	.long	.LLRL4
	.byte	0x38
	.byte	0x5
	.long	0x144
	.uleb128 0x2
	.long	0x29c
	.quad	.LBB107
	.long	.LLRL5
	.byte	0x31
	.byte	0x18
	.uleb128 0x3
	.long	0x2a3
	.quad	.LBB111
	.long	.LLRL6
	.byte	0x33
	.byte	0x9
	.long	0x12c
	.uleb128 0x1
	.long	0x2a3
	.quad	.LBB113
	.quad	.LBE113-.LBB113
	.byte	0x14
	.byte	0xd
	.byte	0
	.uleb128 0x1
	.long	0x29c
	.quad	.LBB116
	.quad	.LBE116-.LBB116
	.byte	0x31
	.byte	0x39
	.byte	0
	.uleb128 0x2
	.long	0x2a3
	.quad	.LBB122
	.long	.LLRL7
	.byte	0x3b
	.byte	0x9
	.uleb128 0x2
	.long	0x29c
	.quad	.LBB125
	.long	.LLRL8
	.byte	0x39
	.byte	0x18
	.uleb128 0xe
	.long	0x1e0
	.quad	.LBB132
	.quad	.LBE132-.LBB132
	.byte	0x1
	.byte	0x3a
	.byte	0x9
	.long	0x1c8
	.uleb128 0x2
	.long	0x29c
	.quad	.LBB135
	.long	.LLRL9
	.byte	0x31
	.byte	0x18
	.uleb128 0x1
	.long	0x2a3
	.quad	.LBB139
	.quad	.LBE139-.LBB139
	.byte	0x33
	.byte	0x9
	.uleb128 0x1
	.long	0x29c
	.quad	.LBB141
	.quad	.LBE141-.LBB141
	.byte	0x31
	.byte	0x39
	.byte	0
	.uleb128 0x1
	.long	0x29c
	.quad	.LBB143
	.quad	.LBE143-.LBB143
	.byte	0x39
	.byte	0x34
	.byte	0
	.uleb128 0x4
	.long	.LASF5
	.byte	0x2f
	.byte	0xd
	.uleb128 0xf
	.long	.LASF4
	.byte	0x1
	.byte	0x20
	.byte	0xd
	.quad	.LFB25
	.quad	.LFE25-.LFB25
	.uleb128 0x1
	.byte	0x9c
	.long	0x29c
	.uleb128 0x1
	.long	0x29c
	.quad	.LBB50
	.quad	.LBE50-.LBB50
	.byte	0x21
	.byte	0x9
	.uleb128 0x3
	.long	0x2a3
	.quad	.LBB52
	.long	.LLRL0
	.byte	0x23
	.byte	0x9
	.long	0x24b
	.uleb128 0x1
	.long	0x2a3
	.quad	.LBB54
	.quad	.LBE54-.LBB54
	.byte	0x14
	.byte	0xd
	.byte	0
	.uleb128 0x2
	.long	0x29c
	.quad	.LBB57
	.long	.LLRL1
	.byte	0x24
	.byte	0x10
	.uleb128 0x2
	.long	0x2a3
	.quad	.LBB61
	.long	.LLRL2
	.byte	0x29
	.byte	0x9
	.uleb128 0x1
	.long	0x2a3
	.quad	.LBB65
	.quad	.LBE65-.LBB65
	.byte	0x2a
	.byte	0x9
	.uleb128 0x2
	.long	0x29c
	.quad	.LBB68
	.long	.LLRL3
	.byte	0x26
	.byte	0xe
	.byte	0
	.uleb128 0x4
	.long	.LASF6
	.byte	0x19
	.byte	0xc
	.uleb128 0x4
	.long	.LASF7
	.byte	0x14
	.byte	0xd
	.uleb128 0x10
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
	.uleb128 0xb
	.uleb128 0x1
	.uleb128 0x13
	.byte	0
	.byte	0
	.uleb128 0x4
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
	.uleb128 0x5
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
	.uleb128 0x6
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
	.uleb128 0x7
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
	.uleb128 0x5
	.uleb128 0x39
	.uleb128 0xb
	.uleb128 0x87
	.uleb128 0x19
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
	.uleb128 0x3c
	.uleb128 0x19
	.byte	0
	.byte	0
	.uleb128 0xa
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
	.uleb128 0xb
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
	.uleb128 0xc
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
	.uleb128 0xd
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
	.uleb128 0xe
	.uleb128 0x1d
	.byte	0x1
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
	.uleb128 0x1
	.uleb128 0x13
	.byte	0
	.byte	0
	.uleb128 0xf
	.uleb128 0x2e
	.byte	0x1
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
	.uleb128 0x10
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
	.uleb128 .LBB52-.Ltext0
	.uleb128 .LBE52-.Ltext0
	.byte	0x4
	.uleb128 .LBB72-.Ltext0
	.uleb128 .LBE72-.Ltext0
	.byte	0
.LLRL1:
	.byte	0x4
	.uleb128 .LBB57-.Ltext0
	.uleb128 .LBE57-.Ltext0
	.byte	0x4
	.uleb128 .LBB67-.Ltext0
	.uleb128 .LBE67-.Ltext0
	.byte	0
.LLRL2:
	.byte	0x4
	.uleb128 .LBB61-.Ltext0
	.uleb128 .LBE61-.Ltext0
	.byte	0x4
	.uleb128 .LBB64-.Ltext0
	.uleb128 .LBE64-.Ltext0
	.byte	0
.LLRL3:
	.byte	0x4
	.uleb128 .LBB68-.Ltext0
	.uleb128 .LBE68-.Ltext0
	.byte	0x4
	.uleb128 .LBB71-.Ltext0
	.uleb128 .LBE71-.Ltext0
	.byte	0
.LLRL4:
	.byte	0x4
	.uleb128 .LBB104-.Ltext0
	.uleb128 .LBE104-.Ltext0
	.byte	0x4
	.uleb128 .LBB145-.Ltext0
	.uleb128 .LBE145-.Ltext0
	.byte	0
.LLRL5:
	.byte	0x4
	.uleb128 .LBB107-.Ltext0
	.uleb128 .LBE107-.Ltext0
	.byte	0x4
	.uleb128 .LBB110-.Ltext0
	.uleb128 .LBE110-.Ltext0
	.byte	0
.LLRL6:
	.byte	0x4
	.uleb128 .LBB111-.Ltext0
	.uleb128 .LBE111-.Ltext0
	.byte	0x4
	.uleb128 .LBB118-.Ltext0
	.uleb128 .LBE118-.Ltext0
	.byte	0
.LLRL7:
	.byte	0x4
	.uleb128 .LBB122-.Ltext0
	.uleb128 .LBE122-.Ltext0
	.byte	0x4
	.uleb128 .LBB129-.Ltext0
	.uleb128 .LBE129-.Ltext0
	.byte	0
.LLRL8:
	.byte	0x4
	.uleb128 .LBB125-.Ltext0
	.uleb128 .LBE125-.Ltext0
	.byte	0x4
	.uleb128 .LBB130-.Ltext0
	.uleb128 .LBE130-.Ltext0
	.byte	0x4
	.uleb128 .LBB131-.Ltext0
	.uleb128 .LBE131-.Ltext0
	.byte	0
.LLRL9:
	.byte	0x4
	.uleb128 .LBB135-.Ltext0
	.uleb128 .LBE135-.Ltext0
	.byte	0x4
	.uleb128 .LBB138-.Ltext0
	.uleb128 .LBE138-.Ltext0
	.byte	0
.LLRL10:
	.byte	0x4
	.uleb128 .LBB150-.Ltext0
	.uleb128 .LBE150-.Ltext0
	.byte	0x4
	.uleb128 .LBB156-.Ltext0
	.uleb128 .LBE156-.Ltext0
	.byte	0x4
	.uleb128 .LBB157-.Ltext0
	.uleb128 .LBE157-.Ltext0
	.byte	0
.Ldebug_ranges3:
	.section	.debug_line,"",@progbits
.Ldebug_line0:
	.section	.debug_str,"MS",@progbits,1
.LASF8:
	.string	"GNU C17 12.2.0 -mtune=generic -march=x86-64 -g1 -O3 -fasynchronous-unwind-tables"
.LASF2:
	.string	"strtol"
.LASF12:
	.string	"fail"
.LASF9:
	.string	"stderr"
.LASF10:
	.string	"exit"
.LASF7:
	.string	"emit"
.LASF3:
	.string	"fprintf"
.LASF6:
	.string	"accept"
.LASF4:
	.string	"factor"
.LASF5:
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
