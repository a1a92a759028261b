; ModuleID = 'src/image.c'
source_filename = "src/image.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @brighten(ptr noalias noundef captures(none) %0, i64 noundef %1, i32 noundef %2) local_unnamed_addr #0 !dbg !18 {
    #dbg_value(ptr %0, !30, !DIExpression(), !35)
    #dbg_value(i64 %1, !31, !DIExpression(), !35)
    #dbg_value(i32 %2, !32, !DIExpression(), !35)
    #dbg_value(i64 0, !33, !DIExpression(), !36)
  %4 = icmp eq i64 %1, 0, !dbg !37
  br i1 %4, label %49, label %5, !dbg !39

5:                                                ; preds = %3
  %6 = icmp ult i64 %1, 4, !dbg !40
  br i1 %6, label %47, label %7, !dbg !40

7:                                                ; preds = %5
  %8 = icmp ult i64 %1, 16, !dbg !40
  br i1 %8, label %29, label %9, !dbg !40

9:                                                ; preds = %7
  %10 = and i64 %1, 12
  %11 = and i64 %1, -16
  %12 = insertelement <16 x i32> poison, i32 %2, i64 0
  %13 = shufflevector <16 x i32> %12, <16 x i32> poison, <16 x i32> zeroinitializer
  br label %14, !dbg !40

14:                                               ; preds = %14, %9
  %15 = phi i64 [ 0, %9 ], [ %23, %14 ], !dbg !41
  %16 = getelementptr inbounds nuw i8, ptr %0, i64 %15, !dbg !42
  %17 = load <16 x i8>, ptr %16, align 1, !dbg !42, !tbaa !43
  %18 = zext <16 x i8> %17 to <16 x i32>, !dbg !42
  %19 = add nsw <16 x i32> %13, %18, !dbg !44
  %20 = tail call <16 x i32> @llvm.smax.v16i32(<16 x i32> %19, <16 x i32> zeroinitializer), !dbg !45
  %21 = tail call <16 x i32> @llvm.umin.v16i32(<16 x i32> %20, <16 x i32> splat (i32 255)), !dbg !45
  %22 = trunc nuw <16 x i32> %21 to <16 x i8>, !dbg !52
  store <16 x i8> %22, ptr %16, align 1, !dbg !53, !tbaa !43
  %23 = add nuw i64 %15, 16, !dbg !41
  %24 = icmp eq i64 %23, %11, !dbg !54
  br i1 %24, label %25, label %14, !dbg !54, !llvm.loop !55

25:                                               ; preds = %14
  %26 = icmp eq i64 %1, %11, !dbg !54
  br i1 %26, label %49, label %27, !dbg !54

27:                                               ; preds = %25
  %28 = icmp eq i64 %10, 0
  br i1 %28, label %47, label %29, !prof !59

29:                                               ; preds = %7, %27
  %30 = phi i64 [ %11, %27 ], [ 0, %7 ]
  %31 = and i64 %1, -4
  %32 = insertelement <4 x i32> poison, i32 %2, i64 0
  %33 = shufflevector <4 x i32> %32, <4 x i32> poison, <4 x i32> zeroinitializer
  br label %34

34:                                               ; preds = %34, %29
  %35 = phi i64 [ %30, %29 ], [ %43, %34 ], !dbg !41
  %36 = getelementptr inbounds nuw i8, ptr %0, i64 %35, !dbg !42
  %37 = load <4 x i8>, ptr %36, align 1, !dbg !42, !tbaa !43
  %38 = zext <4 x i8> %37 to <4 x i32>, !dbg !42
  %39 = add nsw <4 x i32> %33, %38, !dbg !44
  %40 = tail call <4 x i32> @llvm.smax.v4i32(<4 x i32> %39, <4 x i32> zeroinitializer), !dbg !45
  %41 = tail call <4 x i32> @llvm.umin.v4i32(<4 x i32> %40, <4 x i32> splat (i32 255)), !dbg !45
  %42 = trunc nuw <4 x i32> %41 to <4 x i8>, !dbg !52
  store <4 x i8> %42, ptr %36, align 1, !dbg !53, !tbaa !43
  %43 = add nuw i64 %35, 4, !dbg !41
  %44 = icmp eq i64 %43, %31, !dbg !54
  br i1 %44, label %45, label %34, !dbg !54, !llvm.loop !60

45:                                               ; preds = %34
  %46 = icmp eq i64 %1, %31, !dbg !54
  br i1 %46, label %49, label %47, !dbg !54

47:                                               ; preds = %5, %27, %45
  %48 = phi i64 [ 0, %5 ], [ %11, %27 ], [ %31, %45 ]
  br label %50, !dbg !54

49:                                               ; preds = %50, %25, %45, %3
  ret void, !dbg !61

50:                                               ; preds = %47, %50
  %51 = phi i64 [ %59, %50 ], [ %48, %47 ]
    #dbg_value(i64 %51, !33, !DIExpression(), !36)
  %52 = getelementptr inbounds nuw i8, ptr %0, i64 %51, !dbg !42
  %53 = load i8, ptr %52, align 1, !dbg !42, !tbaa !43
  %54 = zext i8 %53 to i32, !dbg !42
  %55 = add nsw i32 %2, %54, !dbg !44
    #dbg_value(i32 %55, !50, !DIExpression(), !62)
  %56 = tail call i32 @llvm.smax.i32(i32 %55, i32 0), !dbg !45
  %57 = tail call i32 @llvm.umin.i32(i32 %56, i32 255), !dbg !45
  %58 = trunc nuw i32 %57 to i8, !dbg !52
  store i8 %58, ptr %52, align 1, !dbg !53, !tbaa !43
  %59 = add nuw i64 %51, 1, !dbg !41
    #dbg_value(i64 %59, !33, !DIExpression(), !36)
  %60 = icmp eq i64 %59, %1, !dbg !63
  br i1 %60, label %49, label %50, !dbg !54, !llvm.loop !64
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @blend(ptr noalias noundef writeonly captures(none) %0, ptr noundef readonly captures(none) %1, ptr noundef readonly captures(none) %2, float noundef %3, i64 noundef %4) local_unnamed_addr #0 !dbg !65 {
    #dbg_value(ptr %0, !74, !DIExpression(), !81)
    #dbg_value(ptr %1, !75, !DIExpression(), !81)
    #dbg_value(ptr %2, !76, !DIExpression(), !81)
    #dbg_value(float %3, !77, !DIExpression(), !81)
    #dbg_value(i64 %4, !78, !DIExpression(), !81)
    #dbg_value(i64 0, !79, !DIExpression(), !82)
  %6 = icmp eq i64 %4, 0, !dbg !83
  br i1 %6, label %38, label %7, !dbg !85

7:                                                ; preds = %5
  %8 = fsub float 1.000000e+00, %3
  %9 = icmp ult i64 %4, 8, !dbg !85
  br i1 %9, label %36, label %10, !dbg !85

10:                                               ; preds = %7
  %11 = and i64 %4, -8
  %12 = insertelement <4 x float> poison, float %8, i64 0
  %13 = shufflevector <4 x float> %12, <4 x float> poison, <4 x i32> zeroinitializer
  %14 = insertelement <4 x float> poison, float %3, i64 0
  %15 = shufflevector <4 x float> %14, <4 x float> poison, <4 x i32> zeroinitializer
  br label %16, !dbg !85

