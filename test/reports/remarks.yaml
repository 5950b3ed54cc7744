--- !Passed
Pass:            inline
Name:            Inlined
DebugLoc:        { File: adapt-demo.c, Line: 9, Column: 3 }
Function:        main
Args:
  - Callee:          fir
    DebugLoc:        { File: dsp.c, Line: 5, Column: 0 }
  - String:          ' inlined'
...
--- !Missed
Pass:            adapt-pipeline
Name:            HasCall
DebugLoc:        { File: dsp.c, Line: 3, Column: 3 }
Function:        main
Args:
  - String:          'loop left as it is: '
  - String:          'it calls ''puts'''
...
--- !Passed
Pass:            adapt-unroll
Name:            Unrolled
DebugLoc:        { File: dsp.c, Line: 7, Column: 3 }
Function:        fir
Args:
  - String:          'loop rescheduled: unroll factor '
  - Unroll:          '4'
...
--- !Passed
Pass:            adapt-pipeline
Name:            LookAhead
DebugLoc:        { File: join.cpp, Line: 13, Column: 3 }
Function:        _ZN2db5probeIlEET_PKS1_
Args:
  - String:          loop can look ahead
...
--- !Passed
Pass:            adapt-pipeline
Name:            LookAhead
DebugLoc:        { File: join.cpp, Line: 13, Column: 3 }
Function:        _ZN2db5probeIiEET_PKS1_
Args:
  - String:          loop can look ahead
...
--- !Passed
Pass:            adapt-pipeline
Name:            LookAheadAcrossRows
DebugLoc:        { File: spmv.c, Line: 6, Column: 5 }
Function:        multiply
Args:
  - String:          loop can look ahead across rows
...
--- !Passed
Pass:            adapt-omp
Name:            Resizable
Function:        diffuse
Args:
  - String:          resizable region has a serial clone
...
