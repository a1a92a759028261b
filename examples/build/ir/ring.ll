; ModuleID = 'src/ring.cpp'
source_filename = "src/ring.cpp"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

$_ZN4demo4RingIiLi64EE4pushEi = comdat any

$_ZNK4demo4RingIiLi64EE5totalEv = comdat any

$_ZN4demo4RingIjLi64EE4pushEj = comdat any

$_ZNK4demo4RingIjLi64EE5totalEv = comdat any

$_ZN4demo4RingIdLi24EE4pushEd = comdat any

$_ZNK4demo4RingIdLi24EE5totalEv = comdat any

; Function Attrs: mustprogress noinline nounwind uwtable
define weak_odr dso_local void @_ZN4demo4RingIiLi64EE4pushEi(ptr noundef nonnull align 4 dereferenceable(260) %0, i32 noundef %1) local_unnamed_addr #0 comdat align 2 !dbg !73 {
    #dbg_value(ptr %0, !75, !DIExpression(), !78)
    #dbg_value(i32 %1, !77, !DIExpression(), !78)
  %3 = getelementptr inbounds nuw i8, ptr %0, i64 256, !dbg !79
  %4 = atomicrmw add ptr %3, i32 1 acq_rel, align 4, !dbg !80
  %5 = and i32 %4, 63, !dbg !81
  %6 = zext nneg i32 %5 to i64, !dbg !82
  %7 = getelementptr inbounds nuw i32, ptr %0, i64 %6, !dbg !82
  store i32 %1, ptr %7, align 4, !dbg !83, !tbaa !69
  ret void, !dbg !84
}

; Function Attrs: mustprogress noinline nounwind uwtable
define weak_odr dso_local noundef i32 @_ZNK4demo4RingIiLi64EE5totalEv(ptr noundef nonnull align 4 dereferenceable(260) %0) local_unnamed_addr #0 comdat align 2 !dbg !85 {
    #dbg_value(ptr %0, !87, !DIExpression(), !100)
    #dbg_value(i32 0, !89, !DIExpression(), !100)
    #dbg_value(ptr %0, !90, !DIExpression(), !101)
    #dbg_value(ptr %0, !97, !DIExpression(DW_OP_plus_uconst, 256, DW_OP_stack_value), !101)
    #dbg_value(!DIArgList(ptr %0, i64 0), !94, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !101)
  %2 = getelementptr inbounds nuw i8, ptr %0, i64 16, !dbg !102
  %3 = load <4 x i32>, ptr %0, align 4, !dbg !102, !tbaa !69
  %4 = load <4 x i32>, ptr %2, align 4, !dbg !102, !tbaa !69
  %5 = getelementptr inbounds nuw i8, ptr %0, i64 32, !dbg !103
  %6 = getelementptr inbounds nuw i8, ptr %0, i64 48, !dbg !104
  %7 = load <4 x i32>, ptr %5, align 4, !dbg !104, !tbaa !69
  %8 = load <4 x i32>, ptr %6, align 4, !dbg !104, !tbaa !69
  %9 = add <4 x i32> %7, %3, !dbg !105
  %10 = add <4 x i32> %8, %4, !dbg !105
  %11 = getelementptr inbounds nuw i8, ptr %0, i64 64, !dbg !106
  %12 = getelementptr inbounds nuw i8, ptr %0, i64 80, !dbg !107
  %13 = load <4 x i32>, ptr %11, align 4, !dbg !107, !tbaa !69
  %14 = load <4 x i32>, ptr %12, align 4, !dbg !107, !tbaa !69
  %15 = add <4 x i32> %13, %9, !dbg !108
  %16 = add <4 x i32> %14, %10, !dbg !108
  %17 = getelementptr inbounds nuw i8, ptr %0, i64 96, !dbg !109
  %18 = getelementptr inbounds nuw i8, ptr %0, i64 112, !dbg !110
  %19 = load <4 x i32>, ptr %17, align 4, !dbg !110, !tbaa !69
  %20 = load <4 x i32>, ptr %18, align 4, !dbg !110, !tbaa !69
  %21 = add <4 x i32> %19, %15, !dbg !111
  %22 = add <4 x i32> %20, %16, !dbg !111
  %23 = getelementptr inbounds nuw i8, ptr %0, i64 128, !dbg !112
  %24 = getelementptr inbounds nuw i8, ptr %0, i64 144, !dbg !113
  %25 = load <4 x i32>, ptr %23, align 4, !dbg !113, !tbaa !69
  %26 = load <4 x i32>, ptr %24, align 4, !dbg !113, !tbaa !69
  %27 = add <4 x i32> %25, %21, !dbg !114
  %28 = add <4 x i32> %26, %22, !dbg !114
  %29 = getelementptr inbounds nuw i8, ptr %0, i64 160, !dbg !115
  %30 = getelementptr inbounds nuw i8, ptr %0, i64 176, !dbg !116
  %31 = load <4 x i32>, ptr %29, align 4, !dbg !116, !tbaa !69
  %32 = load <4 x i32>, ptr %30, align 4, !dbg !116, !tbaa !69
  %33 = add <4 x i32> %31, %27, !dbg !117
  %34 = add <4 x i32> %32, %28, !dbg !117
  %35 = getelementptr inbounds nuw i8, ptr %0, i64 192, !dbg !118
  %36 = getelementptr inbounds nuw i8, ptr %0, i64 208, !dbg !119
  %37 = load <4 x i32>, ptr %35, align 4, !dbg !119, !tbaa !69
  %38 = load <4 x i32>, ptr %36, align 4, !dbg !119, !tbaa !69
  %39 = add <4 x i32> %37, %33, !dbg !120
  %40 = add <4 x i32> %38, %34, !dbg !120
  %41 = getelementptr inbounds nuw i8, ptr %0, i64 224, !dbg !121
  %42 = getelementptr inbounds nuw i8, ptr %0, i64 240, !dbg !122
  %43 = load <4 x i32>, ptr %41, align 4, !dbg !122, !tbaa !69
  %44 = load <4 x i32>, ptr %42, align 4, !dbg !122, !tbaa !69
  %45 = add <4 x i32> %43, %39, !dbg !123
  %46 = add <4 x i32> %44, %40, !dbg !123
  %47 = add <4 x i32> %46, %45, !dbg !124
  %48 = tail call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %47), !dbg !124
  ret i32 %48, !dbg !125
}

