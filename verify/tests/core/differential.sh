#!/bin/bash
# Usage: differential.sh PROGRAM PIECES
# Runs the pieces that this build of the program has not yet passed, and prints the totals.
set -euo pipefail
program=$1
passed=$program-$(cksum <"$program" | cut -d' ' -f1).passed
touch "$passed"

for ((piece = 1; piece <= $2; piece++)); do
    grep -q "^piece $piece " "$passed" && continue
    output=$(SAMESUM_TEST_SEED=$piece "$program" 10000000 2>&1) || {
        echo "$output"
        exit 1
    }
    echo "piece $piece $(grep '^sums ' <<<"$output")" | tee -a "$passed"
done
awk '{ sums += $4; below += $6; on += $8; above += $10 }
    END { printf "%.0f sums match MPFR: %.0f below a boundary, %.0f on it, %.0f above\n",
        sums, below, on, above }' "$passed"
