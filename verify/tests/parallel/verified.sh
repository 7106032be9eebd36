#!/bin/bash
# What samesum verify makes of the examples, of endpoints and of prefix sums.
# shellcheck source=verify/tests/parallel/cg.bash
source "${top_srcdir:?}/verify/tests/parallel/cg.bash"

# verdict STATUS PATTERN RANKS PROGRAM...
verdict() {
    local output status=0
    output=$(LD_PRELOAD=$yield verify/samesum verify -n "$3" -- "${@:4}" 2>&1) || status=$?
    echo "$output"
    [[ $status == "$1" ]] || fail "verify gave status $status for ${*:4}"
    grep -q -- "$2" <<<"$output" || fail "no line matches '$2'"
}

verdict 0 '^match: .* at 3 call sites' 1,2,3,5 "$cg" --side 8
verdict 1 'call  *MPI_Allreduce' 2,3 "$cg" --side 8 --plain
verdict 1 'call  *samesum_grid_sum' 1,2 "$PWD/verify/examples/lattice"
SAMESUM_TEST_SEED=1 verdict 0 '^match: .* for 18 reductions' 1,3 "$PWD/verify/tests/parallel/ranks" \
    traced_endpoints traced_prefixes
