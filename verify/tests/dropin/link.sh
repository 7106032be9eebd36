#!/bin/bash
# Programs linked to the drop-in with pkg-config's flags.
# shellcheck source=verify/tests/dropin/common.bash
source "${top_srcdir:?}/verify/tests/dropin/common.bash"

libdir=$build/lib/.libs
read -ra flags < <(PKG_CONFIG_PATH=$build/lib pkg-config --libs samesum-pmpi \
    --define-variable=libdir="$libdir")

# linked CHECKS WRAPPER FILE [ARGUMENT...]
# Some compilers pass --as-needed unasked, and Open MPI's Fortran programs need none of our names.
linked() {
    exits 0 "$2" -Wl,--as-needed -o linked "$3" "${flags[@]}" "-Wl,-rpath,$libdir" -lm
    on 3 ./linked "${@:4}"
    verdicts "$1" 0
    says_nothing
}

linked 2 "${MPICC:?}" "$top_srcdir/verify/tests/dropin/program.c" sums
on 3 samesum run ./linked sums
verdicts 2 0

if [[ -x $built/use_mpi ]]; then
    for binding in mpif_h use_mpi use_mpi_f08; do
        linked 38 "${MPIFC:?}" "$built/$binding-fortran.o"
    done
else
    echo "skipped Fortran: configure found no compiler for this MPI"
fi
