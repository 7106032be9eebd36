#!/bin/bash
# samesum sum, dot and info, and the usage errors of every command.
# shellcheck source-path=SCRIPTDIR source=cli_common.bash
. "${top_srcdir:?}/verify/tests/cli_common.bash"

printf '%s\n' 0x1p53 1 1 -0x1p53 >cancelling
prints 2 samesum sum cancelling
prints 0x1p+1 samesum sum --hex - <cancelling
prints 0.1 samesum sum - <<<0.1
prints 0.30000000000000004 samesum sum - <<<$'0.1\n0.2'
prints -0 samesum sum - <<<-0
prints nan samesum sum - <<<$'inf\n-inf'
prints 1e+308 samesum sum - <<<$'1e308\n1e308\n-1e308'

# (1 + 2^-30)(1 - 2^-30) - 1 is lost if the product is rounded.
prints -0x1p-60 samesum dot --hex <(printf '0x1.00000004p0\n1\n') - <<<$'0x1.fffffff8p-1\n-1'

# Around the size of a block, and far more terms than fit the memory limit.
for n in 2047 2048 2049 100000; do
    prints $((n * (n + 1) / 2)) samesum sum <(seq $n)
    prints $((n * (n + 1) * (2 * n + 1) / 6)) samesum dot <(seq $n) <(seq $n)
done
in_64_mib() (ulimit -v 65536 && exec "$@")
if in_64_mib samesum --version &>/dev/null; then
    prints 9000000 in_64_mib samesum sum <(yes 1 | head -n 9000000)
else
    echo "skipped the memory limit: this build cannot start in 64 MiB of address space"
fi

touch empty
printf '1\n2\nthree\n' >malformed
refuses '^samesum: missing: No such file' samesum sum missing
refuses '^samesum: empty: no numbers' samesum sum empty
refuses '^samesum: \.: Is a directory' samesum sum .
refuses "^samesum: malformed:3: 'three' is not a number" samesum sum malformed
refuses '^samesum: malformed:3: ' samesum dot cancelling malformed
refuses 'cancelling: length 4 differs from length 1 of standard input' samesum dot cancelling - <<<1

to_full_disk() { "$@" >/dev/full; }
refuses 'standard output: No space' to_full_disk samesum sum cancelling
refuses 'standard output: No space' to_full_disk samesum --help

refuses 'Usage:' samesum
refuses "unknown command 'add'" samesum add
refuses 'FILE is missing' samesum dot cancelling
refuses 'Too many arguments' samesum sum cancelling cancelling
refuses 'only one FILE' samesum dot - -
for list in 0 1,,2 3-2 two 1.5 99999999999; do
    refuses 'not a list of rank counts' samesum verify -n $list cancelling
done
refuses 'not a list of deals' samesum verify --deals random cancelling
refuses 'not a positive number' samesum verify --timeout 0 cancelling
refuses 'not a simple command' samesum verify --launcher 'a | b' cancelling

for command in sum dot verify info; do
    exits 0 samesum --help
    shows out "^ +$command  "
    exits 0 samesum $command --help
    shows out "^Usage: samesum $command "
done
exits 0 samesum --version
shows out '^samesum [0-9]+\.[0-9]+\.[0-9]+$'
SAMESUM_ISA=scalar exits 0 samesum info
shows out '^kernels in use: scalar$'
