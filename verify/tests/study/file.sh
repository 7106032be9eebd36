#!/bin/bash
# samesum study FILE.
# shellcheck source=verify/tests/cli_common.bash
source "${top_srcdir:?}/verify/tests/cli_common.bash"
if ! command -v python3 >/dev/null || ! command -v gnuplot >/dev/null; then
    echo "skipped: this needs gnuplot and python3"
    exit 77
fi

python3 -B "$top_srcdir/verify/tests/study/file.py"

printf 'day,flux\n1,1e100\n2,1\n3,-1e100\n' >data.csv
exits 0 samesum study -c flux data.csv -o all.json --plots plots
shows out '^condition number +2e\+100$'
shows out '^column +flux$'
shows all.json '"exact_sum": "1"'
shows plots/worst_ulps_by_nodes.svg 'nodes \(modelled\)'

cp data.csv before
ln -s data.csv link
refuses 'the file to be studied' samesum study -c flux data.csv --csv link
refuses 'the file to be studied' samesum study -c flux - -o link <data.csv
cmp data.csv before
refuses 'two outputs' samesum study -c flux data.csv --csv - --json -
refuses 'absent/r.html: No such file' samesum study -c flux data.csv -o absent/r.html
refuses 'several columns' samesum study data.csv -o r.html
[[ ! -e r.html ]] || fail "a failed study left a report"
refuses 'up to 65536 nodes' samesum study -n 65537 data.csv
refuses 'is over 10000' samesum study -n 1-65536 data.csv
refuses 'not a whole number' samesum study --seed -1 data.csv
refuses 'for a PROGRAM' samesum study --timeout 5 data.csv
refuses 'do not go with a PROGRAM' samesum study --seed 2 -- true
refuses 'is missing' samesum study --
exits 2 samesum study -c flux data.csv --csv /dev/full
shows err 'No space left'

exits 2 env PATH="$build/verify" samesum study -c flux data.csv -o r.html
shows err 'cannot draw the plots with gnuplot: No such file'
shows r.html 'kahan-neumaier'
