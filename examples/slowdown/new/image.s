	.file	"image.c"
	.text
	.globl	area                            # -- Begin function area
	.p2align	4
	.type	area,@function
area:                                   # @area
.Lfunc_begin0:
	.file	0 "." "image.c" md5 0xa232553bf1b34c7de00007cf8ec24271
	.loc	0 15 0                          # image.c:15:0
	.cfi_startproc
# %bb.0:
	pushq	%rbp
	.cfi_def_cfa_offset 16
	pushq	%rbx
	.cfi_def_cfa_offset 24
	pushq	%rax
	.cfi_def_cfa_offset 32
	.cfi_offset %rbx, -24
	.cfi_offset %rbp, -16
	movq	%rsi, %rbx
.Ltmp0:
	.loc	0 15 58 prologue_end            # image.c:15:58
	callq	parse
.Ltmp1:
	.loc	0 15 58                         # image.c:15:58
	movl	%eax, %ebp
	.loc	0 15 73 is_stmt 0               # image.c:15:73
	movq	%rbx, %rdi
	callq	parse
.Ltmp2:
	.loc	0 15 71 is_stmt 1               # image.c:15:71
	imull	%ebp, %eax
	.loc	0 15 51 epilogue_begin is_stmt 0 # image.c:15:51
	addq	$8, %rsp
	.cfi_def_cfa_offset 24
	popq	%rbx
	.cfi_def_cfa_offset 16
	popq	%rbp
	.cfi_def_cfa_offset 8
	retq
.Ltmp3:
.Lfunc_end0:
	.size	area, .Lfunc_end0-area
	.cfi_endproc
                                        # -- End function
	.p2align	4                               # -- Begin function parse
	.type	parse,@function
parse:                                  # @parse
.Lfunc_begin1:
	.loc	0 5 0 is_stmt 1                 # image.c:5:0
	.cfi_startproc
# %bb.0:
	pushq	%rbp
	.cfi_def_cfa_offset 16
	pushq	%rbx
	.cfi_def_cfa_offset 24
	pushq	%rax
	.cfi_def_cfa_offset 32
	.cfi_offset %rbx, -24
	.cfi_offset %rbp, -16
	.loc	0 6 27 prologue_end             # image.c:6:27
	movzbl	(%rdi), %ebp
	.loc	0 6 33 is_stmt 0                # image.c:6:33
	xorl	%eax, %eax
	cmpb	$45, %bpl
	sete	%al
	.loc	0 6 27                          # image.c:6:27
	leaq	(%rdi,%rax), %rdx
	.loc	0 7 12 is_stmt 1                # image.c:7:12
	movzbl	(%rdi,%rax), %eax
	.loc	0 7 25 is_stmt 0                # image.c:7:25
	leal	-48(%rax), %ecx
	xorl	%ebx, %ebx
	cmpb	$9, %cl
	ja	.LBB1_3
# %bb.1:
	.loc	0 0 25                          # image.c:0:25
	xorl	%ebx, %ebx
	.p2align	4
.LBB1_2:                                # =>This Inner Loop Header: Depth=1
	.loc	0 7 12 is_stmt 1                # image.c:7:12
	movzbl	%al, %eax
	.loc	0 7 64 is_stmt 0                # image.c:7:64
	leal	(%rbx,%rbx,4), %ecx
	.loc	0 7 77                          # image.c:7:77
	leal	(%rax,%rcx,2), %ebx
	addl	$-48, %ebx
	.loc	0 7 12                          # image.c:7:12
	movzbl	1(%rdx), %eax
	.loc	0 7 46 is_stmt 1                # image.c:7:46
	incq	%rdx
	.loc	0 7 25                          # image.c:7:25
	leal	-48(%rax), %ecx
	cmpb	$10, %cl
	jb	.LBB1_2
.LBB1_3:
	.loc	0 8 22                          # image.c:8:22
	cmpb	$107, %al
	je	.LBB1_5
# %bb.4:
	.loc	0 8 22                          # image.c:8:22
	movzbl	%al, %ecx
	cmpl	$77, %ecx
	jne	.LBB1_6
