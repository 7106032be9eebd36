#!/bin/bash
# LAMMPS feeds its reductions back into the motion through the thermostat and the barostat.
# shellcheck source=verify/tests/dropin/common.bash
source "${top_srcdir:?}/verify/tests/dropin/common.bash"

lmp=$(command -v lmp) || skip "LAMMPS is not installed"
uses_our_mpi "$lmp" || skip "LAMMPS uses another MPI library"
need_open_mpi

becomes_reproducible LAMMPS thermo 6 "$lmp" -in "$sources/npt.lammps" -log none -screen none \
    -var cells 4 -var steps 50
