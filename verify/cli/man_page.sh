#!/bin/bash
# Usage: man_page.sh SAMESUM DOCDIR
# Prints the man page, which is the help of the program and of each of its commands.
set -euo pipefail
samesum=$1 docdir=$2
export LC_ALL=C ARGP_HELP_FMT=rmargin=1000,no-dup-args-note
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

{
    "$samesum" --help | sed '/COMMAND --help/d'
    "$samesum" --help | sed -n '/Commands:/,/^$/s/^  \([a-z]\+\) .*/\1/p' |
        while read -r command; do
            printf '\n*samesum %s*\n' "$command"
            "$samesum" "$command" --help | sed -E -e '/^ +(-., )?--(help|usage|version) /d' \
                -e 's/^(Usage| +or): +(.*)/\2\n/'
        done
    printf '\n*See also*\nThe manual, in %s.\n' "$docdir"
} | sed -E 's/^ ([^ ].*:)$/\1/' >"$scratch/help"

# help2man reads only from a program.
printf '#!/bin/sh\ncat "%s"\n' "$scratch/help" >"$scratch/samesum"
chmod +x "$scratch/samesum"
version=$("$samesum" --version)
"${HELP2MAN:-help2man}" --no-info --version-string="${version##* }" \
    --name='reproducible floating-point sums' "$scratch/samesum"
