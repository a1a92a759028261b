; ModuleID = '../sample.c'
source_filename = "../sample.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@hits = internal unnamed_addr global i32 0, align 4
@misses = internal unnamed_addr global i32 0, align 4
@history = internal unnamed_addr global [4 x i32] zeroinitializer, align 16
@depth = dso_local thread_local local_unnamed_addr global i32 0, align 4
@names.rel = internal unnamed_addr constant [2 x i32] [i32 trunc (i64 sub (i64 ptrtoint (ptr @.str to i64), i64 ptrtoint (ptr @names.rel to i64)) to i32), i32 trunc (i64 sub (i64 ptrtoint (ptr @.str.1 to i64), i64 ptrtoint (ptr @names.rel to i64)) to i32)], align 4
@handlers = internal unnamed_addr constant [2 x ptr] [ptr @count, ptr @framed], align 16
@.str = private unnamed_addr constant [5 x i8] c"none\00", align 1
@.str.1 = private unnamed_addr constant [5 x i8] c"some\00", align 1

; Function Attrs: noinline nounwind uwtable
define dso_local i32 @report(ptr noundef %text, ptr noundef %value) local_unnamed_addr #0 {
entry:
  tail call void asm sideeffect "", "r,r,~{memory},~{dirflag},~{fpsr},~{flags}"(ptr %text, ptr %value) #7, !srcloc !4
  %0 = load i32, ptr %value, align 4, !tbaa !5
  ret i32 %0
}

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind willreturn memory(readwrite, argmem: none, inaccessiblemem: none) uwtable
define dso_local i32 @count(i32 noundef %slot) #1 {
entry:
  %0 = load i32, ptr @hits, align 4, !tbaa !5
  %inc = add nsw i32 %0, 1
  store i32 %inc, ptr @hits, align 4, !tbaa !5
  %1 = load i32, ptr @misses, align 4, !tbaa !5
  %dec = add nsw i32 %1, -1
  store i32 %dec, ptr @misses, align 4, !tbaa !5
  %add = add nsw i32 %1, %inc
  %and = and i32 %slot, 3
  %idxprom = zext nneg i32 %and to i64
  %arrayidx = getelementptr inbounds [4 x i32], ptr @history, i64 0, i64 %idxprom
  %2 = load i32, ptr %arrayidx, align 4, !tbaa !5
  %inc1 = add nsw i32 %2, 1
  store i32 %inc1, ptr %arrayidx, align 4, !tbaa !5
  %add2 = add nsw i32 %add, %2
  ret i32 %add2
}

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind willreturn memory(readwrite, argmem: none, inaccessiblemem: none) uwtable
define dso_local noundef double @scale(double noundef %value) local_unnamed_addr #1 {
entry:
  %0 = tail call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @depth)
  %1 = load i32, ptr %0, align 4, !tbaa !5
  %inc = add nsw i32 %1, 1
  store i32 %inc, ptr %0, align 4, !tbaa !5
  %mul = fmul double %value, 3.141590e+00
  ret double %mul
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare nonnull ptr @llvm.threadlocal.address.p0(ptr nonnull) #2

; Function Attrs: noinline nounwind uwtable
define dso_local range(i32 -2147483647, -2147483648) i32 @framed(i32 noundef %which) #0 {
entry:
  %local = alloca [20 x i32], align 16
  call void @llvm.lifetime.start.p0(i64 80, ptr nonnull %local) #7
  store i32 %which, ptr %local, align 16, !tbaa !5
  %and = and i32 %which, 1
  %idxprom = zext nneg i32 %and to i64
  %reltable.shift = shl i64 %idxprom, 2
  %reltable.intrinsic = call ptr @llvm.load.relative.i64(ptr @names.rel, i64 %reltable.shift)
  %call = call i32 @report(ptr noundef %reltable.intrinsic, ptr noundef nonnull %local)
  %add = add nsw i32 %call, 1
  call void @llvm.lifetime.end.p0(i64 80, ptr nonnull %local) #7
  ret i32 %add
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(i64 immarg, ptr nocapture) #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(i64 immarg, ptr nocapture) #3

