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
	.loc 1 13 67
	movq	%rsi, %rcx
.LBB12:
	.loc 1 14 26
	testq	%rsi, %rsi
	je	.L1
	leaq	-1(%rsi), %rax
	cmpq	$14, %rax
	jbe	.L6
	movd	%edx, %xmm7
	andq	$-16, %rsi
	.loc 1 14 64
	pxor	%xmm5, %xmm5
	movq	%rdi, %rax
	movdqa	.LC0(%rip), %xmm3
	pshufd	$0, %xmm7, %xmm6
	addq	%rdi, %rsi
	pxor	%xmm7, %xmm7
	movdqa	.LC1(%rip), %xmm8
	.loc 1 14 50
	pxor	%xmm4, %xmm4
	.p2align 4,,10
	.p2align 3
.L4:
	.loc 1 14 64 discriminator 3
	movdqu	(%rax), %xmm9
.LBB13:
.LBB14:
	.loc 1 11 83 discriminator 3
	movdqa	%xmm3, %xmm10
	addq	$16, %rax
.LBE14:
.LBE13:
	.loc 1 14 64 discriminator 3
	movdqa	%xmm9, %xmm2
	punpckhbw	%xmm7, %xmm9
	punpcklbw	%xmm7, %xmm2
	movdqa	%xmm2, %xmm1
	punpckhwd	%xmm5, %xmm2
	punpcklwd	%xmm5, %xmm1
	.loc 1 14 52 discriminator 3
	paddd	%xmm6, %xmm2
	paddd	%xmm6, %xmm1
.LBB48:
.LBB15:
	.loc 1 11 83 discriminator 3
	movdqa	%xmm1, %xmm0
	pcmpgtd	%xmm3, %xmm0
	pand	%xmm0, %xmm10
	pandn	%xmm1, %xmm0
	por	%xmm10, %xmm0
	movdqa	%xmm3, %xmm10
.LBE15:
.LBE48:
	.loc 1 14 50 discriminator 3
	movdqa	%xmm0, %xmm1
	pcmpgtd	%xmm4, %xmm1
	pand	%xmm1, %xmm0
.LBB49:
.LBB16:
	.loc 1 11 83 discriminator 3
	movdqa	%xmm2, %xmm1
	pcmpgtd	%xmm3, %xmm1
	pand	%xmm1, %xmm10
	pandn	%xmm2, %xmm1
	por	%xmm10, %xmm1
	movdqa	%xmm3, %xmm10
.LBE16:
.LBE49:
	.loc 1 14 50 discriminator 3
	movdqa	%xmm1, %xmm2
	pcmpgtd	%xmm4, %xmm2
	pand	%xmm2, %xmm1
	movdqa	%xmm0, %xmm2
	punpcklwd	%xmm1, %xmm0
	punpckhwd	%xmm1, %xmm2
	movdqa	%xmm0, %xmm1
	punpcklwd	%xmm2, %xmm0
	punpckhwd	%xmm2, %xmm1
	.loc 1 14 64 discriminator 3
	movdqa	%xmm9, %xmm2
	punpckhwd	%xmm5, %xmm9
	punpcklwd	%xmm5, %xmm2
	.loc 1 14 50 discriminator 3
	punpcklwd	%xmm1, %xmm0
	.loc 1 14 52 discriminator 3
	paddd	%xmm6, %xmm9
	paddd	%xmm6, %xmm2
	.loc 1 14 50 discriminator 3
	pand	%xmm8, %xmm0
.LBB50:
.LBB17:
	.loc 1 11 83 discriminator 3
	movdqa	%xmm2, %xmm1
	pcmpgtd	%xmm3, %xmm1
	pand	%xmm1, %xmm10
	pandn	%xmm2, %xmm1
	por	%xmm10, %xmm1
	movdqa	%xmm3, %xmm10
.LBE17:
.LBE50:
	.loc 1 14 50 discriminator 3
	movdqa	%xmm1, %xmm2
	pcmpgtd	%xmm4, %xmm2
	pand	%xmm2, %xmm1
.LBB51:
.LBB18:
	.loc 1 11 83 discriminator 3
	movdqa	%xmm9, %xmm2
	pcmpgtd	%xmm3, %xmm2
	pand	%xmm2, %xmm10
	pandn	%xmm9, %xmm2
	por	%xmm10, %xmm2
.LBE18:
.LBE51:
	.loc 1 14 50 discriminator 3
	movdqa	%xmm2, %xmm9
	pcmpgtd	%xmm4, %xmm9
	pand	%xmm9, %xmm2
	movdqa	%xmm1, %xmm9
	punpcklwd	%xmm2, %xmm1
	punpckhwd	%xmm2, %xmm9
	movdqa	%xmm1, %xmm2
	punpcklwd	%xmm9, %xmm1
	punpckhwd	%xmm9, %xmm2
	punpcklwd	%xmm2, %xmm1
	pand	%xmm8, %xmm1
	packuswb	%xmm1, %xmm0
	movups	%xmm0, -16(%rax)
	cmpq	%rsi, %rax
	jne	.L4
	movq	%rcx, %rsi
	andq	$-16, %rsi
	testb	$15, %cl
	je	.L15
