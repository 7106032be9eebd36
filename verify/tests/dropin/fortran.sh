#!/bin/bash
# Fortran programs under the drop-in, through mpif.h, `use mpi` and `use mpi_f08`.
# shellcheck source=verify/tests/dropin/common.bash
source "${top_srcdir:?}/verify/tests/dropin/common.bash"

[[ -x $built/use_mpi ]] || skip "configure found no Fortran compiler for this MPI"
for binding in mpif_h use_mpi use_mpi_f08; do
    needs_drop_in 38 "$built/$binding"
done
