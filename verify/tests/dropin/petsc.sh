#!/bin/bash
# PETSc's own example of a linear solve, by CG and by pipelined CG, which calls MPI_Iallreduce.
# shellcheck source=verify/tests/dropin/common.bash
source "${top_srcdir:?}/verify/tests/dropin/common.bash"

prefix=$(pkg-config --variable=prefix petsc) || skip "PETSc is not installed"
example=$(find -L "$prefix/share/petsc/examples/src/ksp/ksp/tutorials" -maxdepth 1 -name ex2.c) ||
    skip "PETSc's examples are not installed"
need_open_mpi
read -ra flags < <(pkg-config --cflags --libs petsc)
exits 0 "${MPICC:?}" -o ex2 "$example" "${flags[@]}"
uses_our_mpi ex2 || skip "PETSc uses another MPI library"

for method in cg pipecg; do
    becomes_reproducible $method solution 6 ./ex2 -m 20 -n 20 -ksp_type $method -pc_type jacobi \
        -ksp_view_solution binary:solution
done
