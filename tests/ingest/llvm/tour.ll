; ModuleID = 'tour.c'
source_filename = "tour.c"
target datalayout = "e-m:e-p270:32:32-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

module asm "nop; nop"

%struct.pair = type { i8, i64 }
%"struct.ns::box" = type { %struct.pair, [3 x i16] }

$shared = comdat any

@.str.1 = private unnamed_addr constant [9 x i8] c"50%d; {x\00", align 1
@names = constant [2 x ptr] [ptr @.str.1, ptr null], section ".rodata.names", align 16
@box = internal thread_local global %"struct.ns::box" zeroinitializer, align 8, !note !11
@steps = constant [1 x ptr] [ptr blockaddress(@route, %other)]
@outside = external global i32
@twin = weak alias i32 (ptr, i32), ptr @sum

define dso_local i32 @sum(ptr noundef readonly %items, i32 %count) #0 !dbg !4 {
entry:
    #dbg_value(i32 %count, !9, !DIExpression(), !6)
  br label %loop, !dbg !6

loop:                                             ; preds = %loop, %entry
  %at = phi i32 [ 0, %entry ], [ %next, %loop ]
  %total = phi i32 [ 0, %entry ], [ %more, %loop ]
  %item = getelementptr inbounds %struct.pair, ptr %items, i32 %at, i32 1
  %value = load i32, ptr %item, align 4, !dbg !7, !range !12
  %more = add nsw i32 %total, %value, !dbg !13
  %next = add nuw i32 %at, 1
  %done = icmp eq i32 %next, %count
  br i1 %done, label %exit, label %loop

exit:                                             ; preds = %loop
  ret i32 %more
}

define linkonce_odr { i32, i1 } @shared(ptr %cell, <4 x float> %lanes) comdat personality ptr @unwinder {
start:
  %text = invoke i32 (ptr, ...) @print(ptr nonnull @.str.1, double 2.500000e+00) #1
          to label %fine unwind label %failed

fine:                                             ; preds = %start
  %wide = shufflevector <4 x float> %lanes, <4 x float> poison, <8 x i32> zeroinitializer
  call void asm sideeffect "mov %eax, %eax ; !1", "~{eax}"()
  call void %cell()
  %swap = cmpxchg weak ptr %cell, i32 7, i32 %text acq_rel monotonic, align 4
  ret { i32, i1 } %swap

failed:                                           ; preds = %start
  %pad = landingpad { ptr, i32 }
          cleanup
  resume { ptr, i32 } %pad
}

define i64 @route(i8 %key, %struct.pair %whole) {
first:
  switch i8 %key, label %other [
    i8 -3, label %match
    i8 9, label %match
  ]

match:                                            ; preds = %first, %first
  %part = extractvalue %struct.pair %whole, 1
  ret i64 %part

other:                                            ; preds = %first
  ret i64 4096
}

declare i32 @print(ptr, ...)
declare i32 @unwinder(...)

attributes #0 = { nounwind memory(argmem: read) "target-cpu"="x86-64" }
attributes #1 = { cold }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!llvm.ident = !{!3}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, producer: "unit", emissionKind: FullDebug)
!1 = !DIFile(filename: "caf\C3\A9.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{!"tour compiler 1.0"}
!4 = distinct !DISubprogram(name: "sum", file: !1, line: 10, type: !5, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!5 = !DISubroutineType(types: !{null, !10})
!6 = !DILocation(line: 11, column: 3, scope: !4)
!7 = !DILocation(line: 2, column: 9, scope: !8, inlinedAt: !15, atomGroup: 1, atomRank: 2)
!8 = distinct !DISubprogram(name: "peek", linkageName: "_Z4peekv", file: !14, line: 1, type: !5, spFlags: DISPFlagDefinition, unit: !0, keyInstructions: true)
!9 = !DILocalVariable(name: "count", arg: 2, scope: !4, file: !1, line: 10, type: !10)
!10 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!11 = distinct !{!11, null, !"note"}
!12 = !{i32 0, i32 100}
!13 = !DILocation(line: 0, scope: !4)
!14 = !DIFile(filename: "peek.h", directory: "/src")
!15 = distinct !DILocation(line: 6, column: 1, scope: !17, inlinedAt: !6)
!16 = distinct !DISubprogram(name: "fetch", file: !14, line: 5, type: !5, spFlags: DISPFlagDefinition, unit: !0)
!17 = distinct !DILexicalBlock(scope: !16, file: !14, line: 5)
