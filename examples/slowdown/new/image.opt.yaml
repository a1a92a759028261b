--- !Missed
Pass:            inline
Name:            NoDefinition
DebugLoc:        { File: image.c, Line: 9, Column: 16 }
Function:        parse
Args:
  - Callee:          fprintf
    DebugLoc:        { File: '/usr/include/stdio.h', Line: 0, Column: 0 }
  - String:          ' will not be inlined into '
  - Caller:          parse
    DebugLoc:        { File: image.c, Line: 5, Column: 0 }
  - String:          ' because its definition is unavailable'
...
--- !Missed
Pass:            inline
Name:            NoDefinition
DebugLoc:        { File: image.c, Line: 10, Column: 26 }
Function:        parse
Args:
  - Callee:          fprintf
    DebugLoc:        { File: '/usr/include/stdio.h', Line: 0, Column: 0 }
  - String:          ' will not be inlined into '
  - Caller:          parse
    DebugLoc:        { File: image.c, Line: 5, Column: 0 }
  - String:          ' because its definition is unavailable'
...
--- !Missed
Pass:            inline
Name:            NoDefinition
DebugLoc:        { File: image.c, Line: 11, Column: 29 }
Function:        parse
Args:
  - Callee:          fwrite
  - String:          ' will not be inlined into '
  - Caller:          parse
    DebugLoc:        { File: image.c, Line: 5, Column: 0 }
  - String:          ' because its definition is unavailable'
...
--- !Missed
Pass:            inline
Name:            TooCostly
DebugLoc:        { File: image.c, Line: 15, Column: 58 }
Function:        area
Args:
  - String:          ''''
  - Callee:          parse
    DebugLoc:        { File: image.c, Line: 5, Column: 0 }
  - String:          ''' not inlined into '''
  - Caller:          area
    DebugLoc:        { File: image.c, Line: 15, Column: 0 }
  - String:          ''' because too costly to inline '
  - String:          '(cost='
  - Cost:            '290'
  - String:          ', threshold='
  - Threshold:       '225'
  - String:          ')'
...
--- !Missed
Pass:            inline
Name:            TooCostly
DebugLoc:        { File: image.c, Line: 15, Column: 73 }
Function:        area
Args:
  - String:          ''''
  - Callee:          parse
    DebugLoc:        { File: image.c, Line: 5, Column: 0 }
  - String:          ''' not inlined into '''
  - Caller:          area
    DebugLoc:        { File: image.c, Line: 15, Column: 0 }
  - String:          ''' because too costly to inline '
  - String:          '(cost='
  - Cost:            '290'
  - String:          ', threshold='
  - Threshold:       '225'
  - String:          ')'
...
--- !Analysis
Pass:            loop-vectorize
Name:            NonReductionValueUsedOutsideLoop
DebugLoc:        { File: image.c, Line: 7, Column: 5 }
Function:        parse
Args:
  - String:          'loop not vectorized: '
  - String:          value that could not be identified as reduction is used outside the loop
...
--- !Analysis
Pass:            loop-vectorize
Name:            UnsupportedUncountableLoop
DebugLoc:        { File: image.c, Line: 7, Column: 5 }
Function:        parse
Args:
  - String:          'loop not vectorized: '
  - String:          Cannot vectorize uncountable loop
...
--- !Analysis
Pass:            loop-vectorize
Name:            CantComputeNumberOfIterations
DebugLoc:        { File: image.c, Line: 7, Column: 5 }
Function:        parse
Args:
  - String:          'loop not vectorized: '
  - String:          could not determine number of loop iterations
...
--- !Missed
Pass:            loop-vectorize
Name:            MissedDetails
DebugLoc:        { File: image.c, Line: 7, Column: 5 }
Function:        parse
Args:
  - String:          loop not vectorized
...
--- !Analysis
Pass:            loop-vectorize
Name:            UnsafeDep
DebugLoc:        { File: image.c, Line: 18, Column: 50 }
Function:        fade
Args:
  - String:          'loop not vectorized: '
  - String:          'unsafe dependent memory operations in loop. Use #pragma clang loop distribute(enable) to allow loop distribution to attempt to isolate the offending operations into a separate loop'
  - String:          "\nBackward loop carried data dependence."
  - String:          ' Memory location is the same as accessed at '
  - Location:        'image.c:18:52'
    DebugLoc:        { File: image.c, Line: 18, Column: 52 }
...
--- !Missed
Pass:            loop-vectorize
Name:            MissedDetails
DebugLoc:        { File: image.c, Line: 18, Column: 5 }
Function:        fade
Args:
  - String:          loop not vectorized
...
--- !Passed
Pass:            loop-unroll
Name:            PartialUnrolled
DebugLoc:        { File: image.c, Line: 18, Column: 5 }
Function:        fade
Args:
  - String:          'unrolled loop by a factor of '
  - UnrollCount:     '4'
  - String:          ' with run-time trip count'
...
