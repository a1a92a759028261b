	.file	"sample.c"
	.text
	.globl	count
	.type	count, @function
count:
.LFB1:
	.cfi_startproc
	movl	misses(%rip), %ecx
	movl	hits(%rip), %eax
	leaq	history(%rip), %rsi
	andl	$3, %edi
	leal	-1(%rcx), %edx
	addl	$1, %eax
	movl	%edx, misses(%rip)
	movl	(%rsi,%rdi,4), %edx
	movl	%eax, hits(%rip)
	addl	%ecx, %eax
	leal	1(%rdx), %r8d
	addl	%edx, %eax
	movl	%r8d, (%rsi,%rdi,4)
	ret
	.cfi_endproc
.LFE1:
	.size	count, .-count
	.globl	report
	.type	report, @function
report:
.LFB0:
	.cfi_startproc
	movl	(%rsi), %eax
	ret
	.cfi_endproc
.LFE0:
	.size	report, .-report
	.globl	framed
	.type	framed, @function
framed:
.LFB3:
	.cfi_startproc
	subq	$88, %rsp
	.cfi_def_cfa_offset 96
	leaq	names(%rip), %rax
	movl	%edi, (%rsp)
	andl	$1, %edi
	movq	%rsp, %rsi
	movq	(%rax,%rdi,8), %rdi
	call	report
	addq	$88, %rsp
	.cfi_def_cfa_offset 8
	addl	$1, %eax
	ret
	.cfi_endproc
.LFE3:
	.size	framed, .-framed
	.globl	scale
	.type	scale, @function
scale:
.LFB2:
	.cfi_startproc
	mulsd	.LC0(%rip), %xmm0
	addl	$1, %fs:depth@tpoff
	ret
	.cfi_endproc
.LFE2:
	.size	scale, .-scale
	.section	.text.unlikely,"ax",@progbits
.LCOLDB1:
	.text
.LHOTB1:
	.globl	choose
	.type	choose, @function
choose:
.LFB4:
	.cfi_startproc
	movl	%edi, %edx
	cmpl	$5, %edx
	ja	.L16
	leaq	.L10(%rip), %rcx
	movslq	(%rcx,%rdx,4), %rax
	addq	%rcx, %rax
	jmp	*%rax
	.section	.rodata
	.align 4
	.align 4
.L10:
	.long	.L15-.L10
	.long	.L14-.L10
	.long	.L13-.L10
	.long	.L12-.L10
	.long	.L11-.L10
	.long	.L9-.L10
	.text
.L11:
	movl	%esi, %eax
	sarl	$2, %eax
	ret
.L9:
	movl	%esi, %eax
	negl	%eax
	ret
.L15:
	leal	7(%rsi), %eax
	ret
.L14:
	movl	%esi, %eax
	imull	%esi, %eax
	ret
.L13:
	movl	%esi, %eax
	xorl	$5, %eax
	ret
.L12:
	movl	%esi, %edi
	jmp	count
	.cfi_endproc
	.section	.text.unlikely
	.cfi_startproc
	.type	choose.cold, @function
choose.cold:
.LFSB4:
.L16:
	xorl	%eax, %eax
	ret
	.cfi_endproc
.LFE4:
	.text
	.size	choose, .-choose
	.section	.text.unlikely
	.size	choose.cold, .-choose.cold
.LCOLDE1:
	.text
.LHOTE1:
	.globl	start
	.type	start, @function
start:
.LFB5:
	.cfi_startproc
	cmpl	$9, %edi
	jle	.L22
	pushq	%rbx
	.cfi_def_cfa_offset 16
	.cfi_offset 3, -16
	leaq	handlers(%rip), %rbx
.L19:
	movl	%edi, %eax
	andl	$1, %eax
	call	*(%rbx,%rax,8)
	movl	%eax, %edi
	cmpl	$9, %eax
	jg	.L19
	popq	%rbx
	.cfi_def_cfa_offset 8
	ret
.L22:
	.cfi_restore 3
	movl	%edi, %eax
	ret
	.cfi_endproc
.LFE5:
	.size	start, .-start
	.section	.data.rel.ro.local,"aw"
	.align 16
	.type	handlers, @object
	.size	handlers, 16
handlers:
	.quad	count
	.quad	framed
	.globl	depth
	.section	.tbss,"awT",@nobits
	.align 4
	.type	depth, @object
	.size	depth, 4
depth:
	.zero	4
	.section	.rodata.str1.1,"aMS",@progbits,1
.LC2:
	.string	"none"
.LC3:
	.string	"some"
	.section	.data.rel.ro.local
	.align 16
	.type	names, @object
	.size	names, 16
names:
	.quad	.LC2
	.quad	.LC3
	.local	history
	.comm	history,16,16
	.local	misses
	.comm	misses,4,4
	.local	hits
	.comm	hits,4,4
	.section	.rodata.cst8,"aM",@progbits,8
	.align 8
.LC0:
	.long	-266631570
	.long	1074340345
	.section	.note.GNU-stack,"",@progbits
