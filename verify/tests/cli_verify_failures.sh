#!/bin/bash
# samesum verify must notice a wrong bit, and must never pass what it did not see.
# shellcheck source-path=SCRIPTDIR source=cli_common.bash
. "${top_srcdir:?}/verify/tests/cli_common.bash"

seq 10 >terms

# launcher NAME: a script from standard input, which will be run with -n RANKS WORKER.
launcher() {
    cat <(echo '#!/bin/bash') - >"$1"
    chmod +x "$1"
}

# The worker ignores its argument, which marks this test's processes.
launcher faulty <<<"$MPIEXEC \$1 \$2 '$build/verify/tests/cli_faulty_worker' '$scratch'"
FAULT=none exits 0 samesum verify -n 2 -l ./faulty terms
FAULT=last-bit exits 1 samesum verify -n 3 -l ./faulty terms
shows out '^ +3 +blocks +0x1.b800000000001p\+5 .* MISMATCH on 1 rank, first on rank 2$'
shows out 'MISMATCH with MPFR in 4 of 4 runs'
FAULT=sign exits 1 samesum verify -n 1 -l ./faulty - <<<0

could_not_tell() {
    exits 2 samesum verify -n 2 "${@:2}" terms
    shows err "$1"
    [[ $(grep -c 'could not tell$' out) == 4 ]] || fail "${*:2}: not 4 undecided rows"
}
could_not_tell 'cannot run ./absent: No such file' -l ./absent
could_not_tell 'false exited with status 1' -l false
could_not_tell '0 of 2 results came back' -l true
launcher lossy <<<"$MPIEXEC \"\$@\" | grep --line-buffered -v 'result 3 1'"
could_not_tell '1 of 2 results came back for the uneven deal' -l ./lossy
launcher one_rank <<<"exec $MPIEXEC -n 1 \"\$3\""
could_not_tell 'wrong number of ranks' -l ./one_rank
launcher garbling <<<"$MPIEXEC \"\$@\" < <(stdbuf -o0 tr @ A)"
could_not_tell 'terms were changed' -l ./garbling
refuses 'missing: No such file' samesum verify missing
refuses "standard input:2: 'x'" samesum verify - <<<$'1\nx'

launcher environment <<<'env >seen'
OMPI_MCA_rmaps_base_oversubscribe=0 could_not_tell 'results came back' -l ./environment
shows seen '^OMPI_MCA_rmaps_base_oversubscribe=0$'

# Two commands never share Open MPI's session folder.
launcher session <<<'printenv OMPI_MCA_orte_top_session_dir >>sessions'
for _ in 1 2; do
    exits 2 env -u OMPI_MCA_orte_top_session_dir TMPDIR=/own samesum verify -n 1 -l ./session terms
done
[[ $(sort -u sessions | grep -c '^/own/.') == 2 ]] || fail "the session folders: $(<sessions)"

# within_10_s COMMAND...
within_10_s() {
    for _ in {1..100}; do
        "$@" && return
        sleep 0.1
    done
    fail "never true: $*"
}
no_rank_is_left() {
    ! grep -aqs "faulty_worker.$scratch" /proc/[0-9]*/cmdline
}

export FAULT=hang
could_not_tell 'did not finish in 1 s' -l ./faulty --timeout 1
within_10_s no_rank_is_left

# The shell starts a background command with SIGINT ignored.
mkdir tmp
TMPDIR=$scratch/tmp env -u OMPI_MCA_orte_top_session_dir --default-signal=INT \
    samesum verify -n 2 -l ./faulty terms >out 2>log &
within_10_s grep -qs hanging log
no_rank_is_left && fail "the ranks cannot be seen"
kill -INT $!
exits 130 wait $!
within_10_s no_rank_is_left
[[ -z $(find tmp -type f) ]] || fail "files were left: $(find tmp -type f)"
