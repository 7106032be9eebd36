#!/bin/bash
# Every test that needs a real GPU.
set -euo pipefail
verify/tests/cuda/on_gpu

on_cpu=$(verify/examples/cg)
on_gpu=$(verify/examples/cg --gpu)
diff <(echo "$on_cpu") <(echo "$on_gpu")

[[ -x verify/tests/cuda/staging_on_gpu ]] || exit 0 # a build without MPI
# shellcheck source=verify/tests/mpi/launch.bash
source "${top_srcdir:?}/verify/tests/mpi/launch.bash"
launch 4 "$with_drop_in" CMOCKA_TEST_ABORT=1 verify/tests/cuda/staging_on_gpu
on_gpu=$(launch 3 verify/examples/cg --gpu | grep -v '^launch ')
diff <(echo "$on_cpu") <(echo "$on_gpu")
