#!/bin/bash
# samesum run: what it passes on to the program, and what it refuses.
# shellcheck source=verify/tests/dropin/common.bash
source "${top_srcdir:?}/verify/tests/dropin/common.bash"
read -ra cc <<<"${CC:?}"
drop_in=$(realpath "$build/lib/.libs/libsamesum_pmpi.so")

prints '[--summary][-m][][a b][--][*][--help]' \
    samesum run printf '[%s]' --summary -m '' 'a b' -- '*' --help
prints '[-s]' samesum run -- printf '[%s]' -s
prints 'input' samesum run cat <<<input
# shellcheck disable=SC2016
prints sh samesum run sh -c 'echo "$0"'
exits 37 samesum run sh -c 'exit 37'
exits 143 samesum run sh -c 'kill -TERM $$'

prints "$drop_in" env -u LD_PRELOAD samesum run printenv LD_PRELOAD
prints "$yield:$drop_in" env "LD_PRELOAD=$yield" samesum run printenv LD_PRELOAD
# Preloading the MPI library is a common cure for plug-ins that cannot find it.
mpi=$(ldd "$built/program" | awk -v name="$(mpi_of "$built/program")" '$1 == name { print $3 }')
on 3 "LD_PRELOAD=$yield:$mpi" samesum run "$built/program" sums
verdicts 2 0
refuses 'MPI library comes before the drop-in' env "LD_PRELOAD=$mpi:$drop_in" "$built/program"

printf '#!/bin/sh\nexec "$@"\n' >wrapper
chmod +x wrapper
on 3 samesum run ./wrapper "$built/program" sums
verdicts 2 0

on 3 samesum run "$built/program" duplicating
verdicts 1 0

refuses 'no program to run' samesum run
refuses 'absent: No such file' samesum run ./absent
refuses 'not found in PATH.*\./wrapper' samesum run wrapper
refuses 'Permission denied' samesum run "$sources/npt.lammps"
refuses "'exakt'.*exact, extended, ordered, native" samesum run --mode exakt "$built/program"
refuses "SAMESUM_MODE is 'Exact'" env SAMESUM_MODE=Exact samesum run "$built/program"
refuses "'gahter'.*gather, shard" env SAMESUM_TRANSPORT=gahter samesum run "$built/program"
refuses "SAMESUM_SUMMARY is 'yes'.*0, 1" env SAMESUM_SUMMARY=yes samesum run "$built/program"

echo 'int main(void) { return 0; }' >empty.c
for flag in -static -static-pie; do
    if "${cc[@]}" $flag -o static empty.c 2>err; then
        refuses 'it is statically linked' samesum run ./static
    else
        echo "skipped $flag: the compiler cannot link that"
    fi
done

# Stands for a static MPI library, whose functions the program calls without the dynamic linker.
echo '__attribute__((weak)) int MPI_Finalize(void) { return 0; }' >mpi.c
exits 0 "${cc[@]}" -o static_mpi empty.c mpi.c
refuses 'its MPI library is statically linked' samesum run ./static_mpi

for wrapper in mpicc.openmpi mpicc.mpich; do
    if ! "$wrapper" -o other "$sources/program.c" -lm 2>err; then
        echo "skipped $wrapper: it is not installed"
    elif ! uses_our_mpi other; then
        refuses 'this program uses .* but the drop-in was built for' samesum run ./other sums
    fi
done
