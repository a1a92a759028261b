; ModuleID = 'src/calc.c'
source_filename = "src/calc.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%struct.Parser = type { ptr, ptr, i32 }

@.str = private unnamed_addr constant [9 x i8] c"bad code\00", align 1, !dbg !0
@stderr = external local_unnamed_addr global ptr, align 8
@.str.1 = private unnamed_addr constant [10 x i8] c"calc: %s\0A\00", align 1, !dbg !7
@.str.2 = private unnamed_addr constant [11 x i8] c"expected )\00", align 1, !dbg !12
@.str.3 = private unnamed_addr constant [9 x i8] c"too long\00", align 1, !dbg !17

; Function Attrs: nofree nounwind uwtable
define dso_local i64 @run(ptr noundef readonly captures(none) %0) local_unnamed_addr #0 !dbg !44 {
  %2 = alloca [128 x i64], align 16, !DIAssignID !58
    #dbg_assign(i1 poison, !52, !DIExpression(), !58, ptr %2, !DIExpression(), !59)
    #dbg_value(ptr %0, !51, !DIExpression(), !59)
  call void @llvm.lifetime.start.p0(ptr nonnull %2) #6, !dbg !60
    #dbg_value(ptr %2, !56, !DIExpression(), !59)
  br label %3, !dbg !61

3:                                                ; preds = %15, %1
  %4 = phi ptr [ %0, %1 ], [ %16, %15 ]
  %5 = phi ptr [ %2, %1 ], [ %17, %15 ]
  %6 = getelementptr inbounds i8, ptr %5, i64 -8
  br label %7, !dbg !62

7:                                                ; preds = %3, %42
  %8 = phi ptr [ %9, %42 ], [ %4, %3 ]
    #dbg_value(ptr %5, !56, !DIExpression(), !59)
    #dbg_value(ptr %8, !51, !DIExpression(), !59)
  %9 = getelementptr inbounds nuw i8, ptr %8, i64 8, !dbg !65
    #dbg_value(ptr %9, !51, !DIExpression(), !59)
  %10 = load i64, ptr %8, align 8, !dbg !66, !tbaa !67
  switch i64 %10, label %48 [
    i64 0, label %11
    i64 1, label %18
    i64 2, label %24
    i64 3, label %30
    i64 4, label %36
    i64 5, label %42
    i64 6, label %45
  ], !dbg !62

11:                                               ; preds = %7
  %12 = getelementptr inbounds nuw i8, ptr %8, i64 16, !dbg !69
    #dbg_value(ptr %12, !51, !DIExpression(), !59)
  %13 = load i64, ptr %9, align 8, !dbg !71, !tbaa !67
  %14 = getelementptr inbounds nuw i8, ptr %5, i64 8, !dbg !72
    #dbg_value(ptr %14, !56, !DIExpression(), !59)
  store i64 %13, ptr %5, align 8, !dbg !73, !tbaa !67
  br label %15, !dbg !74

15:                                               ; preds = %11, %18, %24, %30, %36
  %16 = phi ptr [ %9, %36 ], [ %9, %30 ], [ %9, %24 ], [ %9, %18 ], [ %12, %11 ]
  %17 = phi ptr [ %37, %36 ], [ %31, %30 ], [ %25, %24 ], [ %19, %18 ], [ %14, %11 ]
  br label %3, !dbg !62

18:                                               ; preds = %7
  %19 = getelementptr inbounds i8, ptr %5, i64 -8, !dbg !75
    #dbg_value(ptr %19, !56, !DIExpression(), !59)
  %20 = load i64, ptr %19, align 8, !dbg !76, !tbaa !67
  %21 = getelementptr inbounds i8, ptr %5, i64 -16, !dbg !77
  %22 = load i64, ptr %21, align 8, !dbg !78, !tbaa !67
  %23 = add nsw i64 %22, %20, !dbg !79
  store i64 %23, ptr %21, align 8, !dbg !80, !tbaa !67
  br label %15, !dbg !81

24:                                               ; preds = %7
  %25 = getelementptr inbounds i8, ptr %5, i64 -8, !dbg !82
    #dbg_value(ptr %25, !56, !DIExpression(), !59)
  %26 = load i64, ptr %25, align 8, !dbg !83, !tbaa !67
  %27 = getelementptr inbounds i8, ptr %5, i64 -16, !dbg !84
  %28 = load i64, ptr %27, align 8, !dbg !85, !tbaa !67
  %29 = sub nsw i64 %28, %26, !dbg !86
  store i64 %29, ptr %27, align 8, !dbg !87, !tbaa !67
  br label %15, !dbg !88

30:                                               ; preds = %7
  %31 = getelementptr inbounds i8, ptr %5, i64 -8, !dbg !89
    #dbg_value(ptr %31, !56, !DIExpression(), !59)
  %32 = load i64, ptr %31, align 8, !dbg !90, !tbaa !67
  %33 = getelementptr inbounds i8, ptr %5, i64 -16, !dbg !91
  %34 = load i64, ptr %33, align 8, !dbg !92, !tbaa !67
  %35 = mul nsw i64 %34, %32, !dbg !93
  store i64 %35, ptr %33, align 8, !dbg !94, !tbaa !67
  br label %15, !dbg !95

36:                                               ; preds = %7
  %37 = getelementptr inbounds i8, ptr %5, i64 -8, !dbg !96
    #dbg_value(ptr %37, !56, !DIExpression(), !59)
  %38 = load i64, ptr %37, align 8, !dbg !97, !tbaa !67
  %39 = getelementptr inbounds i8, ptr %5, i64 -16, !dbg !98
  %40 = load i64, ptr %39, align 8, !dbg !99, !tbaa !67
  %41 = sdiv i64 %40, %38, !dbg !100
  store i64 %41, ptr %39, align 8, !dbg !101, !tbaa !67
  br label %15, !dbg !102

42:                                               ; preds = %7
  %43 = load i64, ptr %6, align 8, !dbg !103, !tbaa !67
  %44 = sub nsw i64 0, %43, !dbg !104
  store i64 %44, ptr %6, align 8, !dbg !105, !tbaa !67
  br label %7, !dbg !106

45:                                               ; preds = %7
  %46 = getelementptr inbounds i8, ptr %5, i64 -8, !dbg !107
  %47 = load i64, ptr %46, align 8, !dbg !108, !tbaa !67
  call void @llvm.lifetime.end.p0(ptr nonnull %2) #6, !dbg !109
  ret i64 %47, !dbg !110

48:                                               ; preds = %7
  tail call fastcc void @fail(ptr noundef nonnull @.str), !dbg !111
  unreachable, !dbg !112
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: cold nofree noreturn nounwind uwtable
define internal fastcc void @fail(ptr noundef %0) unnamed_addr #2 !dbg !113 {
    #dbg_value(ptr %0, !119, !DIExpression(), !120)
  %2 = load ptr, ptr @stderr, align 8, !dbg !121, !tbaa !122
  %3 = tail call i32 (ptr, ptr, ...) @fprintf(ptr noundef %2, ptr noundef nonnull @.str.1, ptr noundef %0) #7, !dbg !125
  tail call void @exit(i32 noundef 1) #8, !dbg !126
  unreachable, !dbg !126
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: nofree nounwind uwtable
define dso_local i64 @evaluate(ptr noundef %0) local_unnamed_addr #0 !dbg !127 {
  %2 = alloca [128 x i64], align 16, !DIAssignID !144
  %3 = alloca [256 x i64], align 16, !DIAssignID !145
    #dbg_assign(i1 poison, !132, !DIExpression(), !145, ptr %3, !DIExpression(), !146)
  %4 = alloca %struct.Parser, align 8, !DIAssignID !147
    #dbg_assign(i1 poison, !136, !DIExpression(), !147, ptr %4, !DIExpression(), !146)
    #dbg_value(ptr %0, !131, !DIExpression(), !146)
  call void @llvm.lifetime.start.p0(ptr nonnull %3) #6, !dbg !148
  call void @llvm.lifetime.start.p0(ptr nonnull %4) #6, !dbg !149
  store ptr %0, ptr %4, align 8, !dbg !150, !tbaa !151, !DIAssignID !155
    #dbg_assign(ptr %0, !136, !DIExpression(DW_OP_LLVM_fragment, 0, 64), !155, ptr %4, !DIExpression(), !146)
  %5 = getelementptr inbounds nuw i8, ptr %4, i64 8, !dbg !156
  store ptr %3, ptr %5, align 8, !dbg !150, !tbaa !157, !DIAssignID !158
    #dbg_assign(ptr %3, !136, !DIExpression(DW_OP_LLVM_fragment, 64, 64), !158, ptr %5, !DIExpression(), !146)
  %6 = getelementptr inbounds nuw i8, ptr %4, i64 16, !dbg !156
  store i32 0, ptr %6, align 8, !dbg !150, !tbaa !159, !DIAssignID !160
    #dbg_assign(i32 0, !136, !DIExpression(DW_OP_LLVM_fragment, 128, 32), !160, ptr %6, !DIExpression(), !146)
  %7 = getelementptr inbounds nuw i8, ptr %4, i64 20, !dbg !156
  store i32 0, ptr %7, align 4, !dbg !156, !DIAssignID !161
    #dbg_assign(i32 0, !136, !DIExpression(DW_OP_LLVM_fragment, 160, 32), !161, ptr %7, !DIExpression(), !146)
  call fastcc void @sum(ptr noundef %4), !dbg !162
    #dbg_value(ptr %4, !163, !DIExpression(), !170)
    #dbg_value(i64 6, !169, !DIExpression(), !170)
  %8 = load i32, ptr %6, align 8, !dbg !172, !tbaa !159
  %9 = icmp eq i32 %8, 255, !dbg !174
  br i1 %9, label %10, label %11, !dbg !175

10:                                               ; preds = %1
  call fastcc void @fail(ptr noundef nonnull @.str.3), !dbg !176
  unreachable, !dbg !176

11:                                               ; preds = %1
  %12 = load ptr, ptr %5, align 8, !dbg !177, !tbaa !157
    #dbg_assign(i32 %8, !136, !DIExpression(DW_OP_plus_uconst, 1, DW_OP_stack_value, DW_OP_LLVM_fragment, 128, 32), !178, ptr %6, !DIExpression(), !146)
  %13 = sext i32 %8 to i64, !dbg !179
  %14 = getelementptr inbounds i64, ptr %12, i64 %13, !dbg !179
  store i64 6, ptr %14, align 8, !dbg !180, !tbaa !67
    #dbg_assign(i1 poison, !52, !DIExpression(), !144, ptr %2, !DIExpression(), !181)
    #dbg_value(ptr %3, !51, !DIExpression(), !181)
  call void @llvm.lifetime.start.p0(ptr nonnull %2) #6, !dbg !183
    #dbg_value(ptr %2, !56, !DIExpression(), !181)
  br label %15, !dbg !184

