#!/bin/bash
# The conjugate-gradient example on its own problem, and on files that it must refuse.
# shellcheck source=verify/tests/parallel/cg.bash
source "${top_srcdir:?}/verify/tests/parallel/cg.bash"

expect_message '^converged' "$serial_cg" --side 16 >/dev/null
same_everywhere '1:1 2:2 3:1 5:2 8:1 16:2' --side 24
same_everywhere '2:1' --side 1 # a rank with no rows
same_everywhere '1:2' --side 81 --iterations 2 # long enough for threads in the dot products

[[ $(solve 2 1 --plain --side 16) != "$(solve 3 1 --plain --side 16)" ]] ||
    fail "plain MPI gave the same history on 2 and 3 ranks"

refuses() {
    if printf '%%%%MatrixMarket matrix coordinate real general\n%b' "$2" |
        expect_message "$1" "$serial_cg" -; then
        fail "cg accepted $2"
    fi
}
refuses 'not a real square matrix' '2 3 1\n1 1 1\n'
refuses 'row 2 has 0 on the diagonal' '2 2 1\n1 1 1\n'
refuses 'broke down' '2 2 4\n1 1 1\n2 2 2\n1 2 -9\n2 1 -9\n'
