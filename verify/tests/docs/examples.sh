#!/bin/bash
# The examples in the documents compile, run and print what is shown.
if [[ " ${parts?} " == *" mpi "* ]]; then
    # shellcheck source=verify/tests/mpi/launch.bash
    source "${top_srcdir:?}/verify/tests/mpi/launch.bash"
fi
# shellcheck source=verify/tests/cli_common.bash
source "${top_srcdir:?}/verify/tests/cli_common.bash"
python3 -B "$top_srcdir/verify/tests/docs/examples.py" "$build"