15:                                               ; preds = %27, %11
  %16 = phi ptr [ %3, %11 ], [ %28, %27 ]
  %17 = phi ptr [ %2, %11 ], [ %29, %27 ]
  %18 = getelementptr inbounds i8, ptr %17, i64 -8
  br label %19, !dbg !185

19:                                               ; preds = %15, %54
  %20 = phi ptr [ %21, %54 ], [ %16, %15 ]
    #dbg_value(ptr %17, !56, !DIExpression(), !181)
    #dbg_value(ptr %20, !51, !DIExpression(), !181)
  %21 = getelementptr inbounds nuw i8, ptr %20, i64 8, !dbg !186
    #dbg_value(ptr %21, !51, !DIExpression(), !181)
  %22 = load i64, ptr %20, align 8, !dbg !187, !tbaa !67
  switch i64 %22, label %57 [
    i64 0, label %23
    i64 1, label %30
    i64 2, label %36
    i64 3, label %42
    i64 4, label %48
    i64 5, label %54
    i64 6, label %58
  ], !dbg !185

23:                                               ; preds = %19
  %24 = getelementptr inbounds nuw i8, ptr %20, i64 16, !dbg !188
    #dbg_value(ptr %24, !51, !DIExpression(), !181)
  %25 = load i64, ptr %21, align 8, !dbg !189, !tbaa !67
  %26 = getelementptr inbounds nuw i8, ptr %17, i64 8, !dbg !190
    #dbg_value(ptr %26, !56, !DIExpression(), !181)
  store i64 %25, ptr %17, align 8, !dbg !191, !tbaa !67
  br label %27, !dbg !192

27:                                               ; preds = %23, %30, %36, %42, %48
  %28 = phi ptr [ %21, %48 ], [ %21, %42 ], [ %21, %36 ], [ %21, %30 ], [ %24, %23 ]
  %29 = phi ptr [ %49, %48 ], [ %43, %42 ], [ %37, %36 ], [ %31, %30 ], [ %26, %23 ]
  br label %15, !dbg !185

30:                                               ; preds = %19
  %31 = getelementptr inbounds i8, ptr %17, i64 -8, !dbg !193
    #dbg_value(ptr %31, !56, !DIExpression(), !181)
  %32 = load i64, ptr %31, align 8, !dbg !194, !tbaa !67
  %33 = getelementptr inbounds i8, ptr %17, i64 -16, !dbg !195
  %34 = load i64, ptr %33, align 8, !dbg !196, !tbaa !67
  %35 = add nsw i64 %34, %32, !dbg !197
  store i64 %35, ptr %33, align 8, !dbg !198, !tbaa !67
  br label %27, !dbg !199

36:                                               ; preds = %19
  %37 = getelementptr inbounds i8, ptr %17, i64 -8, !dbg !200
    #dbg_value(ptr %37, !56, !DIExpression(), !181)
  %38 = load i64, ptr %37, align 8, !dbg !201, !tbaa !67
  %39 = getelementptr inbounds i8, ptr %17, i64 -16, !dbg !202
  %40 = load i64, ptr %39, align 8, !dbg !203, !tbaa !67
  %41 = sub nsw i64 %40, %38, !dbg !204
  store i64 %41, ptr %39, align 8, !dbg !205, !tbaa !67
  br label %27, !dbg !206

42:                                               ; preds = %19
  %43 = getelementptr inbounds i8, ptr %17, i64 -8, !dbg !207
    #dbg_value(ptr %43, !56, !DIExpression(), !181)
  %44 = load i64, ptr %43, align 8, !dbg !208, !tbaa !67
  %45 = getelementptr inbounds i8, ptr %17, i64 -16, !dbg !209
  %46 = load i64, ptr %45, align 8, !dbg !210, !tbaa !67
  %47 = mul nsw i64 %46, %44, !dbg !211
  store i64 %47, ptr %45, align 8, !dbg !212, !tbaa !67
  br label %27, !dbg !213

48:                                               ; preds = %19
  %49 = getelementptr inbounds i8, ptr %17, i64 -8, !dbg !214
    #dbg_value(ptr %49, !56, !DIExpression(), !181)
  %50 = load i64, ptr %49, align 8, !dbg !215, !tbaa !67
  %51 = getelementptr inbounds i8, ptr %17, i64 -16, !dbg !216
  %52 = load i64, ptr %51, align 8, !dbg !217, !tbaa !67
  %53 = sdiv i64 %52, %50, !dbg !218
  store i64 %53, ptr %51, align 8, !dbg !219, !tbaa !67
  br label %27, !dbg !220

54:                                               ; preds = %19
  %55 = load i64, ptr %18, align 8, !dbg !221, !tbaa !67
  %56 = sub nsw i64 0, %55, !dbg !222
  store i64 %56, ptr %18, align 8, !dbg !223, !tbaa !67
  br label %19, !dbg !224

57:                                               ; preds = %19
  call fastcc void @fail(ptr noundef nonnull @.str), !dbg !225
  unreachable, !dbg !226

58:                                               ; preds = %19
  %59 = getelementptr inbounds i8, ptr %17, i64 -8, !dbg !227
  %60 = load i64, ptr %59, align 8, !dbg !228, !tbaa !67
  call void @llvm.lifetime.end.p0(ptr nonnull %2) #6, !dbg !229
  call void @llvm.lifetime.end.p0(ptr nonnull %4) #6, !dbg !230
  call void @llvm.lifetime.end.p0(ptr nonnull %3) #6, !dbg !230
  ret i64 %60, !dbg !231
}

; Function Attrs: nofree nounwind uwtable
define internal fastcc void @sum(ptr noundef nonnull captures(none) %0) unnamed_addr #0 !dbg !232 {
    #dbg_value(ptr %0, !236, !DIExpression(), !239)
    #dbg_value(ptr %0, !240, !DIExpression(), !245)
  tail call fastcc void @factor(ptr noundef nonnull %0), !dbg !247
  %2 = getelementptr inbounds nuw i8, ptr %0, i64 16
  %3 = getelementptr inbounds nuw i8, ptr %0, i64 8
  br label %4, !dbg !248

4:                                                ; preds = %23, %1
    #dbg_value(ptr %0, !249, !DIExpression(), !255)
    #dbg_value(i8 42, !254, !DIExpression(), !255)
  %5 = load ptr, ptr %0, align 8, !tbaa !151
  %6 = load i8, ptr %5, align 1, !dbg !258, !tbaa !259
  %7 = icmp eq i8 %6, 32, !dbg !260
  br i1 %7, label %8, label %13, !dbg !261

8:                                                ; preds = %4, %8
  %9 = phi ptr [ %10, %8 ], [ %5, %4 ]
  %10 = getelementptr inbounds nuw i8, ptr %9, i64 1, !dbg !262
  store ptr %10, ptr %0, align 8, !dbg !263, !tbaa !151
  %11 = load i8, ptr %10, align 1, !dbg !258, !tbaa !259
  %12 = icmp eq i8 %11, 32, !dbg !264
  br i1 %12, label %8, label %13, !dbg !265, !llvm.loop !266

13:                                               ; preds = %8, %4
  %14 = phi ptr [ %5, %4 ], [ %10, %8 ], !dbg !270
  %15 = phi i8 [ %6, %4 ], [ %11, %8 ], !dbg !258
  switch i8 %15, label %28 [
    i8 42, label %17
    i8 47, label %16
  ], !dbg !271

16:                                               ; preds = %13
  br label %17, !dbg !273

17:                                               ; preds = %13, %16
  %18 = phi i64 [ 3, %13 ], [ 4, %16 ]
  %19 = getelementptr inbounds nuw i8, ptr %14, i64 1, !dbg !273
  store ptr %19, ptr %0, align 8, !dbg !275, !tbaa !151
    #dbg_value(i64 %18, !243, !DIExpression(), !276)
  tail call fastcc void @factor(ptr noundef nonnull %0), !dbg !277
    #dbg_value(ptr %0, !163, !DIExpression(), !279)
    #dbg_value(i64 %18, !169, !DIExpression(DW_OP_LLVM_convert, 32, DW_ATE_unsigned, DW_OP_LLVM_convert, 64, DW_ATE_unsigned, DW_OP_stack_value), !279)
  %20 = load i32, ptr %2, align 8, !dbg !281, !tbaa !159
  %21 = icmp eq i32 %20, 255, !dbg !282
  br i1 %21, label %22, label %23, !dbg !283

22:                                               ; preds = %17
  tail call fastcc void @fail(ptr noundef nonnull @.str.3), !dbg !284
  unreachable, !dbg !284

23:                                               ; preds = %17
    #dbg_value(i64 %18, !169, !DIExpression(), !279)
  %24 = load ptr, ptr %3, align 8, !dbg !285, !tbaa !157
  %25 = add nsw i32 %20, 1, !dbg !286
  store i32 %25, ptr %2, align 8, !dbg !287, !tbaa !159
  %26 = sext i32 %20 to i64, !dbg !288
  %27 = getelementptr inbounds i64, ptr %24, i64 %26, !dbg !288
  store i64 %18, ptr %27, align 8, !dbg !289, !tbaa !67
  br label %4, !dbg !290, !llvm.loop !291

28:                                               ; preds = %13, %73
  %29 = phi i8 [ %78, %73 ], [ %15, %13 ], !dbg !294
  %30 = phi ptr [ %55, %73 ], [ %14, %13 ]
    #dbg_value(ptr %0, !249, !DIExpression(), !297)
    #dbg_value(i8 43, !254, !DIExpression(), !297)
  %31 = icmp eq i8 %29, 32, !dbg !298
  br i1 %31, label %32, label %37, !dbg !299

32:                                               ; preds = %28, %32
  %33 = phi ptr [ %34, %32 ], [ %30, %28 ]
  %34 = getelementptr inbounds nuw i8, ptr %33, i64 1, !dbg !300
  store ptr %34, ptr %0, align 8, !dbg !301, !tbaa !151
  %35 = load i8, ptr %34, align 1, !dbg !294, !tbaa !259
  %36 = icmp eq i8 %35, 32, !dbg !302
  br i1 %36, label %32, label %37, !dbg !303, !llvm.loop !304

37:                                               ; preds = %32, %28
  %38 = phi ptr [ %30, %28 ], [ %34, %32 ], !dbg !307
  %39 = phi i8 [ %29, %28 ], [ %35, %32 ], !dbg !294
  switch i8 %39, label %40 [
    i8 43, label %42
    i8 45, label %41
  ], !dbg !308

40:                                               ; preds = %37
    #dbg_value(i32 0, !237, !DIExpression(), !309)
  ret void, !dbg !310

41:                                               ; preds = %37
  br label %42, !dbg !311

42:                                               ; preds = %37, %41
  %43 = phi i64 [ 1, %37 ], [ 2, %41 ]
  %44 = getelementptr inbounds nuw i8, ptr %38, i64 1, !dbg !311
  store ptr %44, ptr %0, align 8, !dbg !313, !tbaa !151
    #dbg_value(i64 %43, !237, !DIExpression(), !309)
    #dbg_value(ptr %0, !240, !DIExpression(), !314)
  tail call fastcc void @factor(ptr noundef nonnull %0), !dbg !317
  br label %45, !dbg !318