.L3:
	.loc 1 14 64
	leaq	(%rdi,%rsi), %r8
.LBB52:
.LBB19:
	.loc 1 11 83
	movl	$255, %r9d
.LBE19:
.LBE52:
	.loc 1 14 64
	movzbl	(%r8), %eax
	.loc 1 14 52
	addl	%edx, %eax
.LBB53:
.LBB20:
	.loc 1 11 83
	cmpl	%r9d, %eax
	cmovg	%r9d, %eax
.LBE20:
.LBE53:
	.loc 1 14 50
	xorl	%r9d, %r9d
	testl	%eax, %eax
	cmovs	%r9d, %eax
	movb	%al, (%r8)
	.loc 1 14 36
	leaq	1(%rsi), %rax
	.loc 1 14 26
	cmpq	%rcx, %rax
	jnb	.L1
	.loc 1 14 64
	leaq	(%rdi,%rax), %r8
.LBB54:
.LBB21:
	.loc 1 11 83
	movl	$255, %r9d
.LBE21:
.LBE54:
	.loc 1 14 64
	movzbl	(%r8), %eax
	.loc 1 14 52
	addl	%edx, %eax
.LBB55:
.LBB22:
	.loc 1 11 83
	cmpl	%r9d, %eax
	cmovg	%r9d, %eax
.LBE22:
.LBE55:
	.loc 1 14 50
	xorl	%r9d, %r9d
	testl	%eax, %eax
	cmovs	%r9d, %eax
	movb	%al, (%r8)
	.loc 1 14 36
	leaq	2(%rsi), %rax
	.loc 1 14 26
	cmpq	%rcx, %rax
	jnb	.L1
	.loc 1 14 64
	leaq	(%rdi,%rax), %r8
.LBB56:
.LBB23:
	.loc 1 11 83
	movl	$255, %r9d
.LBE23:
.LBE56:
	.loc 1 14 64
	movzbl	(%r8), %eax
	.loc 1 14 52
	addl	%edx, %eax
.LBB57:
.LBB24:
	.loc 1 11 83
	cmpl	%r9d, %eax
	cmovg	%r9d, %eax
.LBE24:
.LBE57:
	.loc 1 14 50
	xorl	%r9d, %r9d
	testl	%eax, %eax
	cmovs	%r9d, %eax
	movb	%al, (%r8)
	.loc 1 14 36
	leaq	3(%rsi), %rax
	.loc 1 14 26
	cmpq	%rcx, %rax
	jnb	.L1
	.loc 1 14 64
	leaq	(%rdi,%rax), %r8
.LBB58:
.LBB25:
	.loc 1 11 83
	movl	$255, %r9d
.LBE25:
.LBE58:
	.loc 1 14 64
	movzbl	(%r8), %eax
	.loc 1 14 52
	addl	%edx, %eax
.LBB59:
.LBB26:
	.loc 1 11 83
	cmpl	%r9d, %eax
	cmovg	%r9d, %eax
.LBE26:
.LBE59:
	.loc 1 14 50
	xorl	%r9d, %r9d
	testl	%eax, %eax
	cmovs	%r9d, %eax
	movb	%al, (%r8)
	.loc 1 14 36
	leaq	4(%rsi), %rax
	.loc 1 14 26
	cmpq	%rcx, %rax
	jnb	.L1
	.loc 1 14 64
	leaq	(%rdi,%rax), %r8
.LBB60:
.LBB27:
	.loc 1 11 83
	movl	$255, %r9d
.LBE27:
.LBE60:
	.loc 1 14 64
	movzbl	(%r8), %eax
	.loc 1 14 52
	addl	%edx, %eax
.LBB61:
.LBB28:
	.loc 1 11 83
	cmpl	%r9d, %eax
	cmovg	%r9d, %eax
.LBE28:
.LBE61:
	.loc 1 14 50
	xorl	%r9d, %r9d
	testl	%eax, %eax
	cmovs	%r9d, %eax
	movb	%al, (%r8)
	.loc 1 14 36
	leaq	5(%rsi), %rax
	.loc 1 14 26
	cmpq	%rcx, %rax
	jnb	.L1
	.loc 1 14 64
	leaq	(%rdi,%rax), %r8
.LBB62:
.LBB29:
	.loc 1 11 83
	movl	$255, %r9d
.LBE29:
.LBE62:
	.loc 1 14 64
	movzbl	(%r8), %eax
	.loc 1 14 52
	addl	%edx, %eax
.LBB63:
.LBB30:
	.loc 1 11 83
	cmpl	%r9d, %eax
	cmovg	%r9d, %eax
