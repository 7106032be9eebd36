#!/usr/bin/env bash
# What the shared libraries export, and what the core may call.
set -euo pipefail

symbols() { nm --dynamic --format=posix "$1" "lib/.libs/$2.so" | sed 's/[@ ].*//'; }

# Prints and fails on any input line that the pattern does not allow.
allow_only() { ! grep -Ev "$1"; }

# Nothing here allocates, so local calls use no heap. The stdio is for a misspelt setting.
symbols --undefined-only libsamesum |
    allow_only '^(_|pthread_|sig(fill|del)set$|mem(cmp|cpy|set|move)$|bcmp$|str(cmp|len|toll)$|labs$|fma$|sqrt$|fe[gs]etenv$|getenv$|exit$|stderr$|(f|sn)printf$)'

# declared [SED_SCRIPT]: the functions of the C headers on standard input.
declared() { sed "${1-}" | grep -Eo '\bsamesum_[a-z0-9_]+\(' | tr -d '('; }

any_of() { echo "^($(paste -sd'|'))\$"; }

# Whatever a header declares is exported. Those behind an #if depend on the MPI library.
exported=$(for library in lib/.libs/libsamesum*.so; do
    symbols --defined-only "$(basename "$library" .so)"
done | any_of)
for header in "${top_srcdir:?}"/include/*.h; do
    [[ $header != *_cuda.h ]] || continue
    [[ -e lib/.libs/libsamesum_mpi.so ]] || ! grep -Eq '^#include <(samesum_)?mpi.h>' "$header" || continue
    declared '/^#if \(SAMESUM_HAS\|MPI_VERSION\)/,/^#endif/d' <"$header" | allow_only "$exported"
done

# Whatever is exported is in a header, or is marked as being for the other libraries.
public=$(cat "$top_srcdir"/include/*.h | declared | any_of)
for library in libsamesum libsamesum_mpi libsamesum_cuda; do
    [[ ! -e lib/.libs/$library.so ]] ||
        symbols --defined-only $library | allow_only "^samesum_private_|$public"
done
if [[ -e lib/.libs/libsamesum_pmpi.so ]]; then
    symbols --defined-only libsamesum_pmpi | allow_only '^P?MPIX?_'
fi
