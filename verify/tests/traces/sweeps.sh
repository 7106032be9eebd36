#!/bin/bash
# verify's other axes, its control, and output files.
# shellcheck source=verify/tests/traces/common.bash
source "${top_srcdir:?}/verify/tests/traces/common.bash"

# On one rank count, rounded partials are the same partials.
# shellcheck disable=SC2016
words=(-n 5 -- '' 'a  b' '$HOME *' --help)
verify 0 -n 3 --vary isa=scalar --vary transport=shard --vary threads=2 --keep kept \
    --output result --output - -- "$planted" rounded order "${words[@]}"
reports '.runs[].role' 'reference repeat variant variant variant control'
reports '.runs[2].isa' scalar
reports '.files[].state' 'match match'
shows out '^Control: sensitive'
[[ $(<kept/1/output.txt) == "$(printf '<%s>' rounded order "${words[@]}")" ]] ||
    fail "the arguments were changed: $(<kept/1/output.txt)"
compare 1 kept/1 kept/6
blames "$(at wrapper)" native-order 1

verify 1 -n 1 --vary PLANTED_NUDGE=0,1e-9 -- "$planted" rounded
blames "$(at rounded)" inputs-differ 2
reports '.sites[0].first_difference.run' '-n 1 PLANTED_NUDGE=1e-9'
shows out '^Control: not sensitive'

echo 'not written by the program' >stale
verify 1 -n 1,2 --no-control -o result -o stale -o absent -- "$planted" ranks
reports '.files[].state' 'blamed unknown unknown'
shows out "^MISMATCH: result differs in '-n 1', first at byte [0-9]+, line 2$"
shows out 'stale could not be compared .* did not write it'
shows stale '^not written by the program$'