.LBE30:
.LBE63:
	.loc 1 14 50
	xorl	%r9d, %r9d
	testl	%eax, %eax
	cmovs	%r9d, %eax
	movb	%al, (%r8)
	.loc 1 14 36
	leaq	6(%rsi), %rax
	.loc 1 14 26
	cmpq	%rcx, %rax
	jnb	.L1
	.loc 1 14 64
	leaq	(%rdi,%rax), %r8
.LBB64:
.LBB31:
	.loc 1 11 83
	movl	$255, %r9d
.LBE31:
.LBE64:
	.loc 1 14 64
	movzbl	(%r8), %eax
	.loc 1 14 52
	addl	%edx, %eax
.LBB65:
.LBB32:
	.loc 1 11 83
	cmpl	%r9d, %eax
	cmovg	%r9d, %eax
.LBE32:
.LBE65:
	.loc 1 14 50
	xorl	%r9d, %r9d
	testl	%eax, %eax
	cmovs	%r9d, %eax
	movb	%al, (%r8)
	.loc 1 14 36
	leaq	7(%rsi), %rax
	.loc 1 14 26
	cmpq	%rcx, %rax
	jnb	.L1
	.loc 1 14 64
	leaq	(%rdi,%rax), %r8
.LBB66:
.LBB33:
	.loc 1 11 83
	movl	$255, %r9d
.LBE33:
.LBE66:
	.loc 1 14 64
	movzbl	(%r8), %eax
	.loc 1 14 52
	addl	%edx, %eax
.LBB67:
.LBB34:
	.loc 1 11 83
	cmpl	%r9d, %eax
	cmovg	%r9d, %eax
.LBE34:
.LBE67:
	.loc 1 14 50
	xorl	%r9d, %r9d
	testl	%eax, %eax
	cmovs	%r9d, %eax
	movb	%al, (%r8)
	.loc 1 14 36
	leaq	8(%rsi), %rax
	.loc 1 14 26
	cmpq	%rcx, %rax
	jnb	.L1
	.loc 1 14 64
	leaq	(%rdi,%rax), %r8
.LBB68:
.LBB35:
	.loc 1 11 83
	movl	$255, %r9d
.LBE35:
.LBE68:
	.loc 1 14 64
	movzbl	(%r8), %eax
	.loc 1 14 52
	addl	%edx, %eax
.LBB69:
.LBB36:
	.loc 1 11 83
	cmpl	%r9d, %eax
	cmovg	%r9d, %eax
.LBE36:
.LBE69:
	.loc 1 14 50
	xorl	%r9d, %r9d
	testl	%eax, %eax
	cmovs	%r9d, %eax
	movb	%al, (%r8)
	.loc 1 14 36
	leaq	9(%rsi), %rax
	.loc 1 14 26
	cmpq	%rcx, %rax
	jnb	.L1
	.loc 1 14 64
	leaq	(%rdi,%rax), %r8
.LBB70:
.LBB37:
	.loc 1 11 83
	movl	$255, %r9d
.LBE37:
.LBE70:
	.loc 1 14 64
	movzbl	(%r8), %eax
	.loc 1 14 52
	addl	%edx, %eax
.LBB71:
.LBB38:
	.loc 1 11 83
	cmpl	%r9d, %eax
	cmovg	%r9d, %eax
.LBE38:
.LBE71:
	.loc 1 14 50
	xorl	%r9d, %r9d
	testl	%eax, %eax
	cmovs	%r9d, %eax
	movb	%al, (%r8)
	.loc 1 14 36
	leaq	10(%rsi), %rax
	.loc 1 14 26
	cmpq	%rcx, %rax
	jnb	.L1
	.loc 1 14 64
	leaq	(%rdi,%rax), %r8
.LBB72:
.LBB39:
	.loc 1 11 83
	movl	$255, %r9d
.LBE39:
.LBE72:
	.loc 1 14 64
	movzbl	(%r8), %eax
	.loc 1 14 52
	addl	%edx, %eax
.LBB73:
.LBB40:
	.loc 1 11 83
	cmpl	%r9d, %eax
	cmovg	%r9d, %eax
.LBE40:
.LBE73:
	.loc 1 14 50
	xorl	%r9d, %r9d
	testl	%eax, %eax
	cmovs	%r9d, %eax
	movb	%al, (%r8)
	.loc 1 14 36
	leaq	11(%rsi), %rax
	.loc 1 14 26
	cmpq	%rcx, %rax
	jnb	.L1
	.loc 1 14 64
	leaq	(%rdi,%rax), %r8
.LBB74:
.LBB41:
	.loc 1 11 83
	movl	$255, %r9d
.LBE41:
.LBE74:
	.loc 1 14 64
	movzbl	(%r8), %eax
	.loc 1 14 52
	addl	%edx, %eax
.LBB75:
.LBB42:
	.loc 1 11 83
	cmpl	%r9d, %eax
	cmovg	%r9d, %eax
.LBE42:
.LBE75:
	.loc 1 14 50
	xorl	%r9d, %r9d
	testl	%eax, %eax
	cmovs	%r9d, %eax
	movb	%al, (%r8)
	.loc 1 14 36
	leaq	12(%rsi), %rax
	.loc 1 14 26
	cmpq	%rcx, %rax
	jnb	.L1
	.loc 1 14 64
	leaq	(%rdi,%rax), %r8
