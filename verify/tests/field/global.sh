#!/bin/bash
# Reductions of arrays across ranks, through each way that enclosures travel.
# shellcheck source=verify/tests/mpi/launch.bash
source "${top_srcdir:?}/verify/tests/mpi/launch.bash"

launch 3 "LD_PRELOAD=$yield" SAMESUM_TRANSPORT=gather verify/tests/field/global
launch 4 "$with_drop_in" SAMESUM_TRANSPORT=window verify/tests/field/global
launch 6 "LD_PRELOAD=$yield" verify/tests/field/global
