# Shared by the tests of the drop-in. Leaves the test in a scratch directory.
# shellcheck source=verify/tests/mpi/launch.bash
source "${top_srcdir:?}/verify/tests/mpi/launch.bash"
# shellcheck source=verify/tests/cli_common.bash
source "$top_srcdir/verify/tests/cli_common.bash"
unset SAMESUM_SUMMARY SAMESUM_TRACE

# shellcheck disable=SC2034
sources=$top_srcdir/verify/tests/dropin built=$build/verify/tests/dropin

# on RANKS [VARIABLE=VALUE...] COMMAND...: must succeed; its output is left in out and err.
on() {
    exits 0 launch "$1" "LD_PRELOAD=$yield" "${@:2}"
}

# verdicts RIGHT WRONG: how many lines of out start with each of those words.
verdicts() {
    [[ $(grep -c '^right ' out) == "$1" && $(grep -c '^wrong ' out) == "$2" ]] ||
        fail "not $1 right and $2 wrong"
}

says_nothing() {
    ! grep -q samesum err || fail "samesum had something to say"
}

# needs_drop_in CHECKS COMMAND...: native MPI fails every check, and the drop-in passes them all.
needs_drop_in() {
    on 3 "${@:2}"
    verdicts 0 "$1"
    on 3 samesum run "${@:2}"
    verdicts "$1" 0
    says_nothing
}

# mpi_of FILE: the MPI library that it loads.
mpi_of() {
    ldd "$1" | grep -Eo 'libmpi(ch)?\.so[.0-9]*' | sort -u
}

uses_our_mpi() {
    [[ $(mpi_of "$1") == "$(mpi_of "$built/program")" ]]
}

# count_outputs FILE RANKS COMMAND...: how many different FILEs the command writes, over Open MPI's
# algorithms for MPI_Allreduce and MPI_Iallreduce. The count is left in $outputs.
count_outputs() {
    local algorithm
    for algorithm in 1 2 3 4 5 6; do
        rm -f "$1"
        on "$2" OMPI_MCA_coll_tuned_use_dynamic_rules=1 \
            OMPI_MCA_coll_tuned_allreduce_algorithm=$algorithm \
            OMPI_MCA_coll_libnbc_iallreduce_algorithm=$(((algorithm - 1) % 4 + 1)) "${@:3}"
        [[ -s $1 ]] || fail "there is no $1"
        cksum <"$1" >"checksum.$algorithm"
    done
    outputs=$(sort -u checksum.? | wc -l)
}

# becomes_reproducible NAME FILE RANKS COMMAND...
becomes_reproducible() {
    count_outputs "${@:2}"
    local native=$outputs
    count_outputs "$2" "$3" samesum run "${@:4}"
    echo "$1: $native outputs natively, $outputs under the drop-in"
    ((native > 1 && outputs == 1)) || fail "expected several outputs, and then one"
}

need_open_mpi() {
    [[ $(mpi_of "$built/program") == libmpi.so.40 ]] || skip "this varies Open MPI's algorithms"
}
