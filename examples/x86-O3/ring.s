	.file	"ring.cpp"
	.text
.Ltext0:
	.file 0 "." "src/ring.cpp"
	.section	.text._ZN4demo4RingIiLi64EE4pushEi,"axG",@progbits,_ZN4demo4RingIiLi64EE4pushEi,comdat
	.align 2
	.p2align 4
	.weak	_ZN4demo4RingIiLi64EE4pushEi
	.type	_ZN4demo4RingIiLi64EE4pushEi, @function
_ZN4demo4RingIiLi64EE4pushEi:
.LFB2:
	.file 1 "src/ring.cpp"
	.loc 1 8 28
	.cfi_startproc
	.loc 1 8 67
	movl	$1, %eax
	lock xaddl	%eax, 256(%rdi)
	.loc 1 8 101
	andl	$63, %eax
	movl	%esi, (%rdi,%rax,4)
	.loc 1 8 109
	ret
	.cfi_endproc
.LFE2:
	.size	_ZN4demo4RingIiLi64EE4pushEi, .-_ZN4demo4RingIiLi64EE4pushEi
	.section	.text._ZNK4demo4RingIiLi64EE5totalEv,"axG",@progbits,_ZNK4demo4RingIiLi64EE5totalEv,comdat
	.align 2
	.p2align 4
	.weak	_ZNK4demo4RingIiLi64EE5totalEv
	.type	_ZNK4demo4RingIiLi64EE5totalEv, @function
_ZNK4demo4RingIiLi64EE5totalEv:
.LFB3:
	.loc 1 10 25
	.cfi_startproc
.LBB2:
	.loc 1 12 34
	movdqu	16(%rdi), %xmm2
	movdqu	(%rdi), %xmm0
	movdqu	32(%rdi), %xmm3
	movdqu	48(%rdi), %xmm4
	paddd	%xmm2, %xmm0
	movdqu	64(%rdi), %xmm5
	movdqu	80(%rdi), %xmm6
	paddd	%xmm3, %xmm0
	movdqu	96(%rdi), %xmm7
	movdqu	112(%rdi), %xmm2
	paddd	%xmm4, %xmm0
	movdqu	128(%rdi), %xmm3
	movdqu	144(%rdi), %xmm4
	paddd	%xmm5, %xmm0
	movdqu	160(%rdi), %xmm5
	movdqu	224(%rdi), %xmm1
	paddd	%xmm6, %xmm0
	movdqu	176(%rdi), %xmm6
	paddd	%xmm7, %xmm0
	movdqu	192(%rdi), %xmm7
	paddd	%xmm2, %xmm0
	movdqu	208(%rdi), %xmm2
	paddd	%xmm3, %xmm0
	paddd	%xmm4, %xmm0
	paddd	%xmm5, %xmm0
	paddd	%xmm6, %xmm0
	paddd	%xmm7, %xmm0
	paddd	%xmm2, %xmm0
	paddd	%xmm0, %xmm1
	.loc 1 12 16
	movdqu	240(%rdi), %xmm0
	.loc 1 12 34
	paddd	%xmm1, %xmm0
	movdqa	%xmm0, %xmm1
	psrldq	$8, %xmm1
	paddd	%xmm1, %xmm0
	movdqa	%xmm0, %xmm1
	psrldq	$4, %xmm1
	paddd	%xmm1, %xmm0
	movd	%xmm0, %eax
.LBE2:
	.loc 1 14 5
	ret
	.cfi_endproc
.LFE3:
	.size	_ZNK4demo4RingIiLi64EE5totalEv, .-_ZNK4demo4RingIiLi64EE5totalEv
	.section	.text._ZN4demo4RingIjLi64EE4pushEj,"axG",@progbits,_ZN4demo4RingIjLi64EE4pushEj,comdat
	.align 2
	.p2align 4
	.weak	_ZN4demo4RingIjLi64EE4pushEj
	.type	_ZN4demo4RingIjLi64EE4pushEj, @function
_ZN4demo4RingIjLi64EE4pushEj:
.LFB4:
	.loc 1 8 28
	.cfi_startproc
	.loc 1 8 67
	movl	$1, %eax
	lock xaddl	%eax, 256(%rdi)
	.loc 1 8 101
	andl	$63, %eax
	movl	%esi, (%rdi,%rax,4)
	.loc 1 8 109
	ret
	.cfi_endproc
.LFE4:
	.size	_ZN4demo4RingIjLi64EE4pushEj, .-_ZN4demo4RingIjLi64EE4pushEj
	.section	.text._ZNK4demo4RingIjLi64EE5totalEv,"axG",@progbits,_ZNK4demo4RingIjLi64EE5totalEv,comdat
	.align 2
	.p2align 4
	.weak	_ZNK4demo4RingIjLi64EE5totalEv
	.type	_ZNK4demo4RingIjLi64EE5totalEv, @function
_ZNK4demo4RingIjLi64EE5totalEv:
.LFB5:
	.loc 1 10 25
	.cfi_startproc
