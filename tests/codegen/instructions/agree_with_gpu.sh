#!/bin/bash
# test: shell
# Every computing instruction gives what a GPU gave, whichever way the code generator runs it.
replay() { python3 -B "$TESTS/codegen/instructions/replay.py" "$BUILD/lib64/libcuda.so" "$@"; }

replay --all
replay --uniform
SOFTWARP_WIDTH=1 replay
if grep -qw avx2 /proc/cpuinfo; then SOFTWARP_CPU=x86-64-v3 replay; fi
# Without conversions of halves, fma or rounding instructions.
if [ "$(uname -m)" = x86_64 ]; then SOFTWARP_CPU=x86-64 replay --only '^(fma|cvt\.rn|ex2|sin).*f(16|32) '; fi
