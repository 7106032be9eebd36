#!/bin/bash
# One digest under every kernel set, from an ordinary caller and from one built with -ffast-math.
set -euo pipefail
output=$(verify/tests/core/digest && verify/tests/core/digest_fast_math)
echo "$output"
grep -q 'subnormals kept' <<<"$output"
grep -q 'subnormals flushed' <<<"$output"
[[ $(awk '$1 == "digest" { print $2 }' <<<"$output" | sort -u | wc -l) == 1 ]]
