#!/bin/bash
# Usage: plot.sh REPORT DIRECTORY
# Draws time against size from a benchmark's report, as JOB.svg for each job below that has a curve.
set -euo pipefail
report=$1
directory=$2

# points JOB: lines of contestant, size and time, for uniform data.
points() {
    awk -v job="$1" '{ split($1, label, "/") }
        label[1] == job && label[3] == "uniform" && $2 != "skipped:" {
            print "samesum", label[2], $2
            print "plain", label[2], $3
            for (i = 4; i <= NF; i++)
                if (split($i, other, "=") == 2 && other[1] ~ /^(ReproBLAS|ExBLAS|xsum-large)$/)
                    print other[1], label[2], other[2] + 0
        }' "$report"
}

# draw JOB TITLE X_LABEL Y_LABEL
draw() {
    local data names
    data=$(points "$1")
    (($(grep -c ^samesum <<<"$data") > 1)) || return 0
    names=$(awk '!seen[$1]++ { printf "%s ", $1 }' <<<"$data")
    gnuplot >"$directory/$1.svg" <<END
\$data << EOD
$(sort -s -k 1,1 <<<"$data")
EOD
set terminal svg size 560,340 background "white" noenhanced
set title "$2"
set xlabel "$3"
set ylabel "$4"
set logscale xy
set format x "%.0e"
set grid
set key outside right top
plot for [name in "$names"] "\$data" using 2:(strcol(1) eq name ? \$3 : NaN) \
    with linespoints linewidth 2 title name
END
    echo "drew $directory/$1.svg"
}

draw sum_f64 "Sum of doubles, one core" terms "ns per term"
draw dot_f64 "Dot product of doubles, one core" terms "ns per term"
draw allreduce "All-reduce of doubles, 2 ranks on one node" count "microseconds per call"
