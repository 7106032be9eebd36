#!/bin/bash
# samesum verify on a real matrix, at up to 32 ranks.
# shellcheck source-path=SCRIPTDIR source=cli_common.bash
. "${top_srcdir:?}/verify/tests/cli_common.bash"

need_cases
expected=$(awk '$1 == "olm1000.mtx" { print $NF }' "$SAMESUM_CASES/mtx/expected.txt")
exits 0 samesum verify -n 1,2,3,5,7,16,32 "$SAMESUM_CASES/mtx/olm1000.mtx"
all_rows_match 28 "$expected"
plain_column_varies
