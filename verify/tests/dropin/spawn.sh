#!/bin/bash
# Spawned processes get the drop-in and the mode.
# shellcheck source=verify/tests/dropin/common.bash
source "${top_srcdir:?}/verify/tests/dropin/common.bash"
unset OMPI_MCA_btl # its shared memory does not reach another job
cp "$built/spawner" .

launch 1 ./spawner >out 2>err || skip "this MPI library cannot spawn here"
verdicts 0 1

# shellcheck disable=SC2016
on 1 samesum run ./spawner 'a b' '$HOME' '*'
verdicts 1 0
# shellcheck disable=SC2016
grep -Fq '[a b][$HOME][*]' out || fail "the arguments were changed"

# The bare name is in the manager's PATH, but only in the working folder of its children.
on 1 "PATH=$PWD:$PATH" samesum run --mode native spawner
verdicts 0 1
