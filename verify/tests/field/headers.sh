#!/bin/bash
# Each public header compiles by itself as C++, and gives its functions C linkage.
set -euo pipefail

read -ra compiler <<<"${CXX:-c++}"
read -ra mpi_flags <<<"${MPI_CFLAGS-}"
if ! command -v "${compiler[0]}" >/dev/null; then
    echo "skipped: there is no ${compiler[0]}"
    exit 77
fi

compile() {
    "${compiler[@]}" -x c++ -std=c++11 -Wall -Wextra -Wpedantic -Werror -DOMPI_SKIP_MPICXX \
        -DMPICH_SKIP_MPICXX -I"${top_srcdir:?}/include" "${mpi_flags[@]}" "$@" -
}

# Declaring a function again with C linkage is an error unless it had that already.
check() {
    echo "$@"
    local names
    names=$(compile -E "$@" </dev/null | grep -Po '\bsamesum_\w+(?=\()')
    {
        for name in $names; do echo "extern \"C\" decltype($name) $name;"; done
        echo 'int main() { return SAMESUM_ALONG(1) == SAMESUM_WHOLE; }'
    } | compile -fsyntax-only "$@"
}

for header in "$top_srcdir"/include/*.h; do
    if [[ -n $MPIEXEC ]] || ! grep -Eq '^#include <(samesum_)?mpi.h>' "$header"; then
        check -include "$header"
    fi
done
[[ -z $MPIEXEC ]] || check -include mpi.h -include samesum_cuda.h