; Function Attrs: mustprogress noinline nounwind uwtable
define weak_odr dso_local void @_ZN4demo4RingIjLi64EE4pushEj(ptr noundef nonnull align 4 dereferenceable(260) %0, i32 noundef %1) local_unnamed_addr #0 comdat align 2 !dbg !126 {
    #dbg_value(ptr %0, !128, !DIExpression(), !131)
    #dbg_value(i32 %1, !130, !DIExpression(), !131)
  %3 = getelementptr inbounds nuw i8, ptr %0, i64 256, !dbg !132
  %4 = atomicrmw add ptr %3, i32 1 acq_rel, align 4, !dbg !133
  %5 = and i32 %4, 63, !dbg !134
  %6 = zext nneg i32 %5 to i64, !dbg !135
  %7 = getelementptr inbounds nuw i32, ptr %0, i64 %6, !dbg !135
  store i32 %1, ptr %7, align 4, !dbg !136, !tbaa !69
  ret void, !dbg !137
}

; Function Attrs: mustprogress noinline nounwind uwtable
define weak_odr dso_local noundef i32 @_ZNK4demo4RingIjLi64EE5totalEv(ptr noundef nonnull align 4 dereferenceable(260) %0) local_unnamed_addr #0 comdat align 2 !dbg !138 {
    #dbg_value(ptr %0, !140, !DIExpression(), !153)
    #dbg_value(i32 0, !142, !DIExpression(), !153)
    #dbg_value(ptr %0, !143, !DIExpression(), !154)
    #dbg_value(ptr %0, !150, !DIExpression(DW_OP_plus_uconst, 256, DW_OP_stack_value), !154)
    #dbg_value(!DIArgList(ptr %0, i64 0), !147, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !154)
  %2 = getelementptr inbounds nuw i8, ptr %0, i64 16, !dbg !155
  %3 = load <4 x i32>, ptr %0, align 4, !dbg !155, !tbaa !69
  %4 = load <4 x i32>, ptr %2, align 4, !dbg !155, !tbaa !69
  %5 = getelementptr inbounds nuw i8, ptr %0, i64 32, !dbg !156
  %6 = getelementptr inbounds nuw i8, ptr %0, i64 48, !dbg !157
  %7 = load <4 x i32>, ptr %5, align 4, !dbg !157, !tbaa !69
  %8 = load <4 x i32>, ptr %6, align 4, !dbg !157, !tbaa !69
  %9 = add <4 x i32> %7, %3, !dbg !158
  %10 = add <4 x i32> %8, %4, !dbg !158
  %11 = getelementptr inbounds nuw i8, ptr %0, i64 64, !dbg !159
  %12 = getelementptr inbounds nuw i8, ptr %0, i64 80, !dbg !160
  %13 = load <4 x i32>, ptr %11, align 4, !dbg !160, !tbaa !69
  %14 = load <4 x i32>, ptr %12, align 4, !dbg !160, !tbaa !69
  %15 = add <4 x i32> %13, %9, !dbg !161
  %16 = add <4 x i32> %14, %10, !dbg !161
  %17 = getelementptr inbounds nuw i8, ptr %0, i64 96, !dbg !162
  %18 = getelementptr inbounds nuw i8, ptr %0, i64 112, !dbg !163
  %19 = load <4 x i32>, ptr %17, align 4, !dbg !163, !tbaa !69
  %20 = load <4 x i32>, ptr %18, align 4, !dbg !163, !tbaa !69
  %21 = add <4 x i32> %19, %15, !dbg !164
  %22 = add <4 x i32> %20, %16, !dbg !164
  %23 = getelementptr inbounds nuw i8, ptr %0, i64 128, !dbg !165
  %24 = getelementptr inbounds nuw i8, ptr %0, i64 144, !dbg !166
  %25 = load <4 x i32>, ptr %23, align 4, !dbg !166, !tbaa !69
  %26 = load <4 x i32>, ptr %24, align 4, !dbg !166, !tbaa !69
  %27 = add <4 x i32> %25, %21, !dbg !167
  %28 = add <4 x i32> %26, %22, !dbg !167
  %29 = getelementptr inbounds nuw i8, ptr %0, i64 160, !dbg !168
  %30 = getelementptr inbounds nuw i8, ptr %0, i64 176, !dbg !169
  %31 = load <4 x i32>, ptr %29, align 4, !dbg !169, !tbaa !69
  %32 = load <4 x i32>, ptr %30, align 4, !dbg !169, !tbaa !69
  %33 = add <4 x i32> %31, %27, !dbg !170
  %34 = add <4 x i32> %32, %28, !dbg !170
  %35 = getelementptr inbounds nuw i8, ptr %0, i64 192, !dbg !171
  %36 = getelementptr inbounds nuw i8, ptr %0, i64 208, !dbg !172
  %37 = load <4 x i32>, ptr %35, align 4, !dbg !172, !tbaa !69
  %38 = load <4 x i32>, ptr %36, align 4, !dbg !172, !tbaa !69
  %39 = add <4 x i32> %37, %33, !dbg !173
  %40 = add <4 x i32> %38, %34, !dbg !173
  %41 = getelementptr inbounds nuw i8, ptr %0, i64 224, !dbg !174
  %42 = getelementptr inbounds nuw i8, ptr %0, i64 240, !dbg !175
  %43 = load <4 x i32>, ptr %41, align 4, !dbg !175, !tbaa !69
  %44 = load <4 x i32>, ptr %42, align 4, !dbg !175, !tbaa !69
  %45 = add <4 x i32> %43, %39, !dbg !176
  %46 = add <4 x i32> %44, %40, !dbg !176
  %47 = add <4 x i32> %46, %45, !dbg !177
  %48 = tail call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %47), !dbg !177
  ret i32 %48, !dbg !178
}

; Function Attrs: mustprogress noinline nounwind uwtable
define weak_odr dso_local void @_ZN4demo4RingIdLi24EE4pushEd(ptr noundef nonnull align 8 dereferenceable(200) %0, double noundef %1) local_unnamed_addr #0 comdat align 2 !dbg !179 {
    #dbg_value(ptr %0, !181, !DIExpression(), !184)
    #dbg_value(double %1, !183, !DIExpression(), !184)
  %3 = getelementptr inbounds nuw i8, ptr %0, i64 192, !dbg !185
  %4 = atomicrmw add ptr %3, i32 1 acq_rel, align 8, !dbg !186
  %5 = urem i32 %4, 24, !dbg !187
  %6 = zext nneg i32 %5 to i64, !dbg !188
  %7 = getelementptr inbounds nuw double, ptr %0, i64 %6, !dbg !188
  store double %1, ptr %7, align 8, !dbg !189, !tbaa !190
  ret void, !dbg !192
}

