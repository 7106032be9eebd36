#!/bin/bash
# The conjugate-gradient example on an ill-conditioned stiffness matrix.
# shellcheck source=verify/tests/parallel/cg.bash
source "${top_srcdir:?}/verify/tests/parallel/cg.bash"

matrix=${SAMESUM_CASES:-}/mtx/bcsstk13.mtx
[[ -f $matrix ]] || skip "there is no $matrix; set SAMESUM_CASES"

same_everywhere '1:2 2:1' "$matrix"
same_everywhere '3:2 5:1 8:2 16:1' --iterations 200 "$matrix"