.LBB1_5:
	.loc	0 8 57 is_stmt 0                # image.c:8:57
	cmpb	$107, %al
	.loc	0 9 9                           # image.c:9:9
	movzbl	1(%rdx), %eax
	.loc	0 8 54 is_stmt 1                # image.c:8:54
	leaq	1(%rdx), %rdx
	movl	$10, %esi
	movl	$20, %ecx
	.loc	0 8 45                          # image.c:8:45
	cmovel	%esi, %ecx
                                        # kill: def $cl killed $cl killed $ecx
	shll	%cl, %ebx
.LBB1_6:
	.loc	0 9 9                           # image.c:9:9
	testb	%al, %al
	jne	.LBB1_7
# %bb.8:
	.loc	0 10 15                         # image.c:10:15
	cmpl	$16777217, %ebx                 # imm = 0x1000001
	jge	.LBB1_9
.LBB1_10:
	.loc	0 6 33 is_stmt 0                # image.c:6:33
	cmpb	$45, %bpl
	.loc	0 11 18 is_stmt 1               # image.c:11:18
	jne	.LBB1_13
# %bb.11:
	.loc	0 11 18                         # image.c:11:18
	testl	%ebx, %ebx
	je	.LBB1_12
.LBB1_13:
	.loc	0 12 17 is_stmt 0               # image.c:12:17
	movl	%ebx, %eax
	negl	%eax
	.loc	0 6 33                          # image.c:6:33
	cmpb	$45, %bpl
	.loc	0 12 17 is_stmt 1               # image.c:12:17
	cmovnel	%ebx, %eax
	.loc	0 12 5 epilogue_begin is_stmt 0 # image.c:12:5
	addq	$8, %rsp
	.cfi_def_cfa_offset 24
	popq	%rbx
	.cfi_def_cfa_offset 16
	popq	%rbp
	.cfi_def_cfa_offset 8
	retq
.LBB1_7:
	.cfi_def_cfa_offset 32
	.loc	0 9 24 is_stmt 1                # image.c:9:24
	movq	stderr@GOTPCREL(%rip), %rax
	movq	(%rax), %rdi
	.loc	0 9 16 is_stmt 0                # image.c:9:16
	leaq	.L.str(%rip), %rsi
	xorl	%eax, %eax
	callq	fprintf@PLT
.Ltmp4:
	.loc	0 10 15 is_stmt 1               # image.c:10:15
	cmpl	$16777217, %ebx                 # imm = 0x1000001
	jl	.LBB1_10
.LBB1_9:
	.loc	0 10 34                         # image.c:10:34
	movq	stderr@GOTPCREL(%rip), %rax
	movq	(%rax), %rdi
	.loc	0 10 26 is_stmt 0               # image.c:10:26
	leaq	.L.str.1(%rip), %rsi
	movl	%ebx, %edx
	xorl	%eax, %eax
	callq	fprintf@PLT
.Ltmp5:
	.loc	0 0 26                          # image.c:0:26
	movl	$16777216, %ebx                 # imm = 0x1000000
	.loc	0 11 18 is_stmt 1               # image.c:11:18
	jmp	.LBB1_13
.LBB1_12:
	.loc	0 11 37                         # image.c:11:37
	movq	stderr@GOTPCREL(%rip), %rax
	movq	(%rax), %rcx
	.loc	0 11 29 is_stmt 0               # image.c:11:29
	leaq	.L.str.2(%rip), %rdi
	movl	$17, %esi
	movl	$1, %edx
	callq	fwrite@PLT
.Ltmp6:
	.loc	0 0 29                          # image.c:0:29
	xorl	%ebx, %ebx
	jmp	.LBB1_13
.Ltmp7:
.Lfunc_end1:
	.size	parse, .Lfunc_end1-parse
	.cfi_endproc
                                        # -- End function
	.section	.rodata.cst4,"aM",@progbits,4
	.p2align	2, 0x0                          # -- Begin function fade
.LCPI2_0:
	.long	0x3f000000                      # float 0.5
	.text
	.globl	fade
	.p2align	4
	.type	fade,@function