.LBB3:
	.loc 1 12 34
	movdqu	48(%rdi), %xmm3
	movdqu	16(%rdi), %xmm4
	movdqu	32(%rdi), %xmm0
	movdqu	(%rdi), %xmm1
	movdqu	80(%rdi), %xmm5
	movdqu	96(%rdi), %xmm6
	paddd	%xmm4, %xmm1
	paddd	%xmm3, %xmm0
	movdqu	128(%rdi), %xmm7
	movdqu	144(%rdi), %xmm2
	paddd	%xmm1, %xmm0
	movdqu	64(%rdi), %xmm1
	movdqu	176(%rdi), %xmm3
	movdqu	192(%rdi), %xmm4
	paddd	%xmm5, %xmm1
	movdqu	224(%rdi), %xmm5
	paddd	%xmm6, %xmm1
	paddd	%xmm1, %xmm0
	movdqu	112(%rdi), %xmm1
	paddd	%xmm7, %xmm1
	paddd	%xmm2, %xmm1
	.loc 1 12 16
	movdqu	240(%rdi), %xmm2
	.loc 1 12 34
	paddd	%xmm1, %xmm0
	movdqu	160(%rdi), %xmm1
	paddd	%xmm3, %xmm1
	paddd	%xmm4, %xmm1
	paddd	%xmm1, %xmm0
	movdqu	208(%rdi), %xmm1
	paddd	%xmm5, %xmm1
	paddd	%xmm2, %xmm1
	paddd	%xmm1, %xmm0
	movdqa	%xmm0, %xmm1
	psrldq	$8, %xmm1
	paddd	%xmm1, %xmm0
	movdqa	%xmm0, %xmm1
	psrldq	$4, %xmm1
	paddd	%xmm1, %xmm0
	movd	%xmm0, %eax
.LBE3:
	.loc 1 14 5
	ret
	.cfi_endproc
.LFE5:
	.size	_ZNK4demo4RingIjLi64EE5totalEv, .-_ZNK4demo4RingIjLi64EE5totalEv
	.section	.text._ZN4demo4RingIdLi24EE4pushEd,"axG",@progbits,_ZN4demo4RingIdLi24EE4pushEd,comdat
	.align 2
	.p2align 4
	.weak	_ZN4demo4RingIdLi24EE4pushEd
	.type	_ZN4demo4RingIdLi24EE4pushEd, @function
_ZN4demo4RingIdLi24EE4pushEd:
.LFB6:
	.loc 1 8 28
	.cfi_startproc
	.loc 1 8 67
	movl	$1, %edx
	lock xaddl	%edx, 192(%rdi)
	.loc 1 8 96
	movl	$2863311531, %ecx
	movl	%edx, %eax
	imulq	%rcx, %rax
	shrq	$36, %rax
	leal	(%rax,%rax,2), %eax
	sall	$3, %eax
	.loc 1 8 101
	subl	%eax, %edx
	movsd	%xmm0, (%rdi,%rdx,8)
	.loc 1 8 109
	ret
	.cfi_endproc
.LFE6:
	.size	_ZN4demo4RingIdLi24EE4pushEd, .-_ZN4demo4RingIdLi24EE4pushEd
	.section	.text._ZNK4demo4RingIdLi24EE5totalEv,"axG",@progbits,_ZNK4demo4RingIdLi24EE5totalEv,comdat
	.align 2
	.p2align 4
	.weak	_ZNK4demo4RingIdLi24EE5totalEv
	.type	_ZNK4demo4RingIdLi24EE5totalEv, @function
_ZNK4demo4RingIdLi24EE5totalEv:
.LFB7:
	.loc 1 10 25
	.cfi_startproc
.LBB4:
	.loc 1 12 34
	pxor	%xmm0, %xmm0
	addsd	(%rdi), %xmm0
	addsd	8(%rdi), %xmm0
	addsd	16(%rdi), %xmm0
	addsd	24(%rdi), %xmm0
	addsd	32(%rdi), %xmm0
	addsd	40(%rdi), %xmm0
	addsd	48(%rdi), %xmm0
	addsd	56(%rdi), %xmm0
	addsd	64(%rdi), %xmm0
	addsd	72(%rdi), %xmm0
	addsd	80(%rdi), %xmm0
	addsd	88(%rdi), %xmm0
	addsd	96(%rdi), %xmm0
	addsd	104(%rdi), %xmm0
	addsd	112(%rdi), %xmm0
	addsd	120(%rdi), %xmm0
	addsd	128(%rdi), %xmm0
	addsd	136(%rdi), %xmm0
	addsd	144(%rdi), %xmm0
	addsd	152(%rdi), %xmm0
	addsd	160(%rdi), %xmm0
	addsd	168(%rdi), %xmm0
	addsd	176(%rdi), %xmm0
	addsd	184(%rdi), %xmm0
.LBE4:
	.loc 1 14 5
	ret
	.cfi_endproc