; Function Attrs: mustprogress nofree noinline norecurse nosync nounwind willreturn memory(readwrite, inaccessiblemem: none) uwtable
define dso_local i32 @choose(i32 noundef %key, i32 noundef %value) local_unnamed_addr #4 {
entry:
  switch i32 %key, label %return [
    i32 0, label %sw.bb
    i32 1, label %sw.bb1
    i32 2, label %sw.bb2
    i32 3, label %sw.bb3
    i32 4, label %sw.bb4
    i32 5, label %sw.bb5
  ]

sw.bb:                                            ; preds = %entry
  %add = add nsw i32 %value, 7
  br label %return

sw.bb1:                                           ; preds = %entry
  %mul = mul nsw i32 %value, %value
  br label %return

sw.bb2:                                           ; preds = %entry
  %xor = xor i32 %value, 5
  br label %return

sw.bb3:                                           ; preds = %entry
  %call = tail call i32 @count(i32 noundef %value)
  br label %return

sw.bb4:                                           ; preds = %entry
  %shr = ashr i32 %value, 2
  br label %return

sw.bb5:                                           ; preds = %entry
  %sub = sub nsw i32 0, %value
  br label %return

return:                                           ; preds = %entry, %sw.bb5, %sw.bb4, %sw.bb3, %sw.bb2, %sw.bb1, %sw.bb
  %retval.0 = phi i32 [ %sub, %sw.bb5 ], [ %shr, %sw.bb4 ], [ %call, %sw.bb3 ], [ %xor, %sw.bb2 ], [ %mul, %sw.bb1 ], [ %add, %sw.bb ], [ 0, %entry ]
  ret i32 %retval.0
}

; Function Attrs: nounwind uwtable
define dso_local range(i32 -2147483648, 10) i32 @start(i32 noundef %n) local_unnamed_addr #5 {
entry:
  %cmp4 = icmp sgt i32 %n, 9
  br i1 %cmp4, label %while.body, label %while.end

while.body:                                       ; preds = %entry, %while.body
  %n.addr.05 = phi i32 [ %call, %while.body ], [ %n, %entry ]
  %and = and i32 %n.addr.05, 1
  %idxprom = zext nneg i32 %and to i64
  %arrayidx = getelementptr inbounds [2 x ptr], ptr @handlers, i64 0, i64 %idxprom
  %0 = load ptr, ptr %arrayidx, align 8, !tbaa !9
  %call = tail call i32 %0(i32 noundef %n.addr.05) #7
  %cmp = icmp sgt i32 %call, 9
  br i1 %cmp, label %while.body, label %while.end, !llvm.loop !11

while.end:                                        ; preds = %while.body, %entry
  %n.addr.0.lcssa = phi i32 [ %n, %entry ], [ %call, %while.body ]
  ret i32 %n.addr.0.lcssa
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: read)
declare ptr @llvm.load.relative.i64(ptr, i64) #6

attributes #0 = { noinline nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress nofree noinline norecurse nosync nounwind willreturn memory(readwrite, argmem: none, inaccessiblemem: none) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #4 = { mustprogress nofree noinline norecurse nosync nounwind willreturn memory(readwrite, inaccessiblemem: none) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #6 = { nocallback nofree nosync nounwind willreturn memory(argmem: read) }
attributes #7 = { nounwind }

!llvm.module.flags = !{!0, !1, !2, !3}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 2}
!4 = !{i64 335}
!5 = !{!6, !6, i64 0}
!6 = !{!"int", !7, i64 0}
!7 = !{!"omnipotent char", !8, i64 0}
!8 = !{!"Simple C/C++ TBAA"}
!9 = !{!10, !10, i64 0}
!10 = !{!"any pointer", !7, i64 0}
!11 = distinct !{!11, !12, !13}
!12 = !{!"llvm.loop.mustprogress"}
!13 = !{!"llvm.loop.unroll.disable"}
