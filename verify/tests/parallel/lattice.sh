#!/bin/bash
# The lattice example: terms ignore the grid, and partials ignore the origin.
# shellcheck source=verify/tests/mpi/launch.bash
source "${top_srcdir:?}/verify/tests/mpi/launch.bash"

sums() {
    launch "$1" "LD_PRELOAD=$yield" "$PWD/verify/examples/lattice" "${@:2}" | grep -v '^launch '
}

alone=$(sums 1) spread=$(sums 12) shifted=$(sums 12 2 1 0 5)
echo "$spread"
[[ $(grep -c ^terms <<<"$alone") == 12 ]] || fail "there are not 12 time slices"
[[ $(grep ^terms <<<"$alone") == "$(grep ^terms <<<"$spread")" ]] || fail "the grid changed terms"
[[ $alone != "$spread" ]] || fail "the partials do not show the order of the sum"
[[ $shifted == "$spread" ]] || fail "the origin changed a sum"
