#!/bin/bash
# The solver with its dot products in the GPU back end, whose kernels run on the host.
# shellcheck source=verify/tests/parallel/cg.bash
source "${top_srcdir:?}/verify/tests/parallel/cg.bash"

if CUDA_VISIBLE_DEVICES='' expect_message 'cannot use the GPU' solve 1 1 --gpu; then
    fail "cg --gpu ran with no GPU"
fi
cg=verify/tests/cuda/cg_on_host
[[ $(solve 2 1 --gpu --side 6) == "$("$serial_cg" --side 6)" ]] || fail "cg --gpu differs from cg"
