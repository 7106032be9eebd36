#!/bin/bash
# verify names Fortran's lines and procedures, past MPI's bindings and samesum's module.
# shellcheck source=verify/tests/traces/common.bash
source "${top_srcdir:?}/verify/tests/traces/common.bash"

planted=${planted}_fortran planted_source=planted_fortran.F90
[[ -x $planted ]] || skip "there is no Fortran for MPI"

verify 1 -n 1,3 --no-control -- "$planted" rounded timer
blames "$(at rounded)" rounded-partials 1
sites downstream "$(at total)"
sites varies "$(at timer)"
shows out "^First difference: $(at rounded) in relax$"
shows out 'cure .* samesum_sum\(x, comm=comm\)'

verify 1 -n 1,2 --no-control -- "$planted" input
blames "$(at energy)" terms-differ 1

verify 0 -n 1,3 --no-control --waive clock -- "$planted" timer label
reports '.sites[] | select(.state == "waived").label' clock
sites match "$(at energy) $(at total)"
