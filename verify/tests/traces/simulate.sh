#!/bin/bash
# verify FILE on simulated nodes.
# shellcheck source=verify/tests/cli_common.bash
source "${top_srcdir:?}/verify/tests/cli_common.bash"

"$build/verify/examples/ocean" >ocean
refuses 'up to 4096 nodes' samesum verify --simulate -n 4097 ocean
refuses 'launcher of its own' samesum verify --simulate -l srun ocean
if [[ ! -e $build/verify/simulation/.libs/simulated-worker.so ]]; then
    refuses 'needs SimGrid' samesum verify --simulate ocean
    echo "skipped: built without SimGrid"
    exit 77
fi
exits 0 samesum verify --simulate -n 64,301 ocean
shows out 'simulated by SimGrid'
all_rows_match 8 "$(samesum sum --hex ocean)"
plain_column_varies