45:                                               ; preds = %64, %42
    #dbg_value(ptr %0, !249, !DIExpression(), !319)
    #dbg_value(i8 42, !254, !DIExpression(), !319)
  %46 = load ptr, ptr %0, align 8, !tbaa !151
  %47 = load i8, ptr %46, align 1, !dbg !321, !tbaa !259
  %48 = icmp eq i8 %47, 32, !dbg !322
  br i1 %48, label %49, label %54, !dbg !323

49:                                               ; preds = %45, %49
  %50 = phi ptr [ %51, %49 ], [ %46, %45 ]
  %51 = getelementptr inbounds nuw i8, ptr %50, i64 1, !dbg !324
  store ptr %51, ptr %0, align 8, !dbg !325, !tbaa !151
  %52 = load i8, ptr %51, align 1, !dbg !321, !tbaa !259
  %53 = icmp eq i8 %52, 32, !dbg !326
  br i1 %53, label %49, label %54, !dbg !327, !llvm.loop !328

54:                                               ; preds = %49, %45
  %55 = phi ptr [ %46, %45 ], [ %51, %49 ], !dbg !331
  %56 = phi i8 [ %47, %45 ], [ %52, %49 ], !dbg !321
  switch i8 %56, label %69 [
    i8 42, label %58
    i8 47, label %57
  ], !dbg !332

57:                                               ; preds = %54
  br label %58, !dbg !333

58:                                               ; preds = %54, %57
  %59 = phi i64 [ 3, %54 ], [ 4, %57 ]
  %60 = getelementptr inbounds nuw i8, ptr %55, i64 1, !dbg !333
  store ptr %60, ptr %0, align 8, !dbg !335, !tbaa !151
    #dbg_value(i64 %59, !243, !DIExpression(), !336)
  tail call fastcc void @factor(ptr noundef nonnull %0), !dbg !337
    #dbg_value(ptr %0, !163, !DIExpression(), !338)
    #dbg_value(i64 %59, !169, !DIExpression(DW_OP_LLVM_convert, 32, DW_ATE_unsigned, DW_OP_LLVM_convert, 64, DW_ATE_unsigned, DW_OP_stack_value), !338)
  %61 = load i32, ptr %2, align 8, !dbg !340, !tbaa !159
  %62 = icmp eq i32 %61, 255, !dbg !341
  br i1 %62, label %63, label %64, !dbg !342

63:                                               ; preds = %58
  tail call fastcc void @fail(ptr noundef nonnull @.str.3), !dbg !343
  unreachable, !dbg !343

64:                                               ; preds = %58
    #dbg_value(i64 %59, !169, !DIExpression(), !338)
  %65 = load ptr, ptr %3, align 8, !dbg !344, !tbaa !157
  %66 = add nsw i32 %61, 1, !dbg !345
  store i32 %66, ptr %2, align 8, !dbg !346, !tbaa !159
  %67 = sext i32 %61 to i64, !dbg !347
  %68 = getelementptr inbounds i64, ptr %65, i64 %67, !dbg !347
  store i64 %59, ptr %68, align 8, !dbg !348, !tbaa !67
  br label %45, !dbg !349, !llvm.loop !350

69:                                               ; preds = %54
    #dbg_value(i32 0, !243, !DIExpression(), !336)
    #dbg_value(ptr %0, !163, !DIExpression(), !353)
    #dbg_value(i64 %43, !169, !DIExpression(DW_OP_LLVM_convert, 32, DW_ATE_unsigned, DW_OP_LLVM_convert, 64, DW_ATE_unsigned, DW_OP_stack_value), !353)
  %70 = load i32, ptr %2, align 8, !dbg !355, !tbaa !159
  %71 = icmp eq i32 %70, 255, !dbg !356
  br i1 %71, label %72, label %73, !dbg !357

72:                                               ; preds = %69
  tail call fastcc void @fail(ptr noundef nonnull @.str.3), !dbg !358
  unreachable, !dbg !358

73:                                               ; preds = %69
    #dbg_value(i64 %43, !169, !DIExpression(), !353)
  %74 = load ptr, ptr %3, align 8, !dbg !359, !tbaa !157
  %75 = add nsw i32 %70, 1, !dbg !360
  store i32 %75, ptr %2, align 8, !dbg !361, !tbaa !159
  %76 = sext i32 %70 to i64, !dbg !362
  %77 = getelementptr inbounds i64, ptr %74, i64 %76, !dbg !362
  store i64 %43, ptr %77, align 8, !dbg !363, !tbaa !67
  %78 = load i8, ptr %55, align 1, !dbg !294, !tbaa !259
  br label %28, !dbg !364, !llvm.loop !365
}

; Function Attrs: nofree nounwind
declare !dbg !368 noundef i32 @fprintf(ptr noundef captures(none), ptr noundef readonly captures(none), ...) local_unnamed_addr #3

; Function Attrs: nofree noreturn nounwind
declare void @exit(i32 noundef) local_unnamed_addr #4

; Function Attrs: nofree nounwind uwtable
define internal fastcc void @factor(ptr noundef nonnull captures(none) %0) unnamed_addr #0 !dbg !434 {
  %2 = alloca ptr, align 8, !DIAssignID !441
    #dbg_assign(i1 poison, !437, !DIExpression(), !441, ptr %2, !DIExpression(), !442)
    #dbg_value(ptr %0, !436, !DIExpression(), !443)
    #dbg_value(ptr %0, !249, !DIExpression(), !444)
    #dbg_value(i8 45, !254, !DIExpression(), !444)
  %3 = load ptr, ptr %0, align 8, !tbaa !151
  %4 = load i8, ptr %3, align 1, !dbg !446, !tbaa !259
  %5 = icmp eq i8 %4, 32, !dbg !447
  br i1 %5, label %6, label %11, !dbg !448

6:                                                ; preds = %1, %6
  %7 = phi ptr [ %8, %6 ], [ %3, %1 ]
  %8 = getelementptr inbounds nuw i8, ptr %7, i64 1, !dbg !449
  store ptr %8, ptr %0, align 8, !dbg !450, !tbaa !151
  %9 = load i8, ptr %8, align 1, !dbg !446, !tbaa !259
  %10 = icmp eq i8 %9, 32, !dbg !451
  br i1 %10, label %6, label %11, !dbg !452, !llvm.loop !453

11:                                               ; preds = %6, %1
  %12 = phi ptr [ %3, %1 ], [ %8, %6 ], !dbg !456
  %13 = phi i8 [ %4, %1 ], [ %9, %6 ], !dbg !446
  switch i8 %13, label %43 [
    i8 45, label %14
    i8 40, label %26
  ], !dbg !457

14:                                               ; preds = %11
  %15 = getelementptr inbounds nuw i8, ptr %12, i64 1, !dbg !458
  store ptr %15, ptr %0, align 8, !dbg !459, !tbaa !151
  tail call fastcc void @factor(ptr noundef %0), !dbg !460
    #dbg_value(ptr %0, !163, !DIExpression(), !462)
    #dbg_value(i64 5, !169, !DIExpression(), !462)
  %16 = getelementptr inbounds nuw i8, ptr %0, i64 16, !dbg !464
  %17 = load i32, ptr %16, align 8, !dbg !464, !tbaa !159
  %18 = icmp eq i32 %17, 255, !dbg !465
  br i1 %18, label %19, label %20, !dbg !466

19:                                               ; preds = %14
  tail call fastcc void @fail(ptr noundef nonnull @.str.3), !dbg !467
  unreachable, !dbg !467

20:                                               ; preds = %14
  %21 = getelementptr inbounds nuw i8, ptr %0, i64 8, !dbg !468
  %22 = load ptr, ptr %21, align 8, !dbg !468, !tbaa !157
  %23 = add nsw i32 %17, 1, !dbg !469
  store i32 %23, ptr %16, align 8, !dbg !470, !tbaa !159
  %24 = sext i32 %17 to i64, !dbg !471
  %25 = getelementptr inbounds i64, ptr %22, i64 %24, !dbg !471
  store i64 5, ptr %25, align 8, !dbg !472, !tbaa !67
  br label %64, !dbg !473

26:                                               ; preds = %11
  %27 = getelementptr inbounds nuw i8, ptr %12, i64 1, !dbg !474
  store ptr %27, ptr %0, align 8, !dbg !476, !tbaa !151
  tail call fastcc void @sum(ptr noundef %0), !dbg !477
    #dbg_value(ptr %0, !249, !DIExpression(), !479)
    #dbg_value(i8 41, !254, !DIExpression(), !479)
  %28 = load ptr, ptr %0, align 8, !tbaa !151
  %29 = load i8, ptr %28, align 1, !dbg !482, !tbaa !259
  %30 = icmp eq i8 %29, 32, !dbg !483
  br i1 %30, label %31, label %36, !dbg !484

31:                                               ; preds = %26, %31
  %32 = phi ptr [ %33, %31 ], [ %28, %26 ]
  %33 = getelementptr inbounds nuw i8, ptr %32, i64 1, !dbg !485
  store ptr %33, ptr %0, align 8, !dbg !486, !tbaa !151
  %34 = load i8, ptr %33, align 1, !dbg !482, !tbaa !259
  %35 = icmp eq i8 %34, 32, !dbg !487
  br i1 %35, label %31, label %36, !dbg !488, !llvm.loop !489

36:                                               ; preds = %31, %26
  %37 = phi ptr [ %28, %26 ], [ %33, %31 ], !dbg !492
  %38 = phi i8 [ %29, %26 ], [ %34, %31 ], !dbg !482
  %39 = icmp eq i8 %38, 41, !dbg !493
  br i1 %39, label %40, label %42, !dbg !494

40:                                               ; preds = %36
  %41 = getelementptr inbounds nuw i8, ptr %37, i64 1, !dbg !495
  store ptr %41, ptr %0, align 8, !dbg !496, !tbaa !151
  br label %64, !dbg !497

42:                                               ; preds = %36
  tail call fastcc void @fail(ptr noundef nonnull @.str.2), !dbg !498
  unreachable, !dbg !498

43:                                               ; preds = %11
  call void @llvm.lifetime.start.p0(ptr nonnull %2) #6, !dbg !499
    #dbg_value(ptr %0, !163, !DIExpression(), !500)
    #dbg_value(i64 0, !169, !DIExpression(), !500)
  %44 = getelementptr inbounds nuw i8, ptr %0, i64 16, !dbg !502
  %45 = load i32, ptr %44, align 8, !dbg !502, !tbaa !159
  %46 = icmp eq i32 %45, 255, !dbg !503
  br i1 %46, label %47, label %48, !dbg !504

47:                                               ; preds = %43
  tail call fastcc void @fail(ptr noundef nonnull @.str.3), !dbg !505
  unreachable, !dbg !505

