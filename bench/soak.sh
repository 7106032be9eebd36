#!/bin/bash
# Usage: soak.sh CALLS, in the build directory.
# Times the tests' soak on 8 ranks, as a plain MPI program and then under the drop-in.
# shellcheck source=verify/tests/mpi/launch.bash
source "${top_srcdir:?}/verify/tests/mpi/launch.bash"
export SAMESUM_TEST_SEED=1

# milliseconds PROGRAM...: start-up and the checking of results count too.
milliseconds() {
    local start=${EPOCHREALTIME//[^0-9]/} output
    output=$(launch 8 "$@" 2>&1) || fail "$output" >&2
    echo $(((${EPOCHREALTIME//[^0-9]/} - start) / 1000))
}

native=$(milliseconds "LD_PRELOAD=$yield" "$programs/plain" native "$1" soak)
samesum=$(milliseconds "${preloaded[@]}" "$1" soak)
awk -v calls="$1" -v native="$native" -v samesum="$samesum" 'BEGIN {
    printf "%d mixed collectives on 8 ranks: native %.1f s, samesum %.1f s, %.2fx of native\n",
        calls, native / 1000, samesum / 1000, samesum / native }'
