	.file	"image.c"
	.text
	.globl	area                            # -- Begin function area
	.p2align	4
	.type	area,@function
area:                                   # @area
.Lfunc_begin0:
	.file	0 "." "image.c" md5 0xb036c4854ef07a998c1099de8a8b3114
	.cfi_startproc
# %bb.0:
	.loc	0 7 12 prologue_end             # image.c:7:12 @[ image.c:11:58 ]
	movzbl	(%rdi), %edx
	.loc	0 7 25 is_stmt 0                # image.c:7:25 @[ image.c:11:58 ]
	leal	-48(%rdx), %r8d
	xorl	%eax, %eax
	movl	$0, %ecx
	cmpb	$9, %r8b
	ja	.LBB0_3
# %bb.1:
	.loc	0 7 5                           # image.c:7:5 @[ image.c:11:58 ]
	incq	%rdi
	xorl	%ecx, %ecx
	.loc	0 0 5                           # :0:5
.Ltmp0:
	.p2align	4
.LBB0_2:                                # =>This Inner Loop Header: Depth=1
	.loc	0 7 12 is_stmt 1                # image.c:7:12 @[ image.c:11:58 ]
	movzbl	%dl, %edx
	.loc	0 7 64 is_stmt 0                # image.c:7:64 @[ image.c:11:58 ]
	leal	(%rcx,%rcx,4), %ecx
	.loc	0 7 77                          # image.c:7:77 @[ image.c:11:58 ]
	leal	(%rdx,%rcx,2), %ecx
	addl	$-48, %ecx
	.loc	0 7 12                          # image.c:7:12 @[ image.c:11:58 ]
	movzbl	(%rdi), %edx
	.loc	0 7 25 is_stmt 1                # image.c:7:25 @[ image.c:11:58 ]
	leal	-48(%rdx), %r8d
	incq	%rdi
	cmpb	$10, %r8b
	jb	.LBB0_2
.Ltmp1:
.LBB0_3:
	.loc	0 7 12                          # image.c:7:12 @[ image.c:11:73 ]
	movzbl	(%rsi), %edx
	.loc	0 7 25 is_stmt 0                # image.c:7:25 @[ image.c:11:73 ]
	leal	-48(%rdx), %edi
	cmpb	$9, %dil
	ja	.LBB0_7
# %bb.4:
	.loc	0 7 5                           # image.c:7:5 @[ image.c:11:73 ]
	incq	%rsi
	xorl	%eax, %eax
	.loc	0 0 5                           # :0:5
.Ltmp2:
	.p2align	4
.LBB0_5:                                # =>This Inner Loop Header: Depth=1
	.loc	0 7 12 is_stmt 1                # image.c:7:12 @[ image.c:11:73 ]
	movzbl	%dl, %edx
	.loc	0 7 64 is_stmt 0                # image.c:7:64 @[ image.c:11:73 ]
	leal	(%rax,%rax,4), %eax
	.loc	0 7 77                          # image.c:7:77 @[ image.c:11:73 ]
	leal	(%rdx,%rax,2), %eax
	addl	$-48, %eax
	.loc	0 7 12                          # image.c:7:12 @[ image.c:11:73 ]
	movzbl	(%rsi), %edx
	.loc	0 7 25 is_stmt 1                # image.c:7:25 @[ image.c:11:73 ]
	leal	-48(%rdx), %edi
	incq	%rsi
	cmpb	$10, %dil
	jb	.LBB0_5
.Ltmp3:
# %bb.6:
	.loc	0 11 71 is_stmt 0               # image.c:11:71
	imull	%ecx, %eax
.LBB0_7:
                                        # kill: def $eax killed $eax killed $rax
	.loc	0 11 51 is_stmt 1               # image.c:11:51
	retq
.Ltmp4:
.Lfunc_end0:
	.size	area, .Lfunc_end0-area
	.cfi_endproc
                                        # -- End function
	.section	.rodata.cst16,"aM",@progbits,16
	.p2align	4, 0x0                          # -- Begin function fade
.LCPI1_0:
	.long	0x3f000000                      # float 0.5
	.long	0x3f000000                      # float 0.5
	.long	0x3f000000                      # float 0.5
	.long	0x3f000000                      # float 0.5
	.section	.rodata.cst4,"aM",@progbits,4
	.p2align	2, 0x0