; Function Attrs: mustprogress noinline nounwind uwtable
define weak_odr dso_local noundef double @_ZNK4demo4RingIdLi24EE5totalEv(ptr noundef nonnull align 8 dereferenceable(200) %0) local_unnamed_addr #0 comdat align 2 !dbg !193 {
    #dbg_value(ptr %0, !195, !DIExpression(), !208)
    #dbg_value(double 0.000000e+00, !197, !DIExpression(), !208)
    #dbg_value(ptr %0, !198, !DIExpression(), !209)
    #dbg_value(ptr %0, !202, !DIExpression(), !209)
    #dbg_value(ptr %0, !205, !DIExpression(DW_OP_plus_uconst, 192, DW_OP_stack_value), !209)
    #dbg_value(!DIArgList(ptr %0, i64 0), !202, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !209)
    #dbg_value(double 0.000000e+00, !197, !DIExpression(), !208)
    #dbg_value(!DIArgList(ptr %0, i64 0), !202, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !209)
    #dbg_value(ptr %0, !202, !DIExpression(), !209)
  %2 = load double, ptr %0, align 8, !dbg !210, !tbaa !190
    #dbg_value(double %2, !206, !DIExpression(), !211)
  %3 = fadd double %2, 0.000000e+00, !dbg !212
    #dbg_value(double %3, !197, !DIExpression(), !208)
    #dbg_value(!DIArgList(ptr %0, i64 8), !202, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !209)
  %4 = getelementptr inbounds nuw i8, ptr %0, i64 8, !dbg !213
    #dbg_value(ptr %4, !202, !DIExpression(), !209)
  %5 = load double, ptr %4, align 8, !dbg !214, !tbaa !190
    #dbg_value(double %5, !206, !DIExpression(), !211)
  %6 = fadd double %3, %5, !dbg !215
    #dbg_value(double %6, !197, !DIExpression(), !208)
    #dbg_value(!DIArgList(ptr %0, i64 16), !202, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !209)
  %7 = getelementptr inbounds nuw i8, ptr %0, i64 16, !dbg !216
    #dbg_value(ptr %7, !202, !DIExpression(), !209)
  %8 = load double, ptr %7, align 8, !dbg !217, !tbaa !190
    #dbg_value(double %8, !206, !DIExpression(), !211)
  %9 = fadd double %6, %8, !dbg !218
    #dbg_value(double %9, !197, !DIExpression(), !208)
    #dbg_value(!DIArgList(ptr %0, i64 24), !202, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !209)
  %10 = getelementptr inbounds nuw i8, ptr %0, i64 24, !dbg !219
    #dbg_value(ptr %10, !202, !DIExpression(), !209)
  %11 = load double, ptr %10, align 8, !dbg !220, !tbaa !190
    #dbg_value(double %11, !206, !DIExpression(), !211)
  %12 = fadd double %9, %11, !dbg !221
    #dbg_value(double %12, !197, !DIExpression(), !208)
    #dbg_value(!DIArgList(ptr %0, i64 32), !202, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !209)
  %13 = getelementptr inbounds nuw i8, ptr %0, i64 32, !dbg !222
    #dbg_value(ptr %13, !202, !DIExpression(), !209)
  %14 = load double, ptr %13, align 8, !dbg !223, !tbaa !190
    #dbg_value(double %14, !206, !DIExpression(), !211)
  %15 = fadd double %12, %14, !dbg !224
    #dbg_value(double %15, !197, !DIExpression(), !208)
    #dbg_value(!DIArgList(ptr %0, i64 40), !202, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !209)
  %16 = getelementptr inbounds nuw i8, ptr %0, i64 40, !dbg !225
    #dbg_value(ptr %16, !202, !DIExpression(), !209)
  %17 = load double, ptr %16, align 8, !dbg !226, !tbaa !190
    #dbg_value(double %17, !206, !DIExpression(), !211)
  %18 = fadd double %15, %17, !dbg !227
    #dbg_value(double %18, !197, !DIExpression(), !208)
    #dbg_value(!DIArgList(ptr %0, i64 48), !202, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !209)
  %19 = getelementptr inbounds nuw i8, ptr %0, i64 48, !dbg !228
    #dbg_value(ptr %19, !202, !DIExpression(), !209)
  %20 = load double, ptr %19, align 8, !dbg !229, !tbaa !190
    #dbg_value(double %20, !206, !DIExpression(), !211)
  %21 = fadd double %18, %20, !dbg !230
    #dbg_value(double %21, !197, !DIExpression(), !208)
    #dbg_value(!DIArgList(ptr %0, i64 56), !202, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !209)
  %22 = getelementptr inbounds nuw i8, ptr %0, i64 56, !dbg !231
    #dbg_value(ptr %22, !202, !DIExpression(), !209)
  %23 = load double, ptr %22, align 8, !dbg !232, !tbaa !190
    #dbg_value(double %23, !206, !DIExpression(), !211)
  %24 = fadd double %21, %23, !dbg !233
    #dbg_value(double %24, !197, !DIExpression(), !208)
    #dbg_value(!DIArgList(ptr %0, i64 64), !202, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !209)
  %25 = getelementptr inbounds nuw i8, ptr %0, i64 64, !dbg !234
    #dbg_value(ptr %25, !202, !DIExpression(), !209)
  %26 = load double, ptr %25, align 8, !dbg !235, !tbaa !190
    #dbg_value(double %26, !206, !DIExpression(), !211)
  %27 = fadd double %24, %26, !dbg !236
    #dbg_value(double %27, !197, !DIExpression(), !208)
    #dbg_value(!DIArgList(ptr %0, i64 72), !202, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !209)
  %28 = getelementptr inbounds nuw i8, ptr %0, i64 72, !dbg !237
    #dbg_value(ptr %28, !202, !DIExpression(), !209)
  %29 = load double, ptr %28, align 8, !dbg !238, !tbaa !190
    #dbg_value(double %29, !206, !DIExpression(), !211)
  %30 = fadd double %27, %29, !dbg !239
    #dbg_value(double %30, !197, !DIExpression(), !208)
    #dbg_value(!DIArgList(ptr %0, i64 80), !202, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !209)
  %31 = getelementptr inbounds nuw i8, ptr %0, i64 80, !dbg !240
    #dbg_value(ptr %31, !202, !DIExpression(), !209)
  %32 = load double, ptr %31, align 8, !dbg !241, !tbaa !190
    #dbg_value(double %32, !206, !DIExpression(), !211)
  %33 = fadd double %30, %32, !dbg !242
    #dbg_value(double %33, !197, !DIExpression(), !208)
    #dbg_value(!DIArgList(ptr %0, i64 88), !202, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !209)
  %34 = getelementptr inbounds nuw i8, ptr %0, i64 88, !dbg !243
    #dbg_value(ptr %34, !202, !DIExpression(), !209)
  %35 = load double, ptr %34, align 8, !dbg !244, !tbaa !190
    #dbg_value(double %35, !206, !DIExpression(), !211)
  %36 = fadd double %33, %35, !dbg !245
    #dbg_value(double %36, !197, !DIExpression(), !208)
    #dbg_value(!DIArgList(ptr %0, i64 96), !202, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !209)
  %37 = getelementptr inbounds nuw i8, ptr %0, i64 96, !dbg !246
    #dbg_value(ptr %37, !202, !DIExpression(), !209)
  %38 = load double, ptr %37, align 8, !dbg !247, !tbaa !190
    #dbg_value(double %38, !206, !DIExpression(), !211)
  %39 = fadd double %36, %38, !dbg !248
    #dbg_value(double %39, !197, !DIExpression(), !208)
    #dbg_value(!DIArgList(ptr %0, i64 104), !202, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !209)
  %40 = getelementptr inbounds nuw i8, ptr %0, i64 104, !dbg !249
    #dbg_value(ptr %40, !202, !DIExpression(), !209)
  %41 = load double, ptr %40, align 8, !dbg !250, !tbaa !190
    #dbg_value(double %41, !206, !DIExpression(), !211)
  %42 = fadd double %39, %41, !dbg !251
    #dbg_value(double %42, !197, !DIExpression(), !208)
    #dbg_value(!DIArgList(ptr %0, i64 112), !202, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !209)
  %43 = getelementptr inbounds nuw i8, ptr %0, i64 112, !dbg !252
    #dbg_value(ptr %43, !202, !DIExpression(), !209)
  %44 = load double, ptr %43, align 8, !dbg !253, !tbaa !190
    #dbg_value(double %44, !206, !DIExpression(), !211)
  %45 = fadd double %42, %44, !dbg !254
    #dbg_value(double %45, !197, !DIExpression(), !208)
    #dbg_value(!DIArgList(ptr %0, i64 120), !202, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !209)
  %46 = getelementptr inbounds nuw i8, ptr %0, i64 120, !dbg !255
    #dbg_value(ptr %46, !202, !DIExpression(), !209)
  %47 = load double, ptr %46, align 8, !dbg !256, !tbaa !190
    #dbg_value(double %47, !206, !DIExpression(), !211)
  %48 = fadd double %45, %47, !dbg !257
    #dbg_value(double %48, !197, !DIExpression(), !208)
    #dbg_value(!DIArgList(ptr %0, i64 128), !202, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !209)
  %49 = getelementptr inbounds nuw i8, ptr %0, i64 128, !dbg !258
    #dbg_value(ptr %49, !202, !DIExpression(), !209)
  %50 = load double, ptr %49, align 8, !dbg !259, !tbaa !190
    #dbg_value(double %50, !206, !DIExpression(), !211)
  %51 = fadd double %48, %50, !dbg !260
    #dbg_value(double %51, !197, !DIExpression(), !208)
    #dbg_value(!DIArgList(ptr %0, i64 136), !202, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !209)
  %52 = getelementptr inbounds nuw i8, ptr %0, i64 136, !dbg !261
    #dbg_value(ptr %52, !202, !DIExpression(), !209)
  %53 = load double, ptr %52, align 8, !dbg !262, !tbaa !190
    #dbg_value(double %53, !206, !DIExpression(), !211)
  %54 = fadd double %51, %53, !dbg !263
    #dbg_value(double %54, !197, !DIExpression(), !208)
    #dbg_value(!DIArgList(ptr %0, i64 144), !202, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !209)
  %55 = getelementptr inbounds nuw i8, ptr %0, i64 144, !dbg !264
    #dbg_value(ptr %55, !202, !DIExpression(), !209)
  %56 = load double, ptr %55, align 8, !dbg !265, !tbaa !190
    #dbg_value(double %56, !206, !DIExpression(), !211)
  %57 = fadd double %54, %56, !dbg !266
    #dbg_value(double %57, !197, !DIExpression(), !208)
    #dbg_value(!DIArgList(ptr %0, i64 152), !202, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !209)
  %58 = getelementptr inbounds nuw i8, ptr %0, i64 152, !dbg !267
    #dbg_value(ptr %58, !202, !DIExpression(), !209)
  %59 = load double, ptr %58, align 8, !dbg !268, !tbaa !190
    #dbg_value(double %59, !206, !DIExpression(), !211)
  %60 = fadd double %57, %59, !dbg !269
    #dbg_value(double %60, !197, !DIExpression(), !208)
    #dbg_value(!DIArgList(ptr %0, i64 160), !202, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !209)
  %61 = getelementptr inbounds nuw i8, ptr %0, i64 160, !dbg !270
    #dbg_value(ptr %61, !202, !DIExpression(), !209)
  %62 = load double, ptr %61, align 8, !dbg !271, !tbaa !190
    #dbg_value(double %62, !206, !DIExpression(), !211)
  %63 = fadd double %60, %62, !dbg !272
    #dbg_value(double %63, !197, !DIExpression(), !208)
    #dbg_value(!DIArgList(ptr %0, i64 168), !202, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !209)
  %64 = getelementptr inbounds nuw i8, ptr %0, i64 168, !dbg !273
    #dbg_value(ptr %64, !202, !DIExpression(), !209)
  %65 = load double, ptr %64, align 8, !dbg !274, !tbaa !190
    #dbg_value(double %65, !206, !DIExpression(), !211)
  %66 = fadd double %63, %65, !dbg !275
    #dbg_value(double %66, !197, !DIExpression(), !208)
    #dbg_value(!DIArgList(ptr %0, i64 176), !202, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !209)
  %67 = getelementptr inbounds nuw i8, ptr %0, i64 176, !dbg !276
    #dbg_value(ptr %67, !202, !DIExpression(), !209)
  %68 = load double, ptr %67, align 8, !dbg !277, !tbaa !190
    #dbg_value(double %68, !206, !DIExpression(), !211)
  %69 = fadd double %66, %68, !dbg !278
    #dbg_value(double %69, !197, !DIExpression(), !208)
    #dbg_value(!DIArgList(ptr %0, i64 184), !202, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !209)
  %70 = getelementptr inbounds nuw i8, ptr %0, i64 184, !dbg !279
    #dbg_value(ptr %70, !202, !DIExpression(), !209)
  %71 = load double, ptr %70, align 8, !dbg !280, !tbaa !190
    #dbg_value(double %71, !206, !DIExpression(), !211)
  %72 = fadd double %69, %71, !dbg !281
    #dbg_value(double %72, !197, !DIExpression(), !208)
    #dbg_value(!DIArgList(ptr %0, i64 192), !202, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !209)
  ret double %72, !dbg !282
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.vector.reduce.add.v4i32(<4 x i32>) #1

