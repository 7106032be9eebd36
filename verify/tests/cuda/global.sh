#!/bin/bash
# shellcheck source=verify/tests/mpi/launch.bash
source "${top_srcdir:?}/verify/tests/mpi/launch.bash"

launch 5 "LD_PRELOAD=$yield" verify/tests/cuda/global
