# Sourced by the MPI tests, which run in the build directory.
set -euo pipefail
ulimit -c 0
unset SAMESUM_MODE SAMESUM_TRANSPORT SAMESUM_NONBLOCKING_MIB SAMESUM_NODE_RANKS

programs=$PWD/verify/tests/mpi
read -ra mpiexec <<<"${MPIEXEC:?}"

skip() {
    echo "skipped: $*"
    exit 77
}

fail() {
    echo "failed: $*"
    exit 1
}

command -v "${mpiexec[0]}" >/dev/null || skip "there is no ${mpiexec[0]}"

export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
export OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
export OMPI_MCA_hwloc_base_binding_policy=none OMPI_MCA_mpi_yield_when_idle=1
export OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader

# Each of these is a program with its environment, as arguments to env.
yield=$programs/.libs/libyield.so
# shellcheck disable=SC2034
{
    with_drop_in=LD_PRELOAD=$yield:$PWD/lib/.libs/libsamesum_pmpi.so
    direct=("LD_PRELOAD=$yield" "$programs/direct")
    linked=("LD_PRELOAD=$yield" "$programs/linked")
    preloaded=("$with_drop_in" "$programs/plain")
}

# launch RANKS [VARIABLE=VALUE...] PROGRAM [ARGUMENT...] [: -n RANKS PROGRAM...]
launch() {
    echo "launch $*"
    timeout --kill-after=10 300 "${mpiexec[@]}" -n "$1" env "${@:2}" </dev/null
}

# expect_message PATTERN COMMAND...: returns the command's status, and fails if no line matches.
expect_message() {
    local output status=0
    output=$("${@:2}" 2>&1) || status=$?
    echo "$output"
    grep -q -- "$1" <<<"$output" || fail "no line matches '$1'"
    return "$status"
}
