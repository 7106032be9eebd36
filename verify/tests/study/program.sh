#!/bin/bash
# samesum study -- PROGRAM, and the study of a stored trace.
# shellcheck source=verify/tests/dropin/common.bash
source "${top_srcdir:?}/verify/tests/dropin/common.bash"
for tool in gnuplot python3; do
    command -v "$tool" >/dev/null || skip "there is no $tool"
done
program=$build/verify/tests/study/program

python3 -B "$top_srcdir/verify/tests/study/program.py" "$program"
! compgen -G 'samesum-*' || fail "the traces were left behind"

on 3 SAMESUM_MODE=native SAMESUM_TRACE_ERRORS=1 SAMESUM_TRACE=measured samesum run "$program" sum
exits 0 samesum study measured
shows out '^ +1 +sum +128 .* main '

on 3 SAMESUM_MODE=native SAMESUM_TRACE=unmeasured samesum run "$program"
exits 2 samesum study unmeasured
shows err 'no error was measured'

exits 2 samesum study -n 1 -o none.html -- true
shows none.html 'class="problem">1 rank: '
