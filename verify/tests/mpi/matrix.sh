#!/bin/bash
# The samesum_* collectives against MPFR, through each transport.
# shellcheck source=verify/tests/mpi/launch.bash
source "${top_srcdir:?}/verify/tests/mpi/launch.bash"

for transport in gather shard digits; do
    launch 13 SAMESUM_TRANSPORT=$transport "${direct[@]}" matrix
done