fade:                                   # @fade
.Lfunc_begin2:
	.cfi_startproc
# %bb.0:
	.loc	0 18 26 prologue_end is_stmt 1  # image.c:18:26
	cmpq	$2, %rdx
	.loc	0 18 5                          # image.c:18:5
	jb	.LBB2_8
# %bb.1:
	.loc	0 0 5 is_stmt 0                 # image.c:0:5
	movss	(%rdi), %xmm0                   # xmm0 = mem[0],zero,zero,zero
	.loc	0 18 5                          # image.c:18:5
	leaq	-1(%rdx), %r8
	addq	$-2, %rdx
	movl	%r8d, %eax
	andl	$3, %eax
	movl	$1, %ecx
	cmpq	$3, %rdx
	jb	.LBB2_6
# %bb.2:
	andq	$-4, %r8
	xorl	%ecx, %ecx
	movss	.LCPI2_0(%rip), %xmm1           # xmm1 = [5.0E-1,0.0E+0,0.0E+0,0.0E+0]
	.loc	0 0 5                           # :0:5
.Ltmp8:
	.p2align	4
.LBB2_3:                                # =>This Inner Loop Header: Depth=1
	.loc	0 18 73 is_stmt 1               # image.c:18:73
	mulss	%xmm1, %xmm0
	addss	4(%rsi,%rcx,4), %xmm0
	.loc	0 18 50 is_stmt 0               # image.c:18:50
	movss	%xmm0, 4(%rdi,%rcx,4)
	.loc	0 18 73 is_stmt 1               # image.c:18:73
	mulss	%xmm1, %xmm0
	addss	8(%rsi,%rcx,4), %xmm0
	.loc	0 18 50 is_stmt 0               # image.c:18:50
	movss	%xmm0, 8(%rdi,%rcx,4)
	.loc	0 18 73 is_stmt 1               # image.c:18:73
	mulss	%xmm1, %xmm0
	addss	12(%rsi,%rcx,4), %xmm0
	.loc	0 18 50 is_stmt 0               # image.c:18:50
	movss	%xmm0, 12(%rdi,%rcx,4)
	.loc	0 18 73 is_stmt 1               # image.c:18:73
	mulss	%xmm1, %xmm0
	addss	16(%rsi,%rcx,4), %xmm0
	.loc	0 18 50 is_stmt 0               # image.c:18:50
	movss	%xmm0, 16(%rdi,%rcx,4)
	.loc	0 18 5 is_stmt 1                # image.c:18:5
	addq	$4, %rcx
	cmpq	%rcx, %r8
	jne	.LBB2_3
# %bb.4:
	testq	%rax, %rax
	je	.LBB2_8
# %bb.5:
	.loc	0 0 5 is_stmt 0                 # image.c:0:5
	incq	%rcx
.LBB2_6:
	.loc	0 18 5 is_stmt 1                # image.c:18:5
	leaq	(%rsi,%rcx,4), %rdx
	leaq	(%rdi,%rcx,4), %rcx
	xorl	%esi, %esi
	movss	.LCPI2_0(%rip), %xmm1           # xmm1 = [5.0E-1,0.0E+0,0.0E+0,0.0E+0]
	.loc	0 0 5 is_stmt 0                 # :0:5
.Ltmp9:
	.p2align	4
.LBB2_7:                                # =>This Inner Loop Header: Depth=1
	.loc	0 18 73 is_stmt 1               # image.c:18:73
	mulss	%xmm1, %xmm0
	addss	(%rdx,%rsi,4), %xmm0
	.loc	0 18 50 is_stmt 0               # image.c:18:50
	movss	%xmm0, (%rcx,%rsi,4)
	.loc	0 18 5 is_stmt 1                # image.c:18:5
	incq	%rsi
	cmpq	%rsi, %rax
	jne	.LBB2_7
.LBB2_8:
	.loc	0 19 1                          # image.c:19:1
	retq