.LBB76:
.LBB43:
	.loc 1 11 83
	movl	$255, %r9d
.LBE43:
.LBE76:
	.loc 1 14 64
	movzbl	(%r8), %eax
	.loc 1 14 52
	addl	%edx, %eax
.LBB77:
.LBB44:
	.loc 1 11 83
	cmpl	%r9d, %eax
	cmovg	%r9d, %eax
.LBE44:
.LBE77:
	.loc 1 14 50
	xorl	%r9d, %r9d
	testl	%eax, %eax
	cmovs	%r9d, %eax
	movb	%al, (%r8)
	.loc 1 14 36
	leaq	13(%rsi), %rax
	.loc 1 14 26
	cmpq	%rcx, %rax
	jnb	.L1
	.loc 1 14 64
	leaq	(%rdi,%rax), %r8
.LBB78:
.LBB45:
	.loc 1 11 83
	movl	$255, %r9d
.LBE45:
.LBE78:
	.loc 1 14 64
	movzbl	(%r8), %eax
	.loc 1 14 52
	addl	%edx, %eax
.LBB79:
.LBB46:
	.loc 1 11 83
	cmpl	%r9d, %eax
	cmovg	%r9d, %eax
.LBE46:
.LBE79:
	.loc 1 14 50
	xorl	%r9d, %r9d
	testl	%eax, %eax
	cmovs	%r9d, %eax
	.loc 1 14 36
	addq	$14, %rsi
	.loc 1 14 50
	movb	%al, (%r8)
	.loc 1 14 26
	cmpq	%rcx, %rsi
	jnb	.L1
	.loc 1 14 64
	addq	%rsi, %rdi
	movzbl	(%rdi), %eax
	.loc 1 14 52
	addl	%edx, %eax
.LBB80:
.LBB47:
	.loc 1 11 83
	movl	$255, %edx
	cmpl	%edx, %eax
	cmovg	%edx, %eax
.LBE47:
.LBE80:
	.loc 1 14 50
	xorl	%edx, %edx
	testl	%eax, %eax
	cmovs	%edx, %eax
	movb	%al, (%rdi)
.L1:
.LBE12:
	.loc 1 15 1
	ret
.L6:
.LBB81:
	.loc 1 14 17
	xorl	%esi, %esi
	jmp	.L3
.L15:
	ret
.LBE81:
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
.LBB82:
	.loc 1 18 26
	testq	%rcx, %rcx
	je	.L16
	.loc 1 18 74
	movss	.LC2(%rip), %xmm1
	leaq	-1(%rcx), %rax
	movaps	%xmm1, %xmm3
	subss	%xmm0, %xmm3
	cmpq	$2, %rax
	jbe	.L25
	movq	%rcx, %r8
	movaps	%xmm0, %xmm5
	movaps	%xmm3, %xmm4
	xorl	%eax, %eax
	shrq	$2, %r8
	shufps	$0, %xmm5, %xmm5
	shufps	$0, %xmm4, %xmm4
	salq	$4, %r8
	.p2align 4,,10
	.p2align 3
.L19:
	.loc 1 18 54 discriminator 3
	movups	(%rsi,%rax), %xmm1
	.loc 1 18 69 discriminator 3
	movups	(%rdx,%rax), %xmm2
	.loc 1 18 54 discriminator 3
	mulps	%xmm5, %xmm1
	.loc 1 18 69 discriminator 3
	mulps	%xmm4, %xmm2
	.loc 1 18 62 discriminator 3
	addps	%xmm2, %xmm1
	.loc 1 18 47 discriminator 3
	movups	%xmm1, (%rdi,%rax)
	addq	$16, %rax
	cmpq	%r8, %rax
	jne	.L19
	testb	$3, %cl
	je	.L16
	movq	%rcx, %rax
	andq	$-4, %rax
.L18:
	subq	%rax, %rcx
	cmpq	$1, %rcx
	je	.L23
	.loc 1 18 50
	movq	(%rsi,%rax,4), %xmm1
	.loc 1 18 54
	movaps	%xmm0, %xmm2
	.loc 1 18 69
	movaps	%xmm3, %xmm4
	.loc 1 18 54
	shufps	$0xe0, %xmm2, %xmm2
	.loc 1 18 69
	shufps	$0xe0, %xmm4, %xmm4
	.loc 1 18 54
	mulps	%xmm2, %xmm1
	.loc 1 18 65
	movq	(%rdx,%rax,4), %xmm2
	.loc 1 18 69
	mulps	%xmm4, %xmm2
	.loc 1 18 62
	addps	%xmm2, %xmm1
	.loc 1 18 47
	movlps	%xmm1, (%rdi,%rax,4)
	testb	$1, %cl
	je	.L16
	andq	$-2, %rcx
	addq	%rcx, %rax