48:                                               ; preds = %43
  %49 = getelementptr inbounds nuw i8, ptr %0, i64 8, !dbg !506
  %50 = load ptr, ptr %49, align 8, !dbg !506, !tbaa !157
  %51 = add nsw i32 %45, 1, !dbg !507
  store i32 %51, ptr %44, align 8, !dbg !508, !tbaa !159
  %52 = sext i32 %45 to i64, !dbg !509
  %53 = getelementptr inbounds i64, ptr %50, i64 %52, !dbg !509
  store i64 0, ptr %53, align 8, !dbg !510, !tbaa !67
  %54 = call i64 @strtol(ptr noundef nonnull %12, ptr noundef nonnull %2, i32 noundef 10) #6, !dbg !511
    #dbg_value(ptr %0, !163, !DIExpression(), !512)
    #dbg_value(i64 %54, !169, !DIExpression(), !512)
  %55 = load i32, ptr %44, align 8, !dbg !514, !tbaa !159
  %56 = icmp eq i32 %55, 255, !dbg !515
  br i1 %56, label %57, label %58, !dbg !516

57:                                               ; preds = %48
  tail call fastcc void @fail(ptr noundef nonnull @.str.3), !dbg !517
  unreachable, !dbg !517

58:                                               ; preds = %48
  %59 = load ptr, ptr %49, align 8, !dbg !518, !tbaa !157
  %60 = add nsw i32 %55, 1, !dbg !519
  store i32 %60, ptr %44, align 8, !dbg !520, !tbaa !159
  %61 = sext i32 %55 to i64, !dbg !521
  %62 = getelementptr inbounds i64, ptr %59, i64 %61, !dbg !521
  store i64 %54, ptr %62, align 8, !dbg !522, !tbaa !67
  %63 = load ptr, ptr %2, align 8, !dbg !523, !tbaa !524
  store ptr %63, ptr %0, align 8, !dbg !525, !tbaa !151
  call void @llvm.lifetime.end.p0(ptr nonnull %2) #6, !dbg !526
  br label %64

64:                                               ; preds = %40, %58, %20
  ret void, !dbg !527
}

; Function Attrs: mustprogress nocallback nofree nounwind willreturn
declare !dbg !528 i64 @strtol(ptr noundef readonly, ptr noundef captures(none), i32 noundef) local_unnamed_addr #5

attributes #0 = { nofree nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { cold nofree noreturn nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nofree nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nofree noreturn nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { mustprogress nocallback nofree nounwind willreturn "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #6 = { nounwind }
attributes #7 = { cold nounwind }
attributes #8 = { cold noreturn nounwind }

