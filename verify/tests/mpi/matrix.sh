#!/bin/bash
# Every collective, type and operation against MPFR, through each transport. A job of 13 ranks tries
# 1, 2, 3, 4, 5, 8 and 13. SAMESUM_TEST_SWEEP=1 uses it throughout, and every form of each call.
# shellcheck source=verify/tests/mpi/launch.bash
source "${top_srcdir:?}/verify/tests/mpi/launch.bash"

ranks=4
[[ -z ${SAMESUM_TEST_SWEEP-} ]] || ranks=13

launch 13 "${direct[@]}" matrix
for transport in gather shard digits; do
    launch "$ranks" SAMESUM_TRANSPORT=$transport "${direct[@]}" matrix counts restarts
done
for transport in window shared; do
    launch "$ranks" SAMESUM_TRANSPORT=$transport "${direct[@]}" matrix counts
done
launch "$ranks" "${preloaded[@]}" matrix counts restarts profiling_names
launch 4 SAMESUM_MODE=ordered "${linked[@]}" ordered matrix profiling_names