.L23:
	.loc 1 18 54
	mulss	(%rsi,%rax,4), %xmm0
	.loc 1 18 69
	mulss	(%rdx,%rax,4), %xmm3
	.loc 1 18 62
	addss	%xmm3, %xmm0
	.loc 1 18 47
	movss	%xmm0, (%rdi,%rax,4)
.L16:
.LBE82:
	.loc 1 19 1
	ret
.L25:
.LBB83:
	.loc 1 18 17
	xorl	%eax, %eax
	jmp	.L18
.LBE83:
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
	movq	%rdi, %r13
	pushq	%r12
	.cfi_def_cfa_offset 40
	.cfi_offset 12, -40
	pushq	%rbp
	.cfi_def_cfa_offset 48
	.cfi_offset 6, -48
	pushq	%rbx
	.cfi_def_cfa_offset 56
	.cfi_offset 3, -56
	movl	%esi, %ebx
	subq	$56, %rsp
	.cfi_def_cfa_offset 112
	.loc 1 22 32
	movslq	(%rdi), %rdx
	.loc 1 22 20
	movq	%rdx, %rdi
	movl	%edx, 12(%rsp)
	movq	%rdx, (%rsp)
	call	malloc@PLT
	.loc 1 23 8
	testq	%rax, %rax
	je	.L53
	movq	%rax, %rdi
.LBB84:
	.loc 1 24 23
	movl	4(%r13), %eax
	movq	(%rsp), %rdx
	movl	12(%rsp), %r10d
	testl	%eax, %eax
	jle	.L47
.LBB85:
.LBB86:
.LBB87:
	.loc 1 30 38
	leal	(%rbx,%rbx), %ebp
	.loc 1 30 47
	xorl	%r11d, %r11d
.LBB88:
	.loc 1 29 22
	movl	%ebx, %r14d
.LBE88:
	.loc 1 30 47
	leal	1(%rbp), %eax
	movl	%ebp, %r15d
.LBB89:
	.loc 1 29 63
	movq	%r11, 16(%rsp)
	.loc 1 29 22
	negl	%r14d
.LBE89:
	.loc 1 30 47
	movl	%eax, (%rsp)
	andl	$-16, %eax
	shrl	$4, %r15d
	movslq	%r14d, %r12
	movl	%eax, 12(%rsp)
	subl	%ebx, %eax
	salq	$4, %r15
	movl	%eax, 40(%rsp)
	.p2align 4,,10
	.p2align 3
.L51:
.LBE87:
.LBE86:
	.loc 1 25 51
	movq	16(%rsp), %r8
	movl	%r10d, 44(%rsp)
	.loc 1 26 9
	movq	%rdx, 32(%rsp)
	.loc 1 25 51
	imulq	%rdx, %r8
	.loc 1 25 18
	addq	8(%r13), %r8
	.loc 1 26 9
	movq	%r8, %rsi
	movq	%r8, 24(%rsp)
	call	memcpy@PLT
.LBB96:
	.loc 1 27 47
	movl	44(%rsp), %r10d
	.loc 1 27 32
	movq	32(%rsp), %rdx
.LBE96:
	.loc 1 26 9
	movq	%rax, %rdi
.LBB97:
	.loc 1 27 47
	subl	%ebx, %r10d
	.loc 1 27 32
	cmpl	%r10d, %ebx
	jge	.L39
	movslq	%ebx, %rcx
.LBB94:
.LBB90:
	.loc 1 29 63
	movq	24(%rsp), %r8
	pxor	%xmm6, %xmm6
	pxor	%xmm5, %xmm5
	leaq	(%rcx,%r12), %r9
	pxor	%xmm4, %xmm4
	pxor	%xmm7, %xmm7
	addq	%rax, %r9
	.p2align 4,,10
	.p2align 3
.L45:
	.loc 1 29 37
	cmpl	%r14d, %ebx
	jl	.L54
	cmpl	$14, %ebp
	jbe	.L55
	leaq	(%r9,%r15), %rdx
	movq	%r9, %rax
	pxor	%xmm0, %xmm0
	.p2align 4,,10
	.p2align 3
.L42:
	.loc 1 29 63 discriminator 3
	movdqu	(%rax), %xmm2
	addq	$16, %rax
	movdqa	%xmm2, %xmm3
	punpckhbw	%xmm5, %xmm2
	punpcklbw	%xmm5, %xmm3
	movdqa	%xmm3, %xmm1
	punpckhwd	%xmm4, %xmm3
	punpcklwd	%xmm4, %xmm1
	.loc 1 29 57 discriminator 3
	paddd	%xmm1, %xmm0
	.loc 1 29 63 discriminator 3
	movdqa	%xmm2, %xmm1
	punpckhwd	%xmm4, %xmm2
	.loc 1 29 57 discriminator 3
	paddd	%xmm3, %xmm0
	.loc 1 29 63 discriminator 3
	punpcklwd	%xmm4, %xmm1
	.loc 1 29 57 discriminator 3
	paddd	%xmm1, %xmm0
	paddd	%xmm2, %xmm0
	cmpq	%rax, %rdx
	jne	.L42
	movdqa	%xmm0, %xmm1
	.loc 1 29 57 is_stmt 0
	movl	12(%rsp), %esi
	.loc 1 29 22 is_stmt 1
	movl	40(%rsp), %edx
	psrldq	$8, %xmm1
	paddd	%xmm0, %xmm1
	movdqa	%xmm1, %xmm2
	psrldq	$4, %xmm2
	paddd	%xmm2, %xmm1
	movd	%xmm1, %eax
	movdqa	%xmm0, %xmm1
	psrldq	$8, %xmm0
	paddd	%xmm0, %xmm1
