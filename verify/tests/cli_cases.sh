#!/bin/bash
# samesum sum on public data, against sums from exact rational arithmetic.
# shellcheck source-path=SCRIPTDIR source=cli_common.bash
. "${top_srcdir:?}/verify/tests/cli_common.bash"

need_cases
# The file is the first field of a line, and the sum is the last.
for set in nist mtx; do
    checked=0
    while read -r file facts; do
        prints "${facts##* }" samesum sum --hex "$SAMESUM_CASES/$set/$file"
        exits 0 samesum sum "$SAMESUM_CASES/$set/$file"
        decimal=$(<out)
        prints "${facts##* }" samesum sum --hex - <<<"$decimal"
        checked=$((checked + 1))
    done <"$SAMESUM_CASES/$set/expected.txt"
    ((checked > 0)) || fail "no cases in $set"
done
