#!/bin/bash
# Uses an installation as its users do, and nothing from the build tree. In the environment:
#   libdir, packages    where the libraries are, and the .pc files that should be there
#   samesum, man_page   the installed command and its page, if they were built
#   CC, CXX, FC, MPICC, MPIFC, MPIEXEC, top_srcdir
set -euo pipefail
has() {
    [[ " ${packages:?} " == *samesum-$1.pc\ * ]]
}
if has mpi; then
    # shellcheck source=verify/tests/mpi/launch.bash
    source "${top_srcdir:?}/verify/tests/mpi/launch.bash"
fi
# shellcheck source=verify/tests/cli_common.bash
source "${top_srcdir:?}/verify/tests/cli_common.bash"
unset LD_LIBRARY_PATH LD_PRELOAD
export PKG_CONFIG_PATH=${libdir:?}/pkgconfig CXX=${CXX:-c++}
sources=$top_srcdir/verify/tests/install unmodified=$top_srcdir/verify/tests/dropin/program.c
version=$(pkg-config --modversion samesum)
# For --disable-rpath.
[[ $(pkg-config --libs samesum) == *-rpath* ]] || export LD_LIBRARY_PATH=$libdir

# compile PROGRAM COMPILER PACKAGE ARGUMENT...
compile() {
    local compiler flags
    read -ra compiler <<<"$2"
    read -ra flags < <(pkg-config --cflags --libs "$3")
    exits 0 "${compiler[@]}" -o "$1" "${@:4}" "${flags[@]}"
}

is_exact() {
    exits 0 launch 3 "$@" sums
    [[ $(grep -c '^right ' out) == 2 ]] || fail "$*: the drop-in did not take the sums"
}

# run_programs FOLDER
run_programs() {
    local program
    for program in "$1"/{core,mpi}_{c,cxx,fortran} "$1/linked"; do
        case ${program##*/} in
        *fortran) has fortran || continue ;;&
        mpi_* | linked) has mpi || continue ;;&
        core_*) prints 2 "$program" ;;
        mpi_*) exits 0 launch 2 "$program" && shows out '^2$' ;;
        linked) is_exact "$program" ;;
        esac
        echo "ok: $program"
    done
}

for library in "$libdir"/libsamesum*.so; do
    exits 0 readelf --dynamic "$library"
    shows out "SONAME.*\[${library##*/}\.[0-9]+\]"
    ! grep -F "$build/lib" out || fail "$library looks in the build tree"
done

mkdir pkg-config
cp "$sources/user.c" user.cc
compile pkg-config/core_c "${CC:?}" samesum "$sources/user.c"
compile pkg-config/core_cxx "$CXX" samesum user.cc
! has fortran || compile pkg-config/core_fortran "${FC:?}" samesum-fortran "$sources/user.F90"
if has mpi; then
    compile pkg-config/mpi_c "${MPICC:?}" samesum-mpi -DWITH_MPI "$sources/user.c"
    compile pkg-config/mpi_cxx "${MPICXX:-${MPICC/mpicc/mpicxx}}" samesum-mpi -DWITH_MPI user.cc
    compile pkg-config/linked "$MPICC" samesum-pmpi "$unmodified" -lm
    ! has fortran ||
        compile pkg-config/mpi_fortran "${MPIFC:?}" samesum-fortran -DWITH_MPI "$sources/user.F90"
fi
run_programs pkg-config

if command -v cmake >/dev/null; then
    components=samesum
    for component in mpi pmpi fortran cuda; do
        ! has $component || components+=";$component"
    done
    exits 0 cmake -S "$sources" -B cmake -D{samesum_DIR,INSTALLED}="$libdir/cmake/samesum" \
        -DCOMPONENTS="$components" -DMPI_C_COMPILER="${MPICC-}" -DMPI_Fortran_COMPILER="${MPIFC-}"
    exits 0 env -u MAKEFLAGS cmake --build cmake
    run_programs cmake
else
    echo "skipped CMake: it is not installed"
fi

[[ -v samesum ]] || exit 0
prints "samesum $version" "$samesum" --version
exits 0 "$samesum" --help
mapfile -t commands < <(sed -n '/Commands:/,/^$/s/^  \([a-z]\+\) .*/\1/p' out)
((${#commands[@]} > 0)) || fail "--help lists no command"
for command in "${commands[@]}"; do
    prints "samesum $version" "$samesum" "$command" --version
    exits 0 "$samesum" "$command" --help
    shows out "^Usage: samesum $command"
    [[ ! -v man_page ]] || shows "$man_page" "^\.SH \"SAMESUM ${command^^}\""
done
printf '%s\n' 1e100 1 1 -1e100 >terms
prints 2 "$samesum" sum terms
if has mpi; then
    exits 0 "$samesum" verify --ranks 1-3 --deals blocks terms
    all_rows_match 3 0x1p+1
    prints "$(realpath "$libdir/libsamesum_pmpi.so")" "$samesum" run printenv LD_PRELOAD
    exits 0 "$MPICC" -o unmodified "$unmodified" -lm
    is_exact "$samesum" run ./unmodified
fi
echo "ok: $samesum"