!llvm.dbg.cu = !{!19}
!llvm.module.flags = !{!32, !33, !34, !35, !36, !37, !38}
!llvm.ident = !{!39}
!llvm.errno.tbaa = !{!40}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(scope: null, file: !2, line: 73, type: !3, isLocal: true, isDefinition: true)
!2 = !DIFile(filename: "src/calc.c", directory: ".", checksumkind: CSK_MD5, checksum: "d26bcbb86f6fbc6f3ea1e64c30397600")
!3 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 72, elements: !5)
!4 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!5 = !{!6}
!6 = !DISubrange(count: 9)
!7 = !DIGlobalVariableExpression(var: !8, expr: !DIExpression())
!8 = distinct !DIGlobalVariable(scope: null, file: !2, line: 16, type: !9, isLocal: true, isDefinition: true)
!9 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 80, elements: !10)
!10 = !{!11}
!11 = !DISubrange(count: 10)
!12 = !DIGlobalVariableExpression(var: !13, expr: !DIExpression())
!13 = distinct !DIGlobalVariable(scope: null, file: !2, line: 38, type: !14, isLocal: true, isDefinition: true)
!14 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 88, elements: !15)
!15 = !{!16}
!16 = !DISubrange(count: 11)
!17 = !DIGlobalVariableExpression(var: !18, expr: !DIExpression())
!18 = distinct !DIGlobalVariable(scope: null, file: !2, line: 21, type: !3, isLocal: true, isDefinition: true)
!19 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, enums: !20, globals: !31, splitDebugInlining: false, nameTableKind: None)
!20 = !{!21}
!21 = !DICompositeType(tag: DW_TAG_enumeration_type, file: !2, line: 5, baseType: !22, size: 32, elements: !23)
!22 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!23 = !{!24, !25, !26, !27, !28, !29, !30}
!24 = !DIEnumerator(name: "PUSH", value: 0)
!25 = !DIEnumerator(name: "ADD", value: 1)
!26 = !DIEnumerator(name: "SUBTRACT", value: 2)
!27 = !DIEnumerator(name: "MULTIPLY", value: 3)
!28 = !DIEnumerator(name: "DIVIDE", value: 4)
!29 = !DIEnumerator(name: "NEGATE", value: 5)
!30 = !DIEnumerator(name: "HALT", value: 6)
!31 = !{!0, !7, !12, !17}
!32 = !{i32 7, !"Dwarf Version", i32 5}
!33 = !{i32 2, !"Debug Info Version", i32 3}
!34 = !{i32 1, !"wchar_size", i32 4}
!35 = !{i32 8, !"PIC Level", i32 2}
!36 = !{i32 7, !"PIE Level", i32 2}
!37 = !{i32 7, !"uwtable", i32 2}
!38 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!39 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!40 = !{!41, !41, i64 0}
!41 = !{!"int", !42, i64 0}
!42 = !{!"omnipotent char", !43, i64 0}
!43 = !{!"Simple C/C++ TBAA"}
!44 = distinct !DISubprogram(name: "run", scope: !2, file: !2, line: 63, type: !45, scopeLine: 63, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !19, retainedNodes: !50, keyInstructions: true)
!45 = !DISubroutineType(types: !46)
!46 = !{!47, !48}
!47 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!48 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !49, size: 64)
!49 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !47)
!50 = !{!51, !52, !56}
!51 = !DILocalVariable(name: "code", arg: 1, scope: !44, file: !2, line: 63, type: !48)
!52 = !DILocalVariable(name: "stack", scope: !44, file: !2, line: 64, type: !53)
!53 = !DICompositeType(tag: DW_TAG_array_type, baseType: !47, size: 8192, elements: !54)
!54 = !{!55}
!55 = !DISubrange(count: 128)
!56 = !DILocalVariable(name: "top", scope: !44, file: !2, line: 64, type: !57)
!57 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !47, size: 64)
!58 = distinct !DIAssignID()
!59 = !DILocation(line: 0, scope: !44)
!60 = !DILocation(line: 64, column: 5, scope: !44)
!61 = !DILocation(line: 65, column: 5, scope: !44)
!62 = !DILocation(line: 65, column: 14, scope: !63, atomGroup: 3, atomRank: 1)
!63 = distinct !DILexicalBlock(scope: !64, file: !2, line: 65, column: 5)
!64 = distinct !DILexicalBlock(scope: !44, file: !2, line: 65, column: 5)
!65 = !DILocation(line: 65, column: 27, scope: !63, atomGroup: 2, atomRank: 2)
!66 = !DILocation(line: 65, column: 22, scope: !63, atomGroup: 3, atomRank: 2)
!67 = !{!68, !68, i64 0}
!68 = !{!"long", !42, i64 0}
!69 = !DILocation(line: 66, column: 34, scope: !70, atomGroup: 5, atomRank: 2)
!70 = distinct !DILexicalBlock(scope: !63, file: !2, line: 65, column: 31)
!71 = !DILocation(line: 66, column: 29, scope: !70, atomGroup: 4, atomRank: 2)
!72 = !DILocation(line: 66, column: 24, scope: !70, atomGroup: 6, atomRank: 2)
!73 = !DILocation(line: 66, column: 27, scope: !70, atomGroup: 4, atomRank: 1)
!74 = !DILocation(line: 66, column: 38, scope: !70, atomGroup: 7, atomRank: 1)
!75 = !DILocation(line: 67, column: 22, scope: !70, atomGroup: 8, atomRank: 2)
!76 = !DILocation(line: 67, column: 37, scope: !70)
!77 = !DILocation(line: 67, column: 26, scope: !70)
!78 = !DILocation(line: 67, column: 34, scope: !70)
!79 = !DILocation(line: 67, column: 34, scope: !70, atomGroup: 9, atomRank: 2)
!80 = !DILocation(line: 67, column: 34, scope: !70, atomGroup: 9, atomRank: 1)
!81 = !DILocation(line: 67, column: 43, scope: !70, atomGroup: 10, atomRank: 1)
!82 = !DILocation(line: 68, column: 27, scope: !70, atomGroup: 11, atomRank: 2)
!83 = !DILocation(line: 68, column: 42, scope: !70)
!84 = !DILocation(line: 68, column: 31, scope: !70)
!85 = !DILocation(line: 68, column: 39, scope: !70)
!86 = !DILocation(line: 68, column: 39, scope: !70, atomGroup: 12, atomRank: 2)
!87 = !DILocation(line: 68, column: 39, scope: !70, atomGroup: 12, atomRank: 1)
!88 = !DILocation(line: 68, column: 48, scope: !70, atomGroup: 13, atomRank: 1)
!89 = !DILocation(line: 69, column: 27, scope: !70, atomGroup: 14, atomRank: 2)
!90 = !DILocation(line: 69, column: 42, scope: !70)
!91 = !DILocation(line: 69, column: 31, scope: !70)
!92 = !DILocation(line: 69, column: 39, scope: !70)
!93 = !DILocation(line: 69, column: 39, scope: !70, atomGroup: 15, atomRank: 2)
!94 = !DILocation(line: 69, column: 39, scope: !70, atomGroup: 15, atomRank: 1)
!95 = !DILocation(line: 69, column: 48, scope: !70, atomGroup: 16, atomRank: 1)
!96 = !DILocation(line: 70, column: 25, scope: !70, atomGroup: 17, atomRank: 2)
!97 = !DILocation(line: 70, column: 40, scope: !70)
!98 = !DILocation(line: 70, column: 29, scope: !70)
!99 = !DILocation(line: 70, column: 37, scope: !70)
!100 = !DILocation(line: 70, column: 37, scope: !70, atomGroup: 18, atomRank: 2)
!101 = !DILocation(line: 70, column: 37, scope: !70, atomGroup: 18, atomRank: 1)
!102 = !DILocation(line: 70, column: 46, scope: !70, atomGroup: 19, atomRank: 1)
!103 = !DILocation(line: 71, column: 33, scope: !70)
!104 = !DILocation(line: 71, column: 32, scope: !70, atomGroup: 20, atomRank: 2)
!105 = !DILocation(line: 71, column: 30, scope: !70, atomGroup: 20, atomRank: 1)
!106 = !DILocation(line: 71, column: 42, scope: !70, atomGroup: 21, atomRank: 1)
!107 = !DILocation(line: 72, column: 27, scope: !70)
!108 = !DILocation(line: 72, column: 27, scope: !70, atomGroup: 24, atomRank: 2)
!109 = !DILocation(line: 75, column: 1, scope: !44)
!110 = !DILocation(line: 72, column: 20, scope: !70, atomGroup: 24, atomRank: 1)
!111 = !DILocation(line: 73, column: 18, scope: !70)
!112 = !DILocation(line: 74, column: 9, scope: !70)
!113 = distinct !DISubprogram(name: "fail", scope: !2, file: !2, line: 15, type: !114, scopeLine: 15, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !19, retainedNodes: !118, keyInstructions: true)
!114 = !DISubroutineType(types: !115)
!115 = !{null, !116}
!116 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !117, size: 64)
!117 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !4)
!118 = !{!119}
!119 = !DILocalVariable(name: "why", arg: 1, scope: !113, file: !2, line: 15, type: !116)
!120 = !DILocation(line: 0, scope: !113)
!121 = !DILocation(line: 16, column: 13, scope: !113)
!122 = !{!123, !123, i64 0}
!123 = !{!"p1 _ZTS8_IO_FILE", !124, i64 0}
!124 = !{!"any pointer", !42, i64 0}
!125 = !DILocation(line: 16, column: 5, scope: !113)
!126 = !DILocation(line: 17, column: 5, scope: !113)
!127 = distinct !DISubprogram(name: "evaluate", scope: !2, file: !2, line: 77, type: !128, scopeLine: 77, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !19, retainedNodes: !130, keyInstructions: true)
!128 = !DISubroutineType(types: !129)
!129 = !{!47, !116}
!130 = !{!131, !132, !136}
!131 = !DILocalVariable(name: "text", arg: 1, scope: !127, file: !2, line: 77, type: !116)
!132 = !DILocalVariable(name: "code", scope: !127, file: !2, line: 78, type: !133)
!133 = !DICompositeType(tag: DW_TAG_array_type, baseType: !47, size: 16384, elements: !134)
!134 = !{!135}
!135 = !DISubrange(count: 256)
!136 = !DILocalVariable(name: "parser", scope: !127, file: !2, line: 79, type: !137)
!137 = !DIDerivedType(tag: DW_TAG_typedef, name: "Parser", file: !2, line: 11, baseType: !138)
!138 = distinct !DICompositeType(tag: DW_TAG_structure_type, file: !2, line: 7, size: 192, elements: !139)
!139 = !{!140, !141, !142}
!140 = !DIDerivedType(tag: DW_TAG_member, name: "text", scope: !138, file: !2, line: 8, baseType: !116, size: 64)
!141 = !DIDerivedType(tag: DW_TAG_member, name: "code", scope: !138, file: !2, line: 9, baseType: !57, size: 64, offset: 64)
!142 = !DIDerivedType(tag: DW_TAG_member, name: "length", scope: !138, file: !2, line: 10, baseType: !143, size: 32, offset: 128)
!143 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!144 = distinct !DIAssignID()
!145 = distinct !DIAssignID()
!146 = !DILocation(line: 0, scope: !127)
!147 = distinct !DIAssignID()
!148 = !DILocation(line: 78, column: 5, scope: !127)
!149 = !DILocation(line: 79, column: 5, scope: !127)
!150 = !DILocation(line: 79, column: 21, scope: !127, atomGroup: 1, atomRank: 1)
!151 = !{!152, !153, i64 0}
!152 = !{!"", !153, i64 0, !154, i64 8, !41, i64 16}
!153 = !{!"p1 omnipotent char", !124, i64 0}
!154 = !{!"p1 long", !124, i64 0}
!155 = distinct !DIAssignID()
!156 = !DILocation(line: 79, column: 21, scope: !127)
!157 = !{!152, !154, i64 8}
!158 = distinct !DIAssignID()
!159 = !{!152, !41, i64 16}
!160 = distinct !DIAssignID()
!161 = distinct !DIAssignID()
!162 = !DILocation(line: 80, column: 5, scope: !127)
!163 = !DILocalVariable(name: "parser", arg: 1, scope: !164, file: !2, line: 20, type: !167)
!164 = distinct !DISubprogram(name: "emit", scope: !2, file: !2, line: 20, type: !165, scopeLine: 20, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !19, retainedNodes: !168, keyInstructions: true)
!165 = !DISubroutineType(types: !166)
!166 = !{null, !167, !47}
!167 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !137, size: 64)
!168 = !{!163, !169}
!169 = !DILocalVariable(name: "word", arg: 2, scope: !164, file: !2, line: 20, type: !47)
!170 = !DILocation(line: 0, scope: !164, inlinedAt: !171)
!171 = distinct !DILocation(line: 81, column: 5, scope: !127)
!172 = !DILocation(line: 21, column: 17, scope: !173, inlinedAt: !171)
!173 = distinct !DILexicalBlock(scope: !164, file: !2, line: 21, column: 9)
!174 = !DILocation(line: 21, column: 24, scope: !173, inlinedAt: !171, atomGroup: 1, atomRank: 2)
!175 = !DILocation(line: 21, column: 24, scope: !173, inlinedAt: !171, atomGroup: 1, atomRank: 1)
!176 = !DILocation(line: 21, column: 32, scope: !173, inlinedAt: !171)
!177 = !DILocation(line: 22, column: 13, scope: !164, inlinedAt: !171)
!178 = distinct !DIAssignID()
!179 = !DILocation(line: 22, column: 5, scope: !164, inlinedAt: !171)
!180 = !DILocation(line: 22, column: 36, scope: !164, inlinedAt: !171, atomGroup: 2, atomRank: 1)
!181 = !DILocation(line: 0, scope: !44, inlinedAt: !182)
!182 = distinct !DILocation(line: 82, column: 12, scope: !127)
!183 = !DILocation(line: 64, column: 5, scope: !44, inlinedAt: !182)
!184 = !DILocation(line: 65, column: 5, scope: !44, inlinedAt: !182)
!185 = !DILocation(line: 65, column: 14, scope: !63, inlinedAt: !182, atomGroup: 3, atomRank: 1)
!186 = !DILocation(line: 65, column: 27, scope: !63, inlinedAt: !182, atomGroup: 2, atomRank: 2)
!187 = !DILocation(line: 65, column: 22, scope: !63, inlinedAt: !182, atomGroup: 3, atomRank: 2)
!188 = !DILocation(line: 66, column: 34, scope: !70, inlinedAt: !182, atomGroup: 5, atomRank: 2)
!189 = !DILocation(line: 66, column: 29, scope: !70, inlinedAt: !182, atomGroup: 4, atomRank: 2)
!190 = !DILocation(line: 66, column: 24, scope: !70, inlinedAt: !182, atomGroup: 6, atomRank: 2)
!191 = !DILocation(line: 66, column: 27, scope: !70, inlinedAt: !182, atomGroup: 4, atomRank: 1)
!192 = !DILocation(line: 66, column: 38, scope: !70, inlinedAt: !182, atomGroup: 7, atomRank: 1)
!193 = !DILocation(line: 67, column: 22, scope: !70, inlinedAt: !182, atomGroup: 8, atomRank: 2)
!194 = !DILocation(line: 67, column: 37, scope: !70, inlinedAt: !182)
!195 = !DILocation(line: 67, column: 26, scope: !70, inlinedAt: !182)
!196 = !DILocation(line: 67, column: 34, scope: !70, inlinedAt: !182)
!197 = !DILocation(line: 67, column: 34, scope: !70, inlinedAt: !182, atomGroup: 9, atomRank: 2)
!198 = !DILocation(line: 67, column: 34, scope: !70, inlinedAt: !182, atomGroup: 9, atomRank: 1)
!199 = !DILocation(line: 67, column: 43, scope: !70, inlinedAt: !182, atomGroup: 10, atomRank: 1)
!200 = !DILocation(line: 68, column: 27, scope: !70, inlinedAt: !182, atomGroup: 11, atomRank: 2)
!201 = !DILocation(line: 68, column: 42, scope: !70, inlinedAt: !182)
!202 = !DILocation(line: 68, column: 31, scope: !70, inlinedAt: !182)
!203 = !DILocation(line: 68, column: 39, scope: !70, inlinedAt: !182)
!204 = !DILocation(line: 68, column: 39, scope: !70, inlinedAt: !182, atomGroup: 12, atomRank: 2)
!205 = !DILocation(line: 68, column: 39, scope: !70, inlinedAt: !182, atomGroup: 12, atomRank: 1)
!206 = !DILocation(line: 68, column: 48, scope: !70, inlinedAt: !182, atomGroup: 13, atomRank: 1)
!207 = !DILocation(line: 69, column: 27, scope: !70, inlinedAt: !182, atomGroup: 14, atomRank: 2)
!208 = !DILocation(line: 69, column: 42, scope: !70, inlinedAt: !182)
!209 = !DILocation(line: 69, column: 31, scope: !70, inlinedAt: !182)
!210 = !DILocation(line: 69, column: 39, scope: !70, inlinedAt: !182)
!211 = !DILocation(line: 69, column: 39, scope: !70, inlinedAt: !182, atomGroup: 15, atomRank: 2)
!212 = !DILocation(line: 69, column: 39, scope: !70, inlinedAt: !182, atomGroup: 15, atomRank: 1)
!213 = !DILocation(line: 69, column: 48, scope: !70, inlinedAt: !182, atomGroup: 16, atomRank: 1)
!214 = !DILocation(line: 70, column: 25, scope: !70, inlinedAt: !182, atomGroup: 17, atomRank: 2)
!215 = !DILocation(line: 70, column: 40, scope: !70, inlinedAt: !182)
!216 = !DILocation(line: 70, column: 29, scope: !70, inlinedAt: !182)
!217 = !DILocation(line: 70, column: 37, scope: !70, inlinedAt: !182)
!218 = !DILocation(line: 70, column: 37, scope: !70, inlinedAt: !182, atomGroup: 18, atomRank: 2)
!219 = !DILocation(line: 70, column: 37, scope: !70, inlinedAt: !182, atomGroup: 18, atomRank: 1)
!220 = !DILocation(line: 70, column: 46, scope: !70, inlinedAt: !182, atomGroup: 19, atomRank: 1)
!221 = !DILocation(line: 71, column: 33, scope: !70, inlinedAt: !182)
!222 = !DILocation(line: 71, column: 32, scope: !70, inlinedAt: !182, atomGroup: 20, atomRank: 2)
!223 = !DILocation(line: 71, column: 30, scope: !70, inlinedAt: !182, atomGroup: 20, atomRank: 1)
!224 = !DILocation(line: 71, column: 42, scope: !70, inlinedAt: !182, atomGroup: 21, atomRank: 1)
!225 = !DILocation(line: 73, column: 18, scope: !70, inlinedAt: !182)
!226 = !DILocation(line: 74, column: 9, scope: !70, inlinedAt: !182)
!227 = !DILocation(line: 72, column: 27, scope: !70, inlinedAt: !182)
!228 = !DILocation(line: 72, column: 27, scope: !70, inlinedAt: !182, atomGroup: 24, atomRank: 2)
!229 = !DILocation(line: 75, column: 1, scope: !44, inlinedAt: !182)
!230 = !DILocation(line: 83, column: 1, scope: !127)
!231 = !DILocation(line: 82, column: 5, scope: !127, atomGroup: 3, atomRank: 1)
!232 = distinct !DISubprogram(name: "sum", scope: !2, file: !2, line: 55, type: !233, scopeLine: 55, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !19, retainedNodes: !235, keyInstructions: true)
!233 = !DISubroutineType(types: !234)
!234 = !{null, !167}
!235 = !{!236, !237}
!236 = !DILocalVariable(name: "parser", arg: 1, scope: !232, file: !2, line: 55, type: !167)
!237 = !DILocalVariable(name: "op", scope: !238, file: !2, line: 57, type: !143)
!238 = distinct !DILexicalBlock(scope: !232, file: !2, line: 57, column: 5)
!239 = !DILocation(line: 0, scope: !232)
!240 = !DILocalVariable(name: "parser", arg: 1, scope: !241, file: !2, line: 47, type: !167)
!241 = distinct !DISubprogram(name: "product", scope: !2, file: !2, line: 47, type: !233, scopeLine: 47, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !19, retainedNodes: !242, keyInstructions: true)
!242 = !{!240, !243}
!243 = !DILocalVariable(name: "op", scope: !244, file: !2, line: 49, type: !143)
!244 = distinct !DILexicalBlock(scope: !241, file: !2, line: 49, column: 5)
!245 = !DILocation(line: 0, scope: !241, inlinedAt: !246)
!246 = distinct !DILocation(line: 56, column: 5, scope: !232)
!247 = !DILocation(line: 48, column: 5, scope: !241, inlinedAt: !246)
!248 = !DILocation(line: 49, column: 10, scope: !244, inlinedAt: !246)
!249 = !DILocalVariable(name: "parser", arg: 1, scope: !250, file: !2, line: 25, type: !167)
!250 = distinct !DISubprogram(name: "accept", scope: !2, file: !2, line: 25, type: !251, scopeLine: 25, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !19, retainedNodes: !253, keyInstructions: true)
!251 = !DISubroutineType(types: !252)
!252 = !{!143, !167, !4}
!253 = !{!249, !254}
!254 = !DILocalVariable(name: "wanted", arg: 2, scope: !250, file: !2, line: 25, type: !4)
!255 = !DILocation(line: 0, scope: !250, inlinedAt: !256)
!256 = distinct !DILocation(line: 49, column: 24, scope: !257, inlinedAt: !246)
!257 = distinct !DILexicalBlock(scope: !244, file: !2, line: 49, column: 5)
!258 = !DILocation(line: 26, column: 12, scope: !250, inlinedAt: !256)
!259 = !{!42, !42, i64 0}
!260 = !DILocation(line: 26, column: 26, scope: !250, inlinedAt: !256, atomGroup: 25, atomRank: 1)
!261 = !DILocation(line: 26, column: 5, scope: !250, inlinedAt: !256, atomGroup: 26, atomRank: 1)
!262 = !DILocation(line: 26, column: 46, scope: !250, inlinedAt: !256, atomGroup: 3, atomRank: 2)
!263 = !DILocation(line: 26, column: 46, scope: !250, inlinedAt: !256, atomGroup: 3, atomRank: 1)
!264 = !DILocation(line: 26, column: 26, scope: !250, inlinedAt: !256, atomGroup: 1, atomRank: 1)
!265 = !DILocation(line: 26, column: 5, scope: !250, inlinedAt: !256, atomGroup: 2, atomRank: 1)
!266 = distinct !{!266, !267, !268, !269}
!267 = !DILocation(line: 26, column: 5, scope: !250, inlinedAt: !256)
!268 = !DILocation(line: 26, column: 46, scope: !250, inlinedAt: !256)
!269 = !{!"llvm.loop.mustprogress"}
!270 = !DILocation(line: 26, column: 21, scope: !250, inlinedAt: !256)
!271 = !DILocation(line: 27, column: 23, scope: !272, inlinedAt: !256, atomGroup: 4, atomRank: 1)
!272 = distinct !DILexicalBlock(scope: !250, file: !2, line: 27, column: 9)
!273 = !DILocation(line: 28, column: 17, scope: !250, inlinedAt: !274, atomGroup: 44, atomRank: 1)
!274 = !DILocation(line: 49, scope: !257, inlinedAt: !246)
!275 = !DILocation(line: 28, column: 17, scope: !250, inlinedAt: !274, atomGroup: 43, atomRank: 1)
!276 = !DILocation(line: 0, scope: !244, inlinedAt: !246)
!277 = !DILocation(line: 50, column: 9, scope: !278, inlinedAt: !246)
!278 = distinct !DILexicalBlock(scope: !257, file: !2, line: 49, column: 93)
!279 = !DILocation(line: 0, scope: !164, inlinedAt: !280)
!280 = distinct !DILocation(line: 51, column: 9, scope: !278, inlinedAt: !246)
!281 = !DILocation(line: 21, column: 17, scope: !173, inlinedAt: !280)
!282 = !DILocation(line: 21, column: 24, scope: !173, inlinedAt: !280, atomGroup: 1, atomRank: 2)
!283 = !DILocation(line: 21, column: 24, scope: !173, inlinedAt: !280, atomGroup: 1, atomRank: 1)
!284 = !DILocation(line: 21, column: 32, scope: !173, inlinedAt: !280)
!285 = !DILocation(line: 22, column: 13, scope: !164, inlinedAt: !280)
!286 = !DILocation(line: 22, column: 32, scope: !164, inlinedAt: !280, atomGroup: 3, atomRank: 2)
!287 = !DILocation(line: 22, column: 32, scope: !164, inlinedAt: !280, atomGroup: 3, atomRank: 1)
!288 = !DILocation(line: 22, column: 5, scope: !164, inlinedAt: !280)
!289 = !DILocation(line: 22, column: 36, scope: !164, inlinedAt: !280, atomGroup: 2, atomRank: 1)
!290 = !DILocation(line: 49, column: 5, scope: !257, inlinedAt: !246, atomGroup: 5, atomRank: 1)
!291 = distinct !{!291, !292, !293, !269}
!292 = !DILocation(line: 49, column: 5, scope: !244, inlinedAt: !246)
!293 = !DILocation(line: 52, column: 5, scope: !244, inlinedAt: !246)
!294 = !DILocation(line: 26, column: 12, scope: !250, inlinedAt: !295)
!295 = distinct !DILocation(line: 57, column: 24, scope: !296)
!296 = distinct !DILexicalBlock(scope: !238, file: !2, line: 57, column: 5)
!297 = !DILocation(line: 0, scope: !250, inlinedAt: !295)
!298 = !DILocation(line: 26, column: 26, scope: !250, inlinedAt: !295, atomGroup: 25, atomRank: 1)
!299 = !DILocation(line: 26, column: 5, scope: !250, inlinedAt: !295, atomGroup: 26, atomRank: 1)
!300 = !DILocation(line: 26, column: 46, scope: !250, inlinedAt: !295, atomGroup: 3, atomRank: 2)
!301 = !DILocation(line: 26, column: 46, scope: !250, inlinedAt: !295, atomGroup: 3, atomRank: 1)
!302 = !DILocation(line: 26, column: 26, scope: !250, inlinedAt: !295, atomGroup: 1, atomRank: 1)
!303 = !DILocation(line: 26, column: 5, scope: !250, inlinedAt: !295, atomGroup: 2, atomRank: 1)
!304 = distinct !{!304, !305, !306, !269}
!305 = !DILocation(line: 26, column: 5, scope: !250, inlinedAt: !295)
!306 = !DILocation(line: 26, column: 46, scope: !250, inlinedAt: !295)
!307 = !DILocation(line: 26, column: 21, scope: !250, inlinedAt: !295)
!308 = !DILocation(line: 27, column: 23, scope: !272, inlinedAt: !295, atomGroup: 4, atomRank: 1)
!309 = !DILocation(line: 0, scope: !238)
!310 = !DILocation(line: 61, column: 1, scope: !232, atomGroup: 6, atomRank: 1)
!311 = !DILocation(line: 28, column: 17, scope: !250, inlinedAt: !312, atomGroup: 40, atomRank: 1)
!312 = !DILocation(line: 57, scope: !296)
!313 = !DILocation(line: 28, column: 17, scope: !250, inlinedAt: !312, atomGroup: 39, atomRank: 1)
!314 = !DILocation(line: 0, scope: !241, inlinedAt: !315)
!315 = distinct !DILocation(line: 58, column: 9, scope: !316)
!316 = distinct !DILexicalBlock(scope: !296, file: !2, line: 57, column: 90)
!317 = !DILocation(line: 48, column: 5, scope: !241, inlinedAt: !315)
!318 = !DILocation(line: 49, column: 10, scope: !244, inlinedAt: !315)
!319 = !DILocation(line: 0, scope: !250, inlinedAt: !320)
!320 = distinct !DILocation(line: 49, column: 24, scope: !257, inlinedAt: !315)
!321 = !DILocation(line: 26, column: 12, scope: !250, inlinedAt: !320)
!322 = !DILocation(line: 26, column: 26, scope: !250, inlinedAt: !320, atomGroup: 25, atomRank: 1)
!323 = !DILocation(line: 26, column: 5, scope: !250, inlinedAt: !320, atomGroup: 26, atomRank: 1)
!324 = !DILocation(line: 26, column: 46, scope: !250, inlinedAt: !320, atomGroup: 3, atomRank: 2)
!325 = !DILocation(line: 26, column: 46, scope: !250, inlinedAt: !320, atomGroup: 3, atomRank: 1)
!326 = !DILocation(line: 26, column: 26, scope: !250, inlinedAt: !320, atomGroup: 1, atomRank: 1)
!327 = !DILocation(line: 26, column: 5, scope: !250, inlinedAt: !320, atomGroup: 2, atomRank: 1)
!328 = distinct !{!328, !329, !330, !269}
!329 = !DILocation(line: 26, column: 5, scope: !250, inlinedAt: !320)
!330 = !DILocation(line: 26, column: 46, scope: !250, inlinedAt: !320)
!331 = !DILocation(line: 26, column: 21, scope: !250, inlinedAt: !320)
!332 = !DILocation(line: 27, column: 23, scope: !272, inlinedAt: !320, atomGroup: 4, atomRank: 1)
!333 = !DILocation(line: 28, column: 17, scope: !250, inlinedAt: !334, atomGroup: 42, atomRank: 1)
!334 = !DILocation(line: 49, scope: !257, inlinedAt: !315)
!335 = !DILocation(line: 28, column: 17, scope: !250, inlinedAt: !334, atomGroup: 41, atomRank: 1)
!336 = !DILocation(line: 0, scope: !244, inlinedAt: !315)
!337 = !DILocation(line: 50, column: 9, scope: !278, inlinedAt: !315)
!338 = !DILocation(line: 0, scope: !164, inlinedAt: !339)
!339 = distinct !DILocation(line: 51, column: 9, scope: !278, inlinedAt: !315)
!340 = !DILocation(line: 21, column: 17, scope: !173, inlinedAt: !339)
!341 = !DILocation(line: 21, column: 24, scope: !173, inlinedAt: !339, atomGroup: 1, atomRank: 2)
!342 = !DILocation(line: 21, column: 24, scope: !173, inlinedAt: !339, atomGroup: 1, atomRank: 1)
!343 = !DILocation(line: 21, column: 32, scope: !173, inlinedAt: !339)
!344 = !DILocation(line: 22, column: 13, scope: !164, inlinedAt: !339)
!345 = !DILocation(line: 22, column: 32, scope: !164, inlinedAt: !339, atomGroup: 3, atomRank: 2)
!346 = !DILocation(line: 22, column: 32, scope: !164, inlinedAt: !339, atomGroup: 3, atomRank: 1)
!347 = !DILocation(line: 22, column: 5, scope: !164, inlinedAt: !339)
!348 = !DILocation(line: 22, column: 36, scope: !164, inlinedAt: !339, atomGroup: 2, atomRank: 1)
!349 = !DILocation(line: 49, column: 5, scope: !257, inlinedAt: !315, atomGroup: 5, atomRank: 1)
!350 = distinct !{!350, !351, !352, !269}
!351 = !DILocation(line: 49, column: 5, scope: !244, inlinedAt: !315)
!352 = !DILocation(line: 52, column: 5, scope: !244, inlinedAt: !315)
!353 = !DILocation(line: 0, scope: !164, inlinedAt: !354)
!354 = distinct !DILocation(line: 59, column: 9, scope: !316)
!355 = !DILocation(line: 21, column: 17, scope: !173, inlinedAt: !354)
!356 = !DILocation(line: 21, column: 24, scope: !173, inlinedAt: !354, atomGroup: 1, atomRank: 2)
!357 = !DILocation(line: 21, column: 24, scope: !173, inlinedAt: !354, atomGroup: 1, atomRank: 1)
!358 = !DILocation(line: 21, column: 32, scope: !173, inlinedAt: !354)
!359 = !DILocation(line: 22, column: 13, scope: !164, inlinedAt: !354)
!360 = !DILocation(line: 22, column: 32, scope: !164, inlinedAt: !354, atomGroup: 3, atomRank: 2)
!361 = !DILocation(line: 22, column: 32, scope: !164, inlinedAt: !354, atomGroup: 3, atomRank: 1)
!362 = !DILocation(line: 22, column: 5, scope: !164, inlinedAt: !354)
!363 = !DILocation(line: 22, column: 36, scope: !164, inlinedAt: !354, atomGroup: 2, atomRank: 1)
!364 = !DILocation(line: 57, column: 5, scope: !296, atomGroup: 5, atomRank: 1)
!365 = distinct !{!365, !366, !367, !269}
!366 = !DILocation(line: 57, column: 5, scope: !238)
!367 = !DILocation(line: 60, column: 5, scope: !238)
!368 = !DISubprogram(name: "fprintf", scope: !369, file: !369, line: 350, type: !370, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!369 = !DIFile(filename: "/usr/include/stdio.h", directory: "", checksumkind: CSK_MD5, checksum: "b5a90985555f47bfb88eff5a8f0f5b72")
!370 = !DISubroutineType(types: !371)
!371 = !{!143, !372, !433, null}
!372 = !DIDerivedType(tag: DW_TAG_restrict_type, baseType: !373)
!373 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !374, size: 64)
!374 = !DIDerivedType(tag: DW_TAG_typedef, name: "FILE", file: !375, line: 7, baseType: !376)
!375 = !DIFile(filename: "/usr/include/x86_64-linux-gnu/bits/types/FILE.h", directory: "", checksumkind: CSK_MD5, checksum: "571f9fb6223c42439075fdde11a0de5d")
!376 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "_IO_FILE", file: !377, line: 49, size: 1728, elements: !378)
!377 = !DIFile(filename: "/usr/include/x86_64-linux-gnu/bits/types/struct_FILE.h", directory: "", checksumkind: CSK_MD5, checksum: "1bad07471b7974df4ecc1d1c2ca207e6")
!378 = !{!379, !380, !382, !383, !384, !385, !386, !387, !388, !389, !390, !391, !392, !395, !397, !398, !399, !402, !404, !406, !410, !413, !415, !418, !421, !422, !424, !428, !429}
!379 = !DIDerivedType(tag: DW_TAG_member, name: "_flags", scope: !376, file: !377, line: 51, baseType: !143, size: 32)
!380 = !DIDerivedType(tag: DW_TAG_member, name: "_IO_read_ptr", scope: !376, file: !377, line: 54, baseType: !381, size: 64, offset: 64)
!381 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !4, size: 64)
!382 = !DIDerivedType(tag: DW_TAG_member, name: "_IO_read_end", scope: !376, file: !377, line: 55, baseType: !381, size: 64, offset: 128)
!383 = !DIDerivedType(tag: DW_TAG_member, name: "_IO_read_base", scope: !376, file: !377, line: 56, baseType: !381, size: 64, offset: 192)
!384 = !DIDerivedType(tag: DW_TAG_member, name: "_IO_write_base", scope: !376, file: !377, line: 57, baseType: !381, size: 64, offset: 256)
!385 = !DIDerivedType(tag: DW_TAG_member, name: "_IO_write_ptr", scope: !376, file: !377, line: 58, baseType: !381, size: 64, offset: 320)
!386 = !DIDerivedType(tag: DW_TAG_member, name: "_IO_write_end", scope: !376, file: !377, line: 59, baseType: !381, size: 64, offset: 384)
!387 = !DIDerivedType(tag: DW_TAG_member, name: "_IO_buf_base", scope: !376, file: !377, line: 60, baseType: !381, size: 64, offset: 448)
!388 = !DIDerivedType(tag: DW_TAG_member, name: "_IO_buf_end", scope: !376, file: !377, line: 61, baseType: !381, size: 64, offset: 512)
!389 = !DIDerivedType(tag: DW_TAG_member, name: "_IO_save_base", scope: !376, file: !377, line: 64, baseType: !381, size: 64, offset: 576)
!390 = !DIDerivedType(tag: DW_TAG_member, name: "_IO_backup_base", scope: !376, file: !377, line: 65, baseType: !381, size: 64, offset: 640)
!391 = !DIDerivedType(tag: DW_TAG_member, name: "_IO_save_end", scope: !376, file: !377, line: 66, baseType: !381, size: 64, offset: 704)
!392 = !DIDerivedType(tag: DW_TAG_member, name: "_markers", scope: !376, file: !377, line: 68, baseType: !393, size: 64, offset: 768)
!393 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !394, size: 64)
!394 = !DICompositeType(tag: DW_TAG_structure_type, name: "_IO_marker", file: !377, line: 36, flags: DIFlagFwdDecl)
!395 = !DIDerivedType(tag: DW_TAG_member, name: "_chain", scope: !376, file: !377, line: 70, baseType: !396, size: 64, offset: 832)
!396 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !376, size: 64)
!397 = !DIDerivedType(tag: DW_TAG_member, name: "_fileno", scope: !376, file: !377, line: 72, baseType: !143, size: 32, offset: 896)
!398 = !DIDerivedType(tag: DW_TAG_member, name: "_flags2", scope: !376, file: !377, line: 73, baseType: !143, size: 32, offset: 928)
!399 = !DIDerivedType(tag: DW_TAG_member, name: "_old_offset", scope: !376, file: !377, line: 74, baseType: !400, size: 64, offset: 960)
!400 = !DIDerivedType(tag: DW_TAG_typedef, name: "__off_t", file: !401, line: 152, baseType: !47)
!401 = !DIFile(filename: "/usr/include/x86_64-linux-gnu/bits/types.h", directory: "", checksumkind: CSK_MD5, checksum: "d108b5f93a74c50510d7d9bc0ab36df9")
!402 = !DIDerivedType(tag: DW_TAG_member, name: "_cur_column", scope: !376, file: !377, line: 77, baseType: !403, size: 16, offset: 1024)
!403 = !DIBasicType(name: "unsigned short", size: 16, encoding: DW_ATE_unsigned)
!404 = !DIDerivedType(tag: DW_TAG_member, name: "_vtable_offset", scope: !376, file: !377, line: 78, baseType: !405, size: 8, offset: 1040)
!405 = !DIBasicType(name: "signed char", size: 8, encoding: DW_ATE_signed_char)
!406 = !DIDerivedType(tag: DW_TAG_member, name: "_shortbuf", scope: !376, file: !377, line: 79, baseType: !407, size: 8, offset: 1048)
!407 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 8, elements: !408)
!408 = !{!409}
!409 = !DISubrange(count: 1)
!410 = !DIDerivedType(tag: DW_TAG_member, name: "_lock", scope: !376, file: !377, line: 81, baseType: !411, size: 64, offset: 1088)
!411 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !412, size: 64)
!412 = !DIDerivedType(tag: DW_TAG_typedef, name: "_IO_lock_t", file: !377, line: 43, baseType: null)
!413 = !DIDerivedType(tag: DW_TAG_member, name: "_offset", scope: !376, file: !377, line: 89, baseType: !414, size: 64, offset: 1152)
!414 = !DIDerivedType(tag: DW_TAG_typedef, name: "__off64_t", file: !401, line: 153, baseType: !47)
!415 = !DIDerivedType(tag: DW_TAG_member, name: "_codecvt", scope: !376, file: !377, line: 91, baseType: !416, size: 64, offset: 1216)
!416 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !417, size: 64)
!417 = !DICompositeType(tag: DW_TAG_structure_type, name: "_IO_codecvt", file: !377, line: 37, flags: DIFlagFwdDecl)
!418 = !DIDerivedType(tag: DW_TAG_member, name: "_wide_data", scope: !376, file: !377, line: 92, baseType: !419, size: 64, offset: 1280)
!419 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !420, size: 64)
!420 = !DICompositeType(tag: DW_TAG_structure_type, name: "_IO_wide_data", file: !377, line: 38, flags: DIFlagFwdDecl)
!421 = !DIDerivedType(tag: DW_TAG_member, name: "_freeres_list", scope: !376, file: !377, line: 93, baseType: !396, size: 64, offset: 1344)
!422 = !DIDerivedType(tag: DW_TAG_member, name: "_freeres_buf", scope: !376, file: !377, line: 94, baseType: !423, size: 64, offset: 1408)
!423 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64)
!424 = !DIDerivedType(tag: DW_TAG_member, name: "__pad5", scope: !376, file: !377, line: 95, baseType: !425, size: 64, offset: 1472)
!425 = !DIDerivedType(tag: DW_TAG_typedef, name: "size_t", file: !426, line: 18, baseType: !427)
!426 = !DIFile(filename: "/usr/lib/llvm-22/lib/clang/22/include/__stddef_size_t.h", directory: "", checksumkind: CSK_MD5, checksum: "2c44e821a2b1951cde2eb0fb2e656867")
!427 = !DIBasicType(name: "unsigned long", size: 64, encoding: DW_ATE_unsigned)
!428 = !DIDerivedType(tag: DW_TAG_member, name: "_mode", scope: !376, file: !377, line: 96, baseType: !143, size: 32, offset: 1536)
!429 = !DIDerivedType(tag: DW_TAG_member, name: "_unused2", scope: !376, file: !377, line: 98, baseType: !430, size: 160, offset: 1568)
!430 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 160, elements: !431)
!431 = !{!432}
!432 = !DISubrange(count: 20)
!433 = !DIDerivedType(tag: DW_TAG_restrict_type, baseType: !116)
!434 = distinct !DISubprogram(name: "factor", scope: !2, file: !2, line: 32, type: !233, scopeLine: 32, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !19, retainedNodes: !435, keyInstructions: true)
!435 = !{!436, !437}
!436 = !DILocalVariable(name: "parser", arg: 1, scope: !434, file: !2, line: 32, type: !167)
!437 = !DILocalVariable(name: "end", scope: !438, file: !2, line: 40, type: !381)
!438 = distinct !DILexicalBlock(scope: !439, file: !2, line: 39, column: 12)
!439 = distinct !DILexicalBlock(scope: !440, file: !2, line: 36, column: 16)
!440 = distinct !DILexicalBlock(scope: !434, file: !2, line: 33, column: 9)
!441 = distinct !DIAssignID()
!442 = !DILocation(line: 0, scope: !438)
!443 = !DILocation(line: 0, scope: !434)
!444 = !DILocation(line: 0, scope: !250, inlinedAt: !445)
!445 = distinct !DILocation(line: 33, column: 9, scope: !440)
!446 = !DILocation(line: 26, column: 12, scope: !250, inlinedAt: !445)
!447 = !DILocation(line: 26, column: 26, scope: !250, inlinedAt: !445, atomGroup: 25, atomRank: 1)
!448 = !DILocation(line: 26, column: 5, scope: !250, inlinedAt: !445, atomGroup: 26, atomRank: 1)
!449 = !DILocation(line: 26, column: 46, scope: !250, inlinedAt: !445, atomGroup: 3, atomRank: 2)
!450 = !DILocation(line: 26, column: 46, scope: !250, inlinedAt: !445, atomGroup: 3, atomRank: 1)
!451 = !DILocation(line: 26, column: 26, scope: !250, inlinedAt: !445, atomGroup: 1, atomRank: 1)
!452 = !DILocation(line: 26, column: 5, scope: !250, inlinedAt: !445, atomGroup: 2, atomRank: 1)
!453 = distinct !{!453, !454, !455, !269}
!454 = !DILocation(line: 26, column: 5, scope: !250, inlinedAt: !445)
!455 = !DILocation(line: 26, column: 46, scope: !250, inlinedAt: !445)
!456 = !DILocation(line: 26, column: 21, scope: !250, inlinedAt: !445)
!457 = !DILocation(line: 27, column: 23, scope: !272, inlinedAt: !445, atomGroup: 4, atomRank: 1)
!458 = !DILocation(line: 28, column: 17, scope: !250, inlinedAt: !445, atomGroup: 6, atomRank: 2)
!459 = !DILocation(line: 28, column: 17, scope: !250, inlinedAt: !445, atomGroup: 6, atomRank: 1)
!460 = !DILocation(line: 34, column: 9, scope: !461)
!461 = distinct !DILexicalBlock(scope: !440, file: !2, line: 33, column: 30)
!462 = !DILocation(line: 0, scope: !164, inlinedAt: !463)
!463 = distinct !DILocation(line: 35, column: 9, scope: !461)
!464 = !DILocation(line: 21, column: 17, scope: !173, inlinedAt: !463)
!465 = !DILocation(line: 21, column: 24, scope: !173, inlinedAt: !463, atomGroup: 1, atomRank: 2)
!466 = !DILocation(line: 21, column: 24, scope: !173, inlinedAt: !463, atomGroup: 1, atomRank: 1)
!467 = !DILocation(line: 21, column: 32, scope: !173, inlinedAt: !463)
!468 = !DILocation(line: 22, column: 13, scope: !164, inlinedAt: !463)
!469 = !DILocation(line: 22, column: 32, scope: !164, inlinedAt: !463, atomGroup: 3, atomRank: 2)
!470 = !DILocation(line: 22, column: 32, scope: !164, inlinedAt: !463, atomGroup: 3, atomRank: 1)
!471 = !DILocation(line: 22, column: 5, scope: !164, inlinedAt: !463)
!472 = !DILocation(line: 22, column: 36, scope: !164, inlinedAt: !463, atomGroup: 2, atomRank: 1)
!473 = !DILocation(line: 36, column: 5, scope: !461)
!474 = !DILocation(line: 28, column: 17, scope: !250, inlinedAt: !475, atomGroup: 6, atomRank: 2)
!475 = distinct !DILocation(line: 36, column: 16, scope: !439)
!476 = !DILocation(line: 28, column: 17, scope: !250, inlinedAt: !475, atomGroup: 6, atomRank: 1)
!477 = !DILocation(line: 37, column: 9, scope: !478)
!478 = distinct !DILexicalBlock(scope: !439, file: !2, line: 36, column: 37)
!479 = !DILocation(line: 0, scope: !250, inlinedAt: !480)
!480 = distinct !DILocation(line: 38, column: 14, scope: !481)
!481 = distinct !DILexicalBlock(scope: !478, file: !2, line: 38, column: 13)
!482 = !DILocation(line: 26, column: 12, scope: !250, inlinedAt: !480)
!483 = !DILocation(line: 26, column: 26, scope: !250, inlinedAt: !480, atomGroup: 25, atomRank: 1)
!484 = !DILocation(line: 26, column: 5, scope: !250, inlinedAt: !480, atomGroup: 26, atomRank: 1)
!485 = !DILocation(line: 26, column: 46, scope: !250, inlinedAt: !480, atomGroup: 3, atomRank: 2)
!486 = !DILocation(line: 26, column: 46, scope: !250, inlinedAt: !480, atomGroup: 3, atomRank: 1)
!487 = !DILocation(line: 26, column: 26, scope: !250, inlinedAt: !480, atomGroup: 1, atomRank: 1)
!488 = !DILocation(line: 26, column: 5, scope: !250, inlinedAt: !480, atomGroup: 2, atomRank: 1)
!489 = distinct !{!489, !490, !491, !269}
!490 = !DILocation(line: 26, column: 5, scope: !250, inlinedAt: !480)
!491 = !DILocation(line: 26, column: 46, scope: !250, inlinedAt: !480)
!492 = !DILocation(line: 26, column: 21, scope: !250, inlinedAt: !480)
!493 = !DILocation(line: 27, column: 23, scope: !272, inlinedAt: !480, atomGroup: 4, atomRank: 2)
!494 = !DILocation(line: 27, column: 23, scope: !272, inlinedAt: !480, atomGroup: 4, atomRank: 1)
!495 = !DILocation(line: 28, column: 17, scope: !250, inlinedAt: !480, atomGroup: 6, atomRank: 2)
!496 = !DILocation(line: 28, column: 17, scope: !250, inlinedAt: !480, atomGroup: 6, atomRank: 1)
!497 = !DILocation(line: 38, column: 13, scope: !481, atomGroup: 3, atomRank: 1)
!498 = !DILocation(line: 38, column: 35, scope: !481)
!499 = !DILocation(line: 40, column: 9, scope: !438)
!500 = !DILocation(line: 0, scope: !164, inlinedAt: !501)
!501 = distinct !DILocation(line: 41, column: 9, scope: !438)
!502 = !DILocation(line: 21, column: 17, scope: !173, inlinedAt: !501)
!503 = !DILocation(line: 21, column: 24, scope: !173, inlinedAt: !501, atomGroup: 1, atomRank: 2)
!504 = !DILocation(line: 21, column: 24, scope: !173, inlinedAt: !501, atomGroup: 1, atomRank: 1)
!505 = !DILocation(line: 21, column: 32, scope: !173, inlinedAt: !501)
!506 = !DILocation(line: 22, column: 13, scope: !164, inlinedAt: !501)
!507 = !DILocation(line: 22, column: 32, scope: !164, inlinedAt: !501, atomGroup: 3, atomRank: 2)
!508 = !DILocation(line: 22, column: 32, scope: !164, inlinedAt: !501, atomGroup: 3, atomRank: 1)
!509 = !DILocation(line: 22, column: 5, scope: !164, inlinedAt: !501)
!510 = !DILocation(line: 22, column: 36, scope: !164, inlinedAt: !501, atomGroup: 2, atomRank: 1)
!511 = !DILocation(line: 42, column: 22, scope: !438)
!512 = !DILocation(line: 0, scope: !164, inlinedAt: !513)
!513 = distinct !DILocation(line: 42, column: 9, scope: !438)
!514 = !DILocation(line: 21, column: 17, scope: !173, inlinedAt: !513)
!515 = !DILocation(line: 21, column: 24, scope: !173, inlinedAt: !513, atomGroup: 1, atomRank: 2)
!516 = !DILocation(line: 21, column: 24, scope: !173, inlinedAt: !513, atomGroup: 1, atomRank: 1)
!517 = !DILocation(line: 21, column: 32, scope: !173, inlinedAt: !513)
!518 = !DILocation(line: 22, column: 13, scope: !164, inlinedAt: !513)
!519 = !DILocation(line: 22, column: 32, scope: !164, inlinedAt: !513, atomGroup: 3, atomRank: 2)
!520 = !DILocation(line: 22, column: 32, scope: !164, inlinedAt: !513, atomGroup: 3, atomRank: 1)
!521 = !DILocation(line: 22, column: 5, scope: !164, inlinedAt: !513)
!522 = !DILocation(line: 22, column: 36, scope: !164, inlinedAt: !513, atomGroup: 2, atomRank: 1)
!523 = !DILocation(line: 43, column: 24, scope: !438, atomGroup: 4, atomRank: 2)
!524 = !{!153, !153, i64 0}
!525 = !DILocation(line: 43, column: 22, scope: !438, atomGroup: 4, atomRank: 1)
!526 = !DILocation(line: 44, column: 5, scope: !439)
!527 = !DILocation(line: 45, column: 1, scope: !434, atomGroup: 5, atomRank: 1)
!528 = !DISubprogram(name: "strtol", scope: !529, file: !529, line: 177, type: !530, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!529 = !DIFile(filename: "/usr/include/stdlib.h", directory: "", checksumkind: CSK_MD5, checksum: "4b47dc81a92f1fe77a152c0aac236718")
!530 = !DISubroutineType(types: !531)
!531 = !{!47, !433, !532, !143}
!532 = !DIDerivedType(tag: DW_TAG_restrict_type, baseType: !533)
!533 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !381, size: 64)
