#!/bin/bash
# mpi4py's buffer calls. Python loads MPI late, and outside the global scope.
# shellcheck source=verify/tests/dropin/common.bash
source "${top_srcdir:?}/verify/tests/dropin/common.bash"

for python in python3 /usr/bin/python3; do
    module=$("$python" -c 'import importlib.util as u; print(u.find_spec("mpi4py.MPI").origin)' \
        2>/dev/null) && break
done || skip "mpi4py is not installed"

if ! uses_our_mpi "$module"; then
    refuses 'this program uses .* but the drop-in was built for' \
        timeout 60 samesum run "$python" "$sources/buffers.py"
    skip "mpi4py uses another MPI library, which the drop-in duly refused"
fi
needs_drop_in 9 "$python" "$sources/buffers.py"