.Ltmp10:
.Lfunc_end2:
	.size	fade, .Lfunc_end2-fade
	.cfi_endproc
                                        # -- End function
	.type	.L.str,@object                  # @.str
	.section	.rodata.str1.1,"aMS",@progbits,1
.L.str:
	.asciz	"%s is no unit\n"
	.size	.L.str, 15

	.type	.L.str.1,@object                # @.str.1
.L.str.1:
	.asciz	"%d is too large\n"
	.size	.L.str.1, 17

	.type	.L.str.2,@object                # @.str.2
.L.str.2:
	.asciz	"zero has no sign\n"
	.size	.L.str.2, 18

	.section	.debug_abbrev,"",@progbits
	.byte	1                               # Abbreviation Code
	.byte	17                              # DW_TAG_compile_unit
	.byte	0                               # DW_CHILDREN_no
	.byte	37                              # DW_AT_producer
	.byte	37                              # DW_FORM_strx1
	.byte	19                              # DW_AT_language
	.byte	5                               # DW_FORM_data2
	.byte	3                               # DW_AT_name
	.byte	37                              # DW_FORM_strx1
	.byte	114                             # DW_AT_str_offsets_base
	.byte	23                              # DW_FORM_sec_offset
	.byte	16                              # DW_AT_stmt_list
	.byte	23                              # DW_FORM_sec_offset
	.byte	27                              # DW_AT_comp_dir
	.byte	37                              # DW_FORM_strx1
	.byte	17                              # DW_AT_low_pc
	.byte	27                              # DW_FORM_addrx
	.byte	18                              # DW_AT_high_pc
	.byte	6                               # DW_FORM_data4
	.byte	115                             # DW_AT_addr_base
	.byte	23                              # DW_FORM_sec_offset
	.byte	0                               # EOM(1)
	.byte	0                               # EOM(2)
	.byte	0                               # EOM(3)
	.section	.debug_info,"",@progbits
.Lcu_begin0:
	.long	.Ldebug_info_end0-.Ldebug_info_start0 # Length of Unit
.Ldebug_info_start0:
	.short	5                               # DWARF version number
	.byte	1                               # DWARF Unit Type
	.byte	8                               # Address Size (in bytes)
	.long	.debug_abbrev                   # Offset Into Abbrev. Section
	.byte	1                               # Abbrev [1] 0xc:0x17 DW_TAG_compile_unit
	.byte	0                               # DW_AT_producer
	.short	29                              # DW_AT_language
	.byte	1                               # DW_AT_name
	.long	.Lstr_offsets_base0             # DW_AT_str_offsets_base
	.long	.Lline_table_start0             # DW_AT_stmt_list
	.byte	2                               # DW_AT_comp_dir
	.byte	0                               # DW_AT_low_pc
	.long	.Lfunc_end2-.Lfunc_begin0       # DW_AT_high_pc
	.long	.Laddr_table_base0              # DW_AT_addr_base
.Ldebug_info_end0:
	.section	.debug_str_offsets,"",@progbits
	.long	16                              # Length of String Offsets Set
	.short	5
	.short	0
.Lstr_offsets_base0:
	.section	.debug_str,"MS",@progbits,1
.Linfo_string0:
	.asciz	"Debian clang version 22.1.8 (1~deb12u1)" # string offset=0
.Linfo_string1:
	.asciz	"image.c"                       # string offset=40
.Linfo_string2:
	.asciz	"."                             # string offset=48
	.section	.debug_str_offsets,"",@progbits
	.long	.Linfo_string0
	.long	.Linfo_string1
	.long	.Linfo_string2
	.section	.debug_addr,"",@progbits
	.long	.Ldebug_addr_end0-.Ldebug_addr_start0 # Length of contribution
.Ldebug_addr_start0:
	.short	5                               # DWARF version number
	.byte	8                               # Address size
	.byte	0                               # Segment selector size
.Laddr_table_base0:
	.quad	.Lfunc_begin0
.Ldebug_addr_end0:
	.ident	"Debian clang version 22.1.8 (1~deb12u1)"
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.section	.debug_line,"",@progbits
.Lline_table_start0:
