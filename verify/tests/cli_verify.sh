#!/bin/bash
# samesum verify when all goes well.
# shellcheck source-path=SCRIPTDIR source=cli_common.bash
. "${top_srcdir:?}/verify/tests/cli_common.bash"

# Plain summation gives 0 on one rank and 1 on two. Five ranks outnumber the terms.
# shellcheck disable=SC2016
file='a $(name) with * in it'
printf '%s\n' 0x1p53 1 1 -0x1p53 >"$file"
exits 0 samesum verify -n 1-2,5 "$file"
all_rows_match 12 0x1p+1
shows out '^ +1 +blocks +0x1p\+1 +0x0p\+0 +-4611686018427387904 +match$'
shows out '^ +2 +blocks +0x1p\+1 +0x1p\+0 +-4503599627370496 +match$'
shows out '^ +2 +uneven +0x1p\+1 +0x0p\+0 '

# The demo's field, from a pipe, is several times what a pipe holds.
"$build/verify/examples/ocean" >ocean
exits 0 samesum verify -n 3 <(cat ocean)
all_rows_match 4 "$(samesum sum --hex ocean)"
plain_column_varies

exits 0 samesum verify -n 2 --deals cyclic - <<<$'inf\n-inf'
all_rows_match 1 nan