16:                                               ; preds = %16, %10
  %17 = phi i64 [ 0, %10 ], [ %32, %16 ], !dbg !86
  %18 = getelementptr inbounds nuw float, ptr %1, i64 %17, !dbg !87
  %19 = getelementptr inbounds nuw i8, ptr %18, i64 16, !dbg !87
  %20 = load <4 x float>, ptr %18, align 4, !dbg !87, !tbaa !88
  %21 = load <4 x float>, ptr %19, align 4, !dbg !87, !tbaa !88
  %22 = getelementptr inbounds nuw float, ptr %2, i64 %17, !dbg !90
  %23 = getelementptr inbounds nuw i8, ptr %22, i64 16, !dbg !90
  %24 = load <4 x float>, ptr %22, align 4, !dbg !90, !tbaa !88
  %25 = load <4 x float>, ptr %23, align 4, !dbg !90, !tbaa !88
  %26 = fmul <4 x float> %13, %24, !dbg !91
  %27 = fmul <4 x float> %13, %25, !dbg !91
  %28 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %20, <4 x float> %15, <4 x float> %26), !dbg !92
  %29 = tail call <4 x float> @llvm.fmuladd.v4f32(<4 x float> %21, <4 x float> %15, <4 x float> %27), !dbg !92
  %30 = getelementptr inbounds nuw float, ptr %0, i64 %17, !dbg !93
  %31 = getelementptr inbounds nuw i8, ptr %30, i64 16, !dbg !94
  store <4 x float> %28, ptr %30, align 4, !dbg !94, !tbaa !88
  store <4 x float> %29, ptr %31, align 4, !dbg !94, !tbaa !88
  %32 = add nuw i64 %17, 8, !dbg !86
  %33 = icmp eq i64 %32, %11, !dbg !95
  br i1 %33, label %34, label %16, !dbg !95, !llvm.loop !96

34:                                               ; preds = %16
  %35 = icmp eq i64 %4, %11, !dbg !95
  br i1 %35, label %38, label %36, !dbg !95

36:                                               ; preds = %7, %34
  %37 = phi i64 [ 0, %7 ], [ %11, %34 ]
  br label %39, !dbg !95

38:                                               ; preds = %39, %34, %5
  ret void, !dbg !97

39:                                               ; preds = %36, %39
  %40 = phi i64 [ %48, %39 ], [ %37, %36 ]
    #dbg_value(i64 %40, !79, !DIExpression(), !82)
  %41 = getelementptr inbounds nuw float, ptr %1, i64 %40, !dbg !87
  %42 = load float, ptr %41, align 4, !dbg !87, !tbaa !88
  %43 = getelementptr inbounds nuw float, ptr %2, i64 %40, !dbg !90
  %44 = load float, ptr %43, align 4, !dbg !90, !tbaa !88
  %45 = fmul float %8, %44, !dbg !91
  %46 = tail call float @llvm.fmuladd.f32(float %42, float %3, float %45), !dbg !92
  %47 = getelementptr inbounds nuw float, ptr %0, i64 %40, !dbg !93
  store float %46, ptr %47, align 4, !dbg !94, !tbaa !88
  %48 = add nuw i64 %40, 1, !dbg !86
    #dbg_value(i64 %48, !79, !DIExpression(), !82)
  %49 = icmp eq i64 %48, %4, !dbg !98
  br i1 %49, label %38, label %39, !dbg !95, !llvm.loop !99
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fmuladd.f32(float, float, float) #2

; Function Attrs: nounwind memory(readwrite, target_mem0: none, target_mem1: none) uwtable
define dso_local range(i32 -1, 1) i32 @blur(ptr noundef readonly captures(none) %0, i32 noundef %1) local_unnamed_addr #3 !dbg !100 {
    #dbg_value(ptr %0, !111, !DIExpression(), !126)
    #dbg_value(i32 %1, !112, !DIExpression(), !126)
  %3 = load i32, ptr %0, align 8, !dbg !127, !tbaa !128
  %4 = sext i32 %3 to i64, !dbg !132
  %5 = tail call noalias ptr @malloc(i64 noundef %4) #12, !dbg !133
    #dbg_value(ptr %5, !113, !DIExpression(), !126)
  %6 = icmp eq ptr %5, null, !dbg !134
  br i1 %6, label %92, label %7, !dbg !136

7:                                                ; preds = %2
  %8 = getelementptr inbounds nuw i8, ptr %0, i64 4
    #dbg_value(i32 0, !114, !DIExpression(), !137)
  %9 = load i32, ptr %8, align 4, !dbg !138, !tbaa !139
  %10 = icmp sgt i32 %9, 0, !dbg !140
  br i1 %10, label %11, label %25, !dbg !141

11:                                               ; preds = %7
  %12 = getelementptr inbounds nuw i8, ptr %0, i64 8
  %13 = sub i32 0, %1
  %14 = icmp slt i32 %1, 0
  %15 = shl nsw i32 %1, 1
  %16 = or disjoint i32 %15, 1
  %17 = sext i32 %13 to i64, !dbg !141
  %18 = add i32 %1, 1, !dbg !141
  %19 = sext i32 %1 to i64, !dbg !141
  %20 = shl i32 %1, 1, !dbg !141
  %21 = icmp ult i32 %20, 8
  %22 = and i32 %20, -8
  %23 = zext i32 %22 to i64
  %24 = add nsw i64 %23, %17
  br label %26, !dbg !141

25:                                               ; preds = %38, %7
  tail call void @free(ptr noundef %5) #13, !dbg !142
  br label %92, !dbg !143

26:                                               ; preds = %11, %38
  %27 = phi i32 [ %9, %11 ], [ %39, %38 ]
  %28 = phi i32 [ %3, %11 ], [ %40, %38 ], !dbg !144
  %29 = phi i64 [ 0, %11 ], [ %41, %38 ]
    #dbg_value(i64 %29, !114, !DIExpression(), !137)
  %30 = load ptr, ptr %12, align 8, !dbg !145, !tbaa !146
  %31 = sext i32 %28 to i64, !dbg !147
  %32 = mul nsw i64 %29, %31, !dbg !148
  %33 = getelementptr inbounds nuw i8, ptr %30, i64 %32, !dbg !149
    #dbg_value(ptr %33, !116, !DIExpression(), !150)
  tail call void @llvm.memcpy.p0.p0.i64(ptr nonnull align 1 %5, ptr align 1 %33, i64 %31, i1 false), !dbg !151
    #dbg_value(i32 %1, !119, !DIExpression(), !152)
  %34 = sub nsw i32 %28, %1, !dbg !153
  %35 = icmp slt i32 %1, %34, !dbg !154
  br i1 %35, label %44, label %38, !dbg !155

36:                                               ; preds = %70
  %37 = load i32, ptr %8, align 4, !dbg !138, !tbaa !139
  br label %38, !dbg !156