.LFE7:
	.size	_ZNK4demo4RingIdLi24EE5totalEv, .-_ZNK4demo4RingIdLi24EE5totalEv
	.text
.Letext0:
	.section	.debug_info,"",@progbits
.Ldebug_info0:
	.long	0xd5
	.value	0x5
	.byte	0x1
	.byte	0x8
	.long	.Ldebug_abbrev0
	.uleb128 0x2
	.long	.LASF10
	.byte	0x21
	.long	.LASF0
	.long	.LASF1
	.long	.LLRL0
	.quad	0
	.long	.Ldebug_line0
	.uleb128 0x1
	.long	.LASF2
	.byte	0xa
	.byte	0x19
	.long	.LASF4
	.quad	.LFB7
	.quad	.LFE7-.LFB7
	.uleb128 0x1
	.byte	0x9c
	.uleb128 0x1
	.long	.LASF3
	.byte	0x8
	.byte	0x1c
	.long	.LASF5
	.quad	.LFB6
	.quad	.LFE6-.LFB6
	.uleb128 0x1
	.byte	0x9c
	.uleb128 0x1
	.long	.LASF2
	.byte	0xa
	.byte	0x19
	.long	.LASF6
	.quad	.LFB5
	.quad	.LFE5-.LFB5
	.uleb128 0x1
	.byte	0x9c
	.uleb128 0x1
	.long	.LASF3
	.byte	0x8
	.byte	0x1c
	.long	.LASF7
	.quad	.LFB4
	.quad	.LFE4-.LFB4
	.uleb128 0x1
	.byte	0x9c
	.uleb128 0x1
	.long	.LASF2
	.byte	0xa
	.byte	0x19
	.long	.LASF8
	.quad	.LFB3
	.quad	.LFE3-.LFB3
	.uleb128 0x1
	.byte	0x9c
	.uleb128 0x1
	.long	.LASF3
	.byte	0x8
	.byte	0x1c
	.long	.LASF9
	.quad	.LFB2
	.quad	.LFE2-.LFB2
	.uleb128 0x1
	.byte	0x9c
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
	.sleb128 1
	.uleb128 0x3b
	.uleb128 0xb
	.uleb128 0x39
	.uleb128 0xb
	.uleb128 0x6e
	.uleb128 0xe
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
	.uleb128 0x2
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
	.uleb128 0x55
	.uleb128 0x17
	.uleb128 0x11
	.uleb128 0x1
	.uleb128 0x10
	.uleb128 0x17
	.byte	0
	.byte	0
	.byte	0
	.section	.debug_aranges,"",@progbits
	.long	0x7c
	.value	0x2
	.long	.Ldebug_info0
	.byte	0x8
	.byte	0
	.value	0
	.value	0
	.quad	.LFB2
	.quad	.LFE2-.LFB2
	.quad	.LFB3
	.quad	.LFE3-.LFB3
	.quad	.LFB4
	.quad	.LFE4-.LFB4
	.quad	.LFB5
	.quad	.LFE5-.LFB5
	.quad	.LFB6
	.quad	.LFE6-.LFB6
	.quad	.LFB7
	.quad	.LFE7-.LFB7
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
	.byte	0x7
	.quad	.LFB2
	.uleb128 .LFE2-.LFB2
	.byte	0x7
	.quad	.LFB3
	.uleb128 .LFE3-.LFB3
	.byte	0x7
	.quad	.LFB4
	.uleb128 .LFE4-.LFB4
	.byte	0x7
	.quad	.LFB5
	.uleb128 .LFE5-.LFB5
	.byte	0x7
	.quad	.LFB6
	.uleb128 .LFE6-.LFB6
	.byte	0x7
	.quad	.LFB7
	.uleb128 .LFE7-.LFB7
	.byte	0
.Ldebug_ranges3:
	.section	.debug_line,"",@progbits
.Ldebug_line0:
	.section	.debug_str,"MS",@progbits,1
.LASF7:
	.string	"_ZN4demo4RingIjLi64EE4pushEj"
.LASF5:
	.string	"_ZN4demo4RingIdLi24EE4pushEd"
.LASF8:
	.string	"_ZNK4demo4RingIiLi64EE5totalEv"
.LASF6:
	.string	"_ZNK4demo4RingIjLi64EE5totalEv"
.LASF2:
	.string	"total"
.LASF10:
	.string	"GNU C++17 12.2.0 -mtune=generic -march=x86-64 -g1 -O3 -fasynchronous-unwind-tables"
.LASF9:
	.string	"_ZN4demo4RingIiLi64EE4pushEi"
.LASF4:
	.string	"_ZNK4demo4RingIdLi24EE5totalEv"
.LASF3:
	.string	"push"
	.section	.debug_line_str,"MS",@progbits,1
.LASF1:
	.string	"."
.LASF0:
	.string	"src/ring.cpp"
	.ident	"GCC: (Debian 12.2.0-14+deb12u1) 12.2.0"
	.section	.note.GNU-stack,"",@progbits
