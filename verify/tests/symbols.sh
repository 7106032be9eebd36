#!/usr/bin/env bash
# What the shared libraries export, and what the core may call.
set -euo pipefail

symbols() { nm --dynamic --format=posix "$1" "lib/.libs/$2.so" | sed 's/[@ ].*//'; }

# Prints and fails on any input line that the pattern does not allow.
allow_only() { ! grep -Ev "$1"; }

symbols --defined-only libsamesum | allow_only '^samesum_'
# Nothing here allocates, so local calls use no heap. The stdio is for a misspelt setting.
symbols --undefined-only libsamesum |
    allow_only '^(_|pthread_|sig(fill|del)set$|mem(cmp|cpy|set|move)$|str(cmp|len|toll)$|labs$|fma$|sqrt$|fe[gs]etenv$|getenv$|exit$|stderr$|(f|sn)printf$)'

for header in samesum samesum_mpi; do
    [[ -e lib/.libs/lib$header.so ]] || continue
    # Those behind an #if depend on the MPI library.
    sed '/^#if \(SAMESUM_HAS\|MPI_VERSION\)/,/^#endif/d' "${top_srcdir:?}/include/$header.h" |
        grep -Eo '\bsamesum_[a-z0-9_]+\(' | tr -d '(' |
        allow_only "^($(symbols --defined-only "lib$header" | paste -sd'|'))\$"
done

if [[ -e lib/.libs/libsamesum_mpi.so ]]; then
    symbols --defined-only libsamesum_mpi | allow_only '^samesum_'
    symbols --defined-only libsamesum_pmpi | allow_only '^P?MPIX?_'
fi
