#!/bin/bash
# Usage, in the build directory: lammps.sh [CELLS [ROUNDS]]
# Prints the time that LAMMPS takes on 2 ranks under the drop-in, over its native time.
set -euo pipefail
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
cells=${1:-10} rounds=${2:-30}
read -ra mpiexec <<<"${MPIEXEC:?}"
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# The tests' melt, with its one run made into several.
sed -e '/^print/d' -e 's/^run .*/&\n&\n&\n&\n&\n&\n&\n&\n&\n&/' \
    "$(dirname "$0")/../verify/tests/dropin/npt.lammps" >"$scratch/input"

# stretches ENTRY PREFIX...: lines of entry, stretch and seconds.
stretches() {
    timeout 600 "${mpiexec[@]}" -n 2 "${@:2}" lmp -in "$scratch/input" -log none \
        -var cells "$cells" -var steps 4 </dev/null |
        awk -v entry="$1" '/^Loop time of/ { print entry, ++stretch, $4 }'
}

for ((round = 0; round < rounds; round++)); do
    stretches native
    stretches drop-in verify/samesum run
    stretches native-again
    stretches traced verify/samesum run --trace "$scratch/trace$round"
done >"$scratch/times"

printf '%-24s %9s %8s  %s\n' "LAMMPS, $((4 * cells ** 3)) atoms" seconds /native target
awk '
    function row(entry, limit,    ratio) {
        ratio = total[entry] / total["native"]
        printf "%-24s %9.4f %8.3f", entry, total[entry], ratio
        print limit ? "  within " limit "x: " (ratio <= limit ? "met" : "MISSED") : ""
    }
    !(($1, $2) in best) || $3 < best[$1, $2] { total[$1] += $3 - best[$1, $2]; best[$1, $2] = $3 }
    END { row("native"); row("native-again"); row("drop-in", 1.01); row("traced", 1.05) }
' "$scratch/times"
