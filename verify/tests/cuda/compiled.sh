#!/bin/bash
# What nvcc makes of the kernels for an H100, and what the library exports.
set -euo pipefail
kernels=verify/tests/cuda/kernels

# Prints and fails on any line that matches.
forbid() { ! grep -E "$@"; }

# The assembler may fuse an operation that names no rounding, and .ftz flushes subnormals.
grep -q 'add\.rn\.f64' $kernels.ptx
forbid '\b(add|sub|mul|mad)\.f64|\.ftz' $kernels.ptx

grep -c ' 0 bytes stack frame, 0 bytes spill stores' $kernels.usage
forbid '\b[1-9][0-9]* bytes (stack frame|spill)' $kernels.usage

exported=$(nm --dynamic --defined-only --format=just-symbols lib/.libs/libsamesum_cuda.so)
forbid -v '^samesum_cuda_' <<<"$exported"
