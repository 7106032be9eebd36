#!/bin/bash
# LAMMPS has the same bits under every native algorithm, but rounds its partials.
# shellcheck source=verify/tests/traces/common.bash
source "${top_srcdir:?}/verify/tests/traces/common.bash"

lmp=$(command -v lmp) || skip "LAMMPS is not installed"
uses_our_mpi "$lmp" || skip "LAMMPS uses another MPI library"
need_open_mpi
melt=("$lmp" -in "$sources/npt.lammps" -log none -screen none -var cells 4 -var steps 20)

verify 1 -n 1,4 --no-control -- "${melt[@]}"
cat out
reports '.sites[0] | .state, .first_difference.cause' 'blamed rounded-partials'
shows out '^First difference: .* in LAMMPS_NS::'

# Its timers, and the statistics that it prints after them, are all under one function.
verify 0 -n 4 --vary algorithm=1,3,4 --waive LAMMPS_NS::Finish::end -o thermo -- "${melt[@]}"
cat out
reports '.runs[2].compared > 50' true
shows out '^Control: sensitive'