attributes #0 = { mustprogress noinline nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!61, !62, !63, !64, !65, !66, !67}
!llvm.ident = !{!68}
!llvm.errno.tbaa = !{!69}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, retainedTypes: !2, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "src/ring.cpp", directory: ".", checksumkind: CSK_MD5, checksum: "e84bd552785bf4f94a874da1e64d2615")
!2 = !{!3, !25, !41}
!3 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Ring<int, 64>", scope: !4, file: !1, line: 17, size: 2080, flags: DIFlagTypePassByValue, elements: !5, templateParams: !22, identifier: "_ZTSN4demo4RingIiLi64EEE")
!4 = !DINamespace(name: "demo", scope: null)
!5 = !{!6, !11, !13, !17}
!6 = !DIDerivedType(tag: DW_TAG_member, name: "items", scope: !3, file: !1, line: 5, baseType: !7, size: 2048)
!7 = !DICompositeType(tag: DW_TAG_array_type, baseType: !8, size: 2048, elements: !9)
!8 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!9 = !{!10}
!10 = !DISubrange(count: 64)
!11 = !DIDerivedType(tag: DW_TAG_member, name: "head", scope: !3, file: !1, line: 6, baseType: !12, size: 32, offset: 2048)
!12 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!13 = !DISubprogram(name: "push", linkageName: "_ZN4demo4RingIiLi64EE4pushEi", scope: !3, file: !1, line: 8, type: !14, scopeLine: 8, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!14 = !DISubroutineType(types: !15)
!15 = !{null, !16, !8}
!16 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !3, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!17 = !DISubprogram(name: "total", linkageName: "_ZNK4demo4RingIiLi64EE5totalEv", scope: !3, file: !1, line: 10, type: !18, scopeLine: 10, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!18 = !DISubroutineType(types: !19)
!19 = !{!8, !20}
!20 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !21, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!21 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !3)
!22 = !{!23, !24}
!23 = !DITemplateTypeParameter(name: "T", type: !8)
!24 = !DITemplateValueParameter(name: "N", type: !8, value: i32 64)
!25 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Ring<unsigned int, 64>", scope: !4, file: !1, line: 18, size: 2080, flags: DIFlagTypePassByValue, elements: !26, templateParams: !39, identifier: "_ZTSN4demo4RingIjLi64EEE")
!26 = !{!27, !29, !30, !34}
!27 = !DIDerivedType(tag: DW_TAG_member, name: "items", scope: !25, file: !1, line: 5, baseType: !28, size: 2048)
!28 = !DICompositeType(tag: DW_TAG_array_type, baseType: !12, size: 2048, elements: !9)
!29 = !DIDerivedType(tag: DW_TAG_member, name: "head", scope: !25, file: !1, line: 6, baseType: !12, size: 32, offset: 2048)
!30 = !DISubprogram(name: "push", linkageName: "_ZN4demo4RingIjLi64EE4pushEj", scope: !25, file: !1, line: 8, type: !31, scopeLine: 8, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!31 = !DISubroutineType(types: !32)
!32 = !{null, !33, !12}
!33 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !25, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!34 = !DISubprogram(name: "total", linkageName: "_ZNK4demo4RingIjLi64EE5totalEv", scope: !25, file: !1, line: 10, type: !35, scopeLine: 10, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!35 = !DISubroutineType(types: !36)
!36 = !{!12, !37}
!37 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !38, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!38 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !25)
!39 = !{!40, !24}
!40 = !DITemplateTypeParameter(name: "T", type: !12)
!41 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Ring<double, 24>", scope: !4, file: !1, line: 19, size: 1600, flags: DIFlagTypePassByValue, elements: !42, templateParams: !58, identifier: "_ZTSN4demo4RingIdLi24EEE")
!42 = !{!43, !48, !49, !53}
!43 = !DIDerivedType(tag: DW_TAG_member, name: "items", scope: !41, file: !1, line: 5, baseType: !44, size: 1536)
!44 = !DICompositeType(tag: DW_TAG_array_type, baseType: !45, size: 1536, elements: !46)
!45 = !DIBasicType(name: "double", size: 64, encoding: DW_ATE_float)
!46 = !{!47}
!47 = !DISubrange(count: 24)
!48 = !DIDerivedType(tag: DW_TAG_member, name: "head", scope: !41, file: !1, line: 6, baseType: !12, size: 32, offset: 1536)
!49 = !DISubprogram(name: "push", linkageName: "_ZN4demo4RingIdLi24EE4pushEd", scope: !41, file: !1, line: 8, type: !50, scopeLine: 8, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!50 = !DISubroutineType(types: !51)
!51 = !{null, !52, !45}
!52 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !41, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!53 = !DISubprogram(name: "total", linkageName: "_ZNK4demo4RingIdLi24EE5totalEv", scope: !41, file: !1, line: 10, type: !54, scopeLine: 10, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!54 = !DISubroutineType(types: !55)
!55 = !{!45, !56}
!56 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !57, size: 64, flags: DIFlagArtificial | DIFlagObjectPointer)
!57 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !41)
!58 = !{!59, !60}
!59 = !DITemplateTypeParameter(name: "T", type: !45)
!60 = !DITemplateValueParameter(name: "N", type: !8, value: i32 24)
!61 = !{i32 7, !"Dwarf Version", i32 5}
!62 = !{i32 2, !"Debug Info Version", i32 3}
!63 = !{i32 1, !"wchar_size", i32 4}
!64 = !{i32 8, !"PIC Level", i32 2}
!65 = !{i32 7, !"PIE Level", i32 2}
!66 = !{i32 7, !"uwtable", i32 2}
!67 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!68 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!69 = !{!70, !70, i64 0}
!70 = !{!"int", !71, i64 0}
!71 = !{!"omnipotent char", !72, i64 0}
!72 = !{!"Simple C++ TBAA"}
!73 = distinct !DISubprogram(name: "push", linkageName: "_ZN4demo4RingIiLi64EE4pushEi", scope: !3, file: !1, line: 8, type: !14, scopeLine: 8, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, declaration: !13, retainedNodes: !74, keyInstructions: true)
!74 = !{!75, !77}
!75 = !DILocalVariable(name: "this", arg: 1, scope: !73, type: !76, flags: DIFlagArtificial | DIFlagObjectPointer)
!76 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !3, size: 64)
!77 = !DILocalVariable(name: "item", arg: 2, scope: !73, file: !1, line: 8, type: !8)
!78 = !DILocation(line: 0, scope: !73)
!79 = !DILocation(line: 8, column: 69, scope: !73)
!80 = !DILocation(line: 8, column: 49, scope: !73, atomGroup: 2, atomRank: 2)
!81 = !DILocation(line: 8, column: 96, scope: !73)
!82 = !DILocation(line: 8, column: 43, scope: !73)
!83 = !DILocation(line: 8, column: 101, scope: !73, atomGroup: 1, atomRank: 1)
!84 = !DILocation(line: 8, column: 109, scope: !73, atomGroup: 3, atomRank: 1)
!85 = distinct !DISubprogram(name: "total", linkageName: "_ZNK4demo4RingIiLi64EE5totalEv", scope: !3, file: !1, line: 10, type: !18, scopeLine: 10, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, declaration: !17, retainedNodes: !86, keyInstructions: true)
!86 = !{!87, !89, !90, !94, !97, !98}
!87 = !DILocalVariable(name: "this", arg: 1, scope: !85, type: !88, flags: DIFlagArtificial | DIFlagObjectPointer)
!88 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !21, size: 64)
!89 = !DILocalVariable(name: "sum", scope: !85, file: !1, line: 11, type: !8)
!90 = !DILocalVariable(name: "__range2", scope: !91, type: !92, flags: DIFlagArtificial)
!91 = distinct !DILexicalBlock(scope: !85, file: !1, line: 12, column: 9)
!92 = !DIDerivedType(tag: DW_TAG_reference_type, baseType: !93, size: 64)
!93 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !7)
!94 = !DILocalVariable(name: "__begin0", scope: !91, type: !95, flags: DIFlagArtificial)
!95 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !96, size: 64)
!96 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !8)
!97 = !DILocalVariable(name: "__end0", scope: !91, type: !95, flags: DIFlagArtificial)
!98 = !DILocalVariable(name: "item", scope: !99, file: !1, line: 12, type: !8)
!99 = distinct !DILexicalBlock(scope: !91, file: !1, line: 12, column: 9)
!100 = !DILocation(line: 0, scope: !85)
!101 = !DILocation(line: 0, scope: !91)
!102 = !DILocation(line: 12, column: 21, scope: !99, atomGroup: 7, atomRank: 2)
!103 = !DILocation(line: 12, column: 21, scope: !91, atomGroup: 134, atomRank: 1)
!104 = !DILocation(line: 12, column: 21, scope: !99, atomGroup: 135, atomRank: 2)
!105 = !DILocation(line: 12, column: 34, scope: !99, atomGroup: 136, atomRank: 2)
!106 = !DILocation(line: 12, column: 21, scope: !91, atomGroup: 138, atomRank: 1)
!107 = !DILocation(line: 12, column: 21, scope: !99, atomGroup: 139, atomRank: 2)
!108 = !DILocation(line: 12, column: 34, scope: !99, atomGroup: 140, atomRank: 2)
!109 = !DILocation(line: 12, column: 21, scope: !91, atomGroup: 142, atomRank: 1)
!110 = !DILocation(line: 12, column: 21, scope: !99, atomGroup: 143, atomRank: 2)
!111 = !DILocation(line: 12, column: 34, scope: !99, atomGroup: 144, atomRank: 2)
!112 = !DILocation(line: 12, column: 21, scope: !91, atomGroup: 146, atomRank: 1)
!113 = !DILocation(line: 12, column: 21, scope: !99, atomGroup: 147, atomRank: 2)
!114 = !DILocation(line: 12, column: 34, scope: !99, atomGroup: 148, atomRank: 2)
!115 = !DILocation(line: 12, column: 21, scope: !91, atomGroup: 150, atomRank: 1)
!116 = !DILocation(line: 12, column: 21, scope: !99, atomGroup: 151, atomRank: 2)
!117 = !DILocation(line: 12, column: 34, scope: !99, atomGroup: 152, atomRank: 2)
!118 = !DILocation(line: 12, column: 21, scope: !91, atomGroup: 154, atomRank: 1)
!119 = !DILocation(line: 12, column: 21, scope: !99, atomGroup: 155, atomRank: 2)
!120 = !DILocation(line: 12, column: 34, scope: !99, atomGroup: 156, atomRank: 2)
!121 = !DILocation(line: 12, column: 21, scope: !91, atomGroup: 158, atomRank: 1)
!122 = !DILocation(line: 12, column: 21, scope: !99, atomGroup: 159, atomRank: 2)
!123 = !DILocation(line: 12, column: 34, scope: !99, atomGroup: 160, atomRank: 2)
!124 = !DILocation(line: 12, column: 21, scope: !91, atomGroup: 6, atomRank: 1)
!125 = !DILocation(line: 13, column: 9, scope: !85, atomGroup: 12, atomRank: 1)
!126 = distinct !DISubprogram(name: "push", linkageName: "_ZN4demo4RingIjLi64EE4pushEj", scope: !25, file: !1, line: 8, type: !31, scopeLine: 8, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, declaration: !30, retainedNodes: !127, keyInstructions: true)
!127 = !{!128, !130}
!128 = !DILocalVariable(name: "this", arg: 1, scope: !126, type: !129, flags: DIFlagArtificial | DIFlagObjectPointer)
!129 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !25, size: 64)
!130 = !DILocalVariable(name: "item", arg: 2, scope: !126, file: !1, line: 8, type: !12)
!131 = !DILocation(line: 0, scope: !126)
!132 = !DILocation(line: 8, column: 69, scope: !126)
!133 = !DILocation(line: 8, column: 49, scope: !126, atomGroup: 2, atomRank: 2)
!134 = !DILocation(line: 8, column: 96, scope: !126)
!135 = !DILocation(line: 8, column: 43, scope: !126)
!136 = !DILocation(line: 8, column: 101, scope: !126, atomGroup: 1, atomRank: 1)
!137 = !DILocation(line: 8, column: 109, scope: !126, atomGroup: 3, atomRank: 1)
!138 = distinct !DISubprogram(name: "total", linkageName: "_ZNK4demo4RingIjLi64EE5totalEv", scope: !25, file: !1, line: 10, type: !35, scopeLine: 10, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, declaration: !34, retainedNodes: !139, keyInstructions: true)
!139 = !{!140, !142, !143, !147, !150, !151}
!140 = !DILocalVariable(name: "this", arg: 1, scope: !138, type: !141, flags: DIFlagArtificial | DIFlagObjectPointer)
!141 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !38, size: 64)
!142 = !DILocalVariable(name: "sum", scope: !138, file: !1, line: 11, type: !12)
!143 = !DILocalVariable(name: "__range2", scope: !144, type: !145, flags: DIFlagArtificial)
!144 = distinct !DILexicalBlock(scope: !138, file: !1, line: 12, column: 9)
!145 = !DIDerivedType(tag: DW_TAG_reference_type, baseType: !146, size: 64)
!146 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !28)
!147 = !DILocalVariable(name: "__begin0", scope: !144, type: !148, flags: DIFlagArtificial)
!148 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !149, size: 64)
!149 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !12)
!150 = !DILocalVariable(name: "__end0", scope: !144, type: !148, flags: DIFlagArtificial)
!151 = !DILocalVariable(name: "item", scope: !152, file: !1, line: 12, type: !12)
!152 = distinct !DILexicalBlock(scope: !144, file: !1, line: 12, column: 9)
!153 = !DILocation(line: 0, scope: !138)
!154 = !DILocation(line: 0, scope: !144)
!155 = !DILocation(line: 12, column: 21, scope: !152, atomGroup: 7, atomRank: 2)
!156 = !DILocation(line: 12, column: 21, scope: !144, atomGroup: 162, atomRank: 1)
!157 = !DILocation(line: 12, column: 21, scope: !152, atomGroup: 163, atomRank: 2)
!158 = !DILocation(line: 12, column: 34, scope: !152, atomGroup: 164, atomRank: 2)
!159 = !DILocation(line: 12, column: 21, scope: !144, atomGroup: 166, atomRank: 1)
!160 = !DILocation(line: 12, column: 21, scope: !152, atomGroup: 167, atomRank: 2)
!161 = !DILocation(line: 12, column: 34, scope: !152, atomGroup: 168, atomRank: 2)
!162 = !DILocation(line: 12, column: 21, scope: !144, atomGroup: 170, atomRank: 1)
!163 = !DILocation(line: 12, column: 21, scope: !152, atomGroup: 171, atomRank: 2)
!164 = !DILocation(line: 12, column: 34, scope: !152, atomGroup: 172, atomRank: 2)
!165 = !DILocation(line: 12, column: 21, scope: !144, atomGroup: 174, atomRank: 1)
!166 = !DILocation(line: 12, column: 21, scope: !152, atomGroup: 175, atomRank: 2)
!167 = !DILocation(line: 12, column: 34, scope: !152, atomGroup: 176, atomRank: 2)
!168 = !DILocation(line: 12, column: 21, scope: !144, atomGroup: 178, atomRank: 1)
!169 = !DILocation(line: 12, column: 21, scope: !152, atomGroup: 179, atomRank: 2)
!170 = !DILocation(line: 12, column: 34, scope: !152, atomGroup: 180, atomRank: 2)
!171 = !DILocation(line: 12, column: 21, scope: !144, atomGroup: 182, atomRank: 1)
!172 = !DILocation(line: 12, column: 21, scope: !152, atomGroup: 183, atomRank: 2)
!173 = !DILocation(line: 12, column: 34, scope: !152, atomGroup: 184, atomRank: 2)
!174 = !DILocation(line: 12, column: 21, scope: !144, atomGroup: 186, atomRank: 1)
!175 = !DILocation(line: 12, column: 21, scope: !152, atomGroup: 187, atomRank: 2)
!176 = !DILocation(line: 12, column: 34, scope: !152, atomGroup: 188, atomRank: 2)
!177 = !DILocation(line: 12, column: 21, scope: !144, atomGroup: 6, atomRank: 1)
!178 = !DILocation(line: 13, column: 9, scope: !138, atomGroup: 12, atomRank: 1)
!179 = distinct !DISubprogram(name: "push", linkageName: "_ZN4demo4RingIdLi24EE4pushEd", scope: !41, file: !1, line: 8, type: !50, scopeLine: 8, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, declaration: !49, retainedNodes: !180, keyInstructions: true)
!180 = !{!181, !183}
!181 = !DILocalVariable(name: "this", arg: 1, scope: !179, type: !182, flags: DIFlagArtificial | DIFlagObjectPointer)
!182 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !41, size: 64)
!183 = !DILocalVariable(name: "item", arg: 2, scope: !179, file: !1, line: 8, type: !45)
!184 = !DILocation(line: 0, scope: !179)
!185 = !DILocation(line: 8, column: 69, scope: !179)
!186 = !DILocation(line: 8, column: 49, scope: !179, atomGroup: 2, atomRank: 2)
!187 = !DILocation(line: 8, column: 96, scope: !179)
!188 = !DILocation(line: 8, column: 43, scope: !179)
!189 = !DILocation(line: 8, column: 101, scope: !179, atomGroup: 1, atomRank: 1)
!190 = !{!191, !191, i64 0}
!191 = !{!"double", !71, i64 0}
!192 = !DILocation(line: 8, column: 109, scope: !179, atomGroup: 3, atomRank: 1)
!193 = distinct !DISubprogram(name: "total", linkageName: "_ZNK4demo4RingIdLi24EE5totalEv", scope: !41, file: !1, line: 10, type: !54, scopeLine: 10, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, declaration: !53, retainedNodes: !194, keyInstructions: true)
!194 = !{!195, !197, !198, !202, !205, !206}
!195 = !DILocalVariable(name: "this", arg: 1, scope: !193, type: !196, flags: DIFlagArtificial | DIFlagObjectPointer)
!196 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !57, size: 64)
!197 = !DILocalVariable(name: "sum", scope: !193, file: !1, line: 11, type: !45)
!198 = !DILocalVariable(name: "__range2", scope: !199, type: !200, flags: DIFlagArtificial)
!199 = distinct !DILexicalBlock(scope: !193, file: !1, line: 12, column: 9)
!200 = !DIDerivedType(tag: DW_TAG_reference_type, baseType: !201, size: 64)
!201 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !44)
!202 = !DILocalVariable(name: "__begin0", scope: !199, type: !203, flags: DIFlagArtificial)
!203 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !204, size: 64)
!204 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !45)
!205 = !DILocalVariable(name: "__end0", scope: !199, type: !203, flags: DIFlagArtificial)
!206 = !DILocalVariable(name: "item", scope: !207, file: !1, line: 12, type: !45)
!207 = distinct !DILexicalBlock(scope: !199, file: !1, line: 12, column: 9)
!208 = !DILocation(line: 0, scope: !193)
!209 = !DILocation(line: 0, scope: !199)
!210 = !DILocation(line: 12, column: 21, scope: !207, atomGroup: 7, atomRank: 2)
!211 = !DILocation(line: 0, scope: !207)
!212 = !DILocation(line: 12, column: 34, scope: !207, atomGroup: 8, atomRank: 2)
!213 = !DILocation(line: 12, column: 21, scope: !199, atomGroup: 19, atomRank: 1)
!214 = !DILocation(line: 12, column: 21, scope: !207, atomGroup: 20, atomRank: 2)
!215 = !DILocation(line: 12, column: 34, scope: !207, atomGroup: 21, atomRank: 2)
!216 = !DILocation(line: 12, column: 21, scope: !199, atomGroup: 24, atomRank: 1)
!217 = !DILocation(line: 12, column: 21, scope: !207, atomGroup: 25, atomRank: 2)
!218 = !DILocation(line: 12, column: 34, scope: !207, atomGroup: 26, atomRank: 2)
!219 = !DILocation(line: 12, column: 21, scope: !199, atomGroup: 29, atomRank: 1)
!220 = !DILocation(line: 12, column: 21, scope: !207, atomGroup: 30, atomRank: 2)
!221 = !DILocation(line: 12, column: 34, scope: !207, atomGroup: 31, atomRank: 2)
!222 = !DILocation(line: 12, column: 21, scope: !199, atomGroup: 34, atomRank: 1)
!223 = !DILocation(line: 12, column: 21, scope: !207, atomGroup: 35, atomRank: 2)
!224 = !DILocation(line: 12, column: 34, scope: !207, atomGroup: 36, atomRank: 2)
!225 = !DILocation(line: 12, column: 21, scope: !199, atomGroup: 39, atomRank: 1)
!226 = !DILocation(line: 12, column: 21, scope: !207, atomGroup: 40, atomRank: 2)
!227 = !DILocation(line: 12, column: 34, scope: !207, atomGroup: 41, atomRank: 2)
!228 = !DILocation(line: 12, column: 21, scope: !199, atomGroup: 44, atomRank: 1)
!229 = !DILocation(line: 12, column: 21, scope: !207, atomGroup: 45, atomRank: 2)
!230 = !DILocation(line: 12, column: 34, scope: !207, atomGroup: 46, atomRank: 2)
!231 = !DILocation(line: 12, column: 21, scope: !199, atomGroup: 49, atomRank: 1)
!232 = !DILocation(line: 12, column: 21, scope: !207, atomGroup: 50, atomRank: 2)
!233 = !DILocation(line: 12, column: 34, scope: !207, atomGroup: 51, atomRank: 2)
!234 = !DILocation(line: 12, column: 21, scope: !199, atomGroup: 54, atomRank: 1)
!235 = !DILocation(line: 12, column: 21, scope: !207, atomGroup: 55, atomRank: 2)
!236 = !DILocation(line: 12, column: 34, scope: !207, atomGroup: 56, atomRank: 2)
!237 = !DILocation(line: 12, column: 21, scope: !199, atomGroup: 59, atomRank: 1)
!238 = !DILocation(line: 12, column: 21, scope: !207, atomGroup: 60, atomRank: 2)
!239 = !DILocation(line: 12, column: 34, scope: !207, atomGroup: 61, atomRank: 2)
!240 = !DILocation(line: 12, column: 21, scope: !199, atomGroup: 64, atomRank: 1)
!241 = !DILocation(line: 12, column: 21, scope: !207, atomGroup: 65, atomRank: 2)
!242 = !DILocation(line: 12, column: 34, scope: !207, atomGroup: 66, atomRank: 2)
!243 = !DILocation(line: 12, column: 21, scope: !199, atomGroup: 69, atomRank: 1)
!244 = !DILocation(line: 12, column: 21, scope: !207, atomGroup: 70, atomRank: 2)
!245 = !DILocation(line: 12, column: 34, scope: !207, atomGroup: 71, atomRank: 2)
!246 = !DILocation(line: 12, column: 21, scope: !199, atomGroup: 74, atomRank: 1)
!247 = !DILocation(line: 12, column: 21, scope: !207, atomGroup: 75, atomRank: 2)
!248 = !DILocation(line: 12, column: 34, scope: !207, atomGroup: 76, atomRank: 2)
!249 = !DILocation(line: 12, column: 21, scope: !199, atomGroup: 79, atomRank: 1)
!250 = !DILocation(line: 12, column: 21, scope: !207, atomGroup: 80, atomRank: 2)
!251 = !DILocation(line: 12, column: 34, scope: !207, atomGroup: 81, atomRank: 2)
!252 = !DILocation(line: 12, column: 21, scope: !199, atomGroup: 84, atomRank: 1)
!253 = !DILocation(line: 12, column: 21, scope: !207, atomGroup: 85, atomRank: 2)
!254 = !DILocation(line: 12, column: 34, scope: !207, atomGroup: 86, atomRank: 2)
!255 = !DILocation(line: 12, column: 21, scope: !199, atomGroup: 89, atomRank: 1)
!256 = !DILocation(line: 12, column: 21, scope: !207, atomGroup: 90, atomRank: 2)
!257 = !DILocation(line: 12, column: 34, scope: !207, atomGroup: 91, atomRank: 2)
!258 = !DILocation(line: 12, column: 21, scope: !199, atomGroup: 94, atomRank: 1)
!259 = !DILocation(line: 12, column: 21, scope: !207, atomGroup: 95, atomRank: 2)
!260 = !DILocation(line: 12, column: 34, scope: !207, atomGroup: 96, atomRank: 2)
!261 = !DILocation(line: 12, column: 21, scope: !199, atomGroup: 99, atomRank: 1)
!262 = !DILocation(line: 12, column: 21, scope: !207, atomGroup: 100, atomRank: 2)
!263 = !DILocation(line: 12, column: 34, scope: !207, atomGroup: 101, atomRank: 2)
!264 = !DILocation(line: 12, column: 21, scope: !199, atomGroup: 104, atomRank: 1)
!265 = !DILocation(line: 12, column: 21, scope: !207, atomGroup: 105, atomRank: 2)
!266 = !DILocation(line: 12, column: 34, scope: !207, atomGroup: 106, atomRank: 2)
!267 = !DILocation(line: 12, column: 21, scope: !199, atomGroup: 109, atomRank: 1)
!268 = !DILocation(line: 12, column: 21, scope: !207, atomGroup: 110, atomRank: 2)
!269 = !DILocation(line: 12, column: 34, scope: !207, atomGroup: 111, atomRank: 2)
!270 = !DILocation(line: 12, column: 21, scope: !199, atomGroup: 114, atomRank: 1)
!271 = !DILocation(line: 12, column: 21, scope: !207, atomGroup: 115, atomRank: 2)
!272 = !DILocation(line: 12, column: 34, scope: !207, atomGroup: 116, atomRank: 2)
!273 = !DILocation(line: 12, column: 21, scope: !199, atomGroup: 119, atomRank: 1)
!274 = !DILocation(line: 12, column: 21, scope: !207, atomGroup: 120, atomRank: 2)
!275 = !DILocation(line: 12, column: 34, scope: !207, atomGroup: 121, atomRank: 2)
!276 = !DILocation(line: 12, column: 21, scope: !199, atomGroup: 124, atomRank: 1)
!277 = !DILocation(line: 12, column: 21, scope: !207, atomGroup: 125, atomRank: 2)
!278 = !DILocation(line: 12, column: 34, scope: !207, atomGroup: 126, atomRank: 2)
!279 = !DILocation(line: 12, column: 21, scope: !199, atomGroup: 129, atomRank: 1)
!280 = !DILocation(line: 12, column: 21, scope: !207, atomGroup: 130, atomRank: 2)
!281 = !DILocation(line: 12, column: 34, scope: !207, atomGroup: 131, atomRank: 2)
!282 = !DILocation(line: 13, column: 9, scope: !193, atomGroup: 12, atomRank: 1)