.L41:
	movl	%ebp, %r11d
	subl	%esi, %r11d
	leal	1(%r11), %r10d
	cmpl	$6, %r11d
	jbe	.L43
	.loc 1 29 63
	leaq	(%rdi,%rcx), %rax
	andl	$-8, %r10d
	addq	%r12, %rax
	addl	%r10d, %edx
	movq	(%rax,%rsi), %xmm0
	movdqa	%xmm0, %xmm2
	punpcklbw	%xmm7, %xmm0
	punpcklbw	%xmm7, %xmm2
	pshufd	$78, %xmm0, %xmm0
	movdqa	%xmm2, %xmm3
	punpcklwd	%xmm6, %xmm2
	punpcklwd	%xmm6, %xmm3
	pshufd	$78, %xmm2, %xmm2
	.loc 1 29 57
	paddd	%xmm3, %xmm1
	paddd	%xmm2, %xmm1
	.loc 1 29 63
	movdqa	%xmm0, %xmm2
	punpcklwd	%xmm6, %xmm0
	punpcklwd	%xmm6, %xmm2
	pshufd	$78, %xmm0, %xmm0
	.loc 1 29 57
	paddd	%xmm2, %xmm1
	paddd	%xmm1, %xmm0
	movd	%xmm0, %eax
	pshufd	$0xe5, %xmm0, %xmm3
	movd	%xmm3, %esi
	addl	%esi, %eax
.L43:
	.loc 1 29 66
	leal	(%rdx,%rcx), %r10d
	movl	%ecx, %esi
	movslq	%r10d, %r10
	.loc 1 29 63
	movzbl	(%rdi,%r10), %r10d
	.loc 1 29 57
	addl	%r10d, %eax
	.loc 1 29 49
	leal	1(%rdx), %r10d
	.loc 1 29 37
	cmpl	%r10d, %ebx
	jl	.L44
	.loc 1 29 66
	addl	%ecx, %r10d
	movslq	%r10d, %r10
	.loc 1 29 63
	movzbl	(%rdi,%r10), %r10d
	.loc 1 29 57
	addl	%r10d, %eax
	.loc 1 29 49
	leal	2(%rdx), %r10d
	.loc 1 29 37
	cmpl	%r10d, %ebx
	jl	.L44
	.loc 1 29 66
	addl	%ecx, %r10d
	movslq	%r10d, %r10
	.loc 1 29 63
	movzbl	(%rdi,%r10), %r10d
	.loc 1 29 57
	addl	%r10d, %eax
	.loc 1 29 49
	leal	3(%rdx), %r10d
	.loc 1 29 37
	cmpl	%r10d, %ebx
	jl	.L44
	.loc 1 29 66
	addl	%ecx, %r10d
	movslq	%r10d, %r10
	.loc 1 29 63
	movzbl	(%rdi,%r10), %r10d
	.loc 1 29 57
	addl	%r10d, %eax
	.loc 1 29 49
	leal	4(%rdx), %r10d
	.loc 1 29 37
	cmpl	%r10d, %ebx
	jl	.L44
	.loc 1 29 66
	addl	%ecx, %r10d
	movslq	%r10d, %r10
	.loc 1 29 63
	movzbl	(%rdi,%r10), %r10d
	.loc 1 29 57
	addl	%r10d, %eax
	.loc 1 29 49
	leal	5(%rdx), %r10d
	.loc 1 29 37
	cmpl	%r10d, %ebx
	jl	.L44
	.loc 1 29 66
	addl	%ecx, %r10d
	.loc 1 29 49
	addl	$6, %edx
	.loc 1 29 66
	movslq	%r10d, %r10
	.loc 1 29 63
	movzbl	(%rdi,%r10), %r10d
	.loc 1 29 57
	addl	%r10d, %eax
	.loc 1 29 37
	cmpl	%edx, %ebx
	jl	.L44
	.loc 1 29 66
	addl	%edx, %esi
	movslq	%esi, %rsi
	.loc 1 29 63
	movzbl	(%rdi,%rsi), %edx
	.loc 1 29 57
	addl	%edx, %eax
.L44:
.LBE90:
	.loc 1 30 23
	cltd
	idivl	(%rsp)