.LCPI1_1:
	.long	0x3f000000                      # float 0.5
	.text
	.globl	fade
	.p2align	4
	.type	fade,@function
fade:                                   # @fade
.Lfunc_begin1:
	.cfi_startproc
# %bb.0:
	.loc	0 14 26 prologue_end            # image.c:14:26
	cmpq	$2, %rdx
	.loc	0 14 5                          # image.c:14:5
	jb	.LBB1_7
# %bb.1:
	.loc	0 0 5 is_stmt 0                 # image.c:0:5
	movl	$1, %eax
	.loc	0 14 5                          # image.c:14:5
	cmpq	$9, %rdx
	jb	.LBB1_5
# %bb.2:
	.loc	0 0 5                           # image.c:0:5
	leaq	-1(%rdx), %rcx
	movq	%rcx, %r8
	andq	$-8, %r8
	leaq	1(%r8), %rax
	xorl	%r9d, %r9d
	movaps	.LCPI1_0(%rip), %xmm0           # xmm0 = [5.0E-1,5.0E-1,5.0E-1,5.0E-1]
	.p2align	4
.LBB1_3:                                # =>This Inner Loop Header: Depth=1
	.loc	0 14 52 is_stmt 1               # image.c:14:52
	movups	4(%rdi,%r9,4), %xmm1
	movups	20(%rdi,%r9,4), %xmm2
	.loc	0 14 71 is_stmt 0               # image.c:14:71
	movups	4(%rsi,%r9,4), %xmm3
	movups	20(%rsi,%r9,4), %xmm4
	.loc	0 14 69                         # image.c:14:69
	mulps	%xmm0, %xmm1
	addps	%xmm3, %xmm1
	mulps	%xmm0, %xmm2
	addps	%xmm4, %xmm2
	.loc	0 14 50                         # image.c:14:50
	movups	%xmm1, 4(%rdi,%r9,4)
	movups	%xmm2, 20(%rdi,%r9,4)
	addq	$8, %r9
	.loc	0 14 5 is_stmt 1                # image.c:14:5
	cmpq	%r9, %r8
	jne	.LBB1_3
# %bb.4:
	.loc	0 14 5                          # image.c:14:5
	cmpq	%r8, %rcx
	je	.LBB1_7
.LBB1_5:
	.loc	0 0 5 is_stmt 0                 # image.c:0:5
	movss	.LCPI1_1(%rip), %xmm0           # xmm0 = [5.0E-1,0.0E+0,0.0E+0,0.0E+0]
	.p2align	4
.LBB1_6:                                # =>This Inner Loop Header: Depth=1
	movss	(%rdi,%rax,4), %xmm1            # xmm1 = mem[0],zero,zero,zero
	.loc	0 14 69 is_stmt 1               # image.c:14:69
	mulss	%xmm0, %xmm1
	addss	(%rsi,%rax,4), %xmm1
	.loc	0 14 50 is_stmt 0               # image.c:14:50
	movss	%xmm1, (%rdi,%rax,4)
	.loc	0 14 36 is_stmt 1               # image.c:14:36
	incq	%rax
	.loc	0 14 26                         # image.c:14:26
	cmpq	%rax, %rdx
	.loc	0 14 5                          # image.c:14:5
	jne	.LBB1_6
.LBB1_7:
	.loc	0 15 1                          # image.c:15:1
	retq