38:                                               ; preds = %36, %26
  %39 = phi i32 [ %37, %36 ], [ %27, %26 ], !dbg !138
  %40 = phi i32 [ %78, %36 ], [ %28, %26 ]
  %41 = add nuw nsw i64 %29, 1, !dbg !156
    #dbg_value(i64 %41, !114, !DIExpression(), !137)
  %42 = sext i32 %39 to i64, !dbg !157
  %43 = icmp slt i64 %41, %42, !dbg !157
  br i1 %43, label %26, label %25, !dbg !158, !llvm.loop !159

44:                                               ; preds = %26, %70
  %45 = phi i64 [ %77, %70 ], [ %19, %26 ]
    #dbg_value(i64 %45, !119, !DIExpression(), !152)
    #dbg_value(i32 %13, !124, !DIExpression(), !162)
    #dbg_value(i32 0, !121, !DIExpression(), !163)
  br i1 %14, label %70, label %46, !dbg !164

46:                                               ; preds = %44
  %47 = getelementptr i8, ptr %5, i64 %45, !dbg !165
  br i1 %21, label %48, label %51, !dbg !165

48:                                               ; preds = %67, %46
  %49 = phi i64 [ %17, %46 ], [ %24, %67 ]
  %50 = phi i32 [ 0, %46 ], [ %69, %67 ]
  br label %82, !dbg !166

51:                                               ; preds = %46
  %52 = getelementptr i8, ptr %47, i64 %17, !dbg !165
  br label %53, !dbg !165

53:                                               ; preds = %53, %51
  %54 = phi i64 [ 0, %51 ], [ %65, %53 ]
  %55 = phi <4 x i32> [ zeroinitializer, %51 ], [ %63, %53 ]
  %56 = phi <4 x i32> [ zeroinitializer, %51 ], [ %64, %53 ]
  %57 = getelementptr i8, ptr %52, i64 %54, !dbg !167
  %58 = getelementptr i8, ptr %57, i64 4, !dbg !167
  %59 = load <4 x i8>, ptr %57, align 1, !dbg !167, !tbaa !43
  %60 = load <4 x i8>, ptr %58, align 1, !dbg !167, !tbaa !43
  %61 = zext <4 x i8> %59 to <4 x i32>, !dbg !167
  %62 = zext <4 x i8> %60 to <4 x i32>, !dbg !167
  %63 = add <4 x i32> %55, %61, !dbg !169
  %64 = add <4 x i32> %56, %62, !dbg !169
  %65 = add nuw i64 %54, 8
  %66 = icmp eq i64 %65, %23, !dbg !166
  br i1 %66, label %67, label %53, !dbg !166, !llvm.loop !170

67:                                               ; preds = %53
  %68 = add <4 x i32> %64, %63, !dbg !166
  %69 = tail call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %68), !dbg !166
  br label %48, !dbg !166

70:                                               ; preds = %82, %44
  %71 = phi i32 [ 0, %44 ], [ %88, %82 ], !dbg !163
  %72 = sdiv i32 %71, %16, !dbg !171
    #dbg_value(i32 %72, !50, !DIExpression(), !172)
  %73 = tail call i32 @llvm.smax.i32(i32 %72, i32 0), !dbg !174
  %74 = tail call i32 @llvm.umin.i32(i32 %73, i32 255), !dbg !174
  %75 = trunc nuw i32 %74 to i8, !dbg !175
  %76 = getelementptr inbounds i8, ptr %33, i64 %45, !dbg !176
  store i8 %75, ptr %76, align 1, !dbg !177, !tbaa !43
  %77 = add nsw i64 %45, 1, !dbg !178
    #dbg_value(i64 %77, !119, !DIExpression(), !152)
  %78 = load i32, ptr %0, align 8, !dbg !179, !tbaa !128
  %79 = sub nsw i32 %78, %1, !dbg !153
  %80 = sext i32 %79 to i64, !dbg !180
  %81 = icmp slt i64 %77, %80, !dbg !180
  br i1 %81, label %44, label %36, !dbg !181, !llvm.loop !182

82:                                               ; preds = %48, %82
  %83 = phi i64 [ %89, %82 ], [ %49, %48 ]
  %84 = phi i32 [ %88, %82 ], [ %50, %48 ]
    #dbg_value(i64 %83, !124, !DIExpression(), !162)
    #dbg_value(i32 %84, !121, !DIExpression(), !163)
  %85 = getelementptr i8, ptr %47, i64 %83, !dbg !167
  %86 = load i8, ptr %85, align 1, !dbg !167, !tbaa !43
  %87 = zext i8 %86 to i32, !dbg !167
  %88 = add nuw nsw i32 %84, %87, !dbg !169
    #dbg_value(i32 %88, !121, !DIExpression(), !163)
  %89 = add nsw i64 %83, 1, !dbg !185
    #dbg_value(i64 %89, !124, !DIExpression(), !162)
  %90 = trunc i64 %89 to i32, !dbg !186
  %91 = icmp eq i32 %18, %90, !dbg !186
  br i1 %91, label %70, label %82, !dbg !166, !llvm.loop !187

92:                                               ; preds = %2, %25
  %93 = phi i32 [ 0, %25 ], [ -1, %2 ], !dbg !126
  ret i32 %93, !dbg !188
}

; Function Attrs: mustprogress nofree nounwind willreturn allockind("alloc,uninitialized") allocsize(0) memory(inaccessiblemem: readwrite)
declare !dbg !189 noalias noundef ptr @malloc(i64 noundef) local_unnamed_addr #4

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #5

; Function Attrs: mustprogress nounwind willreturn allockind("free") memory(argmem: readwrite, inaccessiblemem: readwrite)
declare !dbg !194 void @free(ptr allocptr noundef captures(none)) local_unnamed_addr #6

