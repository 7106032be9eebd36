#!/bin/bash
# What the drop-in says at MPI_Finalize, and the calls that only newer MPI libraries have.
# shellcheck source=verify/tests/dropin/common.bash
source "${top_srcdir:?}/verify/tests/dropin/common.bash"

# once PATTERN
once() {
    [[ $(grep -Ec -- "$1" err) == 1 ]] || fail "not exactly one line matches '$1'"
}

has() {
    "$built/program" | grep -x "$1" >/dev/null && return
    echo "skipped $1: this MPI library is too old"
    return 1
}

needs_drop_in 2 "$built/program" sums

# Only rank 0's standard error is kept.
on 1 samesum run "$built/program" sums user_operation one_sided : \
    -n 2 env "LD_PRELOAD=$yield" sh -c 'exec "$@" 2>>others' sh \
    samesum run "$built/program" sums user_operation one_sided
verdicts 2 1
shows out '^accumulated 1$'
once 'went to MPI unchanged'
once 'MPI_Allreduce, with a user operation: 3 calls'
once 'MPI_Accumulate, one-sided: 1 call '
! grep samesum others || fail "another rank reported too"

on 3 samesum run --summary "$built/program" sums user_operation one_sided
once '^ +MPI_Allreduce +3 +0 +3 +0 +0*[0-9]+\.[0-9]+$'
once '^ +MPI_Iallreduce +3 +0 +0 +0 '
once '^ +MPI_Reduce +0 +9 +0 +0 '
once '^ +MPI_Accumulate +0 +3 +1 +0 '
awk '$1 == "MPI_Allreduce" && $6 > 0 { timed = 1 } END { exit !timed }' err || fail "no time"

# Some transports, and the forming of teams, reduce integers themselves.
for transport in shared window digits; do
    on 3 SAMESUM_TRANSPORT=$transport samesum run --summary "$built/program" sums
    once '^ +MPI_Allreduce +3 +0 +0 +0 '
    once '^ +MPI_Iallreduce +3 +0 +0 +0 '
done

on 3 samesum run --summary --mode native "$built/program" sums
verdicts 0 2
once '^ +MPI_Allreduce +0 +0 +0 +3 '

if has persistent; then
    needs_drop_in 1 "$built/program" persistent
fi
if has statuses; then
    needs_drop_in 3 "$built/program" statuses
fi
if has session; then
    on 3 samesum run --summary "$built/program" session
    verdicts 2 1
    [[ $(grep -c 'MPI_Allreduce, with a user operation: 1 call ' err) == 3 ]] ||
        fail "not every process reported its escape"
    shows err '^ +MPI_Allreduce +1 +0 +1 +0 '
    on 3 samesum run --mode ordered "$built/program" session
    verdicts 0 3
fi
