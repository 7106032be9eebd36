#!/bin/bash
# Reductions of buffers in the memory of a stand-in for the CUDA driver.
# shellcheck source=verify/tests/mpi/launch.bash
source "${top_srcdir:?}/verify/tests/mpi/launch.bash"
export CMOCKA_TEST_ABORT=1
staging=verify/tests/cuda/staging
traces=$(mktemp -d)
trap 'rm -rf "$traces"' EXIT

launch 4 "$with_drop_in" $staging
launch 4 "$with_drop_in" SAMESUM_TRANSPORT=shard SAMESUM_TRACE="$traces" $staging
if expect_message 'between the GPU and the host: an illegal memory access' \
    launch 4 "$with_drop_in" $staging broken; then
    fail "the job went on after a copy failed"
fi
! readelf --dynamic lib/.libs/libsamesum_{mpi,pmpi}.so | grep -i 'NEEDED.*cuda' ||
    fail "the MPI layer links to CUDA"