; Function Attrs: nofree norecurse nosync nounwind memory(read, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local range(i32 0, 256) i32 @median(ptr noundef readonly captures(none) %0) local_unnamed_addr #7 !dbg !197 {
  %2 = alloca [256 x i32], align 16, !DIAssignID !217
    #dbg_assign(i1 poison, !204, !DIExpression(), !217, ptr %2, !DIExpression(), !218)
    #dbg_value(ptr %0, !203, !DIExpression(), !218)
  call void @llvm.lifetime.start.p0(ptr nonnull %2) #13, !dbg !219
  call void @llvm.memset.p0.i64(ptr noundef nonnull align 16 dereferenceable(1024) %2, i8 0, i64 1024, i1 false), !dbg !220, !DIAssignID !221
    #dbg_assign(i8 0, !204, !DIExpression(), !221, ptr %2, !DIExpression(), !218)
  %3 = load i32, ptr %0, align 8, !dbg !222, !tbaa !128
  %4 = sext i32 %3 to i64, !dbg !223
  %5 = getelementptr inbounds nuw i8, ptr %0, i64 4, !dbg !224
  %6 = load i32, ptr %5, align 4, !dbg !224, !tbaa !139
  %7 = sext i32 %6 to i64, !dbg !225
  %8 = mul nsw i64 %7, %4, !dbg !226
    #dbg_value(i64 %8, !211, !DIExpression(), !218)
    #dbg_value(i64 0, !212, !DIExpression(), !218)
    #dbg_value(i64 0, !213, !DIExpression(), !227)
  %9 = icmp eq i64 %8, 0, !dbg !228
  br i1 %9, label %67, label %10, !dbg !230

10:                                               ; preds = %1
  %11 = getelementptr inbounds nuw i8, ptr %0, i64 8
  %12 = load ptr, ptr %11, align 8, !tbaa !146
  %13 = and i64 %8, 3, !dbg !231
  %14 = icmp ult i64 %8, 4, !dbg !231
  br i1 %14, label %52, label %15, !dbg !231

15:                                               ; preds = %10
  %16 = and i64 %8, -4, !dbg !230
  br label %17, !dbg !230

17:                                               ; preds = %17, %15
  %18 = phi i64 [ 0, %15 ], [ %47, %17 ]
  %19 = phi i64 [ 0, %15 ], [ %48, %17 ]
    #dbg_value(i64 %18, !213, !DIExpression(), !227)
  %20 = getelementptr inbounds nuw i8, ptr %12, i64 %18, !dbg !232
  %21 = load i8, ptr %20, align 1, !dbg !232, !tbaa !43
  %22 = zext i8 %21 to i64, !dbg !233
  %23 = getelementptr inbounds nuw i32, ptr %2, i64 %22, !dbg !233
  %24 = load i32, ptr %23, align 4, !dbg !234, !tbaa !14
  %25 = add i32 %24, 1, !dbg !235
  store i32 %25, ptr %23, align 4, !dbg !236, !tbaa !14
    #dbg_value(i64 %18, !213, !DIExpression(DW_OP_constu, 1, DW_OP_or, DW_OP_stack_value), !227)
  %26 = getelementptr inbounds nuw i8, ptr %12, i64 %18, !dbg !232
  %27 = getelementptr inbounds nuw i8, ptr %26, i64 1, !dbg !232
  %28 = load i8, ptr %27, align 1, !dbg !232, !tbaa !43
  %29 = zext i8 %28 to i64, !dbg !233
  %30 = getelementptr inbounds nuw i32, ptr %2, i64 %29, !dbg !233
  %31 = load i32, ptr %30, align 4, !dbg !234, !tbaa !14
  %32 = add i32 %31, 1, !dbg !237
  store i32 %32, ptr %30, align 4, !dbg !238, !tbaa !14
    #dbg_value(i64 %18, !213, !DIExpression(DW_OP_constu, 2, DW_OP_or, DW_OP_stack_value), !227)
  %33 = getelementptr inbounds nuw i8, ptr %12, i64 %18, !dbg !232
  %34 = getelementptr inbounds nuw i8, ptr %33, i64 2, !dbg !232
  %35 = load i8, ptr %34, align 1, !dbg !232, !tbaa !43
  %36 = zext i8 %35 to i64, !dbg !233
  %37 = getelementptr inbounds nuw i32, ptr %2, i64 %36, !dbg !233
  %38 = load i32, ptr %37, align 4, !dbg !234, !tbaa !14
  %39 = add i32 %38, 1, !dbg !239
  store i32 %39, ptr %37, align 4, !dbg !240, !tbaa !14
    #dbg_value(i64 %18, !213, !DIExpression(DW_OP_constu, 3, DW_OP_or, DW_OP_stack_value), !227)
  %40 = getelementptr inbounds nuw i8, ptr %12, i64 %18, !dbg !232
  %41 = getelementptr inbounds nuw i8, ptr %40, i64 3, !dbg !232
  %42 = load i8, ptr %41, align 1, !dbg !232, !tbaa !43
  %43 = zext i8 %42 to i64, !dbg !233
  %44 = getelementptr inbounds nuw i32, ptr %2, i64 %43, !dbg !233
  %45 = load i32, ptr %44, align 4, !dbg !234, !tbaa !14
  %46 = add i32 %45, 1, !dbg !241
  store i32 %46, ptr %44, align 4, !dbg !242, !tbaa !14
  %47 = add nuw i64 %18, 4, !dbg !243
    #dbg_value(i64 %47, !213, !DIExpression(), !227)
  %48 = add i64 %19, 4, !dbg !244
  %49 = icmp eq i64 %48, %16, !dbg !244
  br i1 %49, label %50, label %17, !dbg !244, !llvm.loop !245

50:                                               ; preds = %17
  %51 = icmp eq i64 %13, 0, !dbg !231
  br i1 %51, label %67, label %52, !dbg !231

52:                                               ; preds = %50, %10
  %53 = phi i64 [ 0, %10 ], [ %47, %50 ]
  %54 = icmp ne i64 %13, 0, !dbg !247
  tail call void @llvm.assume(i1 %54), !dbg !247
  br label %55, !dbg !247

55:                                               ; preds = %55, %52
  %56 = phi i64 [ %53, %52 ], [ %64, %55 ]
  %57 = phi i64 [ 0, %52 ], [ %65, %55 ]
    #dbg_value(i64 %56, !213, !DIExpression(), !227)
  %58 = getelementptr inbounds nuw i8, ptr %12, i64 %56, !dbg !232
  %59 = load i8, ptr %58, align 1, !dbg !232, !tbaa !43
  %60 = zext i8 %59 to i64, !dbg !233
  %61 = getelementptr inbounds nuw i32, ptr %2, i64 %60, !dbg !233
  %62 = load i32, ptr %61, align 4, !dbg !234, !tbaa !14
  %63 = add i32 %62, 1, !dbg !248
  store i32 %63, ptr %61, align 4, !dbg !249, !tbaa !14
  %64 = add nuw i64 %56, 1, !dbg !250
    #dbg_value(i64 %64, !213, !DIExpression(), !227)
  %65 = add i64 %57, 1, !dbg !251
  %66 = icmp eq i64 %65, %13, !dbg !251
  br i1 %66, label %67, label %55, !dbg !251, !llvm.loop !252

67:                                               ; preds = %50, %55, %1
  br label %68, !dbg !254

68:                                               ; preds = %101, %67
  %69 = phi i64 [ 0, %67 ], [ %102, %101 ]
  %70 = phi i64 [ 0, %67 ], [ %98, %101 ]
    #dbg_value(i64 %69, !215, !DIExpression(), !255)
    #dbg_value(i64 %70, !212, !DIExpression(), !218)
  %71 = getelementptr inbounds nuw i32, ptr %2, i64 %69, !dbg !256
  %72 = load i32, ptr %71, align 16, !dbg !256, !tbaa !14
  %73 = zext i32 %72 to i64, !dbg !256
  %74 = add i64 %70, %73, !dbg !259
    #dbg_value(i64 %74, !212, !DIExpression(), !218)
  %75 = shl i64 %74, 1, !dbg !260
  %76 = icmp ult i64 %75, %8, !dbg !261
  br i1 %76, label %77, label %104, !dbg !262

77:                                               ; preds = %68
  %78 = or disjoint i64 %69, 1, !dbg !263
    #dbg_value(i64 %78, !215, !DIExpression(), !255)
    #dbg_value(i64 %74, !212, !DIExpression(), !218)
  %79 = getelementptr inbounds nuw i32, ptr %2, i64 %78, !dbg !256
  %80 = load i32, ptr %79, align 4, !dbg !256, !tbaa !14
  %81 = zext i32 %80 to i64, !dbg !256
  %82 = add i64 %74, %81, !dbg !264
    #dbg_value(i64 %82, !212, !DIExpression(), !218)
  %83 = shl i64 %82, 1, !dbg !260
  %84 = icmp ult i64 %83, %8, !dbg !265
  br i1 %84, label %85, label %104, !dbg !266

85:                                               ; preds = %77
  %86 = or disjoint i64 %69, 2, !dbg !267
    #dbg_value(i64 %86, !215, !DIExpression(), !255)
    #dbg_value(i64 %82, !212, !DIExpression(), !218)
  %87 = getelementptr inbounds nuw i32, ptr %2, i64 %86, !dbg !256
  %88 = load i32, ptr %87, align 8, !dbg !256, !tbaa !14
  %89 = zext i32 %88 to i64, !dbg !256
  %90 = add i64 %82, %89, !dbg !268
    #dbg_value(i64 %90, !212, !DIExpression(), !218)
  %91 = shl i64 %90, 1, !dbg !260
  %92 = icmp ult i64 %91, %8, !dbg !269
  br i1 %92, label %93, label %104, !dbg !270

93:                                               ; preds = %85
  %94 = or disjoint i64 %69, 3, !dbg !271
    #dbg_value(i64 %94, !215, !DIExpression(), !255)
    #dbg_value(i64 %90, !212, !DIExpression(), !218)
  %95 = getelementptr inbounds nuw i32, ptr %2, i64 %94, !dbg !256
  %96 = load i32, ptr %95, align 4, !dbg !256, !tbaa !14
  %97 = zext i32 %96 to i64, !dbg !256
  %98 = add i64 %90, %97, !dbg !272
    #dbg_value(i64 %98, !212, !DIExpression(), !218)
  %99 = shl i64 %98, 1, !dbg !260
  %100 = icmp ult i64 %99, %8, !dbg !273
  br i1 %100, label %101, label %104, !dbg !274

101:                                              ; preds = %93
  %102 = add nuw nsw i64 %69, 4, !dbg !275
    #dbg_value(i64 %102, !215, !DIExpression(), !255)
    #dbg_value(i64 %98, !212, !DIExpression(), !218)
  %103 = icmp eq i64 %102, 256, !dbg !276
  br i1 %103, label %108, label %68, !dbg !277, !llvm.loop !278

104:                                              ; preds = %93, %85, %77, %68
  %105 = phi i64 [ %69, %68 ], [ %78, %77 ], [ %86, %85 ], [ %94, %93 ]
  %106 = trunc nuw nsw i64 %105 to i32
  %107 = tail call i32 @llvm.umin.i32(i32 %106, i32 255)
  br label %108

108:                                              ; preds = %101, %104
  %109 = phi i32 [ %107, %104 ], [ 255, %101 ], !dbg !280
  call void @llvm.lifetime.end.p0(ptr nonnull %2) #13, !dbg !281
  ret i32 %109, !dbg !282
}

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #8

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.smax.i32(i32, i32) #9

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.umin.i32(i32, i32) #9

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <16 x i32> @llvm.smax.v16i32(<16 x i32>, <16 x i32>) #9

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <16 x i32> @llvm.umin.v16i32(<16 x i32>, <16 x i32>) #9

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <4 x i32> @llvm.smax.v4i32(<4 x i32>, <4 x i32>) #9

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <4 x i32> @llvm.umin.v4i32(<4 x i32>, <4 x i32>) #9

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <4 x float> @llvm.fmuladd.v4f32(<4 x float>, <4 x float>, <4 x float>) #9

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.vector.reduce.add.v4i32(<4 x i32>) #10

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write)
declare void @llvm.assume(i1 noundef) #11

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { nounwind memory(readwrite, target_mem0: none, target_mem1: none) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { mustprogress nofree nounwind willreturn allockind("alloc,uninitialized") allocsize(0) memory(inaccessiblemem: readwrite) "alloc-family"="malloc" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #6 = { mustprogress nounwind willreturn allockind("free") memory(argmem: readwrite, inaccessiblemem: readwrite) "alloc-family"="malloc" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #7 = { nofree norecurse nosync nounwind memory(read, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #8 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #9 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #10 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #11 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }
attributes #12 = { nounwind allocsize(0) }
attributes #13 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!6, !7, !8, !9, !10, !11, !12}
!llvm.ident = !{!13}
!llvm.errno.tbaa = !{!14}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, retainedTypes: !2, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "src/image.c", directory: ".", checksumkind: CSK_MD5, checksum: "c83eba3ccf166e372ef4c9b0aa6922bf")
!2 = !{!3}
!3 = !DIDerivedType(tag: DW_TAG_typedef, name: "size_t", file: !4, line: 18, baseType: !5)
!4 = !DIFile(filename: "/usr/lib/llvm-22/lib/clang/22/include/__stddef_size_t.h", directory: "", checksumkind: CSK_MD5, checksum: "2c44e821a2b1951cde2eb0fb2e656867")
!5 = !DIBasicType(name: "unsigned long", size: 64, encoding: DW_ATE_unsigned)
!6 = !{i32 7, !"Dwarf Version", i32 5}
!7 = !{i32 2, !"Debug Info Version", i32 3}
!8 = !{i32 1, !"wchar_size", i32 4}
!9 = !{i32 8, !"PIC Level", i32 2}
!10 = !{i32 7, !"PIE Level", i32 2}
!11 = !{i32 7, !"uwtable", i32 2}
!12 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!13 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!14 = !{!15, !15, i64 0}
!15 = !{!"int", !16, i64 0}
!16 = !{!"omnipotent char", !17, i64 0}
!17 = !{!"Simple C/C++ TBAA"}
!18 = distinct !DISubprogram(name: "brighten", scope: !1, file: !1, line: 13, type: !19, scopeLine: 13, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !29, keyInstructions: true)
!19 = !DISubroutineType(types: !20)
!20 = !{null, !21, !3, !28}
!21 = !DIDerivedType(tag: DW_TAG_restrict_type, baseType: !22)
!22 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !23, size: 64)
!23 = !DIDerivedType(tag: DW_TAG_typedef, name: "uint8_t", file: !24, line: 24, baseType: !25)
!24 = !DIFile(filename: "/usr/include/x86_64-linux-gnu/bits/stdint-uintn.h", directory: "", checksumkind: CSK_MD5, checksum: "2bf2ae53c58c01b1a1b9383b5195125c")
!25 = !DIDerivedType(tag: DW_TAG_typedef, name: "__uint8_t", file: !26, line: 38, baseType: !27)
!26 = !DIFile(filename: "/usr/include/x86_64-linux-gnu/bits/types.h", directory: "", checksumkind: CSK_MD5, checksum: "d108b5f93a74c50510d7d9bc0ab36df9")
!27 = !DIBasicType(name: "unsigned char", size: 8, encoding: DW_ATE_unsigned_char)
!28 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!29 = !{!30, !31, !32, !33}
!30 = !DILocalVariable(name: "pixels", arg: 1, scope: !18, file: !1, line: 13, type: !21)
!31 = !DILocalVariable(name: "count", arg: 2, scope: !18, file: !1, line: 13, type: !3)
!32 = !DILocalVariable(name: "amount", arg: 3, scope: !18, file: !1, line: 13, type: !28)
!33 = !DILocalVariable(name: "i", scope: !34, file: !1, line: 14, type: !3)
!34 = distinct !DILexicalBlock(scope: !18, file: !1, line: 14, column: 5)
!35 = !DILocation(line: 0, scope: !18)
!36 = !DILocation(line: 0, scope: !34)
!37 = !DILocation(line: 14, column: 26, scope: !38, atomGroup: 26, atomRank: 1)
!38 = distinct !DILexicalBlock(scope: !34, file: !1, line: 14, column: 5)
!39 = !DILocation(line: 14, column: 5, scope: !34, atomGroup: 27, atomRank: 1)
!40 = !DILocation(line: 14, column: 5, scope: !34)
!41 = !DILocation(line: 14, column: 36, scope: !38, atomGroup: 5, atomRank: 2)
!42 = !DILocation(line: 14, column: 58, scope: !38)
!43 = !{!16, !16, i64 0}
!44 = !DILocation(line: 14, column: 68, scope: !38)
!45 = !DILocation(line: 11, column: 49, scope: !46, inlinedAt: !51, atomGroup: 2, atomRank: 1)
!46 = distinct !DISubprogram(name: "clamp", scope: !1, file: !1, line: 11, type: !47, scopeLine: 11, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !49, keyInstructions: true)
!47 = !DISubroutineType(types: !48)
!48 = !{!23, !28}
!49 = !{!50}
!50 = !DILocalVariable(name: "value", arg: 1, scope: !46, file: !1, line: 11, type: !28)
!51 = distinct !DILocation(line: 14, column: 52, scope: !38)
!52 = !DILocation(line: 11, column: 49, scope: !46, inlinedAt: !51, atomGroup: 1, atomRank: 2)
!53 = !DILocation(line: 14, column: 50, scope: !38, atomGroup: 4, atomRank: 1)
!54 = !DILocation(line: 14, column: 5, scope: !34, atomGroup: 3, atomRank: 1)
!55 = distinct !{!55, !56, !57, !58}
!56 = !{!"llvm.loop.mustprogress"}
!57 = !{!"llvm.loop.isvectorized", i32 1}
!58 = !{!"llvm.loop.unroll.runtime.disable"}
!59 = !{!"branch_weights", i32 4, i32 12}
!60 = distinct !{!60, !56, !57, !58}
!61 = !DILocation(line: 15, column: 1, scope: !18, atomGroup: 7, atomRank: 1)
!62 = !DILocation(line: 0, scope: !46, inlinedAt: !51)
!63 = !DILocation(line: 14, column: 26, scope: !38, atomGroup: 2, atomRank: 1)
!64 = distinct !{!64, !56, !58, !57}
!65 = distinct !DISubprogram(name: "blend", scope: !1, file: !1, line: 17, type: !66, scopeLine: 17, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !73, keyInstructions: true)
!66 = !DISubroutineType(types: !67)
!67 = !{null, !68, !71, !71, !70, !3}
!68 = !DIDerivedType(tag: DW_TAG_restrict_type, baseType: !69)
!69 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !70, size: 64)
!70 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!71 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !72, size: 64)
!72 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !70)
!73 = !{!74, !75, !76, !77, !78, !79}
!74 = !DILocalVariable(name: "out", arg: 1, scope: !65, file: !1, line: 17, type: !68)
!75 = !DILocalVariable(name: "a", arg: 2, scope: !65, file: !1, line: 17, type: !71)
!76 = !DILocalVariable(name: "b", arg: 3, scope: !65, file: !1, line: 17, type: !71)
!77 = !DILocalVariable(name: "share", arg: 4, scope: !65, file: !1, line: 17, type: !70)
!78 = !DILocalVariable(name: "count", arg: 5, scope: !65, file: !1, line: 17, type: !3)
!79 = !DILocalVariable(name: "i", scope: !80, file: !1, line: 18, type: !3)
!80 = distinct !DILexicalBlock(scope: !65, file: !1, line: 18, column: 5)
!81 = !DILocation(line: 0, scope: !65)
!82 = !DILocation(line: 0, scope: !80)
!83 = !DILocation(line: 18, column: 26, scope: !84, atomGroup: 28, atomRank: 1)
!84 = distinct !DILexicalBlock(scope: !80, file: !1, line: 18, column: 5)
!85 = !DILocation(line: 18, column: 5, scope: !80, atomGroup: 29, atomRank: 1)
!86 = !DILocation(line: 18, column: 36, scope: !84, atomGroup: 5, atomRank: 2)
!87 = !DILocation(line: 18, column: 49, scope: !84)
!88 = !{!89, !89, i64 0}
!89 = !{!"float", !16, i64 0}
!90 = !DILocation(line: 18, column: 64, scope: !84)
!91 = !DILocation(line: 18, column: 69, scope: !84)
!92 = !DILocation(line: 18, column: 62, scope: !84, atomGroup: 4, atomRank: 2)
!93 = !DILocation(line: 18, column: 40, scope: !84)
!94 = !DILocation(line: 18, column: 47, scope: !84, atomGroup: 4, atomRank: 1)
!95 = !DILocation(line: 18, column: 5, scope: !80, atomGroup: 3, atomRank: 1)
!96 = distinct !{!96, !56, !57, !58}
!97 = !DILocation(line: 19, column: 1, scope: !65, atomGroup: 7, atomRank: 1)
!98 = !DILocation(line: 18, column: 26, scope: !84, atomGroup: 2, atomRank: 1)
!99 = distinct !{!99, !56, !58, !57}
!100 = distinct !DISubprogram(name: "blur", scope: !1, file: !1, line: 21, type: !101, scopeLine: 21, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !110, keyInstructions: true)
!101 = !DISubroutineType(types: !102)
!102 = !{!28, !103, !28}
!103 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !104, size: 64)
!104 = !DIDerivedType(tag: DW_TAG_typedef, name: "Image", file: !1, line: 9, baseType: !105)
!105 = distinct !DICompositeType(tag: DW_TAG_structure_type, file: !1, line: 6, size: 128, elements: !106)
!106 = !{!107, !108, !109}
!107 = !DIDerivedType(tag: DW_TAG_member, name: "width", scope: !105, file: !1, line: 7, baseType: !28, size: 32)
!108 = !DIDerivedType(tag: DW_TAG_member, name: "height", scope: !105, file: !1, line: 7, baseType: !28, size: 32, offset: 32)
!109 = !DIDerivedType(tag: DW_TAG_member, name: "pixels", scope: !105, file: !1, line: 8, baseType: !22, size: 64, offset: 64)
!110 = !{!111, !112, !113, !114, !116, !119, !121, !124}
!111 = !DILocalVariable(name: "image", arg: 1, scope: !100, file: !1, line: 21, type: !103)
!112 = !DILocalVariable(name: "radius", arg: 2, scope: !100, file: !1, line: 21, type: !28)
!113 = !DILocalVariable(name: "row", scope: !100, file: !1, line: 22, type: !22)
!114 = !DILocalVariable(name: "y", scope: !115, file: !1, line: 24, type: !28)
!115 = distinct !DILexicalBlock(scope: !100, file: !1, line: 24, column: 5)
!116 = !DILocalVariable(name: "line", scope: !117, file: !1, line: 25, type: !22)
!117 = distinct !DILexicalBlock(scope: !118, file: !1, line: 24, column: 45)
!118 = distinct !DILexicalBlock(scope: !115, file: !1, line: 24, column: 5)
!119 = !DILocalVariable(name: "x", scope: !120, file: !1, line: 27, type: !28)
!120 = distinct !DILexicalBlock(scope: !117, file: !1, line: 27, column: 9)
!121 = !DILocalVariable(name: "sum", scope: !122, file: !1, line: 28, type: !28)
!122 = distinct !DILexicalBlock(scope: !123, file: !1, line: 27, column: 62)
!123 = distinct !DILexicalBlock(scope: !120, file: !1, line: 27, column: 9)
!124 = !DILocalVariable(name: "k", scope: !125, file: !1, line: 29, type: !28)
!125 = distinct !DILexicalBlock(scope: !122, file: !1, line: 29, column: 13)
!126 = !DILocation(line: 0, scope: !100)
!127 = !DILocation(line: 22, column: 34, scope: !100)
!128 = !{!129, !15, i64 0}
!129 = !{!"", !15, i64 0, !15, i64 4, !130, i64 8}
!130 = !{!"p1 omnipotent char", !131, i64 0}
!131 = !{!"any pointer", !16, i64 0}
!132 = !DILocation(line: 22, column: 27, scope: !100)
!133 = !DILocation(line: 22, column: 20, scope: !100, atomGroup: 1, atomRank: 2)
!134 = !DILocation(line: 23, column: 10, scope: !135, atomGroup: 2, atomRank: 2)
!135 = distinct !DILexicalBlock(scope: !100, file: !1, line: 23, column: 9)
!136 = !DILocation(line: 23, column: 9, scope: !135, atomGroup: 2, atomRank: 1)
!137 = !DILocation(line: 0, scope: !115)
!138 = !DILocation(line: 24, column: 32, scope: !118)
!139 = !{!129, !15, i64 4}
!140 = !DILocation(line: 24, column: 23, scope: !118, atomGroup: 34, atomRank: 1)
!141 = !DILocation(line: 24, column: 5, scope: !115, atomGroup: 35, atomRank: 1)
!142 = !DILocation(line: 33, column: 5, scope: !100)
!143 = !DILocation(line: 34, column: 5, scope: !100, atomGroup: 24, atomRank: 1)
!144 = !DILocation(line: 25, column: 60, scope: !117)
!145 = !DILocation(line: 25, column: 32, scope: !117)
!146 = !{!129, !130, i64 8}
!147 = !DILocation(line: 25, column: 53, scope: !117)
!148 = !DILocation(line: 25, column: 51, scope: !117)
!149 = !DILocation(line: 25, column: 39, scope: !117, atomGroup: 7, atomRank: 2)
!150 = !DILocation(line: 0, scope: !117)
!151 = !DILocation(line: 26, column: 9, scope: !117, atomGroup: 8, atomRank: 1)
!152 = !DILocation(line: 0, scope: !120)
!153 = !DILocation(line: 27, column: 47, scope: !123)
!154 = !DILocation(line: 27, column: 32, scope: !123, atomGroup: 32, atomRank: 1)
!155 = !DILocation(line: 27, column: 9, scope: !120, atomGroup: 33, atomRank: 1)
!156 = !DILocation(line: 24, column: 41, scope: !118, atomGroup: 22, atomRank: 2)
!157 = !DILocation(line: 24, column: 23, scope: !118, atomGroup: 5, atomRank: 1)
!158 = !DILocation(line: 24, column: 5, scope: !115, atomGroup: 6, atomRank: 1)
!159 = distinct !{!159, !160, !161, !56}
!160 = !DILocation(line: 24, column: 5, scope: !115)
!161 = !DILocation(line: 32, column: 5, scope: !115)
!162 = !DILocation(line: 0, scope: !125)
!163 = !DILocation(line: 0, scope: !122)
!164 = !DILocation(line: 29, column: 13, scope: !125, atomGroup: 31, atomRank: 1)
!165 = !DILocation(line: 29, column: 13, scope: !125)
!166 = !DILocation(line: 29, column: 13, scope: !125, atomGroup: 15, atomRank: 1)
!167 = !DILocation(line: 29, column: 60, scope: !168)
!168 = distinct !DILexicalBlock(scope: !125, file: !1, line: 29, column: 13)
!169 = !DILocation(line: 29, column: 57, scope: !168, atomGroup: 16, atomRank: 2)
!170 = distinct !{!170, !56, !57, !58}
!171 = !DILocation(line: 30, column: 33, scope: !122)
!172 = !DILocation(line: 0, scope: !46, inlinedAt: !173)
!173 = distinct !DILocation(line: 30, column: 23, scope: !122)
!174 = !DILocation(line: 11, column: 49, scope: !46, inlinedAt: !173, atomGroup: 2, atomRank: 1)
!175 = !DILocation(line: 11, column: 49, scope: !46, inlinedAt: !173, atomGroup: 1, atomRank: 2)
!176 = !DILocation(line: 30, column: 13, scope: !122)
!177 = !DILocation(line: 30, column: 21, scope: !122, atomGroup: 19, atomRank: 1)
!178 = !DILocation(line: 27, column: 58, scope: !123, atomGroup: 20, atomRank: 2)
!179 = !DILocation(line: 27, column: 41, scope: !123)
!180 = !DILocation(line: 27, column: 32, scope: !123, atomGroup: 10, atomRank: 1)
!181 = !DILocation(line: 27, column: 9, scope: !120, atomGroup: 11, atomRank: 1)
!182 = distinct !{!182, !183, !184, !56}
!183 = !DILocation(line: 27, column: 9, scope: !120)
!184 = !DILocation(line: 31, column: 9, scope: !120)
!185 = !DILocation(line: 29, column: 49, scope: !168, atomGroup: 17, atomRank: 2)
!186 = !DILocation(line: 29, column: 37, scope: !168, atomGroup: 14, atomRank: 1)
!187 = distinct !{!187, !56, !58, !57}
!188 = !DILocation(line: 35, column: 1, scope: !100, atomGroup: 25, atomRank: 1)
!189 = !DISubprogram(name: "malloc", scope: !190, file: !190, line: 553, type: !191, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!190 = !DIFile(filename: "/usr/include/stdlib.h", directory: "", checksumkind: CSK_MD5, checksum: "4b47dc81a92f1fe77a152c0aac236718")
!191 = !DISubroutineType(types: !192)
!192 = !{!193, !3}
!193 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64)
!194 = !DISubprogram(name: "free", scope: !190, file: !190, line: 568, type: !195, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!195 = !DISubroutineType(types: !196)
!196 = !{null, !193}
!197 = distinct !DISubprogram(name: "median", scope: !1, file: !1, line: 37, type: !198, scopeLine: 37, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !202, keyInstructions: true)
!198 = !DISubroutineType(types: !199)
!199 = !{!28, !200}
!200 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !201, size: 64)
!201 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !104)
!202 = !{!203, !204, !211, !212, !213, !215}
!203 = !DILocalVariable(name: "image", arg: 1, scope: !197, file: !1, line: 37, type: !200)
!204 = !DILocalVariable(name: "histogram", scope: !197, file: !1, line: 38, type: !205)
!205 = !DICompositeType(tag: DW_TAG_array_type, baseType: !206, size: 8192, elements: !209)
!206 = !DIDerivedType(tag: DW_TAG_typedef, name: "uint32_t", file: !24, line: 26, baseType: !207)
!207 = !DIDerivedType(tag: DW_TAG_typedef, name: "__uint32_t", file: !26, line: 42, baseType: !208)
!208 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!209 = !{!210}
!210 = !DISubrange(count: 256)
!211 = !DILocalVariable(name: "count", scope: !197, file: !1, line: 39, type: !3)
!212 = !DILocalVariable(name: "seen", scope: !197, file: !1, line: 39, type: !3)
!213 = !DILocalVariable(name: "i", scope: !214, file: !1, line: 40, type: !3)
!214 = distinct !DILexicalBlock(scope: !197, file: !1, line: 40, column: 5)
!215 = !DILocalVariable(name: "level", scope: !216, file: !1, line: 41, type: !28)
!216 = distinct !DILexicalBlock(scope: !197, file: !1, line: 41, column: 5)
!217 = distinct !DIAssignID()
!218 = !DILocation(line: 0, scope: !197)
!219 = !DILocation(line: 38, column: 5, scope: !197)
!220 = !DILocation(line: 38, column: 14, scope: !197, atomGroup: 1, atomRank: 1)
!221 = distinct !DIAssignID()
!222 = !DILocation(line: 39, column: 35, scope: !197)
!223 = !DILocation(line: 39, column: 20, scope: !197)
!224 = !DILocation(line: 39, column: 50, scope: !197)
!225 = !DILocation(line: 39, column: 43, scope: !197)
!226 = !DILocation(line: 39, column: 41, scope: !197, atomGroup: 2, atomRank: 2)
!227 = !DILocation(line: 0, scope: !214)
!228 = !DILocation(line: 40, column: 26, scope: !229, atomGroup: 36, atomRank: 1)
!229 = distinct !DILexicalBlock(scope: !214, file: !1, line: 40, column: 5)
!230 = !DILocation(line: 40, column: 5, scope: !214, atomGroup: 37, atomRank: 1)
!231 = !DILocation(line: 40, column: 5, scope: !214)
!232 = !DILocation(line: 40, column: 50, scope: !229)
!233 = !DILocation(line: 40, column: 40, scope: !229)
!234 = !DILocation(line: 40, column: 67, scope: !229)
!235 = !DILocation(line: 40, column: 67, scope: !229, atomGroup: 7, atomRank: 2)
!236 = !DILocation(line: 40, column: 67, scope: !229, atomGroup: 7, atomRank: 1)
!237 = !DILocation(line: 40, column: 67, scope: !229, atomGroup: 44, atomRank: 2)
!238 = !DILocation(line: 40, column: 67, scope: !229, atomGroup: 44, atomRank: 1)
!239 = !DILocation(line: 40, column: 67, scope: !229, atomGroup: 48, atomRank: 2)
!240 = !DILocation(line: 40, column: 67, scope: !229, atomGroup: 48, atomRank: 1)
!241 = !DILocation(line: 40, column: 67, scope: !229, atomGroup: 52, atomRank: 2)
!242 = !DILocation(line: 40, column: 67, scope: !229, atomGroup: 52, atomRank: 1)
!243 = !DILocation(line: 40, column: 36, scope: !229, atomGroup: 53, atomRank: 2)
!244 = !DILocation(line: 40, column: 5, scope: !214, atomGroup: 55, atomRank: 1)
!245 = distinct !{!245, !231, !246, !56}
!246 = !DILocation(line: 40, column: 67, scope: !214)
!247 = !DILocation(line: 40, column: 5, scope: !214, atomGroup: 6, atomRank: 1)
!248 = !DILocation(line: 40, column: 67, scope: !229, atomGroup: 40, atomRank: 2)
!249 = !DILocation(line: 40, column: 67, scope: !229, atomGroup: 40, atomRank: 1)
!250 = !DILocation(line: 40, column: 36, scope: !229, atomGroup: 41, atomRank: 2)
!251 = !DILocation(line: 40, column: 5, scope: !214, atomGroup: 43, atomRank: 1)
!252 = distinct !{!252, !253}
!253 = !{!"llvm.loop.unroll.disable"}
!254 = !DILocation(line: 41, column: 5, scope: !216)
!255 = !DILocation(line: 0, scope: !216)
!256 = !DILocation(line: 42, column: 22, scope: !257)
!257 = distinct !DILexicalBlock(scope: !258, file: !1, line: 42, column: 13)
!258 = distinct !DILexicalBlock(scope: !216, file: !1, line: 41, column: 5)
!259 = !DILocation(line: 42, column: 19, scope: !257, atomGroup: 13, atomRank: 2)
!260 = !DILocation(line: 42, column: 40, scope: !257)
!261 = !DILocation(line: 42, column: 44, scope: !257, atomGroup: 14, atomRank: 2)
!262 = !DILocation(line: 42, column: 44, scope: !257, atomGroup: 14, atomRank: 1)
!263 = !DILocation(line: 41, column: 43, scope: !258, atomGroup: 16, atomRank: 2)
!264 = !DILocation(line: 42, column: 19, scope: !257, atomGroup: 56, atomRank: 2)
!265 = !DILocation(line: 42, column: 44, scope: !257, atomGroup: 57, atomRank: 2)
!266 = !DILocation(line: 42, column: 44, scope: !257, atomGroup: 57, atomRank: 1)
!267 = !DILocation(line: 41, column: 43, scope: !258, atomGroup: 58, atomRank: 2)
!268 = !DILocation(line: 42, column: 19, scope: !257, atomGroup: 61, atomRank: 2)
!269 = !DILocation(line: 42, column: 44, scope: !257, atomGroup: 62, atomRank: 2)
!270 = !DILocation(line: 42, column: 44, scope: !257, atomGroup: 62, atomRank: 1)
!271 = !DILocation(line: 41, column: 43, scope: !258, atomGroup: 63, atomRank: 2)
!272 = !DILocation(line: 42, column: 19, scope: !257, atomGroup: 66, atomRank: 2)
!273 = !DILocation(line: 42, column: 44, scope: !257, atomGroup: 67, atomRank: 2)
!274 = !DILocation(line: 42, column: 44, scope: !257, atomGroup: 67, atomRank: 1)
!275 = !DILocation(line: 41, column: 43, scope: !258, atomGroup: 68, atomRank: 2)
!276 = !DILocation(line: 41, column: 31, scope: !258, atomGroup: 69, atomRank: 1)
!277 = !DILocation(line: 41, column: 5, scope: !216, atomGroup: 70, atomRank: 1)
!278 = distinct !{!278, !254, !279, !56}
!279 = !DILocation(line: 42, column: 61, scope: !216)
!280 = !DILocation(line: 41, scope: !216, atomGroup: 10, atomRank: 1)
!281 = !DILocation(line: 44, column: 1, scope: !197)
!282 = !DILocation(line: 44, column: 1, scope: !197, atomGroup: 19, atomRank: 1)