.LBB91:
.LBB92:
	.loc 1 11 83
	movl	$255, %edx
	cmpl	%edx, %eax
	cmovg	%edx, %eax
	xorl	%edx, %edx
	testl	%eax, %eax
	cmovs	%edx, %eax
.L40:
.LBE92:
.LBE91:
	.loc 1 30 21 discriminator 2
	movb	%al, (%r8,%rcx)
.LBE94:
	.loc 1 27 39 discriminator 2
	movl	0(%r13), %r10d
	.loc 1 27 32 discriminator 2
	addq	$1, %rcx
	addq	$1, %r9
	.loc 1 27 47 discriminator 2
	movl	%r10d, %eax
	subl	%ebx, %eax
	.loc 1 27 32 discriminator 2
	cmpl	%ecx, %eax
	jg	.L45
.LBE97:
.LBE85:
	.loc 1 24 41
	movl	16(%rsp), %eax
	addl	$1, %eax
	.loc 1 24 23
	cmpl	4(%r13), %eax
	jge	.L47
	addq	$1, 16(%rsp)
	movslq	%r10d, %rdx
	jmp	.L51
	.p2align 4,,10
	.p2align 3
.L54:
.LBB99:
.LBB98:
.LBB95:
.LBB93:
	.loc 1 29 37
	xorl	%eax, %eax
	jmp	.L40
.L55:
	.loc 1 29 22
	movl	%r14d, %edx
	.loc 1 29 37
	pxor	%xmm1, %xmm1
	xorl	%esi, %esi
.LBE93:
	.loc 1 28 17
	xorl	%eax, %eax
	jmp	.L41
.L39:
.LBE95:
.LBE98:
.LBE99:
	.loc 1 24 41
	movq	16(%rsp), %r11
	.loc 1 24 30
	movl	4(%r13), %r12d
	movq	%rdx, %r14
	.loc 1 24 41
	leal	1(%r11), %ebp
	movq	%rbp, %rbx
	imulq	%rdx, %rbp
	.loc 1 24 23
	cmpl	%r12d, %ebx
	jge	.L47
.L48:
.LBB100:
	.loc 1 25 18
	movq	8(%r13), %rsi
	.loc 1 26 9
	movq	%r14, %rdx
.LBE100:
	.loc 1 24 41
	addl	$1, %ebx
.LBB101:
	.loc 1 25 18
	addq	%rbp, %rsi
.LBE101:
	.loc 1 24 23
	addq	%r14, %rbp
.LBB102:
	.loc 1 26 9
	call	memcpy@PLT
	movq	%rax, %rdi
.LBE102:
	.loc 1 24 23
	cmpl	%r12d, %ebx
	jl	.L48
.L47:
.LBE84:
	.loc 1 33 5
	call	free@PLT
	.loc 1 34 12
	xorl	%eax, %eax
.L36:
	.loc 1 35 1
	addq	$56, %rsp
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
.L53:
	.cfi_restore_state
	.loc 1 23 22
	orl	$-1, %eax
	jmp	.L36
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
.LBB103:
	.loc 1 40 26
	testq	%rdi, %rdi
	je	.L67
	movq	8(%rdx), %rax
	leaq	(%rdi,%rax), %rcx
	.p2align 4,,10
	.p2align 3
.L66:
	.loc 1 40 67 discriminator 3
	movzbl	(%rax), %edx
	.loc 1 40 26 discriminator 3
	addq	$1, %rax
	.loc 1 40 67 discriminator 3
	addl	$1, -120(%rsp,%rdx,4)
	.loc 1 40 26 discriminator 3
	cmpq	%rax, %rcx
	jne	.L66
.LBE103:
.LBB104:
	.loc 1 42 31
	movl	-120(%rsp), %edx
	.loc 1 42 40
	leaq	(%rdx,%rdx), %rax
	.loc 1 42 12
	cmpq	%rdi, %rax
	jnb	.L67
	movl	$1, %eax
	jmp	.L68
	.p2align 4,,10
	.p2align 3
.L74:
	movq	%rsi, %rax
.L68:
	.loc 1 41 31 discriminator 2
	cmpq	$256, %rax
	je	.L73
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
	jb	.L74
.LBE104:
	.loc 1 44 1
	addq	$912, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 8
	ret
.L73:
	.cfi_restore_state
	.loc 1 43 12
	movl	$255, %eax
	.loc 1 44 1
	addq	$912, %rsp
	.cfi_remember_state
	.cfi_def_cfa_offset 8
	ret
.L67:
	.cfi_restore_state
.LBB105:
	.loc 1 41 14
	xorl	%eax, %eax
.LBE105:
	.loc 1 44 1
	addq	$912, %rsp
	.cfi_def_cfa_offset 8
	ret
	.cfi_endproc
.LFE15:
	.size	median, .-median
	.section	.rodata.cst16,"aM",@progbits,16
	.align 16
.LC0:
	.long	255
	.long	255
	.long	255
	.long	255
	.align 16
.LC1:
	.value	255
	.value	255
	.value	255
	.value	255
	.value	255
	.value	255
	.value	255
	.value	255
	.section	.rodata.cst4,"aM",@progbits,4
	.align 4
