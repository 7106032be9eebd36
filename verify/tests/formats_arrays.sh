#!/bin/bash
# Binary files as NumPy, netCDF4 and h5py write them.
# shellcheck source-path=SCRIPTDIR source=cli_common.bash
. "${top_srcdir:?}/verify/tests/cli_common.bash"

for python in python3 /usr/bin/python3; do
    if "$python" -c 'import h5py, netCDF4' 2>/dev/null; then
        "$python" "$top_srcdir/verify/tests/formats_arrays.py"
        exit
    fi
done
echo "skipped: no Python with netCDF4 and h5py"
exit 77
