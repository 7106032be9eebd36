# Sourced by the tests of the conjugate-gradient example.
# shellcheck source=verify/tests/mpi/launch.bash
source "${top_srcdir:?}/verify/tests/mpi/launch.bash"
unset SAMESUM_THREADS
export OMP_WAIT_POLICY=passive

cg=$PWD/verify/examples/cg
serial_cg=$PWD/verify/tests/parallel/serial_cg

# solve RANKS THREADS ARGUMENT...: prints the history and the digest.
solve() {
    launch "$1" "LD_PRELOAD=$yield" "SAMESUM_THREADS=$2" "$cg" "${@:3}" | grep -v '^launch '
}

# same_everywhere 'RANKS:THREADS...' ARGUMENT...: each run prints what the build without MPI does.
same_everywhere() {
    local expected layout
    expected=$("$serial_cg" "${@:2}")
    tail -n 2 <<<"$expected"
    for layout in $1; do
        [[ $(solve "${layout%:*}" "${layout#*:}" "${@:2}") == "$expected" ]] ||
            fail "cg ${*:2} differs on ranks:threads $layout"
    done
}