.LC2:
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
	.quad	.LBB91
	.quad	.LBE91-.LBB91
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
	.uleb128 .LBB48-.Ltext0
	.uleb128 .LBE48-.Ltext0
	.byte	0x4
	.uleb128 .LBB49-.Ltext0
	.uleb128 .LBE49-.Ltext0
	.byte	0x4
	.uleb128 .LBB50-.Ltext0
	.uleb128 .LBE50-.Ltext0
	.byte	0x4
	.uleb128 .LBB51-.Ltext0
	.uleb128 .LBE51-.Ltext0
	.byte	0x4
	.uleb128 .LBB52-.Ltext0
	.uleb128 .LBE52-.Ltext0
	.byte	0x4
	.uleb128 .LBB53-.Ltext0
	.uleb128 .LBE53-.Ltext0
	.byte	0x4
	.uleb128 .LBB54-.Ltext0
	.uleb128 .LBE54-.Ltext0
	.byte	0x4
	.uleb128 .LBB55-.Ltext0
	.uleb128 .LBE55-.Ltext0
	.byte	0x4
	.uleb128 .LBB56-.Ltext0
	.uleb128 .LBE56-.Ltext0
	.byte	0x4
	.uleb128 .LBB57-.Ltext0
	.uleb128 .LBE57-.Ltext0
	.byte	0x4
	.uleb128 .LBB58-.Ltext0
	.uleb128 .LBE58-.Ltext0
	.byte	0x4
	.uleb128 .LBB59-.Ltext0
	.uleb128 .LBE59-.Ltext0
	.byte	0x4
	.uleb128 .LBB60-.Ltext0
	.uleb128 .LBE60-.Ltext0
	.byte	0x4
	.uleb128 .LBB61-.Ltext0
	.uleb128 .LBE61-.Ltext0
	.byte	0x4
	.uleb128 .LBB62-.Ltext0
	.uleb128 .LBE62-.Ltext0
	.byte	0x4
	.uleb128 .LBB63-.Ltext0
	.uleb128 .LBE63-.Ltext0
	.byte	0x4
	.uleb128 .LBB64-.Ltext0
	.uleb128 .LBE64-.Ltext0
	.byte	0x4
	.uleb128 .LBB65-.Ltext0
	.uleb128 .LBE65-.Ltext0
	.byte	0x4
	.uleb128 .LBB66-.Ltext0
	.uleb128 .LBE66-.Ltext0
	.byte	0x4
	.uleb128 .LBB67-.Ltext0
	.uleb128 .LBE67-.Ltext0
	.byte	0x4
	.uleb128 .LBB68-.Ltext0
	.uleb128 .LBE68-.Ltext0
	.byte	0x4
	.uleb128 .LBB69-.Ltext0
	.uleb128 .LBE69-.Ltext0
	.byte	0x4
	.uleb128 .LBB70-.Ltext0
	.uleb128 .LBE70-.Ltext0
	.byte	0x4
	.uleb128 .LBB71-.Ltext0
	.uleb128 .LBE71-.Ltext0
	.byte	0x4
	.uleb128 .LBB72-.Ltext0
	.uleb128 .LBE72-.Ltext0
	.byte	0x4
	.uleb128 .LBB73-.Ltext0
	.uleb128 .LBE73-.Ltext0
	.byte	0x4
	.uleb128 .LBB74-.Ltext0
	.uleb128 .LBE74-.Ltext0
	.byte	0x4
	.uleb128 .LBB75-.Ltext0
	.uleb128 .LBE75-.Ltext0
	.byte	0x4
	.uleb128 .LBB76-.Ltext0
	.uleb128 .LBE76-.Ltext0
	.byte	0x4
	.uleb128 .LBB77-.Ltext0
	.uleb128 .LBE77-.Ltext0
	.byte	0x4
	.uleb128 .LBB78-.Ltext0
	.uleb128 .LBE78-.Ltext0
	.byte	0x4
	.uleb128 .LBB79-.Ltext0
	.uleb128 .LBE79-.Ltext0
	.byte	0x4
	.uleb128 .LBB80-.Ltext0
	.uleb128 .LBE80-.Ltext0
	.byte	0
.Ldebug_ranges3:
	.section	.debug_line,"",@progbits
.Ldebug_line0:
	.section	.debug_str,"MS",@progbits,1
.LASF9:
	.string	"GNU C17 12.2.0 -mtune=generic -march=x86-64 -g1 -O3 -fasynchronous-unwind-tables"
.LASF6:
	.string	"blend"
.LASF8:
	.string	"brighten"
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
.LASF4:
	.string	"malloc"
	.section	.debug_line_str,"MS",@progbits,1
.LASF0:
	.string	"src/image.c"
.LASF1:
	.string	"."
	.ident	"GCC: (Debian 12.2.0-14+deb12u1) 12.2.0"
	.section	.note.GNU-stack,"",@progbits
