--- !Passed
Pass:            inline
Name:            Inlined
DebugLoc:        { File: image.c, Line: 11, Column: 58 }
Function:        area
Args:
  - String:          ''''
  - Callee:          parse
    DebugLoc:        { File: image.c, Line: 5, Column: 0 }
  - String:          ''' inlined into '''
  - Caller:          area
    DebugLoc:        { File: image.c, Line: 11, Column: 0 }
  - String:          ''''
  - String:          ' with '
  - String:          '(cost='
  - Cost:            '25'
  - String:          ', threshold='
  - Threshold:       '225'
  - String:          ')'
  - String:          ' at callsite '
  - String:          area
  - String:          ':'
  - Line:            '0'
  - String:          ':'
  - Column:          '58'
  - String:          ';'
...
--- !Passed
Pass:            inline
Name:            Inlined
DebugLoc:        { File: image.c, Line: 11, Column: 73 }
Function:        area
Args:
  - String:          ''''
  - Callee:          parse
    DebugLoc:        { File: image.c, Line: 5, Column: 0 }
  - String:          ''' inlined into '''
  - Caller:          area
    DebugLoc:        { File: image.c, Line: 11, Column: 0 }
  - String:          ''''
  - String:          ' with '
  - String:          '(cost='
  - Cost:            '-14975'
  - String:          ', threshold='
  - Threshold:       '225'
  - String:          ')'
  - String:          ' at callsite '
  - String:          area
  - String:          ':'
  - Line:            '0'
  - String:          ':'
  - Column:          '73'
  - String:          ';'
...
--- !Analysis
Pass:            loop-vectorize
Name:            NonReductionValueUsedOutsideLoop
DebugLoc:        { File: image.c, Line: 7, Column: 5 }
Function:        area
Args:
  - String:          'loop not vectorized: '
  - String:          value that could not be identified as reduction is used outside the loop
...
--- !Analysis
Pass:            loop-vectorize
Name:            UnsupportedUncountableLoop
DebugLoc:        { File: image.c, Line: 7, Column: 5 }
Function:        area
Args:
  - String:          'loop not vectorized: '
  - String:          Cannot vectorize uncountable loop
...
--- !Analysis
Pass:            loop-vectorize
Name:            CantComputeNumberOfIterations
DebugLoc:        { File: image.c, Line: 7, Column: 5 }
Function:        area
Args:
  - String:          'loop not vectorized: '
  - String:          could not determine number of loop iterations
...
--- !Missed
Pass:            loop-vectorize
Name:            MissedDetails
DebugLoc:        { File: image.c, Line: 7, Column: 5 }
Function:        area
Args:
  - String:          loop not vectorized
...
--- !Analysis
Pass:            loop-vectorize
Name:            NonReductionValueUsedOutsideLoop
DebugLoc:        { File: image.c, Line: 7, Column: 5 }
Function:        area
Args:
  - String:          'loop not vectorized: '
  - String:          value that could not be identified as reduction is used outside the loop
...
--- !Analysis
Pass:            loop-vectorize
Name:            UnsupportedUncountableLoop
DebugLoc:        { File: image.c, Line: 7, Column: 5 }
Function:        area
Args:
  - String:          'loop not vectorized: '
  - String:          Cannot vectorize uncountable loop
...
--- !Analysis
Pass:            loop-vectorize
Name:            CantComputeNumberOfIterations
DebugLoc:        { File: image.c, Line: 7, Column: 5 }
Function:        area
Args:
  - String:          'loop not vectorized: '
  - String:          could not determine number of loop iterations
...
--- !Missed
Pass:            loop-vectorize
Name:            MissedDetails
DebugLoc:        { File: image.c, Line: 7, Column: 5 }
Function:        area
Args:
  - String:          loop not vectorized
...
--- !Passed
Pass:            loop-vectorize
Name:            Vectorized
DebugLoc:        { File: image.c, Line: 14, Column: 5 }
Function:        fade
Args:
  - String:          'vectorized '
  - String:          ''
  - String:          'loop (vectorization width: '
  - VectorizationFactor: '4'
  - String:          ', interleaved count: '
  - InterleaveCount: '2'
  - String:          ')'
...