.Ltmp5:
.Lfunc_end1:
	.size	fade, .Lfunc_end1-fade
	.cfi_endproc
                                        # -- End function
	.section	.debug_abbrev,"",@progbits
	.byte	1                               # Abbreviation Code
	.byte	17                              # DW_TAG_compile_unit
	.byte	1                               # DW_CHILDREN_yes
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
	.byte	2                               # Abbreviation Code
	.byte	46                              # DW_TAG_subprogram
	.byte	0                               # DW_CHILDREN_no
	.byte	3                               # DW_AT_name
	.byte	37                              # DW_FORM_strx1
	.byte	32                              # DW_AT_inline
	.byte	33                              # DW_FORM_implicit_const
	.byte	1
	.byte	0                               # EOM(1)
	.byte	0                               # EOM(2)
	.byte	3                               # Abbreviation Code
	.byte	46                              # DW_TAG_subprogram
	.byte	1                               # DW_CHILDREN_yes
	.byte	17                              # DW_AT_low_pc
	.byte	27                              # DW_FORM_addrx
	.byte	18                              # DW_AT_high_pc
	.byte	6                               # DW_FORM_data4
	.byte	122                             # DW_AT_call_all_calls
	.byte	25                              # DW_FORM_flag_present
	.byte	3                               # DW_AT_name
	.byte	37                              # DW_FORM_strx1
	.byte	0                               # EOM(1)
	.byte	0                               # EOM(2)
	.byte	4                               # Abbreviation Code
	.byte	29                              # DW_TAG_inlined_subroutine
	.byte	0                               # DW_CHILDREN_no
	.byte	49                              # DW_AT_abstract_origin
	.byte	19                              # DW_FORM_ref4
	.byte	17                              # DW_AT_low_pc
	.byte	27                              # DW_FORM_addrx
	.byte	18                              # DW_AT_high_pc
	.byte	6                               # DW_FORM_data4
	.byte	88                              # DW_AT_call_file
	.byte	11                              # DW_FORM_data1
	.byte	89                              # DW_AT_call_line
	.byte	11                              # DW_FORM_data1
	.byte	87                              # DW_AT_call_column
	.byte	11                              # DW_FORM_data1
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
	.byte	1                               # Abbrev [1] 0xc:0x3c DW_TAG_compile_unit
	.byte	0                               # DW_AT_producer
	.short	29                              # DW_AT_language
	.byte	1                               # DW_AT_name
	.long	.Lstr_offsets_base0             # DW_AT_str_offsets_base
	.long	.Lline_table_start0             # DW_AT_stmt_list
	.byte	2                               # DW_AT_comp_dir
	.byte	0                               # DW_AT_low_pc
	.long	.Lfunc_end1-.Lfunc_begin0       # DW_AT_high_pc
	.long	.Laddr_table_base0              # DW_AT_addr_base
	.byte	2                               # Abbrev [2] 0x23:0x2 DW_TAG_subprogram
	.byte	3                               # DW_AT_name
                                        # DW_AT_inline
	.byte	3                               # Abbrev [3] 0x25:0x22 DW_TAG_subprogram
	.byte	0                               # DW_AT_low_pc
	.long	.Lfunc_end0-.Lfunc_begin0       # DW_AT_high_pc
                                        # DW_AT_call_all_calls
	.byte	4                               # DW_AT_name
	.byte	4                               # Abbrev [4] 0x2c:0xd DW_TAG_inlined_subroutine
	.long	35                              # DW_AT_abstract_origin
	.byte	0                               # DW_AT_low_pc
	.long	.Ltmp1-.Lfunc_begin0            # DW_AT_high_pc
	.byte	0                               # DW_AT_call_file
	.byte	11                              # DW_AT_call_line
	.byte	58                              # DW_AT_call_column
	.byte	4                               # Abbrev [4] 0x39:0xd DW_TAG_inlined_subroutine
	.long	35                              # DW_AT_abstract_origin
	.byte	1                               # DW_AT_low_pc
	.long	.Ltmp3-.Ltmp1                   # DW_AT_high_pc
	.byte	0                               # DW_AT_call_file
	.byte	11                              # DW_AT_call_line
	.byte	73                              # DW_AT_call_column
	.byte	0                               # End Of Children Mark
	.byte	0                               # End Of Children Mark
.Ldebug_info_end0:
	.section	.debug_str_offsets,"",@progbits
	.long	24                              # Length of String Offsets Set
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
.Linfo_string3:
	.asciz	"parse"                         # string offset=50
.Linfo_string4:
	.asciz	"area"                          # string offset=56
	.section	.debug_str_offsets,"",@progbits
	.long	.Linfo_string0
	.long	.Linfo_string1
	.long	.Linfo_string2
	.long	.Linfo_string3
	.long	.Linfo_string4
	.section	.debug_addr,"",@progbits
	.long	.Ldebug_addr_end0-.Ldebug_addr_start0 # Length of contribution
.Ldebug_addr_start0:
	.short	5                               # DWARF version number
	.byte	8                               # Address size
	.byte	0                               # Segment selector size
.Laddr_table_base0:
	.quad	.Lfunc_begin0
	.quad	.Ltmp1
.Ldebug_addr_end0:
	.ident	"Debian clang version 22.1.8 (1~deb12u1)"
	.section	".note.GNU-stack","",@progbits
	.addrsig
	.section	.debug_line,"",@progbits
.Lline_table_start0:
